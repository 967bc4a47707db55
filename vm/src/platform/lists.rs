//! The lists whose order decides which actor moves or thinks first.
//!
//! Each is a ring of links in one flat array, so joining and leaving take constant time and a fork
//! is a copy. A newcomer goes to the front. Joining twice, or leaving twice, changes nothing.

use crate::size::bytes;

/// A body's index. Those of the actors come first.
pub(super) type Id = u32;

const NONE: Id = Id::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) enum List {
    /// The actors that are updated for a while only. They all come before the permanent enemies.
    Updates,
    /// The actors that wait for a turn to think.
    Thinkers,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Link {
    next: Id,
    previous: Id,
}

const UNLINKED: Link = Link { next: NONE, previous: NONE };

#[derive(Debug, PartialEq)]
pub(super) struct Lists {
    fronts: [Id; 2],
    /// By actor, then by list.
    links: Vec<[Link; 2]>,
}

clone_fields!(Lists { fronts, links });

/// The members that a list had when the walk began. The current one may leave it.
pub(super) struct Walk {
    list: List,
    next: Id,
    last: Id,
}

impl Lists {
    pub(super) fn new(actors: usize) -> Lists {
        Lists { fronts: [NONE; 2], links: vec![[UNLINKED; 2]; actors] }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        bytes::<[Link; 2], 16>(self.links.len())
    }

    #[inline(always)]
    fn link(&self, list: List, id: Id) -> Option<Link> {
        self.links.get(id as usize).map(|links| links[list as usize])
    }

    #[inline(always)]
    fn contains(&self, list: List, id: Id) -> bool {
        self.link(list, id).is_some_and(|link| link.next != NONE)
    }

    #[inline(always)]
    fn link_mut(&mut self, list: List, id: Id) -> &mut Link {
        &mut self.links[id as usize][list as usize]
    }

    #[inline]
    pub(super) fn join(&mut self, list: List, id: Id) {
        if self.contains(list, id) {
            return;
        }
        let front = std::mem::replace(&mut self.fronts[list as usize], id);
        *self.link_mut(list, id) = if front == NONE {
            Link { next: id, previous: id }
        } else {
            let previous = std::mem::replace(&mut self.link_mut(list, front).previous, id);
            self.link_mut(list, previous).next = id;
            Link { next: front, previous }
        };
    }

    #[inline]
    pub(super) fn leave(&mut self, list: List, id: Id) {
        if !self.contains(list, id) {
            return;
        }
        let Link { next, previous } = *self.link_mut(list, id);
        self.link_mut(list, next).previous = previous;
        self.link_mut(list, previous).next = next;
        *self.link_mut(list, id) = UNLINKED;
        if self.fronts[list as usize] == id {
            self.fronts[list as usize] = if next == id { NONE } else { next };
        }
    }

    #[inline]
    pub(super) fn front(&self, list: List) -> Option<Id> {
        Some(self.fronts[list as usize]).filter(|&front| front != NONE)
    }

    /// Moves the front member, if any, to the back.
    #[inline]
    pub(super) fn rotate(&mut self, list: List) {
        if let Some(link) = self.link(list, self.fronts[list as usize]) {
            self.fronts[list as usize] = link.next;
        }
    }

    #[inline]
    pub(super) fn walk(&self, list: List) -> Walk {
        let next = self.fronts[list as usize];
        Walk { list, next, last: self.link(list, next).map_or(NONE, |link| link.previous) }
    }
}

impl Walk {
    #[inline]
    pub(super) fn next(&mut self, lists: &Lists) -> Option<Id> {
        let id = self.next;
        let link = lists.link(self.list, id)?;
        self.next = if id == self.last { NONE } else { link.next };
        Some(id)
    }
}
