//! The tokens, the roles that they can have, and the values that they stand for.

use std::ops::RangeInclusive;

use mapc_spec::tile::CaveTile;

use crate::diagnostic::Span;
use crate::frontend::emdl::shape::SIDE;

pub(crate) const COMMANDS: [&str; 7] = ["set", "put", "line", "rect", "save", "write", "view"];

/// The roles of the values that `set` can give, in their usual order.
pub(crate) const SETTINGS: [Role; 4] = [Role::Name, Role::Author, Role::MaxTime, Role::MinScore];

/// What opens and closes a string. Word processors change the straight quote to a curly one.
pub(crate) const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The blanks that do not end a line.
pub(crate) const SPACES: [char; 3] = [' ', '\t', '\u{a0}'];

/// Names beside the tiles' own. The original does not document them, but shipped maps use them.
const ALIASES: [(&str, CaveTile); 5] = [
    ("unknown", CaveTile::Empty),
    ("key", CaveTile::RedKey),
    ("door", CaveTile::RedDoor),
    ("peperon", CaveTile::PeperonUp),
    ("tomato", CaveTile::TomatoUp),
];

/// Every name of an object.
pub(crate) fn objects() -> impl Iterator<Item = (&'static str, CaveTile)> {
    CaveTile::ALL.iter().map(|&tile| (tile.name(), tile)).chain(ALIASES)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Digits, perhaps after a minus sign.
    Number,
    String,
    /// From a quote that nothing closes to the end of its line.
    OpenString,
    /// Any other character.
    Sign,
    /// No text, where the statement needs a token.
    Missing,
    /// No text, after the last gap.
    End,
}

/// What a token stands for in its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Command,
    Object,
    /// The name of a setting. Its value has one of the next four roles.
    Setting,
    Name,
    Author,
    MaxTime,
    MinScore,
    Row,
    Column,
    Height,
    Width,
    /// Punctuation, with the words that ask for it.
    Sign(&'static str, &'static str),
    /// It follows a mistake, or is one, and means nothing.
    Skipped,
}

impl Role {
    pub(crate) const SEMICOLON: Role = Role::Sign(";", "`;` at the end of the statement");

    /// What a setting or a number is called.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Role::Name => "name",
            Role::Author => "author",
            Role::MaxTime => "maxtime",
            Role::MinScore => "minscore",
            Role::Row => "row",
            Role::Column => "column",
            Role::Height => "height",
            Role::Width => "width",
            _ => "",
        }
    }

    /// The values that a number in this role may have.
    pub(crate) fn range(self) -> RangeInclusive<u16> {
        match self {
            Role::Row | Role::Column => 0..=SIDE as u16 - 1,
            Role::MaxTime => 1..=u16::MAX,
            _ => 0..=u16::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) role: Role,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    /// The blanks and comments before it.
    pub(crate) gap: &'a str,
}

impl<'a> Token<'a> {
    pub(crate) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// The comments in its gap, without their line ends.
    pub(crate) fn comments(&self) -> impl Iterator<Item = Span> + use<'a> {
        let mut next = self.start - self.gap.len();
        self.gap.split('\n').filter_map(move |line| {
            next += line.len() + 1;
            Some(next - 1 - line.len() + line.find('#')?..next - 1)
        })
    }

    /// Whether it is this word, in any letter case, or this sign.
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// Its text, without the quotes if it is a string.
    pub(crate) fn value(&self) -> &'a str {
        let mut characters = self.text.chars();
        if self.kind == Kind::String {
            characters.next();
            characters.next_back();
        }
        characters.as_str()
    }

    pub(crate) fn command(&self) -> Option<&'static str> {
        COMMANDS.into_iter().find(|command| self.is(command))
    }

    pub(crate) fn setting(&self) -> Option<Role> {
        SETTINGS.into_iter().find(|setting| self.is(setting.name()))
    }

    pub(crate) fn tile(&self) -> Option<CaveTile> {
        objects().find(|(name, _)| self.is(name)).map(|(_, tile)| tile)
    }

    /// Its number, if that is in the range of its role.
    pub(crate) fn number(&self) -> Option<u16> {
        let number = self.value().parse().ok().filter(|_| !self.value().starts_with('+'));
        number.filter(|number| self.role.range().contains(number))
    }

    pub(crate) fn is_auto(&self) -> bool {
        self.role == Role::MinScore && self.value().eq_ignore_ascii_case("auto")
    }

    /// Whether it is there, and has a value that its role allows.
    pub(crate) fn is_sound(&self) -> bool {
        match self.role {
            Role::Command => self.command().is_some(),
            Role::Object => self.tile().is_some(),
            Role::Setting => self.setting().is_some(),
            Role::Name | Role::Author => self.kind == Kind::String,
            Role::Sign(..) => self.kind != Kind::Missing,
            Role::Skipped => false,
            _ => self.number().is_some() || self.is_auto(),
        }
    }
}
