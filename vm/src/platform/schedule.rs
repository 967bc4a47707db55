//! Which of the permanent enemies need an update in this tick.
//!
//! Most thwumps and guards wait for most of a run. Each can only be roused from a block of cells, so
//! it is left out of the tick unless it is busy or the ninja is in that block. A busy enemy is left
//! out for as long as it [glides](super::glide).

use std::ops::RangeInclusive;

use super::geometry::{COLUMNS, ROWS};
use super::glide::{Glide, Round};
use super::lists::Id;
use super::ninja::Ninja;

/// The cells from which a waiting enemy can be roused. The block may be larger than need be.
#[derive(Clone, Debug)]
pub(super) struct AlertZone {
    pub(super) columns: RangeInclusive<i32>,
    pub(super) rows: RangeInclusive<i32>,
}

impl AlertZone {
    pub(super) const EVERYWHERE: AlertZone =
        AlertZone { columns: 0..=COLUMNS as i32, rows: 0..=ROWS as i32 };
}

/// An actor's bit in its group. The last one loaded is updated first, and has the lowest.
#[inline]
pub(super) fn bit_of(id: Id) -> u64 {
    1 << 63 >> (id % 64)
}

/// The permanent enemies among 64 consecutive actors, as a bit for each.
#[derive(Clone, Debug)]
pub(super) struct EnemyGroup {
    pub(super) members: u64,
    by_column: [u64; COLUMNS],
    by_row: [u64; ROWS],
}

impl EnemyGroup {
    pub(super) const EMPTY: EnemyGroup =
        EnemyGroup { members: 0, by_column: [0; COLUMNS], by_row: [0; ROWS] };

    pub(super) fn add(&mut self, id: Id, zone: &AlertZone) {
        let bit = bit_of(id);
        self.members |= bit;
        for (lines, range) in
            [(&mut self.by_column[..], &zone.columns), (&mut self.by_row, &zone.rows)]
        {
            let (first, last) =
                (*range.start().max(&0), *range.end().min(&(lines.len() as i32 - 1)));
            (first..=last).for_each(|line| lines[line as usize] |= bit);
        }
    }

    /// The members that the ninja may rouse from where it is.
    #[inline]
    pub(super) fn on_alert(&self, ninja: &Ninja) -> u64 {
        match ninja.cell {
            Some(cell) if !ninja.is_displaced => {
                self.by_column[cell.column() as usize] & self.by_row[cell.row() as usize]
            }
            _ => self.members,
        }
    }
}

/// When the members of a group next have a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    /// Those that wait for the ninja.
    idle: u64,
    /// The others, by the round in which they are due.
    due: [u64; Schedule::ROUNDS],
}

impl Schedule {
    /// It must divide 256, at which the count of rounds wraps.
    const ROUNDS: usize = Glide::MOST_STEPS as usize + 1;

    pub(super) fn new(group: &EnemyGroup) -> Schedule {
        Schedule { idle: group.members, due: [0; _] }
    }

    /// The members whose turn is in this round. Each must then be booked again.
    #[inline]
    pub(super) fn take(&mut self, now: Round, on_alert: impl FnOnce() -> u64) -> u64 {
        let mut due = std::mem::take(&mut self.due[usize::from(now) % Schedule::ROUNDS]);
        if self.idle != 0 {
            due |= self.idle & on_alert();
            self.idle &= !due;
        }
        due
    }

    /// Books a member's next turn. An earlier booking stays, which is harmless: a spare turn only
    /// ends the glide, and updates as usual.
    #[inline]
    pub(super) fn book(&mut self, member: u64, round: Round, is_idle: bool) {
        let idle = if is_idle { member } else { 0 };
        self.idle |= idle;
        self.due[usize::from(round) % Schedule::ROUNDS] |= member & !idle;
    }
}
