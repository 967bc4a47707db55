//! What a draft keeps, and what it gives back.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::unwrap_used)]

mod arranging;
mod bytes;
mod class;
mod links;
mod runs;
mod stored;

use std::path::Path;

use mapc::edit::{self, Change};
use mapc::{Source, TextEdit};
use mapc_draft::{Arrival, Draft, LevelAt, NamedFile};

const CORRIDOR: &str = "put player (1,1);\nput exit (1,3);\n";
const FIRST: LevelAt = LevelAt { file: 0, level: 0 };

fn named(name: &str, bytes: impl Into<Vec<u8>>) -> NamedFile {
    (name.into(), bytes.into())
}

fn read(path: &Path) -> NamedFile {
    named(path.file_name().unwrap().to_str().unwrap(), std::fs::read(path).unwrap())
}

fn dot() -> Vec<u8> {
    std::fs::read(mapc_testing::frozen(1).join("dot.png")).unwrap()
}

/// Opens files as the studio does, and gives what it would complain of.
fn open(files: impl IntoIterator<Item = NamedFile>) -> (Draft, Vec<String>) {
    let arrival = Arrival::of(files.into_iter().collect()).unwrap();
    let mut draft = arrival.draft.unwrap();
    let opened = draft.open_runs(&arrival.runs, None);
    (draft, [arrival.faults, opened.faults].concat())
}

/// An N level that is won by holding right.
fn record(name: &str, x: u32) -> String {
    format!("${name}#a##{}|5^{x},566!11^200,564,120,564#\n", "0".repeat(713))
}

/// Sets one of a level's own fields as its form does. Says whether that could be done.
fn set(draft: &mut Draft, level: usize, label: &str, value: &str) -> bool {
    let source = Source::new("", draft.text(0).unwrap());
    let mut fields = edit::form(&source, level, None).into_iter().flat_map(|part| part.fields);
    let Some(field) = fields.find(|field| field.label == label) else { return false };
    let change = Change::Set { thing: None, field: field.id, value: value.into() };
    let Ok(edited) = edit::apply(&source, level, &change) else { return false };
    edit(draft, &edited.edits);
    true
}

/// Replaces the first `old` in the text.
fn replace(draft: &mut Draft, old: &str, new: &str) {
    let start = draft.text(0).unwrap().find(old).unwrap();
    edit(draft, &[TextEdit { span: start..start + old.len(), text: new.into() }]);
}

fn edit(draft: &mut Draft, edits: &[TextEdit]) {
    let text = draft.text(0).unwrap();
    let units = |text: &str| text.encode_utf16().count();
    let change = |TextEdit { span, text: new }: &TextEdit| {
        (units(&text[..span.start])..units(&text[..span.end]), units(new))
    };
    let changes = Vec::from_iter(edits.iter().map(change));
    draft.set_text(0, &TextEdit::apply(edits, &text).unwrap(), &changes);
}
