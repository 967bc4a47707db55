//! Wins, and what makes one better than another.

use mapc_vm::{Input, Machine, Outcome, Program};
use serde::{Deserialize, Serialize};

use crate::{Tape, next_outcome};

/// What makes one win better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Fewer ticks; of two that are as fast, the higher score.
    #[default]
    Time,
    /// A higher score; of two that score the same, the faster.
    Score,
}

impl Objective {
    /// The objective that is called `time` or `score`.
    pub fn from_name(name: &str) -> Option<Objective> {
        match name {
            "time" => Some(Objective::Time),
            "score" => Some(Objective::Score),
            _ => None,
        }
    }

    /// Ranks a win: higher is better. The first part is the objective, and the second breaks ties.
    pub fn merit(self, ticks: u32, score: u32) -> (i64, i64) {
        match self {
            Objective::Time => (-i64::from(ticks), score.into()),
            Objective::Score => (score.into(), -i64::from(ticks)),
        }
    }
}

/// A run that has been replayed, and has won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Win {
    /// As in the result of a run.
    pub score: u32,
    /// Likewise.
    pub ticks: u32,
    /// The text of its input file, up to the tick that wins.
    pub input: String,
    /// Whether it wins only where time never runs out, as in N's editor. Its score is then 0.
    #[serde(skip)]
    pub is_overtime: bool,
}

impl Win {
    /// Replays a run from the level's start. A demo that ends one tick before its win counts as that
    /// win, since many in the archives do.
    pub fn of(tape: &Tape, program: &Program) -> Option<Win> {
        let play = |mut machine: Machine| {
            while machine.outcome() == Outcome::Running && (machine.ticks() as usize) < tape.len() {
                machine.tick(tape.input(machine.ticks() as usize, &machine));
            }
            if !tape.is_empty() && next_outcome(&machine).is_some() {
                machine.tick(Input::None);
            }
            machine
        };
        let mut fresh = Machine::new(program);
        let mut end = play(fresh.clone());
        let is_overtime = end.outcome() == Outcome::Timeout;
        if is_overtime {
            fresh.disable_clock();
            end = play(fresh);
        }
        let score = if is_overtime { 0 } else { end.score() };
        (end.outcome() == Outcome::Won).then(|| Win {
            score,
            ticks: end.ticks(),
            input: tape.text(&end),
            is_overtime,
        })
    }

    /// Ranks it: higher is better. Any win against the clock beats one in overtime.
    pub fn rank(&self, objective: Objective) -> impl Ord + use<> {
        (!self.is_overtime, objective.merit(self.ticks, self.score))
    }

    /// Whether it is as good as `other` by both objectives, so that nothing is lost with `other`.
    pub fn covers(&self, other: &Win) -> bool {
        self.ticks <= other.ticks && self.score >= other.score
    }
}
