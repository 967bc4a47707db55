//! The bytes of one level in a pack: its rules, its strings and its code, plain or compressed.

use std::sync::Arc;

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use crate::code::HEADER_STRINGS;
use crate::pool::Pool;
use crate::wire::{read, write};
use crate::{Code, Error, Rules, limits};

/// Added to the number of the rules in a level that is compressed.
const COMPRESSED: u8 = 0x80;

/// The first version of the format that has compressed levels.
const COMPRESSED_SINCE: u8 = 2;

/// What ends each string of a compressed level, and then its pool. UTF-8 has neither byte, and a
/// fixed byte compresses better than a length does.
const STRING_END: u8 = 0xff;
const POOL_END: u8 = 0xfe;

/// A level whose name and author have been read, but nothing after them unpacked or decoded.
pub(crate) struct Record<'a> {
    version: u8,
    rules: Rules,
    /// The whole string pool, or in a compressed level only the name and the author.
    strings: Vec<&'a str>,
    is_compressed: bool,
    /// What follows those strings.
    rest: &'a [u8],
}

impl<'a> Record<'a> {
    pub(crate) fn parse(bytes: &'a [u8], version: u8) -> Result<Record<'a>, Error> {
        let (first, rest) = read::<u8>(bytes)?;
        let is_compressed = version >= COMPRESSED_SINCE && first >= COMPRESSED;
        let (number, strings, rest) = if is_compressed {
            let (title, rest) = read::<[&str; HEADER_STRINGS]>(rest)?;
            (first - COMPRESSED, title.into(), rest)
        } else {
            let (strings, rest) = read_strings(rest)?;
            (first, strings, rest)
        };
        let rules = Rules::ALL.get(usize::from(number));
        let &rules = rules.ok_or_else(|| Error::Container("unknown rules".into()))?;
        Ok(Record { version, rules, strings, is_compressed, rest })
    }

    /// The rules, the name and the author.
    pub(crate) fn title(&self) -> (Rules, &'a str, &'a str) {
        let string = |index: usize| self.strings.get(index).copied().unwrap_or_default();
        (self.rules, string(0), string(1))
    }

    pub(crate) fn decode(&self, images: &[Arc<[u8]>]) -> Result<Code, Error> {
        let unpacked;
        let (more_strings, stream) = if self.is_compressed {
            unpacked = unpack(self.rest)?;
            split_body(&unpacked)?
        } else {
            (Vec::new(), self.rest)
        };
        let strings: Vec<Arc<str>> =
            self.strings.iter().chain(&more_strings).map(|&string| string.into()).collect();
        let code = Code::decode(self.rules, &strings, images, stream)?;
        code.check_version(self.version)?;
        Ok(code)
    }
}

/// A level's bytes, and the lowest version of the format that holds them.
pub(crate) fn encode(code: &Code, images: &mut Pool<[u8]>) -> Result<(Vec<u8>, u8), Error> {
    let (strings, stream) = code.encode(images);
    let strings: Vec<&str> = strings.iter().map(|string| &**string).collect();
    let plain = [&write(&(code.rules as u8, &strings))?, &stream[..]].concat();
    // Caves and N levels are mostly bit codes, which hardly shrink, so they stay in format 1.
    if code.rules == Rules::Dungeon {
        let head = write(&(code.rules as u8 + COMPRESSED, &*code.name, &*code.author))?;
        let packed = pack(&strings[HEADER_STRINGS..], &stream);
        if let Some(packed) = packed.filter(|packed| head.len() + packed.len() < plain.len()) {
            return Ok(([head, packed].concat(), code.version().max(COMPRESSED_SINCE)));
        }
    }
    Ok((plain, code.version()))
}

/// The count is checked before anything is allocated for it.
fn read_strings(bytes: &[u8]) -> Result<(Vec<&str>, &[u8]), Error> {
    limits::INSTRUCTIONS.check(read::<u64>(bytes)?.0.try_into().unwrap_or(usize::MAX))?;
    read(bytes)
}

/// The body of a compressed level, as it is stored. `None` if it would expand past the limit.
fn pack(strings: &[&str], stream: &[u8]) -> Option<Vec<u8>> {
    let texts = strings.iter().flat_map(|string| string.bytes().chain([STRING_END]));
    let body: Vec<u8> = texts.chain([POOL_END]).chain(stream.iter().copied()).collect();
    // The code of a small level is as good as random, and would spoil the codes for its letters.
    let lengths = [body.len() - stream.len(), body.len()];
    let deflate_up_to = |length: usize| {
        let deflated = compress_to_vec(&body[..length], CompressionLevel::BestCompression as u8);
        Some([&write(&length).ok()?, &deflated, &body[length..]].concat())
    };
    let allowed = lengths.into_iter().filter(|&length| length <= limits::UNPACKED_BYTES.max);
    allowed.filter_map(deflate_up_to).min_by_key(Vec::len)
}

/// Reads a length, a DEFLATE stream that gives just so many bytes, and the rest as it is.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (length, deflated) = read::<u64>(bytes)?;
    let length = length.try_into().unwrap_or(usize::MAX);
    limits::UNPACKED_BYTES.check(length)?;
    let mut body = vec![0; length];
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, used, written) =
        decompress(&mut DecompressorOxide::new(), deflated, &mut body, 0, flags);
    let rest = deflated.get(used..).filter(|_| status == TINFLStatus::Done && written == length);
    body.extend_from_slice(rest.ok_or_else(garbled)?);
    Ok(body)
}

/// The strings and the code of an unpacked body.
fn split_body(body: &[u8]) -> Result<(Vec<&str>, &[u8]), Error> {
    let end = body.iter().position(|&byte| byte == POOL_END).ok_or_else(garbled)?;
    let strings = body[..end].split_inclusive(|&byte| byte == STRING_END);
    limits::INSTRUCTIONS.check(strings.clone().count().saturating_add(HEADER_STRINGS))?;
    let strings = strings.map(|bytes| str::from_utf8(bytes.strip_suffix(&[STRING_END])?).ok());
    Ok((strings.collect::<Option<_>>().ok_or_else(garbled)?, &body[end + 1..]))
}

fn garbled() -> Error {
    Error::Container("a compressed level is cut short or garbled".into())
}
