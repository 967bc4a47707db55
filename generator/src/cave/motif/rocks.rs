//! Rooms in which the order of digging matters.

use mapc_spec::tile::CaveTile::*;

use super::Motif;
use crate::cave::grid::{Area, Grid};
use crate::random::Random;

pub(super) const ORCHARD: Motif = Motif {
    draw: orchard,
    about: "Rows of gems under boulders. Take them from the side.",
    least: (4, 5),
    heats: 2..=5,
};

fn orchard(room: &mut Grid, heat: i32, random: &mut Random) {
    let (period, first) = (if heat > 3 { 2 } else { 4 }, room.height % 3 / 2);
    let prize = random.pick(&[Emerald, Sapphire]);
    room.paint(|at| {
        let (tier, row) = ((at.row - first).div_euclid(3), (at.row - first).rem_euclid(3));
        match row {
            _ if at.margin == 0 || (at.out + tier * period / 2) % period != 0 => Grass,
            0 if at.up > 1 => Boulder,
            1 if at.up > 0 && tier % 2 == 1 => prize,
            1 if at.up > 0 => Emerald,
            _ => Grass,
        }
    });
}

pub(super) const STRATA: Motif =
    Motif { draw: strata, about: "Seams of gems under beds of rock.", least: (4, 7), heats: 3..=8 };

fn strata(room: &mut Grid, heat: i32, random: &mut Random) {
    let (period, length) = (if heat > 5 { 3 } else { 4 }, random.pick(&[4, 6]));
    let first = (room.height + 1) % period / 2;
    room.paint(|at| {
        let (tier, row) =
            ((at.row - first).div_euclid(period), (at.row - first).rem_euclid(period));
        let place = (at.out + (tier + 1) * length / 2) % length;
        match row {
            _ if at.margin == 0 || place == 0 => Grass,
            0 if at.up > 1 => Boulder,
            1 if at.up > 0 && place == length / 2 => Sapphire,
            1 if at.up > 0 => Emerald,
            _ => Grass,
        }
    });
}

pub(super) const HEAP: Motif = Motif {
    draw: heap,
    about: "A heap of gems with a crust of boulders. Go in from below.",
    least: (5, 7),
    heats: 3..=7,
};

fn heap(room: &mut Grid, _: i32, _: &mut Random) {
    let half = (room.width - 1) / 2;
    let size = (room.height - 2).min(half).min(5);
    let (period, storey) = (2 * size, size + 2);
    let (last, storeys) = ((half - size) / period * period, room.height / storey);
    room.paint(|at| {
        let out = (at.out - ((at.out + size) / period * period).min(last)).abs();
        match size - at.up % storey - out {
            _ if at.up % storey == 0 || at.up / storey >= storeys => Grass,
            0 => Boulder,
            1 | 2 => Emerald,
            3.. => Sapphire,
            _ => Grass,
        }
    });
}

pub(super) const SILOS: Motif = Motif {
    draw: silos,
    about: "Stacks of gems, to be let out from below. A falling boulder shatters a sapphire.",
    least: (6, 5),
    heats: 3..=8,
};

fn silos(room: &mut Grid, _: i32, random: &mut Random) {
    let (wall, tallest) = (random.pick(&[Brick, Brick, Wood, Steel]), (room.height - 2).min(6));
    let storey = tallest + 2;
    let storeys = room.height / storey;
    room.paint(|at| match at.up % storey {
        _ if at.margin == 0 || at.up / storey >= storeys => Grass,
        0 | 1 => Grass,
        up if up > tallest => Grass,
        _ if at.out % 2 == 1 => wall,
        up if up == tallest => Boulder,
        2 => Sapphire,
        _ => Emerald,
    });
}

pub(super) const FUNNEL: Motif = Motif {
    draw: funnel,
    about: "A funnel of gems. Pull the plug, and step aside.",
    least: (7, 7),
    heats: 3..=7,
};

fn funnel(room: &mut Grid, heat: i32, _: &mut Random) {
    let depth = ((room.width - 1) / 2 - 1).min(room.height - 4).min(5);
    room.paint(|at| {
        let (from_plug, is_under) = (depth + 1 - at.row, at.out < depth + 1);
        match from_plug {
            _ if at.row == 0 || at.margin == 0 || at.up == 0 || !is_under => Grass,
            0 if at.out == 0 => Grass,
            0.. if at.out == from_plug + 1 => Wood,
            1.. if at.out <= from_plug && at.row == 1 && heat > 4 && at.out % 2 == 1 => Boulder,
            1.. if at.out == 0 => Sapphire,
            1.. if at.out <= from_plug => Emerald,
            -3..0 if at.out <= -from_plug => Empty,
            _ => Grass,
        }
    });
}

pub(super) const CHEVRONS: Motif = Motif {
    draw: chevrons,
    about: "Slanting seams, each with rock on top.",
    least: (4, 5),
    heats: 3..=9,
};

fn chevrons(room: &mut Grid, heat: i32, random: &mut Random) {
    let (period, slope) = (if heat > 5 { 4 } else { 5 }, random.pick(&[1, -1]));
    let (wave, is_low) = (random.between(2, 4), room.height < 7);
    room.paint(|at| {
        let rise = (at.out % (2 * wave) - wave).abs();
        let rise = if is_low { rise % 2 } else { rise };
        match (at.row + slope * rise).rem_euclid(period) {
            _ if at.margin == 0 || at.up == 0 => Grass,
            1 if at.up > 1 => Boulder,
            2 if rise == 0 => Sapphire,
            2 => Emerald,
            _ => Grass,
        }
    });
}

pub(super) const SCREE: Motif =
    Motif { draw: scree, about: "An old rockfall, with gems in it.", least: (5, 7), heats: 2..=7 };

fn scree(room: &mut Grid, heat: i32, random: &mut Random) {
    let inside = room.area().grown(-1);
    for _ in 0..room.height * room.width / (20 - heat) {
        let (height, width) = (random.between(2, 3), random.between(2, 4));
        let top = random.between(inside.top, inside.bottom() - height);
        let clump = Area::new((top, height), (random.between(1, inside.right() - width), width));
        let crust_and_core = [
            (Boulder, Emerald),
            (Boulder, Emerald),
            (Emerald, Sapphire),
            (Boulder, Boulder),
            (Grass, Empty),
        ];
        let (crust, core) = random.pick(&crust_and_core);
        for cell in clump.cells() {
            room.set(cell, if cell.0 == top { crust } else { core });
        }
    }
}

pub(super) const VEIN: Motif = Motif {
    draw: vein,
    about: "A vein of gems through solid rock, which closes behind you.",
    least: (5, 9),
    heats: 4..=9,
};

fn vein(room: &mut Grid, _: i32, random: &mut Random) {
    room.paint(|at| if at.margin == 0 || at.up == 0 || at.row == 0 { Grass } else { Boulder });
    let bands = ((room.height - 1) / 5).max(1);
    for band in 0..bands {
        let [top, bottom] = [band, band + 1].map(|it| 1 + it * (room.height - 2) / bands);
        let (mut row, mut turn) = (random.between(top + 1, bottom - 1), 3);
        for column in 1..room.width - 1 {
            room.set((row, column), Emerald);
            if column == turn && column < room.width - 2 {
                let next = random.between(top + 1, bottom - 1);
                // The brick keeps the rock off whoever goes down.
                room.set((row.min(next) - 1, column), Brick);
                (row.min(next)..=row.max(next)).for_each(|row| room.set((row, column), Sapphire));
                (row, turn) = (next, turn + random.between(3, 4));
            }
        }
    }
}
