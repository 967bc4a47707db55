//! Stores each distinct string or image once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

/// Items numbered in the order of their first use.
#[derive(Debug)]
pub(crate) struct Pool<T: ?Sized> {
    items: Vec<Arc<T>>,
    /// How many items the two maps know of. A pool that is only read never fills them.
    indexed: usize,
    by_content: HashMap<Arc<T>, usize>,
    /// Spares hashing a large item again for each of its uses.
    by_address: HashMap<usize, usize>,
}

fn address<T: ?Sized>(item: &Arc<T>) -> usize {
    Arc::as_ptr(item).addr()
}

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Pool::of(Vec::new())
    }
}

impl<T: ?Sized> Pool<T> {
    /// A pool that starts with these items, even if some are alike.
    pub(crate) fn of(items: Vec<Arc<T>>) -> Self {
        Pool { items, indexed: 0, by_content: HashMap::new(), by_address: HashMap::new() }
    }

    pub(crate) fn items(&self) -> &[Arc<T>] {
        &self.items
    }
}

impl<T: ?Sized + Eq + Hash> Pool<T> {
    /// The item's number, which is the next one if the item is new.
    pub(crate) fn intern(&mut self, item: &Arc<T>) -> usize {
        for (number, known) in self.items.iter().enumerate().skip(self.indexed) {
            self.by_content.entry(known.clone()).or_insert(number);
        }
        let number = match self.by_address.get(&address(item)) {
            Some(&number) => number,
            None => *self.by_content.entry(item.clone()).or_insert(self.items.len()),
        };
        if number == self.items.len() {
            self.by_address.insert(address(item), number);
            self.items.push(item.clone());
        }
        self.indexed = self.items.len();
        number
    }

    /// Takes back the items added since there were `count`.
    pub(crate) fn truncate(&mut self, count: usize) {
        for item in self.items.drain(count..) {
            self.by_content.remove(&item);
            self.by_address.remove(&address(&item));
        }
        self.indexed = self.indexed.min(count);
    }
}
