//! A draft as it is stored: a head in JSON, and the files and images that it names by their hashes. So
//! a change writes only the head and what is new. `web/README.md` gives the form, which every later
//! release must go on reading.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::draft::{Draft, LevelAt};
use crate::file::File;
use crate::images::split;
use crate::marks::Row;
use crate::version::Version;
use crate::{NamedFile, Result, archive};

const VERSION: u32 = 2;
const HEAD: &str = "draft.json";

/// The folder in a backup that has a folder of parts for each draft.
const BACKUP: &str = "mapc-drafts/";

/// A longer text is a collection, which would take too long to compile for a picture.
const LONGEST_PICTURED: usize = 100_000;

/// A stored draft's parts, by name.
pub type Parts = BTreeMap<String, Vec<u8>>;

/// What the list of drafts shows of one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// Its name.
    pub title: String,
    /// A text to draw its picture from, or none.
    pub pictured: String,
    /// Whether it was opened from a file.
    pub is_from_file: bool,
}

#[derive(Serialize, Deserialize)]
struct Head {
    version: u32,
    title: String,
    files: Vec<StoredFile>,
    others: Vec<(String, String)>,
    /// Each image's path, and its part.
    images: BTreeMap<String, String>,
    records: BTreeMap<String, String>,
    versions: Vec<Version>,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: String,
    extracted: bool,
    original: String,
    edited: Option<String>,
    marks: Option<Vec<Row>>,
}

/// The name of the part that holds these bytes.
pub fn part_name(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

impl Draft {
    /// What the list of drafts shows of it.
    pub fn summary(&self) -> Summary {
        let small = self.files.first().filter(|file| file.original.len() <= LONGEST_PICTURED);
        let text = small.and_then(File::text).filter(|text| text.len() <= LONGEST_PICTURED);
        Summary {
            title: self.title.clone(),
            pictured: text.unwrap_or_default().into(),
            is_from_file: self.files.iter().any(|file| !file.path.is_empty()),
        }
    }

    /// Hands each of its parts to `store`, with its name and whether it is the head. Only the head may
    /// have other bytes under the same name.
    pub fn store(&self, mut store: impl FnMut(&str, &[u8], bool)) {
        let mut part = |bytes: &[u8]| {
            let name = part_name(bytes);
            store(&name, bytes, false);
            name
        };
        let stored = |file: &File| StoredFile {
            path: file.path.clone(),
            extracted: file.is_extracted,
            original: part(&file.original),
            edited: file.edited.as_ref().map(|text| part(text.as_bytes())),
            marks: file.marks.clone(),
        };
        let head = Head {
            version: VERSION,
            title: self.title.clone(),
            files: self.files.iter().map(stored).collect(),
            others: self.others.clone(),
            images: self.images.iter().map(|(path, image)| (path.clone(), part(image))).collect(),
            records: self.records.clone(),
            versions: self.versions.clone(),
        };
        store(HEAD, mapc_media::json(&head).as_bytes(), true);
    }

    /// The draft that was stored as these parts.
    pub fn restore(parts: &Parts) -> Result<Draft> {
        let head: Head = read(parts.get(HEAD).ok_or(DAMAGED)?, VERSION)?;
        let part = |name: &String| parts.get(name).cloned().ok_or(DAMAGED);
        let text = |name: &String| String::from_utf8(part(name)?).or(Err(DAMAGED));
        let file = |stored: StoredFile| -> Result<File> {
            let mut file = File::new(stored.path, part(&stored.original)?);
            file.edited = stored.edited.as_ref().map(text).transpose()?;
            (file.is_extracted, file.marks) = (stored.extracted, stored.marks);
            Ok(file)
        };
        let image = |(path, name)| Ok((path, part(&name)?));
        let draft = Draft {
            title: head.title,
            files: head.files.into_iter().map(file).collect::<Result<_>>()?,
            others: head.others,
            images: head.images.into_iter().map(image).collect::<Result<_>>()?,
            records: head.records,
            versions: head.versions,
            shown: None,
        };
        if draft.files.is_empty() { Err(DAMAGED.into()) } else { Ok(draft) }
    }

    /// The draft that was stored in version 1: one text, its images, and a run of its first level.
    pub fn from_version_1(json: &str, images: Vec<NamedFile>) -> Result<Draft> {
        #[derive(Deserialize)]
        struct Stored {
            title: String,
            file: String,
            text: String,
            input: Option<String>,
        }
        let Stored { title, file, text, input } = read(json.as_bytes(), 1)?;
        let mut own = File::of_text(split(&file).1, &text);
        // That version called a paste so, and kept the name of a `.bin` that it had decompiled.
        own.is_extracted = !matches!(&*mapc_media::extension(file.as_ref()), "txt" | "emdl");
        let images = images.into_iter().map(|(name, it)| (own.folder() + &name, it)).collect();
        let mut draft = Draft { title, files: vec![own], images, ..Draft::default() };
        if let Some(input) = input {
            draft.keep_opened(LevelAt::default(), "The draft's run", &input, None);
        }
        Ok(draft)
    }
}

const DAMAGED: &str = "this draft is damaged";

fn read<T: serde::de::DeserializeOwned>(json: &[u8], wanted: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    match serde_json::from_slice(json).or(Err(DAMAGED))? {
        Header { version } if version == wanted => {
            Ok(serde_json::from_slice(json).or(Err(DAMAGED))?)
        }
        _ => Err("this draft was made by a newer studio".into()),
    }
}

/// Stored drafts, by their ids, as one zip. [`Arrival`](crate::Arrival) opens it again.
pub fn backup(drafts: &BTreeMap<String, Parts>) -> Result<Vec<u8>> {
    archive::pack(drafts.iter().flat_map(|(id, parts)| {
        parts.iter().map(move |(name, bytes)| (format!("{BACKUP}{id}/{name}"), &bytes[..]))
    }))
}

/// Moves the drafts among some files to `drafts`, and gives the other files. A browser may have unpacked
/// the zip and renamed its folder, so a draft is any folder with a head.
pub(crate) fn in_backup(
    mut files: Vec<NamedFile>,
    drafts: &mut BTreeMap<String, Parts>,
) -> Vec<NamedFile> {
    let is_head =
        |(path, bytes): &&NamedFile| split(path).1 == HEAD && bytes.starts_with(br#"{"version":"#);
    let folders: BTreeSet<String> =
        files.iter().filter(is_head).map(|(path, _)| split(path).0.into()).collect();
    for (path, bytes) in files.extract_if(.., |(path, _)| folders.contains(split(path).0)) {
        let (folder, name) = split(&path);
        let id = Some(split(folder.trim_end_matches('/')).1).filter(|id| !id.is_empty());
        drafts.entry(id.unwrap_or("restored").into()).or_default().insert(name.into(), bytes);
    }
    files
}
