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

/// The cells from which a waiting enemy can be roused. It may take in more.
#[derive(Clone, Debug)]
pub(super) struct Watch {
    pub(super) columns: RangeInclusive<i32>,
    pub(super) rows: RangeInclusive<i32>,
}

impl Watch {
    pub(super) const EVERYWHERE: Watch =
        Watch { columns: 0..=COLUMNS as i32, rows: 0..=ROWS as i32 };
}

/// An actor's bit in its squad. The last one loaded is updated first, and has the lowest.
#[inline]
pub(super) fn bit_of(id: Id) -> u64 {
    1 << 63 >> (id % 64)
}

/// Sixty-four actors, a bit each.
#[derive(Clone, Debug)]
pub(super) struct Squad {
    pub(super) members: u64,
    by_column: [u64; COLUMNS],
    by_row: [u64; ROWS],
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    pub(super) squads: Vec<Squad>,
}

impl Roster {
    pub(super) fn new(actors: usize) -> Roster {
        let empty = Squad { members: 0, by_column: [0; COLUMNS], by_row: [0; ROWS] };
        Roster { squads: vec![empty; actors.div_ceil(64)] }
    }

    pub(super) fn enlist(&mut self, id: Id, watch: &Watch) {
        let (squad, bit) = (&mut self.squads[id as usize / 64], bit_of(id));
        squad.members |= bit;
        for (lines, range) in
            [(&mut squad.by_column[..], &watch.columns), (&mut squad.by_row, &watch.rows)]
        {
            let (first, last) =
                (*range.start().max(&0), *range.end().min(&(lines.len() as i32 - 1)));
            (first..=last).for_each(|line| lines[line as usize] |= bit);
        }
    }
}

impl Squad {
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

/// When the members of a squad next have a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agenda {
    /// Those that wait for the ninja.
    idle: u64,
    /// The others, by the round in which they are due.
    due: [u64; Agenda::ROUNDS],
}

impl Agenda {
    /// It must divide 256, at which the count of rounds wraps.
    const ROUNDS: usize = Glide::MOST_STEPS as usize + 1;

    pub(super) fn new(squad: &Squad) -> Agenda {
        Agenda { idle: squad.members, due: [0; _] }
    }

    /// The members whose turn is in this round. Each must then be booked again.
    #[inline]
    pub(super) fn take(&mut self, now: Round, on_alert: impl FnOnce() -> u64) -> u64 {
        let mut due = std::mem::take(&mut self.due[usize::from(now) % Agenda::ROUNDS]);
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
        self.due[usize::from(round) % Agenda::ROUNDS] |= member & !idle;
    }
}
