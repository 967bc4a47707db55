//! Some files, their levels and their runs. Every host opens, chooses, matches and marks through this
//! crate, so the same files mean the same in all of them. It reads and writes no disk.
//!
//! A [`Collection`] numbers the levels of some files straight through. [`Runs`] finds which level
//! each run of some other files is for. A [`Ledger`] adds runs to a file without losing a better one.
//!
//! ```
//! use mapc::{Opener, Source};
//! use mapc_collection::Collection;
//!
//! let files = vec![
//!     Source::new("caves/near.emdl", "put player (1,1); put exit (1,2);"),
//!     Source::new("caves/far.emdl", "put player (1,1); put exit (1,4);"),
//!     Source::new("caves/far.input", "RRR"),
//! ];
//! let collection = Collection::open(files, |_| false, &Opener::plain());
//! let level = collection.choose("far")?;
//! assert_eq!((collection.len(), level), (2, 1));
//! assert_eq!(collection.demo(level).as_deref(), Some("RRR"));
//! # Ok::<(), mapc::LevelError>(())
//! ```

mod collection;
mod ledger;
mod marks;
mod owner;
mod review;
mod runs;

pub use collection::Collection;
pub use ledger::{Form, Ledger, Rewrite, Verdict};
pub use marks::Mark;
pub use owner::{Label, Owner};
pub use review::{Playtest, Skippable};
pub use runs::{Choice, Run, RunLine, Runs, may_hold_level, read_runs};
