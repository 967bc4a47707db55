//! What is stored of one level: a JSON object, which every later release must go on reading.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// What a player has achieved on a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Whether it has been won at all. A dungeon that was won from a saved game has no bests.
    pub won: bool,
    /// The bests of the runs that were played straight through.
    pub clean: Option<Bests>,
    /// The bests of those that used rewind, stepping, slow motion or editing.
    pub assisted: Option<Bests>,
}

/// The two ways to be best. One run may be both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bests {
    /// The highest score, and of those the fewest ticks.
    pub score: Win,
    /// The fewest ticks, and of those the highest score.
    pub time: Win,
}

/// A winning run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Win {
    /// As in the result of a run.
    pub score: u32,
    /// Likewise.
    pub ticks: u32,
    /// The text of its input file.
    pub input: String,
}

/// Which bests a win has beaten.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Beaten {
    pub(crate) score: bool,
    pub(crate) time: bool,
}

/// Why a stored record cannot be used.
#[derive(Debug, PartialEq)]
pub(super) enum Unreadable {
    Damaged,
    /// It is from a later release, and must be left alone.
    Newer,
}

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    version: u32,
    /// Only for whoever looks through the records.
    #[serde(default)]
    level: String,
    progress: R,
}

impl Record {
    pub(super) fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let text = mapc_media::decode(bytes).map_err(|_| Unreadable::Damaged)?;
        if serde_json::from_str(&text).is_ok_and(|Header { version }| version > VERSION) {
            return Err(Unreadable::Newer);
        }
        let stored = serde_json::from_str::<Stored<Record>>(&text);
        stored.map(|stored| stored.progress).map_err(|_| Unreadable::Damaged)
    }

    pub(super) fn encode(&self, level: &str) -> String {
        let stored = Stored { version: VERSION, level: level.into(), progress: self };
        serde_json::to_string_pretty(&stored).unwrap_or_default() + "\n"
    }

    /// The clean bests, or failing those the assisted ones.
    pub fn bests(&self) -> Option<&Bests> {
        self.clean.as_ref().or(self.assisted.as_ref())
    }

    pub(super) fn add(&mut self, win: &Win, is_assisted: bool) -> Beaten {
        let bests = if is_assisted { &mut self.assisted } else { &mut self.clean };
        let Some(bests) = bests else {
            *bests = Some(Bests { score: win.clone(), time: win.clone() });
            return Beaten { score: true, time: true };
        };
        let beaten =
            Beaten { score: win.score > bests.score.score, time: win.ticks < bests.time.ticks };
        let by_score = |win: &Win| (win.score, Reverse(win.ticks));
        let by_time = |win: &Win| (Reverse(win.ticks), win.score);
        if by_score(win) > by_score(&bests.score) {
            bests.score = win.clone();
        }
        if by_time(win) > by_time(&bests.time) {
            bests.time = win.clone();
        }
        beaten
    }
}
