//! Choosing a level from a grid of thumbnails. Only those on the screen are drawn, a few in each
//! frame, so a pack of any size opens at once.

use mapc_media::counted;
use mapc_vm::Machine;
use rustc_hash::FxHashMap;

use super::catalogue::{self, Catalogue, Entry};
use super::overlay::{self, ACCENT, BAD, DIM, GOOD, Overlay, PANEL, PLAIN};
use crate::action::Action;
use crate::canvas::{Area, Canvas, Colour, Point};
use crate::event::Key;
use crate::games::Stroke;
use crate::host::Library;
use crate::picture::Painter;
use crate::settings::Settings;
use crate::text::Style;

const THUMBNAIL: (f32, f32) = (208.0, 132.0);
/// A thumbnail, three lines of text and a margin.
const CELL: (f32, f32) = (THUMBNAIL.0 + 24.0, THUMBNAIL.1 + 82.0);
const HEADER: f32 = 66.0;
const FOOTER: f32 = 28.0;

const THUMBNAILS_A_FRAME: usize = 3;
const THUMBNAILS_KEPT: usize = 200;

pub(super) enum Choice {
    Play(usize),
    WatchDemo(usize),
    WatchBest(usize),
    Quit,
}

#[derive(Default)]
pub(super) struct Picker {
    search: String,
    /// The levels that the search finds.
    found: Vec<usize>,
    /// An index into `found`.
    cursor: usize,
    first_row: usize,
    /// As they were last drawn, like the next two.
    columns: usize,
    rows: usize,
    /// In pixels, with the level of each.
    cards: Vec<(Area, usize)>,
    /// `None` for a level that did not compile.
    thumbnails: FxHashMap<usize, Option<Canvas>>,
    thumbnail_scale: f32,
}

impl Picker {
    pub(super) fn new(library: &dyn Library, catalogue: &Catalogue) -> Picker {
        let mut picker = Picker { columns: 1, rows: 1, ..Picker::default() };
        picker.refresh(library, catalogue);
        picker
    }

    /// Takes up a library whose levels may have changed.
    pub(super) fn refresh(&mut self, library: &dyn Library, catalogue: &Catalogue) {
        self.thumbnails.clear();
        self.cards.clear();
        self.search_again(library, catalogue);
    }

    pub(super) fn search_again(&mut self, library: &dyn Library, catalogue: &Catalogue) {
        let chosen = self.chosen();
        self.found = catalogue.search(library, &self.search);
        self.select(chosen.unwrap_or(0));
    }

    pub(super) fn select(&mut self, level: usize) {
        self.cursor = self.found.binary_search(&level).unwrap_or(0);
    }

    fn chosen(&self) -> Option<usize> {
        self.found.get(self.cursor).copied()
    }

    pub(super) fn type_in(
        &mut self,
        stroke: Stroke,
        is_shifted: bool,
        library: &dyn Library,
        catalogue: &Catalogue,
    ) -> Option<Choice> {
        let (row, page) = (self.columns as isize, (self.columns * self.rows) as isize);
        let (chosen, searched) = (self.chosen(), self.search.len());
        match stroke {
            Stroke::Character(character) => self.search.push(character),
            Stroke::Key(key) => match key {
                Key::Enter | Key::NumPadEnter if is_shifted => {
                    return chosen.map(Choice::WatchBest);
                }
                Key::Enter | Key::NumPadEnter => return chosen.map(Choice::Play),
                Key::Tab => {
                    return chosen
                        .filter(|&level| library.listing(level).has_demo)
                        .map(Choice::WatchDemo);
                }
                Key::Escape if self.search.is_empty() => return Some(Choice::Quit),
                Key::Escape => self.search.clear(),
                Key::Backspace => _ = self.search.pop(),
                Key::Left => self.move_cursor(-1),
                Key::Right => self.move_cursor(1),
                Key::Up => self.move_cursor(-row),
                Key::Down => self.move_cursor(row),
                Key::PageUp => self.move_cursor(-page),
                Key::PageDown => self.move_cursor(page),
                Key::Home => self.move_cursor(isize::MIN),
                Key::End => self.move_cursor(isize::MAX),
                _ => {}
            },
        }
        if self.search.len() != searched {
            self.search_again(library, catalogue);
        }
        None
    }

