//! The bar above the cave: score and target, keys, the level's name, and the clock.

use mapc_vm::Machine;
use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::{Cave, TICK_MILLIS};
use tiny_skia::Transform;

use super::{WIDTH, art, view};
use crate::canvas::{Canvas, Colour};
use crate::text::Style;

pub(super) const HEIGHT: f32 = 48.0;

const BAR: Colour = Colour::rgb(0x0f1116);
const LARGE: Style = Style::new(32.0, Colour::rgb(0xf4f1de)).bold();
const SMALL: Style = Style::new(16.0, Colour::rgb(0x9aa3b2));

/// Each key with its door.
const LOCKS: [[CaveTile; 2]; 4] =
    [[RedKey, RedDoor], [BlueKey, BlueDoor], [GreenKey, GreenDoor], [YellowKey, YellowDoor]];

/// With less than this left, the clock turns red.
const ALARM_SECONDS: u64 = 10;

pub(super) fn draw(canvas: &mut Canvas, machine: &Machine) {
    let Some(cave) = view(machine) else { return };
    canvas.rect((0.0, 0.0, WIDTH, HEIGHT), BAR);

    let is_open = cave.score() >= cave.target();
    let tint = Colour::rgb(if is_open { 0x4be38f } else { 0xf5c932 });
    let share = if is_open { 1.0 } else { cave.score() as f32 / cave.target() as f32 };
    canvas.rect((0.0, HEIGHT - 3.0, WIDTH, 3.0), art::lighter(BAR, 0.15));
    canvas.rect((0.0, HEIGHT - 3.0, WIDTH * share, 3.0), tint);

    icon(canvas, Emerald, 10.0);
    let score = format!("{}/{}", cave.score(), cave.target());
    let mut left = 64.0 + canvas.text(&score, (48.0, 6.0), LARGE);
    let words = if is_open {
        "exit open".into()
    } else {
        format!("{} to go", cave.target() - cave.score())
    };
    left += canvas.text(&words, (left, 16.0), SMALL.coloured(tint)).max(80.0) + 8.0;

    // Only the keys that this cave has a use for; dim until they are held.
    let tiles = cave.tiles();
    for lock @ [key, _] in LOCKS {
        if cave.has_key(key) || lock.iter().any(|tile| tiles.contains(tile)) {
            icon(canvas, key, left);
            if !cave.has_key(key) {
                canvas.rect((left, 0.0, 32.0, HEIGHT - 3.0), BAR.faded(0.75));
            }
            left += 32.0;
        }
    }

    let is_late = seconds_left(cave) < ALARM_SECONDS;
    let clock = if is_late { LARGE.coloured(Colour::rgb(0xff5a4d)) } else { LARGE };
    let right = WIDTH - 32.0 - canvas.text(&time_left(cave), (WIDTH - 12.0, 6.0), clock.right());
    let (program, room) = (machine.program(), right - left - 16.0);
    let name = SMALL.coloured(LARGE.colour).right();
    let top = if program.author().is_empty() { 16.0 } else { 6.0 };
    canvas.text(program.name(), (right, top), name.within(room));
    canvas.text(program.author(), (right, 23.0), SMALL.right().within(room));
}

/// The names of the keys that the player has.
pub(super) fn keys_held(cave: &Cave) -> impl Iterator<Item = &'static str> {
    let names = LOCKS.into_iter().zip(["red key", "blue key", "green key", "yellow key"]);
    names.filter(|&([key, _], _)| cave.has_key(key)).map(|(_, name)| name)
}

/// As minutes and seconds.
pub(crate) fn time_left(cave: &Cave) -> String {
    let seconds = seconds_left(cave);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn seconds_left(cave: &Cave) -> u64 {
    u64::from(cave.ticks_left()) * u64::from(TICK_MILLIS) / 1000
}

fn icon(canvas: &mut Canvas, tile: CaveTile, left: f32) {
    let place = Transform::from_row(0.75, 0.0, 0.0, 0.75, left, 8.0);
    canvas.transformed(place, |canvas| art::thing(canvas, tile, 0));
}
