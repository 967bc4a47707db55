//! Choosing a level from a grid of thumbnails. Only those on the screen are drawn, a few in each
//! frame, so a pack of any size opens at once.

use mapc_media::{counted, printable};
use mapc_vm::{Machine, Rules};
use rustc_hash::FxHashMap;

use super::overlay::{self, ACCENT, BAD, DIM, Overlay, PANEL, PLAIN};
use crate::canvas::{Area, Canvas, Colour};
use crate::event::{Event, Key};
use crate::host::Library;
use crate::picture::Painter;
use crate::text::Style;

pub(super) const HELP: &[(&str, &str)] = &[
    ("Arrows, wheel", "choose; also Page Up and Down, Home, End"),
    ("Enter, click", "play"),
    ("Tab", "watch the level's demo, if it has one"),
    ("Letters", "search by name, author or index"),
    ("Esc", "clear the search, or quit"),
];

const THUMBNAIL: (f32, f32) = (208.0, 132.0);
/// A thumbnail, two lines of text and a margin.
const CELL: (f32, f32) = (THUMBNAIL.0 + 24.0, THUMBNAIL.1 + 64.0);
const HEADER: f32 = 52.0;
const FOOTER: f32 = 28.0;

const THUMBNAILS_A_FRAME: usize = 3;
const THUMBNAILS_KEPT: usize = 200;

pub(super) enum Choice {
    Play(usize),
    Watch(usize),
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
    pub(super) fn new(library: &dyn Library) -> Picker {
        let mut picker = Picker { columns: 1, rows: 1, ..Picker::default() };
        picker.refresh(library);
        picker
    }

    /// Takes up a library whose levels may have changed.
    pub(super) fn refresh(&mut self, library: &dyn Library) {
        self.thumbnails.clear();
        self.search(library);
    }

    pub(super) fn select(&mut self, level: usize) {
        self.cursor = self.found.binary_search(&level).unwrap_or(0);
    }

    pub(super) fn handle(&mut self, event: Event, library: &dyn Library) -> Option<Choice> {
        let (row, page) = (self.columns as isize, (self.columns * self.rows) as isize);
        let chosen = self.found.get(self.cursor).copied();
        let step = match event {
            Event::Down(Key::Enter | Key::NumPadEnter) => return chosen.map(Choice::Play),
            Event::Down(Key::Tab) => {
                return chosen.filter(|&level| library.listing(level).has_demo).map(Choice::Watch);
            }
            Event::Down(Key::Escape) if self.search.is_empty() => return Some(Choice::Quit),
            Event::PointerDown((x, y)) => {
                let is_hit = |(left, top, width, height): Area| {
                    (left..left + width).contains(&x) && (top..top + height).contains(&y)
                };
                return self
                    .cards
                    .iter()
                    .find(|card| is_hit(card.0))
                    .map(|card| Choice::Play(card.1));
            }
            Event::Down(Key::Left) => -1,
            Event::Down(Key::Right) => 1,
            Event::Down(Key::Up) => -row,
            Event::Down(Key::Down) => row,
            Event::Down(Key::PageUp) => -page,
            Event::Down(Key::PageDown) => page,
            Event::Down(Key::Home) => isize::MIN,
            Event::Down(Key::End) => isize::MAX,
            Event::Scroll(rows) => {
                self.first_row = self.first_row.saturating_add_signed(rows);
                rows * row
            }
            _ => {
                match event {
                    Event::Character(character) => self.search.push(character),
                    Event::Down(Key::Backspace) => _ = self.search.pop(),
                    Event::Down(Key::Escape) => self.search.clear(),
                    _ => return None,
                }
                self.search(library);
                0
            }
        };
        self.cursor =
            self.cursor.saturating_add_signed(step).min(self.found.len().saturating_sub(1));
        None
    }

    fn search(&mut self, library: &dyn Library) {
        let (chosen, wanted) = (self.found.get(self.cursor).copied(), self.search.to_lowercase());
        let fits = |&level: &usize| {
            wanted.is_empty()
                || format!("{} {}", name(library, level), byline(library, level))
                    .to_lowercase()
                    .contains(&wanted)
        };
        self.found = (0..library.len()).filter(fits).collect();
        self.select(chosen.unwrap_or(0));
    }

