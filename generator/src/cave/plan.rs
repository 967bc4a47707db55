//! Architectures: where a cave's rooms are, and which is entered from which.

use super::grid::{Area, SIDES};
use crate::random::Random;

/// The least height and width of a room.
const LEAST: (i32, i32) = (4, 5);

pub(super) struct Plan {
    /// What a cave of this shape may be called.
    pub(super) nouns: &'static [&'static str],
    /// In the order of a visit. The first has the player, and the last the exit.
    pub(super) sites: Vec<Site>,
    /// Open ground, which the rooms without walls share.
    pub(super) field: Option<Area>,
}

/// The place of a room.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) area: Area,
    /// The earlier room that it is entered from, and where along their wall. Rooms on the field have none.
    pub(super) entry: Option<(usize, Along)>,
    /// An earlier room of the same size, which it repeats.
    pub(super) twin: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Along {
    Start,
    Middle,
    End,
}

impl Site {
    fn open(area: Area) -> Site {
        Site { area, entry: None, twin: None }
    }

    fn behind(parent: usize, along: Along, area: Area) -> Site {
        Site { area, entry: Some((parent, along)), twin: None }
    }

    fn like(self, twin: usize) -> Site {
        Site { twin: Some(twin), ..self }
    }
}

type Architecture = fn(Area, &mut Random) -> Plan;

/// Each with the least height and width that it needs.
const ARCHITECTURES: [(Architecture, (i32, i32)); 8] = [
    (chambers, (5, 15)),
    (chambers, (13, 17)),
    (hall, (14, 19)),
    (terraces, (9, 9)),
    (shafts, (9, 17)),
    (rings, (17, 19)),
    (garden, (17, 19)),
    (arena, (5, 9)),
];

impl Plan {
    /// A plan of at most this size, in the middle of the cave. `style` picks the architecture.
    pub(super) fn new(height: i32, width: i32, style: u32, random: &mut Random) -> Plan {
        let width = odd(width);
        let frame = Area::new((16 - (height + 1) / 2, height), (15 - width / 2, width));
        let fitting =
            ARCHITECTURES.iter().filter(|(_, least)| least.0 <= height && least.1 <= width);
        let fitting = Vec::from_iter(fitting);
        fitting[style as usize % fitting.len()].0(frame, random)
    }
}

/// Rooms of many sizes, joined as a tree.
fn chambers(frame: Area, random: &mut Random) -> Plan {
    let count = |length: i32, random: &mut Random| match length {
        ..12 => 1,
        12..23 => 2,
        _ => random.between(2, 3),
    };
    let (down, across) = (count(frame.height, random), count(frame.width, random));
    let rows = split((frame.top, frame.height), down, LEAST.0 + 1, &[1, 3, 3, 4], random);
    let columns = split((frame.left, frame.width), across, LEAST.1 + 1, &[1, 4, 5, 6, 8], random);
    let (mut sites, mut seen) = (Vec::new(), Vec::new());
    let mut pending = vec![((0, random.between(0, across - 1)), None)];
    while let Some(((row, column), parent)) = pending.pop() {
        if seen.contains(&(row, column)) || seen.len() == 6 {
            continue;
        }
        seen.push((row, column));
        let mut area = Area::new(rows[row as usize], columns[column as usize]);
        // Outer walls move in, so that the outline is ragged.
        let lower = random.between(0, (area.height - LEAST.0 - 1).clamp(0, 3));
        let narrower =
            area.width - odd(area.width - random.between(0, (area.width - 7).clamp(0, 3)));
        (area.height, area.width) = (area.height - lower, area.width - narrower);
        area.top += if row == 0 { lower } else { 0 };
        area.left += if column == 0 { narrower } else { 0 };
        let along = random.pick(&[Along::Start, Along::Middle, Along::End]);
        sites.push(Site { area, entry: parent.map(|parent| (parent, along)), twin: None });
        let is_side_room =
            seen.len() > 1 && seen.len() < 5 && pending.len() > 1 && random.chance(50);
        let mut next = SIDES.map(|(down, right)| (row + down, column + right));
        random.shuffle(&mut next);
        let inside =
            next.into_iter().filter(|&cell| Area::new((0, down), (0, across)).contains(cell));
        pending.extend(inside.filter(|_| !is_side_room).map(|cell| (cell, Some(sites.len() - 1))));
    }
    Plan {
        nouns: &["chambers", "cellars", "burrow", "grottoes", "warren", "rooms", "caves", "mines"],
        sites,
        field: None,
    }
}

