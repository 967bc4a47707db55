//! Choosing a level from a grid of cards.

use mapc_media::counted;

use super::thumbnails::Thumbnails;
use super::widgets::{self, Cursor, FOOTER, HEADER, MARGIN, SMALL, Targets, only_if};
use super::{Episodes, Menu};
use crate::action::Action;
use crate::app::cards::joined;
use crate::app::catalogue::Catalogue;
use crate::app::playing::Source;
use crate::app::{Go, Shared};
use crate::canvas::Canvas;
use crate::event::{Event, Key};
use crate::games::{Stroke, readout};
use crate::overlay::{ACCENT, GOOD, Overlay, PLAIN};

const THUMBNAIL: (f32, f32) = (204.0, 154.0);
/// A thumbnail, three lines of text and a margin.
const CELL: (f32, f32) = (THUMBNAIL.0 + 24.0, THUMBNAIL.1 + 84.0);

pub(super) const HELP: &[(&str, &str)] = &[
    ("Arrows, wheel", "choose; also PgUp, PgDn, Home, End"),
    ("Enter, click", "play"),
    ("Tab", "watch the level's demo, if it has one"),
    ("Shift+Enter", "watch your best run"),
    ("Letters", "search names, authors and categories"),
    ("Esc", "clear the search, or go back"),
];

#[derive(Clone, Copy)]
enum Target {
    Level(usize),
    Back,
}

#[derive(Default)]
pub(in crate::app) struct Levels {
    search: String,
    /// The levels that the search finds, in this edition of the catalogue.
    found: Vec<usize>,
    edition: u64,
    /// Among those.
    cursor: Cursor,
    /// As many as were last drawn.
    columns: usize,
    targets: Targets<Target>,
    thumbnails: Thumbnails,
}

impl Levels {
    pub(super) fn at(level: usize, search: &str, catalogue: &Catalogue) -> Levels {
        let mut levels = Levels { search: search.into(), ..Levels::default() };
        levels.select(level, catalogue);
        levels
    }

    pub(super) fn search_again(&mut self, catalogue: &Catalogue) {
        self.select(self.chosen().unwrap_or(0), catalogue);
    }

    pub(super) fn select(&mut self, level: usize, catalogue: &Catalogue) {
        (self.found, self.edition) = (catalogue.search(&self.search), catalogue.edition);
        self.cursor.index = self.found.binary_search(&level).unwrap_or(0);
    }

    /// Takes up a catalogue whose levels may have changed.
    fn keep_up(&mut self, catalogue: &Catalogue) {
        if self.edition != catalogue.edition {
            self.search_again(catalogue);
            self.targets = Targets::default();
        }
    }

    fn chosen(&self) -> Option<usize> {
        self.found.get(self.cursor.index).copied()
    }

    pub(super) fn type_in(
        &mut self,
        stroke: Stroke,
        is_shifted: bool,
        catalogue: &Catalogue,
    ) -> Option<Go> {
        self.keep_up(catalogue);
        let searched = self.search.len();
        match stroke {
            Stroke::Character(character) => self.search.push(character),
            Stroke::Key(Key::Enter | Key::NumPadEnter) => {
                return Some(Go::Level(
                    self.chosen()?,
                    if is_shifted { Source::Best } else { Source::Given },
                ));
            }
            Stroke::Key(Key::Tab) => {
                let level =
                    self.chosen().filter(|&level| catalogue.library.listing(level).has_demo);
                return Some(Go::Level(level?, Source::Demo));
            }
            Stroke::Key(Key::Escape) if self.search.is_empty() => {
                return Some(self.back(catalogue));
            }
            Stroke::Key(Key::Escape) => self.search.clear(),
            Stroke::Key(Key::Backspace) => _ = self.search.pop(),
            Stroke::Key(key) => {
                _ = self.cursor.take(key, (self.columns.max(2), self.cursor.rows), self.found.len())
            }
        }
        if self.search.len() != searched {
            self.search_again(catalogue);
        }
        None
    }

    pub(super) fn point(&mut self, event: Event, catalogue: &Catalogue) -> Option<Go> {
        self.keep_up(catalogue);
        match event {
            Event::PointerDown(pixel) => Some(match self.targets.at(pixel)? {
                Target::Level(level) => Go::Level(level, Source::Given),
                Target::Back => self.back(catalogue),
            }),
            Event::Scroll(rows) => {
                self.cursor.scroll(rows, self.columns, self.found.len());
                None
            }
            _ => None,
        }
    }

