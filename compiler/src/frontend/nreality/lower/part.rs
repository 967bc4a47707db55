//! One part of a file: a level, a faulty one, or the text around them.

use mapc_spec::limits;

use super::remarks::Remarks;
use super::{level, trigger_lints};
use crate::assets::AssetFolder;
use crate::diagnostic::{Diagnostic, excerpt};
use crate::frontend::nreality::syntax::{Content, Part, Text, grammar, squeeze, unpadded};
use crate::ir::Lowered;

const RECORD_FORM: &str = "a level is written `$name#author#type#data#`, where the data is 713 tiles, a `|` and the objects";

/// The error for a file in which no part is a level.
pub(crate) fn no_level() -> Diagnostic {
    Diagnostic::error("no-level", "there is no level in this file").hint(RECORD_FORM)
}

/// Lowers one part of `file`. If it is a level, `index` is its number in the build.
pub(crate) fn lower(file: &str, part: &Part, index: usize, assets: &AssetFolder) -> Lowered {
    let (mut remarks, text) = (Remarks::default(), part.text.trim());
    if part.is_level() {
        remarks.within(limits::LEVELS, index + 1, text);
    }
    let lowered = if let Content::Level(record) = &part.content {
        let level = level::lower(record, assets, &mut remarks);
        let mut said = remarks.into_diagnostics();
        trigger_lints::run(&level, &mut said);
        Lowered { demo: record.demo.map(|demo| squeeze(&demo).into()), ..Lowered::new(level, said) }
    } else {
        remark_on(part, text == Text::new(file).trim(), &mut remarks);
        let name = text.after('$').filter(|rest| rest.contains('#')).unwrap_or_default().until('#');
        Lowered::faulty(&unpadded(&name.trim()), remarks.into_diagnostics())
    };
    let subject = part.is_level().then(|| match &*lowered.name {
        "" => format!("level {index}"),
        name => format!("level {index} \"{}\"", excerpt(name)),
    });
    Lowered { subject, ..lowered }
}

/// For a part that is no sound level.
fn remark_on(part: &Part, is_whole_file: bool, remarks: &mut Remarks) {
    let place = match part.content {
        Content::Broken => {
            let says = "this looks like part of a level, but its tiles are missing or cut short";
            let more =
                if is_whole_file { "" } else { "; `--keep-going` compiles the other levels" };
            return remarks
                .error("bad-level", part.text, says)
                .hints(format_args!("{RECORD_FORM}{more}"), RECORD_FORM);
        }
        Content::OtherGame => {
            let says = "this is an N++ level; only N v1.4 and NReality levels are read";
            remarks.error("other-game", part.text, says);
            return;
        }
        Content::StrayDollar => {
            let says = "this `$` starts no level, but N would list it as one";
            let hint = "keep `$` out of the text between levels";
            return remarks.warn("stray-dollar", part.text.first(1), says).hint(hint);
        }
        Content::Header => "before `&userdata=`",
        _ => "in the text between levels",
    };
    if let Some(start) = grammar::object_list_start(part.text) {
        let says = format_args!("an object list starts {place}, so it is skipped");
        remarks.warn("level-skipped", start, says).hint(format!("make it a record: {RECORD_FORM}"));
    }
}
