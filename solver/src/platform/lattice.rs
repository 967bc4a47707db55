//! A level's open space as a graph of points half a cell apart, and distances through it.
//!
//! Its costs know of gravity only roughly, so they guide a search and prove nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mapc_vm::platform::{Platform, Vec2};
use mapc_vm::spec::Kind;
use wide::{f32x4, i32x4};

use super::switches::Switch;

/// Pixels between two nodes. Every door and every straight wall lies along a line of nodes.
pub(super) const SPACING: f64 = 12.0;
const COLUMNS: usize = 67;
const ROWS: usize = 51;
pub(super) const NODES: usize = COLUMNS * ROWS;

/// The eight steps, clockwise from right. Those four apart are opposite.
const STEPS: [(isize, isize); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The rows that a jump from the floor rises.
const JUMP_ROWS: usize = 7;

// What a pixel costs, where it is not 1: upwards, level or upwards with nothing to jump off, and on top
// of those in a narrow gap.
const CLIMBING: f32 = 1.2;
const GLIDING: f32 = 2.4;
const SOARING: f32 = 12.0;
const SQUEEZING: f32 = 4.0;

/// The share of a node's heading that its first step makes up.
const FIRST_STEP: f32 = 0.3;

// The pixels that a step gains if it has been tried in vain as often as the usual node has been
// visited, and the most that it gains.
const TOLL: u64 = 300;
const HIGHEST_TOLL: u64 = 3000;

/// The distance of a place from which no way is known.
pub(super) const FAR: u32 = 1 << 24;

pub(super) type Node = usize;

#[derive(Clone)]
pub(super) struct Lattice {
    /// What each step from each node costs, in pixels on easy ground; 0 where there is no way.
    costs: Vec<[u16; 8]>,
}

/// How a lattice takes mines. A ninja fits through some gaps that lie between its nodes, and not
/// through others, so neither is always right.
#[derive(Clone, Copy)]
pub(super) struct Caution {
    /// The nodes this near to a mine cost so much more for each pixel.
    radius: f64,
    cost: f32,
}

impl Caution {
    pub(super) const BOLD: Caution = Caution { radius: 11.0, cost: 20.0 };
    /// Mines that stand a cell apart are then a wall.
    pub(super) const TIMID: Caution = Caution { radius: 13.0, cost: 80.0 };
}

/// What is at one node.
#[derive(Clone, Copy, Default)]
struct Ground {
    /// Something to stand on or to jump off.
    is_firm: bool,
    /// The ninja's centre cannot be here.
    is_blocked: bool,
    /// The ninja hardly fits.
    is_tight: bool,
    is_mined: bool,
    /// Within a jump of something firm.
    is_supported: bool,
    /// A bit for each step from here that a one-way bars. A node in its face counts as outside it,
    /// since a ninja that stands on it is measured by that node.
    barred: u8,
}

impl Lattice {
    /// It takes the `forbidden` switches for mines.
    pub(super) fn new(platform: &Platform, forbidden: &[Switch], caution: Caution) -> Lattice {
        let mut ground = survey(platform, caution);
        for at in forbidden.iter().filter_map(|switch| switch.position(platform)) {
            near(at, caution.radius + 2.0).for_each(|node| ground[node].is_mined = true);
        }
        let cost = |from: Node, step: usize| {
            let to = neighbour(from, step)?;
            let (here, there) = (ground[from], ground[to]);
            if here.is_blocked || there.is_blocked || here.barred >> step & 1 != 0 {
                return None;
            }
            let effort = match (there.is_supported, STEPS[step].1) {
                (_, 1) | (true, 0) => 1.0,
                (true, _) => CLIMBING,
                (false, 0) => GLIDING,
                (false, _) => SOARING,
            };
            let hazard =
                SQUEEZING * f32::from(there.is_tight) + caution.cost * f32::from(there.is_mined);
            Some((f32::from(length(step)) * (effort + hazard)) as u16)
        };
        let steps = |node| std::array::from_fn(|step| cost(node, step).unwrap_or(0));
        Lattice { costs: (0..NODES).map(steps).collect() }
    }

    /// The same space, in which it is cheaper to go where and as `path` went than any other way.
    pub(super) fn along(&self, path: &[Vec2], detour: u16) -> Lattice {
        let mut costs = self.costs.clone();
        costs.iter_mut().flatten().for_each(|cost| *cost = cost.saturating_mul(detour));
        for (node, step) in steps_along(path, 15.0) {
            if costs[node][step] != 0 {
                costs[node][step] = length(step);
            }
        }
        Lattice { costs }
    }

    /// Adds to the cost of each step that goes where and as `path` goes.
    pub(super) fn add_toll(&mut self, path: &[Vec2], toll: u16) {
        let mut steps: Vec<_> = steps_along(path, 26.0).collect();
        steps.sort_unstable();
        steps.dedup();
        for (node, step) in steps {
            let cost = &mut self.costs[node][step];
            *cost = if *cost == 0 { 0 } else { cost.saturating_add(toll).min(HIGHEST_TOLL as u16) };
        }
    }

    /// The same space, in which a step beyond all `footprints` costs more the more of them lie before
    /// it. A way that only seems to be open so gives way to the next best.
    pub(super) fn wary_of(&self, Footprints(counts): &Footprints) -> Lattice {
        let visited = || (0..NODES).filter(|&node| counts[node] > 0);
        let usual = counts.iter().sum::<u64>() / visited().count().max(1) as u64 + 1;
        let mut costs = self.costs.clone();
        for node in visited() {
            let effort = near(position(node), 30.0).map(|other| counts[other]).max().unwrap_or(0);
            let toll = (TOLL * effort / usual).min(HIGHEST_TOLL) as u16;
            for (step, cost) in costs[node].iter_mut().enumerate() {
                if *cost != 0 && neighbour(node, step).is_some_and(|other| counts[other] == 0) {
                    *cost += toll;
                }
            }
        }
        Lattice { costs }
    }

    /// The nodes that one step leads to, and its cost.
    pub(super) fn steps_from(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        let steps = (0..8).filter(move |&step| self.costs[node][step] != 0);
        steps.filter_map(move |step| Some((neighbour(node, step)?, self.costs[node][step].into())))
    }

    /// The distance from everywhere to the nearest target, through none of the `shut` doors.
    pub(super) fn field<'a>(
        &self,
        targets: &[Vec2],
        shut: impl Iterator<Item = &'a Switch>,
    ) -> Field {
        let sources = targets.iter().flat_map(|&target| touches(target));
        self.flood::<true>(sources.map(|(node, gap)| (node, gap, [0.0; 2])), shut)
    }

    /// The distance from everywhere to `target` and on through the field `next`, less the shortest way on
    /// from there, which it gives too.
    pub(super) fn field_via<'a>(
        &self,
        target: Vec2,
        next: &Field,
        shut: impl Iterator<Item = &'a Switch>,
    ) -> (Field, u32) {
        let onward = next.touching(target);
        // The outer nodes do not quite touch it.
        let source = |(node, gap): (Node, u32)| {
            (
                node,
                (next.distances[node] - onward).min(200) + 3 * gap.saturating_sub(10),
                next.headings[node],
            )
        };
        (self.flood::<true>(touches(target).map(source), shut), onward)
    }

    /// The distance from `start` to everywhere, through none of the `shut` doors.
    pub(super) fn reach<'a>(&self, start: Vec2, shut: impl Iterator<Item = &'a Switch>) -> Field {
        self.flood::<false>(touches(start).map(|(node, gap)| (node, gap, [0.0; 2])), shut)
    }

    /// Dijkstra's search, towards the sources or away from them. Each has a distance and a heading.
    fn flood<'a, const IS_TOWARDS: bool>(
        &self,
        sources: impl Iterator<Item = (Node, u32, [f32; 2])>,
        shut: impl Iterator<Item = &'a Switch>,
    ) -> Field {
        let mut is_shut = vec![false; NODES];
        shut.flat_map(barrier).for_each(|node| is_shut[node] = true);
        let (mut distances, mut headings) = (vec![FAR; NODES], vec![[0.0; 2]; NODES]);
        let item = |distance: u32, node: Node| Reverse(u64::from(distance) << 32 | node as u64);
        let mut queue = BinaryHeap::new();
        for (node, distance, heading) in sources {
            if !is_shut[node] && distance < distances[node] && self.costs[node] != [0; 8] {
                (distances[node], headings[node]) = (distance, heading);
                queue.push(item(distance, node));
            }
        }
        while let Some(Reverse(first)) = queue.pop() {
            let (distance, node) = ((first >> 32) as u32, first as u32 as Node);
            if distance > distances[node] {
                continue;
            }
            for (step, &(dx, dy)) in STEPS.iter().enumerate() {
                // A step that would leave the grid has no cost, and nor has the step back.
                let other = node.wrapping_add_signed(dy * COLUMNS as isize + dx);
                let Some(back) = self.costs.get(other) else { continue };
                let cost =
                    u32::from(if IS_TOWARDS { back[step ^ 4] } else { self.costs[node][step] });
                if cost != 0 && distance + cost < distances[other] && !is_shut[other] {
                    let ([x, y], share) =
                        (headings[node], FIRST_STEP * SPACING as f32 / f32::from(length(step)));
                    let keep = 1.0 - FIRST_STEP;
                    headings[other] = [keep * x - share * dx as f32, keep * y - share * dy as f32];
                    distances[other] = distance + cost;
                    queue.push(item(distance + cost, other));
                }
            }
        }
        Field { distances, headings }
    }
}

