//! The parts that menus are made of.

use std::ops::Range;

use crate::app::cards::joined;
use crate::canvas::{Area, Canvas, Colour, Point};
use crate::event::Key;
use crate::overlay::{ACCENT, DIM, Overlay, PANEL, PLAIN, TEXT, contains};
use crate::text::Style;

pub(super) const MARGIN: f32 = 24.0;
pub(super) const HEADER: f32 = 76.0;
pub(super) const FOOTER: f32 = 34.0;

pub(super) const SMALL: Style = Style::new(15.0, DIM);

/// The chosen one of some things that stand in rows, and the rows that are in sight.
#[derive(Default)]
pub(in crate::app) struct Cursor {
    pub(in crate::app) index: usize,
    first_row: usize,
    /// As many as were last in sight.
    pub(in crate::app) rows: usize,
}

impl Cursor {
    /// Says whether the key is one that moves it. `page` is the columns and the rows in sight.
    pub(in crate::app) fn take(&mut self, key: Key, page: (usize, usize), count: usize) -> bool {
        let (row, page) = (page.0.max(1) as isize, (page.0 * page.1).max(1) as isize);
        let steps = match key {
            Key::Left if row > 1 => -1,
            Key::Right if row > 1 => 1,
            Key::Up => -row,
            Key::Down => row,
            Key::PageUp => -page,
            Key::PageDown => page,
            Key::Home => isize::MIN,
            Key::End => isize::MAX,
            _ => return false,
        };
        self.step(steps, count);
        true
    }

    pub(in crate::app) fn scroll(&mut self, rows: isize, columns: usize, count: usize) {
        self.first_row = self.first_row.saturating_add_signed(rows);
        self.step(rows.saturating_mul(columns as isize), count);
    }

    fn step(&mut self, steps: isize, count: usize) {
        self.index = self.index.saturating_add_signed(steps).min(count.saturating_sub(1));
    }

    /// Scrolls no more than it must for the chosen one to be in sight, and gives all that are.
    pub(in crate::app) fn show(
        &mut self,
        columns: usize,
        rows: usize,
        count: usize,
    ) -> Range<usize> {
        let (row, all_rows) = (self.index / columns, count.div_ceil(columns));
        self.first_row = self.first_row.min(all_rows.saturating_sub(rows));
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(rows), row);
        self.rows = rows;
        (self.first_row * columns).min(count)..((self.first_row + rows) * columns).min(count)
    }

    /// The track is given by its left, its top and its length.
    pub(in crate::app) fn draw_scroll_bar(
        &self,
        canvas: &mut Canvas,
        (x, y, track): (f32, f32, f32),
        all_rows: usize,
    ) {
        if all_rows > self.rows {
            let length = (track * self.rows as f32 / all_rows as f32).max(16.0);
            let top = y + (track - length) * self.first_row as f32 / (all_rows - self.rows) as f32;
            canvas.rounded_rect((x, top, 5.0, length), 2.5, DIM.faded(0.6));
        }
    }
}

/// What can be clicked, in pixels, as it was last drawn.
pub(in crate::app) struct Targets<T>(Vec<(Area, T)>);

impl<T> Default for Targets<T> {
    fn default() -> Self {
        Targets(Vec::new())
    }
}

impl<T: Copy> Targets<T> {
    pub(in crate::app) fn add(&mut self, overlay: &Overlay, area: Area, target: T) {
        self.0.push((overlay.pixels(area), target));
    }

    pub(in crate::app) fn at(&self, pixel: Point) -> Option<T> {
        self.0.iter().find(|(area, _)| contains(*area, pixel)).map(|&(_, target)| target)
    }

    /// Draws a button from its top right corner, and gives its left.
    pub(in crate::app) fn button(
        &mut self,
        overlay: &mut Overlay,
        words: &str,
        (right, top): Point,
        target: T,
    ) -> f32 {
        let width = overlay.canvas.width_of(words, PLAIN) + 24.0;
        let area = (right - width, top, width, 30.0);
        overlay.canvas.rounded_rect(area, 8.0, shade(0.12));
        overlay.canvas.text(words, (area.0 + 12.0, top + 7.0), PLAIN);
        self.add(overlay, area, target);
        area.0
    }
}

/// The background, lightened by a part of white.
pub(super) fn shade(part: f32) -> Colour {
    PANEL.mixed(Colour::rgb(0xc8d4ff), part)
}

/// The face of a thing that can be chosen.
pub(super) fn tile(canvas: &mut Canvas, area @ (x, y, width, height): Area, is_chosen: bool) {
    if is_chosen {
        canvas.rounded_rect((x - 2.0, y - 2.0, width + 4.0, height + 4.0), 10.0, ACCENT);
    }
    canvas.rounded_rect(area, 8.0, shade(if is_chosen { 0.17 } else { 0.07 }));
}

/// A title and a line below it, which reach no further than `right`.
pub(super) fn heading(canvas: &mut Canvas, title: &str, line: &str, right: f32) {
    let room = right - MARGIN - 12.0;
    canvas.text(title, (MARGIN, 12.0), Style::new(32.0, TEXT).bold().within(room));
    canvas.text(line, (MARGIN, 48.0), PLAIN.coloured(DIM).within(room));
}

/// A level's name and some lines on it, in so many rows. A long name takes a second row if one is free,
/// and of too many lines the last are shown.
pub(super) fn caption(
    canvas: &mut Canvas,
    (x, y, width): (f32, f32, f32),
    rows: usize,
    (name, style): (&str, Style),
    lines: &[(&str, Style)],
) {
    let mut shown = Vec::from_iter(lines.iter().copied().filter(|line| !line.0.is_empty()));
    shown.drain(..shown.len().saturating_sub(rows - 1));
    let first = canvas.wrap(name, width, style).next().filter(|_| shown.len() + 1 < rows);
    let (first, rest) = name.split_at(first.map_or(name.len(), str::len));
    let name = [first, rest.trim_start()].into_iter().filter(|part| !part.is_empty());
    for (row, (line, style)) in name.map(|part| (part, style)).chain(shown).enumerate() {
        canvas.text(line, (x, y + row as f32 * 19.0), style.within(width));
    }
}

/// What the keys do, along the foot.
pub(super) fn hints<'a>(overlay: &mut Overlay, hints: impl IntoIterator<Item = &'a str>) {
    let style = SMALL.centred().within(overlay.width - 16.0);
    overlay.canvas.text(
        &joined(hints),
        (overlay.width / 2.0, overlay.height - FOOTER + 10.0),
        style,
    );
}

/// The hint, if it applies.
pub(super) fn only_if(applies: bool, hint: &str) -> &str {
    if applies { hint } else { "" }
}
