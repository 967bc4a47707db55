//! Anti-aliased shapes and text on a picture of any size, with no window.
//!
//! Coordinates come from levels, so any `f32` is safe: what is not finite, or reaches absurdly far
//! beyond the picture, is not drawn.

pub(crate) mod colour;
mod layers;
mod sprites;
#[cfg(test)]
mod tests;

use tiny_skia::{
    FillRule, FilterQuality, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Stroke, Transform,
};

use crate::fonts::Fonts;
pub(crate) use colour::Colour;
pub(crate) use layers::{Layers, Mix, Placing};
pub(crate) use sprites::Sprites;

/// `(x, y)`, with `y` downwards.
pub type Point = (f32, f32);

/// `(left, top, width, height)`.
pub(crate) type Area = (f32, f32, f32, f32);

/// The most pixels along a side. Beyond it, tiny-skia draws in tiles.
const LARGEST_SIDE: u32 = 8000;

/// How many pixels from the origin a shape may reach: the rasteriser counts in 16 bits.
const REACH: f32 = 30_000.0;

/// A picture to draw on, from 1 to 8,000 pixels along a side.
pub struct Canvas {
    pixmap: Pixmap,
    /// From the caller's units to pixels.
    pub(crate) transform: Transform,
    /// See [`Canvas::set_smallest_text`].
    pub(crate) smallest_text: f32,
    pub(crate) fonts: Fonts,
}

impl Canvas {
    /// A black canvas whose unit is a pixel.
    pub fn new(width: u32, height: u32) -> Canvas {
        Canvas::with_fonts(width, height, &Fonts::default())
    }

    /// The same with fonts that it shares, which is quicker for a host that makes many.
    pub fn with_fonts(width: u32, height: u32, fonts: &Fonts) -> Canvas {
        let mut canvas = Canvas::transparent(width, height, fonts);
        canvas.clear(Colour::BLACK);
        canvas
    }

    #[allow(clippy::expect_used)]
    pub(crate) fn transparent(width: u32, height: u32, fonts: &Fonts) -> Canvas {
        let pixmap = Pixmap::new(width.clamp(1, LARGEST_SIDE), height.clamp(1, LARGEST_SIDE));
        let pixmap = pixmap.expect("the size is in range");
        Canvas {
            pixmap,
            transform: Transform::identity(),
            smallest_text: 0.0,
            fonts: fonts.clone(),
        }
    }

    /// Keeps the words of panels and maps at least this many pixels high, however small the canvas.
    /// A host whose pixels are tiny needs it.
    pub fn set_smallest_text(&mut self, pixels: f32) {
        self.smallest_text = pixels;
    }

    /// The width and the height in pixels.
    pub fn size(&self) -> (f32, f32) {
        (self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    /// Pixels to a unit, as things stand.
    pub(crate) fn scale(&self) -> f32 {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        sx.hypot(ky).max(kx.hypot(sy))
    }

    /// The pixels as `0RGB`, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = u32> {
        self.pixmap.data().as_chunks().0.iter().map(|&rgba| u32::from_be_bytes(rgba) >> 8)
    }

    /// The pixels as bytes of red, green, blue and an opacity of 255, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.pixmap.data()
    }

    /// The pixels as bytes of red, green and blue, row by row.
    pub fn rgb(&self) -> Vec<u8> {
        let pixels = self.rgba().as_chunks().0.iter();
        pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>().into_flattened()
    }

    /// All of the canvas, in pixels.
    pub(crate) fn area(&self) -> Area {
        let (width, height) = self.size();
        (0.0, 0.0, width, height)
    }

    /// Draws in a space of `size` units, made as large as fits in the middle of the canvas.
    pub(crate) fn fit(&mut self, size: (f32, f32), draw: impl FnOnce(&mut Canvas)) {
        let (width, height) = self.size();
        let scale = (width / size.0).min(height / size.1);
        let margin = |outer: f32, inner: f32| ((outer - inner * scale) / 2.0).round();
        let (left, top) = (margin(width, size.0), margin(height, size.1));
        self.transformed(Transform::from_row(scale, 0.0, 0.0, scale, left, top), |canvas| {
            canvas.clipped((0.0, 0.0, size.0, size.1), draw);
        });
    }

    /// Draws with the origin moved to a point.
    pub(crate) fn at(&mut self, (x, y): Point, draw: impl FnOnce(&mut Canvas)) {
        self.transformed(Transform::from_translate(x, y), draw);
    }

    /// Draws moved, turned or scaled.
    pub(crate) fn transformed(&mut self, transform: Transform, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(transform);
        draw(self);
        self.transform = outer;
    }

    /// Draws only within an area, to the nearest pixel. Meanwhile, [`Canvas::size`] is the area's.
    pub(crate) fn clipped(&mut self, area: Area, draw: impl FnOnce(&mut Canvas)) {
        let Some(window) = self.snap(area).and_then(|area| area.intersect(&self.bounds()?)) else {
            return;
        };
        if Some(window) == self.bounds() {
            return draw(self);
        }
        // Copying rows out and back is far cheaper than drawing through a mask.
        let Some(pixmap) = self.pixmap.clone_rect(window) else { return };
        let transform = self.transform.post_translate(-window.x() as f32, -window.y() as f32);
        let (smallest_text, fonts) = (self.smallest_text, self.fonts.clone());
        let mut inner = Canvas { pixmap, transform, smallest_text, fonts };
        draw(&mut inner);
        self.blend_rows(window, inner.pixmap.data(), 4, <[u8]>::copy_from_slice);
    }