/// How often the ninja has been at each node.
pub(super) struct Footprints(Vec<u64>);

impl Footprints {
    pub(super) fn new() -> Footprints {
        Footprints(vec![0; NODES])
    }

    #[inline]
    pub(super) fn add(&mut self, point: Vec2) {
        corners(point).for_each(|node| self.0[node] += 1);
    }
}

/// A distance and a heading for each node.
pub(super) struct Field {
    distances: Vec<u32>,
    /// Where the shortest way leads from each node, as an average of its first steps' unit vectors.
    headings: Vec<[f32; 2]>,
}

impl Field {
    /// Making one takes about as long as so many tries.
    pub(super) const COST: u64 = 1000;

    /// The distance of a node.
    pub(super) fn of(&self, node: Node) -> u32 {
        self.distances[node]
    }

    /// The distance to a point, which may lie a little inside a wall.
    pub(super) fn to(&self, point: Vec2) -> u32 {
        touches(point).map(|(node, gap)| self.distances[node] + gap).min().unwrap_or(FAR)
    }

    /// The way downhill from a point, node by node. It is empty if there is none.
    pub(super) fn descent(&self, from: Vec2) -> Vec<Vec2> {
        let first = touches(from).min_by_key(|&(node, gap)| self.distances[node] + 4 * gap);
        let next = |&node: &Node| {
            let around = (0..8).filter_map(|step| Some((neighbour(node, step)?, length(step))));
            let lower = around.filter(|&(other, _)| self.distances[other] < self.distances[node]);
            lower
                .min_by_key(|&(other, length)| self.distances[other] + u32::from(length))
                .map(|it| it.0)
        };
        let first = first.map(|it| it.0).filter(|&node| self.distances[node] < FAR);
        std::iter::successors(first, next).map(position).collect()
    }

