//! Places that make the way wind: sloping tunnels, a slalom of thin walls, and bent pipes.

use super::super::geometry::{AXIS, Cell, Rect, Side};
use super::super::outline::{Cut, Outline};
use super::super::trim::Trim;
use super::{Site, spread};

/// Ramps that zigzag up through the rock, with a room at each turn.
pub(super) fn tunnels(site: &mut Site) {
    let frame = site.frame;
    let (bore, size) = (site.random.between(2, 3), site.random.between(5, 7));
    let ramp = site.random.pick(&[(2, 1), (2, 1), (1, 1)]);
    let vault = site.cut(2);
    let right = if site.is_mirrored { AXIS + size / 2 + 1 } else { frame.right() };
    let (mut floor, mut is_left) = (frame.bottom(), site.random.chance(50));
    let mut rooms: Vec<Rect> = Vec::new();
    while floor - 4 >= frame.y {
        let inset = if site.is_mirrored { 0 } else { site.random.between(0, 3) };
        let x = if is_left { frame.x + inset } else { right - size - inset };
        let room = Rect::new(x, floor - 4, size, 4);
        if let Some(&below) = rooms.last() {
            let (from, to) = (below.x + size / 2, x + size / 2);
            let (way, steps) = ((to - from).signum(), below.bottom() - floor);
            let slack = (to - from).abs() - steps * ramp.0;
            let foot = from + way * site.random.between(slack / 3, slack * 2 / 3);
            let ground = [
                (from, below.bottom()),
                (foot, below.bottom()),
                (foot + way * steps * ramp.0, floor),
                (to, floor),
            ];
            let roof = ground.iter().rev().map(|&(x, y)| (x, y - bore));
            site.terrain.carve(Outline(ground.into_iter().chain(roof).collect()));
            let middle = foot + way * steps * ramp.0 / 2;
            site.spots.push(Rect::new(middle, floor + steps / 2 - bore, 0, bore).centre());
        }
        site.terrain.carve(Outline::cut(room, vault, Cut::Square));
        site.spots.push(room.centre());
        rooms.push(room);
        let rise = if site.is_mirrored { 8 / ramp.0 } else { site.random.between(4, 6) };
        (floor, is_left) = (floor - rise.min(6), !is_left);
    }
}

/// Walls that reach from the floor and the ceiling in turn, so that the way goes up and down.
pub(super) fn slalom(site: &mut Site) {
    let frame = site.frame;
    site.terrain.carve(frame);
    let (wall, bay) =
        site.random.pick(&[("OQ", 2), ("OQ", 3), ("O", 3), ("Q", 3), ("1", 3), ("1", 4)]);
    let (width, swell) = (wall.len() as i32, site.random.between(0, frame.height / 3));
    let (is_hollow, has_rungs) = (site.random.chance(50), site.is_gentle || site.random.chance(40));
    let lefts = spread(frame.x + bay, frame.width - 2 * bay, width, bay);
    for (number, x) in (site.random.between(0, 1)..).zip(lefts) {
        let off_axis = (x - AXIS).abs() * swell / 13;
        let gap = 2 + if is_hollow { swell - off_axis } else { off_axis };
        let is_standing = number % 2 == 0;
        let top = if is_standing { frame.y + gap } else { frame.y };
        let bottom = top + frame.height - gap;
        (top..bottom).for_each(|y| site.terrain.stamp(Cell::new(x, y), &[wall]));
        let cap = if is_standing { (top, "11") } else { (bottom - 1, "PP") };
        site.terrain.stamp(Cell::new(x, cap.0), &[&cap.1[..wall.len()]]);
        if is_standing && has_rungs {
            site.add_ladder(x - 1, top + 1, frame.bottom());
        }
        if is_standing && site.is_gentle {
            site.add_ladder(x + width, top + 1, frame.bottom());
        }
        let lane = Rect::new(x + width, frame.y, bay, frame.height);
        site.spots.extend(lane.centre().row(Side::Down, 3, frame.height * 8));
    }
    site.trim_with(&[Trim::Curved, Trim::Bevelled, Trim::Square]);
}

/// Thin walls bent into cups, hooks and brackets of many sizes.
pub(super) fn pipes(site: &mut Site) {
    let frame = site.frame;
    site.terrain.carve(frame);
    let mut boxes: Vec<Rect> = Vec::new();
    for attempt in 0..200 {
        // The large ones go in first.
        let most = 13 - attempt / 25;
        let (width, height) = (site.random.between(5, most), site.random.between(3, most * 2 / 3));
        let mut x = site.random.between(frame.x - 1, frame.right() - width + 1);
        let y = site.random.between(frame.y + 2, frame.bottom() - height - 2);
        if site.is_mirrored && x + width >= AXIS {
            x = AXIS - width / 2;
        }
        let block = Rect::new(x, y, width | i32::from(site.is_mirrored), height);
        if boxes.iter().any(|other| other.overlaps(block.shrunk(-2))) {
            continue;
        }
        let inner = block.shrunk(1);
        let (up, down) = (Rect { y, ..inner }, Rect { y: y + 2, ..inner });
        let (left, right) = (Rect { x, ..inner }, Rect { x: x + 2, ..inner });
        let mouths = [up, up, down, left, right, up.joined(left), up.joined(right)];
        site.terrain.fill(block);
        site.terrain.carve(inner.joined(site.random.pick(&mouths)));
        site.spots.push(inner.centre());
        boxes.push(block);
    }
    site.trim_with(&[Trim::Curved, Trim::Curved, Trim::Bevelled]);
}
