//! The lines of a runs file, a block at a time, so that the file may be of any size or a pipe that
//! is still being written.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use mapc::files;
use mapc_media::{Encoding, magic};

/// Enough runs that a core seldom waits for the last one of a block.
const BLOCK_BYTES: usize = 1 << 20;

/// What `RUNS` turns out to be.
pub(super) enum Opened {
    Lines(Lines),
    /// The bytes of a save file or a movie.
    Container(Vec<u8>),
}

pub(super) struct Lines {
    source: Box<dyn Read>,
    /// The size of the whole, if that is known.
    pub(super) size: Option<u64>,
    /// The bytes that have been handed out.
    pub(super) position: u64,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read but not handed out.
    rest: std::ops::Range<usize>,
    line_number: usize,
    /// Whether the last line ended in a CR, to which an LF may belong.
    follows_return: bool,
}

pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    /// Still in the file's 8-bit encoding.
    pub(super) bytes: &'a [u8],
}

pub(super) fn open(path: &Path) -> io::Result<Opened> {
    let (mut source, mut size): (Box<dyn Read>, _) = if files::is_standard_stream(path) {
        (Box::new(io::stdin()), None)
    } else {
        let file = File::open(path)?;
        let size = Some(file.metadata()?.len()).filter(|&size| size > 0);
        (Box::new(file), size)
    };
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    // Neither of these can be cut into lines as it comes. A save file opens as UTF-16 does.
    if Encoding::of(&head).is_utf16() || magic::is_movie(&head) {
        let whole = files::read_stream(head.chain(&mut source))?;
        if magic::is_movie(&whole) || magic::is_career(&whole) {
            return Ok(Opened::Container(whole));
        }
        head = mapc_media::decode(&whole).map_err(io::Error::other)?.into_bytes();
        size = Some(head.len() as u64);
    }
    Ok(Opened::Lines(Lines {
        source: Box::new(Cursor::new(head).chain(source)),
        size,
        position: 0,
        buffer: vec![0; BLOCK_BYTES],
        rest: 0..0,
        line_number: 0,
        follows_return: false,
    }))
}

impl Lines {
    /// The next lines that are not empty, as many as have arrived; `None` at the end.
    pub(super) fn next_block(&mut self) -> io::Result<Option<Vec<Line<'_>>>> {
        let Some(length) = self.fill()? else { return Ok(None) };
        self.rest.start = length;
        self.position += length as u64;
        let (mut lines, mut block) = (Vec::new(), &self.buffer[..length]);
        while !block.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', block).unwrap_or(block.len());
            let (bytes, line_end) = (&block[..end], block.get(end));
            let is_second_half = self.follows_return && end == 0 && line_end == Some(&b'\n');
            self.line_number += usize::from(!is_second_half);
            self.follows_return = line_end == Some(&b'\r');
            if !bytes.is_empty() {
                lines.push(Line { number: self.line_number, bytes });
            }
            block = block.get(end + 1..).unwrap_or_default();
        }
        Ok(Some(lines))
    }

    /// Reads until the buffer opens with whole lines, and gives their length.
    fn fill(&mut self) -> io::Result<Option<usize>> {
        self.buffer.copy_within(self.rest.clone(), 0);
        self.rest = 0..self.rest.len();
        loop {
            let filled = self.rest.end;
            if filled == self.buffer.len() {
                let most = files::FILE_BYTES.max;
                if filled >= most {
                    let cause = format!("over the limit of {most} bytes in a line");
                    return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
                }
                self.buffer.resize(most.min(filled * 2), 0);
            }
            let count = match self.source.read(&mut self.buffer[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) => return Ok(Some(filled).filter(|&length| length > 0)),
                other => other?,
            };
            self.rest.end += count;
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', &self.buffer[filled..self.rest.end]) {
                return Ok(Some(filled + end + 1));
            }
        }
    }
}
