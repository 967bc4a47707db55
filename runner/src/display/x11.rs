//! A connection of our own to the X server, for what minifb gets wrong or leaves out.

use std::error::Error;

use mapc_player::{Event, Key};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::keys::key_that_types;

/// The rows of a US keyboard, each with the code of its first key.
const ROWS: [(u8, &str); 3] = [(24, "qwertyuiop[]"), (38, "asdfghjkl"), (52, "zxcvbnm,.")];

type Answer<T> = Result<T, Box<dyn Error>>;

pub(super) struct X11 {
    connection: RustConnection,
    screen: usize,
    /// The keys of another script that are down, each with its code.
    held: Vec<(u8, Key)>,
}

impl X11 {
    pub(super) fn connect() -> Option<X11> {
        let is_used = cfg!(all(unix, not(target_os = "macos")));
        let (connection, screen) = is_used.then(|| x11rb::connect(None).ok()).flatten()?;
        Some(X11 { connection, screen, held: Vec::new() })
    }

    /// Whether the screen has 32 bits for a pixel. On any other, minifb crashes.
    pub(super) fn has_true_colour(&self) -> bool {
        let setup = self.connection.setup();
        let depth = setup.roots.get(self.screen).map(|screen| screen.root_depth);
        setup
            .pixmap_formats
            .iter()
            .any(|format| Some(format.depth) == depth && format.bits_per_pixel == 32)
    }

    /// Whether the input method of that name is running. If it is asked for and is not, minifb crashes.
    pub(super) fn has_input_method(&self, name: &str) -> bool {
        let owner = || -> Answer<u32> {
            let selection =
                self.connection.intern_atom(false, format!("@server={name}").as_bytes())?;
            Ok(self.connection.get_selection_owner(selection.reply()?.atom)?.reply()?.owner)
        };
        owner().is_ok_and(|owner| owner != x11rb::NONE)
    }

    /// Has the server send the window's buttons and wheel here, and no longer to minifb, which keeps
    /// only their last state and so loses a quick click.
    pub(super) fn take_buttons(&self, window: u32) -> Answer<()> {
        self.connection.xinput_xi_query_version(2, 0)?.reply()?;
        let mask = vec![XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE];
        let masks = [xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask }];
        Ok(self.connection.xinput_xi_select_events(window, &masks)?.check()?)
    }

    /// What the buttons and the wheel have done since the last call.
    pub(super) fn buttons(&self) -> Vec<Event> {
        // Positions have 16 bits after the point.
        let point = |event: &xinput::ButtonPressEvent| {
            ((event.event_x >> 16) as f32, (event.event_y >> 16) as f32)
        };
        let translate = |event| match event {
            XEvent::XinputButtonPress(event) => match event.detail {
                1 => Some(Event::PointerDown(point(&event))),
                4 => Some(Event::Scroll(-1)),
                5 => Some(Event::Scroll(1)),
                _ => None,
            },
            XEvent::XinputButtonRelease(event) if event.detail == 1 => {
                Some(Event::PointerUp(point(&event)))
            }
            _ => None,
        };
        std::iter::from_fn(|| self.connection.poll_for_event().ok()?)
            .filter_map(translate)
            .collect()
    }

    /// Under a Russian, Greek or Arabic layout, minifb gives a letter key's character but no key. This
    /// adds the key that a US keyboard has in its place, so that shortcuts work.
    pub(super) fn add_letter_keys(&mut self, events: Vec<Event>) -> Vec<Event> {
        let mut all = Vec::new();
        for event in events {
            if let Event::Character(character) = event
                && let Ok(Some((code, key))) = self.place_of(character)
            {
                all.push(Event::Down(key));
                self.held.retain(|&(other, _)| other != code);
                self.held.push((code, key));
            }
            all.push(event);
        }
        if !self.held.is_empty() {
            let keymap = self.connection.query_keymap().ok().and_then(|asked| asked.reply().ok());
            let bits = keymap.map_or([0; 32], |keymap| keymap.keys);
            let is_up =
                |&mut (code, _): &mut (u8, Key)| bits[usize::from(code / 8)] >> (code % 8) & 1 == 0;
            all.extend(self.held.extract_if(.., is_up).map(|(_, key)| Event::Up(key)));
        }
        all
    }

    /// Under a layout that is not Latin, the code of the key that types a character, and the US key
    /// in that place.
    fn place_of(&self, character: char) -> Answer<Option<(u8, Key)>> {
        /// Greek is the first script after Latin's blocks.
        const GREEK: char = '\u{370}';
        let mapping = self.connection.get_keyboard_mapping(0x08, 0x38)?.reply()?;
        let per_key = usize::from(mapping.keysyms_per_keycode);
        // Only the first layout counts, with and without Shift: minifb knows keys by that one.
        let typed = |code: u8| {
            let symbols = mapping.keysyms.iter().skip(usize::from(code - 0x08) * per_key).take(2);
            symbols.filter_map(|&symbol| Keysym::new(symbol).key_char())
        };
        let is_latin = typed(ROWS[1].0).next().is_none_or(|letter| letter < GREEK);
        let mut places = ROWS.iter().flat_map(|&(first, row)| (first..).zip(row.chars()));
        let place = places.find(|&(code, _)| !is_latin && typed(code).any(|own| own == character));
        Ok(place.and_then(|(code, letter)| Some((code, key_that_types(letter)?))))
    }
}
