//! GNU Unifont's glyphs, as outlines and as coverage at a given size.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Rect, Transform};

use crate::fonts;

/// The height of every glyph, in the font's own dots.
pub(super) const HEIGHT: f32 = 16.0;

/// How far an italic glyph leans, as a part of its height.
pub(super) const SLANT: f32 = 0.2;

/// The most that boldness and slant add to a glyph's width, in dots.
const OVERHANG: f32 = 4.0;

const MASKS_KEPT: usize = 4096;

thread_local! {
    /// By glyph and the bits of its scale.
    static MASKS: RefCell<FxHashMap<(Glyph, u32), Option<Mask>>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    pub(super) character: char,
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
}

/// 8 or 16 dots.
pub(super) fn width(character: char) -> f32 {
    let is_wide = !character.is_ascii() && fonts::dots(character).len() > HEIGHT as usize;
    if is_wide { 16.0 } else { 8.0 }
}

impl Glyph {
    /// The glyph's shape, in dots; `None` if it is blank.
    pub(super) fn outline(self) -> Option<Path> {
        let bytes = fonts::dots(self.character);
        let mut path = PathBuilder::new();
        let dot_width = if self.is_bold { 2.0 } else { 1.0 };
        for (y, row) in bytes.chunks(bytes.len() / HEIGHT as usize).enumerate() {
            for x in (0..row.len() * 8).filter(|x| row[x / 8] << (x % 8) >= 0x80) {
                path.push_rect(Rect::from_xywh(x as f32, y as f32, dot_width, 1.0)?);
            }
        }
        let slant = if self.is_italic { SLANT } else { 0.0 };
        path.finish()?.transform(Transform::from_row(1.0, 0.0, -slant, 1.0, slant * 14.0, 0.0))
    }

    /// Hands over how much of each pixel the glyph covers, at `scale` pixels to a dot.
    pub(super) fn with_mask(self, scale: f32, draw: impl FnOnce(&Mask)) {
        MASKS.with_borrow_mut(|masks| {
            if masks.len() > MASKS_KEPT {
                masks.clear();
            }
            let mask = masks.entry((self, scale.to_bits())).or_insert_with(|| self.mask(scale));
            mask.as_ref().map(draw);
        });
    }

    fn mask(self, scale: f32) -> Option<Mask> {
        let pixels = |dots: f32| (dots * scale).ceil() as u32;
        let mut mask = Mask::new(pixels(width(self.character) + OVERHANG), pixels(HEIGHT))?;
        let transform = Transform::from_scale(scale, scale);
        mask.fill_path(&self.outline()?, FillRule::Winding, true, transform);
        Some(mask)
    }
}
