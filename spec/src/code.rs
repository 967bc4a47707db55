//! A level as a list of instructions, and that list as bytes.

use std::sync::Arc;

use crate::bits::{BitReader, BitSink, BitWriter};
use crate::error::{Fault, ensure};
use crate::operand::{Decoder, Sink};
use crate::pool::Pool;
use crate::{Error, Op, Place, Rules};

/// One level's instructions, not yet verified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// The rules that it plays by.
    pub rules: Rules,
    /// The level's name.
    pub name: Arc<str>,
    /// Its author.
    pub author: Arc<str>,
    /// Its blocks, one after another: the painting, the spawning, each route, each handler.
    pub ops: Vec<Op>,
}

/// The string pool starts with the name and the author.
pub(crate) const HEADER_STRINGS: usize = 2;

impl Code {
    /// Puts the parts together.
    pub fn new(rules: Rules, name: &str, author: &str, ops: Vec<Op>) -> Code {
        Code { rules, name: name.into(), author: author.into(), ops }
    }

    /// The first version of the format that has all of its instructions.
    pub(crate) fn version(&self) -> u8 {
        self.ops.iter().map(since_version).max().unwrap_or(1)
    }

    /// Refuses an instruction that a pack of this version cannot hold.
    pub(crate) fn check_version(&self, version: u8) -> Result<(), Error> {
        match self.ops.iter().position(|op| since_version(op) > version) {
            Some(offset) => Err(Error::Code { offset, reason: "unknown property" }),
            None => Ok(()),
        }
    }

    /// The string pool and the instruction stream. Images go to the pack's pool.
    pub(crate) fn encode(&self, images: &mut Pool<[u8]>) -> (Vec<Arc<str>>, Vec<u8>) {
        let strings = Pool::of(vec![self.name.clone(), self.author.clone()]);
        let mut encoder =
            Encoder { writer: BitWriter::default(), rules: self.rules, strings, images };
        self.ops.iter().for_each(|op| op.write(&mut encoder));
        (encoder.strings.items().to_vec(), encoder.writer.finish())
    }

    pub(crate) fn decode(
        rules: Rules,
        strings: &[Arc<str>],
        images: &[Arc<[u8]>],
        stream: &[u8],
    ) -> Result<Code, Error> {
        let [name, author, ..] = strings else {
            return Err(Error::Container("a level has no name or no author".into()));
        };
        let reader = BitReader::new(stream);
        let mut decoder =
            Decoder { reader, rules, strings, images, strings_used: HEADER_STRINGS, items: 0 };
        let mut ops = Vec::with_capacity(stream.len().min(1024));
        read_blocks(&mut decoder, &mut ops).map_err(|fault| fault.at(ops.len()))?;
        Ok(Code { rules, name: name.clone(), author: author.clone(), ops })
    }
}

fn since_version(op: &Op) -> u8 {
    match op {
        Op::Set { to: (property, _) } | Op::Define { to: (property, _), .. } => {
            property.since_version()
        }
        _ => 1,
    }
}

fn read_blocks(decoder: &mut Decoder, ops: &mut Vec<Op>) -> Result<(), Fault> {
    read_block(Place::Paint, decoder, ops)?;
    read_block(Place::Spawn, decoder, ops)?;
    // Setup's references say how many routes and handlers follow it.
    let (mut routes, mut handlers) = (0, 0);
    for op in ops.iter() {
        match *op {
            Op::Follow { route } => routes = routes.max(u64::from(route) + 1),
            Op::Bind { handler, .. } => handlers = handlers.max(u64::from(handler) + 1),
            _ => {}
        }
    }
    (0..routes).try_for_each(|_| read_block(Place::Route, decoder, ops))?;
    (0..handlers).try_for_each(|_| read_block(Place::Handler, decoder, ops))?;
    ensure(decoder.reader.is_finished(), "there is more after the last block")
}

fn read_block(place: Place, decoder: &mut Decoder, ops: &mut Vec<Op>) -> Result<(), Fault> {
    loop {
        decoder.count_items(1)?;
        let op = Op::read(place, decoder)?;
        let last = op.ends_block();
        ops.push(op);
        if last {
            return Ok(());
        }
    }
}

struct Encoder<'a> {
    writer: BitWriter,
    rules: Rules,
    strings: Pool<str>,
    images: &'a mut Pool<[u8]>,
}

impl BitSink for Encoder<'_> {
    fn bits(&mut self, value: u64, width: u32) {
        self.writer.bits(value, width);
    }
}

impl Sink for Encoder<'_> {
    fn rules(&self) -> Rules {
        self.rules
    }

    /// Strings are pooled in the order of first use, so a new one needs no number.
    fn text(&mut self, text: &Arc<str>) {
        let known = self.strings.items().len();
        let number = self.strings.intern(text);
        self.bits((number < known).into(), 1);
        if number < known {
            self.golomb(number as u64, 3);
        }
    }

    fn image(&mut self, file: &Arc<[u8]>) {
        let number = self.images.intern(file);
        self.golomb(number as u64, 0);
    }
}
