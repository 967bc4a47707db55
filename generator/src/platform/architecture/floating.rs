//! Open air with things in it: islands, a repeated motif, or steps across a chasm.

use super::super::geometry::{AXIS, CELL, Cell, Rect, Side};
use super::super::object::Kind;
use super::super::outline::{Cut, Outline};
use super::{Site, spread};

/// Small shapes, in N's tile symbols.
const MOTIFS: [&[&str]; 18] = [
    &[";:", "<="],
    &["32", "45"],
    &["76", "89"],
    &["11", "<="],
    &[";1", "1="],
    &["?CB>", "@DEA"],
    &["GF", "KJ", "LM", "HI"],
    &["K1J", "L1M"],
    &[";1:", "<1="],
    &["6 7", "<1="],
    &[";1:", "9 8"],
    &["111", "819"],
    &["415"],
    &["31115"],
    &["716", "111", "819"],
    &["312", "111", "415"],
    &["NNN", "H1I"],
    &["ONQ", "<1="],
];

/// Flat-topped islands, each within a jump of an earlier one.
pub(super) fn islands(site: &mut Site) {
    site.hollow();
    let frame = site.frame;
    let (keel, has_crowns) = (site.random.between(0, 3), site.random.chance(35));
    let mut islands = vec![Rect { y: frame.bottom(), height: 1, ..frame }];
    for _ in 0..150 {
        let from = islands[site.random.below(islands.len())];
        let width = site.random.pick(&[3, 4, 5, 5, 6, 7, 9]);
        let mut x = site.random.between(from.x - width - 4, from.right() + 4);
        if site.is_mirrored && x + width >= AXIS {
            x = AXIS - width / 2;
        }
        let (depth, cut) = match keel {
            0 if width >= 4 => (width / 4, Cut::Shallow(width / 4)),
            1 if width <= 5 => (2, Cut::Steep(1)),
            2 => (width.min(6) / 2, Cut::Round(width.min(6) / 2)),
            _ => (width.min(5) / 2, Cut::Bevel(width.min(5) / 2)),
        };
        let island = Rect::new(x, from.y - site.random.between(1, 4), width, depth);
        let air = Rect::new(x - 1, island.y - 2, width + 2, depth + 3);
        let is_free = air.cells().all(|cell| site.terrain.is_empty(cell))
            && !islands[1..].iter().any(|other| other.overlaps(island.shrunk(-2)));
        if is_free && (!site.is_mirrored || x + width < AXIS || width % 2 == 1) {
            site.terrain.fill(Outline::cut(island, Cut::Square, cut));
            if has_crowns && width >= 5 {
                site.terrain.stamp(Cell::new(x, island.y - 1), &["6"]);
                site.terrain.stamp(Cell::new(island.right() - 1, island.y - 1), &["7"]);
            }
            site.spots.push(Rect::new(x, island.y - 3, width, 3).centre());
            islands.push(island);
        }
    }
}

/// One or two shapes in rows, with a few left out.
pub(super) fn motifs(site: &mut Site) {
    site.hollow();
    let frame = site.frame;
    let first = site.random.pick(&MOTIFS);
    let (width, height) = (first[0].len() as i32, first.len() as i32);
    // The axis would cut a shape of even width off its middle.
    site.is_mirrored &= width % 2 == 1;
    let alike =
        MOTIFS.into_iter().filter(|it| (it[0].len(), it.len()) == (first[0].len(), first.len()));
    let second = site.random.choose(&Vec::from_iter(alike)).unwrap_or(first);
    let (gap, headroom) = (site.random.pick(&[2, 4]) + width % 2, site.random.between(1, 2));
    let headroom = if gap < 4 || height == 1 { 2 } else { headroom };
    let is_staggered = headroom == 1 || site.random.chance(70);
    let missing = site.random.pick(&[0, 0, 15, 30]);
    let lefts = spread(frame.x - width - gap, frame.width + 2 * (width + gap), width, gap);
    let rows = (frame.y + 2..=frame.bottom() - height - 1).rev();
    for (row, y) in (0..).zip(rows.step_by((height + headroom) as usize)) {
        let shift = if is_staggered { row % 2 * (width + gap) / 2 } else { 0 };
        for left in &lefts {
            let block = Rect::new(left + shift, y, width, height);
            if !block.shrunk(-1).cells().all(|cell| site.terrain.is_empty(cell)) {
                continue;
            } else if site.random.chance(missing) {
                site.aids.push(Kind::BounceBlock.at(block.centre()));
            } else {
                site.terrain.stamp(Cell::new(block.x, y), [first, second][row as usize % 2]);
            }
            site.spots.push(block.centre().offset((width + gap) * CELL / 2, 0));
        }
    }
}

/// Two cliffs with ledges, and rows of bounce blocks or platforms between them.
pub(super) fn chasm(site: &mut Site) {
    site.hollow();
    let frame = site.frame;
    let (cliff, pitch) = (site.random.between(3, 5), site.random.between(5, 7));
    let slope = site.cut(cliff - 1);
    for (x, side) in [(frame.x, 0), (frame.right() - cliff, 1)] {
        let lowest = frame.bottom() - site.random.between(2, 4);
        for (number, y) in (frame.y + 3..=lowest).rev().step_by(pitch as usize).enumerate() {
            let mut cuts = [Cut::Square; 4];
            cuts[2 + side] = if number == 0 { Cut::Square } else { slope };
            let depth = if number == 0 { frame.bottom() - y } else { (cliff - 1).min(pitch - 2) };
            site.terrain.fill(Outline::with_corners(Rect::new(x, y, cliff, depth), cuts));
            site.spots.push(Rect::new(x, y - 2, cliff, 2).centre());
        }
    }
    let kind = site.random.pick(&[Kind::BounceBlock, Kind::BounceBlock, Kind::OneWay]);
    let (stride, length) = (site.random.pick(&[4, 6]), site.random.pick(&[1, 1, 2, 3]));
    let count = (frame.width - 2 * cliff) / stride;
    let has_pier = site.random.chance(50);
    for (row, y) in (0..).zip((frame.y + 3..frame.bottom() - 1).rev().step_by(3)) {
        let middle = Cell::new(AXIS, y).centre();
        for step in middle.row(Side::Right, count - row % 2, stride * CELL) {
            let length = if stride > 4 { length } else { 1 };
            site.aids.extend(step.row(Side::Right, length, CELL).map(|at| kind.at(at)));
            site.spots.push(step.offset(0, -3 * CELL / 2));
        }
    }
    if has_pier {
        let pier = frame.middle(site.random.pick(&[5, 7]), 3);
        site.terrain.fill(Outline::cut(pier, Cut::Square, Cut::Bevel(2)));
    }
    site.trim();
}
