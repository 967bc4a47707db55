//! Lists of files, and what those that are opened together turn out to be.

use mapc_draft::{MOST_FILES, NamedFile};
use mapc_media::FILE_BYTES;
use mapc_media::link::Link;
use wasm_bindgen::prelude::*;

use super::draft::Draft;
use crate::{Result, thrown};

/// Some files, each with its name. `files.ts` turns them to and from a plain list.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Files(pub(super) Vec<NamedFile>);

#[wasm_bindgen]
impl Files {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Files {
        Files::default()
    }

    /// Adds one.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// Their names, in order.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// Takes the bytes of one away.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(|(_, bytes)| std::mem::take(bytes)).unwrap_or_default()
    }
}

impl From<NamedFile> for Files {
    fn from(file: NamedFile) -> Files {
        Files(vec![file])
    }
}

/// What some files that were opened together are.
#[wasm_bindgen]
pub struct Arrival(mapc_draft::Arrival);

#[wasm_bindgen]
impl Arrival {
    /// It throws if they are of no use.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Files) -> Result<Arrival> {
        mapc_draft::Arrival::of(files.0).map(Arrival).map_err(thrown)
    }

    /// Takes the new draft, if there were levels.
    pub fn draft(&mut self) -> Option<Draft> {
        self.0.draft.take().map(Draft)
    }

    /// Whether that came from a link.
    #[wasm_bindgen(js_name = isLink)]
    pub fn is_link(&self) -> bool {
        self.0.link.is_some()
    }

    /// The run that the link plays.
    #[wasm_bindgen(js_name = linkedRun)]
    pub fn linked_run(&self) -> Option<String> {
        self.0.link.clone().flatten()
    }

    /// Takes the files of runs.
    pub fn runs(&mut self) -> Files {
        Files(std::mem::take(&mut self.0.runs))
    }

    /// Takes the images that came with no level.
    pub fn images(&mut self) -> Files {
        Files(std::mem::take(&mut self.0.images))
    }

    /// The ids of the drafts in a backup.
    #[wasm_bindgen(js_name = restoredIds)]
    pub fn restored_ids(&self) -> Vec<String> {
        self.0.restored.keys().cloned().collect()
    }

    /// Takes the parts of one of those.
    pub fn restored(&mut self, id: &str) -> Files {
        Files(self.0.restored.remove(id).into_iter().flatten().collect())
    }

    /// What was left out, and why.
    pub fn faults(&self) -> Vec<String> {
        self.0.faults.clone()
    }
}

/// Stored drafts, on their way into one file.
#[wasm_bindgen]
#[derive(Default)]
pub struct Backup(std::collections::BTreeMap<String, mapc_draft::Parts>);

#[wasm_bindgen]
impl Backup {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Backup {
        Backup::default()
    }

    /// Adds a draft's parts.
    pub fn add(&mut self, id: String, parts: Files) {
        self.0.insert(id, parts.0.into_iter().collect());
    }

    /// The zip. This frees it.
    pub fn finish(self) -> Result<Vec<u8>> {
        mapc_draft::backup(&self.0).map_err(thrown)
    }
}

/// The size of the largest file that is read.
#[wasm_bindgen(js_name = fileBytes)]
pub fn file_bytes() -> usize {
    FILE_BYTES.max
}

/// The most files that are opened at once.
#[wasm_bindgen(js_name = mostFiles)]
pub fn most_files() -> usize {
    MOST_FILES
}

/// The longest text that is edited.
#[wasm_bindgen(js_name = longestText)]
pub fn longest_text() -> usize {
    mapc_draft::LONGEST_TEXT
}

/// Whether a text starts with a link to a level.
#[wasm_bindgen(js_name = isLink)]
pub fn is_link(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(Link::is_in)
}

/// A hash of a text.
#[wasm_bindgen]
pub fn fingerprint(text: &str) -> String {
    mapc_draft::part_name(text.as_bytes())
}
