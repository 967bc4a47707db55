//! The generator, for a worker.

use mapc::Format;
use mapc_generator::{Game, Series};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::studio::{from_js, to_js};

/// A new level, and a run that wins it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Generated {
    text: String,
    win: String,
}

/// The first level that `maprun generate` makes with these options.
#[wasm_bindgen(unchecked_return_type = "T.Generated")]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "T.Format")] format: &JsValue,
    difficulty: u8,
    seed: u32,
) -> Result<JsValue> {
    let game = match from_js(format)? {
        Format::Emdl => Game::Cave,
        Format::Dungeon => Game::Dungeon,
        _ => Game::N,
    };
    let level = Series::new(game, Some(difficulty), seed.into())?.generate(0, &())?;
    Ok(to_js(&Generated { text: level.source, win: level.win.text }))
}
