//! A movie's file: a gzipped tar, some of whose members are INI text.

use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use mapc_spec::limits::Limit;

use crate::Remark;

/// Real movies are a thousand times smaller.
const UNPACKED_BYTES: Limit = Limit { max: 64 << 20, what: "bytes in an unpacked movie" };

/// The unpacked tar.
#[derive(Clone, Debug)]
pub(super) struct Archive(Vec<u8>);

/// What becomes of a member when the archive is packed again.
pub(super) enum Fate {
    Kept,
    Changed(String),
    Dropped,
}

impl Archive {
    pub(super) fn unpack(bytes: &[u8]) -> Result<Archive, Remark> {
        let mut archive = Vec::new();
        let mut unpacker = MultiGzDecoder::new(bytes).take(UNPACKED_BYTES.max as u64 + 1);
        unpacker.read_to_end(&mut archive).map_err(damaged)?;
        UNPACKED_BYTES.check(archive.len()).map_err(Remark::limit)?;
        Ok(Archive(archive))
    }

    /// The text of each of these members, if it is there.
    pub(super) fn texts<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[Option<String>; N], Remark> {
        let mut texts = [const { None }; N];
        self.each_member(|path, _, bytes| {
            if let Some(index) = names.iter().position(|&name| name_of(path) == Some(name)) {
                texts[index] = Some(String::from_utf8_lossy(bytes).into_owned());
            }
            Ok(())
        })?;
        Ok(texts)
    }

    /// The file again. `fate` is given the name and the text of each member that is text.
    pub(super) fn pack(&self, fate: impl Fn(&str, &str) -> Fate) -> Result<Vec<u8>, Remark> {
        let mut packer = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        self.each_member(|path, header, bytes| {
            let fate = name_of(path).map(|name| fate(name, &String::from_utf8_lossy(bytes)));
            let bytes = match &fate {
                Some(Fate::Dropped) => return Ok(()),
                Some(Fate::Changed(text)) => text.as_bytes(),
                Some(Fate::Kept) | None => bytes,
            };
            let mut header = header.clone();
            header.set_size(bytes.len() as u64);
            header.set_cksum();
            // The header has room for 100 bytes of a name; a longer one takes a member of its own.
            if header.path()? == path {
                packer.append(&header, bytes)
            } else {
                packer.append_data(&mut header, path, bytes)
            }
        })?;
        packer.into_inner().and_then(GzEncoder::finish).map_err(damaged)
    }

    fn each_member(
        &self,
        mut take: impl FnMut(&Path, &tar::Header, &[u8]) -> io::Result<()>,
    ) -> Result<(), Remark> {
        let mut archive = tar::Archive::new(&self.0[..]);
        let mut take_member = |member: io::Result<tar::Entry<_>>| {
            let member = member?;
            // Straight from the archive, since a sparse member would unpack to any size that it claims.
            let range = || {
                let start = usize::try_from(member.raw_file_position()).ok()?;
                Some(start..start.checked_add(member.size().try_into().ok()?)?)
            };
            let bytes = range().and_then(|range| self.0.get(range));
            take(&member.path()?, member.header(), bytes.ok_or(io::ErrorKind::UnexpectedEof)?)
        };
        archive
            .entries()
            .and_then(|mut members| members.try_for_each(&mut take_member))
            .map_err(damaged)
    }
}

fn name_of(path: &Path) -> Option<&str> {
    path.strip_prefix(".").unwrap_or(path).to_str()
}

/// The keys and values of an INI text, whatever their sections.
pub(super) fn settings(ini: &str) -> impl Iterator<Item = (&str, &str)> {
    ini.lines().filter_map(|line| line.split_once('='))
}

/// An INI text with each value that `change` gives a new one for.
pub(super) fn with_settings(ini: &str, change: impl Fn(&str, &str) -> Option<String>) -> String {
    let changed = |line: &str| {
        let (key, value) = line.split_once('=')?;
        Some(format!("{key}={}\n", change(key, value)?))
    };
    ini.lines().map(|line| changed(line).unwrap_or_else(|| format!("{line}\n"))).collect()
}

/// The libraries' own messages would quote the file's bytes.
fn damaged(_: io::Error) -> Remark {
    Remark::new("bad-input", "this is a damaged libTAS movie, or another kind of gzipped file")
}
