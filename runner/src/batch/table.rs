//! A batch of the levels' own demos, or of the runs in records, movies, saves and input files. It gives
//! a table for people, unless JSON is wanted.

use mapc_collection::{Collection, Owner, Run};
use mapc_host::Column::{Left, Right};
use mapc_host::Table;
use mapc_media::{json, name_of};
use mapc_replay::{Extras, Reading, Remark, next_outcome, write_json};
use mapc_vm::{Machine, Outcome, View};

use super::machines::{Machines, Reused};
use super::{PLAYED, warning_field};
use crate::report::{Lines, Units, caption};

pub(super) const WON: &str = "won";
const WON_NEXT: &str = "won one tick after the demo ends";
const LOST_NEXT: &str = "lost one tick after the demo ends";
const COMPRESSED: &str = "compressed and not read";
pub(super) const LEFT_OUT: &str = "more for levels that are not in this file";

/// What the last line counts apart.
pub(super) const APART: [&str; 4] = [WON_NEXT, LOST_NEXT, COMPRESSED, LEFT_OUT];

pub(super) struct Layout {
    /// `None` for JSON.
    pub(super) table: Option<Table>,
    units: Units,
    /// Whether the runs are from several files, so that each row must name its own.
    has_files: bool,
}

impl Layout {
    pub(super) fn new(levels: &Collection, is_json: bool, has_files: bool) -> Layout {
        let units = Units::of(levels, 0..levels.len());
        let (score, length) = (units.score_heading(), units.length_heading());
        let figures = [Right(score, 8), Right(length, 7), Right("gold", 5)];
        let columns =
            [&[Right("level", 5), Left("outcome", 17)][..], &figures, &[Left("name", 0)]].concat();
        Layout { table: (!is_json).then_some(Table(columns)), units, has_files }
    }

    pub(super) fn answer(
        &self,
        machines: &Machines,
        run: &Run,
        reused: &mut Reused,
        out: &mut Lines,
    ) {
        let (levels, level) = (machines.levels, run.level(machines.levels));
        let is_left_out = level.is_none() && run.owner == Owner::Absent;
        out.count(if is_left_out { LEFT_OUT } else { PLAYED });
        // A row for each of a save's other levels would bury those that were asked about.
        if is_left_out && !run.is_loose() {
            return;
        }
        let played = level.ok_or_else(|| run.homeless()).and_then(|level| {
            let fresh = machines.start(level, reused);
            let machine = fresh.map_err(|error| Remark::new("no-level", error.to_string()))?;
            let reading = run.read(levels, level, machine)?;
            reading.tape.play(machine);
            Ok((&*machine, reading))
        });
        match &played {
            Ok((end, _)) if end.outcome() == Outcome::Won => out.count(WON),
            Ok((end, _)) => next_outcome(end).into_iter().for_each(|next| {
                out.count(if next == Outcome::Won { WON_NEXT } else { LOST_NEXT })
            }),
            Err(_) if run.is_compressed() => out.count(COMPRESSED),
            Err(_) => out.faults += usize::from(!is_left_out),
        }
        let name = level.map_or("", |level| levels.names(level).shown());
        let Some(table) = &self.table else { return print_json(run, level, name, played, out) };

        let file = (self.has_files || run.is_loose()).then(|| name_of(&run.file));
        let name = match file {
            Some(file) if name.is_empty() => file,
            Some(file) => format!("{name} ({file})"),
            None => name.into(),
        };
        let unplayed = |outcome: &str, why: &str| {
            [outcome, "", "", "", &caption(&name, Some(why))].map(String::from)
        };
        let cells = match played {
            Ok((end, reading)) => self.cells(end, &reading, &name),
            Err(_) if run.is_compressed() => unplayed("not read", "its demo is compressed"),
            Err(fault) => {
                unplayed(if is_left_out { "not played" } else { "error" }, &fault.message)
            }
        };
        let level = level.map_or(String::new(), |level| level.to_string());
        out.add(table.row(std::iter::once(level).chain(cells)));
    }

    fn cells(&self, end: &Machine, reading: &Reading, name: &str) -> [String; 5] {
        let outcome = match (end.outcome(), end.cause()) {
            (Outcome::Dead, Some(cause)) => format!("dead ({cause})"),
            (outcome, _) => outcome.name().into(),
        };
        let (score, length) =
            (self.units.score(end.score()), self.units.length(end.ticks()).to_string());
        let gold = if let View::Platform(level) = end.view() {
            level.gold().to_string()
        } else {
            String::new()
        };
        let notes = reading.warning.clone().into_iter().chain(reading.closing_note(end));
        let notes: String = notes.map(|note| format!("  [{}: {note}]", note.code)).collect();
        [outcome, score, length, gold, format!("{name}{notes}")]
    }
}

fn print_json(
    run: &Run,
    level: Option<usize>,
    name: &str,
    played: Result<(&Machine, Reading), Remark>,
    out: &mut Lines,
) {
    let front = format!(
        r#""file":{},"level":{},"title":{},"#,
        json(&name_of(&run.file)),
        json(&level),
        json(&name)
    );
    match played {
        Ok((end, reading)) => {
            let (front, mut extras) =
                (front + &warning_field(reading.warning.as_ref()), Extras::default());
            (extras.front, extras.has_ended) = (&front, end.ticks() > 0);
            // Writing to memory cannot fail.
            let _ = write_json(&mut out.text, end, extras);
        }
        Err(fault) => out.add(format_args!(r#"{{{front}"error":{}}}"#, json(&fault.message))),
    }
}
