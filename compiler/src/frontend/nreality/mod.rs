//! N's level strings and userlevels files, with NReality's mods.
//!
//! `records` finds the levels in a file, and `level` lowers each one slot by slot, with `grammar`
//! for the syntax and `vocabulary` for the names. All of them pass slices of the source around, from
//! which `remarks` works out the places. `written` and `glossary` show the same text to editors.

mod areas;
pub(crate) mod escapes;
mod fixes;
pub(crate) mod glossary;
pub(crate) mod grammar;
mod groups;
pub(crate) mod images;
mod level;
mod lints;
mod mods;
mod objects;
pub(crate) mod paths;
mod placement;
pub(crate) mod records;
mod remarks;
mod slots;
mod tiles;
mod trigger_lints;
mod values;
pub(crate) mod vocabulary;
pub(crate) mod written;

use mapc_spec::limits;

pub(crate) use grammar::is_demo;
use grammar::{object_list_start, squeeze};
use images::Assets;
use records::{Finder, Found, HEADER_END, Record, has_run, is_tile, unpadded};
use remarks::{Quoted, Remarks};

use crate::Diagnostic;
use crate::assets::AssetFolder;
use crate::diagnostic::{Diagnostics, excerpt};
use crate::ir::Lowered;

const RECORD_FORM: &str = "a level is written `$name#author#type#data#`, where the data is 713 tiles, a `|` and the objects";

/// Whether `text` has a userlevels header or the start of an object list.
pub(crate) fn is_certain(text: &str) -> bool {
    object_list_start(text).is_some() || text.contains(HEADER_END)
}

/// Whether `text` has a long row of tiles, or what may be an N++ level.
pub(crate) fn is_likely(text: &str) -> bool {
    let is_hex = |field: &str| field.bytes().take_while(u8::is_ascii_hexdigit).count() >= 100;
    has_run(text, 100, is_tile) || text.split('#').skip(1).any(is_hex) || has_level(text)
}

/// Whether `text` has a level that can be read.
fn has_level(text: &str) -> bool {
    Finder::new(text).find(|found| (!matches!(found, Found::Level(_))).then_some(())).is_none()
}

/// The error for a file in which no part is a level.
pub(crate) fn no_level() -> Diagnostic {
    Diagnostic::error("no-level", "there is no level in this file").hint(RECORD_FORM)
}

/// Lowers one part of `file`. If it is a level, `index` is its number in the build.
pub(crate) fn lower(file: &str, part: &Found, index: usize, assets: &AssetFolder) -> Lowered {
    let mut remarks = Remarks::new(file);
    let mut lowered = Lowered::default();
    match *part {
        Found::Level(ref record) => return lower_record(record, index, &mut Assets::new(assets)),
        Found::Broken { name, text } => {
            let says = "this looks like part of a level, but its tiles are missing or cut short";
            let keep_going = "; `--keep-going` compiles the other levels";
            let is_alone = text.len() == grammar::trim(file).len();
            let more = if is_alone { "" } else { keep_going };
            remarks.error("bad-level", text, says).hint(format_args!("{RECORD_FORM}{more}"));
            (lowered.name, lowered.subject) = (name.into(), begin(name, text, index, &mut remarks));
        }
        Found::OtherGame { name, text } => {
            let says = "this is an N++ level; only N v1.4 and NReality levels are read";
            remarks.error("other-game", text, says);
            (lowered.name, lowered.subject) = (name.into(), begin(name, text, index, &mut remarks));
        }
        Found::StrayDollar(dollar) => {
            let says = "this `$` starts no level, but N would list it as one";
            remarks
                .warn("stray-dollar", dollar, says)
                .hint("keep `$` out of the text between levels");
        }
        Found::Header(text) => skipped(text, "before `&userdata=`", &mut remarks),
        Found::Prose(text) => skipped(text, "in the text between levels", &mut remarks),
    }
    remarks.report(&mut lowered.diagnostics);
    lowered
}

fn skipped(text: &str, place: &str, remarks: &mut Remarks) {
    if let Some(start) = object_list_start(text) {
        let says = format_args!("an object list starts {place}, so it is skipped");
        remarks
            .warn("level-skipped", start, says)
            .hint(format_args!("make it a record: {RECORD_FORM}"));
    }
}

/// What names the level in all that is said of it. It is an error if the pack has no room for it.
fn begin(name: &str, text: &str, index: usize, remarks: &mut Remarks) -> Option<String> {
    remarks.within(limits::LEVELS, index + 1, text);
    Some(match name {
        "" => format!("level {index}"),
        _ => format!("level {index} \"{}\"", excerpt(name)),
    })
}

fn lower_record(record: &Record, index: usize, assets: &mut Assets) -> Lowered {
    let (mut remarks, mut said) = (Remarks::new(record.reading), Diagnostics::default());
    let subject = begin(&unpadded(record.name), record.data, index, &mut remarks);
    if let Some(span) = record.escape.clone() {
        let says = "this level is escaped as in a web page, so the escapes are undone";
        let hint = "N itself needs the plain text, which `mapc decompile` writes";
        said.report(Diagnostic::note("html-escapes", says).label(span, "").hint(hint));
    }
    if let Some(head) = record.odd_head() {
        let (name, author) = (Quoted(record.name), Quoted(record.author));
        let says = format_args!(
            "this record is not `$name#author#type#data#`; its name is taken to be {name}, and its author {author}"
        );
        remarks
            .warn("record-fields", head, says)
            .hint("N itself misreads a name that has a `$` or a `#`");
    }
    let level = level::lower(record, assets, &mut remarks);
    remarks.report(&mut said);
    trigger_lints::run(&level, &mut said);
    let demo = record.demo.map(|demo| squeeze(demo).into_owned());
    Lowered { subject, demo, ..Lowered::new(level, said) }
}
