//! The lists whose order decides who is touched, who moves and who thinks first.
//!
//! Each is a ring of links in one flat array, so joining and leaving take constant time and a fork
//! is a copy. A newcomer goes to the front. Joining twice, or leaving twice, changes nothing.

use super::geometry::{CELLS, Cell, ROWS};

/// A body's index. Those of the actors come first.
pub(super) type Id = u32;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) enum List {
    /// The bodies that the ninja can touch from this cell or the eight around it.
    Cell(Cell),
    /// The actors that are updated for a while only. They all come before the permanent ones.
    Updates,
    /// The actors that wait for a turn to think.
    Thinkers,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    next: u32,
    previous: u32,
}

const UNLINKED: Link = Link { next: NONE, previous: NONE };

#[derive(Debug)]
pub(super) struct Lists {
    fronts: [u32; CELLS + 2],
    /// A bit for each cell with a list, with a margin of one cell all round.
    occupied: [u64; ROWS + 2],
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
        Lists { fronts: [NONE; CELLS + 2], occupied: [0; ROWS + 2], links, bodies, actors }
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

    fn mark(&mut self, list: List, is_occupied: bool) {
        if let List::Cell(cell) = list {
            let (row, bit) = (&mut self.occupied[cell.row() as usize + 1], 2 << cell.column());
            *row = if is_occupied { *row | bit } else { *row & !bit };
        }
    }

    #[inline]
    pub(super) fn join(&mut self, list: List, id: Id) {
        let (slot, base) = self.place(list);
        let (node, front) = (base + id, self.fronts[slot]);
        if self.link(node).next != NONE {
            return;
        }
        let (next, previous) =
            if front == NONE { (node, node) } else { (front, self.link(front).previous) };
        *self.link(node) = Link { next, previous };
        self.link(next).previous = node;
        self.link(previous).next = node;
        self.fronts[slot] = node;
        self.mark(list, true);
    }

    /// A body that is in a cell's list must be in the one given.
    #[inline]
    pub(super) fn leave(&mut self, list: List, id: Id) {
        let (slot, base) = self.place(list);
        let node = base + id;
        let Link { next, previous } = std::mem::replace(self.link(node), UNLINKED);
        if next == node {
            self.fronts[slot] = NONE;
            self.mark(list, false);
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

    /// Which of the nine cells around this one have a list: three bits a row, from the top left.
    #[inline]
    pub(super) fn occupied_around(&self, cell: Cell) -> usize {
        let rows = &self.occupied[cell.row() as usize..][..3];
        let three = |row: usize| (rows[row] >> cell.column() & 7) as usize;
        three(0) | three(1) << 3 | three(2) << 6
    }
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
