//! The point that a drone's patrol or a route moves.

use mapc_spec::Program;

use super::geometry::{Axis, CELL, Cell, Direction, Vec2, vec2};
use super::maze::Path;
use super::terrain::Edge;
use super::world::World;
use crate::interpreter::{self, Host, Motion};

/// The quarter turns that each rule tries, in order. Rules 4 and 5 switch between the last two.
const TURNS: [[i8; 4]; 4] = [[1, 0, 3, 2], [3, 0, 1, 2], [0, 1, 3, 2], [0, 3, 1, 2]];

/// A rule that no choice of way can satisfy.
pub(super) const NO_RULE: u8 = u8::MAX;

/// What a walker does on each step.
#[derive(Clone, Copy, Debug)]
pub(super) enum Course {
    /// A drone's own rule.
    Patrol(u8),
    /// A route, where it is in it, and its slot among the paths if it hunts.
    Route { index: u32, counter: u32, path: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub(super) position: Vec2,
    /// Where the current leg ends, or the centre of an orbit.
    goal: Vec2,
    /// What one step of the current leg adds to the position.
    pub(super) stride: Vec2,
    /// The squared distance from the goal within which it arrives.
    arrival: f64,
    speed: f64,
    chase_speed: f64,
    course: Course,
    /// The steps taken on an orbit.
    steps: u32,
    /// A direction's number. Until the first choice of way it may be any number that a level gave.
    heading: Option<i8>,
    /// Which of two orders of turns rules 4 and 5 use next.
    parity: bool,
    is_stuck: bool,
    /// Whether a chase arrives by its own speed. In the base game it does so by the walking speed.
    has_modded_speed: bool,
    pub(super) is_seeker: bool,
    pub(super) is_chasing: bool,
}

impl Walker {
    pub(super) fn new(position: Vec2, course: Course, heading: f64, speed: f64) -> Walker {
        // Only the remainder and the sign of an odd heading matter, and that it is no direction's number.
        let beyond = 4 + (heading.abs() % 4.0) as i8;
        let whole =
            if heading.abs() < 4.0 { heading as i8 } else { beyond * heading.signum() as i8 };
        Walker {
            position,
            goal: position,
            stride: Vec2::ZERO,
            arrival: speed * speed,
            speed,
            chase_speed: speed * 2.0,
            course,
            steps: 0,
            heading: (heading.fract() == 0.0).then_some(whole),
            parity: false,
            is_stuck: false,
            has_modded_speed: false,
            is_seeker: false,
            is_chasing: false,
        }
    }

    /// Notes that the level gave a speed, and takes the chase speed if that is not 0.
    pub(super) fn mod_speeds(&mut self, chase_speed: f64) {
        self.has_modded_speed = true;
        if chase_speed != 0.0 {
            self.chase_speed = chase_speed;
        }
    }

    pub(super) fn heading(&self) -> Option<Direction> {
        self.heading.map(|heading| Direction::from_number(heading as u8))
    }

    /// The stride and the end of its leg, if nothing but arriving there can change its course.
    #[inline(always)]
    pub(super) fn straight_leg(&self) -> Option<(Vec2, Vec2)> {
        matches!(self.course, Course::Patrol(_)).then_some((self.stride, self.goal))
    }

    /// The way of its patrol, if it is in the middle of that cell and sets off for the next at that speed.
    #[inline(always)]
    pub(super) fn way_to_next_cell(&self, cell: Cell, speed: f64) -> Option<Direction> {
        let (way, (stride, goal), middle) = (self.heading()?, self.straight_leg()?, cell.centre());
        let is_aimed = (stride == way.unit() * speed) & (goal == middle + way.unit() * CELL);
        (is_aimed & (self.position == middle)).then_some(way)
    }

    /// Takes note of steps that were taken for it along that leg.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, position: Vec2, steps: u8) {
        self.position = position;
        self.parity ^= (steps % 2 == 1) & matches!(self.course, Course::Patrol(5));
    }

    #[inline(always)]
    pub(super) fn step(&mut self, program: &Program, world: &World, paths: &mut [Path]) {
        match self.course {
            Course::Patrol(rule) => self.patrol(rule, world),
            Course::Route { .. } => self.follow_route(program, world, paths),
        }
    }

    #[inline(never)]
    fn follow_route(&mut self, program: &Program, world: &World, paths: &mut [Path]) {
        let Course::Route { index, counter, path } = self.course else { return };
        let mut host = RouteHost { path: paths.get_mut(path as usize), walker: self, world };
        let counter = interpreter::resume(program.route(index), counter, &mut host);
        self.course = Course::Route { index, counter, path };
    }

    /// Puts it where an orbit has it after the steps taken so far.
    pub(super) fn place_on_orbit(&mut self, start: f64, radius: f64) {
        let turned = f64::from(self.steps) * self.speed;
        let angle =
            if self.heading.unwrap_or(0) % 2 == 0 { start + turned } else { start - turned };
        self.position = self.goal + Vec2::at_angle(angle) * radius;
    }

    /// Steps along the leg, unless the goal is near: then it lands there and returns true.
    #[inline(always)]
    fn arrives(&mut self) -> bool {
        let gap = self.goal - self.position;
        if gap.dot(gap) < self.arrival {
            self.position = self.goal;
            return true;
        }
        self.position += self.stride;
        false
    }

