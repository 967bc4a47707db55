//! The bundled campaign.

use mapc::{Opener, Source};
use mapc_collection::Collection;
use mapc_examples::PARTS;
use wasm_bindgen::prelude::*;

use super::draft::Compiled;
use crate::Result;

/// The name of each of its parts.
#[wasm_bindgen(js_name = campaignParts)]
pub fn campaign_parts() -> Vec<String> {
    PARTS.iter().map(|part| part.name.into()).collect()
}

/// The levels of one part, each with its win.
#[wasm_bindgen]
pub fn campaign(part: usize) -> Result<Compiled> {
    let files =
        PARTS.get(part).ok_or_else(|| JsError::new("the campaign has no such part"))?.files();
    let files = files.map(|(path, text)| Source::new(path, text)).collect();
    let levels = Collection::open(files, |_| false, &Opener::plain());
    let (pack, listings) = levels.to_gallery(&Vec::from_iter(0..levels.len()))?;
    Ok(Compiled::new(pack.encode()?, listings, Vec::new()))
}
