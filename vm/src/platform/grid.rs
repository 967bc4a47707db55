//! Which bodies each cell holds, and in what order the ninja touches them.
//!
//! The original keeps a list for each cell, with the latest newcomer first. Most bodies never leave
//! the cell where they were loaded, their *home*, so here those lists are made once and shared by all
//! forks. A fork has a bit for each body that is still at home, and a small hash table of the
//! *arrivals*, which have entered a cell since. A cell holds its arrivals, then those at home in it.

use super::geometry::{CELLS, Cell, ROWS, Shift, Vec2};
use super::lists::Id;
use crate::size::bytes;

/// The nine cells that the ninja visits, in order, as columns and rows from its own.
const VISITS: [(i32, i32); 9] =
    [(0, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (-1, -1), (1, 0), (1, -1), (0, -1)];

/// The way to each of the nine.
pub(super) static SHIFTS: [Shift; VISITS.len()] = {
    let mut shifts = [Shift::new(0, 0); _];
    let mut visit = 0;
    while visit < VISITS.len() {
        shifts[visit] = Shift::new(VISITS[visit].0, VISITS[visit].1);
        visit += 1;
    }
    shifts
};

/// Turns a bit for each of the nine in reading order into a bit for each in the order of the visits.
static IN_VISITING_ORDER: [u16; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < table.len() * VISITS.len() {
        let (square, visit) = (index / VISITS.len(), index % VISITS.len());
        let (columns, rows) = VISITS[visit];
        table[square] |= (square as u16 >> (3 * rows + columns + 4) & 1) << visit;
        index += 1;
    }
    table
};

const NONE: Id = Id::MAX;

/// A cell that was loaded with more bodies than this counts as occupied for good.
const CROWD: usize = 32;

/// How the cells' lists have changed in one run.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Grid {
    /// A bit for each body.
    at_home: Vec<u64>,
    /// The latest arrival among the cells whose indices end in the same bits.
    buckets: Vec<Id>,
    /// One for each body that can arrive anywhere. Those have the first ids.
    arrivals: Vec<Arrival>,
    /// For each row, a bit for each cell that holds a body, with an empty margin all round.
    occupied: [u64; ROWS + 2],
}

/// The cells' lists as they were loaded.
#[derive(Debug, Default)]
pub(super) struct Homes {
    /// Cell by cell, with the last one loaded first.
    residents: Vec<Resident>,
    /// Where each cell's part of `residents` starts, and then where the last one ends.
    starts: Vec<u32>,
}

/// A body as it was loaded into a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resident {
    /// A box that holds the body for as long as it is at home. It is endless for one that can move.
    pub(super) position: Vec2,
    pub(super) half_size: Vec2,
    pub(super) id: Id,
    pub(super) home: Cell,
}

impl Homes {
    /// `residents` are in load order.
    pub(super) fn new(residents: &[Resident]) -> Homes {
        // A counting sort. Each start first marks the end of its part, which then fills backwards.
        let mut homes = Homes { residents: residents.to_vec(), starts: vec![0; CELLS + 1] };
        residents.iter().for_each(|resident| homes.starts[resident.home.index()] += 1);
        let mut total = 0;
        for start in &mut homes.starts {
            total += *start;
            *start = total;
        }
        for resident in residents {
            let start = &mut homes.starts[resident.home.index()];
            *start -= 1;
            homes.residents[*start as usize] = *resident;
        }
        homes
    }

    /// The bodies that were loaded into a cell, whether or not they are still there.
    #[inline(always)]
    pub(super) fn of(&self, cell: Cell) -> &[Resident] {
        let [end, start] = [1, 0].map(|next| self.starts[cell.index() + next] as usize);
        &self.residents[start..end]
    }
}

/// A body's place in its bucket.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Arrival {
    /// `None` unless it is in a bucket.
    cell: Option<Cell>,
    earlier: Id,
    later: Id,
}

