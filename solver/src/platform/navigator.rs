//! The way on from any state of a level, for whoever plays it: a learning agent, say.
//!
//! It is the way that the search tries first: through the lattice to the nearest switch that the way
//! out needs, and at last to the exit. Like the lattice it proves nothing.

use std::sync::{Arc, Mutex, PoisonError};

use mapc_vm::Program;
use mapc_vm::platform::{Platform, Vec2};
use wide::f32x4;

use super::Level;
use super::explore::targets::{Targets, Wanted};
use super::lattice::{self, FAR, Field, NODES, Node, SPACING};
use crate::goal::Terms;
use crate::random::mix;
use crate::search::Search;
use crate::{Goal, Objective};

/// The legs that are kept for one level, at 40 KiB each. The one that was used longest ago gives way.
const LEGS_KEPT: usize = 16;

/// Plans the legs of one N level, and keeps them for all its runs.
///
/// ```
/// use mapc_solver::Navigator;
/// use mapc_vm::{Machine, View, platform::Vec2};
///
/// let level = format!("{}|5^396,564!11^60,564,696,564", "0".repeat(713));
/// let program = mapc::compile(&[mapc::Source::new("level", level)], &Default::default()).level(0)?;
/// let (navigator, machine) = (Navigator::new(&program).unwrap(), Machine::new(&program));
/// let View::Platform(platform) = machine.view() else { unreachable!() };
///
/// let bearing = navigator.leg(platform).bearing(Vec2 { x: 396.0, y: 564.0 }).unwrap();
/// assert_eq!((bearing.distance, bearing.ahead[0]), (300.0, [24.0, 0.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Navigator {
    level: Level,
    has_moving_switches: bool,
    /// By a key of the switches. The last was used last.
    legs: Mutex<Vec<(u64, Leg)>>,
}

/// The way from everywhere to the next switch or to the exit, for one set of pressed switches.
#[derive(Clone)]
pub struct Leg {
    /// One for each node.
    signposts: Arc<[Signpost]>,
    switches_left: usize,
    /// The count of pressed switches for which it holds. None if one may move.
    pressed: Option<u32>,
    /// Where the last bearing was taken. The next is mostly there too, and then waits for no memory.
    square: Square,
}

/// The signposts of the four nodes around a point.
#[derive(Clone, Copy)]
struct Square {
    /// The place of the top left one.
    corner: Vec2,
    signposts: [Signpost; 4],
}

impl Square {
    const NOWHERE: Square = Square {
        corner: Vec2 { x: f64::NAN, y: f64::NAN },
        signposts: [Signpost { distance: f32::INFINITY, ahead: [[0; 2]; 4] }; 4],
    };

    fn around(point: Vec2, all: &[Signpost]) -> Square {
        let mut square = Square::NOWHERE;
        square.corner = lattice::corners(point).next().map_or(square.corner, lattice::position);
        for (signpost, node) in square.signposts.iter_mut().zip(lattice::corners(point)) {
            *signpost = all[node];
        }
        square
    }

    #[inline]
    fn contains(&self, point: Vec2) -> bool {
        let Vec2 { x, y } = point - self.corner;
        (0.0..SPACING).contains(&x) & (0.0..SPACING).contains(&y)
    }
}

/// How far the end of a [`Leg`] is from a point, and where the way there leads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    /// In pixels of easy ground. Heights, narrow gaps and mines count for more.
    pub distance: f32,
    /// The x and y from the point to where the way is after each of [`Bearing::STEPS`], or to its end.
    pub ahead: [[f32; 2]; 4],
}

impl Bearing {
    /// A step goes half a cell across, upright or both.
    pub const STEPS: [usize; 4] = [2, 4, 8, 16];
}

#[derive(Clone, Copy)]
struct Signpost {
    /// Infinite where no way is known.
    distance: f32,
    /// In columns and rows of nodes from this one.
    ahead: [[i8; 2]; 4],
}

impl Navigator {
    /// None for a level that has no ninja.
    pub fn new(program: &Program) -> Option<Navigator> {
        let terms = Terms::new(&Goal::default(), program).ok()?;
        let level = Level::new(&Search::new(program, &terms, 0, 0, &()), &[], Objective::Time)?;
        let mut switches = terms.items.iter().filter(|(item, _)| !item.kind.is_gold());
        let has_moving_switches =
            switches.any(|(item, _)| program.scene().entities[item.index].route.is_some());
        Some(Navigator { level, has_moving_switches, legs: Mutex::default() })
    }

