//! The map: its backdrop and its tiles.

use std::cell::RefCell;

use mapc_spec::tile::{Family, Shape};
use tiny_skia::PathBuilder;

use super::art::palette::{BACKDROP, BACKDROP_DOT, TILE, TILE_RIM};
use super::{HEIGHT, PLAYFIELD, WIDTH};
use crate::canvas::{Canvas, Layers, Placing, Point};

pub(super) const CELL: f32 = 24.0;
const COLUMNS: usize = (WIDTH / CELL) as usize;

/// The depth of the light on surfaces that face up.
const RIM: f32 = 1.5;

/// A dot at each corner of a cell helps to judge a jump.
pub(super) fn draw_backdrop(canvas: &mut Canvas) {
    canvas.rect(PLAYFIELD, BACKDROP);
    if canvas.scale() < 0.75 {
        return;
    }
    let corners = |length: f32| (1..(length / CELL) as u8).map(|line| f32::from(line) * CELL);
    for y in corners(HEIGHT) {
        corners(WIDTH).for_each(|x| canvas.rect((x - 1.0, y - 1.0, 2.0, 2.0), BACKDROP_DOT));
    }
}

thread_local! {
    /// Pictures of whole maps. Tile drones tend to cycle through a few, and a level that is being
    /// edited starts afresh at each change, mostly with the same one.
    static MAPS: RefCell<Layers<Vec<u8>>> = RefCell::default();
}

pub(super) fn draw(canvas: &mut Canvas, tiles: &[u8]) {
    let placing = Placing { origin: (0.0, 0.0), extent: PLAYFIELD, mix: None };
    MAPS.with_borrow_mut(|maps| maps.draw(canvas, tiles.to_vec(), placing, |it| paint(it, tiles)));
}

/// All tiles are one path, so no seam shows between them at any scale.
fn paint(layer: &mut Canvas, tiles: &[u8]) {
    let mut path = PathBuilder::new();
    for (index, &tile) in tiles.iter().enumerate() {
        let centre = |cell: usize| (cell as f32 + 0.5) * CELL;
        trace(&mut path, Shape(tile), (centre(index % COLUMNS), centre(index / COLUMNS)));
    }
    layer.fill(path.finish().as_ref(), TILE);
    layer.light_from_above(RIM, TILE_RIM, TILE);
}

pub(super) fn trace(path: &mut PathBuilder, shape: Shape, (x, y): Point) {
    /// How far along their tangents the handles of a quarter circle lie, in half cells, past the middle.
    const HANDLE: f32 = 0.104_57;

    // Each shape is given in half cells, with its solid part towards the top left.
    let (across, down) = if shape == Shape::ODD { (1, 0) } else { shape.signs() };
    let sign = |sign: i8| if sign < 0 { -CELL / 2.0 } else { CELL / 2.0 };
    let place = |(u, v): Point| (x + u * sign(across), y + v * sign(down));
    let (top_right, bottom_left) = ((1.0, -1.0), (-1.0, 1.0));
    let (corners, handles): (&[Point], _) = match shape.family() {
        Family::Empty => return,
        Family::Diagonal => (&[top_right, bottom_left], None),
        Family::Concave => (&[top_right], Some([(-HANDLE, -1.0), (-1.0, -HANDLE)])),
        Family::Convex => (&[top_right], Some([(1.0, HANDLE), (HANDLE, 1.0)])),
        Family::ThinShallow => (&[top_right, (-1.0, 0.0)], None),
        Family::ThickShallow => (&[top_right, (1.0, 0.0), bottom_left], None),
        Family::ThinSteep => (&[(0.0, -1.0), bottom_left], None),
        Family::ThickSteep => (&[top_right, (0.0, 1.0), bottom_left], None),
        Family::Half if across == 0 => (&[top_right, (1.0, 0.0), (-1.0, 0.0)], None),
        Family::Half => (&[(0.0, -1.0), (0.0, 1.0), bottom_left], None),
        _ => (&[top_right, (1.0, 1.0), bottom_left], None),
    };
    let start = place((-1.0, -1.0));
    path.move_to(start.0, start.1);
    corners.iter().map(|&corner| place(corner)).for_each(|(x, y)| path.line_to(x, y));
    if let Some([first, second]) = handles {
        let [first, second, end] = [first, second, bottom_left].map(place);
        path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
    }
    path.close();
}
