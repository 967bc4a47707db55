//! The screens on which something is chosen.

mod episodes;
mod levels;
mod new_level;
mod thumbnails;
mod title;
mod widgets;

use std::time::Duration;

use super::catalogue::Catalogue;
use super::{Go, Shared};
use crate::canvas::Canvas;
use crate::event::{Event, Key};
use crate::games::Stroke;
use crate::overlay::{self, PANEL};
use episodes::Episodes;
use levels::Levels;
use new_level::NewLevel;
use title::Title;
pub(super) use widgets::{Cursor, Targets};

/// Menus are laid out for any size between these, and scaled beyond them.
const SMALLEST: (f32, f32) = (640.0, 500.0);
const LARGEST: (f32, f32) = (960.0, 740.0);

pub(super) enum Menu {
    Title(Box<Title>),
    Episodes(Episodes),
    Levels(Levels),
    NewLevel(NewLevel),
}

impl Default for Menu {
    fn default() -> Menu {
        Menu::Levels(Levels::default())
    }
}

impl Menu {
    pub(super) fn of_title(shared: &Shared) -> Menu {
        Menu::Title(Box::new(Title::new(shared)))
    }

    /// The episodes, or the levels if there are none, at the first that is not won.
    pub(super) fn of_shelf(catalogue: &Catalogue) -> Menu {
        match catalogue.episodes() {
            [] => Menu::Levels(Levels::at(catalogue.first_not_won().unwrap_or(0), "", catalogue)),
            _ => Menu::Episodes(Episodes::at_first_not_won(catalogue)),
        }
    }

    /// The user has left a level that was chosen here, and may want to go on to what follows it.
    pub(super) fn come_back(&mut self, level: usize, goes_on: bool, shared: &Shared) {
        match self {
            Menu::Episodes(episodes) => episodes.select(level, goes_on, &shared.catalogue),
            Menu::Levels(levels) => levels.select(level, &shared.catalogue),
            Menu::NewLevel(new_level) if goes_on => new_level.order(shared),
            Menu::NewLevel(_) | Menu::Title(_) => {}
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration, shared: &mut Shared) -> Option<Go> {
        shared.keyboard.settle();
        let has_read = shared.catalogue.read_on();
        shared.has_changed |= has_read;
        match self {
            Menu::Title(title) => title.advance(elapsed, shared),
            Menu::Levels(levels) if has_read => levels.search_again(&shared.catalogue),
            Menu::NewLevel(new_level) => return new_level.advance(elapsed, shared),
            Menu::Levels(_) | Menu::Episodes(_) => {}
        }
        None
    }

    /// Whether a key is the menu's own, and so no shortcut. In the lists, letters search.
    pub(super) fn takes(&self, key: Key) -> bool {
        use Key::{Down, End, Enter, Escape, Home, Left, NumPadEnter, Right, Space, Up};
        match self {
            Menu::Episodes(_) | Menu::Levels(_) => !key.is_function(),
            _ => matches!(
                key,
                Up | Down | Left | Right | Home | End | Enter | NumPadEnter | Space | Escape
            ),
        }
    }

    pub(super) fn type_in(
        &mut self,
        stroke: Stroke,
        is_shifted: bool,
        shared: &mut Shared,
    ) -> Option<Go> {
        match (self, stroke) {
            (Menu::Episodes(episodes), _) => {
                episodes.type_in(stroke, is_shifted, &shared.catalogue)
            }
            (Menu::Levels(levels), _) => levels.type_in(stroke, is_shifted, &shared.catalogue),
            (Menu::Title(title), Stroke::Key(key)) => title.press(key, shared),
            (Menu::NewLevel(new_level), Stroke::Key(key)) => new_level.press(key, shared),
            (_, Stroke::Character(_)) => None,
        }
    }

    pub(super) fn point(&mut self, event: Event, shared: &mut Shared) -> Option<Go> {
        match self {
            Menu::Title(title) => title.point(event, shared),
            Menu::Episodes(episodes) => episodes.point(event, &shared.catalogue),
            Menu::Levels(levels) => levels.point(event, &shared.catalogue),
            Menu::NewLevel(new_level) => new_level.point(event, shared),
        }
    }

    pub(super) fn title(&self, shared: &Shared) -> String {
        match self {
            Menu::Title(title) => title.title(),
            Menu::Episodes(episodes) => episodes.title(&shared.catalogue),
            Menu::Levels(_) => shared.catalogue.totals(),
            Menu::NewLevel(new_level) => new_level.title(),
        }
    }

    /// The menu's own keys, and what they do.
    pub(super) fn help(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Menu::Episodes(_) => episodes::HELP,
            Menu::Levels(_) => levels::HELP,
            _ => &[("Arrows", "choose"), ("Enter, click", "go on"), ("Esc", "go back")],
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, shared: &mut Shared) {
        canvas.clear(PANEL);
        overlay::scaled(canvas, scale(canvas), |overlay| match self {
            Menu::Title(title) => title.draw(overlay, shared),
            Menu::Episodes(episodes) => episodes.draw(overlay, shared),
            Menu::Levels(levels) => levels.draw(overlay, shared),
            Menu::NewLevel(new_level) => new_level.draw(overlay),
        });
    }
}

/// The pixels that the hints take at the foot of a menu.
pub(super) fn foot(canvas: &Canvas) -> f32 {
    widgets::FOOTER * scale(canvas)
}

fn scale(canvas: &Canvas) -> f32 {
    let (width, height) = canvas.size();
    let room = |size: (f32, f32)| (width / size.0).min(height / size.1);
    room(SMALLEST).min(1.0).max(room(LARGEST))
}
