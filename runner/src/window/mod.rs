//! The window. Only this file talks to the display: the rest takes events and time, and draws on a
//! canvas, so it is tested without one.

mod app;
mod overlay;
mod picker;
mod recorder;
mod shelf;
mod stage;
#[cfg(test)]
mod tests;
mod watch;

use std::mem::replace;
use std::sync::mpsc;
use std::time::Instant;

use mapc::console::{Failure, Result};
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::canvas::{Canvas, Point};
use crate::keyboard::Key;

pub(crate) use app::{App, Settings};
pub(crate) use shelf::Shelf;

const FRAMES_A_SECOND: usize = 60;

/// What the user does.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    /// Comes again and again while the key is held, except under Wayland.
    Down(Key),
    Up(Key),
    Character(char),
    Click(Point),
    /// The wheel was turned, towards the user (1) or away (-1).
    Scroll(isize),
    /// Another window has the keyboard, so keys may be let go unseen.
    FocusLost,
}

pub(crate) struct Window {
    window: minifb::Window,
    keys: mpsc::Receiver<Event>,
    was_active: bool,
    was_clicking: bool,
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
        Some(Window { window, keys, was_active: false, was_clicking: false })
    }

    /// Runs until the user leaves.
    pub(crate) fn show(mut self, mut app: App) -> Result {
        let (mut canvas, mut pixels, mut size) = (Canvas::new(1, 1), Vec::new(), None);
        let (mut title, mut clock, mut shown) = (app.title(), Instant::now(), Ok(()));
        while self.window.is_open() && app.is_open() && shown.is_ok() {
            self.events().for_each(|event| app.handle(event));
            let now = Instant::now();
            app.advance(now - replace(&mut clock, now));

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
        app.close()?;
        shown.map_err(|error| Failure::Input(format!("cannot draw in the window: {error}")))
    }

    /// What has happened since the last frame.
    fn events(&mut self) -> impl Iterator<Item = Event> {
        let window = &mut self.window;
        let (is_active, is_clicking) =
            (window.is_active(), window.get_mouse_down(MouseButton::Left));
        let is_click = !replace(&mut self.was_clicking, is_clicking) && is_clicking;
        let scroll = window.get_scroll_wheel().filter(|&(_, up)| up != 0.0);
        // On macOS, minifb 0.29 gives the opposite of `is_active`, so any change has to count.
        let has_lost_focus = replace(&mut self.was_active, is_active) != is_active
            && (!is_active || cfg!(target_os = "macos"));
        let polled = [
            window.get_mouse_pos(MouseMode::Discard).filter(|_| is_click).map(Event::Click),
            scroll.map(|(_, up)| Event::Scroll(-up.signum() as isize)),
            has_lost_focus.then_some(Event::FocusLost),
        ];
        let mut keys: Vec<Event> = self.keys.try_iter().collect();
        if cfg!(windows) && window.is_key_down(Key::LeftCtrl) {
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
            [true, false].into_iter().for_each(|is_down| self.set_key_state(Key::Enter, is_down));
        }
        // X11 also sends Enter and Backspace this way.
        if let Some(character) = character.filter(|c| !c.is_control()) {
            let _ = self.sender.send(Event::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let _ = self.sender.send(if is_down { Event::Down(key) } else { Event::Up(key) });
    }
}
