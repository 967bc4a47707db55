//! The lists whose order decides who is touched, who moves and who thinks first.
//!
//! Each is a ring of links in one flat array, so joining and leaving take constant time and a fork
//! is a copy. A newcomer goes to the front. Joining twice, or leaving twice, changes nothing.

use super::geometry::{CELLS, COLUMNS, Cell, ROWS};

/// A body's index. Those of the actors come first.
pub(super) type Id = u32;

const NONE: u32 = u32::MAX;

/// The nine cells that the ninja visits, in order, as columns and rows from its own.
pub(super) const VISITS: [(i32, i32); 9] =
    [(0, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (-1, -1), (1, 0), (1, -1), (0, -1)];

/// The length of a row with a margin of one cell at each end.
const PADDED_ROW: usize = COLUMNS + 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum List {
    /// The bodies that the ninja can touch from this cell or the eight around it.
    Cell(Cell),
    /// The actors that are updated for a while only. They all come before the permanent ones.
    Updates,
    /// The actors that wait for a turn to think.
    Thinkers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Link {
    next: u32,
    previous: u32,
}

const UNLINKED: Link = Link { next: NONE, previous: NONE };

#[derive(Debug, PartialEq)]
pub(super) struct Lists {
    fronts: [u32; CELLS + 2],
    /// For each cell, and a margin all round, a bit for each visit that would find a list.
    occupied: [u16; PADDED_ROW * (ROWS + 2)],
    /// Each body's link in its cell, then each actor's in the other two lists.
    links: Vec<Link>,
    bodies: u32,
    actors: u32,
}

/// The members that a list had when the walk began. The current one may leave it.
pub(super) struct Walk {
    next: u32,
    last: u32,
    base: u32,
}

impl Lists {
    pub(super) fn new(bodies: u32, actors: u32) -> Lists {
        let links = vec![UNLINKED; (bodies + 2 * actors) as usize];
        Lists { fronts: [NONE; CELLS + 2], occupied: [0; _], links, bodies, actors }
    }

    /// The list's place among the fronts, and where its links start.
    #[inline(always)]
    fn place(&self, list: List) -> (usize, u32) {
        match list {
            List::Cell(cell) => (cell.index(), 0),
            List::Updates => (CELLS, self.bodies),
            List::Thinkers => (CELLS + 1, self.bodies + self.actors),
        }
    }

    fn link(&mut self, node: u32) -> &mut Link {
        &mut self.links[node as usize]
    }

    /// Notes that a list has gained its first member, or lost its last.
    #[inline(always)]
    fn toggle(&mut self, list: List) {
        let List::Cell(cell) = list else { return };
        let around = &mut self.occupied[corner_of(cell)..][..2 * PADDED_ROW + 3];
        for (visit, (columns, rows)) in VISITS.into_iter().enumerate() {
            around[(1 - rows) as usize * PADDED_ROW + (1 - columns) as usize] ^= 1 << visit;
        }
    }

    #[inline(always)]
    pub(super) fn join(&mut self, list: List, id: Id) {
        let (slot, base) = self.place(list);
        let (node, front) = (base + id, self.fronts[slot]);
        if self.link(node).next != NONE {
            return;
        }
        if front == NONE {
            *self.link(node) = Link { next: node, previous: node };
            self.toggle(list);
        } else {
            let previous = std::mem::replace(&mut self.link(front).previous, node);
            self.link(previous).next = node;
            *self.link(node) = Link { next: front, previous };
        }
        self.fronts[slot] = node;
    }

    /// A body that is in a cell's list must be in the one given.
    #[inline(always)]
    pub(super) fn leave(&mut self, list: List, id: Id) {
        let (slot, base) = self.place(list);
        let node = base + id;
        let Link { next, previous } = std::mem::replace(self.link(node), UNLINKED);
        if next == node {
            self.fronts[slot] = NONE;
            self.toggle(list);
        } else if next != NONE {
            self.link(next).previous = previous;
            self.link(previous).next = next;
            if self.fronts[slot] == node {
                self.fronts[slot] = next;
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.links[..])
    }

    /// Whether the body is in some cell's list.
    pub(super) fn is_filed(&self, id: Id) -> bool {
        self.links[id as usize].next != NONE
    }

    #[inline]
    pub(super) fn front(&self, list: List) -> Option<Id> {
        let (slot, base) = self.place(list);
        (self.fronts[slot] != NONE).then(|| self.fronts[slot] - base)
    }

    /// Moves the front member, if any, to the back.
    #[inline]
    pub(super) fn rotate(&mut self, list: List) {
        let (slot, _) = self.place(list);
        if let Some(link) = self.links.get(self.fronts[slot] as usize) {
            self.fronts[slot] = link.next;
        }
    }

    #[inline]
    pub(super) fn walk(&self, list: List) -> Walk {
        let (slot, base) = self.place(list);
        let next = self.fronts[slot];
        Walk { next, last: self.links.get(next as usize).map_or(NONE, |link| link.previous), base }
    }

    /// A bit for each of the [`VISITS`] from this cell that finds a list.
    #[inline]
    pub(super) fn occupied_around(&self, cell: Cell) -> u32 {
        self.occupied[corner_of(cell) + PADDED_ROW + 1].into()
    }
}

/// Where the cell above and to the left of this one is, in a grid with a margin.
#[inline]
fn corner_of(cell: Cell) -> usize {
    cell.index() + 2 * cell.row() as usize
}

impl Walk {
    #[inline]
    pub(super) fn next(&mut self, lists: &Lists) -> Option<Id> {
        let node = self.next;
        let link = lists.links.get(node as usize)?;
        self.next = if node == self.last { NONE } else { link.next };
        Some(node - self.base)
    }
}

clone_fields!(Lists { fronts, occupied, links, bodies, actors });
