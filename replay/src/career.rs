//! N's save file, `n_v14b_userdata.sol`: a Flash shared object with a player's best runs.
//!
//! It also holds the player's password and address. Only the demos are kept, and no message quotes
//! the file, so nothing else can reach an output.

use std::collections::BTreeMap;

use flash_lso::read::Reader;
use flash_lso::types::{AMFVersion, Element, Value};
use mapc_media::EPISODE_LEVELS;
use mapc_spec::limits::Limit;

use crate::Remark;

/// A save with every level and episode beaten has about 2 MB and 5,000 values, 5 deep.
const BYTES: Limit = Limit { max: 16 << 20, what: "bytes in a save file" };
const VALUES: Limit = Limit { max: 200_000, what: "values in a save file" };
const DEPTH: Limit = Limit { max: 32, what: "levels of nesting in a save file" };

/// The best run of each level in N's save file, and of each whole episode.
#[derive(Clone, Debug)]
pub struct Career {
    demos: BTreeMap<String, String>,
    /// By level too.
    episode_demos: BTreeMap<String, String>,
}

impl Career {
    pub(crate) fn read(bytes: &[u8]) -> Result<Career, Remark> {
        BYTES.check(bytes.len()).map_err(Remark::limit)?;
        let (body, header) = Reader::default().parse_header(bytes).map_err(|_| damaged())?;
        // The length counts all that follows it.
        if header.format_version != AMFVersion::AMF0 || header.length as usize > bytes.len() - 6 {
            return Err(damaged());
        }
        Measure { rest: body, values: 0 }.body()?;
        let save = Reader::default().parse(bytes).map_err(|_| damaged())?;
        let episodes = named(&save.body, "persBest").ok_or_else(|| {
            Remark::new("no-demo", "this Flash save file is not N's, or has no personal best yet")
        })?;

        let (mut demos, mut episode_demos) = (BTreeMap::new(), BTreeMap::new());
        for (episode, bests) in numbered(episodes) {
            let demo = |level: usize, best: &Value, name: &str| match named(fields(best), name)? {
                Value::String(demo) if !demo.is_empty() => {
                    Some((format!("{episode:02}-{level}"), demo.clone()))
                }
                _ => None,
            };
            let levels = named(fields(bests), "lev").map(numbered).unwrap_or_default();
            demos.extend(levels.into_iter().filter_map(|(level, best)| demo(level, best, "demo")));
            let part = |level| demo(level, named(fields(bests), "ep")?, &format!("demo{level}"));
            let whole: Option<Vec<_>> = (0..EPISODE_LEVELS).map(part).collect();
            episode_demos.extend(whole.into_iter().flatten());
        }
        Ok(Career { demos, episode_demos })
    }

    /// The same save, in which each level's run is its part of the best whole episode, where there is one.
    pub fn by_episodes(mut self) -> Career {
        self.demos.append(&mut self.episode_demos);
        self
    }

    /// The best run of the level with a number such as `04-1`, as demo text.
    pub fn demo(&self, number: &str) -> Option<&str> {
        self.demos.get(number).map(String::as_str)
    }

    /// The number and the demo of each level that has one, in order.
    pub fn demos(&self) -> impl Iterator<Item = (&str, &str)> {
        self.demos.iter().map(|(number, demo)| (number.as_str(), demo.as_str()))
    }
}

fn fields(value: &Value) -> &[Element] {
    match value {
        Value::Object { data, .. } => &data.elements,
        Value::ECMAArray { data, .. } => &data.elements,
        _ => &[],
    }
}

fn named<'a>(fields: &'a [Element], name: &str) -> Option<&'a Value> {
    fields.iter().find(|field| field.name == name).map(|field| &field.value)
}

fn numbered(array: &Value) -> Vec<(usize, &Value)> {
    if let Value::StrictArray { values, .. } = array {
        return values.iter().enumerate().collect();
    }
    fields(array)
        .iter()
        .filter_map(|field| Some((field.name.parse().ok()?, &field.value)))
        .collect()
}

fn damaged() -> Remark {
    Remark::new("bad-input", "this save file is damaged or cut short")
}

/// Steps over AMF0 values to hold them to the limits. flash-lso has none of its own, so deep nesting
/// would overflow the stack.
struct Measure<'a> {
    rest: &'a [u8],
    values: usize,
}

impl Measure<'_> {
    fn body(&mut self) -> Result<(), Remark> {
        while !self.rest.is_empty() {
            self.text(2)?;
            self.value(0)?;
            self.skip(1)?;
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), Remark> {
        self.values += 1;
        VALUES.check(self.values).and(DEPTH.check(depth)).map_err(Remark::limit)?;
        match self.number(1)? {
            0 => self.skip(8),                                                  // number
            1 => self.skip(1),                                                  // boolean
            2 => self.text(2),                                                  // string
            3 => self.fields(depth),                                            // object
            5 | 6 | 13 => Ok(()), // null, undefined, unsupported
            7 => self.skip(2),    // reference
            8 => self.skip(4).and_then(|()| self.fields(depth)), // array with named elements
            10 => (0..self.number(4)?).try_for_each(|_| self.value(depth + 1)), // plain array
            11 => self.skip(10),  // date
            12 | 15 => self.text(4), // long string, XML
            16 => self.text(2).and_then(|()| self.fields(depth)), // object of a class
            _ => Err(damaged()),
        }
    }

    fn fields(&mut self, depth: usize) -> Result<(), Remark> {
        const END: u8 = 9;
        loop {
            self.text(2)?;
            if self.rest.first() == Some(&END) {
                return self.skip(1);
            }
            self.value(depth + 1)?;
        }
    }

    /// A text whose length stands before it, in so many bytes.
    fn text(&mut self, width: usize) -> Result<(), Remark> {
        self.number(width).and_then(|length| self.skip(length))
    }

    fn number(&mut self, width: usize) -> Result<usize, Remark> {
        let bytes = self.rest.split_off(..width).ok_or_else(damaged)?;
        Ok(bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn skip(&mut self, length: usize) -> Result<(), Remark> {
        self.rest.split_off(..length).map(drop).ok_or_else(damaged)
    }
}
