//! The grid between two ticks, and the part of it that is in view.

use std::cell::RefCell;
use std::ops::Range;

use mapc_vm::Outcome;
use mapc_vm::cave::{Cave, CaveTile, Direction, Piece, Position, SIDE};
use tiny_skia::Transform;

use super::art::{self, CELL};
use super::{aftermath, figures, view};
use crate::canvas::{Canvas, Colour, Point, Sprites};
use crate::games::{Apparition, Frame, marks};
use crate::text::Style;

/// A cave that would fit in view with cells of this size is shown whole. Others scroll.
const SMALLEST_CELL: f32 = 32.0;
const LARGEST_CELL: f32 = 56.0;

/// The pictures of one tick of an explosion.
const BURST_FRAMES: u8 = 4;

/// All that tells one cell's picture from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    /// With one of a few variants, so that neighbours differ.
    Thing(CaveTile, u8),
    /// Steel with nothing but steel around it.
    Bedrock,
    OpenExit,
    /// With the way it has just gone, and the foot that is forward.
    Player(Option<Direction>, bool),
    Ghost(Option<Direction>, bool, Colour),
    Monster(CaveTile, bool),
    Burst(u8),
}

thread_local! {
    /// All caves share them, since one that is being edited starts afresh at each change.
    static SPRITES: RefCell<Sprites<Look>> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Scene {
    /// The rows and the columns that hold anything but steel, and one more on each side.
    extent: [Range<usize>; 2],
    /// By cell: whether it and all its neighbours are steel.
    is_bedrock: Vec<bool>,
}

impl Scene {
    pub(super) fn new(cave: &Cave) -> Scene {
        let is_steel = |position| cave.tile(position) == CaveTile::Steel;
        let bounds = |of: fn(Position) -> usize| {
            let used = || cells([0..SIDE, 0..SIDE]).filter(|&cell| !is_steel(cell)).map(of);
            used().min().unwrap_or(1) - 1..used().max().unwrap_or(1) + 2
        };
        let around = |at: usize| at.saturating_sub(1)..at + 2;
        let is_bedrock =
            |cell: Position| cells([around(cell.row), around(cell.column)]).all(is_steel);
        Scene {
            extent: [bounds(|cell| cell.row), bounds(|cell| cell.column)],
            is_bedrock: cells([0..SIDE, 0..SIDE]).map(is_bedrock).collect(),
        }
    }

    /// Fills a view of `size` units, and keeps the player in the middle as far as the cave allows.
    pub(super) fn draw_around_player(&self, canvas: &mut Canvas, size: Point, frame: &Frame) {
        let (Some(cave), Some(before)) = (view(frame.machine), view(frame.previous)) else {
            return;
        };
        let [rows, columns] = self.extent.clone();
        // The frame of steel may be cut off by half.
        let fitting = (size.0 / (columns.len() - 1) as f32).min(size.1 / (rows.len() - 1) as f32);
        let cell = if fitting < SMALLEST_CELL { CELL } else { fitting.min(LARGEST_CELL) };
        let (x, y) = between(before.player(), cave.player(), frame.fraction);
        let middle = |at: f32, extent: Range<usize>, length: f32| {
            let (first, last, half) = (extent.start as f32, extent.end as f32, length / cell / 2.0);
            let centre = (first + last) / 2.0;
            if fitting < SMALLEST_CELL {
                (at / CELL + 0.5).clamp((first + half).min(centre), (last - half).max(centre))
            } else {
                centre
            }
        };
        let middle = (middle(x, columns, size.0), middle(y, rows, size.1));
        self.draw(canvas, size, cell, middle, frame);
    }

    /// Fills a canvas whose unit is a pixel with the part of the cave that is in use.
    pub(super) fn draw_thumbnail(&self, canvas: &mut Canvas, frame: &Frame) {
        let ([rows, columns], size) = (&self.extent, canvas.size());
        let cell = (size.0 / columns.len() as f32).min(size.1 / rows.len() as f32);
        let middle = |extent: &Range<usize>| (extent.start + extent.end) as f32 / 2.0;
        self.draw(canvas, size, cell, (middle(columns), middle(rows)), frame);
    }

    /// `cell` is in the canvas's units, and `middle` in cells.
    fn draw(&self, canvas: &mut Canvas, size: Point, cell: f32, middle: Point, frame: &Frame) {
        // Cells of whole pixels on whole pixels do not shimmer as the view scrolls.
        let pixel = 1.0 / canvas.scale();
        let cell = ((cell / pixel + 0.01).floor().max(1.0)) * pixel;
        let corner =
            |length: f32, middle: f32| ((length / 2.0 - middle * cell) / pixel).round() * pixel;
        let (left, top) = (corner(size.0, middle.0), corner(size.1, middle.1));
        let shown = |corner: f32, length: f32| {
            (-corner / cell) as usize..(((length - corner) / cell).ceil() as usize).min(SIDE)
        };
        let shown = [shown(top, size.1), shown(left, size.0)];

        canvas.rect((0.0, 0.0, size.0, size.1), art::BEDROCK);
        let zoom = cell / CELL;
        canvas.transformed(Transform::from_row(zoom, 0.0, 0.0, zoom, left, top), |canvas| {
            self.draw_cells(canvas, shown, frame);
        });
    }

    /// Draws some rows and columns, and every piece, with [`CELL`] units to a cell.
    pub(super) fn draw_cells(&self, canvas: &mut Canvas, shown: [Range<usize>; 2], frame: &Frame) {
        let (Some(cave), Some(before)) = (view(frame.machine), view(frame.previous)) else {
            return;
        };
        let (outcome, is_after_end) = (frame.machine.outcome(), !frame.since_end.is_zero());
        let later = (is_after_end && outcome == Outcome::Dead)
            .then(|| aftermath::wound_down(cave, frame.since_end));
        let (before, cave, fraction) = match &later {
            Some((before, now, fraction)) => (before, now, *fraction),
            None => (before, cave, frame.fraction),
        };
        cells(shown).for_each(|cell| self.ground(canvas, cell, cave, before, fraction));
        for piece in cave.pieces() {
            draw_piece(canvas, piece, cave, before, &Frame { fraction, ..*frame });
        }
        if is_after_end {
            canvas.at(corner(cave.player()), |it| aftermath::draw(it, outcome, frame.since_end));
        }
        frame.ghosts.iter().for_each(|ghost| draw_ghost(canvas, ghost, cave.player()));
        let place = |(x, y)| (x * CELL, y * CELL);
        marks::draw_path(canvas, frame, place);
        marks::draw_names(canvas, frame, place);
        if frame.marks.insides {
            draw_turns(canvas, cave);
        }
    }

    /// What does not move in a cell.
    fn ground(
        &self,
        canvas: &mut Canvas,
        cell: Position,
        cave: &Cave,
        before: &Cave,
        fraction: f32,
    ) {
        use CaveTile::*;
        let (corner, variant) = (corner(cell), ((cell.row * 7 + cell.column * 13) % 11 % 4) as u8);
        let (tile, was) = (cave.tile(cell), before.tile(cell));
        let look = match tile {
            Steel if self.is_bedrock[cell.row * SIDE + cell.column] => Look::Bedrock,
            Grass | Steel | Brick => Look::Thing(tile, variant),
            _ if cell == cave.exit() && cave.score() >= cave.target() => Look::OpenExit,
            Exit => Look::Thing(Exit, 0),
            // What the player is walking into stays until it is reached.
            Player if was == Grass && fraction < 0.5 => Look::Thing(Grass, variant),
            _ => Look::Thing(Empty, variant),
        };
        put(canvas, look, corner);
        let is_taken = tile == Player && fraction < 0.5 && cave.origin(cell) != cell;
        let lying = if is_taken { was } else { tile };
        let is_still = matches!(lying, Wood | RedKey | BlueKey | GreenKey | YellowKey);
        if is_still || (is_taken && matches!(was, Emerald | Sapphire)) {
            put(canvas, Look::Thing(lying, 0), corner);
        }
    }
}

/// A ghost that is in the player's own cell is not drawn, since it would hide the player.
fn draw_ghost(
    canvas: &mut Canvas,
    Apparition { frame, colour, .. }: &Apparition,
    player: Position,
) {
    let (Some(cave), Some(before)) = (view(frame.machine), view(frame.previous)) else {
        return;
    };
    let (from, to) = (before.player(), cave.player());
    if to != player {
        let look = Look::Ghost(heading(from, to), frame.fraction < 0.5, *colour);
        put(canvas, look, between(from, to, frame.fraction));
    }
}

fn draw_piece(canvas: &mut Canvas, piece: Piece, cave: &Cave, before: &Cave, frame: &Frame) {
    use CaveTile::*;
    let Piece { tile, position, .. } = piece;
    let origin = match tile {
        Player => before.player(),
        _ if cave.tile(position) == tile => cave.origin(position),
        _ => position,
    };
    let is_odd_step = frame.fraction < 0.5;
    let look = match tile {
        Player if frame.machine.outcome() == Outcome::Won && frame.fraction >= 1.0 => return,
        Player => Look::Player(heading(origin, position), is_odd_step),
        Explosion => {
            let part = ((frame.fraction * f32::from(BURST_FRAMES)) as u8).min(BURST_FRAMES - 1);
            Look::Burst(part + if piece.is_fading { BURST_FRAMES } else { 0 })
        }
        // A quarter turn for each cell that it rolls.
        Boulder => {
            Look::Thing(tile, (if is_odd_step { origin } else { position }.column % 4) as u8)
        }
        Emerald | Sapphire => {
            let phase = frame.machine.ticks() as usize + 5 * position.row + 3 * position.column;
            Look::Thing(tile, phase.is_multiple_of(16).into())
        }
        _ if figures::facing(tile).is_some() => Look::Monster(tile, is_odd_step),
        _ => Look::Thing(tile, 0),
    };
    put(canvas, look, between(origin, position, frame.fraction));
}

fn put(canvas: &mut Canvas, look: Look, (x, y): Point) {
    let paint = |canvas: &mut Canvas| match look {
        Look::Thing(tile, variant) => art::thing(canvas, tile, variant),
        Look::Bedrock => canvas.clear(art::BEDROCK),
        Look::OpenExit => art::exit(canvas, true),
        Look::Player(heading, is_odd_step) => figures::player(canvas, heading, is_odd_step),
        Look::Ghost(heading, is_odd_step, colour) => {
            figures::player(canvas, heading, is_odd_step);
            canvas.make_ghostly(colour);
        }
        Look::Monster(tile, is_odd_step) => figures::monster(canvas, tile, is_odd_step),
        Look::Burst(part) => figures::burst(canvas, f32::from(part) / f32::from(2 * BURST_FRAMES)),
    };
    SPRITES.with_borrow_mut(|all| all.draw(canvas, look, (x, y, CELL, CELL), paint));
}

/// Numbers the pieces in the order in which they move in a tick. Those that are falling stand out.
fn draw_turns(canvas: &mut Canvas, cave: &Cave) {
    for (turn, piece) in cave.pieces().enumerate() {
        let colour = if piece.is_falling { Colour::rgb(0xff6a5c) } else { Colour::WHITE };
        let (text, style) = ((turn + 1).to_string(), Style::new(16.0, colour));
        let (x, y) = corner(piece.position);
        canvas.rect(
            (x, y, canvas.width_of(&text, style) + 2.0, style.size),
            Colour::BLACK.faded(0.7),
        );
        canvas.text(&text, (x + 1.0, y), style);
    }
}

fn cells([rows, columns]: [Range<usize>; 2]) -> impl Iterator<Item = Position> {
    rows.flat_map(move |row| columns.clone().map(move |column| Position { row, column }))
}

fn corner(cell: Position) -> Point {
    (cell.column as f32 * CELL, cell.row as f32 * CELL)
}

fn between(from: Position, to: Position, fraction: f32) -> Point {
    let (from, to) = (corner(from), corner(to));
    (from.0 + (to.0 - from.0) * fraction, from.1 + (to.1 - from.1) * fraction)
}

fn heading(from: Position, to: Position) -> Option<Direction> {
    let tests =
        [to.row < from.row, to.column > from.column, to.row > from.row, to.column < from.column];
    Direction::ALL.into_iter().zip(tests).find_map(|(direction, holds)| holds.then_some(direction))
}