    /// Fills the whole canvas, or all that it is clipped to.
    pub(crate) fn clear(&mut self, colour: Colour) {
        colour::flood(self.pixmap.data_mut().as_chunks_mut().0, colour.premultiplied());
    }

    /// Fills a rectangle. Unless it is turned, its edges fall on whole pixels: it is quick, and
    /// neighbours meet without a seam.
    pub(crate) fn rect(&mut self, area: Area, colour: Colour) {
        if self.transform.has_skew() {
            return self.rounded_rect(area, 0.0, colour);
        }
        let Some(area) = self.snap(area).and_then(|area| area.intersect(&self.bounds()?)) else {
            return;
        };
        let (ink, width) = (colour.premultiplied(), self.pixmap.width() as usize);
        let rows = self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(width);
        for row in rows.skip(area.y() as usize).take(area.height() as usize) {
            let row = &mut row[area.left() as usize..area.right() as usize];
            match ink {
                [.., 255] => colour::flood(row, ink),
                _ => row.iter_mut().for_each(|pixel| colour::blend(pixel, ink)),
            }
        }
    }

    /// The outline of a rectangle, just inside it.
    pub(crate) fn frame(&mut self, (x, y, width, height): Area, thickness: f32, colour: Colour) {
        for top in [y, y + height - thickness] {
            self.rect((x, top, width, thickness), colour);
        }
        for left in [x, x + width - thickness] {
            self.rect((left, y, thickness, height), colour);
        }
    }

