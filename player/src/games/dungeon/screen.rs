//! The window: the transcript and the prompt on the left; map, compass and backpack on the right.

use mapc_media::printable;
use mapc_vm::dungeon::{Direction, Dungeon, Language, Message, Phrasebook};
use tiny_skia::Transform;

use super::prompt::Prompt;
use super::{DungeonGame, map};
use crate::canvas::{Canvas, Colour};
use crate::text::Style;

pub(super) const SIZE: (u32, u32) = (960, 640);

pub(super) const BACKGROUND: Colour = Colour::rgb(0x17141f);
pub(super) const PANEL: Colour = Colour::rgb(0x252033);
pub(super) const INK: Colour = Colour::rgb(0xd9d2c5);
pub(super) const ACCENT: Colour = Colour::rgb(0xffc857);
const FAINT: Colour = Colour::rgb(0x9a91b0);

pub(super) const TEXT: Style = Style::new(16.0, INK);
/// From one row of text to the next.
pub(super) const LINE: f32 = 20.0;

/// The least height that has room for the map, the compass and the backpack.
const SHORTEST: f32 = 512.0;

const MARGIN: f32 = 16.0;
const SIDEBAR: f32 = 352.0;
const PROMPT_HEIGHT: f32 = 40.0;
const COMPASS_HEIGHT: f32 = 112.0;
const BACKPACK_ROWS: usize = 4;
const BACKPACK_HEIGHT: f32 = (BACKPACK_ROWS + 2) as f32 * LINE;

/// The left, the top, the width and the height of a panel.
type Area = (f32, f32, f32, f32);

pub(super) fn draw(canvas: &mut Canvas, game: &mut DungeonGame, dungeon: &Dungeon) {
    canvas.clear(BACKGROUND);
    let (width, height) = canvas.size();
    let (needed, tightest) = match game.host_shows_text {
        true => ((SIDEBAR + 2.0 * MARGIN, SHORTEST), 1.0),
        false => ((SIZE.0 as f32, SIZE.1 as f32), SHORTEST / SIZE.1 as f32),
    };
    // The font is a bitmap, so it grows by halves and the layout takes up the rest.
    let fit = (width / needed.0).min(height / needed.1);
    let scale = ((fit * 2.0).floor() / 2.0).max(legible_scale(canvas)).min(fit / tightest);
    let (width, height) = ((width / scale).floor(), (height / scale).floor());
    canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
        let sidebar =
            if game.host_shows_text { (width - SIDEBAR) / 2.0 } else { width - MARGIN - SIDEBAR };
        if !game.host_shows_text {
            let left = sidebar - 2.0 * MARGIN;
            let prompt_top = height - MARGIN - PROMPT_HEIGHT;
            let is_leftwards = game.conversation.phrasebook().language() == Language::Arabic;
            canvas.at((MARGIN + 8.0, MARGIN), |canvas| {
                game.transcript.draw(
                    canvas,
                    (left - 16.0, prompt_top - MARGIN - 8.0),
                    is_leftwards,
                );
            });
            canvas.at((MARGIN, prompt_top), |canvas| prompt(canvas, &game.prompt, left));
        }

        let book = game.conversation.phrasebook();
        let compass_top = height - 1.5 * MARGIN - BACKPACK_HEIGHT - COMPASS_HEIGHT;
        let map = (sidebar, MARGIN, SIDEBAR, compass_top - 1.5 * MARGIN);
        panel(canvas, map, |canvas| {
            let (.., width, height) = map;
            let heading = dungeon.heading().unwrap_or_else(|| book.say(Message::TitleMap, &[]));
            let room = dungeon.room().to_string();
            let used = canvas.text(&room, (width - 12.0, 8.0), TEXT.coloured(ACCENT).right());
            title(canvas, &heading, width - 40.0 - used);
            let size = (width - 8.0, height - 36.0);
            canvas.at((4.0, 30.0), |canvas| map::draw_seen(canvas, size, dungeon, &game.seen));
        });
        panel(canvas, (sidebar, compass_top, SIDEBAR, COMPASS_HEIGHT), |canvas| {
            compass(canvas, book, dungeon.facing());
        });
        let top = compass_top + COMPASS_HEIGHT + MARGIN / 2.0;
        panel(canvas, (sidebar, top, SIDEBAR, height - MARGIN - top), |canvas| {
            title(canvas, &book.say(Message::TitleBackpack, &[]), SIDEBAR - 24.0);
            backpack(canvas, &dungeon.backpack());
        });
    });
}

/// The map alone, for a screen with no room for more.
pub(super) fn draw_map(canvas: &mut Canvas, game: &DungeonGame, dungeon: &Dungeon) {
    let ((width, height), scale) = (canvas.size(), legible_scale(canvas));
    canvas.clear(PANEL);
    canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
        map::draw_seen(canvas, (width / scale, height / scale), dungeon, &game.seen);
    });
}

