//! What comes out of the compiler: a pack, a list of its levels, and diagnostics.

use std::collections::BTreeSet;
use std::path::PathBuf;

use mapc_media::page::Listing;
use mapc_media::printable;
use mapc_spec::{Error, Pack, Program};

use crate::diagnostic::Diagnostic;

/// All that came of compiling some sources.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// The levels that had no error.
    pub pack: Pack,
    /// Every level found, good or faulty, in order.
    pub levels: Vec<Listing>,
    /// The diagnostics, in the order of the sources and of their text.
    pub diagnostics: Vec<Diagnostic>,
    /// How many errors there were, kept among the diagnostics or not.
    pub errors: usize,
    /// How many warnings there were.
    pub warnings: usize,
    /// How many notes there were.
    pub notes: usize,
    /// The counts for each source, in order.
    pub sources: Vec<Counts>,
    /// The image files that the sources name, usable or not.
    pub images: BTreeSet<PathBuf>,
}

/// What came of one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Its levels, good or faulty.
    pub levels: usize,
    /// Its errors, kept among the diagnostics or not.
    pub errors: usize,
    /// Its warnings, likewise.
    pub warnings: usize,
}

/// Why a [`Build`] cannot give a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The level's source has an error.
    #[error("level {0} did not compile")]
    Faulty(usize),
    /// No level has the index or name asked for.
    #[error("there is no level `{wanted}`: give a name, or an index from 0 to {last}")]
    Unknown {
        /// What was asked for.
        wanted: String,
        /// The last index.
        last: usize,
    },
    /// No level's name starts as was asked, or several do. The message suggests some.
    #[error("{0}")]
    Unclear(String),
    /// The verifier refused it.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Build {
    /// Lists a compiled pack, so that sources and `.bin` files can be treated alike.
    pub fn from_pack(pack: Pack) -> Result<Build, Error> {
        let listing = |slot| {
            Ok(Listing { name: pack.title(slot)?.1.to_owned(), slot: Some(slot), demo: None })
        };
        let levels = (0..pack.len()).map(listing).collect::<Result<_, Error>>()?;
        Ok(Build::of(pack, levels))
    }

    /// A pack with its own list of levels. `None` if that is empty, or names a slot that is not there.
    pub fn listed(pack: Pack, levels: Vec<Listing>) -> Option<Build> {
        let fits = levels.iter().filter_map(|level| level.slot).all(|slot| slot < pack.len());
        (fits && !levels.is_empty()).then(|| Build::of(pack, levels))
    }

    fn of(pack: Pack, levels: Vec<Listing>) -> Build {
        let sources = vec![Counts { levels: levels.len(), ..Counts::default() }];
        Build { pack, levels, sources, ..Build::default() }
    }

    /// Decodes and verifies a level, by its index among all that were found.
    pub fn level(&self, index: usize) -> Result<Program, LevelError> {
        let unknown = || LevelError::unknown(&index.to_string(), self.levels.len());
        let listing = self.levels.get(index).ok_or_else(unknown)?;
        Ok(self.pack.level(listing.slot.ok_or(LevelError::Faulty(index))?)?)
    }
}

impl LevelError {
    /// No level of so many is the one that is `wanted`.
    pub fn unknown(wanted: &str, levels: usize) -> LevelError {
        LevelError::Unknown { wanted: printable(wanted).into(), last: levels.saturating_sub(1) }
    }
}
