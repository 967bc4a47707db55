//! The levels that the first screen offers.

use mapc::edit;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{FORMATS, Images, compile, json, name_of, source_of, texts_of};

/// Each game's empty level and starter, and every level of the examples.
#[wasm_bindgen]
pub fn samples() -> Result<String, JsError> {
    let mut samples = Vec::new();
    samples.extend(FORMATS.map(|(_, format)| sample("blank", &edit::blank(format), None)));
    samples.extend(FORMATS.map(|(_, format)| sample("starter", format.starter(), None)));
    for example in mapc_examples::ALL {
        let source = source_of(example.source, None);
        let texts = texts_of(&source).into_iter();
        samples.extend(texts.map(|text| sample("example", text, Some(example.win))));
    }
    json(&samples)
}

/// A level that carries a demo is won by that.
fn sample(group: &str, text: &str, win: Option<&str>) -> Value {
    let source = source_of(text, None);
    let level = compile(&source, &Images::new()).levels.pop();
    let (name, demo) = level.map(|level| (level.name, level.demo)).unwrap_or_default();
    let format = source.format().ok().and_then(name_of);
    json!({ "group": group, "format": format, "name": name, "text": text, "win": demo.as_deref().or(win) })
}
