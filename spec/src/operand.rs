//! How each sort of operand is written in bits, read back and shown.

use std::sync::{Arc, LazyLock};

use crate::bits::{BitReader, BitSink, Prefixes};
use crate::error::{Fault, ensure, within};
use crate::{
    Event, Fields, Kind, Owner, Picture, Property, Real, Rules, Turn, Value, ValueType, limits,
    tile,
};

/// Where operands are written.
pub(crate) trait Sink: BitSink {
    fn rules(&self) -> Rules;
    fn text(&mut self, text: &Arc<str>);
    fn image(&mut self, file: &Arc<[u8]>);
}

/// A sink that only measures.
pub(crate) struct Counter {
    pub(crate) rules: Rules,
    pub(crate) bits: u32,
}

impl BitSink for Counter {
    fn bits(&mut self, _: u64, width: u32) {
        self.bits = self.bits.saturating_add(width);
    }

    fn code(&mut self, code: &str) {
        self.bits(0, code.len() as u32);
    }
}

impl Sink for Counter {
    fn rules(&self) -> Rules {
        self.rules
    }
    fn text(&mut self, _: &Arc<str>) {}
    fn image(&mut self, _: &Arc<[u8]>) {}
}

/// Where operands are read from.
pub(crate) struct Decoder<'a> {
    pub(crate) reader: BitReader<'a>,
    pub(crate) rules: Rules,
    pub(crate) strings: &'a [Arc<str>],
    pub(crate) images: &'a [Arc<[u8]>],
    /// How many strings have been used so far.
    pub(crate) strings_used: usize,
    /// Instructions and list items read so far.
    pub(crate) items: usize,
}

impl Decoder<'_> {
    pub(crate) fn count_items(&mut self, count: usize) -> Result<(), Fault> {
        self.items = self.items.saturating_add(count);
        within(&limits::INSTRUCTIONS, self.items)
    }

    fn pick<T: Clone>(table: &[T], index: u64, reason: &'static str) -> Result<T, Fault> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.cloned().ok_or(Fault::Invalid(reason))
    }

    fn list<T>(&mut self, item: impl Operand<T>) -> Result<Arc<[T]>, Fault> {
        let count = Natural(0, 2).read(self)?;
        self.count_items(count as usize)?;
        (0..count).map(|_| item.read(self)).collect()
    }
}

/// An encoding for values of type `T`.
pub(crate) trait Operand<T> {
    fn write(&self, value: &T, sink: &mut impl Sink);
    fn read(&self, decoder: &mut Decoder) -> Result<T, Fault>;
    fn show(&self, name: &str, value: &T, rules: Rules) -> String;
}

const TOO_LARGE: Fault = Fault::Invalid("a number is too large");

/// An unsigned number of that many bits.
pub(crate) struct Bits(pub(crate) u32);

