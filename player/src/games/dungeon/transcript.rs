//! The story so far, and how it is laid out.

use std::collections::VecDeque;

use mapc_media::printable;
use mapc_vm::dungeon::Voice;

use super::screen::{ACCENT, INK, LINE, TEXT};
use crate::canvas::{Canvas, Colour};
use crate::text::Style;

/// Paragraphs that can be scrolled back to.
const REMEMBERED: usize = 1000;

/// Bytes of a paragraph that are shown: several screens of them.
const LONGEST: usize = 20_000;

/// What sort of paragraph it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// The player's own line.
    Typed,
    /// From the game.
    Told(Voice),
    /// From the program, such as that the game is saved.
    Remark,
    /// Something has gone wrong, such as a save.
    Trouble,
}

#[derive(Default)]
pub(super) struct Transcript {
    paragraphs: VecDeque<(Tone, String)>,
    /// Rows between the last one shown and the last one of all.
    scrolled: usize,
    /// Rows that were shown last time.
    page: usize,
}

impl Transcript {
    pub(super) fn push(&mut self, tone: Tone, text: &str) {
        let shown = &text[..text.floor_char_boundary(LONGEST)];
        let ellipsis = if shown.len() < text.len() { "…" } else { "" };
        let mark = if tone == Tone::Typed { "> " } else { "" };
        self.paragraphs.push_back((tone, format!("{mark}{}{ellipsis}", printable(shown))));
        if self.paragraphs.len() > REMEMBERED {
            self.paragraphs.pop_front();
        }
        self.scrolled = 0;
    }

    pub(super) fn paragraphs(&self) -> Vec<(Tone, &str)> {
        self.paragraphs.iter().map(|(tone, text)| (*tone, text.as_str())).collect()
    }

    /// Positive is back in time.
    pub(super) fn scroll_pages(&mut self, pages: isize) {
        self.scrolled = self
            .scrolled
            .saturating_add_signed(pages * self.page.saturating_sub(2).max(1) as isize);
    }

    /// Fills a space of `width` by `height` from its foot. What came before the last command is dim.
    /// In a game that `is_leftwards`, every paragraph runs so, even one that starts with a Latin letter.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        (width, height): (f32, f32),
        is_leftwards: bool,
    ) {
        self.page = (height / LINE) as usize;
        // The latest first.
        let mut rows: Vec<(&str, Style)> = Vec::new();
        let mut is_past = false;
        for (tone, text) in self.paragraphs.iter().rev() {
            let mut style = style(*tone);
            if is_past && self.scrolled == 0 {
                style.colour = style.colour.faded(0.75);
            }
            if is_leftwards || Style::is_right_to_left(text) {
                style = Style { is_leftwards: true, ..style.right() };
            }
            let start = rows.len();
            rows.extend(canvas.wrap(text, width, style).map(|row| (row, style)));
            rows[start..].reverse();
            if *tone == Tone::Typed {
                rows.push(("", style));
                is_past = true;
            }
            if rows.len() >= self.scrolled + self.page {
                break;
            }
        }
        self.scrolled = self.scrolled.min(rows.len().saturating_sub(self.page));
        for (index, (row, style)) in
            rows.into_iter().skip(self.scrolled).take(self.page).enumerate()
        {
            let x = if style.align == TEXT.align { 0.0 } else { width };
            canvas.text(row, (x, height - (index + 1) as f32 * LINE), style);
        }
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Typed => TEXT.coloured(ACCENT),
        Tone::Told(Voice::Title) => TEXT.coloured(ACCENT).bold(),
        Tone::Told(Voice::Story) => TEXT.coloured(Colour::rgb(0x8fdcf0)),
        Tone::Told(Voice::Victory) => TEXT.coloured(Colour::rgb(0x9cf08f)).bold(),
        Tone::Told(Voice::Reply) | Tone::Remark => TEXT.coloured(Colour::WHITE),
        Tone::Trouble => TEXT.coloured(Colour::rgb(0xff9d8a)),
        Tone::Told(_) => TEXT.coloured(INK),
    }
}
