//! The window, through minifb. It turns what the user does into the player's events, and shows what
//! the player draws.

use std::mem::replace;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use mapc::console::{Failure, Result};
use mapc_player::{App, Canvas, Event, Key, Point};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

const FRAMES_A_SECOND: usize = 60;

pub(crate) struct Window {
    window: minifb::Window,
    keys: mpsc::Receiver<Event>,
    was_active: bool,
    was_clicking: bool,
    pointer: Option<Point>,
}

impl Window {
    /// Fails where there is no display.
    pub(crate) fn open(app: &App) -> Option<Window> {
        let (width, height) = app.size();
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window =
            minifb::Window::new(&app.title(), width as usize, height as usize, options).ok()?;
        // Polling for keys would miss a tap that falls between two frames.
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keys { sender, first_half: None }));
        // This only spares the processor. It never catches up, so ticks are paced by the app.
        window.set_target_fps(FRAMES_A_SECOND);
        Some(Window { window, keys, was_active: false, was_clicking: false, pointer: None })
    }

    /// Runs until the user leaves. `each_frame` is told how long the last frame took.
    pub(crate) fn show(
        mut self,
        app: &mut App,
        mut each_frame: impl FnMut(&mut App, Duration),
    ) -> Result {
        let (mut canvas, mut pixels, mut size) = (Canvas::new(1, 1), Vec::new(), None);
        let (mut title, mut clock, mut shown) = (app.title(), Instant::now(), Ok(()));
        while self.window.is_open() && app.is_open() && shown.is_ok() {
            self.events().for_each(|event| app.handle(event));
            let now = Instant::now();
            let elapsed = now - replace(&mut clock, now);
            app.advance(elapsed);
            each_frame(app, elapsed);

            let (width, height) = self.window.get_size();
            let is_resized = size.replace((width, height)) != size;
            if is_resized {
                canvas = Canvas::new(width as u32, height as u32);
            }
            if is_resized || app.has_changed() {
                app.draw(&mut canvas);
                pixels.clear();
                pixels.extend(canvas.pixels());
                if replace(&mut title, app.title()) != title {
                    self.window.set_title(&title);
                }
            }
            // Also when nothing has changed, so that what was covered is painted again.
            let (width, height) = canvas.size();
            shown = self.window.update_with_buffer(&pixels, width as usize, height as usize);
        }
        shown.map_err(|error| Failure::Input(format!("cannot draw in the window: {error}")))
    }

    /// What has happened since the last frame.
    fn events(&mut self) -> impl Iterator<Item = Event> {
        let window = &mut self.window;
        let (is_active, is_clicking) =
            (window.is_active(), window.get_mouse_down(MouseButton::Left));
        let was_clicking = replace(&mut self.was_clicking, is_clicking);
        // A drag goes on beyond the window's edge.
        let pointer =
            window.get_mouse_pos(if was_clicking { MouseMode::Pass } else { MouseMode::Discard });
        let has_moved = replace(&mut self.pointer, pointer) != pointer;
        let scroll = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        // On macOS, minifb 0.29 gives the opposite of `is_active`, so any change has to count.
        let has_lost_focus = replace(&mut self.was_active, is_active) != is_active
            && (!is_active || cfg!(target_os = "macos"));
        let polled = [
            has_moved.then(|| pointer.map_or(Event::PointerLeft, Event::PointerMove)),
            pointer.filter(|_| is_clicking && !was_clicking).map(Event::PointerDown),
            pointer.filter(|_| was_clicking && !is_clicking).map(Event::PointerUp),
            scroll.map(|(_, up)| Event::Scroll(-up.signum() as isize)),
            has_lost_focus.then_some(Event::FocusLost),
        ];
        let mut keys: Vec<Event> = self.keys.try_iter().collect();
        if cfg!(windows) && window.is_key_down(minifb::Key::LeftCtrl) {
            release_alt_gr(&mut keys);
        }
        keys.into_iter().chain(polled.into_iter().flatten())
    }
}

/// On Windows, minifb gives AltGr as the left Ctrl and nothing else. A key that types a character
/// shows which it was, since a true chord types none: the Polish AltGr+L must not leave the level.
fn release_alt_gr(keys: &mut Vec<Event>) {
    let is_typed = |pair: &[Event]| matches!(pair, [Event::Down(_), Event::Character(_)]);
    if let Some(index) = keys.windows(2).position(is_typed) {
        keys.insert(index, Event::Up(Key::LeftCtrl));
    }
}

struct Keys {
    sender: mpsc::Sender<Event>,
    /// Windows and macOS send UTF-16, in which an emoji comes in two halves.
    first_half: Option<u16>,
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
        if let Some(character) = character.filter(|c| !c.is_control()) {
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

#[cfg(test)]
mod tests {
    use mapc_player::Key::{L, LeftCtrl};

    use super::*;

    #[test]
    fn the_halves_of_an_emoji_are_joined_and_an_arrow_types_nothing() {
        let (sender, events) = mpsc::channel();
        let mut keys = Keys { sender, first_half: None };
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
    fn keys_are_translated_by_name() {
        let keys = [minifb::Key::Key7, minifb::Key::NumPadPlus, minifb::Key::K, minifb::Key::Menu];
        assert_eq!(
            keys.map(translate),
            [Some(Key::Digit7), Some(Key::NumPadPlus), Some(Key::K), None]
        );
    }
}