    pub(crate) fn rounded_rect<'a>(&mut self, area: Area, radius: f32, ink: impl Into<Paint<'a>>) {
        let (left, top, width, height) = area;
        let (right, bottom) = (left + width, top + height);
        let radius = radius.min(width / 2.0).min(height / 2.0);
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.quad_to(right, top, right, top + radius);
        path.line_to(right, bottom - radius);
        path.quad_to(right, bottom, right - radius, bottom);
        path.line_to(left + radius, bottom);
        path.quad_to(left, bottom, left, bottom - radius);
        path.line_to(left, top + radius);
        path.quad_to(left, top, left + radius, top);
        self.fill(path.finish().as_ref(), ink);
    }

    pub(crate) fn circle<'a>(&mut self, (x, y): Point, radius: f32, ink: impl Into<Paint<'a>>) {
        self.fill(PathBuilder::from_circle(x, y, radius).as_ref(), ink);
    }

    /// The outline of a circle.
    pub(crate) fn ring(&mut self, (x, y): Point, radius: f32, width: f32, colour: Colour) {
        self.stroke(PathBuilder::from_circle(x, y, radius).as_ref(), width, colour);
    }

    pub(crate) fn polygon<'a>(&mut self, corners: &[Point], ink: impl Into<Paint<'a>>) {
        self.fill(through(corners).as_ref(), ink);
    }

    /// A line through some points, with round ends and corners.
    pub(crate) fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.stroke(through(points).as_ref(), width, colour);
    }

    /// Fills any path, with a [`Colour`] or with a gradient or a blend mode of tiny-skia's.
    pub(crate) fn fill<'a>(&mut self, path: Option<&Path>, ink: impl Into<Paint<'a>>) {
        if let Some(path) = path.filter(|path| is_finite(path) && self.shows(path.bounds())) {
            self.pixmap.fill_path(path, &ink.into(), FillRule::Winding, self.transform, None);
        }
    }

    /// Draws along any path.
    pub(crate) fn stroke<'a>(
        &mut self,
        path: Option<&Path>,
        width: f32,
        ink: impl Into<Paint<'a>>,
    ) {
        let shows = |path: &&Path| {
            is_finite(path) && path.bounds().outset(width, width).is_some_and(|b| self.shows(b))
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        let outline = path.filter(shows).and_then(|path| path.stroke(&stroke, self.scale()));
        self.fill(outline.as_ref(), ink);
    }

    /// A line that is one pixel wide at any scale, which is far quicker than a stroke.
    pub(crate) fn hairline(&mut self, points: &[Point], colour: Colour) {
        self.stroke_thinly(through(points), &[(0.0, 0.0)], colour);
    }

    pub(crate) fn hairline_ring(&mut self, (x, y): Point, radius: f32, colour: Colour) {
        self.stroke_thinly(PathBuilder::from_circle(x, y, radius), &[(0.0, 0.0)], colour);
    }

    /// A line of about two pixels through very many points.
    pub(crate) fn trace(&mut self, points: &[Point], colour: Colour) {
        // In pieces, so that one point out of reach does not hide all of it.
        const PIECE: usize = 64;
        for start in (0..points.len()).step_by(PIECE) {
            let piece = through(&points[start..points.len().min(start + PIECE + 1)]);
            self.stroke_thinly(piece, &[(-0.4, -0.4), (0.4, 0.4)], colour);
        }
    }

    /// Draws a hairline once for each offset, which is in pixels.
    fn stroke_thinly(&mut self, path: Option<Path>, offsets: &[Point], colour: Colour) {
        let shows = |path: &Path| {
            is_finite(path) && path.bounds().outset(0.01, 0.01).is_some_and(|area| self.shows(area))
        };
        let Some(path) = path.filter(shows) else { return };
        let (paint, stroke) = (colour.into(), Stroke { width: 0.0, ..Stroke::default() });
        for &(x, y) in offsets {
            self.pixmap.stroke_path(
                &path,
                &paint,
                &stroke,
                self.transform.post_translate(x, y),
                None,
            );
        }
    }

    /// Turns all that has been drawn on a transparent canvas into a faint shape of one colour.
    pub(crate) fn make_ghostly(&mut self, colour: Colour) {
        let ink = colour.faded(0.7).premultiplied();
        for pixel in self.pixmap.data_mut().as_chunks_mut::<4>().0 {
            *pixel = colour::scaled(ink, pixel[3]);
        }
    }

    /// Draws an image, stretched over an area.
    pub(crate) fn image(&mut self, image: &Pixmap, (x, y, width, height): Area, opacity: f32) {
        if tiny_skia::Rect::from_xywh(x, y, width, height).is_some_and(|area| self.shows(area)) {
            let (across, down) = (width / image.width() as f32, height / image.height() as f32);
            let transform = self.transform.pre_translate(x, y).pre_scale(across, down);
            let paint =
                PixmapPaint { opacity, quality: FilterQuality::Bilinear, ..Default::default() };
            self.pixmap.draw_pixmap(0, 0, image.as_ref(), &paint, transform, None);
        }
    }

    /// Lays another canvas over this one, pixel for pixel, with its corner at a point.
    pub(crate) fn stamp(&mut self, other: &Canvas, corner: Point) {
        let Some(area) = self.place(corner, other.pixmap.width(), other.pixmap.height()) else {
            return;
        };
        self.blend_rows(area, other.pixmap.data(), 4, colour::blend_row);
    }

    fn bounds(&self) -> Option<IntRect> {
        IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height())
    }

    /// Whether any of an area is on the canvas, and all of it within reach.
    fn shows(&self, area: tiny_skia::Rect) -> bool {
        let (width, height) = self.size();
        area.transform(self.transform).filter(|_| self.transform.is_finite()).is_some_and(|area| {
            (-REACH..width).contains(&area.left())
                && (-REACH..height).contains(&area.top())
                && (0.0..REACH).contains(&area.right())
                && (0.0..REACH).contains(&area.bottom())
        })
    }

    /// The pixels nearest to an area; at least one, so that thin lines do not come and go.
    fn snap(&self, (x, y, width, height): Area) -> Option<IntRect> {
        let area = tiny_skia::Rect::from_xywh(x, y, width, height)?.transform(self.transform)?;
        let [left, top, right, bottom] = [area.left(), area.top(), area.right(), area.bottom()]
            .map(|edge| edge.clamp(-REACH, REACH).round() as i32);
        let is_empty = width == 0.0 || height == 0.0;
        IntRect::from_ltrb(left, top, right.max(left + 1), bottom.max(top + 1))
            .filter(|_| !is_empty)
    }

    /// A point in pixels, unless it is out of reach.
    pub(crate) fn pixel(&self, (x, y): Point) -> Option<Point> {
        let mut point = tiny_skia::Point { x, y };
        self.transform.map_point(&mut point);
        (point.x.abs() < REACH && point.y.abs() < REACH).then_some((point.x, point.y))
    }

    /// A block of pixels whose corner is the pixel nearest to a point.
    fn place(&self, corner: Point, width: u32, height: u32) -> Option<IntRect> {
        let (x, y) = self.pixel(corner)?;
        IntRect::from_xywh(x.round() as i32, y.round() as i32, width, height)
    }

    /// Hands `blend` each row of the canvas that lies in `area`, with the same part of `source`,
    /// which covers the area at `depth` bytes a pixel.
    pub(crate) fn blend_rows(
        &mut self,
        area: IntRect,
        source: &[u8],
        depth: usize,
        blend: impl Fn(&mut [u8], &[u8]),
    ) {
        let Some(shown) = self.bounds().and_then(|bounds| bounds.intersect(&area)) else { return };
        let (width, count) = (self.pixmap.width() as usize, shown.width() as usize);
        let pixels = self.pixmap.data_mut();
        for y in shown.top()..shown.bottom() {
            let to = y as usize * width + shown.x() as usize;
            let from =
                (y - area.y()) as usize * area.width() as usize + (shown.x() - area.x()) as usize;
            blend(&mut pixels[to * 4..][..count * 4], &source[from * depth..][..count * depth]);
        }
    }
}

/// A path's bounds do not tell: tiny-skia lets a NaN slip through them, and then panics on it.
fn is_finite(path: &Path) -> bool {
    path.points().iter().all(|point| point.is_finite())
}

fn through(points: &[Point]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}
