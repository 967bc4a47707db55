//! The pictures of what is alive, and of explosions, in the same square as the other [art](super::art).

use std::f32::consts::TAU;

use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::Direction;

use super::art::{darker, lighter};
use crate::canvas::{Canvas, Colour, Point};

const INK: Colour = Colour::rgb(0x1b1412);

/// The way a monster faces. `None` for any other tile.
pub(super) fn facing(tile: CaveTile) -> Option<Direction> {
    match tile {
        PeperonUp | TomatoUp => Some(Direction::Up),
        PeperonRight | TomatoRight => Some(Direction::Right),
        PeperonDown | TomatoDown => Some(Direction::Down),
        PeperonLeft | TomatoLeft => Some(Direction::Left),
        _ => None,
    }
}

fn unit(direction: Option<Direction>) -> Point {
    direction
        .map_or((0.0, 0.0), |to| [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][to as usize])
}

/// A miner with a lamp, who looks the way they walk.
pub(super) fn player(canvas: &mut Canvas, heading: Option<Direction>, is_odd_step: bool) {
    miner(canvas, heading, is_odd_step, (11.5, 28.0));
}

/// The same with both arms up.
pub(super) fn winner(canvas: &mut Canvas) {
    miner(canvas, None, false, (15.0, 12.0));
}

/// `hands` tells how far they are from the middle, and from the top.
fn miner(canvas: &mut Canvas, heading: Option<Direction>, is_odd_step: bool, hands: Point) {
    let (skin, overalls) = (Colour::rgb(0xf2c29b), Colour::rgb(0xf2702a));
    let (x, y) = unit(heading);
    let stride = if heading.is_none() {
        0.0
    } else if is_odd_step {
        2.0
    } else {
        -2.0
    };
    for side in [-1.0, 1.0] {
        let foot = (20.0 + side * (4.5 + stride * x.abs()), 36.5 - (side * stride).max(0.0));
        canvas.line(&[(20.0 + side * 3.5, 30.0), foot], 5.0, darker(overalls, 0.25));
        canvas.line(&[foot, (foot.0 + side + 2.0 * x, foot.1)], 5.0, Colour::rgb(0x6b4a32));
        let hand = (20.0 + side * hands.0, hands.1 + side * stride);
        canvas.line(&[(20.0 + side * 6.0, 23.5), hand], 4.2, darker(overalls, 0.1));
        canvas.circle(hand, 2.6, skin);
    }
    canvas.rounded_rect((12.5, 20.0, 15.0, 12.5), 4.0, overalls);
    canvas.rect((12.5, 26.0, 15.0, 2.0), Colour::rgb(0xf4f1de));
    canvas.circle((20.0, 13.5), 8.8, skin);
    for side in [-1.0, 1.0] {
        canvas.circle((20.0 + side * 3.4 + 2.8 * x, 15.0 + y), 1.4, INK);
    }
    let mouth = 20.0 + 2.8 * x;
    canvas.line(
        &[(mouth - 2.0, 18.6), (mouth, 19.4), (mouth + 2.0, 18.6)],
        1.0,
        darker(skin, 0.55),
    );
    helmet(canvas, x);
}

/// Where the miner wears it, with its lamp to the left (-1), in front (0) or to the right (1).
pub(super) fn helmet(canvas: &mut Canvas, x: f32) {
    let yellow = Colour::rgb(0xffc61a);
    let rim = |step: u8| (TAU * f32::from(step) / 32.0).sin_cos();
    let dome = (0..=16).map(rim).map(|(sin, cos)| (20.0 + 10.0 * cos, 11.0 - 10.0 * sin));
    canvas.polygon(&dome.collect::<Vec<_>>(), yellow);
    canvas.line(&[(9.5 + 1.5 * x, 10.8), (30.5 + 1.5 * x, 10.8)], 2.4, darker(yellow, 0.2));
    let lamp = (20.0 + 6.0 * x, 6.0);
    canvas.circle(lamp, 3.4, Colour::rgb(0x55505a));
    canvas.circle(lamp, 2.4, Colour::rgb(0xfffbe0));
}

/// A pepper or a tomato, with its face towards where it is going.
pub(super) fn monster(canvas: &mut Canvas, tile: CaveTile, is_odd_step: bool) {
    let bob = if is_odd_step { 1.0 } else { -0.5 };
    let leaf = Colour::rgb(0x2f8f2f);
    canvas.at((0.0, bob), |canvas| {
        if matches!(tile, TomatoUp | TomatoRight | TomatoDown | TomatoLeft) {
            let red = Colour::rgb(0xff4a2e);
            for (x, y, radius, colour) in
                [(0.0, 23.0, 15.0, darker(red, 0.35)), (-0.6, 22.0, 13.8, red)]
            {
                canvas.circle((16.5 + x, y), radius, colour);
                canvas.circle((23.5 + x, y), radius, colour);
            }
            for tip in [(10.0, 10.0), (15.0, 13.0), (25.0, 13.0), (30.0, 10.0), (21.0, 3.0)] {
                canvas.line(&[(20.0, 8.5), tip], 3.0, leaf);
            }
        } else {
            let green = Colour::rgb(0x9bdc28);
            canvas.line(&[(20.0, 9.0), (21.0, 4.0), (25.0, 3.0)], 3.4, leaf);
            for (top, bottom, colour) in
                [(12.0, 14.0, darker(green, 0.15)), (28.0, 26.0, darker(green, 0.3))]
            {
                canvas.line(&[(top, 16.0), (bottom, 31.0)], 14.0, colour);
            }
            canvas.line(&[(20.0, 15.5), (20.0, 31.5)], 14.5, green);
            canvas.line(&[(9.0, 14.0), (9.3, 19.0)], 2.0, lighter(green, 0.6));
        }
        let (x, y) = unit(facing(tile));
        canvas.at((20.0 + 3.5 * x, 21.0 + 2.5 * y), |canvas| scowl(canvas, (x, y)));
    });
}

fn scowl(canvas: &mut Canvas, (x, y): Point) {
    for side in [-1.0, 1.0] {
        canvas.circle((side * 5.2, 0.0), 4.2, Colour::WHITE);
        canvas.circle((side * 5.2 + 1.8 * x, 1.8 * y), 2.1, INK);
        canvas.line(&[(side * 1.8, -3.0), (side * 9.0, -5.8)], 1.9, INK);
    }
    canvas.rounded_rect((-6.0, 6.0, 12.0, 5.0), 2.5, INK);
    for left in [-4.5, 1.0] {
        canvas.polygon(&[(left, 6.0), (left + 3.5, 6.0), (left + 1.75, 9.5)], Colour::WHITE);
    }
}

/// An explosion, from its start (0) to its end (1).
pub(super) fn burst(canvas: &mut Canvas, age: f32) {
    const SPIKES: u8 = 9;
    let (size, opacity) = ((14.0 + 20.0 * age).min(20.5), (2.2 - 2.0 * age).min(1.0));
    for (scale, colour) in
        [(1.0, 0xe8401c), (0.78 - 0.2 * age, 0xffa01a), (0.5 - 0.4 * age, 0xfff6c0)]
    {
        let corner = |index: u8| {
            let angle = TAU * f32::from(index) / f32::from(2 * SPIKES) + age + scale;
            let radius = size * scale * if index.is_multiple_of(2) { 1.0 } else { 0.68 };
            (20.0 + radius * angle.cos(), 20.0 + radius * angle.sin())
        };
        let corners: Vec<_> = (0..2 * SPIKES).map(corner).collect();
        canvas.polygon(&corners, Colour::rgb(colour).faded(opacity));
    }
}
