//! A batch for people: a table of the records' own demos, or of the runs in a save file or a movie.

use std::collections::HashMap;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mapc::console::{Failure, Result, counted, name_of};
use mapc_media::{is_blank, printable};
use mapc_replay::{Remark, Tape, closing_note, frames, level_number, next_outcome, seconds};
use mapc_vm::{Machine, Outcome, View};

use super::machines::Machines;
use super::printer::{Printer, Worker};
use crate::input::InputFile;
use crate::level_file::LevelFile;

/// A level's index, and its run.
type Row<'a> = (usize, Run<'a>);

enum Run<'a> {
    Demo(&'a str),
    Tape(Tape),
}

/// What the last line counts.
#[derive(Default)]
struct Totals {
    won: AtomicUsize,
    won_next: AtomicUsize,
    lost_next: AtomicUsize,
    compressed: AtomicUsize,
}

pub(super) fn own_demos(file: &LevelFile, machines: &Machines, printer: &mut Printer) -> Result {
    let levels = file.build.levels.iter().enumerate();
    let rows: Vec<Row> = levels
        .filter_map(|(index, level)| Some((index, Run::Demo(level.demo.as_deref()?))))
        .collect();
    if rows.is_empty() {
        let reason = match file.source() {
            Some(_) => "no record here has a demo",
            None => "a compiled pack holds no demos",
        };
        let advice = "give a runs file too, or N records like `$name#author#type#level#demo#`";
        return Err(Failure::Coded(
            "no-demo",
            format!("{}: {reason}; {advice}", name_of(&file.path)),
        ));
    }
    print(file, &rows, 0, machines, printer)
}

pub(super) fn container(
    file: &LevelFile,
    input: &InputFile,
    machines: &Machines,
    printer: &mut Printer,
) -> Result {
    if let Some(movie) = input.movie() {
        let row = (input.level(file)?.unwrap_or(0), Run::Tape(movie.tape()));
        return print(file, &[row], 0, machines, printer);
    }
    // In reverse, so that the first level with a number is the one that stays.
    let levels = file.build.levels.iter().enumerate().rev();
    let by_number: HashMap<&str, usize> =
        levels.filter_map(|(index, level)| Some((level_number(&level.name)?, index))).collect();
    let demos: Vec<_> = input.career().iter().flat_map(|career| career.demos()).collect();
    let found = |&(number, demo)| Some((*by_number.get(number)?, Run::Demo(demo)));
    let rows: Vec<Row> = demos.iter().filter_map(found).collect();
    if rows.is_empty() {
        let cause = match demos.first() {
            Some((number, _)) => format!(
                "a save knows levels by number, and no name in {} starts with one that it has, such as {number}",
                name_of(&file.path)
            ),
            None => "this save has no run".into(),
        };
        return Err(input.blame(&Remark::new("no-demo", cause)));
    }
    print(file, &rows, demos.len() - rows.len(), machines, printer)
}

/// `left_out` counts the runs whose level is not in the file.
fn print(
    file: &LevelFile,
    rows: &[Row],
    left_out: usize,
    machines: &Machines,
    printer: &mut Printer,
) -> Result {
    printer.progress.set_length(rows.len() as u64);
    printer.print(line(["level", "outcome", "seconds", "frames", "gold", "name"]))?;
    let (progress, totals) = (printer.progress.clone(), Totals::default());
    printer.play(rows, |(index, run), worker| {
        let (level, name) = (index.to_string(), printable(&file.build.levels[*index].name));
        worker.runs += 1;
        let text = match run {
            Run::Demo(demo) if demo.trim_start_matches(is_blank).starts_with('A') => {
                totals.compressed.fetch_add(1, Relaxed);
                line([&level, "not read", "", "", "", &format!("{name}: its demo is compressed")])
            }
            _ => match replay(*index, run, machines, worker, &totals) {
                Ok(([outcome, seconds, frames, gold], note)) => {
                    line([&level, &outcome, &seconds, &frames, &gold, &format!("{name}{note}")])
                }
                Err(cause) => {
                    worker.failed += 1;
                    line([&level, "error", "", "", "", &format!("{name}: {}", printable(&cause))])
                }
            },
        };
        let _ = worker.text.write_all(text.as_bytes());
        progress.inc(1);
    })?;

    let apart = [
        (totals.won_next.into_inner(), "won one tick after the demo ends"),
        (totals.lost_next.into_inner(), "lost one tick after the demo ends"),
        (totals.compressed.into_inner(), "compressed and not read"),
        (left_out, "more for levels that are not in this file"),
    ];
    let apart = apart.iter().filter(|(count, _)| *count > 0);
    let apart: String = apart.map(|(count, what)| format!(", {count} {what}")).collect();
    printer.print(format!(
        "{}, {} won{apart}\n",
        counted(rows.len(), "demo"),
        totals.won.into_inner()
    ))
}

/// The figures at the run's end, and what to put after the level's name.
fn replay(
    index: usize,
    run: &Run,
    machines: &Machines,
    worker: &mut Worker,
    totals: &Totals,
) -> std::result::Result<([String; 4], String), String> {
    let machine = machines.start(index, &mut worker.machines).map_err(|error| error.to_string())?;
    let reading;
    let (tape, warning) = match run {
        Run::Tape(tape) => (tape, None),
        Run::Demo(demo) => {
            reading = Tape::parse(demo, machine, None).map_err(|fault| fault.message)?;
            (&reading.tape, reading.warning.clone())
        }
    };
    tape.play(machine);
    let total = match (machine.outcome(), next_outcome(machine)) {
        (Outcome::Won, _) => Some(&totals.won),
        (_, Some(Outcome::Won)) => Some(&totals.won_next),
        (_, next) => next.map(|_| &totals.lost_next),
    };
    total.map(|total| total.fetch_add(1, Relaxed));
    let note = closing_note(tape, machine).or(warning);
    Ok((figures(machine), note.map_or(String::new(), |note| format!("  [{}: {note}]", note.code))))
}

fn figures(machine: &Machine) -> [String; 4] {
    let View::Platform(platform) = machine.view() else { return Default::default() };
    let outcome = match (machine.outcome(), platform.cause()) {
        (Outcome::Dead, Some(cause)) => format!("dead ({})", cause.name()),
        (outcome, _) => outcome.name().into(),
    };
    [outcome, seconds(machine.score()), frames(machine).to_string(), platform.gold().to_string()]
}

/// The name comes last, where its width on the screen does not matter.
fn line([level, outcome, seconds, frames, gold, name]: [&str; 6]) -> String {
    format!("{level:>5}  {outcome:<17} {seconds:>8} {frames:>7} {gold:>5}  {name}\n")
}
