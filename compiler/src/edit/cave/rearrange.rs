//! Moving, mirroring, copying, pasting and deleting a part of a cave.

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile::{self, *};

use super::layers::{Grid, Layers};
use crate::edit::change::Refusal;
use crate::edit::design::Point;
use crate::edit::motion::{Motion, cells};
use crate::edit::selection::{Clip, Layout, Placed, Rearrangement, Taken};
use crate::frontend::emdl::drawing::is_unique;
use crate::frontend::emdl::shape::{self, INTERIOR, SIDE, Shape};
use crate::frontend::emdl::syntax::sound_statements;
use crate::frontend::emdl::write;

/// What a cave has where nothing is drawn.
const UNDRAWN: CaveTile = Grass;

fn middle(cell: usize) -> Point {
    [cell % SIDE, cell / SIDE].map(|at| at as f64 + 0.5)
}

fn cell_at(point: Point) -> Option<usize> {
    let [column, row] = point.map(|at| at as usize);
    (INTERIOR.contains(&column) && INTERIOR.contains(&row)).then(|| row * SIDE + column)
}

/// Where a cell goes, unless that is outside the interior.
pub(super) fn moved(cell: usize, motion: Motion) -> Option<usize> {
    cell_at(motion.point(middle(cell)))
}

/// A monster faces the other way.
pub(super) fn turned(tile: CaveTile, motion: Motion) -> CaveTile {
    let monsters = [
        [PeperonRight, PeperonDown, PeperonLeft, PeperonUp],
        [TomatoRight, TomatoDown, TomatoLeft, TomatoUp],
    ];
    let turn = |ways: &[CaveTile; 4]| {
        Some(ways[motion.direction(ways.iter().position(|&it| it == tile)?, 0)])
    };
    monsters.iter().find_map(turn).unwrap_or(tile)
}

/// The cells of the player and the exit.
fn uniques(grid: &Grid) -> impl Iterator<Item = (usize, CaveTile)> {
    grid.iter().copied().enumerate().filter(|&(_, tile)| is_unique(tile))
}

pub(super) fn layout(grid: &Grid) -> Layout {
    let limits = [INTERIOR.start, INTERIOR.end].map(|at| [at as f64; 2]);
    let placed = |(cell, tile): (usize, CaveTile)| Placed {
        id: tile.name().into(),
        parts: vec![middle(cell)],
        is_rigid: false,
        is_on_grid: true,
    };
    Layout { limits, side: 1.0, whole: limits, things: uniques(grid).map(placed).collect() }
}

/// The selected tiles by their cells, and after them the player and the exit if they are selected.
fn lift(grid: &Grid, taken: &Taken) -> [Vec<(usize, CaveTile)>; 2] {
    let ground = |cell: usize| (cell, if is_unique(grid[cell]) { UNDRAWN } else { grid[cell] });
    let tiles = cells(taken.area, 1.0).into_iter().filter_map(cell_at).map(ground);
    [tiles.collect(), uniques(grid).filter(|(_, tile)| taken.has(tile.name())).collect()]
}

pub(super) fn copy(grid: &Grid, taken: &Taken) -> [String; 2] {
    let [tiles, things] = lift(grid, taken);
    let put = |&(cell, tile): &(usize, CaveTile)| {
        write::statement(tile, Shape::Put(shape::Point::at(cell))) + ";"
    };
    [tiles.iter().map(|(_, tile)| tile.symbol()).collect(), things.iter().map(put).collect()]
}

fn read(clip: &Clip) -> Option<[Vec<(usize, CaveTile)>; 2]> {
    let tile =
        |symbol| CaveTile::ALL.iter().copied().find(|&it| it.symbol() == symbol && !is_unique(it));
    let tiles: Vec<CaveTile> = clip.tiles.chars().map(tile).collect::<Option<_>>()?;
    let cells = Vec::from_iter(cells(clip.area, 1.0).into_iter().filter_map(cell_at));
    let things = Layers::of(&Vec::from_iter(sound_statements(&clip.things))).grid();
    (cells.len() == tiles.len())
        .then(|| [cells.into_iter().zip(tiles).collect(), uniques(&things).collect()])
}

/// Gives the ids of the things that were moved. `auto` is as for [`Layers::paint`].
pub(super) fn make(
    layers: &mut Layers,
    how: Rearrangement,
    auto: Option<usize>,
) -> Result<Vec<String>, Refusal> {
    let (before, mut wanted) = (layers.grid(), layers.grid());
    let mut clear = |taken: &Taken| {
        let cells = cells(taken.area, 1.0).into_iter().filter_map(cell_at);
        cells.filter(|&cell| !is_unique(before[cell])).for_each(|cell| wanted[cell] = UNDRAWN);
    };
    let things = match how {
        Rearrangement::Delete(taken) => {
            clear(taken);
            let is_inside =
                |shape: Shape| shape.cells().into_iter().all(|cell| taken.holds(middle(cell)));
            layers.0.retain(|it| {
                is_unique(it.tile) || it.shape.cells().is_empty() || !is_inside(it.shape)
            });
            Vec::new()
        }
        Rearrangement::Transform(taken, motion) => {
            clear(taken);
            let things = lay(&mut wanted, lift(&before, taken), motion)?;
            if wanted != before {
                carry_statements(layers, taken, motion);
            }
            things
        }
        Rearrangement::Paste(clip, motion) => {
            let [tiles, mut things] = read(clip).ok_or_else(Clip::damaged)?;
            // A player that would land on the exit stays where it is, and the other way round.
            if let [(cell, _)] = things[..] {
                things.retain(|&(_, tile)| {
                    moved(cell, motion)
                        .is_some_and(|to| !is_unique(before[to]) || before[to] == tile)
                });
            }
            lay(&mut wanted, [tiles, things], motion)?
        }
    };
    layers.repaint(&wanted, auto);
    Ok(things)
}

/// Lays tiles round the player and the exit, unless those are among the things and so are moved.
fn lay(
    grid: &mut Grid,
    [tiles, things]: [Vec<(usize, CaveTile)>; 2],
    motion: Motion,
) -> Result<Vec<String>, Refusal> {
    for cell in grid.iter_mut().filter(|cell| things.iter().any(|(_, tile)| tile == *cell)) {
        *cell = UNDRAWN;
    }
    for &(cell, tile) in tiles.iter().chain(&things) {
        let cell = moved(cell, motion).ok_or_else(Clip::damaged)?;
        if !is_unique(grid[cell]) {
            grid[cell] = turned(tile, motion);
        } else if is_unique(tile) {
            return Err(Refusal::new(format!(
                "the {} would land on the {}",
                tile.name(),
                grid[cell].name()
            )));
        }
    }
    Ok(things.iter().map(|(_, tile)| tile.name().into()).collect())
}

/// A statement that draws only within the area goes with it, and so keeps its place and its comment.
fn carry_statements(layers: &mut Layers, taken: &Taken, motion: Motion) {
    for layer in &mut layers.0 {
        let cells = BTreeSet::from_iter(layer.shape.cells());
        let is_taken = !is_unique(layer.tile) || taken.has(layer.tile.name());
        if is_taken && cells.iter().all(|&cell| taken.holds(middle(cell))) {
            let new: BTreeSet<usize> =
                cells.iter().filter_map(|&cell| moved(cell, motion)).collect();
            if new == cells || layer.reshape(new) {
                layer.tile = turned(layer.tile, motion);
            }
        }
    }
}