    /// The leg for a state of its level. It depends on that state's switches alone, so what was asked
    /// before makes it quicker and never changes it.
    pub fn leg(&self, platform: &Platform) -> Leg {
        let key = self.key(platform);
        let mut legs = self.legs.lock().unwrap_or_else(PoisonError::into_inner);
        let leg = match legs.iter().position(|&(other, _)| other == key) {
            Some(index) => legs.remove(index).1,
            None => self.plan(platform),
        };
        if legs.len() == LEGS_KEPT {
            legs.remove(0);
        }
        legs.push((key, leg.clone()));
        leg
    }

    fn key(&self, platform: &Platform) -> u64 {
        let switches = &self.level.switches;
        let moving = switches.all.iter().filter(|_| self.has_moving_switches);
        let places = moving.filter_map(|switch| switch.position(platform));
        places
            .fold(switches.key(platform), |key, at| mix(mix(key ^ at.x.to_bits()) ^ at.y.to_bits()))
    }

    fn plan(&self, platform: &Platform) -> Leg {
        let level = &self.level;
        let targets = Targets::new(level, platform, level.origin(), Wanted::Needed);
        let field = &targets.field;
        let next: Vec<Node> = (0..NODES).map(|node| self.downhill(field, node)).collect();
        let ahead = |node: Node, steps: usize| {
            let end = (0..steps).fold(node, |node, _| next[node]);
            let way = lattice::position(end) - lattice::position(node);
            [way.x, way.y].map(|part| (part / SPACING) as i8)
        };
        let signpost = |node| match field.of(node) {
            FAR.. => Square::NOWHERE.signposts[0],
            distance => Signpost {
                distance: distance as f32,
                ahead: Bearing::STEPS.map(|steps| ahead(node, steps)),
            },
        };
        Leg {
            signposts: (0..NODES).map(signpost).collect(),
            switches_left: targets.remaining.unwrap_or(0),
            pressed: (!self.has_moving_switches).then(|| platform.switches()),
            square: Square::NOWHERE,
        }
    }

    /// The next node on the shortest way, or at its end the node itself.
    fn downhill(&self, field: &Field, node: Node) -> Node {
        let steps = self.level.lattice.steps_from(node);
        let lower = steps.filter(|&(next, _)| field.of(next) < field.of(node));
        lower.min_by_key(|&(next, cost)| field.of(next) + cost).map_or(node, |(next, _)| next)
    }
}

impl Leg {
    /// Whether it still holds in a later state of the run that it was given for.
    #[inline]
    pub fn holds_for(&self, platform: &Platform) -> bool {
        self.pressed == Some(platform.switches())
    }

    /// How many switches the way out still needs, or 0 if none is known.
    #[inline]
    pub fn switches_left(&self) -> usize {
        self.switches_left
    }

    /// The way on from a point, by the best of the four nodes around it. None if no way is known.
    #[inline]
    pub fn bearing(&mut self, point: Vec2) -> Option<Bearing> {
        const STEP: f32 = SPACING as f32;
        if !self.square.contains(point) {
            self.square = Square::around(point, &self.signposts);
        }
        let Square { corner, signposts } = &self.square;
        let x = f32x4::from_array([0.0, STEP, 0.0, STEP]) - (point.x - corner.x) as f32;
        let y = f32x4::from_array([0.0, 0.0, STEP, STEP]) - (point.y - corner.y) as f32;
        let by = f32x4::from_array(signposts.map(|it| it.distance)) + (x * x + y * y).sqrt();
        // Floats that are not negative are in the order of their bits, and this takes no branch.
        let rank = |node: usize| u64::from(by.to_array()[node].to_bits()) << 2 | node as u64;
        let best = (rank(0).min(rank(1)).min(rank(2).min(rank(3))) & 3) as usize;
        let [distance, x, y] = [by, x, y].map(|all| all.to_array()[best]);
        let ahead = signposts[best]
            .ahead
            .map(|[columns, rows]| [x + STEP * f32::from(columns), y + STEP * f32::from(rows)]);
        distance.is_finite().then_some(Bearing { distance, ahead })
    }
}
