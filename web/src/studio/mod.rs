//! The draft and the compiler, as the studio calls them. Offsets count UTF-16 units.

mod campaign;
pub(crate) mod draft;
mod files;
pub(crate) mod open_text;
mod pictures;
pub(crate) mod samples;

use std::collections::BTreeMap;

use mapc::{Build, Format, Options, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// The image files that a level may name.
type Images = BTreeMap<String, Vec<u8>>;

/// The format that the page calls `cave`, `n` or `dungeon`.
fn format_named(name: &str) -> Result<Format, JsError> {
    Ok(serde_json::from_value(name.into())?)
}

/// The name of a text in messages.
const FILE_NAME: &str = "level";

fn source_of(text: &str, format: Option<Format>) -> Source {
    Source::with_format(FILE_NAME, text, format)
}

/// What is only shown and played does not need the small bytes.
fn compile(source: &Source, images: &Images) -> Build {
    let mut options = Options::default();
    options.optimise = false;
    mapc::compile_with_images(std::slice::from_ref(source), &options, images)
}

/// Each level's part of a source. A file of one level keeps all its notes.
fn texts_of(source: &Source) -> Vec<&str> {
    match &mapc::edit::levels(source)[..] {
        [] | [_] => vec![source.text()],
        spans => spans.iter().filter_map(|span| source.text().get(span.clone())).collect(),
    }
}

// The types that the methods name.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "../../types.ts";"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = JSON)]
    fn stringify(value: &JsValue) -> String;
}

pub(crate) fn to_js(answer: &impl Serialize) -> JsValue {
    parse(&mapc_media::json(answer))
}

pub(crate) fn from_js<T: DeserializeOwned>(given: &JsValue) -> Result<T, JsError> {
    Ok(serde_json::from_str(&stringify(given))?)
}
