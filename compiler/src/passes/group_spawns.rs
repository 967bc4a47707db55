//! Spawns the entities in the fewest bits: by short steps, in rows, and as echoes of earlier ones.
//! Their order is kept, since it decides who moves first.

use std::hint::select_unpredictable as select;
use std::ops::Range;
use std::sync::LazyLock;

use mapc_spec::{Fields, Kind, Op, Rules, Turn};
use rustc_hash::FxHashMap;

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
    /// The last earlier one with the same stamp, and a step that is the same but for its signs. Only such
    /// can be echoed.
    last_alike: Option<usize>,
}

impl Spawn {
    fn step(&self) -> (f64, f64) {
        (self.to.0 - self.from.0, self.to.1 - self.from.1)
    }

    /// Whether the step leads to it exactly, as the machine would add it.
    fn is_reached_by(&self, (dx, dy): (f64, f64), turn: Turn) -> bool {
        let (dx, dy) =
            (if turn.flips_x() { -dx } else { dx }, if turn.flips_y() { -dy } else { dy });
        (self.from.0 + dx == self.to.0) & (self.from.1 + dy == self.to.1)
    }
}

pub(super) fn run(level: &Level) -> Vec<Op> {
    let (spawns, rules, prices) = (spawns(level), level.rules, &*PRICES);
    let choose_kind = |index: usize| {
        let is_same = index > 0 && spawns[index - 1].stamp == spawns[index].stamp;
        (!is_same).then(|| Op::Kind { stamp: spawns[index].stamp })
    };
    let mut paths = Paths::new(spawns.len());
    // How many entities from the current one on a row could give.
    let mut row = 0;
    // The same for each echo, with the entity that it was worked out for.
    let mut echoes = [(0, [0; 4]); WINDOW + 1];
    for (index, spawn) in spawns.iter().enumerate().rev() {
        let kind_bits = choose_kind(index).map_or(0, |op| op.bits(rules));
        placements(spawn, rules.lattice(), |op| {
            paths.offer(index, index + 1, kind_bits + op.bits(rules), || op)
        });
        let grown = |count: usize| if spawn.ends_group { 1 } else { count + 1 };
        // Offers the best count between `from` and `most`, given the price of a count of 1.
        let mut offer = |from: usize, most: usize, bits: u32, op: &dyn Fn(u32) -> Op| {
            let price = |count: usize| paths.bits_from(index + count) + prices.count[count];
            if let Some(count) =
                (from..most.min(LENGTHS_TRIED) + 1).min_by_key(|&count| price(count))
            {
                paths.offer(index, index + count, bits + prices.count[count], || op(count as u32));
            }
            if most > LENGTHS_TRIED {
                let more = Op::Row { count: most as u32 }.bits(rules) - prices.row;
                paths.offer(index, index + most, bits + more, || op(most as u32));
            }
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
        offer(1, row, kind_bits + prices.row, &|count| Op::Row { count });

        // A nearer echo is cheaper, so a further one matters only for the lengths beyond it.
        let mut longest = 0;
        let alike = std::iter::successors(spawn.last_alike, |&earlier| spawns[earlier].last_alike);
        for back in alike.map(|earlier| index - earlier).take_while(|&back| back <= WINDOW) {
            let (step, (known_for, lengths)) = (spawns[index - back].step(), &mut echoes[back]);
            let goes_on = std::mem::replace(known_for, index) == index + 1;
            for (turn, length) in Turn::ALL.into_iter().zip(lengths) {
                let further = grown(select(goes_on, *length, 0));
                *length = select(spawn.is_reached_by(step, turn), further, 0);
                if *length > longest {
                    let op = |count| Op::Echo { turn, back: back as u32, count };
                    offer(longest + 1, *length, prices.echo[back][turn as usize], &op);
                    longest = *length;
                }
            }
        }
    }
    let with_kind = |(covered, op): (Range<usize>, Op)| {
        let kind = choose_kind(covered.start).filter(|_| !matches!(op, Op::Echo { .. }));
        kind.into_iter().chain([op])
    };
    paths.into_path().flat_map(with_kind).collect()
}

/// In bits, asked of the format once. They are the same in every game.
struct Prices {
    /// A row of one, and an echo of one by how far back it looks and how it turns.
    row: u32,
    echo: [[u32; 4]; WINDOW + 1],
    /// What each count adds to either.
    count: [u32; LENGTHS_TRIED + 1],
}

static PRICES: LazyLock<Prices> = LazyLock::new(|| {
    let row = |count: usize| Op::Row { count: count.max(1) as u32 }.bits(Rules::Platform);
    let echo = |back: usize, turn| {
        Op::Echo { turn, back: back.max(1) as u32, count: 1 }.bits(Rules::Platform)
    };
    Prices {
        row: row(1),
        echo: std::array::from_fn(|back| Turn::ALL.map(|turn| echo(back, turn))),
        count: std::array::from_fn(|count| row(count) - row(1)),
    }
});

fn spawns(level: &Level) -> Vec<Spawn> {
    let mut position = (0.0, 0.0);
    let mut spawns = Vec::with_capacity(level.entities.len());
    let mut last = FxHashMap::with_capacity_and_hasher(level.entities.len(), Default::default());
    for (index, entity) in level.entities.iter().enumerate() {
        let from = std::mem::replace(&mut position, (entity.x, entity.y));
        let ends_group = !entity.route.is_empty() || emit::assignments(entity).next().is_some();
        let (stamp, step) = (emit::stamp(entity), [entity.x - from.0, entity.y - from.1]);
        let last_alike = last.insert((stamp, step.map(|part| part.abs().to_bits())), index);
        spawns.push(Spawn { stamp, from, to: position, ends_group, last_alike });
    }
    level.triggers.iter().for_each(|trigger| spawns[trigger.entity].ends_group = true);
    spawns
}

/// Hands over the cheapest instruction that spawns this one entity by its position, and by its step.
#[inline]
fn placements(spawn: &Spawn, unit: f64, mut take: impl FnMut(Op)) {
    let in_units = |(x, y): (f64, f64)| {
        let units = ((x / unit) as i32, (y / unit) as i32);
        (f64::from(units.0) * unit == x && f64::from(units.1) * unit == y).then_some(units)
    };
    let position = in_units(spawn.to).filter(|(x, y)| (0..128).contains(x) && (0..128).contains(y));
    let position = position.map(|(x, y)| (x as u32, y as u32));
    let step = in_units(spawn.step()).filter(|_| spawn.is_reached_by(spawn.step(), Turn::None));
    match position {
        Some((x, y)) if x % 4 == 2 && y % 4 == 2 => take(Op::AtCell { x: x / 4, y: y / 4 }),
        Some((x, y)) if x % 2 == 0 && y % 2 == 0 => take(Op::AtHalf { x: x / 2, y: y / 2 }),
        Some((x, y)) => take(Op::At { x, y }),
        None => take(Op::AtExact { x: spawn.to.0.into(), y: spawn.to.1.into() }),
    }
    match step {
        Some((dx, 0)) if dx != 0 && dx % 2 == 0 => take(Op::StepX { dx: dx / 2 }),
        Some((0, dy)) if dy != 0 && dy % 2 == 0 => take(Op::StepY { dy: dy / 2 }),
        Some((dx, dy)) => take(Op::Step { dx, dy }),
        None => {}
    }
}
