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
    /// Each basin filled to its walls.
    Pools,
    /// A wide grid against each long floor or ceiling.
    Fields,
    /// A long line that keeps to the rock, round its corners.
    Contours,
}

const SETTINGS: [Setting; 13] = [
    Setting::Trails,
    Setting::Pools,
    Setting::Pools,
    Setting::Fields,
    Setting::Fields,
    Setting::Contours,
    Setting::Contours,
    Setting::Spots,
    Setting::Heaps,
    Setting::Lines(&[Side::Down]),
    Setting::Lines(&[Side::Up]),
    Setting::Lines(&[Side::Left, Side::Right]),
    Setting::Arcs,
];

/// The least and the most pieces of a poor level, of most, and of a rich one.
const WEALTH: [(i32, i32); 4] = [(10, 20), (22, 56), (22, 56), (60, 100)];

/// Steps of 20 pixels, through a quarter turn.
const STEPS: [(i32, i32); 4] = [(20, 0), (18, 9), (14, 14), (9, 18)];

impl Furnisher<'_> {
    /// Gives how many pieces it has placed.
    pub(super) fn add_gold(&mut self) -> usize {
        let (least, most) = self.random.pick(&WEALTH);
        let (before, wanted) =
            (self.level.objects.len(), self.random.between(least, most) as usize);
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
            Setting::Pools => {
                let depth = self.random.between(2, 4);
                self.faces(&[Side::Down], 1).iter().filter_map(|it| self.pool(it, depth)).collect()
            }
            Setting::Fields => {
                let (side, rows) =
                    (self.random.pick(&[Side::Down, Side::Up]), self.random.between(2, 3));
                let fields = self.faces(&[side], 4).into_iter().map(|face| {
                    let count = (face.length - 1).min(7);
                    let row = |row| face.middle(12 + CELL * row).row(Side::Right, count, CELL);
                    (0..rows).flat_map(row).collect()
                });
                fields.collect()
            }
            Setting::Contours => {
                let length = self.random.between(9, 18) as usize;
                let mut faces = self.faces(&Side::ALL, 1);
                self.random.shuffle(&mut faces);
                let contours =
                    faces.iter().take(8).map(|face| self.contour(face.middle(12), length));
                contours.filter(|contour| contour.len() == length).collect()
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

    /// Layers of gold over a floor, from wall to wall, if the walls are near.
    fn pool(&self, floor: &Face, depth: i32) -> Option<Vec<Point>> {
        const HALF_WIDTH: usize = 6;
        let mut pieces = Vec::new();
        for layer in 0..depth {
            let middle = floor.middle(6 + 12 * layer);
            for side in [Side::Left, Side::Right] {
                let row =
                    (0..).map(|place| middle.moved(side, 6 + 12 * place)).take(HALF_WIDTH + 1);
                let row = Vec::from_iter(row.take_while(|&at| self.level.terrain.is_clear(at, 6)));
                pieces.extend(Some(row).filter(|row| row.len() <= HALF_WIDTH)?);
            }
        }
        Some(pieces).filter(|pieces| pieces.len() >= 6)
    }

    /// Up to so many points in a line from `first`, each 12 pixels off the rock.
    fn contour(&self, first: Point, length: usize) -> Vec<Point> {
        let steps = STEPS.map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]).concat();
        let height = |at: Point| {
            let is_rock = |far| {
                steps
                    .iter()
                    .any(|(x, y)| self.level.terrain.is_rock(at.offset(x * far / 20, y * far / 20)))
            };
            (0..18).find(|&far| is_rock(far))
        };
        let mut line = vec![first];
        while let Some(&last) = line.last().filter(|_| line.len() < length) {
            let onward = steps.iter().map(|&(x, y)| last.offset(x, y));
            let onward = onward.filter(|at| line.iter().all(|other| other.distance(*at) >= 19));
            let rated = onward.filter_map(|at| Some(((height(at)? - 12).abs(), at)));
            match rated.min_by_key(|&(error, _)| error) {
                Some((..=4, next)) => line.push(next),
                _ => break,
            }
        }
        line
    }
}

fn middle(pattern: &[Point]) -> Point {
    let sum = pattern.iter().fold(Point { x: 0, y: 0 }, |sum, at| sum.offset(at.x, at.y));
    let count = pattern.len().max(1) as i32;
    Point { x: sum.x / count, y: sum.y / count }
}
