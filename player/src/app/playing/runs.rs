//! All the runs of the level in play, for a host that lets the user watch them or take them away.

use mapc_media::printable;
use mapc_replay::{Bests, Tape};
use mapc_vm::Machine;

use super::Playing;
use crate::app::Shared;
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

    /// The run on show, the player's bests, slots and edited runs, and those that came with the level.
    pub(in crate::app) fn all(
        Playing { level, stage, .. }: &Playing,
        shared: &Shared,
    ) -> Vec<NamedRun> {
        let (book, fresh) = (&shared.catalogue.book, &level.fresh);
        let (record, work) = (book.record(level.place), book.work(level.identity));
        let mut tapes = Vec::new();
        for (bests, kind) in [(record.clean, "Best"), (record.assisted, "Best assisted")] {
            for (objective, input) in bests.iter().flat_map(named_bests) {
                tapes.push((format!("{kind} {objective}"), level.tape(input)));
            }
        }
        let slots = work.slots.iter().map(|(slot, draft)| (format!("Slot {slot}"), draft));
        let edited = work.edited.iter().enumerate().rev();
        let edited = edited.map(|(index, draft)| (format!("Edited run {}", index + 1), draft));
        tapes.extend(slots.chain(edited).map(|(name, draft)| (name, draft.tape(fresh))));
        tapes.push(("The level's demo".into(), level.demo.clone()));
        tapes.extend(level.runs.iter().map(|(name, tape)| (name.clone(), Some(tape.clone()))));
        let named = |name: &str, tape: &Tape, fresh| {
            (!tape.is_empty()).then(|| NamedRun::new(name, tape, fresh))
        };
        let others = tapes.iter().filter_map(|(name, tape)| named(name, tape.as_ref()?, fresh));
        named("The run on show", stage.run.tape(), stage.run.fresh())
            .into_iter()
            .chain(others)
            .collect()
    }
}

/// One run may be both bests.
fn named_bests(Bests { score, time, .. }: &Bests) -> Vec<(&'static str, &str)> {
    match score.input == time.input {
        true => vec![("run", &time.input)],
        false => vec![("score", &score.input), ("time", &time.input)],
    }
}
