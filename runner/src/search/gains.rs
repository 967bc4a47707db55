//! The table of `maprun improve`: what each run comes to, and its gain over the best that was given.

use mapc_host::Column::{Left, Right};
use mapc_host::Table;
use mapc_solver::Improvement;

use crate::report::Units;

/// The figures of one level, or the sums of several.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    levels: usize,
    /// Of the answer, and of the best run that was given.
    lengths: [u32; 2],
    scores: [u32; 2],
    searched: u64,
}

impl Gains {
    pub(super) fn table(units: Units) -> Table {
        Table(vec![
            Right("level", 5),
            Right(units.length_heading(), 7),
            Right("gain", 5),
            Right(units.score_heading(), 9),
            Right("gain", 8),
            Right("searched", 11),
            Left("name", 0),
        ])
    }

    pub(super) fn of(improvement: &Improvement, units: Units) -> Gains {
        let Improvement { ref win, was_ticks, was_score, searched, .. } = *improvement;
        let lengths = [win.ticks, was_ticks].map(|ticks| units.length(ticks));
        Gains { levels: 1, lengths, scores: [win.score, was_score], searched }
    }

    pub(super) fn add(&mut self, other: Gains) {
        let sum =
            |own: [u32; 2], other: [u32; 2]| [0, 1].map(|at| own[at].saturating_add(other[at]));
        *self = Gains {
            levels: self.levels + other.levels,
            lengths: sum(self.lengths, other.lengths),
            scores: sum(self.scores, other.scores),
            searched: self.searched + other.searched,
        };
    }

    /// The row of sums, unless there is nothing to add up.
    pub(super) fn total(self, units: Units) -> Option<String> {
        (self.levels > 1).then(|| Gains::table(units).row(self.cells("total", "", units)))
    }

    /// A plus is better in both columns of gains: a shorter run, and a higher score.
    pub(super) fn cells(self, level: &str, name: &str, units: Units) -> Vec<String> {
        let ([length, was_length], [score, was_score]) = (self.lengths, self.scores);
        let sign = |more: u32, less: u32| if more < less { '-' } else { '+' };
        vec![
            level.into(),
            length.to_string(),
            format!("{}{}", sign(was_length, length), was_length.abs_diff(length)),
            units.score(score),
            format!("{}{}", sign(score, was_score), units.score(score.abs_diff(was_score))),
            self.searched.to_string(),
            name.into(),
        ]
    }
}
