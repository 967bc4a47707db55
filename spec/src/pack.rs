//! The container: a magic number, a version, a directory, the levels and a checksum.
//!
//! This is the only module that knows of bincode.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use crate::pool::Pool;
use crate::{Code, Error, Program, Rules, limits};

/// The format that this release writes.
pub const FORMAT_VERSION: u8 = 1;

/// The first byte is no ASCII and cannot start UTF-8, so no source file begins like this.
const MAGIC: [u8; 3] = *b"\x89MC";

/// What stands between the version and the first level.
#[derive(Serialize, Deserialize)]
struct Directory<'a> {
    /// The length of each level but the last, which runs up to the checksum.
    lengths: Vec<u32>,
    /// One pool for the pack, since levels often share a background.
    #[serde(borrow)]
    images: Vec<&'a Bytes>,
}

/// What stands before a level's instructions.
#[derive(Serialize, Deserialize)]
struct Header<'a> {
    rules: u8,
    #[serde(borrow)]
    strings: Vec<&'a str>,
}

/// The levels of one `.bin`, each still encoded, so that one loads without the others.
#[derive(Debug, Default)]
pub struct Pack {
    levels: Vec<Box<[u8]>>,
    images: Pool<[u8]>,
    /// The bytes of the levels and images so far, to stop early at a pack that grows too large.
    size: usize,
}

impl Pack {
    /// Whether `bytes` are meant for a pack, and not for source text. A pack that is cut short within
    /// its magic number counts, and so does one whose checksum shows that only that number is damaged.
    pub fn has_magic(bytes: &[u8]) -> bool {
        let matching = bytes.iter().zip(MAGIC).filter(|&(&byte, magic)| byte == magic).count();
        match bytes.get(MAGIC.len()..) {
            None => matching > 0 && matching == bytes.len(),
            Some(rest) => {
                matching == MAGIC.len() || (matching + 1 == MAGIC.len() && checked(rest).is_ok())
            }
        }
    }

    /// Checks the container. The code of a level is checked when [`Pack::level`] asks for it.
    pub fn decode(bytes: &[u8]) -> Result<Pack, Error> {
        limits::PACK_BYTES.check(bytes.len())?;
        let refusal = if MAGIC.starts_with(bytes) { Error::Checksum } else { Error::NotAPack };
        let rest = bytes.strip_prefix(&MAGIC).ok_or(refusal)?;
        // Before the checksum, which a later format may compute in another way.
        if let Some(&version) = rest.first().filter(|&&version| version != FORMAT_VERSION) {
            return Err(Error::Version(version));
        }
        let rest = checked(rest)?.get(1..).ok_or(Error::Checksum)?;

        // Counts are checked before bincode allocates for them.
        limits::LEVELS.check(read::<usize>(rest)?.0.saturating_add(1))?;
        limits::IMAGES.check(read::<(Vec<u32>, usize)>(rest)?.0.1)?;
        let (directory, mut rest) = read::<Directory>(rest)?;
        let images = Pool::of(directory.images.into_iter().map(|image| image[..].into()).collect());
        let mut pack = Pack { levels: Vec::new(), images, size: bytes.len() };
        for length in directory.lengths {
            let split = rest.split_at_checked(length as usize);
            let (level, after) =
                split.ok_or_else(|| Error::Container("a level runs past the end".into()))?;
            pack.levels.push(level.into());
            rest = after;
        }
        pack.levels.push(rest.into());
        Ok(pack)
    }

    /// The bytes of the `.bin`. The format has no empty pack, so one with no level gives an error.
    pub fn encode(&self) -> Result<Vec<u8>, Error> {
        let (_, others) =
            self.levels.split_last().ok_or(Error::NoSuchLevel { index: 0, count: 0 })?;
        let directory = Directory {
            lengths: others.iter().map(|level| level.len() as u32).collect(),
            images: self.images.items().iter().map(|image| Bytes::new(image)).collect(),
        };
        let mut bytes = [&MAGIC[..], &[FORMAT_VERSION], &write(&directory)?].concat();
        self.levels.iter().for_each(|level| bytes.extend_from_slice(level));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        limits::PACK_BYTES.check(bytes.len())?;
        Ok(bytes)
    }

