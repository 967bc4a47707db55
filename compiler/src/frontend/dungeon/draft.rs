//! A dungeon as its file has it, with the place of every part.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, Wording};

use crate::diagnostic::{Span, TextEdit};

#[derive(Default)]
pub(crate) struct Draft {
    /// The head of the first `l`, `i`, `u`, `d` or `r`.
    pub(crate) first_record: Option<Span>,
    pub(crate) authored: Setup,
    pub(crate) saved: Setup,
    pub(crate) riddles: BTreeMap<Side, Riddle>,
    pub(crate) goal: Option<Goal>,
    pub(crate) wording: Wording,
    pub(crate) title: Option<Title>,
    pub(crate) descriptions: BTreeMap<Room, Description>,
    pub(super) doubts: Doubts,
}

/// What slips in the text have cost the dungeon, so that the lints do not report it again.
#[derive(Default)]
pub(super) struct Doubts {
    /// The fixes of those slips, which give the text that was probably meant.
    pub(super) mends: Vec<TextEdit>,
    /// A list was wiped out by another, or a record stands after the end.
    pub(super) has_lost_records: bool,
    /// So much is misread that nothing can be said about the dungeon.
    pub(super) is_garbled: bool,
    /// The rooms of doors that have no proper direction.
    pub(super) rooms_with_lost_doors: BTreeSet<Room>,
    /// The riddles that are left out for a bad direction, or for being the second of their side.
    pub(super) lost_riddles: usize,
}

impl Draft {
    /// The record that counts in play: the author's or the saved game's, whichever comes later.
    pub(crate) fn latest<T>(&self, part: fn(&Setup) -> &Given<T>) -> &T {
        let (authored, saved) = (part(&self.authored), part(&self.saved));
        let start = |given: &Given<T>| given.span.as_ref().map(|span| span.start);
        if start(saved) > start(authored) { &saved.value } else { &authored.value }
    }
}

/// The last `l`, `i`, `u` and `d`.
#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) player: Given<(Room, Direction)>,
    pub(crate) backpack: Given<Vec<Arc<str>>>,
    pub(crate) items: Given<Vec<Item>>,
    pub(crate) doors: Given<BTreeMap<Side, Door>>,
}

/// What a record says, or the default where there is no record.
#[derive(Default)]
pub(crate) struct Given<T> {
    pub(crate) value: T,
    /// The record's head.
    pub(crate) span: Option<Span>,
    /// Where its last field ends, if it has any.
    pub(crate) fields_end: Option<usize>,
}

pub(crate) struct Item {
    pub(crate) room: Room,
    pub(crate) name: Arc<str>,
    pub(crate) span: Span,
}

pub(crate) struct Door {
    pub(crate) lock: Lock,
    /// The first group that lists the side.
    pub(crate) span: Span,
    /// The last number of that group, unless another group lists the side too.
    pub(super) lock_span: Option<Span>,
}

pub(crate) struct Riddle {
    pub(crate) key: String,
    pub(crate) open_text: String,
    pub(crate) closed_text: String,
    pub(crate) opening_text: String,
    /// From the opening bracket to the key.
    pub(crate) span: Span,
    /// The three numbers.
    pub(super) side_span: Span,
    pub(super) key_span: Span,
}

pub(crate) struct Goal {
    pub(crate) room: Room,
    pub(crate) item: String,
    pub(crate) text: String,
    /// From the opening bracket to the item.
    pub(crate) span: Span,
    pub(super) item_span: Span,
}

pub(crate) struct Title {
    pub(crate) name: String,
    pub(crate) author: String,
    /// The record's head.
    pub(crate) span: Span,
}

pub(crate) struct Description {
    pub(crate) text: String,
    /// From the opening bracket to the room.
    pub(crate) span: Span,
}
