//! The clock, the gold and the level's name, along the map's top and bottom borders.

use super::art::palette::{ALARM, GOLD, GOLD_EDGE, INK, PALE, STEEL};
use super::moment::Moment;
use super::{HEIGHT, WIDTH};
use crate::canvas::Canvas;
use crate::text::Style;
use mapc_replay::seconds;

/// The clock at the start, which fills half the bar. The bar nears its end but never gets there.
const STARTING_CLOCK: f32 = 3600.0;

/// Below ten seconds the clock turns red.
const HURRY: u32 = 10_000 / mapc_vm::platform::TICK_MILLIS;

/// In bytes. A name may be megabytes of marks that take no room.
const LONGEST_NAME: usize = 1000;

const MARGIN: f32 = 24.0;
const TEXT: Style = Style::new(16.0, PALE);

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let clock = moment.machine.score();
    let (time, gold) = (seconds(clock), moment.now.gold().to_string());
    let colour = if clock < HURRY { ALARM } else { PALE };

    panel(canvas, MARGIN, 3.0, WIDTH - 2.0 * MARGIN);
    let left = MARGIN + 8.0 + canvas.width_of(&time, TEXT.bold()).max(60.0);
    canvas.text(&time, (left, 4.0), TEXT.bold().right().coloured(colour));
    let right = WIDTH - MARGIN - 8.0 - canvas.width_of(&gold, TEXT.bold()).max(24.0);
    canvas.text(&gold, (right, 4.0), TEXT.bold().coloured(GOLD));
    canvas.rounded_rect((right - 13.0, 8.0, 8.0, 8.0), 2.0, GOLD_EDGE);
    canvas.rounded_rect((right - 12.0, 9.0, 6.0, 6.0), 1.0, GOLD);

    let length = right - left - 36.0;
    let share = 1.0 - (-(clock as f32) / STARTING_CLOCK).exp2();
    canvas.rounded_rect((left + 10.0, 9.0, length, 6.0), 3.0, PALE.faded(0.15));
    canvas.rounded_rect((left + 10.0, 9.0, length * share, 6.0), 3.0, colour);
    draw_title(canvas, moment);
}

fn draw_title(canvas: &mut Canvas, moment: &Moment) {
    let (program, room) = (moment.machine.program(), WIDTH - 2.0 * MARGIN - 16.0);
    let [name, author] = [program.name(), program.author()]
        .map(|text| &text[..text.floor_char_boundary(LONGEST_NAME)]);
    let credit = if author.is_empty() { String::new() } else { format!(" by {author}") };
    let (plain, dim) = (TEXT.within(room * 0.65), TEXT.coloured(STEEL).within(room * 0.35));
    let width = canvas.width_of(name, plain) + canvas.width_of(&credit, dim);
    if width > 0.0 {
        panel(canvas, MARGIN, HEIGHT - 21.0, width + 16.0);
        let (x, y) = (MARGIN + 8.0, HEIGHT - 20.0);
        let x = x + canvas.text(name, (x, y), plain);
        canvas.text(&credit, (x, y), dim);
    }
}

/// Keeps words readable over any foreground.
fn panel(canvas: &mut Canvas, x: f32, y: f32, width: f32) {
    canvas.rounded_rect((x, y, width, 18.0), 6.0, INK.faded(0.8));
}
