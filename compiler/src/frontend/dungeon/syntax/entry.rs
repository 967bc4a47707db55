//! Fields, the entries that they make, and the values that they stand for.

use std::borrow::Cow;

use mapc_spec::dungeon::{Direction, Language, Lock, Message, Room, Side, Verb, fold, tidy_name};

use super::grammar::number;
use super::letter::{Letter, Role};
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field<'a> {
    pub(crate) role: Role,
    /// With its quotes, and without the blanks round it.
    pub(crate) span: Span,
    /// Tidied, and without its quotes.
    pub(crate) text: Cow<'a, str>,
}

impl Field<'_> {
    pub(crate) fn number(&self) -> Option<i32> {
        number(&self.text)
    }
}

/// The fields that belong together: one door or item of a list, or all of another record. A value
/// is `None` where its field is missing or faulty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<'a> {
    pub(crate) letter: Letter,
    /// There is at least one. They are in the order of the letter's roles.
    pub(crate) fields: Vec<Field<'a>>,
    /// The span of its record. It is empty for an entry that is not in a text yet.
    pub(crate) record: Span,
}

impl<'a> Entry<'a> {
    /// From its first field to its last.
    pub(crate) fn span(&self) -> Span {
        self.fields[0].span.start..self.fields[self.fields.len() - 1].span.end
    }

    /// The span of a field; that of the whole entry if it lacks the field.
    pub(crate) fn span_of(&self, role: Role) -> Span {
        self.field(role).map_or_else(|| self.span(), |field| field.span.clone())
    }

    /// From its record's opening bracket to its key, or else to its room.
    pub(crate) fn heading(&self) -> Span {
        self.record.start
            ..self.field(Role::Key).map_or(self.span_of(Role::Y).end, |key| key.span.end)
    }

    pub(crate) fn field(&self, role: Role) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.role == role)
    }

    /// A field's text; empty if there is no such field.
    pub(crate) fn get(&self, role: Role) -> &str {
        self.field(role).map_or("", |field| &field.text)
    }

    /// Whether all is empty but for its numbers.
    pub(crate) fn says_nothing(&self) -> bool {
        self.fields.iter().all(|field| field.role.is_number() || field.text.is_empty())
    }

    pub(crate) fn room(&self) -> Option<Room> {
        Some(Room { x: coordinate(self.get(Role::X))?, y: coordinate(self.get(Role::Y))? })
    }

    pub(crate) fn direction(&self) -> Option<Direction> {
        Direction::ALL.get(self.field(Role::Direction)?.number()? as usize).copied()
    }

    /// The side that a door or a riddle is on.
    pub(crate) fn side(&self) -> Option<Side> {
        Some(self.room()?.side(self.direction()?)).filter(|_| self.letter != Letter::Location)
    }

    pub(crate) fn lock(&self) -> Option<Lock> {
        let number = self.field(Role::Lock)?.number()?;
        Some(*[Lock::Open, Lock::Locked].get(number as usize).unwrap_or(&Lock::Wall))
    }

    /// The item or the key that it names, if any.
    pub(crate) fn name(&self) -> Option<String> {
        let field = self.field(Role::Item).or(self.field(Role::Key))?;
        (!field.text.is_empty()).then(|| tidy_name(&field.text))
    }

    /// A field as a word of the format, in which letter case does not matter.
    pub(crate) fn keyword(&self, role: Role) -> String {
        fold(&tidy_name(self.get(role)))
    }

    pub(crate) fn message(&self) -> Option<Message> {
        Message::from_name(&self.keyword(Role::MessageName))
    }

    /// Whether it is `<m,language,…>`.
    pub(crate) fn picks_language(&self) -> bool {
        self.letter == Letter::Message && self.keyword(Role::MessageName) == "language"
    }

    pub(crate) fn language(&self) -> Option<Language> {
        Language::from_code(&self.keyword(Role::Text))
    }

    pub(crate) fn verb(&self) -> Option<Verb> {
        Verb::from_letter(&self.keyword(Role::Verb))
    }

    /// An entry to be written, whose fields are empty. A start needs no direction.
    pub(crate) fn new(letter: Letter) -> Entry<'a> {
        let roles =
            letter.roles().iter().take(if letter == Letter::Location { 2 } else { usize::MAX });
        let fields = roles.map(|&role| Field { role, span: 0..0, text: "".into() }).collect();
        Entry { letter, fields, record: 0..0 }
    }

    /// Gives a field a new text, and leaves its span. A number keeps its spelling if it can.
    pub(crate) fn set(&mut self, role: Role, value: impl ToString) {
        let (value, old, end) = (value.to_string(), self.get(role), self.span().end);
        let is_same = value == old || role.is_number() && number(&value) == number(old);
        let roles = self.letter.roles();
        if let Some(index) = roles.iter().position(|&own| own == role).filter(|_| !is_same) {
            let missing = roles[..=index].iter().skip(self.fields.len());
            self.fields.extend(missing.map(|&role| Field {
                role,
                span: end..end,
                text: "".into(),
            }));
            self.fields[index].text = value.into();
        }
    }

    pub(crate) fn set_room(&mut self, room: Room) {
        self.set(Role::X, room.x);
        self.set(Role::Y, room.y);
    }

    pub(crate) fn with(mut self, role: Role, value: impl ToString) -> Entry<'a> {
        self.set(role, value);
        self
    }

    /// With these in the fields that follow its numbers.
    pub(crate) fn with_texts<const N: usize>(self, texts: [&str; N]) -> Entry<'a> {
        let roles = &self.letter.roles()[self.letter.numbers()..];
        roles.iter().zip(texts).fold(self, |entry, (&role, text)| entry.with(role, text))
    }

    pub(crate) fn at(self, room: Room) -> Entry<'a> {
        self.with(Role::X, room.x).with(Role::Y, room.y)
    }

    pub(crate) fn on(self, side: Side) -> Entry<'a> {
        self.at(side.room).with(Role::Direction, side.direction as u8)
    }
}

/// A number that is within the range of rooms.
pub(crate) fn coordinate(text: &str) -> Option<i32> {
    number(text).filter(|number| number.abs() <= Room::FARTHEST)
}
