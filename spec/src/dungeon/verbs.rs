//! The commands that the game knows, and their words in each built-in language.

use super::{Language, Message};

macro_rules! verbs {
    ($(#[doc = $doc:literal] $variant:ident $letter:literal $help:ident $words:expr)*) => {
        /// A command, without its item.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Verb {
            $(#[doc = $doc] $variant,)*
        }

        impl Verb {
            /// Every command, in the order in which the help lists them.
            pub const ALL: &[Verb] = &[$(Verb::$variant),*];

            /// The letter that means it in every dungeon. `look` has none.
            pub fn letter(self) -> Option<&'static str> {
                Some([$($letter),*][self as usize]).filter(|letter| !letter.is_empty())
            }

            /// Its words in a language.
            pub fn words(self, language: Language) -> impl Iterator<Item = &'static str> {
                const WORDS: &[[&str; 6]] = &[$($words),*];
                WORDS[self as usize][language as usize].split(", ")
            }

            /// What the help says that it does.
            pub fn help(self) -> Message {
                [$(Message::$help),*][self as usize]
            }
        }
    };
}

verbs! {
    /// Walks through the side ahead.
    Forward "f" HelpForward ["forward", "adelante", "avancer", "frente", "تقدم", "आगे"]
    /// Turns a quarter anticlockwise.
    Left "l" HelpLeft ["left", "izquierda", "gauche", "esquerda", "يسار", "बाएँ"]
    /// Turns a quarter clockwise.
    Right "r" HelpRight ["right", "derecha", "droite", "direita", "يمين", "दाएँ"]
    /// Picks up every item of a name.
    Pick "p" HelpPick ["pick up, pick, take", "tomar, recoger", "prendre", "pegar", "خذ", "उठाओ"]
    /// Drops one item.
    Drop "d" HelpDrop ["drop", "soltar", "poser", "largar", "اترك", "रखो"]
    /// Tries an item on the side ahead.
    Use "u" HelpUse ["use", "usar", "utiliser", "usar", "استخدم", "आज़माओ"]
    /// Lists the backpack.
    Backpack "b" HelpBackpack ["backpack, inventory", "mochila", "sac", "mochila", "حقيبة", "बस्ता"]
    /// Describes the room again.
    Look "" HelpLook ["look", "mirar", "regarder", "olhar", "انظر", "देखो"]
    /// Lists the commands.
    Help "h" HelpHelp ["help, ?", "ayuda", "aide", "ajuda", "مساعدة", "मदद"]
}

impl Verb {
    /// The command that has this lower-case letter.
    pub fn from_letter(letter: &str) -> Option<Verb> {
        Verb::ALL.iter().copied().find(|verb| verb.letter() == Some(letter))
    }

    /// Whether an item's name follows it.
    pub fn takes_item(self) -> bool {
        matches!(self, Verb::Pick | Verb::Drop | Verb::Use)
    }
}