impl Operand<u32> for Bits {
    fn write(&self, value: &u32, sink: &mut impl Sink) {
        sink.bits((*value).into(), self.0);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<u32, Fault> {
        Ok(decoder.reader.bits(self.0)? as u32)
    }
    fn show(&self, name: &str, value: &u32, _: Rules) -> String {
        match (name, ["right", "down", "left", "up"].get(*value as usize)) {
            ("direction", Some(way)) => (*way).to_owned(),
            _ => format!("{name}={value}"),
        }
    }
}

/// A number from the given least one up, in a Golomb code of the given order.
pub(crate) struct Natural(pub(crate) u32, pub(crate) u32);

impl Operand<u32> for Natural {
    fn write(&self, value: &u32, sink: &mut impl Sink) {
        sink.golomb(value.wrapping_sub(self.0).into(), self.1);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<u32, Fault> {
        u32::try_from(decoder.reader.golomb(self.1)? + u64::from(self.0)).map_err(|_| TOO_LARGE)
    }
    fn show(&self, name: &str, value: &u32, _: Rules) -> String {
        match name {
            "route" | "handler" => format!("{name}{value}"),
            "entity" => format!("#{value}"),
            _ => format!("{name}={value}"),
        }
    }
}

/// 0, −1, 1, −2, 2 and so on, in a Golomb code of the given order.
pub(crate) struct Signed(pub(crate) u32);

impl Operand<i32> for Signed {
    fn write(&self, value: &i32, sink: &mut impl Sink) {
        sink.golomb(u64::from((value << 1 ^ value >> 31) as u32), self.0);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<i32, Fault> {
        let folded = Natural(0, self.0).read(decoder)?;
        Ok((folded >> 1) as i32 ^ -((folded & 1) as i32))
    }
    fn show(&self, name: &str, value: &i32, _: Rules) -> String {
        format!("{name}={value}")
    }
}

/// A sign bit, then a size from 1 up in a Golomb code of the given order.
pub(crate) struct NonZero(pub(crate) u32);

impl Operand<i32> for NonZero {
    fn write(&self, value: &i32, sink: &mut impl Sink) {
        sink.bits((*value < 0).into(), 1);
        Natural(1, self.0).write(&value.unsigned_abs(), sink);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<i32, Fault> {
        let negative = decoder.reader.flag()?;
        let size = i32::try_from(Natural(1, self.0).read(decoder)?).map_err(|_| TOO_LARGE)?;
        Ok(if negative { -size } else { size })
    }
    fn show(&self, name: &str, value: &i32, _: Rules) -> String {
        format!("{name}={value}")
    }
}

/// A tile number. The commonest tiles have the lowest numbers, and the shortest codes.
pub(crate) struct Tile;

impl Tile {
    /// How many tiles have a short code.
    fn staples(rules: Rules) -> u8 {
        if rules == Rules::Cave { 6 } else { 2 }
    }
}

impl Operand<u8> for Tile {
    fn write(&self, &tile: &u8, sink: &mut impl Sink) {
        let (staples, count) = (Tile::staples(sink.rules()), sink.rules().canvas().tile_count);
        sink.choice(tile.min(staples).into(), u64::from(staples) + 1);
        if tile >= staples {
            sink.choice((tile - staples).into(), count.saturating_sub(staples).max(1).into());
        }
    }
    fn read(&self, decoder: &mut Decoder) -> Result<u8, Fault> {
        let (staples, count) = (Tile::staples(decoder.rules), decoder.rules.canvas().tile_count);
        let mut tile = decoder.reader.choice(u64::from(staples) + 1)? as u8;
        if tile == staples {
            tile += decoder.reader.choice(count.saturating_sub(staples).max(1).into())? as u8;
        }
        ensure(tile < count, "unknown tile")?;
        Ok(tile)
    }
    fn show(&self, _: &str, &tile: &u8, rules: Rules) -> String {
        tile::name(rules, tile)
    }
}

/// Any double but an infinity, exactly: as a decimal where that is short, or else in full.
pub(crate) struct Exact;

/// Dividing an exact integer by one of these rounds once, as reading the decimal does.
const POWERS_OF_TEN: [f64; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

impl Operand<Real> for Exact {
    fn write(&self, value: &Real, sink: &mut impl Sink) {
        let number = value.get();
        let decimal = POWERS_OF_TEN.iter().enumerate().find_map(|(places, power)| {
            let digits = (number * power).round() as i32;
            (f64::from(digits) / power == number).then_some((places, digits))
        });
        match decimal {
            Some((places, digits)) => {
                sink.golomb(places as u64, 0);
                Signed(6).write(&digits, sink);
            }
            None => {
                sink.golomb(POWERS_OF_TEN.len() as u64, 0);
                sink.bits(number.to_bits(), 64);
            }
        }
    }
    fn read(&self, decoder: &mut Decoder) -> Result<Real, Fault> {
        let places = decoder.reader.golomb(0)?;
        let number = if places == POWERS_OF_TEN.len() as u64 {
            f64::from_bits(decoder.reader.bits(64)?)
        } else {
            let power = Decoder::pick(&POWERS_OF_TEN, places, "unknown form of number")?;
            f64::from(Signed(6).read(decoder)?) / power
        };
        ensure(!number.is_infinite(), "a number is infinite")?;
        Ok(number.into())
    }
    fn show(&self, name: &str, value: &Real, _: Rules) -> String {
        format!("{name}={value}")
    }
}

/// One bit.
pub(crate) struct Flag;

impl Operand<bool> for Flag {
    fn write(&self, value: &bool, sink: &mut impl Sink) {
        sink.bits((*value).into(), 1);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<bool, Fault> {
        decoder.reader.flag()
    }
    fn show(&self, name: &str, value: &bool, _: Rules) -> String {
        format!("{name}={value}")
    }
}

/// An event, by its number.
pub(crate) struct EventNumber;

impl Operand<Event> for EventNumber {
    fn write(&self, value: &Event, sink: &mut impl Sink) {
        sink.golomb(*value as u64, 0);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<Event, Fault> {
        Decoder::pick(&[Event::Fire, Event::Release], decoder.reader.golomb(0)?, "unknown event")
    }
    fn show(&self, _: &str, value: &Event, _: Rules) -> String {
        format!("{value:?}").to_lowercase()
    }
}

/// Which axes are flipped, in two bits.
pub(crate) struct Reflection;

impl Operand<Turn> for Reflection {
    fn write(&self, value: &Turn, sink: &mut impl Sink) {
        sink.bits(*value as u64, 2);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<Turn, Fault> {
        Ok(Turn::ALL[decoder.reader.bits(2)? as usize])
    }
    fn show(&self, name: &str, value: &Turn, _: Rules) -> String {
        format!("{name}={value:?}").to_lowercase()
    }
}

/// A string of the pool: the next unused one, or an earlier one by its index.
pub(crate) struct Text;

impl Operand<Arc<str>> for Text {
    fn write(&self, value: &Arc<str>, sink: &mut impl Sink) {
        sink.text(value);
    }
    fn read(&self, decoder: &mut Decoder) -> Result<Arc<str>, Fault> {
        let index = if decoder.reader.flag()? {
            decoder.reader.golomb(3)?
        } else {
            decoder.strings_used += 1;
            decoder.strings_used as u64 - 1
        };
        Decoder::pick(decoder.strings, index, "no such string")
    }
    fn show(&self, _: &str, value: &Arc<str>, _: Rules) -> String {
        format!("{value:?}")
    }
}

/// A kind that can be spawned, and its fields.
pub(crate) struct Stamp;

/// Stands for a short code where a kind has none, and is followed by the kind's number.
const RARE_KIND: &str = "111111";

impl Operand<(Kind, Fields)> for Stamp {
    fn write(&self, &(kind, fields): &(Kind, Fields), sink: &mut impl Sink) {
        if kind.short_code().is_empty() {
            sink.code(RARE_KIND);
            sink.golomb(kind as u64, 5);
        } else {
            sink.code(kind.short_code());
        }
        for (field, raw) in kind.fields().iter().zip(fields) {
            sink.bits(raw.into(), field.bits);
        }
    }
    fn read(&self, decoder: &mut Decoder) -> Result<(Kind, Fields), Fault> {
        static PREFIXES: LazyLock<Vec<Prefixes>> = LazyLock::new(|| {
            let of = |&rules: &Rules| {
                let kinds = Kind::ALL.iter().filter(move |kind| kind.rules() == rules);
                let codes = kinds.map(|&kind| (kind as usize, kind.short_code()));
                let common = codes.filter(|(_, code)| !code.is_empty());
                Prefixes::new(common.chain([(Kind::ALL.len(), RARE_KIND)]))
            };
            Rules::ALL.iter().map(of).collect()
        });
        let common = PREFIXES[decoder.rules as usize].read(&mut decoder.reader)?;
        let kind = Kind::ALL.get(common).copied().map_or_else(|| read_kind(decoder), Ok)?;
        ensure(kind != decoder.rules.level_kind(), "a level cannot be spawned")?;
        let mut fields = Fields::default();
        for (field, raw) in kind.fields().iter().zip(&mut fields) {
            *raw = decoder.reader.bits(field.bits)? as u8;
        }
        Ok((kind, fields))
    }
    fn show(&self, _: &str, &(kind, fields): &(Kind, Fields), _: Rules) -> String {
        let fields = kind.fields().iter().zip(fields);
        let shown = fields.map(|(field, raw)| {
            format!(" {}={}", field.property.name(), f64::from(raw) * field.unit)
        });
        std::iter::once(kind.name().to_owned()).chain(shown).collect()
    }
}

fn read_kind(decoder: &mut Decoder) -> Result<Kind, Fault> {
    let kind = Decoder::pick(Kind::ALL, decoder.reader.golomb(5)?, "unknown kind")?;
    ensure(kind.rules() == decoder.rules, "this kind belongs to other rules")?;
    Ok(kind)
}

/// The owner of a setting: the level in one bit, or else a kind and a class.
pub(crate) struct Scope;

impl Operand<Owner> for Scope {
    fn write(&self, owner: &Owner, sink: &mut impl Sink) {
        let is_level = *owner == sink.rules().level_kind().into();
        Flag.write(&is_level, sink);
        if !is_level {
            sink.golomb(owner.kind as u64, 5);
            Natural(0, 0).write(&owner.class, sink);
        }
    }
    fn read(&self, decoder: &mut Decoder) -> Result<Owner, Fault> {
        if decoder.reader.flag()? {
            return Ok(decoder.rules.level_kind().into());
        }
        Ok(Owner { kind: read_kind(decoder)?, class: Natural(0, 0).read(decoder)? })
    }
    fn show(&self, _: &str, owner: &Owner, _: Rules) -> String {
        match owner.class {
            0 => owner.kind.name().to_owned(),
            class => format!("{} class {class}", owner.kind.name()),
        }
    }
}

/// A property's number, then a value of its type.
pub(crate) struct Assignment;

impl Operand<(Property, Value)> for Assignment {
    fn write(&self, (property, value): &(Property, Value), sink: &mut impl Sink) {
        sink.golomb(*property as u64, 5);
        match value {
            Value::Number(number) => Exact.write(number, sink),
            Value::Numbers(numbers) => write_list(numbers, Exact, sink),
            Value::Text(text) => sink.text(text),
            Value::Texts(texts) => write_list(texts, Text, sink),
            Value::Picture(picture) => {
                sink.text(&picture.address);
                sink.bits(picture.filter.into(), 4);
                Flag.write(&picture.file.is_some(), sink);
                picture.file.iter().for_each(|file| sink.image(file));
            }
        }
    }
    fn read(&self, decoder: &mut Decoder) -> Result<(Property, Value), Fault> {
        let property = Decoder::pick(Property::ALL, decoder.reader.golomb(5)?, "unknown property")?;
        let value = match property.value_type() {
            ValueType::Number => Value::Number(Exact.read(decoder)?),
            ValueType::Numbers => Value::Numbers(decoder.list(Exact)?),
            ValueType::Text => Value::Text(Text.read(decoder)?),
            ValueType::Texts => Value::Texts(decoder.list(Text)?),
            ValueType::Picture => Value::Picture(Arc::new(read_picture(decoder)?)),
        };
        Ok((property, value))
    }
    fn show(&self, _: &str, (property, value): &(Property, Value), _: Rules) -> String {
        format!("{} = {value}", property.name())
    }
}

fn write_list<T>(items: &[T], item: impl Operand<T>, sink: &mut impl Sink) {
    sink.golomb(items.len() as u64, 2);
    items.iter().for_each(|value| item.write(value, sink));
}

fn read_picture(decoder: &mut Decoder) -> Result<Picture, Fault> {
    let address = Text.read(decoder)?;
    let filter = decoder.reader.bits(4)? as u8;
    ensure(filter <= 14, "unknown filter")?;
    let file = match decoder.reader.flag()? {
        true => Some(Decoder::pick(decoder.images, decoder.reader.golomb(0)?, "no such image")?),
        false => None,
    };
    Ok(Picture { address, filter, file })
}
