//! Finds the first of many items of one name in a room, without looking at each.
//!
//! A command looks at all the items that its name can mean. That is quickest for the few that a
//! real dungeon has, but dropping thousands of one name would take time in their square.

use std::ops::Range;

use super::{Room, Whereabouts};

/// Up to this many items are simply looked through.
pub(super) const FEW: usize = 32;

const NONE: u32 = u32::MAX;

/// Where an item stands in the tree.
type Key = (Option<Room>, usize);

/// A treap of all items, ordered by room and number. It is kept in one array, so that a tick
/// allocates nothing. The default is an index that is not in use.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    root: u32,
    /// By item.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The lesser and the greater subtree.
    children: [u32; 2],
    /// The item of this subtree that has been in its place the longest.
    earliest: u32,
}

impl Index {
    pub(super) fn new(items: &[Whereabouts]) -> Index {
        let leaf = Node { children: [NONE; 2], earliest: NONE };
        let mut index = Index { root: NONE, nodes: vec![leaf; items.len()] };
        (0..items.len()).for_each(|item| index.insert(items, item));
        index
    }

    pub(super) fn is_used(&self) -> bool {
        !self.nodes.is_empty()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// Copies another index into the memory of this one.
    pub(super) fn copy_from(&mut self, source: &Index) {
        self.root = source.root;
        self.nodes.clone_from(&source.nodes);
    }

    /// Which of the `wanted` items comes first in a room, or in the backpack.
    pub(super) fn first(
        &self,
        items: &[Whereabouts],
        wanted: Range<usize>,
        room: Option<Room>,
    ) -> Option<usize> {
        let bounds = [Some((room, wanted.start)), Some((room, wanted.end))];
        let item = self.earliest_between(items, self.root, bounds);
        (item != NONE).then_some(item as usize)
    }

    /// Changes an item's whereabouts, and its place in the tree.
    pub(super) fn put(&mut self, items: &mut [Whereabouts], item: usize, to: Whereabouts) {
        let room = items[item].room;
        let (lesser, rest) = self.split(items, self.root, (room, item));
        let (_, greater) = self.split(items, rest, (room, item + 1));
        self.root = self.merge(items, lesser, greater);
        items[item] = to;
        self.insert(items, item);
    }

    fn insert(&mut self, items: &[Whereabouts], item: usize) {
        let leaf = self.link(items, item as u32, [NONE; 2]);
        let (lesser, greater) = self.split(items, self.root, (items[item].room, item));
        let lesser = self.merge(items, lesser, leaf);
        self.root = self.merge(items, lesser, greater);
    }

    /// A bound of `None` is one that the whole subtree is known to be within.
    fn earliest_between(&self, items: &[Whereabouts], tree: u32, bounds: [Option<Key>; 2]) -> u32 {
        let Some(&Node { children: [lesser, greater], earliest }) = self.node(tree) else {
            return NONE;
        };
        match bounds {
            [None, None] => earliest,
            [Some(from), _] if key(items, tree) < from => {
                self.earliest_between(items, greater, bounds)
            }
            [_, Some(to)] if key(items, tree) >= to => self.earliest_between(items, lesser, bounds),
            [from, to] => {
                let before = self.earliest_between(items, lesser, [from, None]);
                let after = self.earliest_between(items, greater, [None, to]);
                earliest_of(items, [before, tree, after])
            }
        }
    }

    /// The items below `at`, and the others.
    fn split(&mut self, items: &[Whereabouts], tree: u32, at: Key) -> (u32, u32) {
        let Some(&Node { children: [lesser, greater], .. }) = self.node(tree) else {
            return (NONE, NONE);
        };
        if key(items, tree) < at {
            let (below, others) = self.split(items, greater, at);
            (self.link(items, tree, [lesser, below]), others)
        } else {
            let (below, others) = self.split(items, lesser, at);
            (below, self.link(items, tree, [others, greater]))
        }
    }

    fn merge(&mut self, items: &[Whereabouts], lesser: u32, greater: u32) -> u32 {
        match (self.node(lesser).copied(), self.node(greater).copied()) {
            (Some(Node { children: [outer, inner], .. }), Some(_))
                if priority(lesser) > priority(greater) =>
            {
                let inner = self.merge(items, inner, greater);
                self.link(items, lesser, [outer, inner])
            }
            (Some(_), Some(Node { children: [inner, outer], .. })) => {
                let inner = self.merge(items, lesser, inner);
                self.link(items, greater, [inner, outer])
            }
            _ => lesser.min(greater),
        }
    }

    fn link(&mut self, items: &[Whereabouts], tree: u32, children: [u32; 2]) -> u32 {
        let [before, after] = children.map(|child| self.node(child).map_or(NONE, |it| it.earliest));
        let earliest = earliest_of(items, [before, tree, after]);
        self.nodes[tree as usize] = Node { children, earliest };
        tree
    }

    fn node(&self, tree: u32) -> Option<&Node> {
        self.nodes.get(tree as usize)
    }
}

fn key(items: &[Whereabouts], item: u32) -> Key {
    (items[item as usize].room, item as usize)
}

fn earliest_of(items: &[Whereabouts], candidates: [u32; 3]) -> u32 {
    let since = |item: u32| items.get(item as usize).map_or(i64::MAX, |item| item.since);
    candidates.into_iter().min_by_key(|&item| (since(item), item)).unwrap_or(NONE)
}

/// Scrambles an item's number, which keeps the tree shallow.
fn priority(item: u32) -> u32 {
    let mixed = (item ^ item >> 16).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
    mixed ^ mixed >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_what_looking_at_every_item_finds() {
        const COUNT: usize = 200;
        let mut draws = (1..).map(|seed| priority(seed) as usize);
        let mut draw = |below: usize| draws.next().unwrap() % below;
        let place = |choice: usize| (choice > 0).then_some(Room { x: choice as i32, y: 0 });
        let mut items: Vec<_> =
            (-(COUNT as i64)..0).map(|since| Whereabouts { room: place(draw(4)), since }).collect();
        let mut index = Index::new(&items);
        for tick in 0..3000 {
            // Several moves share a tick, as the items of one pick do.
            index.put(
                &mut items,
                draw(COUNT),
                Whereabouts { room: place(draw(4)), since: tick / 3 },
            );
            let (start, room) = (draw(COUNT), place(draw(5)));
            let wanted = start..start + draw(COUNT - start + 1);
            let there = wanted.clone().filter(|&item| items[item].room == room);
            assert_eq!(index.first(&items, wanted, room), there.min_by_key(|&it| items[it].since));
        }
    }
}