    pub(super) fn click(&self, pixel: Point) -> Option<Choice> {
        self.cards
            .iter()
            .find(|card| overlay::contains(card.0, pixel))
            .map(|card| Choice::Play(card.1))
    }

    pub(super) fn scroll(&mut self, rows: isize) {
        self.first_row = self.first_row.saturating_add_signed(rows);
        self.move_cursor(rows.saturating_mul(self.columns as isize));
    }

    fn move_cursor(&mut self, steps: isize) {
        self.cursor =
            self.cursor.saturating_add_signed(steps).min(self.found.len().saturating_sub(1));
    }

    /// Says whether every thumbnail on the screen is there.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        library: &dyn Library,
        catalogue: &Catalogue,
        keys: &Settings,
    ) -> bool {
        canvas.clear(PANEL);
        let (mut is_complete, mut spent) = (true, 0);
        overlay::over(canvas, |overlay| {
            self.lay_out(overlay);
            self.draw_margins(overlay, library, catalogue, keys);
            let left = ((overlay.width - self.columns as f32 * CELL.0) / 2.0).round();
            let first = self.first_row * self.columns;
            for place in 0..(self.columns * self.rows).min(self.found.len().saturating_sub(first)) {
                let (level, scale) = (self.found[first + place], self.thumbnail_scale);
                let (column, row) = ((place % self.columns) as f32, (place / self.columns) as f32);
                let (x, y) = (left + column * CELL.0, HEADER + row * CELL.1);
                self.cards.push(((x * scale, y * scale, CELL.0 * scale, CELL.1 * scale), level));
                if spent < THUMBNAILS_A_FRAME && !self.thumbnails.contains_key(&level) {
                    self.thumbnails.insert(level, thumbnail(library, level, scale));
                    spent += 1;
                }
                is_complete &= self.thumbnails.contains_key(&level);
                overlay.canvas.at((x + 12.0, y + 10.0), |canvas| {
                    self.draw_card(canvas, level, library, catalogue);
                });
            }
        });
        is_complete
    }

    /// Fits the grid to the window, and scrolls it to the cursor.
    fn lay_out(&mut self, overlay: &Overlay) {
        self.columns = ((overlay.width / CELL.0) as usize).max(1);
        self.rows = (((overlay.height - HEADER - FOOTER) / CELL.1) as usize).max(1);
        let (row, all_rows) = (self.cursor / self.columns, self.found.len().div_ceil(self.columns));
        self.first_row = self.first_row.min(all_rows.saturating_sub(self.rows));
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(self.rows), row);
        self.cards.clear();
        let scale = overlay.canvas.scale();
        if scale != self.thumbnail_scale
            || self.thumbnails.len() > THUMBNAILS_KEPT + self.columns * self.rows
        {
            (self.thumbnails, self.thumbnail_scale) = (FxHashMap::default(), scale);
        }
    }

    fn draw_margins(
        &self,
        overlay: &mut Overlay,
        library: &dyn Library,
        catalogue: &Catalogue,
        keys: &Settings,
    ) {
        let (width, height, canvas) = (overlay.width, overlay.height, &mut *overlay.canvas);
        let heading = Style::new(32.0, overlay::TEXT).bold();
        let used =
            canvas.text(&heading.shorten(&library.title(), width * 0.6), (24.0, 8.0), heading);
        canvas.text(
            &PLAIN.shorten(&catalogue.totals(library), width - 48.0),
            (24.0, 44.0),
            PLAIN.coloured(DIM),
        );
        if !self.search.is_empty() {
            let status = format!("“{}”: {}", self.search, counted(self.found.len(), "level"));
            let status = PLAIN.shorten(&status, width - used - 64.0);
            canvas.text(&status, (width - 24.0, 20.0), PLAIN.coloured(ACCENT).right());
        }

        let has_demo = self.chosen().is_some_and(|level| library.listing(level).has_demo);
        let entry = self.chosen().and_then(|level| catalogue.entry(level));
        let hints = [
            Some("Enter play"),
            has_demo.then_some("Tab demo"),
            entry.and_then(|entry| entry.record.bests()).map(|_| "Shift+Enter your best"),
            Some("type to search"),
        ];
        let hints: Vec<&str> = hints.into_iter().flatten().collect();
        let hints = format!("{} · {} keys", hints.join(" · "), keys.label(Action::Help));
        canvas.text(
            &PLAIN.shorten(&hints, width),
            (width / 2.0, height - FOOTER + 4.0),
            PLAIN.coloured(DIM).centred(),
        );

        let (all_rows, track) = (self.found.len().div_ceil(self.columns), height - HEADER - FOOTER);
        if all_rows > self.rows {
            let length = (track * self.rows as f32 / all_rows as f32).max(16.0);
            let top =
                HEADER + (track - length) * self.first_row as f32 / (all_rows - self.rows) as f32;
            canvas.rounded_rect((width - 9.0, top, 5.0, length), 2.5, DIM);
        }
    }

    fn draw_card(
        &self,
        canvas: &mut Canvas,
        level: usize,
        library: &dyn Library,
        catalogue: &Catalogue,
    ) {
        let is_chosen = self.chosen() == Some(level);
        let (width, height) = THUMBNAIL;
        let face = PANEL.mixed(Colour::WHITE, if is_chosen { 0.16 } else { 0.06 });
        if is_chosen {
            canvas.rounded_rect((-8.0, -8.0, width + 16.0, height + 78.0), 8.0, ACCENT);
        }
        canvas.rounded_rect((-6.0, -6.0, width + 12.0, height + 74.0), 6.0, face);
        canvas.rect((0.0, 0.0, width, height), Colour::BLACK);
        match self.thumbnails.get(&level) {
            Some(Some(thumbnail)) => canvas.stamp(thumbnail, (0.0, 0.0)),
            Some(None) => {
                _ = canvas.text(
                    "has errors",
                    (width / 2.0, height / 2.0 - 8.0),
                    PLAIN.coloured(BAD).centred(),
                )
            }
            None => {}
        }
        let (name, byline) = (catalogue::name(library, level), catalogue.byline(library, level));
        canvas.text(&PLAIN.shorten(&name, width), (0.0, height + 6.0), PLAIN);
        canvas.text(&PLAIN.shorten(&byline, width), (0.0, height + 25.0), PLAIN.coloured(DIM));
        if let Some(entry) = catalogue.entry(level).filter(|entry| entry.record.won) {
            draw_mark(canvas, entry);
        }
    }
}

