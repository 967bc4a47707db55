//! The way through a level: the start, the switches of any locked doors, the exit's switch and the exit.

use super::GENTLE;
use super::gate::Gate;
use super::geometry::{AXIS, CELL, Cell, MAP, Point, Side};
use super::level::Level;
use super::object::{Kind, Lock};
use super::reach::{Reach, Skill};
use crate::random::Random;

/// The fewest steps from one stop to the next.
const SHORTEST_LEG: i32 = 6;

/// The fewest rows that the stops of a route span, unless it is gentle.
const LEAST_HEIGHT: i32 = 5;

pub(super) struct Route {
    pub(super) start: Cell,
    /// The switches in their order, and then the exit.
    pub(super) stops: Vec<Cell>,
    /// The cells of a short way past them all.
    pub(super) path: Vec<Cell>,
    pub(super) locked: Vec<Gate>,
}

impl Route {
    /// Chooses a route, and puts its objects into the level.
    pub(super) fn lay(level: &mut Level, difficulty: i32, random: &mut Random) -> Option<Route> {
        let is_gentle = difficulty <= GENTLE;
        let skill = if is_gentle { Skill::NOVICE } else { Skill::EXPERT };
        let leg =
            if is_gentle { 4 * difficulty + 7 } else { 30 } + random.between(0, 4 * difficulty);
        let locks = if is_gentle { 0 } else { random.pick(&[0, 1, 1, 1, 2, 3]) };
        let stands = stands(level);
        let spots = level.spots.iter().map(|spot| spot.cell()).filter(|_| !is_gentle);
        let perches = spots.filter(|&cell| is_free(level, cell)).chain(stands.clone()).collect();
        let planner = Planner { level, stands, perches, skill, leg };
        // The first tries insist on a locked door, if one is wanted.
        let route = (0..7).find_map(|attempt| {
            let route = planner.plan(locks, random)?;
            let is_locked = attempt >= 4 || locks == 0 || !route.locked.is_empty();
            (is_locked && (is_gentle || (route.height() >= LEAST_HEIGHT && route.uses(level))))
                .then_some(route)
        })?;

        let [keys @ .., switch, exit] = &route.stops[..] else { return None };
        level.objects.push(Kind::Ninja.at(route.start.centre().offset(0, 2)));
        level.objects.push(Kind::Exit(switch.centre()).at(exit.centre()));
        level.objects.push(Kind::ExitSwitch.at(switch.centre()));
        for (gate, key) in route.locked.iter().zip(keys) {
            level.objects.extend(gate.doors(Lock::Locked, key.centre()));
        }
        Some(route)
    }

    fn height(&self) -> i32 {
        let rows = self.stops.iter().chain([&self.start]).map(|cell| cell.y);
        rows.clone().max().unwrap_or(0) - rows.min().unwrap_or(0)
    }

    /// Whether it comes near half of the level's open space.
    fn uses(&self, level: &Level) -> bool {
        let open = MAP.cells().filter(|&cell| level.terrain.is_empty(cell));
        open.map(|cell| if self.detour(cell.centre()) <= 5 { 1 } else { -1 }).sum::<i32>() >= 0
    }

    /// How many cells a point is off the path.
    pub(super) fn detour(&self, point: Point) -> i32 {
        self.path.iter().map(|cell| cell.steps_to(point.cell())).min().unwrap_or(0)
    }
}

/// The places on floors where something looks well put: the middle, the ends, and a few between.
fn stands(level: &Level) -> Vec<Cell> {
    let floors = level.terrain.faces().into_iter().filter(|face| face.rock == Side::Down);
    let stands = floors.flat_map(|floor| {
        let (last, inset) = (floor.length - 1, i32::from(floor.length > 6));
        let places = match floor.length {
            ..=3 => vec![last / 2],
            4..=14 => vec![inset, last / 2, last - inset],
            _ => vec![inset, last / 4, last / 2, last - last / 4, last - inset],
        };
        places.into_iter().map(move |place| floor.cell(place))
    });
    stands.filter(|&cell| is_free(level, cell)).collect()
}

fn is_free(level: &Level, cell: Cell) -> bool {
    level.fits(Kind::Exit(cell.centre()).at(cell.centre()))
}

struct Planner<'a> {
    level: &'a Level,
    stands: Vec<Cell>,
    /// The places for a switch, which may also hang in the air.
    perches: Vec<Cell>,
    skill: Skill,
    /// The steps from one stop to the next, if the level has room for them.
    leg: i32,
}

