//! Round places: domes, bowls and rings.

use super::super::geometry::{AXIS, CELL, Cell, Rect, Side};
use super::super::object::Kind;
use super::super::outline::{Cut, Outline};
use super::super::trim::Trim;
use super::{Site, spread};

/// One great dome with bowls hung in it, or a cluster of round rooms.
pub(super) fn domes(site: &mut Site) {
    if site.random.chance(50) {
        great_dome(site)
    } else {
        bubbles(site)
    }
    site.trim_with(&[Trim::Curved, Trim::Square]);
}

fn great_dome(site: &mut Site) {
    let frame = site.frame;
    let vault = site.random.between(frame.height / 3, frame.height / 2);
    let foot = site.random.between(2, frame.height / 3);
    site.terrain.carve(Outline::cut(frame, Cut::Round(vault), Cut::Round(foot)));
    let bowls: [&[&str]; 4] = [
        &["2   3", "4B C5", " @PA "],
        &["6   7", "<111="],
        &["B> ?C", "@D1EA"],
        &["6     7", "4111115", " @D1EA "],
    ];
    let bowl = site.random.pick(&bowls).to_vec();
    let (width, height) = (bowl[0].len() as i32, bowl.len() as i32);
    let gap = site.random.pick(&[5, 7]);
    let rows = (frame.y + 3..=frame.bottom() - height - 2).rev().step_by(height as usize + 2);
    for (row, y) in (0..).zip(rows) {
        let shift = row % 2 * (width + gap) / 2;
        for x in (frame.x..=AXIS - width / 2 - shift).rev().step_by((width + gap) as usize) {
            let block = Rect::new(x, y, width, height);
            if block.shrunk(-1).cells().all(|cell| site.terrain.is_empty(cell)) {
                site.terrain.stamp(Cell::new(x, y), &bowl);
                site.spots.push(Cell::new(x + width / 2, y - 1).centre());
            }
        }
    }
}

fn bubbles(site: &mut Site) {
    let frame = site.frame;
    let size = site.random.pick(&[7, 9, 9, 11]).min(frame.height);
    let (wall, bore) = (site.random.pick(&[-1, 1, 1, 3]), site.random.between(2, 3));
    let mut above = None;
    for y in spread(frame.y, frame.height, size, wall.min(1)) {
        let lefts = spread(frame.x, frame.width, size, wall);
        for &x in &lefts {
            let (room, round) =
                (Rect::new(x, y, size, size), Cut::Round(size / 2 - 1 + size % 4 / 3));
            site.terrain.carve(Outline::cut(room, round, round));
            site.spots.push(room.centre().offset(0, -CELL / 2));
            let core = room.middle(3, 1);
            if x == lefts[0] {
                let tunnel = Rect::new(x + size / 2, y + size - bore - 1, AXIS - x, bore);
                site.terrain.carve(tunnel);
            }
            if size > 7 && (x + y) % 3 != 0 {
                site.terrain.stamp(Cell::new(core.x, core.y + 1), &["<1="]);
            }
            if let Some(top) = above.filter(|_| x == lefts[0] || site.random.chance(30)) {
                site.terrain.carve(Rect::new(core.x, top + size - 1, 3, y - top - size + 2));
                let steps = room.centre().offset(0, -2 * CELL).row(Side::Down, 2, 3 * CELL);
                site.aids.extend(steps.map(|at| Kind::BounceBlock.at(at)));
            }
        }
        above = Some(y);
    }
}

/// Walls within walls, each with a way in on another side.
pub(super) fn rings(site: &mut Site) {
    let (lane, roundness) = (site.random.between(2, 3), site.random.between(0, 7));
    let is_round = site.random.chance(60);
    let outline = |block: Rect, depth: i32| {
        let size = (roundness - depth * 3 / 5).clamp(0, block.height / 2 - 1);
        let cut = if is_round { Cut::Round(size) } else { Cut::Bevel(size) };
        Outline::cut(block, cut, cut)
    };
    let frame = site.frame;
    site.terrain.carve(outline(frame, 0));
    let (mut depth, mut turn) = (lane, site.random.between(0, 3));
    let thickness = if roundness > 2 { site.random.between(1, 2) } else { 1 };
    while frame.shrunk(depth).height >= 2 * thickness + 2 {
        let (outer, inner) = (frame.shrunk(depth), frame.shrunk(depth + thickness));
        site.terrain.fill(outline(outer, depth));
        site.terrain.carve(outline(inner, depth + thickness));
        let middle = outer.y + outer.height / 2;
        let (top, bottom) = (outer.y, inner.bottom());
        site.terrain.carve(match turn % 4 {
            0 => Rect::new(AXIS - 1, top, 3, thickness),
            2 => Rect::new(AXIS - 1, bottom, 3, thickness),
            1 if !site.is_mirrored => Rect::new(inner.right() - 1, middle, thickness + 1, 2),
            _ => Rect::new(outer.x, middle, thickness + 1, 2),
        });
        if turn % 4 == 2 {
            site.aids.push(Kind::OneWay.at(Cell::new(AXIS, outer.bottom()).centre()));
            site.aids.push(Kind::OneWay.at(Cell::new(AXIS, bottom).centre()));
        }
        for y in [outer.y - lane, outer.bottom()] {
            let middle = Rect::new(outer.x, y, outer.width, lane).centre();
            site.spots.extend(middle.row(Side::Right, 3, outer.width / 4 * CELL));
        }
        site.spots.push(Rect::new(outer.x - lane, outer.y, lane, outer.height).centre());
        depth += lane + thickness;
        turn += site.random.between(1, 2);
    }
    site.spots.push(frame.centre());
    site.trim_with(&[if is_round { Trim::Curved } else { Trim::Bevelled }]);
}
