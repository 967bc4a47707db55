//! Landscapes: hills and caverns.

use super::super::geometry::{AXIS, CELL, Cell, MAP, Rect, Side};
use super::super::object::Kind;
use super::super::outline::Outline;
use super::super::trim::Trim;
use super::Site;

/// The steps that a line of hills can take, from the steepest rise to the steepest fall.
const SLOPES: [(i32, i32); 7] = [(1, -2), (1, -1), (2, -1), (2, 0), (2, 1), (1, 1), (1, 2)];

/// Rolling ground under a jagged roof. A tall frame has a second valley, over a band of rock.
pub(super) fn hills(site: &mut Site) {
    let frame = site.frame;
    let decks = if frame.height >= 19 && site.random.chance(65) { 2 } else { 1 };
    let depth = frame.height / decks;
    for deck in 0..decks {
        let (top, bottom) = (frame.y + deck * (depth + 1), frame.y + (deck + 1) * depth + deck);
        let roof = ridge(site, top, top + depth / 3, true);
        let ground = ridge(site, bottom - depth * 2 / 5, bottom, false);
        for &(x, y) in ground.iter().skip(2).step_by(3) {
            site.spots.push(Cell::new(x, y - 3).centre());
        }
        site.terrain.carve(Outline(roof.into_iter().chain(ground.into_iter().rev()).collect()));
    }
    if decks == 2 {
        let left = site.random.pick(&[1, 1, 4, AXIS - 1]);
        let shaft = Rect::new(left, frame.y + depth / 2, 3, depth + 1);
        site.terrain.carve(shaft);
        let blocks = shaft.centre().offset(0, 2 * CELL).row(Side::Down, 3, 3 * CELL);
        site.aids.extend(blocks.filter(|_| left > 1).map(|at| Kind::BounceBlock.at(at)));
        site.trim_with(&[Trim::Bevelled, Trim::Steep]);
    }
}

/// A line across the map between two rows. Unless it is jagged, its slope changes by one step at a time.
fn ridge(site: &mut Site, top: i32, bottom: i32, is_jagged: bool) -> Vec<(i32, i32)> {
    let (mut x, mut y) = (MAP.x, site.random.between(top, bottom));
    let (mut points, mut slope, mut aim) = (vec![(x, y)], 3, 3);
    while x < MAP.right() {
        if slope == aim && site.random.chance(60) {
            let is_low = 2 * y > top + bottom;
            aim = if is_low { site.random.between(0, 3) } else { site.random.between(3, 6) };
        }
        slope = if is_jagged { aim } else { slope + (aim - slope).signum() };
        while !(top..=bottom).contains(&(y + SLOPES[slope as usize].1)) {
            slope += (3 - slope).signum();
            aim = slope;
        }
        let (across, down) = SLOPES[slope as usize];
        (x, y) = (x + across, y + down);
        points.push((x, y));
    }
    points
}

/// A winding chain of uneven hollows.
pub(super) fn cavern(site: &mut Site) {
    let frame = site.frame;
    let right = if site.is_mirrored { AXIS + 3 } else { frame.right() };
    let (mut x, mut floor, mut way) = (frame.x, frame.bottom(), 1);
    let mut last: Option<Rect> = None;
    while floor >= frame.y + 4 {
        let (width, height) = (site.random.between(6, 10), site.random.between(4, 6));
        let bottom = (floor - site.random.between(0, 2)).max(frame.y + height);
        let hollow = Rect::new(x.clamp(frame.x, right - width), bottom - height, width, height);
        let cuts = [3, 3, 2, 2].map(|most: i32| site.cut(most.min(height / 2)));
        site.terrain.carve(Outline::with_corners(hollow, cuts));
        site.spots.push(hollow.centre());
        if let Some(last) = last {
            let [from, to] = [last, hollow].map(|it| it.middle(3, 2));
            site.terrain.carve(from.joined(Rect { y: from.y, ..to }));
            site.terrain.carve(to.joined(Rect { y: from.y, ..to }));
            let step = Cell::new(to.x + 1, from.y).centre();
            site.aids.extend((from.y - to.y > 3).then_some(Kind::BounceBlock.at(step)));
        }
        last = Some(hollow);
        if (way > 0 && hollow.right() >= right) || (way < 0 && hollow.x <= frame.x) {
            (x, floor, way) = (hollow.x, floor - site.random.between(7, 8), -way);
        } else {
            x = hollow.x + way * site.random.between(6, 9);
        }
    }
    site.trim_with(&[Trim::Shallow, Trim::Bevelled, Trim::Steep]);
    roughen(site);
}

/// Breaks up straight ceilings, walls and floors with spikes and bumps.
fn roughen(site: &mut Site) {
    for face in site.terrain.faces().into_iter().filter(|face| face.length >= 2) {
        let bumps: [&[&str]; 3] = match face.rock {
            Side::Up => [&["HI"], &["4I"], &["@A"]],
            Side::Down if face.length > 4 => [&["?>"], &["?2"], &["3>"]],
            Side::Down => continue,
            Side::Left => [&["F", "I"], &["2", "I"], &["F", "5"]],
            Side::Right => [&["G", "H"], &["3", "H"], &["G", "4"]],
        };
        for place in (0..face.length - 1).step_by(3) {
            let has_room = |at| site.terrain.room(face.cell(at), face.rock.opposite()) >= 2;
            if has_room(place) && has_room(place + 1) && site.random.chance(75) {
                site.terrain.stamp(face.cell(place), site.random.pick(&bumps));
            }
        }
    }
}
