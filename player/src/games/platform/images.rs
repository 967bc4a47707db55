//! The images that a level carries, and their colour filters.

use std::rc::Rc;

use mapc_spec::Value;
use rustc_hash::FxHashMap;
use tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use crate::canvas::{Area, Canvas, Layers, Mix, Placing};

/// The pixels of all of a level's images together: two of the largest, and half as much again. An
/// image that does not fit is taken as missing.
const PIXELS: usize = 40 << 20;

/// The least that an image counts for, which bounds their number.
const LEAST_PIXELS: usize = 64 * 64;

/// Decodes each file of one scene once.
#[derive(Default)]
pub(super) struct Images {
    /// By the address of the file's bytes, which everything that shows it shares.
    decoded: FxHashMap<*const u8, Option<Rc<[Pixmap]>>>,
    pixels: usize,
}

/// A picture that is ready to be drawn.
#[derive(Clone)]
pub(super) struct Image {
    /// At full size and then halved again and again, so that a small icon is not grainy.
    sizes: Rc<[Pixmap]>,
    filter: u8,
}

/// A background or a foreground.
pub(super) struct Sheet {
    image: Option<Image>,
    layers: Layers<()>,
}

impl Images {
    /// The image of a property's value, unless its file is missing or of no use.
    pub(super) fn get(&mut self, value: Option<&Value>) -> Option<Image> {
        let picture = value?.picture()?;
        let file = picture.file.as_ref()?;
        let sizes = self.decoded.entry(file.as_ptr()).or_insert_with(|| {
            let (width, height) = mapc_media::images::size(file).ok()?;
            // Counted before decoding, since a damaged file can take as long as a good one.
            let pixels = self.pixels + (width as usize * height as usize).max(LEAST_PIXELS);
            self.pixels = Some(pixels).filter(|&pixels| pixels <= PIXELS)?;
            let full =
                pixmap(mapc_media::images::decode(file).ok()?, IntSize::from_wh(width, height)?);
            Some(std::iter::successors(Some(full?), halved).collect())
        });
        Some(Image { sizes: sizes.clone()?, filter: picture.filter })
    }
}

fn pixmap(mut rgba: Vec<u8>, size: IntSize) -> Option<Pixmap> {
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|[.., alpha]| *alpha < 255) {
        let [red, green, blue, alpha] = *pixel;
        let colour = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
    }
    Pixmap::from_vec(rgba, size)
}

fn halved(image: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(image.width() / 2, image.height() / 2)?;
    let across = half.width() as f32 / image.width() as f32;
    let transform = Transform::from_scale(across, half.height() as f32 / image.height() as f32);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    half.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
    Some(half)
}

impl Image {
    /// The same for images that look the same.
    pub(super) fn identity(&self) -> (*const Pixmap, u8) {
        (self.sizes.as_ptr(), self.filter)
    }

    /// What it covers at full size, with its top left corner at a point.
    pub(super) fn area(&self, x: f32, y: f32) -> Area {
        (x, y, self.sizes[0].width() as f32, self.sizes[0].height() as f32)
    }

    /// Draws it without its filter, which acts when a layer is laid.
    pub(super) fn draw(&self, canvas: &mut Canvas, x: f32, y: f32) {
        let halvings = (-canvas.scale().log2()) as usize;
        canvas.image(&self.sizes[halvings.min(self.sizes.len() - 1)], self.area(x, y), 1.0);
    }

    /// The filter's number is that of a blend mode in Flash.
    pub(super) fn mix(&self) -> Option<Mix> {
        Some(match self.filter {
            3 => multiply,
            4 => screen,
            5 => u8::max,
            6 => u8::min,
            7 => u8::abs_diff,
            8 => u8::saturating_add,
            9 => u8::saturating_sub,
            10 => |beneath, _| 255 - beneath,
            // Alpha and erase, which act only inside an offscreen layer.
            11 | 12 => |beneath, _| beneath,
            13 => |beneath, image| hard_light(image, beneath),
            14 => hard_light,
            _ => return None,
        })
    }
}

fn multiply(beneath: u8, image: u8) -> u8 {
    ((u16::from(beneath) * u16::from(image) + 127) / 255) as u8
}

fn screen(beneath: u8, image: u8) -> u8 {
    255 - multiply(255 - beneath, 255 - image)
}

fn hard_light(beneath: u8, image: u8) -> u8 {
    if image < 128 { multiply(beneath, 2 * image) } else { screen(beneath, 2 * (image - 128) + 1) }
}

impl Sheet {
    pub(super) fn new(image: Option<Image>) -> Sheet {
        Sheet { image, layers: Layers::default() }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        let Some(image) = &self.image else { return };
        let placing =
            Placing { origin: (0.0, 0.0), extent: image.area(0.0, 0.0), mix: image.mix() };
        self.layers.draw(canvas, (), placing, |canvas| image.draw(canvas, 0.0, 0.0));
    }
}
