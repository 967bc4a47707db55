//! What a search is asked for, in the terms of the level's source.

use std::fmt;

use mapc_vm::cave::{CaveTile, Position, SIDE};
use mapc_vm::spec::{Entity, Kind, KnownRules, Property};
use mapc_vm::{Input, Program, Rules};
use serde::{Deserialize, Serialize};

use crate::Win;

/// A position as the source writes it: `[x, y]` in N's pixels, and `[row, column]` in a cave.
pub type Point = [f64; 2];

/// The width and the height of an N level, in pixels.
const N_SIZE: Point = [792.0, 600.0];

/// What a run must do. The default asks for any win.
///
/// ```
/// use mapc_solver::{Options, Verdict, items, solve};
///
/// let cave = "put player (1,2); put exit (1,4); put emerald (1,1);";
/// let program = mapc::compile(&[mapc::Source::new("cave", cave)], &Default::default()).level(0)?;
///
/// let mut options = Options::default();
/// options.goal.touch.push(items(&program)[0].at);
/// let Verdict::Solved(win) = solve(&program, &options, &()).verdict else { unreachable!() };
/// assert_eq!((win.gold, win.gold_total), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    /// Take every piece of gold, or every gem that a cave starts with.
    pub all_gold: bool,
    /// Touch the [`items`] that start at these points, in any order.
    pub touch: Vec<Point>,
    /// Never touch those that start at these.
    pub avoid: Vec<Point>,
    /// End here, and not at the exit.
    pub reach: Option<Reach>,
}

/// A place at which a run ends, alive, as soon as it has all that it must touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// The point, or the cave's cell.
    pub at: Point,
    /// How many pixels from it the ninja's centre may be: 12 by default. A cave has no use for it.
    #[serde(default)]
    pub radius: Option<f64>,
}

/// Something that a goal can point at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// Where it starts.
    pub at: Point,
    /// Its index among the scene's entities in N, and among its tiles in a cave.
    pub index: usize,
}

/// What an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ItemKind {
    /// A piece of N's gold.
    Gold,
    /// The switch that opens an exit.
    ExitSwitch,
    /// The switch that opens a locked door.
    DoorSwitch,
    /// The switch that shuts a trap door.
    TrapSwitch,
    /// A cave's emerald or sapphire.
    Gem,
    /// A cave's key.
    Key,
}

/// Why a goal makes no sense in a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GoalError(pub(crate) String);

/// All that a goal can point at in a level, in the order of its scene. A dungeon has nothing.
pub fn items(program: &Program) -> Vec<Item> {
    let scene = program.scene();
    let of_entity = |(index, entity): (usize, &Entity)| {
        let other = |part| scene.number(entity, part);
        let (kind, at) = match entity.kind {
            Kind::Gold => (ItemKind::Gold, [entity.x, entity.y]),
            Kind::LockedDoor => (ItemKind::DoorSwitch, [entity.x, entity.y]),
            Kind::TrapDoor => (ItemKind::TrapSwitch, [entity.x, entity.y]),
            Kind::Exit => {
                (ItemKind::ExitSwitch, [other(Property::OtherX)?, other(Property::OtherY)?])
            }
            _ => return None,
        };
        Some(Item { kind, at, index })
    };
    let of_tile = |(index, &number): (usize, &u8)| {
        use CaveTile::*;
        let kind = match CaveTile::from_number(number)? {
            Emerald | Sapphire => ItemKind::Gem,
            RedKey | BlueKey | GreenKey | YellowKey => ItemKind::Key,
            _ => return None,
        };
        Some(Item { kind, at: [index / SIDE, index % SIDE].map(|part| part as f64), index })
    };
    match program.rules().known() {
        KnownRules::Platform => scene.entities.iter().enumerate().filter_map(of_entity).collect(),
        KnownRules::Cave => scene.tiles.iter().enumerate().filter_map(of_tile).collect(),
        KnownRules::Dungeon => Vec::new(),
    }
}

impl Goal {
    /// Fails if it points at nothing, or contradicts itself.
    pub fn check(&self, program: &Program) -> Result<(), GoalError> {
        Terms::new(self, program).map(drop)
    }

    /// Plays a run on a fresh machine, up to the tick at which it meets the goal, if it does.
    pub fn replay(&self, program: &Program, run: &[Input]) -> Option<Win> {
        Win::of_given(program, &Terms::new(self, program).ok()?, run)
    }
}

impl ItemKind {
    /// Its name in JSON, such as `exit-switch`.
    pub fn name(self) -> &'static str {
        ["gold", "exit-switch", "door-switch", "trap-switch", "gem", "key"][self as usize]
    }

    /// Whether [`Goal::all_gold`] asks for it.
    pub fn is_gold(self) -> bool {
        matches!(self, ItemKind::Gold | ItemKind::Gem)
    }
}