    /// The least distance at which the ninja touches a point.
    pub(super) fn touching(&self, point: Vec2) -> u32 {
        within_touch(point).map(|node| self.distances[node]).min().unwrap_or(FAR)
    }

    /// Where the way leads from a point that is inside the grid.
    #[inline(always)]
    pub(super) fn heading(&self, x: f32, y: f32) -> [f32; 2] {
        let [column, row, ..] = (f32x4::from_array([x, y, 0.0, 0.0]) * (1.0 / SPACING as f32)
            + 0.5)
            .fast_trunc_int()
            .to_array();
        self.headings.get((row * COLUMNS as i32 + column) as usize).copied().unwrap_or_default()
    }

    /// The distance from a point.
    #[inline]
    pub(super) fn at(&self, point: Vec2) -> u32 {
        self.near(point.x as f32, point.y as f32, FAR as f32).0 as u32
    }

    /// The distance from a point by the best of the four nodes around it, but at most `limit`; and the
    /// number of the point's cell.
    #[inline(always)]
    pub(super) fn near(&self, x: f32, y: f32, limit: f32) -> (f32, u32) {
        const STEP: f32 = SPACING as f32;
        if !(x >= 0.0
            && x < (COLUMNS - 1) as f32 * STEP
            && y >= 0.0
            && y < (ROWS - 1) as f32 * STEP)
        {
            return (limit, 0);
        }
        let [column, row, ..] = f32x4::from_array([x, y, 0.0, 0.0])
            .fast_trunc_int()
            .to_array()
            .map(|it| it as u32 / STEP as u32);
        let nodes = &self.distances[row as usize * COLUMNS + column as usize..][..COLUMNS + 2];
        let distances = i32x4::from_array(
            [nodes[0], nodes[1], nodes[COLUMNS], nodes[COLUMNS + 1]].map(u32::cast_signed),
        );
        let dx = f32x4::splat(x - column as i32 as f32 * STEP)
            - f32x4::from_array([0.0, STEP, 0.0, STEP]);
        let dy =
            f32x4::splat(y - row as i32 as f32 * STEP) - f32x4::from_array([0.0, 0.0, STEP, STEP]);
        let by = distances.round_float() + (dx * dx + dy * dy).sqrt();
        // Floats that are not negative are in the order of their bits.
        let [a, b, c, d] = by.fast_min(f32x4::splat(limit)).to_array().map(f32::to_bits);
        (f32::from_bits(a.min(b).min(c.min(d))), row / 2 * (COLUMNS as u32 / 2) + column / 2)
    }
}

