//! Whether a new picture, video, pack or page may take an old file's place with no backup.

use std::collections::BTreeSet;

use mapc_spec::{Pack, Rules};

use crate::FileKind;
use crate::page::{Contents, read_part};

/// What our pictures and videos name as the software that made them.
pub const SOFTWARE: &str = "maprun";

/// Whether `new` is a later version of `old`, so that no work is lost with that. A file that cannot be
/// read, being damaged or of a later release, is never superseded.
pub fn supersedes(new: &[u8], old: &[u8]) -> bool {
    use FileKind::{Pack, Page, Picture, Studio, Video};
    let verdict = || match (FileKind::of_binary(new)?, FileKind::of_binary(old)?) {
        (Picture, Picture) | (Video, Video) => Some(is_ours(old)),
        (Pack, Pack) => pack_supersedes(new, old),
        (Page, Page) => page_supersedes(new, old),
        (Page, Studio) => Some(studio_files(old)?.is_empty()),
        (Studio, Studio) => Some(studio_files(new)?.is_superset(&studio_files(old)?)),
        _ => None,
    };
    verdict().unwrap_or(false)
}

/// Whether a picture or a video has our mark. An editor may copy a picture's, but writes its own
/// palette or chunks first, so the mark counts only at the offset where we put it.
fn is_ours(file: &[u8]) -> bool {
    let (name, length) = (SOFTWARE.as_bytes(), SOFTWARE.len() as u8);
    let is_at = |offset, lead: &[u8]| {
        file.get(offset..).is_some_and(|rest: &[u8]| rest.starts_with(&[lead, name].concat()))
    };
    match file {
        // A text chunk that follows the header.
        [0x89, ..] => is_at(36, &[&[9 + length][..], b"tEXtSoftware\0"].concat()),
        // A comment that follows the header, a palette of two colours and the order to loop.
        [b'G', ..] => is_at(38, &[0x21, 0xfe, length]),
        // An MP4's encoding tool, where an editor puts its own name.
        [0, ..] => {
            let tool = [b"\xa9too\0\0\0", &[16 + length][..], b"data\0\0\0\x01\0\0\0\0", name];
            memchr::memmem::find(file, &tool.concat()).is_some()
        }
        _ => false,
    }
}

fn pack_supersedes(new: &[u8], old: &[u8]) -> Option<bool> {
    let (new, old) = (Pack::decode(new).ok()?, Pack::decode(old).ok()?);
    has_all(&Level::all(&new)?, &Level::all(&old)?)
}

fn page_supersedes(new: &[u8], old: &[u8]) -> Option<bool> {
    let read = |page| {
        let contents: Contents = serde_json::from_slice(&read_part(page, "contents")?).ok()?;
        Some((Pack::decode(&read_part(page, "pack")?).ok()?, contents))
    };
    let ((new_pack, new), (old_pack, old)) = (read(new)?, read(old)?);
    let is_review = |page: &Contents| !page.reports.is_empty();
    let has_run = |page: &Contents| {
        let has_demo = page.listings.iter().any(|listing| listing.demo.is_some());
        has_demo || page.input.is_some() || !page.ghosts.is_empty()
    };
    if (is_review(&new) && !is_review(&old)) || (has_run(&old) && !has_run(&new)) {
        return Some(false);
    }
    has_all(&Level::listed(&new_pack, &new)?, &Level::listed(&old_pack, &old)?)
}

/// The names of the files that a studio opens with.
fn studio_files(page: &[u8]) -> Option<BTreeSet<String>> {
    serde_json::from_slice(&read_part(page, "files")?).ok()
}

/// Whether each old level is among the new ones, as it was or edited. `None` if one cannot be read.
fn has_all<'a>(new: &[Level<'a>], old: &[Level<'a>]) -> Option<bool> {
    let (come, gone) = (unmatched(new, old)?, unmatched(old, new)?);
    // A level with no name can pass for an edit only in what seems to be the same collection.
    let is_same_collection = new.len() == old.len() || gone.len() < old.len();
    // Each needs a namesake of its own, since many levels may share a name.
    let mut namesakes = come.iter();
    Some(gone.iter().all(|level| {
        (is_same_collection || !level.title.1.is_empty())
            && namesakes.any(|namesake| namesake.title == level.title)
            && level.pack.level(level.slot).is_ok()
    }))
}

/// The levels whose bytes are not among the `others`, in the order of their titles.
fn unmatched<'a>(levels: &[Level<'a>], others: &[Level<'a>]) -> Option<Vec<Level<'a>>> {
    let others = others.iter().map(Level::bytes).collect::<Option<BTreeSet<_>>>()?;
    let is_unmatched = |level: &&Level| level.bytes().is_none_or(|it| !others.contains(&it));
    let mut rest = Vec::from_iter(levels.iter().filter(is_unmatched).copied());
    rest.sort_by_key(|level| level.title);
    Some(rest)
}

#[derive(Clone, Copy)]
struct Level<'a> {
    pack: &'a Pack,
    slot: usize,
    /// Its game, its name and its author.
    title: (Rules, &'a str, &'a str),
}

impl<'a> Level<'a> {
    fn all(pack: &'a Pack) -> Option<Vec<Level<'a>>> {
        (0..pack.len())
            .map(|slot| Some(Level { pack, slot, title: pack.title(slot).ok()? }))
            .collect()
    }

    /// A page's levels go by their listed names, which tell nameless ones apart by their files.
    fn listed(pack: &'a Pack, contents: &'a Contents) -> Option<Vec<Level<'a>>> {
        let mut levels = Level::all(pack)?;
        for listing in &contents.listings {
            if let Some(slot) = listing.slot {
                levels.get_mut(slot)?.title.1 = &listing.name;
            }
        }
        Some(levels)
    }

    fn bytes(&self) -> Option<&'a [u8]> {
        self.pack.record(self.slot).ok()
    }
}
