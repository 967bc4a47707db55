//! Filling a level with objects. Each level keeps to a few patterns and a few kinds of enemy, and puts
//! them on the middles of its faces and on its spots. That is most of what makes it look designed.

mod figure;
mod fittings;
mod gold;
mod hazards;

use super::geometry::{CELL, Point, Side};
use super::level::Level;
use super::reach::{Reach, Skill};
use super::route::Route;
use super::terrain::Face;
use crate::random::Random;

/// A level with less gold is dropped.
const LEAST_GOLD: usize = 8;

struct Furnisher<'a> {
    level: &'a mut Level,
    route: &'a Route,
    difficulty: i32,
    /// Where the ninja can go once all doors are open.
    reach: Reach,
    faces: Vec<Face>,
    /// The middle of each pattern of gold.
    hoards: Vec<Point>,
    random: &'a mut Random,
}

pub(super) fn furnish(
    level: &mut Level,
    route: &Route,
    difficulty: i32,
    pressure: i32,
    random: &mut Random,
) -> Option<()> {
    let reach = Reach::new(level, route.start, Skill::EXPERT, &[]);
    let (faces, hoards) = (level.terrain.faces(), Vec::new());
    let mut furnisher = Furnisher { level, route, difficulty, reach, faces, hoards, random };
    furnisher.add_fittings();
    (furnisher.add_gold() >= LEAST_GOLD).then(|| furnisher.add_hazards(pressure))
}

impl Furnisher<'_> {
    /// The faces with rock on one of some sides that are at least so long.
    fn faces(&self, sides: &[Side], length: i32) -> Vec<Face> {
        let suits = |face: &Face| sides.contains(&face.rock) && face.length >= length;
        self.faces.iter().copied().filter(suits).collect()
    }

    /// Moves points towards a side until they are so high over the rock there. Those far from it are left out.
    fn follow(&self, points: impl Iterator<Item = Point>, side: Side, height: i32) -> Vec<Point> {
        let terrain = &self.level.terrain;
        let settle = |from: Point| {
            let depth = (0..4 * CELL).find(|&depth| terrain.is_rock(from.moved(side, depth)))?;
            (depth > 0).then(|| from.moved(side, depth - height))
        };
        points.filter_map(settle).collect()
    }

    fn is_reached(&self, point: Point) -> bool {
        self.reach.steps(point.cell()).is_some()
    }
}
