//! The container: a magic number, a version, a directory, the levels and a checksum.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use crate::pool::Pool;
use crate::record::{self, Record};
use crate::wire::{read, write};
use crate::{Code, Error, Op, Program, Property, Rules, limits};

/// The latest format. A pack is written in the lowest version that holds its levels.
pub const FORMAT_VERSION: u8 = 2;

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

/// The levels of one `.bin`, each still encoded, so that one loads without the others.
#[derive(Debug)]
pub struct Pack {
    version: u8,
    levels: Vec<Box<[u8]>>,
    images: Pool<[u8]>,
    /// The bytes of the levels and images so far, to stop early at a pack that grows too large.
    size: usize,
}

impl Default for Pack {
    fn default() -> Pack {
        Pack { version: 1, levels: Vec::new(), images: Pool::default(), size: 0 }
    }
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
        let &version = rest.first().ok_or(Error::Checksum)?;
        if !(1..=FORMAT_VERSION).contains(&version) {
            return Err(Error::Version(version));
        }
        let rest = checked(rest)?.get(1..).ok_or(Error::Checksum)?;

        // Counts are checked before bincode allocates for them.
        limits::LEVELS.check(read::<usize>(rest)?.0.saturating_add(1))?;
        limits::IMAGES.check(read::<(Vec<u32>, usize)>(rest)?.0.1)?;
        let (directory, mut rest) = read::<Directory>(rest)?;
        let images = Pool::of(directory.images.into_iter().map(|image| image[..].into()).collect());
        let mut pack = Pack { version, levels: Vec::new(), images, size: bytes.len() };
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
        let mut bytes = [&MAGIC[..], &[self.version], &write(&directory)?].concat();
        self.levels.iter().for_each(|level| bytes.extend_from_slice(level));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        limits::PACK_BYTES.check(bytes.len())?;
        Ok(bytes)
    }

    /// The version of the format that it was read in, or will be written in.
    pub fn version(&self) -> u8 {
        self.version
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
        let record = Record::parse(self.record(index)?, self.version)?;
        Program::verify(record.decode(self.images.items())?)
    }

    /// A level's rules, name and author, without decoding its instructions.
    pub fn title(&self, index: usize) -> Result<(Rules, &str, &str), Error> {
        Ok(Record::parse(self.record(index)?, self.version)?.title())
    }

    /// A level's category. This decodes its instructions but does not run them, so it takes time in
    /// step with the level's bytes, however many entities they spawn.
    pub fn category(&self, index: usize) -> Result<Option<Arc<str>>, Error> {
        let record = Record::parse(self.record(index)?, self.version)?;
        let level = record.title().0.level_kind();
        if !level.has(Property::Category) {
            return Ok(None);
        }
        let code = record.decode(self.images.items())?;
        Ok(code.ops.iter().rev().find_map(|op| match op {
            Op::Define { owner, to: (Property::Category, value) } if *owner == level.into() => {
                value.text().cloned()
            }
            _ => None,
        }))
    }

    /// The bytes that a level takes in the pack, images aside.
    pub fn level_size(&self, index: usize) -> Result<usize, Error> {
        Ok(self.record(index)?.len())
    }

    /// Adds a level and returns its index. If the verifier would refuse it, the pack stays as it was.
    pub fn push(&mut self, code: &Code) -> Result<usize, Error> {
        let known_images = self.images.items().len();
        let pushed = EncodedLevel::with_images(code, &mut self.images)
            .and_then(|level| self.add(level, known_images));
        if pushed.is_err() {
            self.images.truncate(known_images);
        }
        pushed
    }

    /// The same for a level that is encoded already.
    pub fn push_encoded(&mut self, level: EncodedLevel) -> Result<usize, Error> {
        self.add(level, self.images.items().len())
    }

    /// About how many bytes its levels and images take.
    pub fn size(&self) -> usize {
        self.size
    }

    fn add(&mut self, level: EncodedLevel, known_images: usize) -> Result<usize, Error> {
        limits::LEVELS.check(self.levels.len() + 1)?;
        limits::IMAGES.check(self.images.items().len())?;
        let new_images = self.images.items()[known_images..].iter().map(|image| image.len());
        let size = self.size + level.record.len() + new_images.sum::<usize>();
        limits::PACK_BYTES.check(size)?;
        (self.size, self.version) = (size, self.version.max(level.version));
        self.levels.push(level.record);
        Ok(self.levels.len() - 1)
    }

    /// A level as it is encoded, which refers to the pack's images by number.
    pub fn record(&self, index: usize) -> Result<&[u8], Error> {
        let record = self.levels.get(index).map(|record| &**record);
        record.ok_or(Error::NoSuchLevel { index, count: self.len() })
    }
}

/// A level that is encoded and verified apart from its pack, so that many can be at once.
#[derive(Debug)]
pub struct EncodedLevel {
    record: Box<[u8]>,
    version: u8,
}

impl EncodedLevel {
    /// Refuses code that holds an image's file, since only a pack can number those.
    pub fn new(code: &Code) -> Result<EncodedLevel, Error> {
        let mut images = Pool::default();
        let level = EncodedLevel::with_images(code, &mut images)?;
        let refusal = || Error::Container("a level with images is encoded by its pack".into());
        images.items().is_empty().then_some(level).ok_or_else(refusal)
    }

    fn with_images(code: &Code, images: &mut Pool<[u8]>) -> Result<EncodedLevel, Error> {
        let (record, version) = record::encode(code, images)?;
        // An operand too wide for its bits would come back as another instruction.
        let program = Program::verify(Record::parse(&record, version)?.decode(images.items())?)?;
        let (written, read) = (&code.ops, &program.code().ops);
        if written != read {
            let offset = written.iter().zip(read).take_while(|(a, b)| a == b).count();
            return Err(Error::Code { offset, reason: "it cannot be encoded" });
        }
        Ok(EncodedLevel { record: record.into(), version })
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
