//! A dungeon as its file has it, with the place of every part.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, Wording};

use crate::diagnostic::Span;

#[derive(Default)]
pub(super) struct Draft {
    /// The head of the first `l`, `i`, `u`, `d` or `r`.
    pub(super) first_record: Option<Span>,
    pub(super) authored: Setup,
    pub(super) saved: Setup,
    pub(super) riddles: BTreeMap<Side, Riddle>,
    pub(super) goal: Option<Goal>,
    pub(super) wording: Wording,
}

impl Draft {
    /// The record that counts in play: the author's or the saved game's, whichever comes later.
    pub(super) fn latest<T>(&self, part: fn(&Setup) -> &Given<T>) -> &T {
        let (authored, saved) = (part(&self.authored), part(&self.saved));
        let start = |given: &Given<T>| given.span.as_ref().map(|span| span.start);
        if start(saved) > start(authored) { &saved.value } else { &authored.value }
    }
}

/// The last `l`, `i`, `u` and `d`.
#[derive(Default)]
pub(super) struct Setup {
    pub(super) player: Given<(Room, Direction)>,
    pub(super) backpack: Given<Vec<Arc<str>>>,
    pub(super) items: Given<Vec<Item>>,
    pub(super) doors: Given<BTreeMap<Side, Door>>,
}

/// What a record says, or the default where there is no record.
#[derive(Default)]
pub(super) struct Given<T> {
    pub(super) value: T,
    /// The record's head.
    pub(super) span: Option<Span>,
    pub(super) has_fields: bool,
}

pub(super) struct Item {
    pub(super) room: Room,
    pub(super) name: Arc<str>,
    pub(super) span: Span,
}

pub(super) struct Door {
    pub(super) lock: Lock,
    /// The first group that lists the side.
    pub(super) span: Span,
}

pub(super) struct Riddle {
    pub(super) key: String,
    pub(super) open_text: String,
    pub(super) closed_text: String,
    pub(super) opening_text: String,
    /// From the opening bracket to the key.
    pub(super) span: Span,
}

pub(super) struct Goal {
    pub(super) room: Room,
    pub(super) item: String,
    pub(super) text: String,
    /// From the opening bracket to the item.
    pub(super) span: Span,
}
