//! The shape of one character, and how much of each pixel it covers at some size.

use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, Rect, Stroke, Transform};

use super::Font;
use super::outline::Outline;

/// The height of a line. Glyphs are measured in these dots, from the left end of their baseline.
pub(crate) const LINE: f32 = 16.0;

/// How far the baseline lies below the top of a line.
pub(crate) const BASELINE: f32 = 13.0;

/// How far an italic glyph leans, as a part of its height.
pub(crate) const SLANT: f32 = 0.2;

/// How much thicker a bold outline is, in dots.
const BOLDNESS: f32 = 0.7;

/// A glyph may start at so many places within a pixel, which keeps small letters evenly spaced.
pub(crate) const SUBPIXELS: f32 = 4.0;

/// A character as it is asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Letter {
    pub(crate) character: char,
    pub(crate) font: Font,
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
}

pub(crate) struct Glyph {
    /// How far the pen moves on.
    pub(crate) advance: f32,
    /// All of these are filled. There is none if the glyph is blank.
    pub(crate) paths: Vec<Path>,
    /// Whether it is made of square dots, and so is sharp only if it starts on a whole pixel.
    pub(crate) is_dotted: bool,
}

/// A glyph at one size.
pub(crate) struct Coverage {
    pub(crate) mask: Mask,
    /// The mask's corner, in pixels from the pen.
    pub(crate) corner: (i32, i32),
}

impl Glyph {
    /// From 16 rows of one or two bytes.
    pub(super) fn of_dots(rows: &[u8], letter: Letter) -> Glyph {
        let (bytes, mut path) = (rows.len() / LINE as usize, PathBuilder::new());
        let dot_width = if letter.is_bold { 2.0 } else { 1.0 };
        for (y, row) in rows.chunks(bytes).enumerate() {
            let dots = (0..bytes * 8).filter(|x| row[x / 8] << (x % 8) >= 0x80);
            dots.filter_map(|x| Rect::from_xywh(x as f32, y as f32 - BASELINE, dot_width, 1.0))
                .for_each(|dot| path.push_rect(dot));
        }
        let paths = Vec::from_iter(path.finish().and_then(|path| path.transform(lean(letter))));
        Glyph { advance: bytes as f32 * 8.0, paths, is_dotted: true }
    }

    pub(super) fn of_outline(outline: Outline, letter: Letter) -> Glyph {
        let unit = LINE / outline.line_height();
        let extra = if letter.is_bold { BOLDNESS } else { 0.0 };
        let place = lean(letter).pre_translate(extra / 2.0, 0.0).pre_scale(unit, -unit);
        let body = outline.path().and_then(|path| path.transform(place));
        let pen = Stroke { width: extra, line_join: LineJoin::Round, ..Stroke::default() };
        let rim = body.as_ref().filter(|_| letter.is_bold).and_then(|body| body.stroke(&pen, 8.0));
        let paths = body.into_iter().chain(rim).collect();
        Glyph { advance: outline.advance() * unit + extra, paths, is_dotted: false }
    }

    /// At `scale` pixels to a dot, with the pen some [`SUBPIXELS`] into its pixel.
    pub(super) fn coverage(&self, scale: f32, subpixel: u8) -> Option<Coverage> {
        let place = Transform::from_row(scale, 0.0, 0.0, scale, subpixel as f32 / SUBPIXELS, 0.0);
        // The last path is the outermost.
        let bounds = self.paths.last()?.bounds().transform(place)?.round_out()?;
        // No real glyph is near this size, but one of a damaged set may be.
        let most = (8.0 * LINE * scale) as u32 + 2;
        let bounds = Some(bounds).filter(|it| it.width().max(it.height()) <= most)?;
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        let place = place.post_translate(-bounds.x() as f32, -bounds.y() as f32);
        self.paths.iter().for_each(|path| mask.fill_path(path, FillRule::Winding, true, place));
        Some(Coverage { mask, corner: (bounds.x(), bounds.y()) })
    }
}

fn lean(letter: Letter) -> Transform {
    Transform::from_skew(if letter.is_italic { -SLANT } else { 0.0 }, 0.0)
}