/// What [`draw_map`] leaves out: the compass and the backpack.
pub(super) fn sidebar_in_words(book: &Phrasebook, dungeon: &Dungeon) -> String {
    let (facing, items) = (book.say(dungeon.facing().into(), &[]), dungeon.backpack());
    let backpack = match items.is_empty() {
        true => book.say(Message::BackpackEmpty, &[]),
        false => book.say(Message::Backpack, &[&book.list(&items, Message::Backpack)]),
    };
    printable(&format!("{} · {facing} · {backpack}", dungeon.room())).into()
}

fn legible_scale(canvas: &Canvas) -> f32 {
    (canvas.smallest_text / TEXT.size).max(1.0)
}

fn panel(canvas: &mut Canvas, (x, y, width, height): Area, draw: impl FnOnce(&mut Canvas)) {
    canvas.at((x, y), |canvas| {
        canvas.rounded_rect((0.0, 0.0, width, height), 8.0, PANEL);
        draw(canvas);
    });
}

fn title(canvas: &mut Canvas, text: &str, width: f32) {
    canvas.text(text, (12.0, 8.0), TEXT.coloured(FAINT).bold().within(width));
}

fn prompt(canvas: &mut Canvas, prompt: &Prompt, width: f32) {
    canvas.rounded_rect((0.0, 0.0, width, PROMPT_HEIGHT), 8.0, PANEL);
    let top = (PROMPT_HEIGHT - TEXT.size) / 2.0;
    canvas.text(">", (8.0, top), TEXT.coloured(ACCENT));
    let (before, after) = prompt.halves();
    let (line, room) = (format!("{before}{after}"), width - 40.0);
    let cursor = canvas.width_of(if Style::is_right_to_left(&line) { after } else { before }, TEXT);
    // A long line slides along, to keep the cursor in sight.
    let start = 24.0 - (cursor - room).max(0.0);
    canvas.clipped((22.0, 0.0, width - 30.0, PROMPT_HEIGHT), |canvas| {
        canvas.text(&line, (start, top), TEXT.coloured(Colour::WHITE));
        canvas.rect((start + cursor - 1.0, top - 2.0, 2.0, TEXT.size + 4.0), ACCENT);
    });
}

fn compass(canvas: &mut Canvas, book: &Phrasebook, facing: Direction) {
    const RADIUS: f32 = 28.0;
    canvas.at((SIDEBAR / 2.0, COMPASS_HEIGHT / 2.0), |canvas| {
        canvas.circle((0.0, 0.0), RADIUS, BACKGROUND);
        canvas.ring((0.0, 0.0), RADIUS, 2.0, FAINT);
        for direction in Direction::ALL {
            let colour = if direction == facing { ACCENT } else { FAINT };
            let (style, reach) = (TEXT.coloured(colour), RADIUS + 6.0);
            let (at, style) = match direction {
                Direction::North => ((0.0, -reach - TEXT.size), style.centred()),
                Direction::East => ((reach + 4.0, -TEXT.size / 2.0), style),
                Direction::South => ((0.0, reach), style.centred()),
                Direction::West => ((-reach - 4.0, -TEXT.size / 2.0), style.right()),
            };
            // With the number by which a dungeon file knows the direction.
            let label = format!("{} {}", book.say(direction.into(), &[]), direction as u8);
            canvas.text(&label, at, style.within(SIDEBAR / 2.0 - reach - 12.0));
        }
        canvas.transformed(map::turned(facing), |canvas| {
            canvas.polygon(&[(0.0, 5.0 - RADIUS), (7.0, 0.0), (-7.0, 0.0)], ACCENT);
            canvas.polygon(&[(0.0, RADIUS - 5.0), (7.0, 0.0), (-7.0, 0.0)], FAINT.faded(0.5));
        });
    });
}

/// In two columns. If there are too many, the latest are shown, after a count of the others.
fn backpack(canvas: &mut Canvas, items: &[&str]) {
    let (places, column) = (2 * BACKPACK_ROWS, (SIDEBAR - 24.0) / 2.0);
    let hidden = if items.len() > places { items.len() - places + 1 } else { 0 };
    let count = (hidden > 0).then(|| format!("+{hidden}"));
    let names = items[hidden..].iter().map(|name| name.to_string());
    for (index, name) in count.into_iter().chain(names).enumerate() {
        let x = 12.0 + (index / BACKPACK_ROWS) as f32 * column;
        let y = 32.0 + (index % BACKPACK_ROWS) as f32 * LINE;
        map::item_mark(canvas, (x + 5.0, y + 8.0));
        canvas.text(&name, (x + 16.0, y), TEXT.within(column - 22.0));
    }
}
