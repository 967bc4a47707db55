//! Rooms with flintstones.

use mapc_spec::tile::CaveTile::*;

use super::Motif;
use crate::cave::grid::{Area, Grid};
use crate::random::Random;

pub(super) const STRONGROOM: Motif = Motif {
    draw: strongroom,
    about: "A strongroom. Either flintstone opens it.",
    least: (5, 9),
    heats: 2..=6,
};

fn strongroom(room: &mut Grid, _: i32, random: &mut Random) {
    let (height, width) =
        ((room.height - 2).min(random.between(4, 7)), (room.width - 4).min(random.pick(&[7, 9])));
    let walls = Area::new(((room.height - height) / 2, height), ((room.width - width) / 2, width));
    room.paint(|at| match (at.row, at.column) {
        cell if walls.grown(-1).contains(cell) && (at.row + at.out) % 2 == 0 => Sapphire,
        cell if walls.grown(-1).contains(cell) => Emerald,
        cell if walls.contains(cell) => Brick,
        // A long room has more on each side.
        _ if at.out > width / 2 + 3 && at.out % 2 == 0 && at.row == walls.top => Boulder,
        _ if at.out > width / 2 + 3 && at.out % 2 == 0 && at.row == walls.top + 1 => Emerald,
        _ => Grass,
    });
    room.set_both((walls.bottom() - 3, walls.left - 1), Flintstone);
}

pub(super) const GALLERY: Motif = Motif {
    draw: gallery,
    about: "Flintstones hang over the gems. Keep running.",
    least: (4, 7),
    heats: 6..=10,
};

fn gallery(room: &mut Grid, heat: i32, random: &mut Random) {
    let (period, roof) = (if heat > 8 { 2 } else { 3 }, random.pick(&[Steel, Brick]));
    let first = room.height % 3 / 2;
    room.paint(|at| match (at.row - first).rem_euclid(3) {
        _ if at.margin == 0 => Grass,
        0 if at.up > 0 && at.out % period == 0 && at.margin > 1 => Flintstone,
        0 if at.up > 0 => roof,
        1 if at.row > 0 && at.out % period == 0 => Sapphire,
        1 if at.row > 0 => Emerald,
        _ => Grass,
    });
}

pub(super) const MINEFIELD: Motif = Motif {
    draw: minefield,
    about: "Each gem holds up a flintstone. Take it, and get clear.",
    least: (4, 5),
    heats: 5..=10,
};

fn minefield(room: &mut Grid, heat: i32, _: &mut Random) {
    let (period, first) = (if heat > 7 { 2 } else { 4 }, room.height % 3 / 2);
    room.paint(|at| {
        let (tier, row) = ((at.row - first).div_euclid(3), (at.row - first).rem_euclid(3));
        match row {
            _ if at.margin == 0 || (at.out + tier * period / 2) % period != 0 => Grass,
            0 if at.up > 1 => Flintstone,
            1 if at.up > 0 => Sapphire,
            _ => Grass,
        }
    });
}
