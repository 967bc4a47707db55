//! Mines and enemies. Each step of pressure posts one more group of them by something worth guarding.

use super::super::GENTLE;
use super::super::geometry::{AXIS, CELL, Cell, Point, Side};
use super::super::object::{Kind, Object, Patrol, Weapon};
use super::super::terrain::Face;
use super::Furnisher;
use super::figure::Figure;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hazard {
    /// Mines along a floor, a wall or a ceiling.
    Lining,
    /// A figure of mines on a spot.
    Cluster,
    /// Mines on the slopes and corners around a place.
    Studs,
    Turret(Kind),
    FloorGuard,
    Thwumps,
    Drone(Weapon),
}

/// The enemies, each with the most groups of it in a level. The first four suit a gentle level.
const ENEMIES: [(Hazard, i32); 11] = [
    (Hazard::Drone(Weapon::Zap), 7),
    (Hazard::Drone(Weapon::Zap), 7),
    (Hazard::Thwumps, 4),
    (Hazard::FloorGuard, 4),
    (Hazard::Drone(Weapon::Seeker), 5),
    (Hazard::Drone(Weapon::Laser), 3),
    (Hazard::Drone(Weapon::Chaingun), 2),
    (Hazard::Turret(Kind::Gauss), 4),
    (Hazard::Turret(Kind::Gauss), 4),
    (Hazard::Turret(Kind::Rocket), 2),
    (Hazard::Turret(Kind::Rocket), 2),
];

/// The most cells that one group of mines lines, and the most that a group is from what it guards.
const LONGEST_LINING: i32 = 13;
const FURTHEST: i32 = 4;

/// What all the hazards of a level have in common.
struct Style {
    figure: Figure,
    /// The mines side by side in a lining, and the pixels from one such bunch to the next.
    bunch: i32,
    pitch: i32,
    hugs_walls: bool,
}

