//! Many spaces that are joined by passages: mazes, chambers and suites.

use super::super::geometry::{AXIS, Cell, Rect, Side};
use super::super::outline::{Cut, Outline};
use super::super::trim::Trim;
use super::{Site, spread};
use crate::random::Random;

/// Corridors of one width.
pub(super) fn maze(site: &mut Site) {
    let sizes = [(2, 2, 1), (3, 2, 1), (3, 3, 1), (3, 2, 2), (3, 3, 2), (4, 3, 1), (2, 2, 2)];
    let (width, height, wall) = site.random.pick(&sizes);
    let (rooms, links) = grid(site, (width, height), wall);
    for (one, other) in links {
        site.terrain.carve(one.joined(other));
    }
    site.spots.extend(rooms.iter().map(|room| room.centre()));
    site.trim_with(&[Trim::Curved, Trim::Curved, Trim::Bevelled, Trim::Shallow]);
}

/// Shaped rooms in thick rock, with narrow passages between them.
pub(super) fn chambers(site: &mut Site) {
    let size = site.random.pick(&[(5, 4), (5, 5), (7, 4), (7, 5), (9, 5), (9, 6), (7, 6)]);
    let wall = site.random.between(1, 3);
    let (rooms, links) = grid(site, size, wall);
    let vault = site.cut(size.1.min(size.0 - 1) / 2 + i32::from(size == (7, 5)));
    let (headroom, foot) =
        (site.random.between(1, 2), site.random.pick(&[Cut::Square, Cut::Bevel(1)]));
    for &room in &rooms {
        site.terrain.carve(Outline::cut(room, vault, foot));
        site.spots.push(room.centre());
    }
    for (one, other) in links {
        let both = one.joined(other);
        if one.y == other.y {
            let (left, width) = (both.x + size.0 / 2, both.width - size.0);
            site.terrain.carve(Rect::new(left, both.bottom() - headroom, width + 1, headroom));
        } else {
            let shaft = both.middle(2 * headroom - 1, both.height);
            site.terrain.carve(shaft);
            site.add_ladder(shaft.centre().cell().x, both.y + size.1, both.bottom());
        }
    }
    site.trim_with(&[Trim::Square, Trim::Square, Trim::Curved]);
}

/// A floor plan of unequal rooms, made by dividing the frame again and again.
pub(super) fn suites(site: &mut Site) {
    site.terrain.carve(site.frame);
    let wall = site.random.pick(&[1, 1, 2]);
    divide(site, site.frame, wall);
    site.trim();
}

fn divide(site: &mut Site, room: Rect, wall: i32) {
    let Rect { x, y, width, height } = room;
    let (is_wide, is_tall) = (width >= 12 + wall, height >= 8 + wall);
    let opening = site.random.between(1, 3);
    if is_wide && (!is_tall || width > 2 * height || site.random.chance(40)) {
        let left = site.random.between(5, width - wall - 5);
        site.terrain.fill(Rect::new(x + left, y, wall, height - opening.min(2)));
        divide(site, Rect { width: left, ..room }, wall);
        divide(site, Rect::new(x + left + wall, y, width - left - wall, height), wall);
    } else if is_tall {
        let upper = site.random.between(3, height - wall - 3);
        let hatch = opening.max(2);
        let is_left = site.random.chance(50);
        site.terrain.fill(Rect::new(
            if is_left { x + hatch } else { x },
            y + upper,
            width - hatch,
            wall,
        ));
        site.add_ladder(if is_left { x } else { room.right() - 1 }, y + upper, room.bottom());
        divide(site, Rect { height: upper, ..room }, wall);
        divide(site, Rect::new(x, y + upper + wall, width, height - upper - wall), wall);
    } else {
        if width >= 9 && height >= 5 {
            let shelf = format!("@{}A", "P".repeat(width as usize - 8));
            site.terrain.stamp(Cell::new(x + 3, room.bottom() - 2), &[&shelf]);
        }
        site.spots.push(Rect { height: height.min(5), ..room }.centre());
    }
}

/// Rooms of one size in rows and columns, and the pairs of them to join: a tree, and a few loops.
fn grid(site: &mut Site, (width, height): (i32, i32), wall: i32) -> (Vec<Rect>, Vec<(Rect, Rect)>) {
    let frame = site.frame;
    let mut lefts = spread(frame.x, frame.width, width, wall);
    let tops = spread(frame.y, frame.height, height, wall);
    // A mirrored level needs only its left half, and a room or a link on the axis.
    lefts.retain(|&left| !site.is_mirrored || left <= AXIS);
    let room = |at: Cell| Rect::new(lefts[at.x as usize], tops[at.y as usize], width, height);
    let places = Rect::new(0, 0, lefts.len() as i32, tops.len() as i32);
    let links = passages(places, site.random).into_iter();
    let mut links = Vec::from_iter(links.map(|(one, other)| (room(one), room(other))));
    if site.is_mirrored {
        let row = site.random.between(0, places.height - 1);
        let last = room(Cell::new(places.width - 1, row));
        links.push((last, Rect { x: 2 * AXIS + 1 - last.right(), ..last }));
    }
    (places.cells().map(room).collect(), links)
}

/// A depth-first walk that likes to go sideways, since running is more fun than climbing.
fn passages(places: Rect, random: &mut Random) -> Vec<(Cell, Cell)> {
    let first = Cell::new(random.between(0, places.width - 1), places.height - 1);
    let (mut trail, mut seen, mut links) = (vec![first], vec![first], Vec::new());
    while let Some(&here) = trail.last() {
        let ways = [Side::Left, Side::Right, Side::Left, Side::Right, Side::Up, Side::Down];
        let mut around = Vec::from(ways.map(|side| here.next(side)));
        around.retain(|&next| places.contains(next));
        let fresh = Vec::from_iter(around.iter().copied().filter(|next| !seen.contains(next)));
        if let Some(next) = random.choose(&fresh) {
            links.push((here, next));
            seen.push(next);
            trail.push(next);
        } else {
            links.extend(random.choose(&around).filter(|_| random.chance(15)).map(|it| (here, it)));
            trail.pop();
        }
    }
    links
}