    #[inline(always)]
    fn set_off(&mut self, direction: Direction, cells: usize) {
        let speed = if self.is_chasing { self.chase_speed } else { self.speed };
        let arrival = if self.has_modded_speed { speed } else { self.speed };
        self.heading = Some(direction as i8);
        self.goal = self.position + direction.unit() * (CELL * cells as f64);
        (self.stride, self.arrival) = (direction.unit() * speed, arrival * arrival);
    }

    #[inline(always)]
    fn patrol(&mut self, rule: u8, world: &World) {
        self.parity ^= rule == 5;
        if self.arrives() && !self.is_stuck {
            self.choose_way(rule, world);
        }
    }

    #[inline(always)]
    fn choose_way(&mut self, rule: u8, world: &World) {
        let cell = Cell::at(self.position);
        if std::mem::take(&mut self.is_chasing) && rule <= 1 {
            // After a chase it turns to find its wall again.
            self.heading =
                self.heading.map(|heading| (heading + if rule == 0 { 3 } else { 1 }) % 4);
        } else if let Some((direction, cells)) =
            cell.filter(|_| self.is_seeker).and_then(|cell| self.line_of_chase(cell, world))
        {
            self.is_chasing = true;
            return self.set_off(direction, cells);
        }

        let alternates = matches!(rule, 4 | 5);
        let turns = TURNS.get(if alternates { 2 + usize::from(self.parity) } else { rule.into() });
        if let (Some(turns), Some(heading), Some(cell)) = (turns, self.heading, cell) {
            // Quirk: a negative heading gives negative remainders, which are skipped. No recorded
            // run depends on it.
            for way in turns.iter().filter_map(|turn| u8::try_from((heading + turn) % 4).ok()) {
                let way = Direction::from_number(way);
                if world.terrain.is_off(cell, way) {
                    self.parity ^= alternates && heading != way as i8;
                    return self.set_off(way, 1);
                }
            }
        }
        // Quirk: a drone that is shut in stops for good, even if a door beside it opens later. Run
        // `stock-70-b1` shows it.
        (self.is_stuck, self.stride) = (true, Vec2::ZERO);
    }

    /// The way to a ninja that is in line and not behind, and how many cells are free that way.
    fn line_of_chase(&self, cell: Cell, world: &World) -> Option<(Direction, usize)> {
        let prey = world.ninja.known_cell()?;
        let axis = [Axis::Y, Axis::X]
            .into_iter()
            .find(|axis| prey.on(axis.other()) == cell.on(axis.other()))?;
        let way = axis.direction(world.ninja.position[axis] < self.position[axis]);
        let free =
            std::iter::successors(Some(cell), |&cell| world.terrain.passage(cell, way)).count() - 1;
        let is_in_reach = free as i32 >= (prey.on(axis) - cell.on(axis)).abs();
        (is_in_reach && self.heading != Some(way.turned(2) as i8)).then_some((way, free))
    }

    /// Returns true on landing, when the rest of the step is lost.
    fn approach(&mut self, target: Vec2) -> bool {
        let gap = target - self.position;
        let distance = gap.length();
        if distance <= self.speed {
            (self.position, self.goal, self.stride) = (target, target, Vec2::ZERO);
        } else if distance > self.speed {
            self.stride = gap * (self.speed / distance);
            self.position += self.stride;
        }
        distance <= self.speed
    }

    fn hunt(&mut self, path: &mut Path, when_sighted: bool, keep_updating: bool, world: &World) {
        let Some(cell) = Cell::at(self.position) else { return };
        let sees = || world.shot(self.position, world.ninja.position).is_some();
        if if path.is_empty() { !when_sighted || sees() } else { keep_updating && sees() } {
            *path = Path::shortest(&world.terrain, cell, world.ninja.cell);
        }
        match path.next().filter(|&way| world.terrain.edge(cell, way) == Edge::Off) {
            Some(way) => self.set_off(way, 1),
            None => (*path, self.stride) = (Path::default(), Vec2::ZERO),
        }
    }
}

/// A walker while its route runs.
struct RouteHost<'a> {
    walker: &'a mut Walker,
    path: Option<&'a mut Path>,
    world: &'a World,
}

impl Host for RouteHost<'_> {
    fn travel(&mut self, motion: Motion) -> bool {
        let RouteHost { walker, path, world } = self;
        if walker.speed <= 0.0 && !matches!(motion, Motion::Orbit { .. }) {
            return false;
        }
        match motion {
            Motion::GoTo { x, y } => return walker.approach(vec2(x, y)),
            // A `walk` first finishes the leg before it, and so does the `halt` after the last.
            Motion::Walk { direction } if walker.arrives() => {
                walker.set_off(Direction::from_number(direction), 1);
                return true;
            }
            Motion::Halt if walker.arrives() => walker.stride = Vec2::ZERO,
            Motion::Patrol { rule } => walker.patrol(rule, world),
            Motion::Orbit { angle, radius } => {
                let before = walker.position;
                walker.steps = walker.steps.wrapping_add(1);
                walker.place_on_orbit(angle, radius);
                walker.stride = walker.position - before;
            }
            Motion::Chase => return walker.approach(world.ninja.position),
            Motion::Hunt { when_sighted, keep_updating } if walker.arrives() => {
                path.iter_mut()
                    .for_each(|path| walker.hunt(path, when_sighted, keep_updating, world));
            }
            _ => {}
        }
        false
    }
}