impl Furnisher<'_> {
    pub(super) fn add_hazards(&mut self, pressure: i32) {
        let (bunch, pitch) =
            self.random.pick(&[(1, 24), (1, 24), (1, 48), (1, 48), (1, 72), (2, 96)]);
        let (figure, hugs_walls) = (Figure::of_mines(self.random), self.random.chance(60));
        let style = Style { figure, bunch, pitch, hugs_walls };
        let mut cast = self.cast();
        // A mirrored level gets two groups for each step.
        let groups = if self.level.is_mirrored { (2 * pressure + 2) / 3 } else { pressure };
        let (mut turn, mut placed) = (0, 0);
        while placed < groups && cast.iter().any(|&(_, left)| left > 0) {
            let count = cast.len();
            let (hazard, left) = &mut cast[turn % count];
            if *left > 0 && (0..12).any(|_| self.post(*hazard, &style, placed)) {
                *left -= 1;
                placed += 1;
            } else {
                *left = 0;
            }
            turn += 1;
        }
    }

    /// The hazards that take turns, each with the most groups of it.
    fn cast(&mut self) -> Vec<(Hazard, i32)> {
        let mut enemies = if self.difficulty <= GENTLE { &ENEMIES[..4] } else { &ENEMIES }.to_vec();
        self.random.shuffle(&mut enemies);
        enemies.truncate((1 + (self.difficulty + self.random.between(0, 3)) / 6) as usize);
        // Mines are one idea of a level, or none. Only the hardest cannot do without them.
        let other = self.random.pick(&[Hazard::Cluster, Hazard::Studs]);
        let has_lining = self.random.chance(10 * self.difficulty + 10);
        if has_lining {
            enemies.insert(self.random.below(2), (Hazard::Lining, i32::MAX));
        }
        if self.difficulty > 7 || (!has_lining && self.random.chance(10 * self.difficulty)) {
            enemies.push((other, i32::MAX));
        }
        enemies
    }

    /// Tries to place a group. The first ones guard switches and gold, and later ones the way itself.
    fn post(&mut self, hazard: Hazard, style: &Style, placed: i32) -> bool {
        let ward = match self.random.between(0, 2 + placed / 2) {
            0 | 1 => self.random.choose(&self.hoards),
            _ if self.difficulty == 1 => self.random.choose(&self.hoards),
            2 => self.random.choose(&self.route.stops).map(Cell::centre),
            _ => self.random.choose(&self.route.path).map(Cell::centre),
        };
        let Some(group) = ward.and_then(|ward| self.group(hazard, style, ward)) else {
            return false;
        };
        let mut images = group.iter().flat_map(|&object| self.level.with_image(object));
        if images.any(|object| self.is_unfair(object)) {
            return false;
        }
        match hazard {
            Hazard::Lining | Hazard::Studs => self.level.place_some(group),
            _ => self.level.place(group),
        }
    }

    fn group(&mut self, hazard: Hazard, style: &Style, ward: Point) -> Option<Vec<Object>> {
        let mines = |points: Vec<Point>| points.into_iter().map(|at| Kind::Mine.at(at)).collect();
        Some(match hazard {
            Hazard::Lining => {
                let face =
                    self.face_near(ward, &Side::ALL, 2)?.part_near(ward.cell(), LONGEST_LINING);
                // Where no jump comes, or far from the way, mines would be mere trim.
                let is_met = |at: Point| self.is_reached(at) && self.route.detour(at) <= FURTHEST;
                let face = Some(face).filter(|face| is_met(face.middle(12)))?;
                // A floor must keep places to land.
                let pitch = style.pitch.max(if face.rock == Side::Down { 48 } else { 0 });
                let count = ((face.length - 1) * CELL - 12 * (style.bunch - 1)) / pitch + 1;
                let bunches = face.middle(6).row(face.along(), count, pitch);
                mines(bunches.flat_map(|at| at.row(face.along(), style.bunch, 12)).collect())
            }
            Hazard::Cluster => mines(style.figure.around(self.spot_near(ward)?)),
            Hazard::Studs => {
                let side = self.random.pick(&[Side::Up, Side::Down, Side::Down]);
                mines(self.follow(ward.cell().centre().row(Side::Right, 3, 18), side, 9))
            }
            Hazard::Turret(kind) => {
                let perch = match self.random.chance(60) {
                    true => self.spot_near(ward)?,
                    false => self.face_near(ward, &[Side::Up], 1)?.middle(12),
                };
                self.level.terrain.is_in_sight(perch, ward).then(|| vec![kind.at(perch)])?
            }
            Hazard::FloorGuard => {
                vec![Kind::FloorGuard.at(self.face_near(ward, &[Side::Down], 4)?.middle(6))]
            }
            Hazard::Thwumps => {
                let face = self.face_near(ward, &[Side::Up, Side::Left, Side::Right], 1)?;
                let (way, middle) = (face.rock.opposite(), face.cell(face.length / 2));
                let count = if face.length >= 7 && !way.is_level() { 3 } else { 1 };
                let row = middle.centre().row(face.along(), count, 2 * CELL);
                let has_lane = self.level.terrain.room(middle, way) >= 2;
                has_lane.then(|| row.map(|at| Kind::Thwump(way).at(at)).collect())?
            }
            Hazard::Drone(weapon) => {
                let face = self.face_near(ward, &Side::ALL, 2)?;
                let (patrol, heading) = match style.hugs_walls {
                    true => (Patrol::WallOnRight, face.rock.turned(3)),
                    false => (Patrol::TurnRight, face.rock.opposite()),
                };
                let has_rank = weapon == Weapon::Zap && self.difficulty >= 4 && face.length >= 7;
                let middle = face.cell(face.length / 2).centre();
                let rank = middle.row(face.along(), if has_rank { 3 } else { 1 }, 2 * CELL);
                rank.map(|at| Kind::Drone(weapon, patrol, heading).at(at)).collect()
            }
        })
    }

    /// One of the few nearest faces.
    fn face_near(&mut self, ward: Point, sides: &[Side], length: i32) -> Option<Face> {
        let mut faces = self.faces(sides, length);
        let distance = |face: &Face| face.part_near(ward.cell(), 1).first.steps_to(ward.cell());
        faces.retain(|face| distance(face) <= FURTHEST);
        faces.sort_by_key(distance);
        self.random.choose(&faces[..faces.len().min(3)])
    }

    fn spot_near(&mut self, ward: Point) -> Option<Point> {
        let is_right = self.level.is_mirrored && ward.cell().x > AXIS;
        let ward = if is_right { ward.mirrored() } else { ward };
        let mut spots = self.level.spots.clone();
        spots.sort_by_key(|spot| spot.distance(ward));
        self.random.choose(&spots[..spots.len().min(3)])
    }

    /// Whether it threatens the start, or is in the way of a beginner.
    fn is_unfair(&self, object: Object) -> bool {
        let start = self.route.start.centre();
        let is_seen = || self.level.terrain.is_in_sight(object.at, start);
        let (across, down) = ((object.at.x - start.x).abs(), (object.at.y - start.y).abs());
        (self.difficulty == 1 && self.route.detour(object.at) < 3)
            || match object.kind {
                Kind::Gauss | Kind::Rocket | Kind::Drone(Weapon::Laser | Weapon::Chaingun, ..) => {
                    across + down < 5 * CELL || is_seen()
                }
                Kind::Drone(..) => across + down < 7 * CELL,
                Kind::FloorGuard => down < CELL && is_seen(),
                Kind::Thwump(way) => {
                    (if way.is_level() { down } else { across }) < 2 * CELL && is_seen()
                }
                _ => false,
            }
    }
}