    /// How many levels there are.
    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// Whether there is no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Decodes and verifies one level.
    pub fn level(&self, index: usize) -> Result<Program, Error> {
        Program::verify(self.code(self.record(index)?)?)
    }

    /// A level's rules, name and author, without decoding its instructions.
    pub fn title(&self, index: usize) -> Result<(Rules, &str, &str), Error> {
        let (rules, strings, _) = split_record(self.record(index)?)?;
        let string = |index: usize| strings.get(index).copied().unwrap_or_default();
        Ok((rules, string(0), string(1)))
    }

    /// The bytes that a level takes in the pack, images aside.
    pub fn level_size(&self, index: usize) -> Result<usize, Error> {
        Ok(self.record(index)?.len())
    }

    /// Adds a level and returns its index. If the verifier would refuse it, the pack stays as it was.
    pub fn push(&mut self, code: &Code) -> Result<usize, Error> {
        let known_images = self.images.items().len();
        let pushed = self.try_push(code, known_images);
        if pushed.is_err() {
            self.images.truncate(known_images);
        }
        pushed
    }

    fn try_push(&mut self, code: &Code, known_images: usize) -> Result<usize, Error> {
        limits::LEVELS.check(self.levels.len() + 1)?;
        let (strings, stream) = code.encode(&mut self.images);
        limits::IMAGES.check(self.images.items().len())?;
        let strings = strings.iter().map(|string| &**string).collect();
        let record = [write(&Header { rules: code.rules as u8, strings })?, stream].concat();
        let new_images = self.images.items()[known_images..].iter().map(|image| image.len());
        let size = self.size + record.len() + new_images.sum::<usize>();
        limits::PACK_BYTES.check(size)?;

        // An operand too wide for its bits would come back as another instruction.
        let program = Program::verify(self.code(&record)?)?;
        let (written, read) = (&code.ops, &program.code().ops);
        if written != read {
            let offset = written.iter().zip(read).take_while(|(a, b)| a == b).count();
            return Err(Error::Code { offset, reason: "it cannot be encoded" });
        }
        self.size = size;
        self.levels.push(record.into());
        Ok(self.levels.len() - 1)
    }

    fn record(&self, index: usize) -> Result<&[u8], Error> {
        let record = self.levels.get(index).map(|record| &**record);
        record.ok_or(Error::NoSuchLevel { index, count: self.len() })
    }

    fn code(&self, record: &[u8]) -> Result<Code, Error> {
        let (rules, strings, stream) = split_record(record)?;
        let strings: Vec<Arc<str>> = strings.into_iter().map(Arc::from).collect();
        Code::decode(rules, &strings, self.images.items(), stream)
    }
}

/// What stands between the magic number and the checksum, if the checksum holds.
fn checked(after_magic: &[u8]) -> Result<&[u8], Error> {
    let (rest, stored) = after_magic.split_last_chunk().ok_or(Error::Checksum)?;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&MAGIC);
    checksum.update(rest);
    if checksum.finalize().to_le_bytes() == *stored { Ok(rest) } else { Err(Error::Checksum) }
}

fn split_record(record: &[u8]) -> Result<(Rules, Vec<&str>, &[u8]), Error> {
    limits::INSTRUCTIONS.check(read::<(u8, usize)>(record)?.0.1)?;
    let (header, stream) = read::<Header>(record)?;
    let rules = Rules::ALL.get(usize::from(header.rules));
    Ok((*rules.ok_or_else(|| Error::Container("unknown rules".into()))?, header.strings, stream))
}

/// Reads a value from the front of `bytes`, and returns what follows it. Strings and images are
/// borrowed, so a false length fails without allocating.
fn read<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<(T, &'a [u8]), Error> {
    match bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard()) {
        Ok((value, length)) => Ok((value, &bytes[length..])),
        Err(_) => Err(Error::Container("a list or a string is cut short or garbled".into())),
    }
}

fn write(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let bytes = bincode::serde::encode_to_vec(value, bincode::config::standard());
    bytes.map_err(|error| Error::Container(error.to_string()))
}
