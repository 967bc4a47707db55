//! All that an answer depends on, apart from the level and the run.

use mapc_replay::Objective;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The most ticks to try: each input that is tried for one tick counts one. By default
    /// [`improve`](crate::improve) has 20 million, and [`solve`](crate::solve) 10 million for N and
    /// 200 million otherwise.
    pub budget: Option<u64>,
    /// Another seed gives another search.
    pub seed: u64,
    /// What `improve` aims for.
    pub objective: Objective,
    /// `improve` keeps the inputs before this tick, which counts from 0.
    pub from: u32,
    /// `improve` keeps the inputs from this tick on. They come sooner by the ticks that it saves.
    pub to: Option<u32>,
}
