//! The window, through minifb. It turns what the user does into the player's events, and shows what
//! the player draws.

mod environment;
mod keys;
mod x11;

use std::mem::replace;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use mapc_host::console::{Failure, Result, tell};
use mapc_player::{App, Canvas, Event, Key, Point};
use minifb::{KeyRepeat, MouseButton, MouseMode, ScaleMode, WindowOptions};

pub(crate) use environment::prepare;
use keys::{Keys, Layout, Repeater, join_bytes, put_presses_first, release_alt_gr};
use x11::X11;

use crate::signals::Stop;

const FRAMES_A_SECOND: usize = 60;

pub(crate) struct Window {
    window: minifb::Window,
    keys: mpsc::Receiver<Event>,
    layout: Layout,
    x11: Option<X11>,
    /// Only under Wayland.
    repeater: Option<Repeater>,
    was_active: bool,
    was_clicking: bool,
    is_dragging: bool,
    pointer: Option<Point>,
}

impl Window {
    /// Fails where there is no display.
    pub(crate) fn open(app: &App) -> Option<Window> {
        let is_wayland = environment::may_use_wayland();
        let x11 = if is_wayland { None } else { X11::connect() };
        if x11.as_ref().is_some_and(|x11| !x11.has_true_colour()) {
            tell("note: the window needs a screen with 24-bit colour");
            return None;
        }
        let (width, height) = app.size();
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window =
            minifb::Window::new(&app.title(), width as usize, height as usize, options).ok()?;
        // Where this fails, minifb goes on giving the buttons.
        let _ = x11.as_ref().map(|x11| x11.take_buttons(window.get_window_handle().addr() as u32));
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keys::new(sender)));
        // This only spares the processor. It never catches up, so ticks are paced by the app.
        window.set_target_fps(FRAMES_A_SECOND);
        Some(Window {
            window,
            keys,
            layout: Layout::default(),
            x11,
            repeater: is_wayland.then(Repeater::default),
            was_active: false,
            was_clicking: false,
            is_dragging: false,
            pointer: None,
        })
    }

    /// Runs until the user leaves or a signal comes. `each_frame` is told how long the last frame took.
    pub(crate) fn show(
        mut self,
        app: &mut App,
        stop: &Stop,
        mut each_frame: impl FnMut(&mut App, Duration),
    ) -> Result {
        let (mut canvas, mut pixels, mut size) = (Canvas::new(1, 1), Vec::new(), None);
        let fonts = crate::fonts::with_system();
        let (mut title, mut clock, mut shown) = (app.title(), Instant::now(), Ok(()));
        while self.window.is_open() && app.is_open() && !stop.is_asked() && shown.is_ok() {
            let now = Instant::now();
            let elapsed = now - replace(&mut clock, now);
            let events = self.events(elapsed);
            // On Windows, minifb keeps Alt+F4 from the system.
            if events.contains(&Event::Down(Key::F4)) && self.is_alt_down() {
                break;
            }
            events.into_iter().for_each(|event| app.handle(event));
            // On macOS, Cmd-Q ends the process without coming back here.
            if cfg!(target_os = "macos") && self.is_command_pressed() {
                app.settle();
            }
            app.advance(elapsed);
            each_frame(app, elapsed);

            let (width, height) = self.window.get_size();
            let is_resized = size.replace((width, height)) != size;
            if is_resized {
                canvas = Canvas::with_fonts(width as u32, height as u32, &fonts);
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

    fn is_command_pressed(&self) -> bool {
        let keys = [minifb::Key::LeftSuper, minifb::Key::RightSuper];
        keys.into_iter().any(|key| self.window.is_key_pressed(key, KeyRepeat::No))
    }

    /// On Windows, minifb knows no Alt key.
    #[cfg(windows)]
    fn is_alt_down(&self) -> bool {
        winsafe::GetKeyState(winsafe::co::VK::MENU).0
    }

    #[cfg(not(windows))]
    fn is_alt_down(&self) -> bool {
        self.window.is_key_down(minifb::Key::LeftAlt)
    }

    /// What has happened since the last frame.
    fn events(&mut self, elapsed: Duration) -> Vec<Event> {
        let mut events = join_bytes(&self.keys.try_iter().collect::<Vec<_>>());
        if cfg!(windows) && self.window.is_key_down(minifb::Key::LeftCtrl) {
            release_alt_gr(&mut events);
        }
        if self.repeater.is_some() {
            put_presses_first(&mut events);
        }
        self.layout.rename(&mut events);
        if let Some(x11) = &mut self.x11 {
            events = x11.add_letter_keys(events);
        }
        // On macOS, minifb 0.29 gives the opposite of `is_active`, so any change has to count.
        let is_active = self.window.is_active();
        if replace(&mut self.was_active, is_active) != is_active
            && (!is_active || cfg!(target_os = "macos"))
        {
            events.push(Event::FocusLost);
        }
        if let Some(repeater) = &mut self.repeater {
            repeater.repeat(&mut events, elapsed);
        }
        events.extend(self.pointer_events());
        events
    }

    fn pointer_events(&mut self) -> Vec<Event> {
        let window = &self.window;
        // A drag goes on beyond the window's edge.
        let pointer = window.get_mouse_pos(if self.is_dragging {
            MouseMode::Pass
        } else {
            MouseMode::Discard
        });
        let has_moved = replace(&mut self.pointer, pointer) != pointer;
        let is_clicking = window.get_mouse_down(MouseButton::Left);
        let was_clicking = replace(&mut self.was_clicking, is_clicking);
        let scroll = window.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0);
        // Under Wayland, minifb turns the wheel the other way.
        let downwards = if self.repeater.is_some() { 1 } else { -1 };
        let polled = [
            has_moved.then(|| pointer.map_or(Event::PointerLeft, Event::PointerMove)),
            pointer.filter(|_| is_clicking && !was_clicking).map(Event::PointerDown),
            pointer.filter(|_| was_clicking && !is_clicking).map(Event::PointerUp),
            scroll.map(|(_, turn)| Event::Scroll(turn.signum() as isize * downwards)),
        ];
        let events: Vec<Event> =
            polled.into_iter().flatten().chain(self.x11.iter().flat_map(X11::buttons)).collect();
        for event in &events {
            match event {
                Event::PointerDown(_) => self.is_dragging = true,
                Event::PointerUp(_) => self.is_dragging = false,
                _ => {}
            }
        }
        events
    }
}
