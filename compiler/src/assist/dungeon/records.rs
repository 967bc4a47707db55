//! A dungeon's records as they stand in its text, with the role of each field. Unlike the
//! compiler's draft, this keeps what is faulty, half typed or replaced by a later record.

use mapc_spec::dungeon::{Direction, Lock, Room, Side, tidy_name};

use crate::Span;
use crate::frontend::dungeon::fields::{Field, Fields, without_comments};
use crate::frontend::dungeon::grammar::{Letter, number};
use crate::frontend::dungeon::scan::{Found, Record, Scanner};

/// What a field stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    X,
    Y,
    Direction,
    Lock,
    /// The name of an item in the backpack or on a floor.
    Item,
    /// The name of the item that opens a side or meets the goal.
    Key,
    OpenText,
    ClosedText,
    OpeningText,
    /// The last field of a `w`, `p` or `m`.
    Text,
    Title,
    Author,
    MessageName,
    Verb,
    Word,
}

impl Role {
    /// Whether the field takes the rest of its record, commas included.
    pub(crate) fn runs_to_bracket(self) -> bool {
        matches!(self, Role::Text | Role::Author)
    }
}

/// The roles of one entry of a record.
pub(crate) fn roles(letter: Letter) -> &'static [Role] {
    use Role::*;
    match letter {
        Letter::Location => &[X, Y, Direction],
        Letter::Backpack => &[Item],
        Letter::Items => &[X, Y, Item],
        Letter::Doors => &[X, Y, Direction, Lock],
        Letter::Riddle => &[X, Y, Direction, Key, OpenText, ClosedText, OpeningText],
        Letter::Goal => &[X, Y, Key, Text],
        Letter::Description => &[X, Y, Text],
        Letter::Title => &[Title, Author],
        Letter::Message => &[MessageName, Text],
        Letter::Words => &[Verb, Word],
        Letter::Obsolete | Letter::End => &[],
    }
}

/// Whether a record is a list of any number of entries.
pub(crate) fn is_list(letter: Letter) -> bool {
    matches!(letter, Letter::Backpack | Letter::Items | Letter::Doors)
}

/// The records up to the end record, that one included.
pub(crate) fn records(text: &str) -> impl Iterator<Item = Record> {
    let mut has_ended = false;
    let records = Scanner::new(text).filter_map(|found| match found {
        Found::Record(record) => Some(record),
        _ => None,
    });
    records
        .take_while(move |record| !std::mem::replace(&mut has_ended, record.letter == Letter::End))
}

/// The fields that belong together: one door or item of a list, or all of another record.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) letter: Letter,
    /// There is at least one.
    pub(crate) fields: Vec<(Role, Field)>,
}

/// The entries of a record, the last of which may lack fields. Empty fields are kept.
pub(crate) fn entries(text: &str, record: &Record) -> Vec<Entry> {
    let (letter, roles) = (record.letter, roles(record.letter));
    if record.is_bare || roles.is_empty() {
        return Vec::new();
    }
    let body = &text[record.body.clone()];
    let body = if letter.is_state() { without_comments(body) } else { body.into() };
    let mut fields = Fields::new(&body, record.body.start);
    if letter == Letter::Riddle {
        fields = fields.of_riddle();
    }
    let mut entries: Vec<Entry> = Vec::new();
    for index in 0.. {
        let role = match roles.get(index) {
            Some(&role) => role,
            None if is_list(letter) => roles[index % roles.len()],
            None if letter == Letter::Words => Role::Word,
            None => break,
        };
        let rest = role.runs_to_bracket().then(|| fields.clone().final_text());
        let Some(field) = rest.filter(|rest| !rest.text.is_empty()).or_else(|| fields.next())
        else {
            break;
        };
        match entries.last_mut().filter(|_| !is_list(letter) || index % roles.len() > 0) {
            Some(entry) => entry.fields.push((role, field)),
            None => entries.push(Entry { letter, fields: vec![(role, field)] }),
        }
    }
    entries
}

/// The entries of all the records with one of these letters, in order.
pub(crate) fn entries_of(text: &str, is_wanted: impl Fn(Letter) -> bool) -> Vec<Entry> {
    let wanted = records(text).filter(|record| is_wanted(record.letter));
    wanted.flat_map(|record| entries(text, &record)).collect()
}

impl Entry {
    pub(crate) fn span(&self) -> Span {
        self.fields[0].1.span.start..self.fields[self.fields.len() - 1].1.span.end
    }

    pub(crate) fn field(&self, wanted: Role) -> Option<&Field> {
        self.fields.iter().find(|(role, _)| *role == wanted).map(|(_, field)| field)
    }

    /// The item or the key that it names, if any.
    pub(crate) fn name(&self) -> Option<(String, &Field)> {
        let field = self.field(Role::Item).or(self.field(Role::Key))?;
        (!field.text.is_empty()).then(|| (tidy_name(&field.text), field))
    }
}

impl Values for Entry {
    fn letter(&self) -> Letter {
        self.letter
    }

    fn get(&self, role: Role) -> &str {
        self.field(role).map_or("", |field| &field.text)
    }
}

/// What the fields of an entry mean, whether they stand in the text or are being edited.
pub(crate) trait Values {
    fn letter(&self) -> Letter;

    /// A field's tidy text; empty if there is no such field.
    fn get(&self, role: Role) -> &str;

    fn number(&self, role: Role) -> Option<i32> {
        number(self.get(role))
    }

    fn room(&self) -> Option<Room> {
        let coordinate = |role| self.number(role).filter(|number| number.abs() <= Room::FARTHEST);
        Some(Room { x: coordinate(Role::X)?, y: coordinate(Role::Y)? })
    }

    fn direction(&self) -> Option<Direction> {
        Direction::ALL.get(usize::try_from(self.number(Role::Direction)?).ok()?).copied()
    }

    /// The side that a door or a riddle is on.
    fn side(&self) -> Option<Side> {
        Some(self.room()?.side(self.direction()?)).filter(|_| self.letter() != Letter::Location)
    }

    fn lock(&self) -> Option<Lock> {
        Some(match self.number(Role::Lock)? {
            0 => Lock::Open,
            1 => Lock::Locked,
            _ => Lock::Wall,
        })
    }
}