    fn back(&self, catalogue: &Catalogue) -> Go {
        if catalogue.episodes().is_empty() {
            return Go::Home;
        }
        let mut episodes = Episodes::default();
        episodes.select(self.chosen().unwrap_or(0), false, catalogue);
        Go::Menu(Menu::Episodes(episodes))
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay, shared: &mut Shared) {
        self.keep_up(&shared.catalogue);
        self.targets = Targets::default();
        self.thumbnails.begin_frame();
        let room = overlay.height - HEADER - FOOTER;
        self.columns = (((overlay.width - 16.0) / CELL.0) as usize).max(2);
        let shown =
            self.cursor.show(self.columns, ((room / CELL.1) as usize).max(1), self.found.len());
        let left = ((overlay.width - self.columns as f32 * CELL.0) / 2.0).round();
        // A part of the next row shows that there is more.
        let peeking = shown.start..self.found.len().min(shown.end + self.columns);
        overlay.canvas.clipped((0.0, 0.0, overlay.width, HEADER + room), |canvas| {
            for (place, index) in peeking.clone().enumerate() {
                let (column, row) = ((place % self.columns) as f32, (place / self.columns) as f32);
                if row * CELL.1 + 16.0 < room {
                    let corner = (left + column * CELL.0 + 12.0, HEADER + row * CELL.1 + 10.0);
                    canvas.at(corner, |canvas| self.draw_card(canvas, index, shared));
                }
            }
        });
        for (place, index) in peeking.enumerate() {
            let (x, y) =
                ((place % self.columns) as f32 * CELL.0, (place / self.columns) as f32 * CELL.1);
            self.targets.add(
                overlay,
                (left + x, HEADER + y, CELL.0, CELL.1.min(room - y)),
                Target::Level(self.found[index]),
            );
        }
        let all_rows = self.found.len().div_ceil(self.columns);
        self.cursor.draw_scroll_bar(overlay.canvas, (overlay.width - 9.0, HEADER, room), all_rows);
        self.draw_margins(overlay, shared);
    }

    fn draw_margins(&mut self, overlay: &mut Overlay, shared: &Shared) {
        let (catalogue, mut right) = (&shared.catalogue, overlay.width - MARGIN);
        let has_episodes = !catalogue.episodes().is_empty();
        if !self.search.is_empty() {
            let status = format!("“{}”: {}", self.search, counted(self.found.len(), "level"));
            let style = PLAIN.coloured(ACCENT).right().within(overlay.width / 2.0);
            right -= overlay.canvas.text(&status, (right, 22.0), style);
        } else if has_episodes || shared.arcade.is_some() {
            let words = if has_episodes { "Episodes" } else { "Back" };
            right = self.targets.button(overlay, words, (right, 16.0), Target::Back);
        }
        widgets::heading(overlay.canvas, &catalogue.library.title(), &catalogue.totals(), right);

        let has_demo = self.chosen().is_some_and(|level| catalogue.library.listing(level).has_demo);
        let entry = self.chosen().and_then(|level| catalogue.entry(level));
        let has_best = entry.is_some_and(|entry| entry.record.bests().is_some());
        let help = format!("{} keys", shared.key(Action::Help));
        let (demo, best) =
            (only_if(has_demo, "Tab demo"), only_if(has_best, "Shift+Enter your best"));
        widgets::hints(overlay, ["Enter play", demo, best, "type to search", &help]);
    }

    fn draw_card(&mut self, canvas: &mut Canvas, index: usize, shared: &mut Shared) {
        let ((width, height), level) = (THUMBNAIL, self.found[index]);
        widgets::tile(
            canvas,
            (-6.0, -6.0, width + 12.0, height + 74.0),
            index == self.cursor.index,
        );
        let card = self.thumbnails.draw(canvas, (0.0, 0.0, width, height), level, shared);
        // Once a level has been tried, how that went says more than who made it.
        let author =
            if card.author.is_empty() { String::new() } else { format!("by {}", card.author) };
        let byline = joined([card.rules.map_or("", readout::game_name), &author, &card.category]);
        let tint = if card.is_assisted { ACCENT } else { GOOD };
        let won = if card.is_won && card.bests.is_empty() { "won" } else { &card.bests };
        let lines = [(&*byline, SMALL), (won, SMALL.coloured(tint)), (&card.tries, SMALL)];
        widgets::caption(
            canvas,
            (2.0, height + 7.0, width - 4.0),
            3,
            (&card.name, PLAIN.bold()),
            &lines,
        );
    }
}
