//! Trying a candidate out: it is compiled, checked for cheap flaws, and measured.

use std::cell::Cell;

use mapc::Source;
use mapc_solver::{Host, Win, difficulty};
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome, Program, Rules};

use crate::{Error, Game};

/// A measure that takes more ticks is given up. That drops hopeless candidates early, and also those
/// that another seed might fail to win.
const MOST_TICKS: u64 = 850_000;

/// What a trial counts as at least, so that many quick ones use the search's patience up too.
const LEAST_TICKS: u64 = 50_000;

/// From this difficulty up, holding keys must not win.
const NEEDS_THOUGHT: i32 = 3;

/// How long keys are held. N's clock runs out sooner, unless there is much gold on the way.
const HELD_TICKS: u32 = 6_000;

/// The player must be able to stand at the start for so long: two seconds in N, and eleven in a cave.
const SAFE_TICKS: usize = 80;

pub(crate) enum Verdict {
    /// It has a warning, or holding keys wins it.
    Unfit,
    /// No win was found, or its start is deadly.
    Lost,
    /// A win, and the difficulty.
    Won(Win, f64),
}

pub(crate) struct Judge<'a> {
    game: Game,
    wanted: i32,
    host: &'a dyn Host,
    /// The ticks of the earlier trials, and of this one.
    before: u64,
    current: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(game: Game, wanted: i32, host: &'a dyn Host) -> Judge<'a> {
        Judge { game, wanted, host, before: 0, current: Cell::new(0) }
    }

    pub(crate) fn searched(&self) -> u64 {
        self.before
    }

    pub(crate) fn try_out(&mut self, source: &str, seed: u64) -> Result<Verdict, Error> {
        let verdict = self.verdict(source, seed);
        self.before += self.current.take().max(LEAST_TICKS);
        if self.host.is_cancelled() { Err(Error::Cancelled) } else { Ok(verdict) }
    }

    fn verdict(&self, source: &str, seed: u64) -> Verdict {
        let source = Source::new(format!("new.{}", self.game.extension()), source);
        let mut options = mapc::Options::default();
        options.optimise = false;
        let build = mapc::compile(&[source], &options);
        let Some(program) = build.level(0).ok().filter(|_| build.warnings == 0) else {
            return Verdict::Unfit;
        };
        if !has_safe_start(&program) {
            return Verdict::Lost;
        } else if self.wanted >= NEEDS_THOUGHT && is_won_by_holding(&program) {
            return Verdict::Unfit;
        }
        let measured = difficulty(&program, seed, self);
        measured.win.map_or(Verdict::Lost, |win| Verdict::Won(win, measured.value))
    }
}

/// It lends no threads: levels are made side by side, and where a trial stops depends on nothing else.
impl Host for Judge<'_> {
    fn progress(&self, searched: u64) {
        self.current.set(searched);
        self.host.progress(self.before + searched);
    }

    fn is_cancelled(&self) -> bool {
        self.current.get() > MOST_TICKS || self.host.is_cancelled()
    }
}

fn has_safe_start(program: &Program) -> bool {
    let mut machine = Machine::new(program);
    match program.rules() {
        Rules::Platform => machine.play(&[Keys::NONE; SAFE_TICKS]),
        Rules::Cave => machine.play(&[Input::None; SAFE_TICKS]),
        _ => {}
    }
    machine.outcome() == Outcome::Running
}

fn is_won_by_holding(program: &Program) -> bool {
    let start = Machine::new(program);
    let wins = |first: Input, later: Input| {
        let mut machine = start.clone();
        machine.tick(first);
        for _ in 0..HELD_TICKS {
            if machine.outcome() != Outcome::Running {
                break;
            }
            machine.tick(later);
        }
        machine.outcome() == Outcome::Won
    };
    if program.rules() == Rules::Platform {
        // A keyboard triggers a held jump once, and an edited demo may do so on every tick.
        return (0..8).map(Keys::from_bits).any(|keys| {
            let pressed = keys.after(Keys::NONE).into();
            wins(pressed, keys.into()) || (keys.contains(Keys::JUMP) && wins(pressed, pressed))
        });
    }
    let mut inputs = Vec::new();
    start.legal_inputs(&mut inputs);
    inputs.into_iter().any(|input| wins(input, input))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(wanted: i32, objects: &str) -> Verdict {
        let source = format!("$a#b##{}|5^400,566!{objects}#", "0".repeat(713));
        Judge::new(Game::N, wanted, &()).try_out(&source, 0).unwrap()
    }

    #[test]
    fn only_a_gentle_level_may_be_won_by_holding_a_key() {
        assert!(matches!(verdict(2, "11^520,564,460,564"), Verdict::Won(..)));
        assert!(matches!(verdict(3, "11^520,564,460,564"), Verdict::Unfit));
        assert!(matches!(verdict(3, "11^520,564,340,564"), Verdict::Won(..)));
    }

    #[test]
    fn a_warning_or_a_deadly_start_is_not_let_through() {
        assert!(matches!(verdict(1, "11^520,564,460,564!99^1,1"), Verdict::Unfit));
        assert!(matches!(verdict(1, "11^520,564,460,564!4^100,570,1"), Verdict::Lost));
    }
}
