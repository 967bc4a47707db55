//! Where the images that levels name come from.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

/// Where the compiler gets image files from. `folder` is the one that its options name, or else the
/// folder of the source.
pub trait Images {
    /// The names of the files in a folder.
    fn names(&self, folder: &Path) -> Vec<String>;
    /// The bytes of one of those files.
    fn read(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>>;
}

/// Files in memory, by name, whatever the folder.
impl Images for BTreeMap<String, Vec<u8>> {
    fn names(&self, _: &Path) -> Vec<String> {
        self.keys().cloned().collect()
    }

    fn read(&self, _: &Path, name: &str) -> io::Result<Vec<u8>> {
        self.get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}
