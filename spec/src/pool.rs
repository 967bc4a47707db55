//! Stores each distinct string or image once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

/// Items numbered in the order of their first use.
#[derive(Debug)]
pub(crate) struct Pool<T: ?Sized> {
    pub(crate) items: Vec<Arc<T>>,
    numbers: HashMap<Arc<T>, usize>,
}

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Pool { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: ?Sized + Eq + Hash> Pool<T> {
    /// Adds an item even if it is there already, so that later items keep their numbers.
    pub(crate) fn push(&mut self, item: Arc<T>) {
        self.numbers.entry(item.clone()).or_insert(self.items.len());
        self.items.push(item);
    }

    /// The item's number, which is the next one if the item is new.
    pub(crate) fn intern(&mut self, item: &Arc<T>) -> usize {
        self.numbers.get(item).copied().unwrap_or_else(|| {
            self.push(item.clone());
            self.items.len() - 1
        })
    }

    pub(crate) fn truncate(&mut self, count: usize) {
        for item in self.items.drain(count..) {
            self.numbers.remove(&item);
        }
    }
}
