//! Spawns the entities in the fewest bits: by short steps, in rows, and as echoes of earlier ones.
//! Their order is kept, since it decides who moves first.

use mapc_spec::{Fields, Kind, Op, Turn};

use super::cheapest::Paths;
use super::emit;
use crate::ir::Level;

/// How far back an echo is looked for. It keeps the search linear in the number of entities.
const WINDOW: usize = 64;

/// Rows and echoes are tried at every length up to this, and at their longest.
const LENGTHS_TRIED: usize = 24;

/// One entity, as the spawning instructions see it.
struct Spawn {
    stamp: (Kind, Fields),
    from: (f64, f64),
    to: (f64, f64),
    /// Whether `set`, `follow` or `bind` must come right after it.
    ends_group: bool,
}

impl Spawn {
    fn step(&self) -> (f64, f64) {
        (self.to.0 - self.from.0, self.to.1 - self.from.1)
    }

    /// Whether the step leads to it exactly, as the machine would add it.
    fn is_reached_by(&self, (dx, dy): (f64, f64), turn: Turn) -> bool {
        let (dx, dy) =
            (if turn.flips_x() { -dx } else { dx }, if turn.flips_y() { -dy } else { dy });
        (self.from.0 + dx, self.from.1 + dy) == self.to
    }
}

pub(super) fn run(level: &Level) -> Vec<Op> {
    let spawns = spawns(level);
    let choose_kind = |index: usize| {
        let is_same = index > 0 && spawns[index - 1].stamp == spawns[index].stamp;
        (!is_same).then(|| Op::Kind { stamp: spawns[index].stamp })
    };
    let mut paths = Paths::new(level.rules, spawns.len());
    // How many entities from the current one on a row, and each echo, could give.
    let mut row = 0;
    let mut echoes = [[0; 4]; WINDOW + 1];
    for (index, spawn) in spawns.iter().enumerate().rev() {
        let kind_bits = choose_kind(index).map_or(0, |op| op.bits(level.rules));
        for op in placements(spawn, level.rules.lattice()) {
            paths.offer(index, index + 1, kind_bits, op);
        }
        let grown = |count: usize| if spawn.ends_group { 1 } else { count + 1 };
        let counts = |from: usize, most: usize| {
            (from..=most.min(LENGTHS_TRIED)).chain((most > LENGTHS_TRIED).then_some(most))
        };

        let is_in_row = index > 0 && spawn.is_reached_by(spawns[index - 1].step(), Turn::None);
        let next_follows = spawns
            .get(index + 1)
            .is_some_and(|next| next.stamp == spawn.stamp && next.step() == spawn.step());
        let is_steady = index > 0 && spawns[index - 1].step() == spawn.step();
        row = if !is_in_row {
            0
        } else if next_follows && is_steady {
            grown(row)
        } else {
            1
        };
        for count in counts(1, row) {
            paths.offer(index, index + count, kind_bits, Op::Row { count: count as u32 });
        }

        // A nearer echo is cheaper, so a further one matters only for the lengths beyond it.
        let mut longest = 0;
        for (back, lengths) in echoes.iter_mut().enumerate().take(index + 1).skip(1) {
            let earlier = &spawns[index - back];
            let (step, own) = (earlier.step(), spawn.step());
            if step.0.abs() != own.0.abs()
                || step.1.abs() != own.1.abs()
                || earlier.stamp != spawn.stamp
            {
                *lengths = [0; 4];
                continue;
            }
            for (turn, length) in Turn::ALL.into_iter().zip(lengths) {
                *length = if spawn.is_reached_by(step, turn) { grown(*length) } else { 0 };
                if *length > longest {
                    for count in counts(longest + 1, *length) {
                        paths.offer(
                            index,
                            index + count,
                            0,
                            Op::Echo { turn, back: back as u32, count: count as u32 },
                        );
                    }
                    longest = *length;
                }
            }
        }
    }
    let with_kind = |(index, op): (usize, Op)| {
        let kind = choose_kind(index).filter(|_| !matches!(op, Op::Echo { .. }));
        kind.into_iter().chain([op])
    };
    paths.into_path().flat_map(with_kind).collect()
}

fn spawns(level: &Level) -> Vec<Spawn> {
    let mut position = (0.0, 0.0);
    let mut spawns = Vec::with_capacity(level.entities.len());
    for entity in &level.entities {
        let from = std::mem::replace(&mut position, (entity.x, entity.y));
        let ends_group = !entity.route.is_empty() || emit::assignments(entity).next().is_some();
        spawns.push(Spawn { stamp: emit::stamp(entity), from, to: position, ends_group });
    }
    level.triggers.iter().for_each(|trigger| spawns[trigger.entity].ends_group = true);
    spawns
}

/// Every instruction that spawns this one entity.
fn placements(spawn: &Spawn, unit: f64) -> impl Iterator<Item = Op> {
    let in_units = |(x, y): (f64, f64)| {
        let units = ((x / unit) as i32, (y / unit) as i32);
        (f64::from(units.0) * unit == x && f64::from(units.1) * unit == y).then_some(units)
    };
    let position = in_units(spawn.to).filter(|(x, y)| (0..128).contains(x) && (0..128).contains(y));
    let position = position.map(|(x, y)| (x as u32, y as u32));
    let step = in_units(spawn.step()).filter(|_| spawn.is_reached_by(spawn.step(), Turn::None));
    [
        position
            .filter(|(x, y)| x % 4 == 2 && y % 4 == 2)
            .map(|(x, y)| Op::AtCell { x: x / 4, y: y / 4 }),
        position
            .filter(|(x, y)| x % 2 == 0 && y % 2 == 0)
            .map(|(x, y)| Op::AtHalf { x: x / 2, y: y / 2 }),
        position.map(|(x, y)| Op::At { x, y }),
        step.filter(|&(dx, dy)| dx != 0 && dx % 2 == 0 && dy == 0)
            .map(|(dx, _)| Op::StepX { dx: dx / 2 }),
        step.filter(|&(dx, dy)| dy != 0 && dy % 2 == 0 && dx == 0)
            .map(|(_, dy)| Op::StepY { dy: dy / 2 }),
        step.map(|(dx, dy)| Op::Step { dx, dy }),
        position.is_none().then(|| Op::AtExact { x: spawn.to.0.into(), y: spawn.to.1.into() }),
    ]
    .into_iter()
    .flatten()
}