/// A tick in the thumbnail's corner, and the bests. Those of assisted runs are in another colour.
fn draw_mark(canvas: &mut Canvas, entry: &Entry) {
    let is_assisted = entry.record.clean.is_none() && entry.record.assisted.is_some();
    let tint = if is_assisted { ACCENT } else { GOOD };
    canvas.at((THUMBNAIL.0 - 16.0, 16.0), |canvas| {
        canvas.circle((0.0, 0.0), 14.0, PANEL);
        canvas.circle((0.0, 0.0), 12.0, tint);
        canvas.line(&[(-6.0, 0.5), (-2.0, 5.0), (6.0, -4.5)], 3.0, PANEL);
    });
    if is_assisted {
        canvas.rounded_rect((THUMBNAIL.0 - 108.0, 6.0, 76.0, 20.0), 10.0, PANEL.faded(0.9));
        canvas.text("assisted", (THUMBNAIL.0 - 102.0, 8.0), PLAIN.coloured(tint));
    }
    let bests = PLAIN.shorten(&entry.bests().unwrap_or("won".into()), THUMBNAIL.0);
    canvas.text(&bests, (0.0, THUMBNAIL.1 + 44.0), PLAIN.coloured(tint));
}

fn thumbnail(library: &dyn Library, level: usize, scale: f32) -> Option<Canvas> {
    let program = library.program(level).ok()?;
    let mut canvas = Canvas::new((THUMBNAIL.0 * scale) as u32, (THUMBNAIL.1 * scale) as u32);
    Painter::new(&program).draw_thumbnail(&mut canvas, &Machine::new(&program));
    Some(canvas)
}
