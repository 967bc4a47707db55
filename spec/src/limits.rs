//! What one pack may hold. Together these bound the time and memory that any file can ask for.

use crate::Error;

/// A named upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The largest count allowed.
    pub max: usize,
    /// What is counted, worded to follow the number.
    pub what: &'static str,
}

impl Limit {
    /// Refuses a count above the limit.
    pub fn check(self, count: usize) -> Result<(), Error> {
        if count > self.max {
            return Err(Error::Limit(self));
        }
        Ok(())
    }
}

/// The size of a whole `.bin`.
pub const PACK_BYTES: Limit = Limit { max: 128 << 20, what: "bytes in a pack" };

/// Levels in a pack.
pub const LEVELS: Limit = Limit { max: 1_000_000, what: "levels in a pack" };

/// Distinct images in a pack.
pub const IMAGES: Limit = Limit { max: 65_535, what: "images in a pack" };

/// Entities in a level: twice what a dungeon of 10,000 rooms and 10,000 items needs.
pub const ENTITIES: Limit = Limit { max: 100_000, what: "entities in a level" };

/// Instructions and list items in a level. A shared route or handler counts once for each entity
/// that uses it, so this also bounds the work in one tick and the size of decompiled source.
pub const INSTRUCTIONS: Limit = Limit { max: 2_000_000, what: "instructions in a level" };

/// Text in a level. A pooled string counts once for each use.
pub const TEXT_BYTES: Limit = Limit { max: 64 << 20, what: "bytes of text in a level" };

/// What the DEFLATE stream of a level may expand to. A level with more text is stored plain.
pub const UNPACKED_BYTES: Limit =
    Limit { max: 16 << 20, what: "bytes that a compressed level expands to" };

/// The width and the height of an image. Whoever decodes an image checks it.
pub const IMAGE_SIDE: Limit = Limit { max: 4096, what: "pixels along a side of an image" };
