//! An episode with no window: each level's run, on the clock that the one before has left.

use mapc_host::console::{Result, tell};
use mapc_replay::{EpisodeRun, next_outcome, seconds};
use mapc_vm::{Input, Outcome};

use super::library::Files;
use super::{Play, Start, headless, record};
use crate::files;

pub(super) fn play(files: &Files, levels: &[usize], args: &Play) -> Result {
    let mut episode = EpisodeRun::default();
    for &level in levels {
        let mut fresh = files::machine(&files.levels, level)?;
        episode.wind(&mut fresh);
        let mut start = Start::new(files, level, fresh, false, args)?;
        let (tape, mut end) = (&mut start.input.tape, start.fresh.clone());
        tape.play(&mut end);
        // Many demos in the archives end one tick before their win, and the original plays on.
        if !tape.is_empty() && next_outcome(&end) == Some(Outcome::Won) {
            tape.push(Input::None);
            end.tick(Input::None);
        }
        episode.add(tape, &end);
        let offer = |tape: &_, machine: &_| record(files.recording(level), tape, machine);
        headless::play(&start, args, Default::default(), offer)?;
        if end.outcome() != Outcome::Won {
            tell("note: the episode ends here, since this level is not won");
            return Ok(());
        }
    }
    if !args.json && !args.trace {
        tell(format_args!("The episode is won, with {} seconds left.", seconds(episode.score)));
    }
    Ok(())
}
