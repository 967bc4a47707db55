//! Colours, and laying one over another.

use tiny_skia::{Color, Paint};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour([u8; 4]);

impl Colour {
    pub(crate) const BLACK: Colour = Colour::rgb(0x000000);
    pub(crate) const WHITE: Colour = Colour::rgb(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub(crate) const fn rgb(rgb: u32) -> Colour {
        Colour((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The colour with its opacity multiplied by a number from 0 to 1.
    pub(crate) const fn faded(self, opacity: f32) -> Colour {
        let [red, green, blue, alpha] = self.0;
        Colour([red, green, blue, (alpha as f32 * opacity.clamp(0.0, 1.0)) as u8])
    }

    /// The colour that lies a fraction of the way to another.
    pub(crate) fn mixed(self, other: Colour, fraction: f32) -> Colour {
        Colour(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * fraction).round() as u8
        }))
    }

    /// The bytes of a pixel.
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        scaled([red, green, blue, 255], alpha)
    }
}

impl From<Colour> for Color {
    fn from(Colour([red, green, blue, alpha]): Colour) -> Color {
        Color::from_rgba8(red, green, blue, alpha)
    }
}

impl From<Colour> for Paint<'_> {
    fn from(colour: Colour) -> Self {
        let mut paint = Paint::default();
        paint.set_color(colour.into());
        paint
    }
}

/// Lays premultiplied `ink` over a pixel.
#[inline]
pub(crate) fn blend(pixel: &mut [u8; 4], ink: [u8; 4]) {
    match ink[3] {
        0 => {}
        255 => *pixel = ink,
        alpha => {
            // No channel carries, because none of the ink's is above its opacity.
            let under = u32::from_ne_bytes(scaled(*pixel, 255 - alpha));
            *pixel = under.wrapping_add(u32::from_ne_bytes(ink)).to_ne_bytes();
        }
    }
}

/// Lays a row of premultiplied `inks` over as many pixels. Most of a picture is opaque or clear for
/// a long way, which is quicker to tell for several pixels at once.
#[inline]
pub(crate) fn blend_row(pixels: &mut [u8], inks: &[u8]) {
    const OPACITIES: u64 = 0xff00_0000_ff00_0000;
    let one_by_one = |pixels: &mut [u8], inks: &[u8]| {
        let pairs = pixels.as_chunks_mut().0.iter_mut().zip(inks.as_chunks().0);
        pairs.for_each(|(pixel, &ink)| blend(pixel, ink));
    };
    let ((blocks, rest), (ink_blocks, ink_rest)) = (pixels.as_chunks_mut::<32>(), inks.as_chunks());
    for (block, inks) in blocks.iter_mut().zip(ink_blocks) {
        let words = inks.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word) & OPACITIES);
        match words.fold((OPACITIES, 0), |(all, any), word| (all & word, any | word)) {
            (OPACITIES, _) => *block = *inks,
            (_, 0) => {}
            _ => one_by_one(block, inks),
        }
    }
    one_by_one(rest, ink_rest);
}

/// The same as `fill`, by ever larger copies, which WebAssembly does many times faster.
pub(crate) fn flood(pixels: &mut [[u8; 4]], ink: [u8; 4]) {
    let mut done = pixels.len().min(32);
    pixels[..done].fill(ink);
    while done < pixels.len() {
        let count = done.min(pixels.len() - done).min(4096);
        pixels.copy_within(..count, done);
        done += count;
    }
}

/// Every channel times `factor / 255`, rounded, two channels to a multiplication.
#[inline]
pub(crate) fn scaled(pixel: [u8; 4], factor: u8) -> [u8; 4] {
    const EVEN: u32 = 0x00ff_00ff;
    let scale = |pair: u32| {
        let product = (pair & EVEN) * u32::from(factor) + 0x0080_0080;
        ((product + (product >> 8 & EVEN)) >> 8) & EVEN
    };
    let pixel = u32::from_ne_bytes(pixel);
    (scale(pixel) | scale(pixel >> 8) << 8).to_ne_bytes()
}
