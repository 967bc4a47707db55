//! Adding, copying, deleting and reordering levels, and keeping each level's runs with it meanwhile.
//!
//! To the text, a level that moves is deleted in one place and inserted in another, and undo does the
//! same again. So after a large change a level is found again by its text, however that came about.

use mapc::assist::Document;
use mapc::edit::{self, Arrangement};
use mapc::{Format, Source, Span, TextEdit};

use crate::Result;
use crate::draft::Draft;
use crate::file::File;
use crate::stored::part_name;
use crate::version::{Replacement, Version, most_overlapped};

/// A change that is shorter than this, such as a keystroke, moves no level.
const SHORTEST_LEVEL: usize = 64;

impl Draft {
    /// Whether it is one file of N levels, which is what can be arranged.
    pub fn can_be_arranged(&self) -> bool {
        matches!(&self.files[..], [only] if only.source().format() == Ok(Format::Nreality))
    }

    /// The edits of its first file's text, in UTF-16 units, and the level to show after them.
    pub fn arrange(&self, how: &Arrangement) -> Result<(Vec<TextEdit>, usize)> {
        let document = Document::new("", &self.text(0)?, None);
        let (edits, shown) = edit::arrange(document.source(), how).map_err(|it| it.to_string())?;
        Ok((edits.into_iter().map(|edit| document.edit_in_editor(edit)).collect(), shown))
    }
}

/// The levels of a file: where each is, and the hash of its own text.
pub(crate) struct Levels {
    spans: Vec<Span>,
    hashes: Vec<String>,
}

impl Levels {
    pub(crate) fn may_move(changes: &[Replacement]) -> bool {
        changes.iter().any(|(old, length)| old.len().max(*length) >= SHORTEST_LEVEL)
    }

    pub(crate) fn of(file: &File) -> Levels {
        let source = Source::new("", file.text().unwrap_or_default().as_bytes());
        let hash = |span: Span| part_name(source.text()[span].as_bytes());
        Levels {
            spans: file.spans().to_vec(),
            hashes: edit::records(&source).into_iter().map(hash).collect(),
        }
    }

    /// Takes a version from these levels to the `new` ones, which `changes` have made of them.
    pub(crate) fn carry(&self, version: &mut Version, new: &Levels, changes: &[Replacement]) {
        let level = version.span.as_ref().and_then(|span| most_overlapped(&self.spans, span));
        let hash = level.and_then(|level| self.hashes.get(level));
        // Of levels with the same text, it takes the nearest.
        let same = (0..new.hashes.len())
            .filter(|&it| Some(&new.hashes[it]) == hash.or(version.deleted.as_ref()));
        if let Some(found) = same.min_by_key(|it| it.abs_diff(level.unwrap_or(version.at.level))) {
            (version.span, version.at.level) = (new.spans.get(found).cloned(), found);
            version.deleted = None;
        } else if let ([(old, 0)], Some(hash)) = (changes, hash)
            && new.hashes.len() + 1 == self.hashes.len()
            && !new.hashes.is_empty()
        {
            (version.span, version.deleted) = (Some(old.start..old.start), Some(hash.clone()));
            version.is_just_deleted = true;
        } else {
            // A level that has only been moved there does not take a deleted one's place.
            version.is_just_deleted &= new.hashes.len() > self.hashes.len();
            version.follow_all(changes);
            version.is_just_deleted = false;
        }
    }
}
