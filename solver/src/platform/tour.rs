//! Plans the order of a level's gold and switches, as a travelling salesman's tour with prizes.
//!
//! Distances come from the lattice, and depend on which doors the stops before have opened or shut.
//! A tour ends at its first exit, so whatever comes after that in its order is left out.

use mapc_vm::platform::{Platform, Vec2};
use rustc_hash::FxHashMap;

use super::course::Waypoint;
use super::lattice::{FAR, Field};
use super::switches::{Role, Switch};
use super::{Level, look};
use crate::Objective;
use crate::goal::Demand;
use crate::random::Random;
use crate::search::{Search, Spent};

/// Pieces of gold that lie together are one stop. Its radius grows until there are so few.
const GOLD_STOPS: usize = 48;

/// The most switches, doors and exits that are planned for.
const SWITCHES: usize = u64::BITS as usize;

/// The pixels of a leg that has no way through open space.
const NO_WAY: i32 = 200_000;

/// A trap door's switch that is this near to a stop cannot be dodged.
const UNDERFOOT: f64 = 12.0;

/// About the pixels that turning right round at a stop costs.
const TURN: f32 = 60.0;

/// The most legs that annealing adds up, and how many of them take as long as one try.
const MOST_WORK: u64 = 8_000_000;
const WORK_IN_A_TRY: u64 = 32;

/// The pixels by which a tour may get worse in one move, when annealing starts.
const TEMPERATURE: usize = 250;

/// How far a plan goes for things, and how much it is left to chance.
#[derive(Clone, Copy)]
pub(super) struct Prizes {
    /// Each leg's length is raised by a random share, of up to so many hundredths.
    pub(super) noise: usize,
    /// The pixels that are worth going for a piece of gold, if it adds to the score.
    pub(super) gold: i32,
    /// The same for whatever the goal requires.
    pub(super) required: i32,
}

pub(super) struct Tour {
    pub(super) waypoints: Vec<Waypoint>,
    pub(super) end: Vec2,
}

#[derive(Default)]
struct Stop {
    position: Vec2,
    /// What is touched there.
    members: Vec<(usize, Vec2)>,
    prize: i32,
    /// A bit for each of the doors that it opens or shuts.
    opens: u64,
    shuts: u64,
    /// The trap doors' switches that lie under it.
    traps: Vec<usize>,
    is_end: bool,
    /// The stop that must come before it.
    needs: Option<usize>,
}

/// The way between two places with every door shut.
#[derive(Clone, Copy, Default)]
struct Leg {
    length: i32,
    /// The unit vectors of its two ends, or zero.
    leaves: [f32; 2],
    arrives: [f32; 2],
}

struct Planner {
    /// The start is the last of them.
    stops: Vec<Stop>,
    /// From each stop and then each door, to each of the same.
    legs: Vec<Vec<Leg>>,
    open_at_start: u64,
    /// The shortest way between two stops through a set of open doors.
    by_doors: FxHashMap<(u8, u8, u64), i32>,
    /// The pixels that turning right round costs.
    turn: f32,
    work: u64,
}

/// None if the level has no end that the goal allows.
pub(super) fn plan(
    level: &Level,
    search: &mut Search,
    prizes: Prizes,
) -> Result<Option<Tour>, Spent> {
    let Some((start, _)) = look(&level.start) else { return Ok(None) };
    let switches = &level.switches.all;
    let may_move = |&index: &usize| {
        let switch = &switches[index];
        matches!(switch.role, Role::Key | Role::Trap)
            && switch.door.is_some()
            && !switch.is_pressed(start)
    };
    let doors: Vec<usize> = (0..switches.len()).filter(may_move).take(SWITCHES).collect();
    let stops = stops(level, start, &doors, prizes);
    if !stops.iter().any(|stop| stop.is_end) {
        return Ok(None);
    }
    search.spend((stops.len() + doors.len()) as u64 * Field::COST)?;
    let mut planner = Planner::new(level, start, stops, &doors, prizes.noise, &mut search.random);
    let work = MOST_WORK.min((search.left() / 8).saturating_mul(WORK_IN_A_TRY));
    let order = planner.greedy_order(&mut search.random);
    let order = planner.annealed(order, work, &mut search.random);
    search.spend(planner.work / WORK_IN_A_TRY)?;
    Ok(Some(planner.tour(&order)))
}

