//! A batch with no runs file: each record's own demo, in a table for people.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mapc::console::{self, Failure, counted, name_of};
use mapc::text::printable;
use mapc_vm::{Machine, Outcome, View};

use super::{Printer, ROUND};
use crate::input::{self, InputFile, Reading};
use crate::level_file::LevelFile;
use crate::result::{frames, seconds};

pub(super) fn play(file: &LevelFile, printer: &mut Printer) -> console::Result {
    let levels = file.build.levels.iter().enumerate();
    let demos: Vec<(usize, &str)> =
        levels.filter_map(|(index, level)| Some((index, level.demo.as_deref()?))).collect();
    if demos.is_empty() {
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

    printer.progress.set_length(demos.len() as u64);
    printer.print(vec![row(["level", "outcome", "seconds", "frames", "gold", "name"]).into()])?;
    let (progress, wins) = (printer.progress.clone(), AtomicUsize::new(0));
    for round in demos.chunks(ROUND) {
        printer.round(round, |&(index, demo), worker| {
            let (level, name) = (index.to_string(), printable(&file.build.levels[index].name));
            let line = match replay(file, index, demo) {
                Ok((machine, note)) => {
                    wins.fetch_add(usize::from(machine.outcome() == Outcome::Won), Relaxed);
                    let [outcome, seconds, frames, gold] = figures(&machine);
                    row([&level, &outcome, &seconds, &frames, &gold, &format!("{name}{note}")])
                }
                Err(cause) => {
                    worker.failed += 1;
                    row([&level, "error", "", "", "", &format!("{name}: {}", printable(&cause))])
                }
            };
            let _ = worker.text.write_all(line.as_bytes());
            progress.inc(1);
        })?;
    }
    let total = format!("{}, {} won\n", counted(demos.len(), "demo"), wins.into_inner());
    printer.print(vec![total.into()])
}

/// The machine at the demo's end, and what to put after the level's name.
fn replay(file: &LevelFile, index: usize, demo: &str) -> Result<(Machine, String), String> {
    let mut machine = Machine::new(&file.build.level(index).map_err(|error| error.to_string())?);
    let Reading { tape, warning, .. } =
        InputFile::new(demo).tape(&machine, index).map_err(|fault| fault.message)?;
    tape.play(&mut machine);
    let note = input::short_note(&tape, &machine).or(warning);
    Ok((machine, note.map_or(String::new(), |note| format!("  [{}: {note}]", note.code))))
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
fn row([level, outcome, seconds, frames, gold, name]: [&str; 6]) -> String {
    format!("{level:>5}  {outcome:<17} {seconds:>8} {frames:>7} {gold:>5}  {name}\n")
}