impl Grid {
    /// The first `movable` of the `bodies` may be filed elsewhere later.
    pub(super) fn new(residents: &[Resident], bodies: usize, movable: usize) -> Grid {
        let (mut at_home, mut occupied) = (vec![0; bodies.div_ceil(64)], [0; _]);
        for &Resident { id, home, .. } in residents {
            at_home[id as usize / 64] |= 1 << (id % 64);
            occupied[home.row() as usize + 1] |= 2 << home.column();
        }
        Grid {
            at_home,
            // In a crowded level each cell has a bucket to itself, so no walk grows with the crowd.
            buckets: vec![NONE; movable.clamp(16, CELLS).next_power_of_two()],
            arrivals: vec![Arrival { cell: None, earlier: NONE, later: NONE }; movable],
            occupied,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes::<u64, 8>(self.at_home.len())
            + bytes::<Id, 4>(self.buckets.len())
            + bytes::<Arrival, 12>(self.arrivals.len())
    }

    #[inline(always)]
    fn rows_around(&self, cell: Cell) -> [u64; 3] {
        let row = cell.row() as usize;
        [self.occupied[row + 2], self.occupied[row + 1], self.occupied[row]]
    }

    /// Whether any of the nine cells around this one holds a body.
    #[inline(always)]
    pub(super) fn has_any_around(&self, cell: Cell) -> bool {
        let [below, own, above] = self.rows_around(cell);
        (below | own | above) >> cell.column() & 7 != 0
    }

    /// A bit for each of the [`SHIFTS`] from this cell that finds a body.
    #[inline(always)]
    pub(super) fn occupied_around(&self, cell: Cell) -> u32 {
        let rows = self.rows_around(cell).into_iter();
        let square = rows.fold(0, |square, row| square << 3 | row >> cell.column() & 7);
        IN_VISITING_ORDER[square as usize].into()
    }

    #[inline(always)]
    pub(super) fn is_at_home(&self, id: Id) -> bool {
        self.at_home[id as usize / 64] >> (id % 64) & 1 != 0
    }

    /// Whether a body is in some cell's list.
    #[inline]
    pub(super) fn is_filed(&self, id: Id) -> bool {
        self.is_at_home(id) || self.arrivals.get(id as usize).is_some_and(|own| own.cell.is_some())
    }

    #[inline(always)]
    fn bucket_of(&self, cell: Cell) -> usize {
        cell.index() & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub(super) fn arrivals_in(&self, cell: Cell) -> Arrivals {
        Arrivals { cell, next: self.buckets[self.bucket_of(cell)] }
    }

    /// The rows that are at most `reach` from `middle`, each with a bit for every column as near whose
    /// cell holds a body.
    #[inline]
    fn occupied_near(&self, middle: Cell, reach: i32) -> impl Iterator<Item = (i32, u64)> {
        let (first, end) =
            ((middle.column() - reach).max(0), (middle.column() + reach + 1).min(63));
        let rows = (middle.row() - reach).max(0)..(middle.row() + reach + 1).min(ROWS as i32);
        rows.map(move |row| {
            (row, self.occupied[row as usize + 1] >> 1 & ((1 << end) - (1 << first)))
        })
    }

    /// Calls `visit` with each body in the cells that are at most `reach` columns and rows from `middle`.
    #[inline]
    pub(super) fn for_each_near(
        &self,
        middle: Cell,
        reach: i32,
        homes: &Homes,
        mut visit: impl FnMut(Id),
    ) {
        for (row, mut columns) in self.occupied_near(middle, reach) {
            while let Some(cell) = Cell::new(columns.trailing_zeros() as i32, row) {
                columns &= columns - 1;
                let mut arrivals = self.arrivals_in(cell);
                std::iter::from_fn(|| arrivals.next(self)).for_each(&mut visit);
                let residents = homes.of(cell).iter().map(|resident| resident.id);
                residents.filter(|&id| self.is_at_home(id)).for_each(&mut visit);
            }
        }
    }

    /// Whether any arrival is at most `reach` columns and rows from `middle`.
    #[inline]
    pub(super) fn has_arrivals_near(&self, middle: Cell, reach: i32) -> bool {
        let gap = |cell: Cell| {
            (cell.column() - middle.column()).abs().max((cell.row() - middle.row()).abs())
        };
        if self.occupied_near(middle, reach).fold(0, |all, (_, columns)| all | columns) == 0 {
            return false;
        }
        // Without a branch, since there is no telling which have arrived anywhere.
        self.arrivals.iter().fold(false, |any, it| any | it.cell.is_some_and(|at| gap(at) <= reach))
    }

    /// Takes a body out of the list of the cell that it is in, if it is still there.
    #[inline(always)]
    pub(super) fn leave(&mut self, id: Id, cell: Cell, homes: &Homes) {
        match self.arrivals.get_mut(id as usize) {
            Some(own) if own.cell.is_some() => {
                let Arrival { earlier, later, .. } = *own;
                own.cell = None;
                self.arrivals
                    .get_mut(earlier as usize)
                    .into_iter()
                    .for_each(|next| next.later = later);
                let bucket = self.bucket_of(cell);
                match self.arrivals.get_mut(later as usize) {
                    Some(previous) => previous.earlier = earlier,
                    None => self.buckets[bucket] = earlier,
                }
            }
            _ => self.at_home[id as usize / 64] &= !(1 << (id % 64)),
        }
        // To search a crowd each time that one of it leaves would take quadratic time.
        let residents = homes.of(cell);
        let is_home = || {
            residents.len() > CROWD || residents.iter().any(|resident| self.is_at_home(resident.id))
        };
        if self.arrivals_in(cell).next(self).is_none() && !is_home() {
            self.occupied[cell.row() as usize + 1] &= !(2 << cell.column());
        }
    }

    /// Puts a body that is in no list at the front of a cell's.
    #[inline(always)]
    pub(super) fn join(&mut self, id: Id, cell: Cell) {
        let bucket = self.bucket_of(cell);
        let earlier = std::mem::replace(&mut self.buckets[bucket], id);
        self.arrivals.get_mut(earlier as usize).into_iter().for_each(|next| next.later = id);
        self.arrivals[id as usize] = Arrival { cell: Some(cell), earlier, later: NONE };
        self.occupied[cell.row() as usize + 1] |= 2 << cell.column();
    }
}

clone_fields!(Grid { at_home, buckets, arrivals, occupied });

/// The arrivals that a cell held when the walk began, in order. The current one may leave.
pub(super) struct Arrivals {
    cell: Cell,
    next: Id,
}

impl Arrivals {
    #[inline(always)]
    pub(super) fn next(&mut self, grid: &Grid) -> Option<Id> {
        loop {
            let arrival = grid.arrivals.get(self.next as usize)?;
            let id = std::mem::replace(&mut self.next, arrival.earlier);
            if arrival.cell == Some(self.cell) {
                return Some(id);
            }
        }
    }
}