/// The switches, the gold, the ends and the start.
fn stops(level: &Level, start: &Platform, doors: &[usize], prizes: Prizes) -> Vec<Stop> {
    let switches = &level.switches.all;
    let left = |role: fn(&Switch) -> bool| {
        let is_left =
            move |it: &Switch| role(it) && it.demand != Demand::Forbidden && !it.is_pressed(start);
        let left = switches.iter().enumerate().filter(move |(_, it)| is_left(it));
        left.filter_map(|(index, it)| Some((index, it.position(start)?)))
    };
    let is_of_use = |it: &Switch| {
        it.role != Role::Gold && (it.role != Role::Trap || it.demand == Demand::Required)
    };
    let mut alone: Vec<_> = left(is_of_use).collect();
    if alone.len() > SWITCHES {
        // Without these there is no tour at all.
        let is_needed = |it: &Switch| it.role == Role::Exit || it.demand == Demand::Required;
        alone.sort_by_key(|&(index, _)| !is_needed(&switches[index]));
    }
    let alone = alone.into_iter().take(SWITCHES).map(|member| vec![member]);
    let groups =
        alone.chain(clusters(start, &left(|it| it.role == Role::Gold).collect::<Vec<_>>()));
    let traps: Vec<_> = left(|it| it.role == Role::Trap).take(SWITCHES).collect();

    let bit =
        |switch: usize| doors.iter().position(|&door| door == switch).map_or(0, |at| 1u64 << at);
    let prize = |&(switch, _): &(usize, Vec2)| match switches[switch] {
        Switch { demand: Demand::Required, .. } => prizes.required,
        Switch { role: Role::Gold, .. } if level.objective == Objective::Score => prizes.gold,
        _ => 0,
    };
    let stop = |members: Vec<(usize, Vec2)>| {
        let is_under = |at: Vec2| members.iter().any(|member| (member.1 - at).length() < UNDERFOOT);
        let traps: Vec<usize> = traps.iter().filter(|it| is_under(it.1)).map(|it| it.0).collect();
        let (first, position) = members[0];
        Stop {
            position,
            prize: members.iter().map(prize).fold(0, i32::saturating_add).min(NO_WAY / 2),
            opens: if switches[first].role == Role::Key { bit(first) } else { 0 },
            shuts: traps.iter().fold(0, |all, &trap| all | bit(trap)),
            traps,
            members,
            ..Stop::default()
        }
    };
    let mut stops: Vec<Stop> = groups.map(stop).collect();

    let end = |position, needs| Stop { position, is_end: true, needs, ..Stop::default() };
    let exit = |(index, switch): (usize, &Switch)| {
        let needs = stops.iter().position(|stop| stop.members[0].0 == index);
        let opens = switch.role == Role::Exit && (needs.is_some() || switch.is_pressed(start));
        Some(end(switch.door.filter(|_| opens)?, needs))
    };
    let ends: Vec<Stop> = match level.reach {
        Some((at, _)) => vec![end(at, None)],
        None => switches.iter().enumerate().filter_map(exit).take(SWITCHES).collect(),
    };
    stops.extend(ends);
    stops.push(Stop { position: level.origin(), ..Stop::default() });
    stops
}

/// Groups of gold, each near to its first piece and in sight of it.
fn clusters(start: &Platform, gold: &[(usize, Vec2)]) -> Vec<Vec<(usize, Vec2)>> {
    let mut radius = 14.0;
    loop {
        let mut clusters: Vec<Vec<(usize, Vec2)>> = Vec::new();
        let fits = gold.iter().all(|&(index, at)| {
            let is_near = |first: Vec2| {
                let gap = (first - at).length();
                let is_hidden =
                    || start.cast_ray(first, at).is_some_and(|wall| (wall - first).length() < gap);
                // A level may be too finely divided for that.
                gap < radius && (radius > 200.0 || !is_hidden())
            };
            match clusters.iter_mut().find(|cluster| is_near(cluster[0].1)) {
                Some(cluster) => cluster.push((index, at)),
                None => clusters.push(vec![(index, at)]),
            }
            clusters.len() <= GOLD_STOPS
        });
        // Only gold far outside the level is then left over.
        if fits || radius > 1000.0 {
            return clusters;
        }
        radius *= 1.3;
    }
}

