//! Small pictures of levels, with the player's marks on them. Only those on the screen are drawn, a
//! few in each frame, so a pack of any size opens at once.

use mapc_vm::Machine;
use rustc_hash::FxHashMap;

use super::widgets::SMALL;
use crate::app::awards::GOLD;
use crate::app::{Card, Shared};
use crate::canvas::{Area, Canvas, Colour, Point};
use crate::overlay::{ACCENT, BAD, GOOD, PANEL, PLAIN, TEXT};
use crate::picture::Painter;

const DRAWN_A_FRAME: usize = 3;
const KEPT: usize = 300;

#[derive(Default)]
pub(super) struct Thumbnails {
    /// `None` for a level that did not compile.
    drawn: FxHashMap<usize, Option<Canvas>>,
    /// The catalogue's edition that they are of, and their size in pixels.
    kind: (u64, (u32, u32)),
    drawn_in_frame: usize,
}

impl Thumbnails {
    pub(super) fn begin_frame(&mut self) {
        self.drawn_in_frame = 0;
        if self.drawn.len() > KEPT {
            self.drawn.clear();
        }
    }

    /// Draws a level in an area, and gives its card. That has only a name until the level's turn has come.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Area,
        level: usize,
        shared: &mut Shared,
    ) -> Card {
        let ((x, y, width, height), catalogue) = (area, &shared.catalogue);
        let size = ((width * canvas.scale()) as u32, (height * canvas.scale()) as u32);
        if std::mem::replace(&mut self.kind, (catalogue.edition, size)) != self.kind {
            self.drawn.clear();
        }
        if self.drawn_in_frame < DRAWN_A_FRAME && !self.drawn.contains_key(&level) {
            let picture = catalogue.program(level).ok().map(|program| {
                let mut picture = Canvas::with_fonts(size.0, size.1, &canvas.fonts);
                Painter::new(&program).draw_thumbnail(&mut picture, &Machine::new(&program));
                picture
            });
            self.drawn.insert(level, picture);
            self.drawn_in_frame += 1;
        }
        canvas.rect(area, Colour::BLACK);
        match self.drawn.get(&level) {
            Some(Some(picture)) => canvas.stamp(picture, (x, y)),
            Some(None) => {
                let middle = (x + width / 2.0, y + height / 2.0 - 8.0);
                canvas.text("has errors", middle, PLAIN.coloured(BAD).centred());
            }
            None => {
                shared.has_changed = true;
                return Card { name: catalogue.name(level), ..Card::default() };
            }
        }
        let card = Card::of(catalogue, level);
        draw_marks(canvas, area, &card);
        card
    }
}

fn draw_marks(canvas: &mut Canvas, (x, y, width, height): Area, card: &Card) {
    let corner = (x + width - 17.0, y + 17.0);
    match card.medal {
        Some(medal) => medal.draw(canvas, corner, 13.0),
        None if card.is_won => canvas.at(corner, |canvas| {
            canvas.circle((0.0, 0.0), 14.0, PANEL);
            canvas.circle((0.0, 0.0), 12.0, if card.is_assisted { ACCENT } else { GOOD });
            canvas.line(&[(-6.0, 0.5), (-2.0, 5.0), (6.0, -4.5)], 3.0, PANEL);
        }),
        None => {}
    }
    if card.is_assisted {
        chip(canvas, "assisted", (x + 4.0, y + 4.0), ACCENT);
    } else if card.has_all_gold {
        chip(canvas, "all gold", (x + 4.0, y + 4.0), GOLD);
    }
    if !card.par.is_empty() {
        chip(canvas, &card.par, (x + 4.0, y + height - 23.0), TEXT);
    }
}

fn chip(canvas: &mut Canvas, words: &str, (x, y): Point, colour: Colour) {
    let style = SMALL.coloured(colour);
    canvas.rounded_rect((x, y, canvas.width_of(words, style) + 12.0, 19.0), 8.0, PANEL.faded(0.88));
    canvas.text(words, (x + 6.0, y + 2.0), style);
}
