//! Pictures and playable pages.

use mapc_bundle::Template;
use mapc_media::page::Contents;
use mapc_player::{PictureOptions, Tape};
use mapc_vm::Pack;
use wasm_bindgen::prelude::*;

use super::machine_of;
use crate::library::listings_of;
use crate::surface::fonts;
use crate::{Result, tape_of, thrown};

/// A PNG file of the whole level, as the input leaves it.
#[wasm_bindgen]
pub fn screenshot(pack: &[u8], level: usize, input: Option<String>) -> Result<Vec<u8>> {
    let fresh = machine_of(pack, level)?;
    let no_ticks = || Ok(Tape::new(fresh.program().rules()));
    let tape = input.map_or_else(no_ticks, |input| tape_of(&input, &fresh))?;
    let mut options = PictureOptions::default();
    (options.whole, options.fonts) = (true, fonts());
    mapc_player::screenshot(&fresh, &tape, tape.len(), &options).map_err(thrown)
}

/// A GIF file of a run.
#[wasm_bindgen]
pub fn animation(pack: &[u8], level: usize, input: &str) -> Result<Vec<u8>> {
    let fresh = machine_of(pack, level)?;
    let (tape, mut end) = (tape_of(input, &fresh)?, fresh.clone());
    tape.play(&mut end);
    let ticks = end.ticks() as usize;
    let mut options = PictureOptions::default();
    options.fonts = fonts();
    mapc_player::animation(&fresh, &tape, ticks, &options).map_err(thrown)
}

/// An exported page. `contents` is JSON, and may leave out all but the title.
#[wasm_bindgen]
pub fn page(html: &str, module: &[u8], pack: &[u8], contents: &str) -> Result<String> {
    let (levels, mut contents) = (Pack::decode(pack)?, serde_json::from_str::<Contents>(contents)?);
    if contents.listings.is_empty() {
        contents.listings = listings_of(&levels);
    }
    if let [only] = &mut contents.listings[..] {
        contents.level = Some(0);
        if only.name.is_empty() {
            only.name.clone_from(&contents.title);
        }
    }
    let glyphs = fonts().subset(&levels, contents.texts());
    Ok(mapc_bundle::page(Template { html, module }, pack, &glyphs, &contents))
}
