//! What pictures are drawn with, and where they go.

use std::cell::RefCell;

use mapc_player::{Canvas, Fonts};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A canvas of the page, as `surfaceOf` wraps it.
    #[wasm_bindgen(typescript_type = "{
        show(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, height: number): void;
    }")]
    pub type Surface;

    #[wasm_bindgen(method)]
    fn show(this: &Surface, rgba: Clamped<&[u8]>, width: f32, height: f32);
}

thread_local! {
    /// A page carries one set of glyphs, for all that it draws.
    static FONTS: RefCell<Fonts> = RefCell::default();
}

/// To be called before anything is drawn.
#[wasm_bindgen(js_name = installGlyphs)]
pub fn install_glyphs(set: Vec<u8>) {
    FONTS.set(Fonts::from_set(set));
}

pub(crate) fn fonts() -> Fonts {
    FONTS.with_borrow(Fonts::clone)
}

pub(crate) fn canvas(width: u32, height: u32) -> Canvas {
    Canvas::with_fonts(width, height, &fonts())
}

impl Surface {
    pub(crate) fn present(&self, canvas: &Canvas) {
        let (width, height) = canvas.size();
        self.show(Clamped(canvas.rgba()), width, height);
    }
}
