//! What goes on after a run's end: a death's explosions play out, and a winner cheers in the doorway.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use mapc_vm::Outcome;
use mapc_vm::cave::Cave;
use tiny_skia::Transform;

use super::art::{self, CELL};
use super::{TICK, figures};
use crate::canvas::{Canvas, Colour, Point};

/// A death lasts until the cave is calm, within these ticks.
const DEATH_TICKS: std::ops::Range<u32> = 8..30;

const HELMET_FLIGHT: Duration = Duration::from_millis(900);
const CHEER: Duration = Duration::from_millis(1100);
const PAUSE: Duration = Duration::from_millis(600);

pub(super) fn length(end: &Cave, outcome: Outcome) -> Duration {
    match outcome {
        Outcome::Running => Duration::ZERO,
        Outcome::Won => CHEER,
        Outcome::Dead => {
            let mut cave = end.clone();
            let calm = (1..DEATH_TICKS.end).find(|&ticks| {
                cave.wind_down();
                ticks >= DEATH_TICKS.start && cave.is_calm()
            });
            TICK * calm.unwrap_or(DEATH_TICKS.end)
        }
        _ => PAUSE,
    }
}

/// The states on either side of a time after a death, and how far that lies between them. They are
/// so cheap that each frame works them out afresh.
pub(super) fn wound_down(end: &Cave, since_end: Duration) -> (Cave, Cave, f32) {
    let time = since_end.min(TICK * DEATH_TICKS.end);
    let ticks = time.as_nanos().div_ceil(TICK.as_nanos()) as u32;
    let mut before = end.clone();
    (1..ticks).for_each(|_| before.wind_down());
    let mut now = before.clone();
    now.wind_down();
    (before, now, 1.0 - (TICK * ticks - time).div_duration_f32(TICK))
}

/// What becomes of the player, whose cell has its corner at (0, 0).
pub(super) fn draw(canvas: &mut Canvas, outcome: Outcome, since_end: Duration) {
    match outcome {
        Outcome::Dead if since_end < HELMET_FLIGHT => {
            fly_helmet(canvas, since_end.div_duration_f32(HELMET_FLIGHT));
        }
        Outcome::Won if since_end < CHEER => cheer(canvas, since_end.div_duration_f32(CHEER)),
        _ => {}
    }
}

/// `age` goes from 0 to 1.
fn fly_helmet(canvas: &mut Canvas, age: f32) {
    let place = (CELL / 2.0 + 34.0 * age, 7.0 - 230.0 * age * (0.95 - age));
    let size = (5.0 * (1.0 - age)).min(1.0);
    let turn = Transform::from_rotate(620.0 * age).pre_scale(size, size);
    canvas.at(place, |canvas| {
        canvas.transformed(turn.pre_translate(-CELL / 2.0, -7.0), |it| figures::helmet(it, 0.0));
    });
}

/// Two hops among sparkles, and off into the daylight.
fn cheer(canvas: &mut Canvas, age: f32) {
    const SPARKLES: u8 = 10;
    const HOPPING: f32 = 0.7;
    let (middle, left) = (CELL / 2.0, 1.0 - age);
    for sparkle in 0..SPARKLES {
        let (sin, cos) = (TAU * f32::from(sparkle) / f32::from(SPARKLES) + age).sin_cos();
        let (reach, colour) = [(62.0, 0xffd84a), (44.0, 0x7ff0b8)][usize::from(sparkle % 2)];
        let distance = 14.0 + reach * (1.0 - left * left * left);
        let place: Point = (middle + cos * distance, middle + sin * distance);
        art::sparkle(canvas, place, (9.0 * left.sqrt(), 2.4 * left), Colour::rgb(colour));
    }
    let height = 11.0 * (2.0 * PI * (age / HOPPING).min(1.0)).sin().abs();
    let size = (left / (1.0 - HOPPING)).min(1.0);
    let shrunk = Transform::from_scale(size, size).pre_translate(-middle, -30.0);
    canvas.at((middle, 30.0 - height), |canvas| canvas.transformed(shrunk, figures::winner));
}
