//! The parts of a web page of ours. Each is a `<script data-part="NAME">` that holds gzipped bytes
//! in base64, so nothing that a level says is ever read as markup.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::FILE_BYTES;
use crate::report::Report;

/// What an exported page shows of its pack. It is the part `contents`, as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Contents {
    /// The page's title.
    pub title: String,
    /// The levels, faulty ones included.
    pub listings: Vec<Listing>,
    /// The listing to open at. Without one, several levels open as a gallery.
    pub level: Option<usize>,
    /// The text of a run of that level, which the page plays.
    pub input: Option<String>,
    /// Runs to race against.
    pub ghosts: Vec<Ghost>,
    /// On the page of a review, one for each listing. They take the place of the gallery.
    pub reports: Vec<Report>,
}

/// A run that is shown beside the player's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ghost {
    /// The listing that it is a run of.
    pub level: usize,
    /// What the page calls it.
    pub name: String,
    /// The text of an input file.
    pub input: String,
}

impl Contents {
    /// The words in it that the player may draw.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.listings.iter().map(|listing| listing.name.as_str())
    }
}

/// One level of a pack or a page, good or faulty.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Listing {
    /// The level's name.
    pub name: String,
    /// Its index in the pack, unless it had an error.
    pub slot: Option<usize>,
    /// The text of the run that comes with it, such as the demo in its record.
    pub demo: Option<String>,
}

/// The markup of a part.
pub fn part(name: &str, bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    let gzipped = encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default();
    gzipped_part(name, &gzipped)
}

/// The same for bytes that are gzipped already.
pub fn gzipped_part(name: &str, gzipped: &[u8]) -> String {
    format!("{}{}</script>\n", tag(name), BASE64_STANDARD.encode(gzipped))
}

/// The bytes of a part. `None` if it is missing, damaged or larger than a file may be.
pub fn read_part(page: &[u8], name: &str) -> Option<Vec<u8>> {
    let rest = after_tag(page, name)?;
    let gzipped = BASE64_STANDARD.decode(&rest[..memchr::memchr(b'<', rest)?]).ok()?;
    let mut bytes = Vec::new();
    GzDecoder::new(&gzipped[..]).take(FILE_BYTES.max as u64 + 1).read_to_end(&mut bytes).ok()?;
    FILE_BYTES.check(bytes.len()).ok().map(|()| bytes)
}

pub(crate) fn has_part(page: &[u8], name: &str) -> bool {
    let is_markup = page.windows(9).take(8).any(|start| start.eq_ignore_ascii_case(b"<!doctype"));
    is_markup && after_tag(page, name).is_some()
}

fn after_tag<'a>(page: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let tag = tag(name);
    Some(&page[memmem::find(page, tag.as_bytes())? + tag.len()..])
}

fn tag(name: &str) -> String {
    format!("<script type=\"application/gzip\" data-part=\"{name}\">")
}
