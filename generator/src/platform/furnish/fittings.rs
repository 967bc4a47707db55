//! The harmless machinery: launch pads, bounce blocks, and the doors that are not locked.

use super::super::GENTLE;
use super::super::gate::Gate;
use super::super::geometry::{CELL, Cell, Point, Side};
use super::super::object::{Kind, Lock};
use super::super::reach::{Reach, Skill};
use super::super::route::Route;
use super::Furnisher;

/// The cells that a launch pad needs above it, so that it throws nobody against a ceiling.
const PAD_ROOM: i32 = 7;

impl Furnisher<'_> {
    pub(super) fn add_fittings(&mut self) {
        if self.difficulty > GENTLE && self.random.chance(55) {
            if self.random.chance(50) { self.add_lifts() } else { self.add_pad_row() }
        }
        if self.random.chance(15) {
            self.add_bounce_blocks();
        }
        let mut gates = Gate::all(&self.level.terrain);
        let is_apart = |gate: &Gate, other: &Gate| {
            [gate.middle(), gate.middle().mirrored()]
                .iter()
                .all(|at| at.distance(other.middle()) > CELL)
        };
        gates.retain(|gate| self.route.locked.iter().all(|locked| is_apart(gate, locked)));
        self.random.shuffle(&mut gates);
        if self.difficulty > GENTLE && self.random.chance(35) {
            self.add_trap(&gates);
        } else if self.random.chance(35) {
            self.add_doors(&gates);
        }
    }

    /// In a few doorways, where they keep drones in and shots out.
    fn add_doors(&mut self, gates: &[Gate]) {
        let mut doorways: Vec<Point> = Vec::new();
        for &gate in gates.iter().filter(|gate| gate.width <= 2 && gate.way().is_level()) {
            let images = [gate.middle(), gate.middle().mirrored()];
            let is_far = |other: &Point| images.iter().all(|at| at.distance(*other) > 4 * CELL);
            if doorways.len() < 4
                && doorways.iter().all(is_far)
                && !gate.has_way_round(&self.level.terrain)
                && self.level.place(gate.plain_doors())
            {
                doorways.push(gate.middle());
            }
        }
    }

    /// At the ends of floors, as a lift up the wall there.
    fn add_lifts(&mut self) {
        let floors = self.faces(&[Side::Down], 2).into_iter();
        let mut ends = Vec::from_iter(floors.flat_map(|it| [it.cell(0), it.cell(it.length - 1)]));
        let terrain = &self.level.terrain;
        ends.retain(|&cell| {
            let is_by_wall = |side| terrain.room(cell.moved(Side::Up, 2), side) <= 1;
            terrain.room(cell, Side::Up) >= PAD_ROOM
                && (is_by_wall(Side::Left) || is_by_wall(Side::Right))
        });
        self.random.shuffle(&mut ends);
        for cell in ends.into_iter().take(3) {
            self.level.place([Kind::LaunchPad(Side::Up).at(cell.centre().offset(0, CELL / 2 - 1))]);
        }
    }

    /// All along a short floor or wall that has room before it.
    fn add_pad_row(&mut self) {
        let mut faces = self.faces(&[Side::Down, Side::Left, Side::Right], 3);
        faces.retain(|face| {
            let has_room =
                |place| self.level.terrain.room(face.cell(place), face.rock.opposite()) >= PAD_ROOM;
            face.length <= 8
                && (0..face.length).all(has_room)
                && self.route.detour(face.middle(12)) >= 2
        });
        if let Some(face) = self.random.choose(&faces) {
            let row = face.middle(1).row(face.along(), face.length, CELL);
            self.level.place(row.map(|at| Kind::LaunchPad(face.rock.opposite()).at(at)));
        }
    }

    fn add_bounce_blocks(&mut self) {
        let mut spots = self.level.spots.clone();
        spots.retain(|&spot| self.level.terrain.is_clear(spot, 2 * CELL));
        self.level.place_some(spots.into_iter().take(6).map(|spot| Kind::BounceBlock.at(spot)));
    }

    /// A door that shuts behind whoever passes it, and leaves them the long way round.
    fn add_trap(&mut self, gates: &[Gate]) {
        for &gate in gates.iter().filter(|gate| gate.width <= 2) {
            let sides = [1, -1].map(|sign| gate.middle().moved(gate.way(), sign * 3 * CELL / 2));
            let [ahead, behind] = sides.map(|side| self.reach.steps(side.cell()));
            let switch = sides[usize::from(behind > ahead)];
            let doors = Vec::from_iter(gate.doors(Lock::Trap, switch));
            if doors.iter().all(|&door| self.level.fits(door)) && !self.strands(gate, switch) {
                return self.level.objects.extend(doors);
            }
        }
    }

    /// Whether shutting a gate from a place could leave no way back to the start, or on from there.
    fn strands(&self, gate: Gate, place: Point) -> bool {
        let Route { start, stops, locked, .. } = self.route;
        let leads = |from: Cell, to: Cell, locked: &[Gate]| {
            let shut = [locked, &[gate]].concat();
            Reach::new(self.level, from, Skill::EXPERT, &shut).steps(to).is_some()
        };
        let is_cut_off = |(&stop, opened): (&Cell, usize)| {
            !leads(*start, stop, &locked[opened.min(locked.len())..])
        };
        !gate.has_way_round(&self.level.terrain)
            || !leads(place.cell(), *start, locked)
            || stops.iter().zip(0..).any(is_cut_off)
    }
}
