//! Reading and writing whole files, within a limit and without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use mapc_media::FILE_BYTES;

/// Reads a file, or standard input for `-`. One past [`FILE_BYTES`] is refused before it is all read.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if is_standard_stream(path) {
        return read_stream(io::stdin().lock());
    }
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    check_size(size)?;
    read_into(Vec::with_capacity(size), file)
}

/// The same, but a file that is not there gives `None`.
pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// The same for what is open already.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    read_into(Vec::new(), stream)
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read) -> io::Result<Vec<u8>> {
    stream.take(FILE_BYTES.max as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len()).map(|()| bytes)
}

fn check_size(size: usize) -> io::Result<()> {
    FILE_BYTES.check(size).map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))
}

/// Whether the path is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether the path is a folder. `-` never is, even if one has that name.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() && !is_standard_stream(path)
}

/// Whether the path is `-`, a device, a pipe or an open descriptor. Such a stream cannot be read
/// twice, and is added to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: &PathBuf| link.starts_with("/proc") || link.starts_with("/dev/fd");
    let is_special =
        |file: fs::Metadata| !(file.is_file() || file.is_dir()) || is_standard_output(&file);
    is_standard_stream(path)
        || path.metadata().is_ok_and(is_special)
        || links_from(path).is_ok_and(|links| links.iter().any(is_descriptor))
}

/// Replaces a file in one step, so that a failure or a kill leaves the old one whole. A link is
/// followed, owner and permissions are kept, and a read-only file is refused. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if is_standard_stream(path) || old.as_ref().is_some_and(is_standard_output) {
        return send(io::stdout(), bytes);
    } else if is_stream(path) {
        return send(File::options().append(true).open(path)?, bytes);
    }
    let links = links_from(path)?;
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut new = AtomicWriteFile::open(links.last().map_or(path, PathBuf::as_path))?;
    new.write_all(bytes)?;
    new.commit()
}

/// Writes to a stream. A file or a pipe gets the bytes exactly, and a terminal nothing that it would obey.
fn send(mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    if stream.is_terminal() {
        let text = str::from_utf8(bytes).map_err(|_| {
            io::Error::other("it is a terminal, and this is not text; name a file instead")
        })?;
        text.lines().try_for_each(|line| writeln!(stream, "{}", mapc_media::printable(line)))?;
    } else {
        stream.write_all(bytes)?;
    }
    stream.flush()
}

#[cfg(unix)]
fn is_standard_output(file: &fs::Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let own = io::stdout().as_fd().try_clone_to_owned().and_then(|own| File::from(own).metadata());
    own.is_ok_and(|own| (own.dev(), own.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_standard_output(_: &fs::Metadata) -> bool {
    false
}

/// The path, and each that it leads to through symbolic links. The last need not exist.
fn links_from(path: &Path) -> io::Result<Vec<PathBuf>> {
    /// As many as Linux follows.
    const MOST: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let links: Vec<_> = successors(Some(std::path::absolute(path)?), next).take(MOST + 1).collect();
    if links.len() > MOST {
        Err(io::Error::other("its links go round in a circle"))
    } else {
        Ok(links)
    }
}

/// The file that a path names, by whatever spelling or symbolic link, and whether it exists or not.
pub(crate) fn target(path: &Path) -> Option<PathBuf> {
    let last = links_from(path).ok()?.pop()?;
    let new_file = || Some(last.parent()?.canonicalize().ok()?.join(last.file_name()?));
    // Windows and macOS ignore the case of a name, and this gives an existing file's own.
    last.canonicalize().ok().or_else(new_file)
}

/// Keeps other programs of ours from changing the file until the result is dropped. It locks the
/// folder, because [`write()`] puts a new file in the place of the old. Windows cannot lock a folder,
/// so there one lock in the user's temporary folder stands for all.
#[must_use]
pub fn lock(path: &Path) -> Option<File> {
    let locked = match cfg!(windows) {
        true => File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(std::env::temp_dir().join("mapc.lock")),
        false => File::open(target(path)?.parent()?),
    };
    locked.ok().filter(|locked| locked.lock().is_ok())
}

/// Keeps `bytes` beside a file as `FILE.~N~`, with the first number that is free, and gives that path.
pub fn back_up(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut free = (1..).map(|number| with_suffix(path, &format!(".~{number}~")));
    let backup = free.find(|backup| backup.symlink_metadata().is_err()).unwrap_or_default();
    let mut file = File::create_new(&backup)?;
    // Before the bytes go in, so that a private file stays private.
    let permissions = path.metadata().map(|old| old.permissions());
    let written = permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    written.map(|()| backup.clone()).inspect_err(|_| _ = fs::remove_file(&backup))
}

/// The path with more text after its name.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// The images on the disk.
pub struct Disk;

impl mapc_media::Images for Disk {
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
