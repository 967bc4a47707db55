//! A person's work in the studio. A [`Draft`] is a file, or a class's files, with their images and the
//! runs of all their levels. The cards, the whole file and the table of marks are views of it.
//!
//! [`Arrival`] tells what some opened files are. A draft is stored as [`Parts`], wherever its host
//! likes. Errors are messages for the user.
//!
//! This crate is for the studio, and may change in any release.

mod archive;
mod arrange;
mod arrival;
mod draft;
mod file;
mod images;
mod marks;
mod rewrite;
mod runs;
mod share;
mod stored;
mod version;

pub use arrival::{Arrival, MOST_FILES};
pub use draft::{Draft, LONGEST_TEXT, LevelAt, Shown};
pub use marks::Row;
pub use runs::{Listed, OpenedRuns};
pub use share::SharedLink;
pub use stored::{Parts, Summary, backup, part_name};
pub use version::Replacement;

/// A file's path, with `/` after each folder, and its bytes.
pub type NamedFile = (String, Vec<u8>);

type Result<T = ()> = std::result::Result<T, String>;
