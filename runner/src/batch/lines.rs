//! The lines of a runs file, a few at a time, so that the file may be of any size or a pipe that is
//! still being written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use mapc::{FileKind, Source};
use mapc_host::files;
use mapc_media::{Encoding, FILE_BYTES};

const BUFFER_BYTES: usize = 1 << 18;

/// What a file of `RUNS` turns out to be.
pub(super) enum Opened {
    Lines(LineReader),
    /// Any other file of runs.
    Whole(Box<Source>),
}

pub(super) struct LineReader {
    source: BufReader<Box<dyn Read + Send>>,
    /// The size of the whole, if that is known.
    pub(super) size: Option<u64>,
    line_number: usize,
    /// Whether the last line ended in a CR, to which an LF may belong.
    follows_return: bool,
}

/// A line's number from 1, and its bytes, which are still in the file's 8-bit encoding.
pub(super) type NumberedLine = (usize, Vec<u8>);

pub(super) fn open(path: &Path) -> io::Result<Opened> {
    let (source, mut size): (Box<dyn Read + Send>, _) = if files::is_standard_stream(path) {
        (Box::new(io::stdin()), None)
    } else {
        let file = File::open(path)?;
        let size = Some(file.metadata()?.len()).filter(|&size| size > 0);
        (Box::new(file), size)
    };
    let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
    let head = source.fill_buf()?;
    let start = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    // Only what opens as JSON does, or has not said anything yet, can be cut into lines as it comes.
    if !matches!(start, [] | [b'{', ..]) || Encoding::of(&head[..head.len().min(16)]).is_utf16() {
        let whole = Source::new(path, files::read_stream(&mut source)?);
        let has_json = whole.text().lines().any(|line| line.trim_start().starts_with('{'));
        if !(has_json && matches!(whole.kind(), FileKind::RunLines | FileKind::Other)) {
            return Ok(Opened::Whole(whole.into()));
        }
        size = Some(whole.text().len() as u64);
        source =
            BufReader::with_capacity(BUFFER_BYTES, Box::new(Cursor::new(whole.text().to_owned())));
    }
    Ok(Opened::Lines(LineReader { source, size, line_number: 0, follows_return: false }))
}

impl LineReader {
    /// Up to `most` lines, but only those that have arrived. There are none only at the end.
    pub(super) fn next_lines(&mut self, most: usize) -> io::Result<Vec<NumberedLine>> {
        let mut lines = Vec::new();
        while lines.is_empty()
            || (lines.len() < most && line_end(self.source.buffer().trim_ascii_start()).is_some())
        {
            let Some(line) = self.next_line()? else { break };
            lines.extend((!line.is_empty()).then_some((self.line_number, line)));
        }
        Ok(lines)
    }

    fn next_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = line_end(buffer);
            let (length, line_end) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            let is_whole = end.is_some() || buffer.is_empty();
            line.extend_from_slice(&buffer[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if line.len() > FILE_BYTES.max {
                let cause = format!("over the limit of {} bytes in a line", FILE_BYTES.max);
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
            } else if is_whole {
                let is_second_half =
                    self.follows_return && line.is_empty() && line_end == Some(b'\n');
                self.line_number += usize::from(!is_second_half);
                self.follows_return = line_end == Some(b'\r');
                return Ok(Some(line));
            }
        }
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}
