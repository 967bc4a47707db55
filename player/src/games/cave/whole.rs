//! The author's view of a cave: all its cells with their numbers, and what is in each.

use mapc_vm::cave::{Cave, Position, SIDE};

use super::art::{self, CELL};
use super::scene::Scene;
use crate::camera::{Detail, Extent, Placement};
use crate::canvas::{Canvas, Colour, Point};
use crate::games::Frame;
use crate::text::Style;

/// The width of a band of numbers, in cells.
const MARGIN: f32 = 1.0;

const PAPER: Colour = Colour::rgb(0x0f1116);
const NUMBER: Colour = Colour::rgb(0xb4bccb);

pub(super) const EXTENT: Extent = Extent {
    area: (-MARGIN, -MARGIN, SIDE as f32 + MARGIN, SIDE as f32 + MARGIN),
    unit: 28.0,
    is_y_up: false,
    is_tiled: true,
};

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, frame: &Frame, placement: Placement) {
    canvas.clear(PAPER);
    canvas.transformed(placement.transform(CELL), |canvas| {
        let side = SIDE as f32 * CELL;
        canvas.rect((0.0, 0.0, side, side), art::BEDROCK);
        scene.draw_cells(canvas, [0..SIDE, 0..SIDE], frame);
    });
    let ((left, top), cell) = (placement.to_canvas((0.0, 0.0)), placement.scale());
    let side = SIDE as f32 * cell;
    for line in (1..SIDE).filter(|_| placement.detail >= Detail::Notes) {
        let colour = Colour::WHITE.faded(if line % 4 == 0 { 0.2 } else { 0.07 });
        canvas.rect((left + line as f32 * cell, top, 1.0, side), colour);
        canvas.rect((left, top + line as f32 * cell, side, 1.0), colour);
    }
    if placement.detail >= Detail::Numbers {
        draw_numbers(canvas, (left, top), cell);
    }
}

/// The bands stay at the canvas's edge when the cave's own edge is out of sight.
fn draw_numbers(canvas: &mut Canvas, (left, top): Point, cell: f32) {
    let style = Style::new(if cell < 17.0 { 12.0 } else { 16.0 }, NUMBER).centred();
    let (band, side) = (style.size + 2.0, SIDE as f32 * cell);
    let (band_left, band_top) = ((left - band).max(0.0), (top - band).max(0.0));
    canvas.rect((left, band_top, side, band), PAPER.faded(0.9));
    canvas.rect((band_left, top, band, side), PAPER.faded(0.9));
    let step = ((style.size + 4.0) / cell).ceil() as usize;
    for number in (0..SIDE).step_by(step.max(1).next_power_of_two()) {
        let (text, along) = (number.to_string(), (number as f32 + 0.5) * cell);
        canvas.text(&text, (left + along, band_top + 1.0), style);
        canvas.text(&text, (band_left + band / 2.0, top + along - style.size / 2.0), style);
    }
}

/// The cell as EMDL writes it with what it holds, and then each of its pieces' turn in a tick.
pub(super) fn describe(cave: &Cave, (x, y): Point) -> Vec<String> {
    let grid = 0.0..SIDE as f32;
    if !grid.contains(&x) || !grid.contains(&y) {
        return Vec::new();
    }
    let cell = Position { row: y as usize, column: x as usize };
    let mut lines = vec![format!("{} ({},{})", cave.tile(cell).name(), cell.row, cell.column)];
    let turns = cave.pieces().count();
    for (turn, piece) in cave.pieces().enumerate().filter(|(_, piece)| piece.position == cell) {
        let states = [(piece.is_falling, ", falling"), (piece.is_primed, ", about to explode")];
        let state: String = states.iter().filter(|state| state.0).map(|state| state.1).collect();
        lines.push(format!("turn {} of {turns}{state}", turn + 1));
    }
    lines
}
