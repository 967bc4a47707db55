//! Keys and characters as minifb gives them, made the same on every system and layout.

use std::sync::mpsc;
use std::time::Duration;

use mapc_player::{Event, Key};
use minifb::InputCallback;

/// Hears of each key as it comes. Polling would miss a tap that falls between two frames.
pub(super) struct Keys {
    sender: mpsc::Sender<Event>,
    /// Windows and macOS send UTF-16, in which an emoji comes in two halves.
    first_half: Option<u16>,
}

impl Keys {
    pub(super) fn new(sender: mpsc::Sender<Event>) -> Keys {
        Keys { sender, first_half: None }
    }
}

impl InputCallback for Keys {
    fn add_char(&mut self, code: u32) {
        let character = match (self.first_half.take(), code) {
            (_, 0xd800..=0xdbff) => {
                self.first_half = Some(code as u16);
                None
            }
            (Some(first), 0xdc00..=0xdfff) => {
                char::decode_utf16([first, code as u16]).flatten().next()
            }
            // What macOS types for the arrows and the function keys.
            (_, 0xf700..=0xf7ff) => None,
            _ => char::from_u32(code),
        };
        // A program that types for the user may end a line with no Enter key.
        if character == Some('\n') {
            [true, false]
                .into_iter()
                .for_each(|is_down| self.set_key_state(minifb::Key::Enter, is_down));
        }
        // X11 also sends Enter and Backspace this way.
        if let Some(character) = character.filter(|c| !c.is_ascii_control()) {
            let _ = self.sender.send(Event::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = translate(key) {
            let _ = self.sender.send(if is_down { Event::Down(key) } else { Event::Up(key) });
        }
    }
}

/// The player's keys have minifb's names, but for the digits, which minifb calls `Key0` and so on.
fn translate(key: minifb::Key) -> Option<Key> {
    Key::from_name(format!("{key:?}").trim_start_matches("Key"))
}

/// On Windows, minifb gives AltGr as the left Ctrl and nothing else. A key that types a character
/// shows which it was, since a true chord types none: the Polish AltGr+L must not leave the level.
pub(super) fn release_alt_gr(keys: &mut Vec<Event>) {
    let is_typed = |pair: &[Event]| matches!(pair, [Event::Down(_), Event::Character(_)]);
    if let Some(index) = keys.windows(2).position(is_typed) {
        keys.insert(index, Event::Up(Key::LeftCtrl));
    }
}

/// Xlib hands the UTF-8 of a letter that dead keys made to minifb a byte at a time, as if it were
/// Latin-1. This puts such letters together again.
pub(super) fn join_bytes(events: &[Event]) -> Vec<Event> {
    let byte = |event: &Event| match *event {
        Event::Character(character @ '\u{80}'..) => u8::try_from(character).ok(),
        _ => None,
    };
    let mut joined = Vec::new();
    for run in events.chunk_by(|a, b| byte(a).is_some() && byte(b).is_some()) {
        match String::from_utf8(run.iter().filter_map(byte).collect()) {
            Ok(text) if !text.is_empty() => joined.extend(text.chars().map(Event::Character)),
            _ => joined.extend(run),
        }
    }
    joined.retain(|event| !matches!(event, Event::Character(character) if character.is_control()));
    joined
}

/// Names keys by what they type. Windows and macOS name them by their place on a US keyboard, where
/// AZERTY's A would quit, and X11 by what they type without Shift, which AZERTY's `.` needs.
#[derive(Default)]
pub(super) struct Layout {
    /// The keys that typed something else when they were last pressed.
    renamed: Vec<(Key, Key)>,
}

impl Layout {
    pub(super) fn rename(&mut self, events: &mut [Event]) {
        for index in 0..events.len() {
            if let [Event::Down(key), Event::Character(typed), ..] = events[index..]
                && may_differ(key)
            {
                self.renamed.retain(|&(old, _)| old != key);
                self.renamed.extend(key_that_types(typed).map(|new| (key, new)));
            }
            if let Event::Down(key) | Event::Up(key) = &mut events[index] {
                *key =
                    self.renamed.iter().find(|(old, _)| old == key).map_or(*key, |&(_, new)| new);
            }
        }
    }
}

/// Whether layouts differ in what the key types. Any other only happens to stand before a character.
fn may_differ(key: Key) -> bool {
    use Key::{Comma, LeftBracket, Period, RightBracket, Semicolon, Slash};
    let is_letter = ('a'..='z').any(|letter| key_that_types(letter) == Some(key));
    is_letter || matches!(key, Comma | LeftBracket | Period | RightBracket | Semicolon | Slash)
}

/// The key of a letter or a mark that is a shortcut.
pub(super) fn key_that_types(character: char) -> Option<Key> {
    match character {
        '.' => Some(Key::Period),
        ',' => Some(Key::Comma),
        '[' => Some(Key::LeftBracket),
        ']' => Some(Key::RightBracket),
        _ => Key::from_name(character.encode_utf8(&mut [0; 4]))
            .filter(|_| character.is_ascii_alphabetic()),
    }
}

/// Under Wayland, minifb gives a key's character before its press. Everywhere else it follows.
pub(super) fn put_presses_first(events: &mut [Event]) {
    let mut index = 0;
    while let [first, second, ..] = events[index..] {
        let is_reversed = matches!((first, second), (Event::Character(_), Event::Down(_)));
        if is_reversed {
            events.swap(index, index + 1);
        }
        index += 1 + usize::from(is_reversed);
    }
}

/// Repeats the key that is held, which under Wayland is left to each program.
#[derive(Default)]
pub(super) struct Repeater {
    /// The key's press and any character, and the time until they come again.
    held: Vec<Event>,
    wait: Duration,
}

impl Repeater {
    const DELAY: Duration = Duration::from_millis(400);
    const INTERVAL: Duration = Duration::from_millis(33);

    pub(super) fn repeat(&mut self, events: &mut Vec<Event>, elapsed: Duration) {
        self.wait = self.wait.saturating_sub(elapsed);
        for &event in &*events {
            match event {
                Event::Down(_) => (self.held, self.wait) = (vec![event], Repeater::DELAY),
                Event::Character(_) if self.held.len() == 1 => self.held.push(event),
                Event::Up(key) if self.held.first() == Some(&Event::Down(key)) => self.held.clear(),
                Event::FocusLost => self.held.clear(),
                _ => {}
            }
        }
        if self.wait.is_zero() {
            events.extend(&self.held);
            self.wait = Repeater::INTERVAL;
        }
    }
}

#[cfg(test)]
mod tests {
    use mapc_player::Key::{L, LeftCtrl};

    use super::*;

    #[test]
    fn the_halves_of_an_emoji_are_joined_and_an_arrow_types_nothing() {
        let (sender, events) = mpsc::channel();
        let mut keys = Keys::new(sender);
        "🔑\u{f701}ñ".encode_utf16().for_each(|unit| keys.add_char(unit.into()));
        assert_eq!(events.try_iter().collect::<Vec<_>>(), ['🔑', 'ñ'].map(Event::Character));
    }

    #[test]
    fn alt_gr_is_told_from_ctrl_by_the_letter_that_it_types() {
        let (ctrl, key, letter) = (Event::Down(LeftCtrl), Event::Down(L), Event::Character('ł'));
        let (mut chord, mut typed) = (vec![ctrl, key], vec![ctrl, key, letter]);
        release_alt_gr(&mut chord);
        release_alt_gr(&mut typed);
        assert_eq!(chord, [ctrl, key]);
        assert_eq!(typed, [ctrl, Event::Up(LeftCtrl), key, letter]);
    }

    #[test]
    fn a_key_is_named_by_what_it_types_until_it_is_let_go() {
        use Event::{Character, Down, Up};
        let mut layout = Layout::default();
        let mut events = [Down(Key::Q), Character('a'), Down(Key::Left), Up(Key::Q)];
        layout.rename(&mut events);
        assert_eq!(events, [Down(Key::A), Character('a'), Down(Key::Left), Up(Key::A)]);
        let mut events = [Down(Key::Slash), Character('.'), Down(Key::Slash), Character('/')];
        layout.rename(&mut events);
        assert_eq!([events[0], events[2]], [Down(Key::Period), Down(Key::Slash)]);
    }

    #[test]
    fn the_bytes_of_an_accented_letter_are_joined_and_latin_letters_stay() {
        let events = |text: &str| text.chars().map(Event::Character).collect::<Vec<_>>();
        assert_eq!(join_bytes(&events("\u{c4}\u{8d}aÄñ \u{ce}\u{ac}")), events("čaÄñ ά"));
    }

    #[test]
    fn each_character_is_put_after_its_own_press() {
        let (l, k) =
            ([Event::Down(L), Event::Character('l')], [Event::Down(Key::K), Event::Character('k')]);
        let mut events = [l[1], l[0], k[1], k[0]];
        put_presses_first(&mut events);
        assert_eq!(events[..], [l, k].concat());
    }

    #[test]
    fn a_held_key_repeats_after_a_delay_and_stops_when_let_go() {
        let mut repeater = Repeater::default();
        let mut frame = |mut events: Vec<Event>, millis| {
            repeater.repeat(&mut events, Duration::from_millis(millis));
            events
        };
        let press = vec![Event::Down(L), Event::Character('l')];
        assert_eq!(frame(press.clone(), 16), press);
        assert_eq!(frame(vec![], 300), []);
        assert_eq!(frame(vec![], 100), press);
        assert_eq!(frame(vec![Event::Up(L)], 100), [Event::Up(L)]);
    }

    #[test]
    fn keys_are_translated_by_name() {
        let keys = [minifb::Key::Key7, minifb::Key::NumPadPlus, minifb::Key::K, minifb::Key::Menu];
        assert_eq!(
            keys.map(translate),
            [Some(Key::Digit7), Some(Key::NumPadPlus), Some(Key::K), None]
        );
    }
}
