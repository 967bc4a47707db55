//! Adding, copying, deleting and reordering levels, and keeping each level's runs with it meanwhile.
//!
//! To the text, a level that moves is deleted in one place and inserted in another, and undo does the
//! same again. So a level whose whole record is taken out is looked for, by its hash, in what is put in.

use std::collections::{BTreeMap, VecDeque};

use mapc::assist::Document;
use mapc::edit::{self, Arrangement};
use mapc::{Format, Span, TextEdit};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::draft::Draft;
use crate::file::File;
use crate::stored::part_name;
use crate::version::{Replacement, Version, covers, followed, most_overlapped};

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

    /// If what [`set_text`](Draft::set_text) is about to be given moves, adds or deletes levels, that in words,
    /// and the index that each level will have.
    pub fn rearrangement(
        &self,
        file: usize,
        text: &str,
        changes: &[Replacement],
    ) -> Option<(String, Vec<Option<usize>>)> {
        let file = self.files.get(file)?;
        let Shuffle { old, new, places, arrivals } = Shuffle::of(file, text, changes)?;
        let gone = places.iter().position(Option::is_none).filter(|_| new.len() < old.len());
        let back = arrivals.values().flatten().min().filter(|_| new.len() > old.len());
        let has_moved = places.iter().enumerate().any(|(old, new)| new.is_some_and(|it| it != old));
        let words = match (gone, back) {
            (Some(level), _) => format!("{} is gone", old.name(level)),
            (_, Some(&level)) => format!("{} is back", new.name(level)),
            _ if has_moved && new.len() == old.len() => "the levels have changed places".into(),
            _ => return None,
        };
        Some((words, places))
    }
}

/// What a version remembers of a level whose text has been deleted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Deleted {
    /// By this it is known when it comes back.
    hash: String,
    /// A text that is put in its place counts as its next version, but only until other levels come, go or move.
    #[serde(skip)]
    keeps_its_place: bool,
}

/// The N levels of a text.
struct Records {
    document: Document,
    /// In UTF-16 units.
    spans: Vec<Span>,
    hashes: Vec<String>,
}

impl Records {
    fn of(text: &str) -> Records {
        let document = Document::new("", text, None);
        let (source, records) = (document.source(), edit::records(document.source()));
        let hashes = records.iter().map(|it| part_name(source.text()[it.clone()].as_bytes()));
        let hashes = hashes.collect();
        let spans = records.into_iter().map(|span| document.span_in_editor(span)).collect();
        Records { document, spans, hashes }
    }

    fn len(&self) -> usize {
        self.spans.len()
    }

    fn name(&self, level: usize) -> String {
        let fields = edit::form(self.document.source(), level, None);
        let name = fields.into_iter().flat_map(|it| it.fields).find(|field| field.id == "name");
        let name = name.map(|field| field.value).filter(|name| !name.is_empty());
        name.map_or("a level".into(), |name| format!("“{name}”"))
    }
}

/// What a large change does to the levels of a file.
pub(crate) struct Shuffle {
    old: Records,
    new: Records,
    /// For each old level, its new index. It has none if it is deleted, or replaced with another text.
    places: Vec<Option<usize>>,
    /// The levels that were put in whole and have not merely moved, by their hashes.
    arrivals: BTreeMap<String, VecDeque<usize>>,
}

impl Shuffle {
    /// `changes` make `text` of the file's.
    pub(crate) fn of(file: &File, text: &str, changes: &[Replacement]) -> Option<Shuffle> {
        if changes.iter().all(|(old, length)| old.len().max(*length) < SHORTEST_LEVEL) {
            return None;
        }
        let (old, new) = (Records::of(&file.text().unwrap_or_default()), Records::of(text));
        let (mut taken_out, mut put_in, mut ends) = (Vec::new(), Vec::new(), (0, 0));
        for (span, length) in changes {
            let start = ends.1 + span.start.saturating_sub(ends.0);
            ends = (span.end, start + length);
            taken_out.push(span.clone());
            put_in.push(start..ends.1);
        }
        let is_within = |spans: &[Span], record: &Span| {
            most_overlapped(spans, record).is_some_and(|it| covers(&spans[it], record))
        };
        let mut arrivals: BTreeMap<String, VecDeque<usize>> = BTreeMap::new();
        for level in (0..new.len()).filter(|&level| is_within(&put_in, &new.spans[level])) {
            arrivals.entry(new.hashes[level].clone()).or_default().push_back(level);
        }
        let place = |(record, hash): (&Span, &String)| match is_within(&taken_out, record) {
            true => arrivals.get_mut(hash)?.pop_front(),
            false => most_overlapped(&new.spans, &followed(record.clone(), changes)?),
        };
        let places = old.spans.iter().zip(&old.hashes).map(place).collect();
        Some(Shuffle { old, new, places, arrivals })
    }
}

/// Takes a version through some changes. With a shuffle come the new spans of the file's levels.
pub(crate) fn carry(
    version: &mut Version,
    changes: &[Replacement],
    shuffle: Option<(&Shuffle, &[Span])>,
) {
    let Some((Shuffle { old, new, places, arrivals }, spans)) = shuffle else {
        return follow(version, changes);
    };
    let level = version.span.as_ref().and_then(|span| most_overlapped(&old.spans, span));
    let found = match &version.deleted {
        Some(deleted) => arrivals.get(&deleted.hash).and_then(|levels| levels.front().copied()),
        None => level.and_then(|level| places[level]),
    };
    if let Some(found) = found {
        (version.span, version.at.level, version.deleted) =
            (spans.get(found).cloned(), found, None);
    } else if let (Some(level), [(cut, 0)]) = (level, changes)
        && new.len() + 1 == old.len()
        && new.len() > 0
    {
        version.span = Some(cut.start..cut.start);
        version.deleted = Some(Deleted { hash: old.hashes[level].clone(), keeps_its_place: true });
    } else {
        // Only a level that is new to the file can take a deleted one's place.
        if version.deleted.is_none() || new.len() > old.len() {
            follow(version, changes);
        }
        version.deleted.iter_mut().for_each(|deleted| deleted.keeps_its_place = false);
    }
}

fn follow(version: &mut Version, changes: &[Replacement]) {
    if version.deleted.as_ref().is_none_or(|deleted| deleted.keeps_its_place) {
        version.follow(changes);
        version.deleted.take_if(|_| !version.span.as_ref().is_some_and(Span::is_empty));
    }
}