/// A nave with a wing on each side, and a crypt under it.
fn hall(frame: Area, random: &mut Random) -> Plan {
    let (floor, crypt_height) = (random.pick(&[1, 3, 4]), random.between(4, frame.height / 3));
    let height = frame.height - floor - crypt_height;
    let wall = if frame.width >= 25 { random.pick(&[1, 3, 4]) } else { 1 };
    let wing = odd((frame.width - 2 * wall - random.between(5, 7)) / 2);
    let nave = (frame.left + wing + wall, frame.width - 2 * (wing + wall));
    let mut sites = vec![Site::open(Area::new((frame.top, height), nave))];
    let drop = random.between(0, height / 3);
    let storeys = if height - drop >= 13 && random.chance(50) { 2 } else { 1 };
    for rows in split((frame.top + drop, height - drop), storeys, LEAST.0 + 1, &[1, 2], random) {
        let wing_at = |left| Site::behind(0, Along::Middle, Area::new(rows, (left, wing)));
        let mut pair = [wing_at(frame.left), wing_at(frame.right() - wing)];
        random.shuffle(&mut pair);
        sites.extend([pair[0], pair[1].like(sites.len())]);
    }
    let inset = random.between(0, wing - 1);
    let columns = (frame.left + inset, frame.width - 2 * inset);
    let crypt = Area::new((frame.bottom() - crypt_height, crypt_height), columns);
    sites.push(Site::behind(0, Along::Middle, crypt));
    Plan {
        nouns: &["hall", "temple", "palace", "crypt", "court", "chapel", "abbey", "manor"],
        sites,
        field: None,
    }
}

/// Long floors, one under another.
fn terraces(frame: Area, random: &mut Random) -> Plan {
    let count = (frame.height / 7).clamp(2, 4);
    let floors = split((frame.top, frame.height), count, LEAST.0, &[1, 3, 3, 4], random);
    let step = (frame.width - 9) / 2 / (count - 1);
    let (step, outline) = (random.between(step.min(1), step.min(4)), random.below(3));
    let floor = |(index, rows)| {
        let (above, below) = (index * step, (count - 1 - index) * step);
        let (left, right) = [(below, below), (above, above), (above, below)][outline];
        Area::new(rows, (frame.left + left, odd(frame.width - left - right)))
    };
    let mut areas = Vec::from_iter((0..).zip(floors).map(floor));
    if random.chance(25) {
        areas.reverse();
    }
    let nouns =
        &["terraces", "steps", "galleries", "seams", "ledges", "floors", "stairs", "layers"];
    Plan { nouns, sites: winding(areas, random), field: None }
}

/// Tall rooms, side by side.
fn shafts(frame: Area, random: &mut Random) -> Plan {
    let count = (frame.width / 8 + random.between(0, 1)).clamp(2, 4);
    let columns = split((frame.left, frame.width), count, LEAST.1, &[1, 3, 4, 5], random);
    let step = (frame.height - 7) / 2 / (count - 1);
    let (step, outline) = (random.between(step.min(1), step.min(4)), random.below(3));
    let shaft = |(index, (left, width)): (i32, (i32, i32))| {
        let (before, after) = (index * step, (count - 1 - index) * step);
        let off_centre = (before - after).abs();
        let (top, bottom) = [(before, after), (off_centre, 0), (0, 2 * after)][outline];
        Area::new((frame.top + top, frame.height - top - bottom), (left, width))
    };
    let mut areas = Vec::from_iter((0..).zip(columns).map(shaft));
    if random.chance(33) {
        areas.reverse();
    }
    let nouns = &["shafts", "wells", "chimneys", "towers", "pits", "pipes", "chasms", "columns"];
    Plan { nouns, sites: winding(areas, random), field: None }
}

