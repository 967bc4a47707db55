//! Quiet rooms, in which little can go wrong.

use mapc_spec::tile::CaveTile::*;

use super::Motif;
use crate::cave::grid::{Area, Cell, Grid, SIDES};
use crate::random::Random;

pub(super) const FIGURES: Motif =
    Motif { draw: figures, about: "Gems, laid out in a figure.", least: (1, 1), heats: 1..=3 };

fn figures(room: &mut Grid, _: i32, random: &mut Random) {
    let radius = ((room.height.min(room.width) - 1) / 2).clamp(1, random.between(2, 3));
    let (period, shape) = (2 * radius + 2, random.below(6));
    let (middle, half) = ((room.height - 1) / 2, (room.width - 1) / 2);
    // How far a cell is from the centre of the nearest figure that fits.
    let offset = |from_middle: i32, most: i32| {
        let last = (most - radius).max(0) / period * period;
        (from_middle - ((from_middle + period / 2) / period * period).min(last)).abs()
    };
    room.paint(|at| {
        let (down, out) = (offset((at.row - middle).abs(), middle), offset(at.out, half));
        let shapes = [
            down + out == radius,
            down + out <= radius.min(2),
            down.min(out) == 0,
            down == out,
            down.max(out) == radius,
            out <= down,
        ];
        match () {
            _ if down + out == 0 => Sapphire,
            _ if down.max(out) <= radius && shapes[shape] => Emerald,
            _ => Grass,
        }
    });
}

pub(super) const MEADOW: Motif = Motif {
    draw: meadow,
    about: "Gems on ledges, and gems under boulders.",
    least: (5, 5),
    heats: 1..=3,
};

fn meadow(room: &mut Grid, heat: i32, random: &mut Random) {
    let wall = random.pick(&[Steel, Brick, Wood]);
    for _ in 0..room.height * room.width / 40 {
        let (row, length) = (random.between(2, room.height - 2), random.between(3, 4));
        let ledge = Area::new((row, 1), (random.between(1, room.width - 1 - length), length));
        if ledge.grown(1).cells().all(|cell| room.get(cell) == Grass) {
            for (row, column) in ledge.cells() {
                room.set((row, column), wall);
                room.set((row - 1, column), Emerald);
            }
        }
    }
    scatter(room, room.area(), room.height * room.width / (16 - heat), random);
}

/// Scatters some gems, each under a boulder, where an area has nothing but grass. Its edge stays clear.
pub(in crate::cave) fn scatter(grid: &mut Grid, area: Area, count: i32, random: &mut Random) {
    let mut cells = Vec::from_iter(area.grown(-1).cells().filter(|&(row, _)| row > area.top + 1));
    random.shuffle(&mut cells);
    for _ in 0..count {
        let is_clear = |&(row, column): &Cell| {
            Area::new((row - 2, 4), (column - 1, 3)).cells().all(|it| grid.get(it) == Grass)
        };
        let Some((row, column)) = cells.iter().copied().find(is_clear) else { return };
        grid.set((row - 1, column), Boulder);
        grid.set((row, column), if random.chance(25) { Sapphire } else { Emerald });
    }
}

pub(super) const SWITCHBACKS: Motif =
    Motif { draw: switchbacks, about: "One long passage, folded up.", least: (5, 7), heats: 3..=6 };

fn switchbacks(room: &mut Grid, heat: i32, random: &mut Random) {
    let (wall, is_upright) = (random.pick(&[Steel, Steel, Brick]), room.width > 2 * room.height);
    let (height, width, flip) = (room.height, room.width, random.between(0, 1));
    let threat = if heat > 4 && wall == Steel { Flintstone } else { Boulder };
    room.paint(|at| {
        let (fold, folds, along, length) = match is_upright {
            true => (at.column, width, at.row, height),
            false => (at.row, height, at.column, width),
        };
        let from_gap = if (fold / 2 + flip) % 2 == 0 { along } else { length - 1 - along };
        let is_niche = at.margin > 1 && (at.column + at.row / 2 * 2) % 4 == 0;
        match fold % 2 {
            1 if from_gap == 0 => Grass,
            1 if heat > 2 && !is_upright && is_niche && fold % 4 == 1 && fold < folds - 1 => threat,
            1 => wall,
            _ if at.depth() == 0 => Grass,
            _ if along == length / 2 => Sapphire,
            _ if fold % 4 == 2 => Emerald,
            _ => Grass,
        }
    });
}

pub(super) const MAZE: Motif = Motif {
    draw: maze,
    about: "A maze, with a gem in each dead end.",
    least: (5, 7),
    heats: 1..=5,
};

fn maze(room: &mut Grid, heat: i32, random: &mut Random) {
    let wall = random.pick(&[Steel, Brick]);
    let (rows, columns) = ((room.height - 1) | 1, (room.width - 1) | 1);
    let whole = Area::new((0, rows.min(room.height)), (0, columns.min(room.width)));
    room.paint(|at| if whole.contains((at.row, at.column)) { wall } else { Grass });
    room.set((0, 0), Grass);
    let mut path = vec![(0, 0)];
    while let Some(&(row, column)) = path.last() {
        let beyond = |(down, right): Cell| (row + 2 * down, column + 2 * right);
        let is_new = |&way: &Cell| whole.contains(beyond(way)) && room.get(beyond(way)) == wall;
        let ways = Vec::from_iter(SIDES.into_iter().filter(is_new));
        let Some(way) = random.choose(&ways) else {
            path.pop();
            continue;
        };
        room.set((row + way.0, column + way.1), Grass);
        room.set(beyond(way), Grass);
        // Going on from an earlier place now and then makes more dead ends.
        let place = if random.chance(25) { random.below(path.len()) } else { path.len() };
        path.insert(place, beyond(way));
    }
    for (row, column) in whole.cells().filter(|(row, column)| row % 2 == 0 && column % 2 == 0) {
        let is_way =
            |(down, right): &Cell| ![wall, Steel].contains(&room.get((row + down, column + right)));
        match Vec::from_iter(SIDES.into_iter().filter(is_way))[..] {
            [_] => room.set((row, column), Sapphire),
            [(0, _), (0, _)] if row > 0 && random.below(8) < heat as usize => {
                room.set((row, column), Emerald);
                room.set((row - 1, column), if heat > 3 { Flintstone } else { wall });
            }
            _ => {}
        }
    }
}

pub(super) const RAIN: Motif = Motif {
    draw: rain,
    about: "Dig under the gems, and they rain down through the pegs.",
    least: (7, 7),
    heats: 3..=5,
};

fn rain(room: &mut Grid, heat: i32, _: &mut Random) {
    let rows = if room.height > 9 { 2 } else { 1 };
    room.paint(|at| match at.row - rows {
        _ if at.margin == 0 || at.up == 0 => Grass,
        _ if at.row == 0 && heat > 4 && at.out % 2 == 1 => Boulder,
        ..0 if at.out % 4 == 0 => Sapphire,
        ..0 => Emerald,
        0 => Grass,
        below if below % 2 == 0 && at.up > 1 && (at.out + below) % 4 == 2 => Wood,
        _ => Empty,
    });
}
