//! Pictures that are drawn apart and then laid on the canvas as a whole, so that they can be
//! recoloured or mixed with what is beneath. Unlike sprites, they can lie between pixels and have
//! any size, because only the part that shows is drawn.

use std::array::from_fn;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use tiny_skia::{PremultipliedColorU8, Transform};

use super::{Area, Canvas, Colour, Point, colour};

/// The pixels that one cache may hold before it starts again.
const PIXELS_KEPT: usize = 8 << 20;

/// What an entry takes besides its picture, counted in pixels.
const ENTRY_PIXELS: usize = 256;

/// The positions within a pixel, along each axis, that are told apart.
const STEPS: f32 = 4.0;

/// From one channel of what is beneath and of the layer, what shows where the layer is opaque.
pub(crate) type Mix = fn(u8, u8) -> u8;

/// Where and how a layer lies on a canvas that is not turned.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub(crate) origin: Point,
    /// All that the picture covers, measured from the origin. A side may be negative.
    pub(crate) extent: Area,
    /// Without one, the layer simply covers what is beneath.
    pub(crate) mix: Option<Mix>,
}

/// A cache of layers, by a key that must tell apart all that look different.
pub(crate) struct Layers<K> {
    drawn: FxHashMap<(K, Span, Span), Canvas>,
    /// The scale that they were drawn at.
    scale: f32,
    pixels: usize,
}

/// The visible part of a layer along one axis.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Span {
    pixels: u32,
    /// From its start to the origin, in steps.
    origin: i32,
}

impl<K> Default for Layers<K> {
    fn default() -> Self {
        Layers { drawn: FxHashMap::default(), scale: 0.0, pixels: 0 }
    }
}

impl<K: Hash + Eq> Layers<K> {
    /// Lays a picture on a canvas. If it is not in the cache, `paint` draws it first, around (0, 0).
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        key: K,
        placing: Placing,
        paint: impl FnOnce(&mut Canvas),
    ) {
        let Placing { origin: (x, y), extent: (left, top, width, height), mix } = placing;
        let (Transform { sx: scale, tx, ty, .. }, size) = (canvas.transform, canvas.size());
        let across = Span::visible(x * scale + tx, left * scale, width * scale, size.0);
        let down = Span::visible(y * scale + ty, top * scale, height * scale, size.1);
        let (Some((column, across)), Some((row, down))) = (across, down) else { return };

        let key = (key, across, down);
        if scale != self.scale || (self.pixels > PIXELS_KEPT && !self.drawn.contains_key(&key)) {
            *self = Layers { scale, ..Layers::default() };
        }
        let layer = self.drawn.entry(key).or_insert_with(|| {
            let mut layer = Canvas::transparent(across.pixels, down.pixels, &canvas.fonts);
            let (x, y) = (across.origin as f32 / STEPS, down.origin as f32 / STEPS);
            layer.transformed(Transform::from_row(scale, 0.0, 0.0, scale, x, y), paint);
            if mix.is_some() {
                layer.change_pixels(straight);
            }
            self.pixels += layer.pixmap.pixels().len() + ENTRY_PIXELS;
            layer
        });
        canvas.lay(layer, (column, row), mix);
    }
}

impl Span {
    /// The first pixel and the span of what starts `start` from `origin`, within `0..limit`.
    fn visible(origin: f32, start: f32, length: f32, limit: f32) -> Option<(i32, Span)> {
        let origin = (origin * STEPS).round() / STEPS;
        let (one, other) = (origin + start, origin + start + length);
        let (low, high) = (one.min(other).floor().max(0.0), one.max(other).ceil().min(limit));
        let span = Span { pixels: (high - low) as u32, origin: ((origin - low) * STEPS) as i32 };
        (other.is_finite() && low < high).then_some((low as i32, span))
    }
}

impl Canvas {
    /// Changes the red, green, blue and opacity of all that has been drawn on a layer.
    pub(crate) fn recolour(&mut self, change: impl Fn([u8; 4]) -> [u8; 4]) {
        self.change_pixels(|pixel| {
            let [red, green, blue, alpha] = change(straight(pixel));
            colour::scaled([red, green, blue, 255], alpha)
        });
    }

    /// Makes a layer that is painted `shaded` be `lit` down to a depth below its upper edges.
    /// Filling the same path again, lower down, would take several times as long.
    pub(crate) fn light_from_above(&mut self, depth: f32, lit: Colour, shaded: Colour) {
        let (depth, width) =
            ((depth * self.scale()).min(self.size().1), self.pixmap.width() as usize);
        let inks: [_; 256] =
            from_fn(|shade| lit.mixed(shaded, shade as f32 / 255.0).premultiplied());
        let (rows, fraction) = (depth as usize, (depth.fract() * 256.0) as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        for at in (rows + 1) * width..pixels.len() {
            let opacity = |rows: usize| usize::from(pixels[at - rows * width][3]);
            if opacity(0) > 0 && opacity(rows) & opacity(rows + 1) != 255 {
                let shade = (opacity(rows) * (256 - fraction) + opacity(rows + 1) * fraction) / 256;
                pixels[at] = colour::scaled(inks[shade], pixels[at][3]);
            }
        }
    }

    fn change_pixels(&mut self, change: impl Fn([u8; 4]) -> [u8; 4]) {
        let pixels = self.pixmap.data_mut().as_chunks_mut().0.iter_mut();
        pixels.filter(|pixel| pixel[3] > 0).for_each(|pixel| *pixel = change(*pixel));
    }

    /// A layer that is mixed holds straight colours, and any other premultiplied ones.
    fn lay(&mut self, layer: &Canvas, (x, y): (i32, i32), mix: Option<Mix>) {
        let Some(area) = layer.bounds().and_then(|bounds| bounds.translate(x, y)) else { return };
        self.blend_rows(area, layer.pixmap.data(), 4, |row, inks| {
            let Some(mix) = mix else { return colour::blend_row(row, inks) };
            let pixels = row.as_chunks_mut::<4>().0.iter_mut().zip(inks.as_chunks::<4>().0);
            for (pixel, ink) in pixels.filter(|(_, ink)| ink[3] > 0) {
                let [red, green, blue] = [0, 1, 2].map(|channel| mix(pixel[channel], ink[channel]));
                colour::blend(pixel, colour::scaled([red, green, blue, 255], ink[3]));
            }
        });
    }
}

fn straight(pixel @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let colour = PremultipliedColorU8::from_rgba(red, green, blue, alpha).map(|c| c.demultiply());
    colour.map_or(pixel, |colour| [colour.red(), colour.green(), colour.blue(), alpha])
}
