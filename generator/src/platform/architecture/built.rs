//! Buildings: storeys, towers, temples and funnels.

use super::super::geometry::{AXIS, CELL, Cell, Rect, Side};
use super::super::object::Kind;
use super::super::outline::{Cut, Outline};
use super::super::trim::Trim;
use super::{Site, spread};

/// What stands along a storey: on its floor, and under its ceiling. They are in N's tile symbols.
const ON_FLOORS: [&[&str]; 8] =
    [&["?C1B>"], &["312"], &["716"], &[";1:"], &["?NNN>"], &["NNN"], &["K1J"], &[";:"]];
const UNDER_CEILINGS: [&[&str]; 6] =
    [&["@D1EA"], &["415"], &["819"], &["<1="], &["LM", "HI"], &["819", " 1 "]];

/// Long halls above one another, with a way up at alternate ends, or at the ends and the middle in turn.
pub(super) fn storeys(site: &mut Site) {
    let (height, slab) = (site.random.between(3, 5), site.random.pick(&[1, 1, 2]));
    let Rect { x, width, .. } = site.frame;
    let tops = spread(site.frame.y, site.frame.height, height, slab);
    let (gap, taper) = (site.random.between(2, 3), site.random.pick(&[0, 0, 1, 2]));
    let phase = site.random.between(0, 1);
    let mut halls: Vec<Rect> = Vec::new();
    for (number, &top) in (0..).zip(&tops) {
        let inset = taper * (tops.len() as i32 - 1 - number);
        let hall = Rect::new(x + inset, top, width - 2 * inset, height);
        site.terrain.carve(hall);
        if let Some(&above) = halls.last() {
            let (left, width) = match ((number + phase) % 2 == 0, site.is_mirrored) {
                (true, _) => (above.x, gap),
                (false, true) => (AXIS - 1, 3),
                (false, false) => (above.right() - gap, gap),
            };
            site.terrain.carve(Rect::new(left, above.bottom(), width, slab));
            for y in (above.bottom()..hall.bottom() - 1).rev().step_by(2) {
                let step = Rect::new(left, y, width, 1).centre();
                site.aids.push(Kind::OneWay.at(step));
            }
        }
        halls.push(hall);
    }
    site.trim();
    let (floor, ceiling) = (site.random.pick(&ON_FLOORS), site.random.pick(&UNDER_CEILINGS));
    let bay = site.random.pick(&[3, 5, 5, 7]);
    for hall in halls {
        let style = site.random.between(0, 3);
        for left in spread(hall.x + 4, hall.width - 8, 3, bay) {
            let mut stamp = |rows: &[&str], top| {
                site.terrain.stamp(Cell::new(left + 1 - (rows[0].len() as i32 - 1) / 2, top), rows)
            };
            match style {
                0 => stamp(floor, hall.bottom() - 1),
                1 => stamp(ceiling, hall.y),
                2 => {
                    stamp(&["819"], hall.y);
                    site.terrain.fill(Rect::new(left + 1, hall.y, 1, height - 1));
                }
                _ => {}
            }
            site.spots.push(Rect::new(left + 3, hall.y, bay, height).centre());
            site.spots.push(Rect::new(left - bay, hall.y, bay, height).centre());
        }
    }
}

/// A skyline. Other towers may hang from the ceiling, over these or between them.
pub(super) fn towers(site: &mut Site) {
    site.hollow();
    let frame = site.frame;
    let (width, gap) = site.random.pick(&[(1, 3), (2, 3), (2, 4), (3, 3), (3, 5), (4, 3), (5, 3)]);
    let cap = match width {
        1 => Cut::Square,
        _ => site.random.pick(&[Cut::Square, Cut::Square, Cut::Steep(1), Cut::Bevel(1)]),
    };
    let (skyline, hanging) = (site.random.between(0, 3), site.random.between(0, 2));
    let (tallest, has_doorways) = (frame.height * 2 / 3, site.random.chance(40));
    let has_eaves = gap > 3 && site.random.chance(60);
    for left in spread(frame.x + 2, frame.width - 4, width, gap) {
        let off_axis = (left + width / 2 - AXIS).abs();
        let height = match skyline {
            0 => tallest - off_axis * tallest / 18,
            1 => 2 + off_axis * tallest / 16,
            2 => 2 + (left - frame.x) * tallest / frame.width,
            _ => site.random.between(3, tallest),
        };
        let tower = Rect::new(left, frame.bottom() - height, width, height);
        site.terrain.fill(Outline::cut(tower, cap, Cut::Square));
        if has_eaves {
            for y in (tower.y + 2..frame.bottom() - 2).step_by(4) {
                site.terrain.stamp(Cell::new(left - 1, y), &["4"]);
                site.terrain.stamp(Cell::new(tower.right(), y), &["5"]);
            }
        }
        if has_doorways && height > 4 {
            site.terrain.carve(Rect::new(left, frame.bottom() - 2, width, 2));
        }
        let above = match hanging {
            0 => Rect::new(left, frame.y, width, tower.y - frame.y - 4),
            1 if gap > 3 => Rect::new(tower.right() + 1, frame.y, gap - 2, tower.y - frame.y - 3),
            _ => Rect::new(left, frame.y, width, 0),
        };
        if above.height >= 2 {
            let tip = if above.width > 1 { cap } else { Cut::Square };
            site.terrain.fill(Outline::cut(above, Cut::Square, tip));
        }
        site.spots.push(Rect::new(left, tower.y - 4, width, 4).centre());
        site.spots.push(Rect::new(tower.right(), tower.y, gap, height).centre());
    }
    site.trim();
}