impl Planner {
    fn new(
        level: &Level,
        start: &Platform,
        stops: Vec<Stop>,
        doors: &[usize],
        noise: usize,
        random: &mut Random,
    ) -> Planner {
        let switches = &level.switches.all;
        let is_barrier =
            |&(index, it): &(usize, &Switch)| it.is_shut(start) || doors.contains(&index);
        let barriers: Vec<&Switch> =
            switches.iter().enumerate().filter(is_barrier).map(|it| it.1).collect();
        let middles = doors.iter().filter_map(|&door| switches[door].door);
        let places: Vec<Vec2> = stops.iter().map(|stop| stop.position).chain(middles).collect();
        // Noise that belongs to the parts of the level changes a plan more than noise on each leg.
        let salt = random.bits();
        let legs_from = |&from: &Vec2| {
            let field = level.lattice.reach(from, barriers.iter().copied());
            let leg = |&to: &Vec2| {
                let part =
                    |at: Vec2| u64::from((at.x / 96.0) as u8) * 16 + u64::from((at.y / 96.0) as u8);
                let extra =
                    Random::new(salt ^ part(from).wrapping_mul(part(to) + 977)).below(noise + 1);
                Leg::new(&field, from, to, extra as u32)
            };
            places.iter().map(leg).collect()
        };
        let is_open =
            |(bit, &door): (usize, &usize)| u64::from(switches[door].role == Role::Trap) << bit;
        Planner {
            legs: places.iter().map(legs_from).collect(),
            open_at_start: doors.iter().enumerate().map(is_open).sum(),
            stops,
            by_doors: FxHashMap::default(),
            turn: random.around(TURN),
            work: 0,
        }
    }

    /// Every stop, each about the nearest to the one before, and then the ends.
    fn greedy_order(&mut self, random: &mut Random) -> Vec<usize> {
        let (mut at, mut open) = (self.stops.len() - 1, self.open_at_start);
        let (mut left, mut order): (Vec<usize>, _) = ((0..at).collect(), Vec::new());
        loop {
            let cost = |&to: &usize| {
                let length = self.leg(at, to, open).length;
                (length >= NO_WAY, self.stops[to].is_end, length as usize * (4 + random.below(3)))
            };
            let Some((_, next)) = left.iter().map(cost).zip(0..).min() else { return order };
            at = left.swap_remove(next);
            open = (open | self.stops[at].opens) & !self.stops[at].shuts;
            order.push(at);
        }
    }

    /// Simulated annealing, by moves that reverse a part of the order or carry it elsewhere.
    fn annealed(&mut self, mut order: Vec<usize>, work: u64, random: &mut Random) -> Vec<usize> {
        let count = order.len();
        let work = work.min(80 * (count as u64).pow(3));
        let mut cost = self.cost(&order);
        let (mut best, mut trial) = ((cost, order.clone()), order.clone());
        while self.work < work {
            trial.copy_from_slice(&order);
            let ends = [random.below(count), random.below(count)];
            let part = &mut trial[ends[0].min(ends[1])..=ends[0].max(ends[1])];
            let longest = random.pick(&[1, 3, 8, count]).min(part.len());
            let moved = 1 + random.below(longest);
            let rest = part.len() - moved;
            match random.below(5) {
                0 => part.reverse(),
                1 => part.rotate_left(moved),
                2 => part.rotate_right(moved),
                3 => {
                    part[..moved].reverse();
                    part.rotate_left(moved);
                }
                _ => {
                    part[rest..].reverse();
                    part.rotate_right(moved);
                }
            }
            let temperature = TEMPERATURE as u64 * (work - self.work) / work;
            let slack = (random.below(temperature as usize) * random.below(16) / 16) as i64;
            let trial_cost = self.cost(&trial);
            if trial_cost <= cost + slack {
                cost = trial_cost;
                std::mem::swap(&mut order, &mut trial);
                if cost < best.0 {
                    best = (cost, order.clone());
                }
            }
        }
        best.1
    }

