//! An object or an area: groups of fields, and the kind that they make.

use std::ops::Deref;

use mapc_spec::{Kind, Owner};

use super::grammar;
use super::text::{Text, is_given};
use crate::frontend::nreality::geometry::{Edge, Point, cell_middle};
use crate::frontend::nreality::glossary::{self, Code, Term};
use crate::frontend::nreality::vocabulary::{
    self, BY_LETTERS, BY_POINTS, MAZE_CHASE, is_door, own_fields, whole_below,
};
use crate::ir::Channel;

/// The groups, by the number of carets before each. An area has its number, its corners and its
/// trigger ids in the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Code,
    Base,
    Own,
    Listener,
    Path,
    /// Whatever follows a fifth caret.
    Surplus,
}

impl Group {
    pub(crate) const ALL: [Group; 6] =
        [Group::Code, Group::Base, Group::Own, Group::Listener, Group::Path, Group::Surplus];
}

/// The two ends of a trigger.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Sender,
    Listener,
}

impl Side {
    /// The group and the field of its ids on a channel.
    pub(crate) fn list(self, channel: Channel) -> (Group, usize) {
        match self {
            Side::Sender => (Group::Own, channel as usize),
            Side::Listener => (Group::Listener, channel as usize + 1),
        }
    }
}

/// The groups of an object or an area, whatever they hold. One that is left off is empty.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) groups: [Text<'a>; 6],
}

impl<'a> Entry<'a> {
    pub(crate) fn parse(text: Text<'a>) -> Entry<'a> {
        Entry { text, groups: text.parts('^') }
    }

    pub(crate) fn group(&self, group: Group) -> Text<'a> {
        self.groups[group as usize]
    }

    /// A field without its blanks. One that is left off is empty.
    pub(crate) fn field(&self, group: Group, index: usize) -> Text<'a> {
        let group = self.group(group);
        group.split(',').nth(index).map_or(group.skip(group.len()), Text::trim)
    }

    /// How many fields are written, blank ones included.
    pub(crate) fn count(&self, group: Group) -> usize {
        let group = self.group(group);
        if is_given(&group) { group.bytes().filter(|&byte| byte == b',').count() + 1 } else { 0 }
    }

    /// Whether any field of a mod's group is set.
    pub(crate) fn has_values(&self, group: Group) -> bool {
        let group = self.group(group);
        !group.is_empty() && !group.split(',').all(|field| grammar::is_unset(&field))
    }

    /// A field's number, if it has a finite one.
    pub(crate) fn number(&self, group: Group, index: usize) -> Option<f64> {
        grammar::number_or_truth(&self.field(group, index)).filter(|number| number.is_finite())
    }

    /// The trigger ids on one channel.
    pub(crate) fn ids(
        &self,
        side: Side,
        channel: Channel,
    ) -> impl Iterator<Item = Text<'a>> + use<'a> {
        let (group, index) = side.list(channel);
        self.field(group, index).entries('.')
    }
}

/// An entry whose kind is known.
#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    pub(crate) entry: Entry<'a>,
    pub(crate) kind: Kind,
    /// The type of a drone that takes mods of its own, or else 0.
    pub(crate) class: u32,
    /// What its code says. An area has the row [`glossary::AREA`].
    pub(crate) code: &'static Code,
    /// The base fields, of which any that is no finite number is NaN, as in N.
    pub(crate) base: [f64; 9],
}

impl<'a> Object<'a> {
    /// `None` if its code is unknown.
    pub(crate) fn new(entry: Entry<'a>) -> Option<Object<'a>> {
        let (code, mut base) = (grammar::code_row(&entry.group(Group::Code))?, [f64::NAN; 9]);
        for (value, field) in base.iter_mut().zip(entry.group(Group::Base).split(',')) {
            *value = grammar::number(&field).filter(|it| it.is_finite()).unwrap_or(f64::NAN);
        }
        let is_set = |index: usize| base[index].abs() > 0.0;
        let Owner { kind, class } = match code.kind {
            Kind::ZapDrone => vocabulary::drone(base[4], is_set(3)),
            Kind::Door if is_set(6) => Kind::LockedDoor.into(),
            Kind::Door if is_set(3) => Kind::TrapDoor.into(),
            kind => kind.into(),
        };
        Some(Object { entry, kind, class, code, base })
    }

    /// An area that sends nothing is a gate.
    pub(crate) fn area(entry: Entry<'a>) -> Object<'a> {
        let sends = |channel| entry.ids(Side::Sender, channel).next().is_some();
        let kind = if Channel::ALL.into_iter().any(sends) { Kind::Area } else { Kind::Gate };
        Object { entry, kind, class: 0, code: &glossary::AREA, base: [f64::NAN; 9] }
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner { kind: self.kind, class: self.class }
    }

    pub(crate) fn is_area(&self) -> bool {
        self.code.kind == Kind::Area
    }

    /// Whether it has a group for that end of a trigger.
    pub(crate) fn can_be(&self, side: Side) -> bool {
        match side {
            Side::Sender => self.is_area() || is_door(self.kind),
            Side::Listener => !self.is_area(),
        }
    }

    /// The x and y that start at a base field. A drone starts in the middle of its cell.
    pub(crate) fn place(&self, first: usize) -> Point {
        let place = [self.base[first], self.base[first + 1]];
        if self.kind.is_drone() { cell_middle(place) } else { place }
    }

    /// Where a door is.
    pub(crate) fn edge(&self) -> Edge {
        let [_, _, orientation, _, i, j, _, di, dj] = self.base;
        Edge { cell: [i + di, j + dj], is_flat: orientation == 1.0 }
    }

    /// An area's two corners, as they are written.
    pub(crate) fn corners(&self) -> Option<[Point; 2]> {
        grammar::rectangle(&self.group(Group::Base)).filter(|_| self.is_area())
    }

    /// The kind of path that a drone's base field names.
    pub(crate) fn drone_path(&self) -> Option<u32> {
        whole_below(self.base[2], MAZE_CHASE + 1).filter(|_| self.kind.is_drone())
    }

    /// The kind of path that it follows: by the path group's id, the drone's or the route's form.
    pub(crate) fn path(&self) -> Option<u32> {
        let route = self.field(Group::Path, 0);
        let is_points = route.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        (self.number(Group::Path, 1).and_then(|id| whole_below(id, MAZE_CHASE + 1)))
            .or(self.drone_path().filter(|&path| path >= BY_LETTERS))
            .or(is_given(&route).then_some(if is_points { BY_POINTS } else { BY_LETTERS }))
            .or(self.drone_path())
    }

    /// What a field means, unless the object has no such field.
    pub(crate) fn term(&self, group: Group, index: usize) -> Option<Term> {
        let row = match group {
            Group::Base => self.code.fields.get(index),
            Group::Own if self.can_be(Side::Sender) => glossary::SENDS.get(index),
            Group::Own => {
                return Some(Term::Property(self.kind, *own_fields(self.kind).get(index)?));
            }
            _ if self.is_area() => None,
            Group::Listener => glossary::LISTENER.get(index),
            Group::Path => glossary::path_field(index, || self.path()),
            Group::Code | Group::Surplus => None,
        };
        row.map(Term::Placed)
    }

    /// The same for each field that a group has.
    pub(crate) fn terms(&self, group: Group) -> impl Iterator<Item = (usize, Term)> {
        (0..).map_while(move |index| Some((index, self.term(group, index)?)))
    }
}

impl<'a> Deref for Object<'a> {
    type Target = Entry<'a>;

    fn deref(&self) -> &Entry<'a> {
        &self.entry
    }
}
