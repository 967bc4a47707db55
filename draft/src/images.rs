//! A draft's images, as the compiler asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use mapc_media::Images;

/// Image files by their paths. Each pupil's folder may have its own `sky.png`.
pub(crate) type ImageFiles = BTreeMap<String, Vec<u8>>;

/// The images in the folder of one source. It notes which of them the compiler takes.
pub(crate) struct Beside<'a> {
    files: &'a ImageFiles,
    folder: String,
    taken: RefCell<ImageFiles>,
}

impl<'a> Beside<'a> {
    pub(crate) fn new(files: &'a ImageFiles, folder: String) -> Beside<'a> {
        Beside { files, folder, taken: RefCell::default() }
    }

    /// All of them, by name.
    pub(crate) fn all(&self) -> impl Iterator<Item = (&'a str, &'a [u8])> + use<'a> {
        let folder = self.folder.clone();
        let own = self.files.iter().filter(move |(path, _)| split(path).0 == folder);
        own.map(|(path, bytes)| (split(path).1, &bytes[..]))
    }

    /// Those that the compiler has read, by name.
    pub(crate) fn taken(self) -> ImageFiles {
        self.taken.into_inner()
    }
}

impl Images for Beside<'_> {
    fn names(&self, _: &Path) -> Vec<String> {
        self.all().map(|(name, _)| name.into()).collect()
    }

    fn read(&self, _: &Path, name: &str) -> io::Result<Vec<u8>> {
        let path = format!("{}{name}", self.folder);
        let bytes = self.files.get(&path).ok_or(io::ErrorKind::NotFound)?;
        self.taken.borrow_mut().insert(name.into(), bytes.clone());
        Ok(bytes.clone())
    }
}

/// A path's folder, with its last `/`, and its name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}