    /// The length of a tour, less its prizes.
    fn cost(&mut self, order: &[usize]) -> i64 {
        let (mut at, mut open) = (self.stops.len() - 1, self.open_at_start);
        let (mut total, mut heading) = (0, [0.0; 2]);
        self.work += order.len() as u64;
        for (visited, &to) in order.iter().enumerate() {
            let (leg, stop) = (self.leg(at, to, open), &self.stops[to]);
            let straightness = heading[0] * leg.leaves[0] + heading[1] * leg.leaves[1];
            total += i64::from(
                leg.length + (self.turn * (1.0 - straightness) / 2.0) as i32 - stop.prize,
            );
            if stop.is_end {
                let is_shut = stop.needs.is_some_and(|switch| !order[..visited].contains(&switch));
                return total + 4 * i64::from(NO_WAY) * i64::from(is_shut);
            }
            (at, open, heading) = (to, (open | stop.opens) & !stop.shuts, leg.arrives);
        }
        total
    }

    #[inline]
    fn leg(&mut self, from: usize, to: usize, open: u64) -> Leg {
        let direct = self.legs[from][to];
        // No way through a door is as short as that.
        if open == 0 || direct.length < 48 {
            return direct;
        }
        let key = (from as u8, to as u8, open);
        self.work += 2;
        let length = self.by_doors.get(&key).copied().unwrap_or_else(|| {
            let length = self.through_doors(from, to, open);
            self.by_doors.insert(key, length);
            length
        });
        if length < direct.length { Leg { length, ..Leg::default() } } else { direct }
    }

    /// Dijkstra's search, with the open doors as its nodes.
    fn through_doors(&mut self, from: usize, to: usize, open: u64) -> i32 {
        let doors = (self.stops.len()..self.legs.len())
            .filter(|door| open >> (door - self.stops.len()) & 1 != 0);
        let mut waiting: Vec<(i32, usize)> =
            doors.map(|door| (self.legs[from][door].length, door)).collect();
        let mut shortest = self.legs[from][to].length;
        self.work += 32;
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&index| waiting[index]) {
            let (length, door) = waiting.swap_remove(nearest);
            if length >= shortest {
                break;
            }
            shortest = shortest.min(length + self.legs[door][to].length);
            waiting
                .iter_mut()
                .for_each(|it| it.0 = it.0.min(length + self.legs[door][it.1].length));
            self.work += waiting.len() as u64;
        }
        shortest
    }

    fn tour(&self, order: &[usize]) -> Tour {
        let (mut waypoints, mut at) = (Vec::new(), self.stops[self.stops.len() - 1].position);
        let mut stops = order.iter().map(|&stop| &self.stops[stop]).peekable();
        while let Some(stop) = stops.next_if(|stop| !stop.is_end) {
            let next = stops.peek().map_or(at, |next| next.position);
            let mut members = stop.members.clone();
            members
                .sort_by_key(|it| (4.0 * ((it.1 - at).length() - (it.1 - next).length())) as i32);
            let position = stop.position;
            let made_for = members.iter().map(|&(switch, position)| Waypoint {
                switch,
                position,
                is_incidental: false,
            });
            let underfoot =
                stop.traps.iter().map(|&switch| Waypoint { switch, position, is_incidental: true });
            waypoints.extend(made_for.chain(underfoot));
            at = position;
        }
        Tour { waypoints, end: stops.next().map_or(at, |end| end.position) }
    }
}

impl Leg {
    /// `field` has the distances from `from`. The length is raised by `extra` hundredths.
    fn new(field: &Field, from: Vec2, to: Vec2, extra: u32) -> Leg {
        let length = field.to(to);
        if length >= FAR {
            return Leg { length: NO_WAY, ..Leg::default() };
        }
        let back = field.descent(to);
        let unit = |way: Vec2| [way.x, way.y].map(|part| (part / way.length().max(1.0)) as f32);
        // A short leg is taken to be straight, since the nodes are too coarse for it.
        let (first, last) =
            if back.len() > 5 { (back[back.len() - 5], back[4]) } else { (to, from) };
        let length = if back.len() > 3 { length } else { length.min((to - from).length() as u32) };
        let length = (length + length * extra / 100).min(NO_WAY as u32 / 4) as i32;
        Leg { length, leaves: unit(first - from), arrives: unit(to - last) }
    }
}
