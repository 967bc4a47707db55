//! Wins. A search only proposes: nothing is believed until it has been written down and replayed.

use mapc_replay::Tape;
use mapc_vm::{Input, Machine, Outcome, Program, View};

use crate::search::Search;
use crate::{Objective, Verdict};

/// A run that has been played on a fresh machine, and won.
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
}

impl Win {
    /// Writes `run` down and plays what is written, up to the tick after which the level `is_done`.
    /// That is asked of the fresh machine too.
    pub(crate) fn replay(
        program: &Program,
        run: &[Input],
        mut is_done: impl FnMut(&Machine) -> bool,
    ) -> Option<Win> {
        let (mut machine, mut tape) = (Machine::new(program), Tape::new(program.rules()));
        while !is_done(&machine) {
            let tick = tape.len();
            match (machine.view(), *run.get(tick)?) {
                (View::Dungeon(dungeon), Input::Dungeon(command)) => {
                    tape.push_command(&dungeon.spell(command).unwrap_or_default())
                }
                (View::Dungeon(_), _) => return None,
                (_, input) => tape.push(input),
            }
            machine.tick(tape.input(tick, &machine));
        }
        let (text, inputs) = (tape.text(&machine), run[..tape.len()].to_vec());
        Some(Win { text, inputs, ticks: machine.ticks(), score: machine.score() })
    }

    /// The verdict on the first run that a search has found. The replay is paid for.
    pub(crate) fn confirm(
        search: &mut Search,
        run: &[Input],
        is_done: impl FnMut(&Machine) -> bool,
    ) -> Verdict {
        if search.charge(run.len() as u64).is_err() {
            return Verdict::Unknown(
                "a win was found, with too little budget left to confirm it".into(),
            );
        }
        let Some(win) = Win::replay(search.start().program(), run, is_done) else {
            return Verdict::Unknown("the run that was found does not win when replayed".into());
        };
        search.host.found(&win);
        Verdict::Solved(win)
    }
}

pub(crate) fn has_won(machine: &Machine) -> bool {
    machine.outcome() == Outcome::Won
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
    /// Confirms the first run that a search has found, and lets `shorten` look for faster ones.
    pub(crate) fn shortened(
        search: &mut Search,
        run: &[Input],
        shorten: impl FnOnce(&mut Search, &mut Best),
    ) -> Verdict {
        match Win::confirm(search, run, has_won) {
            Verdict::Solved(win) => {
                let mut best = Best { win, objective: Objective::Time, head: 0, tail: 0 };
                shorten(search, &mut best);
                Verdict::Solved(best.win)
            }
            verdict => verdict,
        }
    }

    pub(crate) fn merit(&self) -> (i64, i64) {
        self.objective.merit(self.win.ticks, self.win.score)
    }

    /// Takes `run` if it is better, and says whether it was. The replay is paid for.
    pub(crate) fn offer(&mut self, search: &mut Search, run: &[Input]) -> bool {
        let is_paid = search.charge(run.len() as u64).is_ok();
        let win = is_paid.then(|| Win::replay(search.start().program(), run, has_won)).flatten();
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
