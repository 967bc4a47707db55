//! The levels that the first screen offers.

use mapc::{Format, edit};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Images, compile, source_of, texts_of, to_js};

const FORMATS: [Format; 3] = [Format::Emdl, Format::Nreality, Format::Dungeon];

/// A level to start from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Sample {
    group: Group,
    format: Format,
    name: String,
    text: String,
    /// An input that wins it, unless its text has one.
    win: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Group {
    Blank,
    Starter,
    Example,
}

/// Each game's empty level and starter, and every level of the examples.
#[wasm_bindgen(unchecked_return_type = "T.Sample[]")]
pub fn samples() -> JsValue {
    let mut samples = Vec::new();
    samples.extend(FORMATS.map(|format| sample(Group::Blank, &edit::blank(format), None)));
    samples.extend(FORMATS.map(|format| sample(Group::Starter, format.starter(), None)));
    for example in mapc_examples::ALL {
        let source = source_of(example.source, None);
        let texts = texts_of(&source).into_iter();
        samples.extend(texts.map(|text| sample(Group::Example, text, Some(example.win))));
    }
    to_js(&Vec::from_iter(samples.into_iter().flatten()))
}

fn sample(group: Group, text: &str, win: Option<&'static str>) -> Option<Sample> {
    let source = source_of(text, None);
    let level = compile(&source, &Images::new()).levels.pop()?;
    let (format, win) = (source.format().ok()?, win.filter(|_| level.demo.is_none()));
    Some(Sample { group, format, name: level.name, text: text.into(), win })
}