impl Planner<'_> {
    fn plan(&self, locks: usize, random: &mut Random) -> Option<Route> {
        let on_axis = Vec::from_iter(self.stands.iter().copied().filter(|cell| cell.x == AXIS));
        let is_central = self.level.is_mirrored && !on_axis.is_empty() && random.chance(40);
        let start = random.choose(if is_central { &on_axis } else { &self.stands })?;
        let open = Reach::new(self.level, start, self.skill, &[]);
        let vault = random.choose(&self.level.vaults).filter(|&vault| {
            let is_apart =
                open.steps(vault).is_some_and(|steps| (SHORTEST_LEG..=self.leg).contains(&steps));
            is_apart && is_free(self.level, vault) && random.chance(70)
        });
        let exit = vault.or_else(|| self.next_stop(&self.stands, &open, &[start], random))?;
        let locked = self.gates(&open.path(exit)?, locks, random);

        let mut taken = vec![start, exit];
        taken.extend(locked.iter().map(|gate| gate.middle().cell()));
        let (mut here, mut stops, mut path) = (start, Vec::new(), Vec::new());
        // Each switch lies on this side of the doors that are still shut.
        for opened in 0..=locked.len() {
            let reach = Reach::new(self.level, here, self.skill, &locked[opened..]);
            here = self.next_stop(&self.perches, &reach, &taken, random)?;
            path.extend(reach.path(here)?);
            stops.push(here);
            taken.push(here);
        }
        let last_leg = Reach::new(self.level, here, self.skill, &[]).path(exit)?;
        stops.push(exit);
        path.extend(&last_leg);
        (last_leg.len() as i32 <= 2 * self.leg).then_some(Route { start, stops, path, locked })
    }

    /// A place about a leg away, and well apart from those that are taken. A niche is liked, and so is one
    /// that balances another.
    fn next_stop(
        &self,
        places: &[Cell],
        reach: &Reach,
        taken: &[Cell],
        random: &mut Random,
    ) -> Option<Cell> {
        let rated = places.iter().filter_map(|&cell| {
            let steps = reach.steps(cell).filter(|&steps| steps >= SHORTEST_LEG)?;
            let apart = taken.iter().map(|other| other.steps_to(cell)).min()?;
            let is_balanced = cell.x == AXIS || taken.contains(&cell.mirrored());
            let balance = if self.level.is_mirrored && is_balanced { 6 } else { 0 };
            // Stops at different heights make the route use the whole level.
            let height = taken.iter().map(|other| (other.y - cell.y).abs()).min()?;
            let walls = Side::ALL.iter().filter(|&&side| self.level.terrain.room(cell, side) <= 1);
            let charm = balance + if walls.count() >= 3 { 6 } else { 0 };
            let merit = (apart + 2 * height).min(self.leg) + charm - (steps - self.leg).abs();
            (apart >= 4).then(|| (merit + random.between(0, 4), cell))
        });
        rated.max().map(|(_, cell)| cell)
    }

    /// Up to so many gates that a path cannot avoid, in its order.
    fn gates(&self, path: &[Cell], count: usize, random: &mut Random) -> Vec<Gate> {
        let (Some(&start), Some(&exit)) = (path.first(), path.last()) else { return Vec::new() };
        let crossing = |gate: Gate| {
            let crosses = |step: &[Cell]| {
                let is_crossing = |side| step[0].next(side) == step[1] && gate.bars(step[0], side);
                Side::ALL.into_iter().any(is_crossing)
            };
            Some((path.windows(2).position(crosses)?, gate))
        };
        let terrain = &self.level.terrain;
        let mut gates = Vec::from_iter(Gate::all(terrain).into_iter().filter_map(crossing));
        // An exit right behind a door could be touched through it.
        let is_at_exit = |gate: Gate| gate.middle().distance(exit.centre()) < CELL + gate.width * 8;
        gates.retain(|&(step, gate)| {
            step >= 4 && !is_at_exit(gate) && gate.parts(terrain, start, exit)
        });
        random.shuffle(&mut gates);
        gates.sort_by_key(|(_, gate)| gate.width);
        let mut chosen: Vec<(usize, Gate)> = Vec::new();
        for (step, gate) in gates {
            let is_far = |other: &(_, Gate)| other.1.middle().distance(gate.middle()) >= 5 * CELL;
            if chosen.len() < count && chosen.iter().all(is_far) {
                chosen.push((step, gate));
            }
        }
        chosen.sort_by_key(|&(step, _)| step);
        chosen.into_iter().map(|(_, gate)| gate).collect()
    }
}
