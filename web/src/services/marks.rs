//! Marking one pupil's file. A row is the JSON of `Mark` in `marks.ts`.

use mapc::{Opener, Source};
use mapc_collection::{Collection, Mark};
use mapc_media::printable;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A row for each level of a file, and at least one. A dungeon is solved from its start, whatever
/// game has been saved in it.
#[wasm_bindgen]
pub fn mark(name: &str, bytes: Vec<u8>) -> String {
    let file = vec![Source::new(name, bytes)];
    let levels = Collection::open(file, |_| true, &Opener::plain()).for_solving(true);
    Value::from_iter(
        (0..levels.len()).map(|level| row(levels.mark(level, &Default::default(), &()))),
    )
    .to_string()
}

/// The table has room for a slip even where the level could be searched.
fn row(mark: Mark) -> Value {
    let place =
        |line: &Option<usize>| line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let slip = mark.slip.as_ref().map(|(line, slip)| place(line) + slip);
    let remarks = [mark.remark().filter(|_| mark.error.is_none() || slip.is_none()), slip];
    let remarks: Vec<String> = remarks.into_iter().flatten().collect();
    json!({
        "title": printable(&mark.title),
        "author": printable(&mark.author),
        "rooms": mark.rooms,
        "errors": mark.errors,
        "warnings": mark.warnings,
        "verdict": if mark.error.is_some() { "faulty" } else { mark.verdict },
        "steps": mark.ticks,
        "remark": (!remarks.is_empty()).then(|| printable(&remarks.join("; ")).into_owned()),
    })
}
