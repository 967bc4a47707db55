//! Diagnostics as people and programs read them.

mod json;
mod render;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::{Build, Diagnostic, Severity, Source};
use mapc_media::printable;
pub(crate) use words::Words;

/// How many warnings and notes people are shown.
const REMARKS_SHOWN: usize = 100;

/// A warning or note that comes up in more levels than this is shown this often, and then counted.
const REPEATS_SHOWN: usize = 3;

impl Build {
    /// The diagnostics for people, with last lines that count those that are not shown. The text
    /// has terminal colours if `colour` is set. `sources` are the ones that were compiled.
    pub fn report(&self, sources: &[Source], colour: bool) -> String {
        let floods = floods(&self.diagnostics);
        let repeats: BTreeSet<usize> = floods.iter().flat_map(Flood::repeats).copied().collect();
        let (mut text, mut shown, mut remarks) = (String::new(), 0, 0);
        for (index, diagnostic) in self.diagnostics.iter().enumerate() {
            let is_error = diagnostic.severity == Severity::Error;
            let is_wanted = is_error || (remarks < REMARKS_SHOWN && !repeats.contains(&index));
            if let Some(source) = sources.get(diagnostic.source).filter(|_| is_wanted) {
                text += &diagnostic.render(source, colour);
                shown += 1;
                remarks += usize::from(!is_error);
            }
        }
        for flood in floods.iter().take(REMARKS_SHOWN) {
            let first = &self.diagnostics[flood.indices[0]];
            let (more, cause) = (flood.repeats().len(), printable(first.subject_and_cause().1));
            let (levels, code) = (flood.levels.len(), first.code);
            let _ = writeln!(
                text,
                "{more} more like this not shown ({code}, in {levels} levels): {cause}"
            );
            shown += more;
        }
        if !floods.is_empty() {
            text += "`--message-format json` lists every one\n";
        }
        let Build { errors, warnings, notes, .. } = self;
        let hidden = (errors + warnings + notes).saturating_sub(shown);
        if hidden > 0 {
            let mut languages = self.diagnostics.iter().map(|diagnostic| diagnostic.language);
            let shared = languages.next().filter(|&first| languages.all(|other| other == first));
            text +=
                &Words::of(shared.unwrap_or_default()).totals([hidden, *errors, *warnings, *notes]);
            text += "\n";
        }
        text
    }
}

/// The warnings or notes that have one cause.
#[derive(Default)]
struct Flood<'a> {
    /// Their indices among the diagnostics.
    indices: Vec<usize>,
    /// Each level that has one, by its source and by the words that name it.
    levels: BTreeSet<(usize, &'a str)>,
}

impl Flood<'_> {
    fn repeats(&self) -> &[usize] {
        &self.indices[REPEATS_SHOWN..]
    }
}

/// The causes that come up in many levels, in the order in which they first do.
fn floods(diagnostics: &[Diagnostic]) -> Vec<Flood<'_>> {
    let mut by_cause: BTreeMap<(&str, String), Flood> = BTreeMap::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        if diagnostic.severity != Severity::Error {
            let (subject, cause) = diagnostic.subject_and_cause();
            let flood = by_cause.entry((diagnostic.code, without_values(cause))).or_default();
            flood.indices.push(index);
            flood.levels.insert((diagnostic.source, subject));
        }
    }
    let mut floods =
        Vec::from_iter(by_cause.into_values().filter(|flood| flood.levels.len() > REPEATS_SHOWN));
    floods.sort_by_key(|flood| flood.indices[0]);
    floods
}

/// The letters of a message, but for what it quotes and the count of others in brackets at its end.
/// Two messages that differ only in such values have one cause.
fn without_values(message: &str) -> String {
    let message = message
        .rsplit_once(" (")
        .filter(|_| message.ends_with(')'))
        .map_or(message, |(main, _)| main);
    let unquoted = message.split(['`', '"']).step_by(2);
    unquoted.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect()
}
