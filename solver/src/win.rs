//! Wins. A search only proposes: nothing is believed until it has been written down and replayed.

use mapc_replay::Tape;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Outcome, Program, Rules, View};

use crate::Objective;
use crate::goal::Terms;
use crate::play::{Play, Status};
use crate::search::Search;
use crate::solve::Failure;

/// A run that has been played on a fresh machine, and has met its goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Win {
    /// The text of its input file: a cave's moves, an N demo or a dungeon's commands.
    pub text: String,
    /// An input for each tick.
    pub inputs: Vec<Input>,
    /// How many ticks it lasts.
    pub ticks: u32,
    /// The machine's score at its end.
    pub score: u32,
    /// How much it takes of N's gold, or of the gems that a cave starts with.
    pub gold: u32,
    /// How much of that there is.
    pub gold_total: u32,
    /// For each switch or key that it touches, in order, the ticks that it has played by then.
    pub splits: Vec<u32>,
    /// The [indices](crate::Item::index) of those switches or keys, from the lowest.
    pub switches: Vec<usize>,
}

impl Win {
    /// Writes `run` down and plays what is written, up to the tick after which the level `is_done`.
    /// That is asked of the fresh machine too.
    pub(crate) fn replay_until(
        program: &Program,
        terms: &Terms,
        run: &[Input],
        mut is_done: impl FnMut(&Play) -> bool,
    ) -> Option<Win> {
        let (mut play, mut tape) = (Play::new(program, terms), Tape::new(program.rules()));
        while !is_done(&play) {
            let tick = tape.len();
            match (play.machine.view(), *run.get(tick)?) {
                (View::Dungeon(dungeon), Input::Dungeon(command)) => {
                    tape.push_command(&dungeon.spell(command).unwrap_or_default())
                }
                (View::Dungeon(_), _) => return None,
                (_, _) if play.machine.outcome() != Outcome::Running => return None,
                (_, input) => tape.push(input),
            }
            play.tick(tape.input(tick, &play.machine));
        }
        let (machine, (gold, gold_total)) = (&play.machine, play.gold());
        Some(Win {
            text: tape.text(machine),
            inputs: run[..tape.len()].to_vec(),
            ticks: machine.ticks(),
            score: machine.score(),
            gold,
            gold_total,
            splits: play.splits(),
            switches: play.switches(),
        })
    }

    /// The same, until it meets the goal.
    pub(crate) fn replay(program: &Program, terms: &Terms, run: &[Input]) -> Option<Win> {
        let replay = |run: &[Input]| {
            Win::replay_until(program, terms, run, |play| play.status() == Status::Met)
        };
        let win = replay(run)?;
        // A demo's last tick repeats the keys before it. With other keys there, its text would play on
        // for a tick past the place that it reaches.
        if program.rules() == Rules::Platform
            && terms.reach.is_some()
            && let Some((_, before)) = win.inputs.split_last()
        {
            let repeated = before.last().copied().unwrap_or(Keys::NONE.into());
            return replay(&[before, &[repeated]].concat()).or(Some(win));
        }
        Some(win)
    }

    /// The same for a user's run. Many demos in the archives end one tick before their win.
    pub(crate) fn of_given(program: &Program, terms: &Terms, run: &[Input]) -> Option<Win> {
        let last = (program.rules() == Rules::Platform).then_some(Input::Platform(Keys::NONE));
        Win::replay(program, terms, &[run, last.as_slice()].concat())
    }

    /// Pays for the `replay` of the first run that a search has found, and tells the host of it.
    pub(crate) fn confirm(
        search: &mut Search,
        run: &[Input],
        replay: impl FnOnce(&Program, &Terms, &[Input]) -> Option<Win>,
    ) -> Result<Win, Failure> {
        search.charge(run.len() as u64).map_err(|_| {
            Failure::unknown("a win was found, with too little budget left to confirm it")
        })?;
        let win = replay(search.start().program(), search.terms, run)
            .ok_or_else(|| Failure::unknown("the run that was found does not win when replayed"))?;
        search.host.found(&win);
        Ok(win)
    }
}

/// The best win so far of a cave or an N level, and what a better one must keep of it.
pub(crate) struct Best {
    pub(crate) win: Win,
    pub(crate) objective: Objective,
    /// How many inputs must stay at the start, and at the end.
    pub(crate) head: usize,
    pub(crate) tail: usize,
}

impl Best {
    /// Confirms the first run that a search has found, of which the first `head` inputs must stay.
    pub(crate) fn first(
        search: &mut Search,
        run: &[Input],
        objective: Objective,
        head: usize,
    ) -> Result<Best, Failure> {
        Ok(Best { win: Win::confirm(search, run, Win::replay)?, objective, head, tail: 0 })
    }

    pub(crate) fn merit(&self) -> (i64, i64) {
        self.objective.merit(self.win.ticks, self.win.score)
    }

    /// Takes `run` if it is better, and says whether it was. The replay is paid for.
    pub(crate) fn offer(&mut self, search: &mut Search, run: &[Input]) -> bool {
        let is_paid = search.charge(run.len() as u64).is_ok();
        let win =
            is_paid.then(|| Win::replay(search.start().program(), search.terms, run)).flatten();
        let Some(win) = win.filter(|win| self.is_beaten_by(win)) else { return false };
        search.host.found(&win);
        self.win = win;
        true
    }

    fn is_beaten_by(&self, win: &Win) -> bool {
        let old = &self.win.inputs;
        self.objective.merit(win.ticks, win.score) > self.merit()
            && win.inputs.starts_with(&old[..self.head])
            && win.inputs[self.head..].ends_with(&old[old.len() - self.tail..])
    }
}
