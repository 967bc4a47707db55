//! Small pictures of what is around the player, for agents that learn from pixels.
//!
//! They take a few microseconds, because each piece of the games' art is drawn once, small, and from
//! then on only copied.

use mapc_vm::{Machine, Program, View};
use tiny_skia::Transform;

use super::{cave, platform};
use crate::canvas::colour::blend;
use crate::canvas::{Canvas, Colour};

const SIDE: i32 = CloseUp::SIDE as i32;

/// The pixels along a cell, in both games.
pub(super) const CELL: usize = 6;

/// The most cells that a row of pixels passes through.
const CELLS_ACROSS: usize = CloseUp::SIDE / CELL + 2;

/// Draws the states of one cave or N level, with the player in the middle and with no words or gauges.
pub struct CloseUp {
    things: Vec<platform::closeup::Thing>,
}

impl CloseUp {
    /// The width and the height, in pixels.
    pub const SIDE: usize = 64;

    /// For the machines that play `program`.
    pub fn new(program: &Program) -> CloseUp {
        CloseUp { things: platform::closeup::things(program.scene()) }
    }

    /// Writes red, green and blue for each pixel, row by row. A dungeon has no picture.
    pub fn draw(&self, machine: &Machine, rgb: &mut [u8; 3 * CloseUp::SIDE * CloseUp::SIDE]) {
        let pixels = rgb.as_chunks_mut().0;
        match machine.view() {
            View::Cave(view) => cave::closeup::draw(pixels, view),
            View::Platform(view) => platform::closeup::draw(pixels, view, &self.things),
            _ => {}
        }
    }
}

/// A pixel of the whole level, with [`CELL`] of them to a cell.
pub(super) type Pixel = (i32, i32);

/// The opaque picture of a cell.
pub(super) type Tile = [[[u8; 3]; CELL]; CELL];

/// Shrinks a drawing that is `size` units square.
pub(super) fn tile(size: f32, paint: impl FnOnce(&mut Canvas)) -> Tile {
    let (mut canvas, scale) = (Canvas::new(CELL as u32, CELL as u32), CELL as f32 / size);
    canvas.transformed(Transform::from_scale(scale, scale), paint);
    let mut tile = Tile::default();
    tile.as_flattened_mut().as_flattened_mut().copy_from_slice(&canvas.rgb());
    tile
}

/// A square picture that is laid over the tiles.
pub(super) struct Sprite {
    /// The pixels from its middle to its edge.
    reach: i32,
    /// Premultiplied.
    inks: Vec<[u8; 4]>,
}

impl Sprite {
    /// Shrinks a drawing that is made around (0, 0), and goes `reach` units from there.
    pub(super) fn new(reach: f32, scale: [f32; 2], paint: impl Fn(&mut Canvas)) -> Sprite {
        let reach = ((reach * scale[0].max(scale[1])).ceil() as i32).clamp(1, SIDE);
        let mut canvas =
            Canvas::transparent(2 * reach as u32, 2 * reach as u32, &Default::default());
        let transform =
            Transform::from_row(scale[0], 0.0, 0.0, scale[1], reach as f32, reach as f32);
        // With one coat, what is thinner than a pixel would hardly show.
        (0..3).for_each(|_| canvas.transformed(transform, &paint));
        Sprite { reach, inks: canvas.rgba().as_chunks().0.to_vec() }
    }
}

/// A close-up that is being drawn.
pub(super) struct Window<'a> {
    pixels: &'a mut [[u8; 3]],
    left: i32,
    top: i32,
}

impl<'a> Window<'a> {
    /// Starts with the tiles around a pixel, which `tile` gives by column and row.
    pub(super) fn new<'t>(
        pixels: &'a mut [[u8; 3]],
        middle: Pixel,
        tile: impl Fn(i32, i32) -> &'t Tile,
    ) -> Window<'a> {
        let (left, top, cell) = (middle.0 - SIDE / 2, middle.1 - SIDE / 2, CELL as i32);
        let tiles_at = |y: i32| -> [&Tile; CELLS_ACROSS] {
            std::array::from_fn(|index| {
                tile(left.div_euclid(cell) + index as i32, y.div_euclid(cell))
            })
        };
        let mut tiles = tiles_at(top);
        for (y, row) in (top..).zip(pixels.as_chunks_mut::<{ CloseUp::SIDE }>().0) {
            let line = y.rem_euclid(cell) as usize;
            if line == 0 {
                tiles = tiles_at(y);
            }
            let wide = tiles.map(|tile| tile[line]);
            let shown = &wide.as_flattened()[left.rem_euclid(cell) as usize..];
            row.copy_from_slice(&shown[..CloseUp::SIDE]);
        }
        Window { pixels, left, top }
    }

    /// Whether any of a square that goes `reach` from a pixel is in view.
    pub(super) fn shows(&self, (x, y): Pixel, reach: i32) -> bool {
        let near = -reach..SIDE + reach;
        near.contains(&(x - self.left)) && near.contains(&(y - self.top))
    }

    /// Puts a sprite's middle on the top left corner of a pixel.
    pub(super) fn stamp(&mut self, sprite: &Sprite, (x, y): Pixel) {
        let rows = sprite.inks.chunks_exact(2 * sprite.reach as usize);
        for (y, inks) in (y - sprite.reach..).zip(rows) {
            (x - sprite.reach..).zip(inks).for_each(|(x, &ink)| self.put((x, y), ink));
        }
    }

    /// A line one pixel wide. However long it is, only what is in view takes time.
    pub(super) fn line(&mut self, from: Pixel, to: Pixel, colour: Colour) {
        let is_steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let turned = |(x, y): Pixel| if is_steep { (y, x) } else { (x, y) };
        let (from, to, (first, _)) = (turned(from), turned(to), turned((self.left, self.top)));
        let slope = (to.1 - from.1) as f32 / (to.0 - from.0) as f32;
        for along in from.0.min(to.0).max(first)..from.0.max(to.0).min(first + SIDE) {
            let across = from.1 + (slope * (along - from.0) as f32).round() as i32;
            self.put(turned((along, across)), colour.premultiplied());
        }
    }

    /// A circle one pixel wide.
    pub(super) fn ring(&mut self, middle: Pixel, radius: f32, colour: Colour) {
        let squares = (radius - 0.5).powi(2)..(radius + 0.5).powi(2);
        for y in self.top..self.top + SIDE {
            for x in self.left..self.left + SIDE {
                let [dx, dy] = [x - middle.0, y - middle.1].map(|way| way as f32 + 0.5);
                if squares.contains(&(dx * dx + dy * dy)) {
                    self.put((x, y), colour.premultiplied());
                }
            }
        }
    }

    #[inline]
    fn put(&mut self, (x, y): Pixel, ink: [u8; 4]) {
        if ink[3] != 0 && self.shows((x, y), 0) {
            let pixel = &mut self.pixels[((y - self.top) * SIDE + x - self.left) as usize];
            let mut mixed = [pixel[0], pixel[1], pixel[2], 255];
            blend(&mut mixed, ink);
            *pixel = [mixed[0], mixed[1], mixed[2]];
        }
    }
}
