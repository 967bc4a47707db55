//! Gold. A little marks the way, and most lies off it, where it tempts.

use super::super::geometry::{CELL, Point, Side};
use super::super::object::Kind;
use super::super::terrain::Face;
use super::Furnisher;
use super::figure::Figure;

/// How a pattern is laid on a level.
#[derive(Clone, Copy)]
enum Setting {
    /// A figure on each spot.
    Spots,
    /// A figure over each floor.
    Heaps,
    /// A line along each floor, wall or ceiling with rock on one of these sides.
    Lines(&'static [Side]),
    /// The curve of a jump over each long floor.
    Arcs,
    /// A line that follows the ground under each spot, up and down its slopes.
    Trails,
    /// A great pile in each pit.
    Piles,
}

const SETTINGS: [Setting; 10] = [
    Setting::Trails,
    Setting::Piles,
    Setting::Spots,
    Setting::Spots,
    Setting::Spots,
    Setting::Heaps,
    Setting::Lines(&[Side::Down]),
    Setting::Lines(&[Side::Up]),
    Setting::Lines(&[Side::Left, Side::Right]),
    Setting::Arcs,
];

impl Furnisher<'_> {
    /// Gives how many pieces it has placed.
    pub(super) fn add_gold(&mut self) -> usize {
        let (before, wanted) = (self.level.objects.len(), self.random.between(22, 56) as usize);
        let figure = Figure::of_gold(self.random);
        // A dead end that has no exit in it must have something.
        for vault in self.level.vaults.clone() {
            self.add_hoard(&Figure::SQUARE.around(vault.centre()));
        }
        let mut settings = SETTINGS;
        self.random.shuffle(&mut settings);
        for setting in settings {
            let placed = self.level.objects.len() - before;
            if placed >= wanted * 3 / 4 {
                break;
            }
            let mut patterns = self.patterns(setting, figure);
            self.random.shuffle(&mut patterns);
            patterns.sort_by_cached_key(|pattern| -self.route.detour(middle(pattern)).min(3));
            // Every third comes from the other end of that order, which is on the way.
            let mut patterns = patterns.into_iter();
            for turn in 0.. {
                let next = if turn % 3 == 2 { patterns.next_back() } else { patterns.next() };
                let has_room = self.level.objects.len() - before < wanted;
                let Some(pattern) = next.filter(|_| has_room) else { break };
                self.add_hoard(&pattern);
            }
        }
        self.level.objects.len() - before
    }

    fn add_hoard(&mut self, pattern: &[Point]) {
        let pieces = pattern.iter().map(|&at| Kind::Gold.at(at));
        let mut images = pieces.clone().flat_map(|piece| self.level.with_image(piece));
        let is_alone = self.hoards.iter().all(|hoard| hoard.distance(middle(pattern)) >= 3 * CELL);
        if is_alone && images.all(|piece| self.is_reached(piece.at)) && self.level.place(pieces) {
            let hoard = Kind::Gold.at(middle(pattern));
            self.hoards.extend(self.level.with_image(hoard).map(|image| image.at));
        }
    }

    fn patterns(&mut self, setting: Setting, figure: Figure) -> Vec<Vec<Point>> {
        match setting {
            Setting::Spots => self.level.spots.iter().map(|&spot| figure.around(spot)).collect(),
            Setting::Heaps => {
                let floors = self.faces(&[Side::Down], 2).into_iter();
                floors.map(|floor| figure.around(floor.middle(figure.height() / 2 + 6))).collect()
            }
            Setting::Lines(sides) => {
                let (gap, most) = (self.random.pick(&[12, 12, 24]), self.random.between(5, 10));
                let lines = self.faces(sides, 3).into_iter().map(|face| {
                    let count = ((face.length - 1) * CELL / gap + 1).min(most);
                    face.middle(12).row(face.along(), count, gap).collect()
                });
                lines.collect()
            }
            Setting::Trails => {
                let trail =
                    |spot: &Point| self.follow(spot.row(Side::Right, 7, 18), Side::Down, 12);
                self.level.spots.iter().map(trail).filter(|trail| trail.len() == 7).collect()
            }
            Setting::Piles => {
                let is_pit = |floor: &Face| {
                    let is_walled = |place| !self.level.terrain.is_empty(floor.cell(place));
                    floor.length <= 4 && is_walled(-1) && is_walled(floor.length)
                };
                let piles = self.faces(&[Side::Down], 2).into_iter().filter(is_pit).map(|pit| {
                    let layer =
                        |up| pit.middle(6 + 12 * up).row(Side::Right, 2 * pit.length - up, 12);
                    (0..4).flat_map(layer).collect()
                });
                piles.collect()
            }
            Setting::Arcs => {
                let arcs = self.faces(&[Side::Down], 6).into_iter().map(|floor| {
                    let top = floor.middle(54);
                    (-3..=3).map(|place| top.offset(18 * place, 4 * place * place)).collect()
                });
                arcs.collect()
            }
        }
    }
}

fn middle(pattern: &[Point]) -> Point {
    let sum = pattern.iter().fold(Point { x: 0, y: 0 }, |sum, at| sum.offset(at.x, at.y));
    let count = pattern.len().max(1) as i32;
    Point { x: sum.x / count, y: sum.y / count }
}
