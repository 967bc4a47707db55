//! How a run's length and score are worded for people. JSON always has ticks.

use mapc_collection::Collection;
use mapc_replay::seconds;
use mapc_vm::Rules;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Units {
    /// As N's leaderboards count: frames, and the seconds that are left on the clock.
    Frames,
    /// The machine's own ticks and score.
    Ticks,
}

impl Units {
    /// The units for some levels. A column has one heading, so frames need every level to be N's.
    pub(crate) fn of(levels: &Collection, among: impl IntoIterator<Item = usize>) -> Units {
        let mut games = among.into_iter().filter_map(|level| levels.heading(level)).peekable();
        let is_n = games.peek().is_some() && games.all(|(rules, _)| rules == Rules::Platform);
        if is_n { Units::Frames } else { Units::Ticks }
    }

    pub(crate) fn length_heading(self) -> &'static str {
        if self == Units::Frames { "frames" } else { "ticks" }
    }

    pub(crate) fn score_heading(self) -> &'static str {
        if self == Units::Frames { "seconds" } else { "score" }
    }

    /// N does not count the tick that ends a run.
    pub(crate) fn length(self, ticks: u32) -> u32 {
        ticks.saturating_sub((self == Units::Frames).into())
    }

    pub(crate) fn score(self, score: u32) -> String {
        if self == Units::Frames { seconds(score) } else { score.to_string() }
    }

    /// Such as `212 frames, 86.675 seconds`.
    pub(crate) fn describe(self, ticks: u32, score: u32) -> String {
        let (length, score) = (self.length(ticks), self.score(score));
        match self {
            Units::Frames => format!("{length} frames, {score} seconds"),
            Units::Ticks => format!("{length} ticks, score {score}"),
        }
    }
}
