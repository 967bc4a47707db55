//! The only grounds on which a cave is called impossible.

use mapc_vm::Input;
use mapc_vm::cave::Cave;
use mapc_vm::cave::CaveTile::{self, *};
use rustc_hash::FxHashSet;

use super::cells::Cells;
use super::map::{DOORS, KEYS, Map, TOMATOES};
use crate::goal::{Demand, Item, Terms, cell};
use crate::play::{Play, Status};
use crate::search::{Search, Spent};

/// The cells that the player may ever come to, as far as the walls, the doors and their keys tell.
fn region(cave: &Cave, map: &Map, terms: &Terms) -> Cells {
    let mut open = map.cells(CaveTile::ALL) - map.cells(&[Steel, Exit]) - map.cells(&DOORS);
    if map.volatiles() == Cells::NONE {
        open = open - map.cells(&[Brick, Wood]);
    }
    let forbidden = terms.with(Demand::Forbidden).map(|item| Cells::of(cell(item.at)));
    let forbidden = forbidden.fold(Cells::NONE, |all, cell| all | cell);
    // Everything moves by way of side neighbours, so nothing enters or leaves this region. Each
    // round may bring one more key within it.
    let mut region = Cells::of(cave.player()).spread(open);
    for _ in KEYS {
        for (key, door) in KEYS.into_iter().zip(DOORS) {
            if region & (map.cells(&[key]) - forbidden) != Cells::NONE {
                open = open | map.cells(&[door]);
            }
        }
        region = region.spread(open);
    }
    region
}

/// Tells of an item whether no run can touch it, in a cave that has not ticked yet.
pub(crate) fn walled_off(cave: &Cave) -> impl Fn(&Item) -> bool + use<> {
    let region = region(cave, &Map::of(cave), &Terms::default());
    move |item| !region.contains(cell(item.at))
}

/// Why a cave that has not ticked yet cannot meet the goal, if its walls or its gems show that.
pub(super) fn at_a_glance(cave: &Cave, terms: &Terms) -> Option<String> {
    let map = Map::of(cave);
    let region = region(cave, &map, terms);
    if let Some(item) = terms.with(Demand::Required).find(|item| !region.contains(cell(item.at))) {
        return Some(format!("{item} is walled off"));
    }
    let exit = cave.exit();
    if let Some(end) = terms.reach.map(|(at, _)| cell(at)).filter(|&end| end != exit) {
        let (row, column) = (end.row, end.column);
        return (!region.contains(end)).then(|| format!("the cell ({row},{column}) is walled off"));
    }
    if region & Cells::of(exit).around() == Cells::NONE {
        return Some(format!("the exit at ({},{}) is walled off", exit.row, exit.column));
    }
    let (player, ticks) = (cave.player(), cave.ticks_left() as usize);
    // A tick takes the player two cells at most, and that only through a door.
    let stride = if map.cells(&DOORS) == Cells::NONE { 1 } else { 2 };
    if exit.row.abs_diff(player.row) + exit.column.abs_diff(player.column) > stride * ticks {
        return Some(format!("the exit is too far away to reach in {ticks} ticks"));
    }
    // A tomato bursts across corners, and has no firm bound on what it yields.
    let (most, needed) = (map.points_in(region), cave.target());
    (most < needed && map.cells(&TOMATOES) == Cells::NONE).then(|| {
        format!("too few gems: the exit needs {needed} points, and at most {most} can be reached")
    })
}

/// What trying every input has shown.
pub(super) enum Exhausted {
    /// The shortest.
    Win(Vec<Input>),
    NoWin {
        states: usize,
    },
}

/// Tries every input in every state, a tick at a time, unless one tick has more than `room` states.
/// A state that comes again later is no better, since it has less time left.
pub(super) fn exhaust(
    search: &mut Search,
    opening: &[Input],
    room: usize,
) -> Result<Option<Exhausted>, Spent> {
    let mut start = search.fresh();
    opening.iter().try_for_each(|&input| search.play(&mut start, input).map(drop))?;
    let mut seen = FxHashSet::from_iter([start.state_key()]);
    let mut steps: Vec<(Option<usize>, Input)> = Vec::new();
    let mut layer: Vec<(Option<usize>, Play)> = vec![(None, start.clone())];
    let (mut child, mut inputs) = (start, Vec::new());
    while !layer.is_empty() {
        for (step, state) in std::mem::take(&mut layer) {
            state.machine.legal_inputs(&mut inputs);
            for &input in &inputs {
                child.clone_from(&state);
                let status = search.play(&mut child, input)?;
                if status == Status::Met {
                    let back =
                        std::iter::successors(Some((step, input)), |&(step, _)| Some(steps[step?]));
                    let mut win: Vec<_> = back.map(|(_, input)| input).collect();
                    win.reverse();
                    return Ok(Some(Exhausted::Win([opening, &win].concat())));
                }
                if status == Status::Running && seen.insert(child.state_key()) {
                    layer.push((Some(steps.len()), child.clone()));
                    steps.push((step, input));
                }
            }
            if layer.len() > room {
                return Ok(None);
            }
        }
    }
    Ok(Some(Exhausted::NoWin { states: seen.len() }))
}