/// The four nodes around a point; none if it is outside the grid.
#[inline]
pub(super) fn corners(point: Vec2) -> impl Iterator<Item = Node> {
    let (x, y) = (point.x / SPACING, point.y / SPACING);
    let is_inside =
        (0.0..(COLUMNS - 1) as f64).contains(&x) && (0.0..(ROWS - 1) as f64).contains(&y);
    let first = is_inside.then(|| y as usize * COLUMNS + x as usize);
    first.into_iter().flat_map(|first| [first, first + 1, first + COLUMNS, first + COLUMNS + 1])
}

/// The nodes from about which the ninja touches a switch or an exit.
pub(super) fn within_touch(point: Vec2) -> impl Iterator<Item = Node> {
    near(point, 19.0)
}

/// The same, each with its distance from the point.
fn touches(point: Vec2) -> impl Iterator<Item = (Node, u32)> {
    within_touch(point).map(move |node| (node, (position(node) - point).length() as u32))
}

/// The steps that lie beside a path, and go its way.
fn steps_along(path: &[Vec2], radius: f64) -> impl Iterator<Item = (Node, usize)> {
    path.windows(2).flat_map(move |pair| {
        let way = pair[1] - pair[0];
        let is_alike = move |&step: &usize| {
            let (dx, dy) = STEPS[step];
            (way.x * dx as f64 + way.y * dy as f64) * SPACING
                > 0.6 * way.length() * f64::from(length(step))
        };
        near(pair[0], radius)
            .flat_map(move |node| (0..8).filter(is_alike).map(move |step| (node, step)))
    })
}

/// The nodes of a switch's door: its middle, then its ends.
pub(super) fn barrier(switch: &Switch) -> impl Iterator<Item = Node> {
    let points = switch.door.into_iter().flat_map(|middle| line(middle, switch.through));
    points.flat_map(|point| near(point, 1.0))
}

/// The middle and the ends of a line as long as a cell, across the direction `through`.
fn line(middle: Vec2, through: Vec2) -> [Vec2; 3] {
    let along = Vec2 { x: through.y, y: through.x } * SPACING;
    [middle, middle + along, middle - along]
}

fn near(point: Vec2, radius: f64) -> impl Iterator<Item = Node> {
    let span = |centre: f64, count: usize| {
        let last = ((centre + radius) / SPACING) as usize;
        ((centre - radius) / SPACING) as usize..=last.min(count - 1)
    };
    let columns = span(point.x, COLUMNS);
    let nodes = span(point.y, ROWS)
        .flat_map(move |row| columns.clone().map(move |column| row * COLUMNS + column));
    nodes.filter(move |&node| (position(node) - point).length() <= radius)
}

fn length(step: usize) -> u16 {
    [12, 17][step % 2]
}

#[inline]
pub(super) fn position(node: Node) -> Vec2 {
    Vec2 { x: (node % COLUMNS) as f64, y: (node / COLUMNS) as f64 } * SPACING
}