/// Such as "the gold at 100,540".
impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.kind {
            ItemKind::Gold => "gold",
            ItemKind::ExitSwitch => "exit's switch",
            ItemKind::DoorSwitch => "door's switch",
            ItemKind::TrapSwitch => "trap door's switch",
            ItemKind::Gem => "gem",
            ItemKind::Key => "key",
        };
        write!(out, "the {name} at {}", written(self.at))
    }
}

/// A point as the command line takes it.
pub fn written([first, second]: Point) -> String {
    format!("{first},{second}")
}

/// A point in the units of the level's picture. A cave's source gives the row first, and its picture
/// counts from a cell's corner.
pub fn in_picture([first, second]: Point, rules: Rules) -> Point {
    if rules == Rules::Cave { [second + 0.5, first + 0.5] } else { [first, second] }
}

/// The cave's cell at a point.
pub(crate) fn cell([row, column]: Point) -> Position {
    Position { row: row as usize, column: column as usize }
}

/// What a goal asks of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    Free,
    Required,
    Forbidden,
}

impl Demand {
    pub(crate) fn required_if(is_required: bool) -> Demand {
        if is_required { Demand::Required } else { Demand::Free }
    }
}

/// A goal that has been checked against a level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    /// Every item of the level.
    pub(crate) items: Vec<(Item, Demand)>,
    pub(crate) all_gold: bool,
    /// With its radius.
    pub(crate) reach: Option<(Point, f64)>,
}

impl Terms {
    pub(crate) fn new(goal: &Goal, program: &Program) -> Result<Terms, GoalError> {
        let rules = program.rules();
        if rules == Rules::Dungeon && *goal != Goal::default() {
            return Err(GoalError("only N levels and caves take a goal".into()));
        }
        let items = items(program);
        for &point in goal.touch.iter().chain(&goal.avoid) {
            check_item_at(point, &items, rules)?;
        }
        let demand = |item: Item| {
            let is_required =
                (goal.all_gold && item.kind.is_gold()) || goal.touch.contains(&item.at);
            match (is_required, goal.avoid.contains(&item.at)) {
                (true, true) => {
                    Err(GoalError(format!("{item} cannot be both touched and avoided")))
                }
                (true, false) => Ok((item, Demand::Required)),
                (false, true) => Ok((item, Demand::Forbidden)),
                (false, false) => Ok((item, Demand::Free)),
            }
        };
        Ok(Terms {
            items: items.into_iter().map(demand).collect::<Result<_, _>>()?,
            all_gold: goal.all_gold,
            reach: goal.reach.map(|reach| checked_reach(reach, rules)).transpose()?,
        })
    }

    /// A goal that ends at the exit. Unlike a [`Goal`], it tells apart items that lie at one point.
    pub(crate) fn demanding(items: &[Item], demand: impl Fn(&Item) -> Demand) -> Terms {
        Terms {
            items: items.iter().map(|item| (*item, demand(item))).collect(),
            ..Terms::default()
        }
    }

    pub(crate) fn any_win(items: &[Item]) -> Terms {
        Terms::demanding(items, |_| Demand::Free)
    }

    pub(crate) fn with(&self, demand: Demand) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |(_, own)| *own == demand).map(|(item, _)| item)
    }
}

fn check_item_at(point: Point, items: &[Item], rules: Rules) -> Result<(), GoalError> {
    if items.iter().any(|item| item.at == point) {
        return Ok(());
    }
    let things = if rules == Rules::Cave { "gem or key" } else { "gold or switch" };
    let gap = |item: &&Item| {
        let (first, second) = (item.at[0] - point[0], item.at[1] - point[1]);
        first * first + second * second
    };
    let hint = match items.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        Some(nearest) => format!("the nearest is {nearest}"),
        None => "this level has none at all".into(),
    };
    Err(GoalError(format!("there is no {things} at {}; {hint}", written(point))))
}

fn checked_reach(Reach { at, radius }: Reach, rules: Rules) -> Result<(Point, f64), GoalError> {
    let (radius, place) = (radius.unwrap_or(12.0), written(at));
    let is_cell = |part: f64| part.fract() == 0.0 && (1.0..(SIDE - 1) as f64).contains(&part);
    let is_inside = at.iter().zip(N_SIZE).all(|(part, size)| (0.0..=size).contains(part));
    let fault = match rules {
        Rules::Cave if !at.into_iter().all(is_cell) => {
            format!(
                "{place} is no cell of a cave, whose rows and columns go from 1 to {}",
                SIDE - 2
            )
        }
        Rules::Platform if !is_inside => {
            format!("{place} is outside the level, which goes from 0,0 to {}", written(N_SIZE))
        }
        Rules::Platform if !(radius > 0.0 && radius.is_finite()) => {
            format!("the radius must be more than 0 pixels, not {radius}")
        }
        _ => return Ok((at, radius)),
    };
    Err(GoalError(fault))
}