/// A stepped or sloping mass under the sky, with halls in it and a shaft down its middle.
pub(super) fn temple(site: &mut Site) {
    site.hollow();
    let frame = site.frame;
    let (rise, is_sloped) = (site.random.between(3, 5), site.random.chance(55));
    let tiers = (frame.height - 3) / rise;
    let margin = site.random.between(2, 3);
    let tread = ((frame.width / 2 - margin - 2) / tiers).clamp(1, rise);
    let shoulder = match is_sloped {
        true if tread >= 3 => site.random.pick(&[Cut::Round(3), Cut::Bevel(tread)]),
        true if 2 * tread <= rise => Cut::Steep(tread),
        true => Cut::Bevel(tread),
        false => Cut::Square,
    };
    let shaft = site.random.pick(&[1, 3, 3]);
    for tier in 0..tiers {
        let (inset, top) = (margin + tier * tread, frame.bottom() - (tier + 1) * rise);
        let block = Rect::new(frame.x + inset, top, frame.width - 2 * inset, rise);
        site.terrain.fill(Outline::cut(block, shoulder, Cut::Square));
        let hall = Rect::new(block.x + tread + 1, top + 1, block.width - 2 * tread - 2, rise - 1);
        if hall.width >= 5 {
            site.terrain.carve(hall);
            site.spots.extend([hall.centre(), hall.centre().offset(-hall.width / 3 * CELL, 0)]);
        }
        if tier == 0 || (hall.width >= 5 && site.random.chance(25)) {
            site.terrain.carve(Rect::new(block.x, block.bottom() - 1, block.width, 1));
        }
        site.terrain.carve(Rect::new(AXIS - shaft / 2, top, shaft, rise));
        site.aids.push(Kind::BounceBlock.at(Cell::new(AXIS, top + rise - 2).centre()));
        site.spots.push(Cell::new(block.x - 1, top - 1).centre());
    }
    site.trim();
}

/// A room with long sloping walls, and shelves across it.
pub(super) fn funnel(site: &mut Site) {
    let frame = site.frame;
    let half = frame.height / 2;
    let slant = site.random.pick(&[Cut::Bevel(half.min(9)), Cut::Steep(half / 2)]);
    let whole = Cut::Steep(half.min(frame.width / 2 - 3));
    match site.random.between(0, 3) {
        0 => site.terrain.carve(Outline::cut(frame, whole, Cut::Square)),
        1 => site.terrain.carve(Outline::cut(frame, Cut::Square, whole)),
        2 => site.terrain.carve(Outline::cut(frame, slant, slant)),
        _ => {
            let upper = Rect { height: half, ..frame };
            let lower = Rect { y: upper.bottom(), height: frame.height - half, ..frame };
            site.terrain.carve(Outline::cut(upper, Cut::Square, slant));
            site.terrain.carve(Outline::cut(lower, slant, Cut::Square));
        }
    }
    let (pitch, thickness) = site.random.pick(&[(3, 1), (3, 1), (4, 1), (4, 2)]);
    let (gap, hole) = (site.random.between(2, 3), site.random.between(1, 3));
    for (number, y) in (frame.y + 3..=frame.bottom() - 3).rev().step_by(pitch).enumerate() {
        let y = y + 1 - thickness;
        let rooms = (y..y + thickness).map(|y| site.terrain.room(Cell::new(AXIS, y), Side::Left));
        let room = rooms.min().unwrap_or(0);
        let shelves = match number % 2 {
            0 => vec![(AXIS - room / 2, room / 2 * 2 + 1)],
            _ => {
                let width = room - gap - hole + site.random.pick(&[0, gap + 2]);
                vec![(AXIS - hole - width, width), (AXIS + hole + 1, width)]
            }
        };
        for (left, width) in shelves.into_iter().filter(|shelf| shelf.1 >= 2 && room > 2) {
            site.terrain.fill(Rect::new(left, y, width, thickness));
            site.spots.push(Rect::new(left, y - 2, width, 2).centre());
        }
    }
    site.trim_with(&[Trim::Bevelled, Trim::Shallow, Trim::Curved]);
}
