//! A level's review as people are shown it: on a page, in the studio and in a terminal.

use serde::{Deserialize, Serialize};

/// What playtesting has found in one level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    /// From 1 to 10, unless the level could not be reviewed.
    pub difficulty: Option<f64>,
    /// The first tells whether it can be won.
    pub findings: Vec<Finding>,
}

/// One thing that an author should know.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    /// What it is about.
    pub topic: Topic,
    /// How sure it is.
    pub evidence: Evidence,
    /// One sentence.
    pub words: String,
    /// The places concerned, in the units of the level's picture.
    pub points: Vec<[f64; 2]>,
    /// The text of the run that shows it.
    pub run: Option<String>,
}

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    /// The fastest win.
    Win,
    /// A win with all the gold.
    AllGold,
    /// A win or some gold that is lacking.
    Missing,
    /// A switch or key that a win leaves.
    Skippable,
    /// Those that no win has left.
    Needed,
    /// A place where the player is easily lost.
    Danger,
}

/// How sure a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Evidence {
    /// A replayed run or an argument shows it.
    #[serde(rename = "proved")]
    Proved,
    /// The search gave up, and a person may yet succeed.
    #[serde(rename = "not found")]
    NotFound,
    /// It is a count of random play.
    #[serde(rename = "sampled")]
    Sampled,
    /// The level was not searched at all.
    #[serde(rename = "not tried")]
    NotTried,
}

impl Evidence {
    /// Its name, which JSON has too.
    pub fn name(self) -> &'static str {
        ["proved", "not found", "sampled", "not tried"][self as usize]
    }
}