/// A keep, and open ground all round it.
fn rings(frame: Area, random: &mut Random) -> Plan {
    let (deep, wide) = (random.between(4, (frame.height - 7) / 2).min(6), LEAST.1);
    let across = |top| Area::new((top, deep), (frame.left, frame.width));
    let rows = (frame.top + deep + 1, frame.height - 2 * deep - 2);
    let keep = Area::new(rows, (frame.left + wide + 1, frame.width - 2 * wide - 2));
    let sites = vec![
        Site::open(across(frame.top)),
        Site::open(Area::new(rows, (frame.left, wide))),
        Site::open(Area::new(rows, (frame.right() - wide, wide))).like(1),
        Site::open(across(frame.bottom() - deep)),
        Site::behind(random.pick(&[0, 3]), Along::Middle, keep),
    ];
    Plan {
        nouns: &["keep", "ring", "citadel", "cloister", "moat", "fortress", "circuit", "island"],
        sites,
        field: Some(frame),
    }
}

/// Beds that repeat each other in open ground, and a cellar under them.
fn garden(frame: Area, random: &mut Random) -> Plan {
    let (floor, cellar_height) = (random.pick(&[1, 3, 4]), LEAST.0);
    let field = Area { height: frame.height - floor - cellar_height, ..frame };
    let (down, across) = (if field.height >= 13 { 2 } else { 1 }, 3);
    let (height, width) = ((field.height + 1) / down - 1, odd((field.width + 1) / across - 1));
    let middle = field.width - 2 * (width + 1);
    let columns =
        [(field.left, width), (field.left + width + 1, middle), (field.right() - width, width)];
    let mut sites = Vec::new();
    for top in [field.top, field.bottom() - height].into_iter().take(down as usize) {
        let [left, middle, right] = columns.map(|it| Site::open(Area::new((top, height), it)));
        sites.extend([left, middle, right.like(sites.len())]);
    }
    let inset = random.between(0, width);
    let columns = (frame.left + inset, frame.width - 2 * inset);
    let cellar = Area::new((frame.bottom() - cellar_height, cellar_height), columns);
    sites.push(Site::behind(sites.len() - 2, Along::Middle, cellar));
    Plan {
        nouns: &["garden", "fields", "allotment", "park", "estate", "orchard", "farm", "meadows"],
        sites,
        field: Some(field),
    }
}

/// One great room, with a small one beside it if there is space.
fn arena(frame: Area, random: &mut Random) -> Plan {
    let nouns = &["cavern", "hollow", "quarry", "vault", "den", "dig", "lair", "lode"];
    let wall = random.pick(&[1, 3, 4, 5]);
    let (height, width) = (odd(frame.height.min(15)), odd(frame.width - wall - LEAST.1));
    if width < 11 || height < 7 {
        return Plan { nouns, sites: vec![Site::open(frame)], field: None };
    }
    let (top, closet_height) = (frame.centre().0 - height / 2, random.between(5, 7));
    let (left, closet_left) = random
        .pick(&[(frame.left, frame.left + width + wall), (frame.right() - width, frame.left)]);
    let closet = Area::new((top + height - closet_height, closet_height), (closet_left, LEAST.1));
    let great = Site::open(Area::new((top, height), (left, width)));
    Plan { nouns, sites: vec![great, Site::behind(0, Along::End, closet)], field: None }
}

/// A chain of rooms, each left at the other end from its entrance.
fn winding(areas: Vec<Area>, random: &mut Random) -> Vec<Site> {
    let first = random.below(2);
    let site = |(index, area)| match index {
        0 => Site::open(area),
        _ => Site::behind(index - 1, [Along::Start, Along::End][(first + index) % 2], area),
    };
    areas.into_iter().enumerate().map(site).collect()
}

/// Cuts a stretch, given by its start and length, into rooms with walls between. A thick wall has
/// space for a puzzle.
fn split(
    (mut start, length): (i32, i32),
    count: i32,
    least: i32,
    walls: &[i32],
    random: &mut Random,
) -> Vec<(i32, i32)> {
    let mut spare = length - count * (least + 1) + 1;
    let mut parts = vec![(least, 1); count as usize];
    for (_, wall) in &mut parts[1..] {
        let fitting = walls.iter().copied().filter(|&wall| wall == 1 || wall - 1 <= spare);
        *wall = random.choose(&Vec::from_iter(fitting)).unwrap_or(1);
        spare -= *wall - 1;
    }
    parts[0].1 = 0;
    while spare > 0 {
        parts[random.below(count as usize)].0 += spare.min(2);
        spare -= 2;
    }
    let place = |(size, wall)| {
        start += wall + size;
        (start - size, size)
    };
    parts.into_iter().map(place).collect()
}

/// The number or the one before. A room of odd width has a middle column.
fn odd(number: i32) -> i32 {
    (number - 1) | 1
}
