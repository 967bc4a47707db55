//! Rooms with guards. A monster keeps a wall on its right, so it goes clockwise round an island.

use mapc_spec::tile::CaveTile::*;

use super::Motif;
use crate::cave::grid::{Area, Grid, distance};
use crate::random::Random;

pub(super) const PLINTHS: Motif = Motif {
    draw: plinths,
    about: "Gems on plinths, with peppers going round them.",
    least: (4, 5),
    heats: 4..=10,
};

fn plinths(room: &mut Grid, heat: i32, random: &mut Random) {
    room.paint(|_| Empty);
    let length = if room.width >= 9 || room.width == 5 { random.pick(&[1, 3]) } else { 1 };
    let (period, stone) = (length + if heat > 7 { 2 } else { 3 }, random.pick(&[Brick, Steel]));
    let storey = if heat > 7 { 4 } else { 5 };
    let (tiers, most) = ((room.height - 4) / storey + 1, (room.width - length - 2) / period + 1);
    for tier in 0..tiers {
        let count = (most - tier % 2).max(1);
        let row = (room.height - 4 - (tiers - 1) * storey + 1) / 2 + 1 + tier * storey;
        for index in 0..count {
            let left = (room.width - length - (count - 1) * period) / 2 + index * period;
            for column in left..left + length {
                room.set(
                    (row, column),
                    if column == left + length / 2 { Sapphire } else { Emerald },
                );
                room.set((row + 1, column), stone);
            }
            if heat > 5 || index % 2 == 0 {
                room.set((row + 1, left - 1), PeperonUp);
            }
            if heat > 9 - length {
                room.set((row, left + length), PeperonDown);
            }
        }
    }
}

pub(super) const RACETRACK: Motif = Motif {
    draw: racetrack,
    about: "A patrol goes round the hoard. Digging in lets it follow.",
    least: (5, 7),
    heats: 4..=9,
};

fn racetrack(room: &mut Grid, heat: i32, random: &mut Random) {
    let (track, width) = (i32::from(room.height.min(room.width) >= 9 && heat < 7), room.width);
    let (spacing, monster) = ((14 - heat).max(5), random.pick(&[0, 0, 0, 1]));
    room.paint(|at| match (at.depth() - track).rem_euclid(4) {
        _ if at.depth() < track => Grass,
        0 if (at.row + at.column) % spacing != 2 => Empty,
        0 if at.row == at.depth() && at.column < width - 1 - at.depth() => {
            [PeperonRight, TomatoRight][monster]
        }
        0 if at.up == at.depth() && at.column > at.depth() => [PeperonLeft, TomatoLeft][monster],
        0 if at.column == at.depth() => [PeperonUp, TomatoUp][monster],
        0 => [PeperonDown, TomatoDown][monster],
        2 if at.out % 3 == 0 => Sapphire,
        2 => Emerald,
        _ => Grass,
    });
}

pub(super) const LANES: Motif = Motif {
    draw: lanes,
    about: "Peppers pace the lanes between the gems.",
    least: (4, 5),
    heats: 5..=10,
};

fn lanes(room: &mut Grid, heat: i32, random: &mut Random) {
    let (period, height) = (if heat > 7 { 2 } else { 4 }, room.height);
    let (stagger, spacing) = (random.between(1, 2), 15 - heat);
    room.paint(|at| match at.out % period {
        1 if at.margin > 0 && (at.row + at.out / period * stagger) % spacing.min(height) == 1 => {
            PeperonDown
        }
        1 if at.margin > 0 => Empty,
        3 => Grass,
        _ if at.up % 2 == 0 || at.row == 0 => Grass,
        _ if at.out == 0 => Sapphire,
        _ => Emerald,
    });
}

pub(super) const PENS: Motif = Motif {
    draw: pens,
    about: "Drop each boulder on its tomato, which bursts into gems.",
    least: (6, 5),
    heats: 3..=7,
};

fn pens(room: &mut Grid, _: i32, random: &mut Random) {
    let (count, wall) = (((room.width - 1) / 4).min(3), random.pick(&[Grass, Brick]));
    let (period, storeys) = ((room.width - 1) / count, (room.height / 6).min(4 / count));
    for (storey, index) in Area::new((0, storeys), (0, count)).cells() {
        let top = room.height / storeys * (storey + 1) - 6;
        let column = (room.width - 1 - (count - 1) * period) / 2 + index * period;
        Area::new((top + 2, 3), (column - 1, 3)).cells().for_each(|cell| room.set(cell, wall));
        for (row, tile) in (top..).zip([Boulder, Grass, Empty, TomatoUp]) {
            room.set((row, column), tile);
        }
        room.set((top + 5, column), Emerald);
    }
}

pub(super) const MOAT: Motif = Motif {
    draw: moat,
    about: "Islands of gems, each with guards in its moat.",
    least: (7, 7),
    heats: 5..=10,
};

fn moat(room: &mut Grid, heat: i32, random: &mut Random) {
    let radius = ((room.height.min(room.width) - 1) / 2).min(random.between(3, 5));
    let (size, guard) =
        (2 * radius + 1, random.pick(&[[PeperonRight, PeperonLeft], [TomatoRight, TomatoLeft]]));
    let (down, across) = (room.height / size, room.width / size);
    for (tier, index) in Area::new((0, down), (0, across)).cells() {
        let middle =
            |length: i32, count: i32, index: i32| (length - 1) * (2 * index + 1) / (2 * count);
        let centre = (middle(room.height, down, tier), middle(room.width, across, index));
        for cell in room.area().cells() {
            match radius - distance(cell, centre) {
                _ if (cell.0 - centre.0).abs().max((cell.1 - centre.1).abs()) > radius => {}
                -1 | 0 => room.set(cell, Empty),
                1 => room.set(cell, if cell.0 < centre.0 { Emerald } else { Grass }),
                2 => room.set(cell, Emerald),
                3.. => room.set(cell, Sapphire),
                _ => {}
            }
        }
        room.set((centre.0 - radius, centre.1), guard[0]);
        room.set((centre.0 + radius, centre.1), guard[1]);
        if heat > 7 {
            room.set((centre.0, centre.1 - radius), PeperonUp);
            room.set((centre.0, centre.1 + radius), PeperonDown);
        }
    }
}

pub(super) const BARRACKS: Motif = Motif {
    draw: barracks,
    about: "Peppers pace under the shelves. A falling gem does them no harm, but a boulder does.",
    least: (4, 7),
    heats: 5..=10,
};

fn barracks(room: &mut Grid, heat: i32, random: &mut Random) {
    let (spacing, length) = (if heat > 7 { 4 } else { 8 }, random.pick(&[3, 4]));
    let (post, tiers) = (random.pick(&[Boulder, Wood, Brick]), room.height / 4);
    room.paint(|at| match at.up % 4 {
        _ if at.margin == 0 || at.up / 4 >= tiers => Grass,
        0 if (at.column + at.up / 2) % spacing == 3 => PeperonLeft,
        0 => Empty,
        2 if at.out % length == length - 1 => post,
        2 if at.out % length == 0 => Sapphire,
        2 => Emerald,
        3 if at.out % length != 0 && heat > 6 => Boulder,
        _ => Grass,
    });
}
