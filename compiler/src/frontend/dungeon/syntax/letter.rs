//! The kinds of record, and the roles of their fields.

/// Which record it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Letter {
    Location,
    Backpack,
    Items,
    Doors,
    Riddle,
    Message,
    Words,
    Goal,
    Title,
    Description,
    Obsolete,
    End,
}

impl Letter {
    pub(crate) fn of(c: char) -> Option<Letter> {
        Some(match plain_letter(c) {
            'l' => Letter::Location,
            'i' => Letter::Backpack,
            'u' => Letter::Items,
            'd' => Letter::Doors,
            'r' => Letter::Riddle,
            'm' => Letter::Message,
            'c' => Letter::Words,
            'w' => Letter::Goal,
            't' => Letter::Title,
            'p' => Letter::Description,
            'v' | 's' | 'e' => Letter::Obsolete,
            _ => return None,
        })
    }

    /// As it is written after the opening bracket.
    pub(crate) fn symbol(self) -> &'static str {
        ["l", "i", "u", "d", "r", "m", "c", "w", "t", "p", "v", "end"][self as usize]
    }

    /// The roles of the fields of one entry.
    pub(crate) fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Letter::Location => &[X, Y, Direction],
            Letter::Backpack => &[Item],
            Letter::Items => &[X, Y, Item],
            Letter::Doors => &[X, Y, Direction, Lock],
            Letter::Riddle => &[X, Y, Direction, Key, OpenText, ClosedText, OpeningText],
            Letter::Goal => &[X, Y, Key, Text],
            Letter::Description => &[X, Y, Text],
            Letter::Title => &[Title, Text],
            Letter::Message => &[MessageName, Text],
            Letter::Words => &[Verb, Word],
            Letter::Obsolete | Letter::End => &[],
        }
    }

    /// The role of the record's field that has this index.
    pub(crate) fn role(self, index: usize) -> Role {
        let roles = self.roles();
        let later = if self == Letter::Words { Role::Word } else { Role::Spare };
        *roles.get(if self.is_list() { index % roles.len() } else { index }).unwrap_or(&later)
    }

    /// How many numbers an entry starts with.
    pub(crate) fn numbers(self) -> usize {
        self.roles().iter().filter(|role| role.is_number()).count()
    }

    /// Whether the record holds any number of entries.
    pub(crate) fn is_list(self) -> bool {
        matches!(self, Letter::Backpack | Letter::Items | Letter::Doors)
    }

    /// Whether it is `l`, `i`, `u` or `d`, of which a saved game consists.
    pub(crate) fn is_state(self) -> bool {
        self.is_list() || self == Letter::Location
    }

    /// Whether it is `t` or `p`. The original game takes those for free text,
    /// so a slip in one is never an error and never hides another record.
    pub(crate) fn is_decoration(self) -> bool {
        matches!(self, Letter::Title | Letter::Description)
    }

    /// Whether it is one of the five that the original game obeys.
    pub(crate) fn is_original(self) -> bool {
        self.is_state() || self == Letter::Riddle
    }
}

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
    /// The last field of a `w`, `p`, `t` or `m`. It runs to the closing bracket, commas included.
    Text,
    Title,
    MessageName,
    Verb,
    Word,
    /// A field too many.
    Spare,
}

impl Role {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Role::X | Role::Y | Role::Direction | Role::Lock)
    }
}

/// Lower case, and not full-width.
pub(super) fn plain_letter(c: char) -> char {
    match c {
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        _ => c.to_ascii_lowercase(),
    }
}
