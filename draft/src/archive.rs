//! Several files as one zip archive.

use std::io::{Cursor, Read, Write};

use mapc_media::FILE_BYTES;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::{NamedFile, Result};

pub(crate) fn pack<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Result<Vec<u8>> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            writer.start_file(name, SimpleFileOptions::default())?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|error| error.to_string())
}

/// `room` is how many bytes may still be unpacked.
pub(crate) fn unpack(archive: &[u8], room: &mut usize) -> Result<Vec<NamedFile>> {
    let damaged = |error: &dyn std::fmt::Display| format!("this zip cannot be read ({error})");
    let mut archive = ZipArchive::new(Cursor::new(archive)).map_err(|error| damaged(&error))?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|error| damaged(&error))?;
        if file.is_dir() {
            continue;
        }
        let name = file.name().map_err(|error| damaged(&error))?.replace('\\', "/");
        let mut bytes = Vec::new();
        file.take(*room as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        let too_large = || format!("it unpacks to more than {} MB", FILE_BYTES.max >> 20);
        *room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        files.push((name, bytes));
    }
    Ok(files)
}
