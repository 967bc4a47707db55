//! The title screen: what there is to play, beside a level of the chosen kind that plays itself.

use std::time::Duration;

use mapc_vm::Machine;

use super::widgets::{self, Cursor, FOOTER, Targets, shade};
use super::{Menu, NewLevel};
use crate::action::Action;
use crate::app::catalogue::Catalogue;
use crate::app::stage::Stage;
use crate::app::{Go, Shared};
use crate::canvas::{Area, Canvas, Colour};
use crate::event::{Event, Key};
use crate::games::{Context, Marks};
use crate::host::Shelf;
use crate::keyboard::Keyboard;
use crate::overlay::{ACCENT, DIM, LINE, Overlay, PLAIN, TEXT};
use crate::text::Style;

/// A shelf is read once the cursor has rested on it for this long, so that nothing holds up the first
/// picture or the keys.
const REST: Duration = Duration::from_millis(150);

/// The next replay starts this long after the end of one.
const INTERVAL: Duration = Duration::from_secs(2);

enum Item {
    /// By its index among the arcade's.
    Shelf(usize, Shelf),
    NewLevel,
    Settings,
    Quit,
}

pub(in crate::app) struct Title {
    items: Vec<Item>,
    cursor: Cursor,
    /// How long the cursor has been where it is.
    rested: Duration,
    /// A level of the catalogue's shelf that plays itself, and how long it has been over.
    replay: Option<(Stage, Duration)>,
    /// How many have played themselves.
    replays: usize,
    targets: Targets<usize>,
}

impl Item {
    /// Its name, and a sentence on it.
    fn words(&self) -> (&str, &str) {
        match self {
            Item::Shelf(_, shelf) => (&shelf.name, &shelf.blurb),
            Item::NewLevel => ("A new level", "Have a level made for you, as hard as you like."),
            Item::Settings => ("Settings", "Change the keys, and turn the sound on or off."),
            Item::Quit => ("Quit", ""),
        }
    }
}

impl Title {
    pub(super) fn new(shared: &Shared) -> Title {
        let shelves = shared.arcade.iter().flat_map(|arcade| arcade.shelves()).enumerate();
        let mut items = Vec::from_iter(shelves.map(|(index, shelf)| Item::Shelf(index, shelf)));
        items.extend([Item::NewLevel, Item::Settings]);
        items.extend(shared.options.can_quit.then_some(Item::Quit));
        let mut cursor = Cursor::default();
        cursor.index = shared.shelf.unwrap_or(0).min(items.len() - 1);
        let (rested, replay, replays, targets) = Default::default();
        Title { items, cursor, rested, replay, replays, targets }
    }

    pub(super) fn title(&self) -> String {
        format!("Title: {}", self.items[self.cursor.index].words().0)
    }

    pub(super) fn advance(&mut self, elapsed: Duration, shared: &mut Shared) {
        let was_resting = self.rested >= REST;
        self.rested += elapsed.min(REST / 2);
        if !was_resting && self.rested >= REST && (self.open_shelf(shared) || self.replay.is_none())
        {
            self.start_replay(&shared.catalogue);
        }
        let Some((stage, since_end)) = &mut self.replay else { return };
        shared.has_changed |= stage.advance(elapsed, &mut Keyboard::default());
        if !stage.run.has_input() || stage.is_over() {
            *since_end += elapsed;
        }
        if *since_end >= INTERVAL {
            self.start_replay(&shared.catalogue);
        }
    }

    /// The levels take turns, from the third quarter of the shelf. Those show the game at its liveliest,
    /// and give away none of the first or the last.
    fn start_replay(&mut self, catalogue: &Catalogue) {
        let level = (catalogue.len() * 3 / 4)
            .saturating_sub(self.replays % catalogue.len().div_ceil(4).max(1));
        let fresh = catalogue.program(level).ok().map(|program| Machine::new(&program));
        self.replay = fresh.and_then(|fresh| {
            let demo = catalogue.library.demo(level, &fresh)?;
            Some((Stage::new(fresh, Context::default(), Some(demo)), Duration::ZERO))
        });
        self.replays += 1;
    }

    /// Makes the chosen shelf the catalogue's, and says whether it was not yet.
    fn open_shelf(&self, shared: &mut Shared) -> bool {
        let (Item::Shelf(index, _), Some(arcade)) =
            (&self.items[self.cursor.index], &shared.arcade)
        else {
            return false;
        };
        let is_new = shared.shelf.replace(*index) != Some(*index);
        if is_new {
            shared.catalogue.set_library(arcade.open(*index));
        }
        is_new
    }

