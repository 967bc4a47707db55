//! All the runs of the level in play, for a host that lets the user watch them or take them away.

use mapc_media::printable;
use mapc_replay::{Bests, Tape};
use mapc_vm::Machine;

use super::{App, catalogue};
use crate::games::readout;

/// A run, and what it is to the player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedRun {
    /// Such as "Best time" or "Slot 2".
    pub name: String,
    /// How it ends, in the game's own units.
    pub ending: String,
    /// The text of an input file.
    pub input: String,
}

impl NamedRun {
    fn new(name: &str, tape: &Tape, fresh: &Machine) -> NamedRun {
        let mut end = fresh.clone();
        tape.play(&mut end);
        let (name, ending) = (printable(name).into(), readout::result(&end));
        NamedRun { name, ending, input: tape.text(&end) }
    }
}

impl App {
    /// The run on show, the player's bests, slots and edited runs, and those that came with the level.
    pub fn runs(&mut self) -> Vec<NamedRun> {
        self.report();
        let (Some(stage), Some((level, fresh))) = (&self.stage, self.listed_level()) else {
            return Vec::new();
        };
        let record = self.book.record(catalogue::place(&*self.library, level, fresh.program()));
        let work = self.book.work(stage.kept.level);
        let mut tapes = vec![("The run on show".to_owned(), Some(stage.run.tape().clone()))];
        for (bests, kind) in [(record.clean, "Best"), (record.assisted, "Best assisted")] {
            for (objective, input) in bests.iter().flat_map(named_bests) {
                let tape = Tape::parse(input, fresh, None).ok().map(|reading| reading.tape);
                tapes.push((format!("{kind} {objective}"), tape));
            }
        }
        let slots = work.slots.iter().map(|(slot, draft)| (format!("Slot {slot}"), draft));
        let edited = work.edited.iter().enumerate().rev();
        let edited = edited.map(|(index, draft)| (format!("Edited run {}", index + 1), draft));
        tapes.extend(slots.chain(edited).map(|(name, draft)| (name, draft.tape(fresh))));
        tapes.push(("The level's demo".into(), self.library.demo(level, fresh)));
        let others = self.library.runs(level, fresh);
        tapes.extend(others.into_iter().map(|(name, tape)| (name, Some(tape))));
        let named = |(name, tape): (String, Option<Tape>)| {
            Some(NamedRun::new(&name, &tape.filter(|tape| !tape.is_empty())?, fresh))
        };
        tapes.into_iter().filter_map(named).collect()
    }
}

/// One run may be both bests.
fn named_bests(Bests { score, time, .. }: &Bests) -> Vec<(&'static str, &str)> {
    match score.input == time.input {
        true => vec![("run", &time.input)],
        false => vec![("score", &score.input), ("time", &time.input)],
    }
}
