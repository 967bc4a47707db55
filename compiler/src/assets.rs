//! The images that levels name, each of which is read only once.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc_media::Images;
use unicode_normalization::UnicodeNormalization;

/// Why a name gives no image.
#[derive(Clone)]
pub(crate) enum NoImage {
    /// No file has the name. One may have it but for capitals or the way its accents are stored.
    Missing { similar: Option<String> },
    /// The file is of no use. The reason is worded to follow its name.
    Unusable(String),
}

type Loaded = Result<Arc<[u8]>, NoImage>;

/// All that one compile has learnt of its images, so that sources which share one share the work.
pub(crate) struct ImageCache<'a> {
    images: &'a dyn Images,
    folders: RefCell<HashMap<Box<Path>, Folder>>,
    named: RefCell<BTreeSet<PathBuf>>,
}

struct Folder {
    /// Each file, once it has been asked for. Going by the listing makes names exact on every
    /// system, and keeps Windows' devices out.
    files: HashMap<String, Option<Loaded>>,
    by_loose_name: HashMap<String, String>,
}

/// The folder that one source takes its images from.
pub(crate) struct AssetFolder<'a> {
    pub(crate) path: &'a Path,
    cache: Option<&'a ImageCache<'a>>,
    was_asked: Cell<bool>,
}

impl<'a> ImageCache<'a> {
    pub(crate) fn new(images: &'a dyn Images) -> ImageCache<'a> {
        ImageCache { images, folders: RefCell::default(), named: RefCell::default() }
    }

    /// The files that have been asked for since the last call.
    pub(crate) fn take_named(&self) -> BTreeSet<PathBuf> {
        self.named.take()
    }

    pub(crate) fn folder(&'a self, path: &'a Path) -> AssetFolder<'a> {
        AssetFolder { path, cache: Some(self), was_asked: Cell::new(false) }
    }
}

impl AssetFolder<'_> {
    /// A folder for a thread that cannot reach the host. It has no image, and notes being asked.
    pub(crate) fn closed() -> AssetFolder<'static> {
        AssetFolder { path: Path::new(""), cache: None, was_asked: Cell::new(false) }
    }

    pub(crate) fn was_asked(&self) -> bool {
        self.was_asked.get()
    }

    /// The file of that name, if a player can decode it.
    pub(crate) fn image(&self, name: &str) -> Loaded {
        self.was_asked.set(true);
        let cache = self.cache.ok_or(NoImage::Missing { similar: None })?;
        cache.named.borrow_mut().insert(self.path.join(name));
        let (images, mut folders) = (cache.images, cache.folders.borrow_mut());
        let folder = folders.entry(self.path.into()).or_insert_with(|| {
            let mut names = images.names(self.path);
            names.sort_unstable();
            let by_loose_name = names.iter().map(|name| (loose(name), name.clone())).collect();
            Folder { files: names.into_iter().map(|name| (name, None)).collect(), by_loose_name }
        });
        let load = || {
            let unreadable = |error| NoImage::Unusable(format!("cannot be read ({error})"));
            let file = images.read(self.path, name).map_err(unreadable)?;
            let checked = mapc_media::images::check(&file);
            checked.map(|()| file.into()).map_err(|fault| NoImage::Unusable(fault.to_string()))
        };
        match folder.files.get_mut(name) {
            Some(loaded) => loaded.get_or_insert_with(load).clone(),
            None => {
                Err(NoImage::Missing { similar: folder.by_loose_name.get(&loose(name)).cloned() })
            }
        }
    }
}

fn loose(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
