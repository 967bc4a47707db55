//! Reading and writing whole files, within a limit and without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub use mapc_media::FILE_BYTES;

/// Reads a file, or standard input for `-`. One past [`FILE_BYTES`] is refused before it is all read.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let most = FILE_BYTES.max as u64 + 1;
    let check = |size: u64| FILE_BYTES.check(size.min(most) as usize).map_err(io::Error::other);
    let mut bytes = Vec::new();
    if is_standard_stream(path) {
        io::stdin().lock().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        check(size)?;
        bytes.reserve_exact(size as usize);
        file.take(most).read_to_end(&mut bytes)?;
    }
    check(bytes.len() as u64)?;
    Ok(bytes)
}

/// Whether the path is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Replaces a file in one step, so that a failure or a kill leaves the old one whole. A link is
/// followed, permissions are kept, and a read-only file is refused. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_standard_stream(path) {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    }
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe has no old contents to keep, and must not be renamed over.
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Made by hand so that it gets a new file's usual permissions, not a temporary one's.
    let create = |path: &Path| File::create_new(path);
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().prefix(".mapc-").make_in(folder, create)?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Whether two paths name one existing file, by whatever spelling or symbolic link.
pub fn is_same(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// The images on the disk.
pub struct Disk;

impl crate::Images for Disk {
    fn names(&self, folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, folder: &Path, name: &str) -> io::Result<Vec<u8>> {
        let path = folder.join(name).canonicalize()?;
        if !path.starts_with(folder.canonicalize()?) {
            return Err(io::Error::other("it is a link that leads out of that folder"));
        } else if !path.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        read(&path)
    }
}
