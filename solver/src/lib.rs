//! Finds a win for a level, makes a win better, and [`review`]s a level for its author.
//!
//! [`solve`] starts from nothing, and [`improve`] from a run that wins. Either can be asked
//! for a [`Goal`], and gives only runs that have met it on a fresh machine. An answer depends on the level, the [`Options`] and the
//! release, and on nothing else: the crate has no clock and no threads. A [`Host`] may lend it
//! threads, follow its progress and cancel it.
//!
//! ```
//! use mapc_solver::{Objective, Options, Verdict, improve, solve};
//!
//! let cave = "put player (1,2); put exit (1,4); put emerald (1,1);";
//! let build = mapc::compile(&[mapc::Source::new("cave", cave)], &Default::default());
//! let program = build.level(0)?;
//!
//! let mut options = Options::default();
//! options.budget = Some(100_000);
//! let Verdict::Solved(win) = solve(&program, &options, &()).verdict else { unreachable!() };
//! assert_eq!((win.text.as_str(), win.score), ("RR\n", 0));
//!
//! options.objective = Objective::Score;
//! assert_eq!(improve(&program, &win.inputs, &options, &())?.win.score, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cave;
mod dungeon;
mod goal;
mod host;
mod improve;
mod options;
mod platform;
mod play;
mod random;
mod review;
mod search;
mod solve;
mod tally;
mod win;

pub use cave::walk::{Walk, walk};
pub use goal::{Goal, GoalError, Item, ItemKind, Point, Reach, in_picture, items, written};
pub use host::{Host, Job};
pub use improve::{Error, Improvement, improve, improve_all};
pub use mapc_replay::Objective;
pub use options::Options;
pub use platform::navigator::{Bearing, Leg, Navigator};
pub use random::Random;
pub use review::{Danger, Difficulty, DoorKey, Review, Unreached, difficulty, review};
pub use solve::{Answer, Verdict, solve};
pub use win::Win;