#[inline]
fn neighbour(node: Node, step: usize) -> Option<Node> {
    offset(node, STEPS[step])
}

#[inline]
fn offset(node: Node, (dx, dy): (isize, isize)) -> Option<Node> {
    let column = (node % COLUMNS).checked_add_signed(dx).filter(|&column| column < COLUMNS)?;
    let row = (node / COLUMNS).checked_add_signed(dy).filter(|&row| row < ROWS)?;
    Some(row * COLUMNS + column)
}

/// A bit for each step that goes against a direction.
fn steps_against(Vec2 { x, y }: Vec2) -> u8 {
    let is_against = |(dx, dy): (isize, isize)| x * dx as f64 + y * (dy as f64) < 0.0;
    (0..8).map(|step| u8::from(is_against(STEPS[step])) << step).sum()
}

fn survey(platform: &Platform, caution: Caution) -> Vec<Ground> {
    let has_wall_within = |node, radius: f64| {
        STEPS.iter().any(|&(dx, dy)| {
            let way = Vec2 { x: dx as f64, y: dy as f64 };
            platform.is_solid(position(node) + way * (radius / way.length()))
        })
    };
    let tiles = |node| {
        let is_blocked = has_wall_within(node, 3.0);
        Ground {
            is_blocked,
            is_firm: is_blocked,
            is_tight: has_wall_within(node, 8.0),
            ..Ground::default()
        }
    };
    let mut ground: Vec<Ground> = (0..NODES).map(tiles).collect();

    for object in platform.objects() {
        let at = object.position;
        match (object.kind, object.target) {
            (Kind::Mine, _) => {
                near(at, caution.radius).for_each(|node| ground[node].is_mined = true)
            }
            (Kind::BounceBlock | Kind::Thwump | Kind::LaunchPad | Kind::RockyDrone, _) => {
                near(at, 13.0).for_each(|node| ground[node].is_firm = true)
            }
            (Kind::LockedDoor | Kind::TrapDoor, Some(door)) => {
                near(door, 1.0).for_each(|node| ground[node].is_firm = true)
            }
            (Kind::OneWay, _) => {
                // Just inside the face, so that one between two lines of nodes takes the inner.
                let face = line(at + object.facing * (SPACING - 0.5), object.facing);
                for node in face.into_iter().flat_map(|point| near(point, 6.5)) {
                    ground[node].barred |= steps_against(object.facing);
                    ground[node].is_firm = true;
                }
            }
            _ => {}
        }
    }

    for node in 0..NODES {
        let below = (0..=JUMP_ROWS as isize).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy)));
        let is_supported =
            below.filter_map(|step| offset(node, step)).any(|other| ground[other].is_firm);
        ground[node].is_supported = is_supported;
    }
    ground
}

#[cfg(test)]
mod tests {
    use mapc_vm::Machine;

    use super::super::look;
    use super::*;

    /// The distance from just above the middle of an empty level to just below it, across a row of objects.
    fn distance_through(object: &str, caution: Caution) -> u32 {
        let row = (1..32)
            .map(|column| format!("!{}", object.replace('x', &(column * 24 + 12).to_string())));
        let text = format!("{}|5^60,60{}", "0".repeat(713), row.collect::<String>());
        let build = mapc::compile(&[mapc::Source::new("level", text)], &Default::default());
        let machine = Machine::new(&build.level(0).unwrap());
        let lattice = Lattice::new(look(&machine).unwrap().0, &[], caution);
        let (above, below) = (Vec2 { x: 400.0, y: 278.0 }, Vec2 { x: 400.0, y: 350.0 });
        lattice.field(&[below], [].into_iter()).at(above)
    }

    #[test]
    fn there_is_no_way_down_for_a_ninja_that_stands_on_a_one_way() {
        assert_eq!(distance_through("7^x,300,3", Caution::BOLD), FAR);
        assert!(distance_through("7^x,300,1", Caution::BOLD) < 100);
    }

    #[test]
    fn mines_that_stand_a_cell_apart_are_a_wall_to_the_timid() {
        assert!(distance_through("12^x,300", Caution::BOLD) < 100);
        assert!(distance_through("12^x,300", Caution::TIMID) > 900);
    }
}
