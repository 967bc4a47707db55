//! Where pictures go.

use mapc_player::Canvas;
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

impl Surface {
    pub(crate) fn present(&self, canvas: &Canvas) {
        let (width, height) = canvas.size();
        self.show(Clamped(canvas.rgba()), width, height);
    }
}