    pub(super) fn press(&mut self, key: Key, shared: &mut Shared) -> Option<Go> {
        let before = self.cursor.index;
        match key {
            Key::Enter | Key::NumPadEnter | Key::Space => return Some(self.choose(shared)),
            // A second Esc quits, so that one too many on the way here does not.
            Key::Escape if matches!(self.items[before], Item::Quit) => return Some(Go::Quit),
            Key::Escape => self.cursor.index = self.items.len() - 1,
            _ => _ = self.cursor.take(key, (1, 1), self.items.len()),
        }
        if self.cursor.index != before {
            self.rested = Duration::ZERO;
        }
        None
    }

    pub(super) fn point(&mut self, event: Event, shared: &mut Shared) -> Option<Go> {
        let (Event::PointerMove(pixel) | Event::PointerDown(pixel)) = event else { return None };
        let index = self.targets.at(pixel)?;
        if std::mem::replace(&mut self.cursor.index, index) != index {
            (self.rested, shared.has_changed) = (Duration::ZERO, true);
        }
        matches!(event, Event::PointerDown(_)).then(|| self.choose(shared))
    }

    fn choose(&self, shared: &mut Shared) -> Go {
        self.open_shelf(shared);
        match self.items[self.cursor.index] {
            Item::Shelf(..) => Go::Shelf,
            Item::NewLevel => Go::Menu(Menu::NewLevel(NewLevel::default())),
            Item::Settings => Go::Settings,
            Item::Quit => Go::Quit,
        }
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay, shared: &Shared) {
        let width = (overlay.width - 64.0).min(1060.0);
        let (left, column) = (((overlay.width - width) / 2.0).round(), (width * 0.28).round());
        let row = ((overlay.height - FOOTER - 150.0) / self.items.len() as f32).min(46.0).floor();
        let picture_width = width - column - 28.0;
        let picture_height = (picture_width * 600.0 / 792.0).min(overlay.height - FOOTER - 210.0);
        let height = (picture_height + 78.0).max(row * self.items.len() as f32) + 116.0;
        let top = ((overlay.height - FOOTER - height) / 2.0).round().max(4.0);

        let name = Style::new(76.0, TEXT).bold();
        let used = overlay.canvas.text("map", (left, top), name);
        overlay.canvas.text("run", (left + used, top), name.coloured(ACCENT));
        let motto = "Ninjas, caves and dungeons";
        overlay.canvas.text(motto, (left + width, top + 42.0), Style::new(24.0, DIM).right());

        self.targets = Targets::default();
        let top = top + 110.0;
        for (index, item) in self.items.iter().enumerate() {
            let area @ (x, y, _, height) = (left, top + index as f32 * row, column, row - 8.0);
            let is_chosen = index == self.cursor.index;
            if is_chosen {
                widgets::tile(overlay.canvas, area, true);
            }
            let colour = if is_chosen || matches!(item, Item::Shelf(..) | Item::NewLevel) {
                TEXT
            } else {
                DIM
            };
            let style = Style::new(22.0, colour).within(column - 20.0);
            overlay.canvas.text(item.words().0, (x + 12.0, y + (height - 22.0) / 2.0), style);
            self.targets.add(overlay, (x, y - 4.0, column, row), index);
        }

        let x = left + column + 28.0;
        self.draw_replay(overlay.canvas, (x, top - 2.0, picture_width, picture_height));
        let item = &self.items[self.cursor.index];
        let is_open = matches!(item, Item::Shelf(index, _) if shared.shelf == Some(*index));
        let mut lines = Vec::from_iter(
            overlay.canvas.wrap(item.words().1, picture_width, PLAIN).map(|line| (line, TEXT)),
        );
        let progress = shared.catalogue.progress();
        lines.extend(is_open.then_some((&*progress, DIM)));
        for (row, (line, colour)) in lines.into_iter().enumerate() {
            let y = top + picture_height + 12.0 + row as f32 * LINE;
            overlay.canvas.text(line, (x, y), PLAIN.coloured(colour));
        }
        let mute = format!("{} sound", shared.key(Action::Mute));
        widgets::hints(overlay, ["↑ ↓ choose", "Enter go on", &mute]);
    }

    fn draw_replay(&mut self, canvas: &mut Canvas, area @ (x, y, width, height): Area) {
        canvas.rounded_rect((x - 3.0, y - 3.0, width + 6.0, height + 6.0), 5.0, shade(0.12));
        canvas.rect(area, Colour::BLACK);
        if let Some((stage, _)) = &mut self.replay {
            let pixels = |length: f32| (length * canvas.scale()).round() as u32;
            let mut picture = Canvas::with_fonts(pixels(width), pixels(height), &canvas.fonts);
            stage.sounds.clear();
            stage.run.draw(&mut picture, stage.moment(), Marks::default(), None);
            canvas.stamp(&picture, (x, y));
        }
    }
}