    /// Says whether every thumbnail on the screen is there.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, library: &dyn Library) -> bool {
        canvas.clear(PANEL);
        let (mut is_complete, mut spent) = (true, 0);
        overlay::over(canvas, |overlay| {
            self.lay_out(overlay);
            self.draw_margins(overlay, library);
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
                    self.draw_card(canvas, level, library, first + place == self.cursor);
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

    fn draw_margins(&self, overlay: &mut Overlay, library: &dyn Library) {
        let (width, height, canvas) = (overlay.width, overlay.height, &mut *overlay.canvas);
        let heading = Style::new(32.0, overlay::TEXT).bold();
        canvas.text(&heading.shorten(&library.title(), width * 0.55), (24.0, 12.0), heading);
        let levels = counted(library.len(), "level");
        let (status, colour) = match self.search.as_str() {
            "" => (levels, DIM),
            search => (format!("“{search}”: {} of {levels}", self.found.len()), ACCENT),
        };
        canvas.text(
            &PLAIN.shorten(&status, width * 0.35),
            (width - 24.0, 24.0),
            PLAIN.coloured(colour).right(),
        );

        let has_demo =
            self.found.get(self.cursor).is_some_and(|&level| library.listing(level).has_demo);
        let keys = format!(
            "Enter play · {}type to search · F1 keys",
            if has_demo { "Tab watch · " } else { "" }
        );
        canvas.text(&keys, (width / 2.0, height - FOOTER + 4.0), PLAIN.coloured(DIM).centred());

        let (all_rows, track) = (self.found.len().div_ceil(self.columns), height - HEADER - FOOTER);
        if all_rows > self.rows {
            let length = (track * self.rows as f32 / all_rows as f32).max(16.0);
            let top =
                HEADER + (track - length) * self.first_row as f32 / (all_rows - self.rows) as f32;
            canvas.rounded_rect((width - 9.0, top, 5.0, length), 2.5, DIM);
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, level: usize, library: &dyn Library, is_chosen: bool) {
        let (width, height) = THUMBNAIL;
        let face = PANEL.mixed(Colour::WHITE, if is_chosen { 0.16 } else { 0.06 });
        if is_chosen {
            canvas.rounded_rect((-8.0, -8.0, width + 16.0, height + 60.0), 8.0, ACCENT);
        }
        canvas.rounded_rect((-6.0, -6.0, width + 12.0, height + 56.0), 6.0, face);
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
        canvas.text(&PLAIN.shorten(&name(library, level), width), (0.0, height + 7.0), PLAIN);
        canvas.text(
            &PLAIN.shorten(&byline(library, level), width),
            (0.0, height + 27.0),
            PLAIN.coloured(DIM),
        );
    }
}

/// The start of a level's name, or failing that its number.
pub(super) fn name(library: &dyn Library, level: usize) -> String {
    const LONGEST: usize = 200;
    let listing = (level < library.len()).then(|| library.listing(level)).unwrap_or_default();
    match listing.name.as_str() {
        "" => format!("Level {level}"),
        name => printable(&name[..name.floor_char_boundary(LONGEST)]).into(),
    }
}

/// The index, the game and the author.
fn byline(library: &dyn Library, level: usize) -> String {
    let listing = library.listing(level);
    let (Some(rules), author) = (listing.rules, listing.author) else { return format!("#{level}") };
    let game = if rules == Rules::Platform { "N" } else { rules.name() };
    format!("#{level} · {game}{}{author}", if author.is_empty() { "" } else { " · " })
}

fn thumbnail(library: &dyn Library, level: usize, scale: f32) -> Option<Canvas> {
    let program = library.program(level).ok()?;
    let mut canvas = Canvas::new((THUMBNAIL.0 * scale) as u32, (THUMBNAIL.1 * scale) as u32);
    Painter::new(&program).draw_thumbnail(&mut canvas, &Machine::new(&program));
    Some(canvas)
}
