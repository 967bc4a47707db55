//! Every level of some texts at once, for a gallery or a download.

use mapc::{Decompiled, Options, Source};
use mapc_spec::Pack;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Images, json, source_of, texts_of};

/// Levels that are compiled into one pack.
#[wasm_bindgen]
#[derive(Default)]
pub struct Collection {
    images: Images,
    pack: Pack,
}

#[wasm_bindgen]
impl Collection {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Collection {
        Collection::default()
    }

    /// Offers the compiler an image file.
    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, name: String, bytes: Vec<u8>) {
        self.images.insert(name, bytes);
    }

    /// Compiles the texts, and lists each level with its part of them.
    pub fn compile(&mut self, texts: Vec<String>) -> Result<String, JsError> {
        let sources: Vec<Source> = texts.iter().map(|text| source_of(text, None)).collect();
        let build = mapc::compile_with_images(&sources, &Options::default(), &self.images);
        self.pack = build.pack;
        let texts: Vec<_> = sources.iter().flat_map(texts_of).collect();
        json(&json!({ "listings": build.levels, "texts": texts }))
    }

    /// The `.bin`.
    pub fn pack(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.pack.encode()?)
    }
}

/// How many levels a text has, faulty or not.
#[wasm_bindgen(js_name = countLevels)]
pub fn count_levels(text: &str) -> usize {
    texts_of(&source_of(text, None)).len()
}

/// The levels of one source in the form that the original game loads, and what it would misread.
#[wasm_bindgen(js_name = forOriginal)]
pub fn for_original(pack: &[u8]) -> Result<String, JsError> {
    let pack = Pack::decode(pack)?;
    let mut whole: Option<Decompiled> = None;
    for slot in 0..pack.len() {
        let level = mapc::decompile(&pack.level(slot)?);
        match &mut whole {
            Some(whole) => whole.append(level),
            None => whole = Some(level),
        }
    }
    let Decompiled { text, warnings, .. } = whole.unwrap_or_default();
    let warnings: Vec<_> = warnings.iter().map(|warning| &warning.message).collect();
    json(&json!({ "text": text, "warnings": warnings }))
}
