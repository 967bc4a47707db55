//! Marking one pupil's file. A row is the JSON of `Mark` in `marks.ts`.

use mapc::{Build, Severity, Source};
use mapc_media::printable;
use mapc_solver::{Options, Verdict};
use mapc_spec::Rules;
use mapc_spec::dungeon::Plan;
use mapc_vm::Pack;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Result;

#[derive(Clone, Default, Serialize)]
struct Mark {
    title: Option<String>,
    author: Option<String>,
    rooms: Option<usize>,
    errors: usize,
    warnings: usize,
    verdict: &'static str,
    steps: Option<u32>,
    remark: Option<String>,
}

/// A row for each level of a file, and at least one. A dungeon is solved from its start, whatever
/// game has been saved in it.
#[wasm_bindgen]
pub fn mark(name: &str, bytes: Vec<u8>) -> Result<String> {
    let faulty = Mark { verdict: "faulty", ..Mark::default() };
    let (build, remark) = match build(name, bytes) {
        Ok(built) => built,
        Err(error) => {
            let row = Mark { errors: 1, remark: Some(error.to_string()), ..faulty };
            return Ok(serde_json::to_string(&[row])?);
        }
    };
    let faulty = Mark { errors: build.errors, warnings: build.warnings, remark, ..faulty };
    let rows: Vec<Mark> =
        (0..build.levels.len().max(1)).map(|level| row(&build, level, faulty.clone())).collect();
    Ok(serde_json::to_string(&rows)?)
}

/// With the first error, or else the first warning.
fn build(
    name: &str,
    bytes: Vec<u8>,
) -> std::result::Result<(Build, Option<String>), mapc_spec::Error> {
    if Pack::has_magic(&bytes) {
        return Ok((Build::from_pack(Pack::decode(&bytes)?)?, None));
    }
    let source = Source::new(name, mapc::reset_dungeon(&bytes).map_or(bytes, |reset| reset.bytes));
    let build = mapc::compile(std::slice::from_ref(&source), &mapc::Options::default());
    let faults = build.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    let remark = faults.min_by_key(|found| found.severity).map(|found| {
        let line = found.labels.first().map(|label| source.position(label.span.start).0);
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        format!("{place}{}", printable(&found.message))
    });
    Ok((build, remark))
}

fn row(build: &Build, level: usize, mut row: Mark) -> Mark {
    row.title = build.levels.get(level).map(|listing| printable(&listing.name).into());
    let Ok(program) = build.level(level) else { return row };
    row.author = Some(printable(program.author()).into());
    row.rooms =
        (program.rules() == Rules::Dungeon).then(|| Plan::of(program.scene()).rooms().len());
    let verdict = mapc_solver::solve(&program, &Options::default(), &()).verdict;
    row.verdict = verdict.name();
    match verdict {
        Verdict::Solved(win) => row.steps = Some(win.ticks),
        Verdict::Impossible(reason) | Verdict::Unknown(reason) => row.remark = Some(reason),
    }
    row
}
