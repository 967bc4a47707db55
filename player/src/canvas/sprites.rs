//! Pictures that are drawn once and then copied, which is many times faster than filling paths.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use tiny_skia::Transform;

use super::{Area, Canvas};

/// The pixels that one cache may hold before it starts again.
const PIXELS_KEPT: f32 = 32e6;

/// A cache of pictures, by a key that must tell apart all that look different.
pub(crate) struct Sprites<K> {
    drawn: FxHashMap<K, Canvas>,
    /// The scale that they were drawn at.
    scale: f32,
    pixels: f32,
}

impl<K> Default for Sprites<K> {
    fn default() -> Self {
        Sprites { drawn: FxHashMap::default(), scale: 0.0, pixels: 0.0 }
    }
}

impl<K: Hash + Eq> Sprites<K> {
    /// Puts a picture in an area of a canvas that is not turned, at the nearest pixel. If the key or
    /// the canvas's scale is new, `paint` draws it first, with the area's corner as its origin.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        key: K,
        (x, y, width, height): Area,
        paint: impl FnOnce(&mut Canvas),
    ) {
        let scale = canvas.scale();
        if scale != self.scale || self.pixels > PIXELS_KEPT {
            *self = Sprites { scale, ..Sprites::default() };
        }
        let sprite = self.drawn.entry(key).or_insert_with(|| {
            // Stretched to whole pixels, so that tiles side by side leave no gap.
            let pixels = |length: f32| (length * scale - 0.01).ceil() as u32;
            let mut sprite = Canvas::transparent(pixels(width), pixels(height), &canvas.fonts);
            let (across, down) = sprite.size();
            sprite.transformed(Transform::from_scale(across / width, down / height), paint);
            self.pixels += across * down;
            sprite
        });
        canvas.stamp(sprite, (x, y));
    }
}
