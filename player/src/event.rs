//! What the user does, as a host reports it.

use crate::action::Action;
use crate::canvas::Point;

/// One thing that the user did. Points are in the pixels of the canvas that was last drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. It may come again and again while the key is held.
    Down(Key),
    /// A key went up.
    Up(Key),
    /// A character was typed. It follows the [`Event::Down`] of its key, if that has a name.
    Character(char),
    /// A button that stands for an action went down, as on a gamepad or a touch screen.
    Press(Action),
    /// Such a button went up.
    Release(Action),
    /// The main button was pressed, or the screen was touched.
    PointerDown(Point),
    /// The pointer moved, with the button down or not.
    PointerMove(Point),
    /// The main button was let go.
    PointerUp(Point),
    /// The pointer is no longer over the canvas.
    PointerLeft,
    /// The wheel was turned, towards the user (1) or away (-1).
    Scroll(isize),
    /// Another window has the keyboard, so keys may be let go unseen.
    FocusLost,
}

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key of the keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`", stringify!($key), "`")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$(Key::$key),*];

            /// The variant's name, which is also the key's name in the settings.
            pub fn name(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Up Down Left Right Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown Pause
    Comma Period Minus Equal LeftBracket RightBracket Slash Backslash Semicolon Apostrophe Backquote
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt
    NumPad0 NumPad1 NumPad2 NumPad3 NumPad4 NumPad5 NumPad6 NumPad7 NumPad8 NumPad9
    NumPadEnter NumPadPlus NumPadMinus
}

impl Key {
    /// The key with this [name](Key::name) in any case, or with this sign on it, such as `7` or `,`.
    pub fn from_name(name: &str) -> Option<Key> {
        let is_called = |key: &Key| {
            key.name().eq_ignore_ascii_case(name) || key.label().eq_ignore_ascii_case(name)
        };
        Key::ALL.iter().copied().find(is_called)
    }

    pub(crate) fn is_modifier(self) -> bool {
        use Key::*;
        matches!(self, LeftShift | RightShift | LeftCtrl | RightCtrl | LeftAlt | RightAlt)
    }

    /// Whether a line of text has a use for the key, so that there it is a shortcut only with Ctrl.
    pub(crate) fn is_for_typing(self) -> bool {
        self != Key::Escape && !self.is_function()
    }

    pub(crate) fn is_function(self) -> bool {
        (Key::F1 as u8..=Key::F12 as u8).contains(&(self as u8))
    }

    /// What is printed on the key.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Key::Up => "↑",
            Key::Down => "↓",
            Key::Left => "←",
            Key::Right => "→",
            Key::Escape => "Esc",
            Key::PageUp => "PgUp",
            Key::PageDown => "PgDn",
            Key::Comma => ",",
            Key::Period => ".",
            Key::Minus => "-",
            Key::Equal => "+",
            Key::LeftBracket => "[",
            Key::RightBracket => "]",
            Key::Slash => "/",
            Key::Backslash => "\\",
            Key::Semicolon => ";",
            Key::Apostrophe => "'",
            Key::Backquote => "`",
            _ => self.name().trim_start_matches("Digit"),
        }
    }
}
