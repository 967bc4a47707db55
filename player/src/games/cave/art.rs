//! The pictures of a cave's ground and objects. Each fills a square of [`CELL`] units, lit from the
//! top left.

use mapc_vm::cave::CaveTile::{self, *};
use tiny_skia::Transform;

use crate::canvas::{Canvas, Colour, Point};

pub(super) const CELL: f32 = 40.0;

/// What lies beyond the cave.
pub(super) const BEDROCK: Colour = Colour::rgb(0x1d2129);

const HOLLOW: Colour = Colour::rgb(0x17110f);

/// Anything that is not alive. `variant` is from 0 to 3.
pub(super) fn thing(canvas: &mut Canvas, tile: CaveTile, variant: u8) {
    match tile {
        Empty => hollow(canvas, variant),
        Grass => earth(canvas, variant),
        Brick => brick(canvas, variant),
        Wood => wood(canvas),
        Boulder => boulder(canvas, variant),
        Emerald => emerald(canvas, variant > 0),
        Sapphire => sapphire(canvas, variant > 0),
        Flintstone => flintstone(canvas),
        Exit => exit(canvas, false),
        RedKey | BlueKey | GreenKey | YellowKey => key(canvas, lock_colour(tile)),
        RedDoor | BlueDoor | GreenDoor | YellowDoor => door(canvas, lock_colour(tile)),
        _ => steel(canvas),
    }
}

pub(super) fn lighter(colour: Colour, amount: f32) -> Colour {
    colour.mixed(Colour::WHITE, amount)
}

pub(super) fn darker(colour: Colour, amount: f32) -> Colour {
    colour.mixed(Colour::BLACK, amount)
}

fn lock_colour(key_or_door: CaveTile) -> Colour {
    Colour::rgb(match key_or_door {
        RedKey | RedDoor => 0xe8453c,
        BlueKey | BlueDoor => 0x4285f4,
        GreenKey | GreenDoor => 0x3fbf5a,
        _ => 0xf5c932,
    })
}

/// Points that look scattered, and keep clear of the cell's edges.
fn scatter(variant: u8, count: u8) -> impl Iterator<Item = Point> {
    // Multiples of two irrational numbers spread evenly and never line up.
    let spot = |index: u8, step: f32| 4.0 + (f32::from(index) * step + 0.3).fract() * (CELL - 8.0);
    (variant * count..(variant + 1) * count)
        .map(move |index| (spot(index, 0.7549), spot(index, 0.5698)))
}

fn hollow(canvas: &mut Canvas, variant: u8) {
    canvas.clear(HOLLOW);
    scatter(variant, 3).for_each(|spot| canvas.circle(spot, 1.3, lighter(HOLLOW, 0.05)));
}

/// Packed soil, with clods and grit. It is duller than a brick and darker than a log.
fn earth(canvas: &mut Canvas, variant: u8) {
    let soil = Colour::rgb(0x57402b);
    canvas.clear(soil);
    for (index, (x, y)) in scatter(variant, 7).enumerate() {
        let (half, tilt) = (1.0 + (index % 3) as f32 * 0.6, (index % 2) as f32 - 0.5);
        let clod =
            |down: f32| [(x - half, y + down - tilt / 2.0), (x + half, y + down + tilt / 2.0)];
        canvas.line(&clod(0.9), 3.4, darker(soil, 0.22));
        canvas.line(&clod(-0.3), 3.0, Colour::rgb(0x644a32));
    }
    for (index, (x, y)) in scatter(variant + 4, 12).enumerate() {
        let (radius, colour) = match index % 4 {
            0 => (1.1, Colour::rgb(0x85694a)),
            1 => (0.7, Colour::rgb(0x755a3e)),
            _ => (0.9, darker(soil, 0.3)),
        };
        // Mirrored, and out to the very edges, so that the cells do not show as a grid.
        canvas.circle((y * 1.16 - 3.2, x * 1.16 - 3.2), radius, colour);
    }
}

/// A square with a light and a dark edge.
fn plate(canvas: &mut Canvas, colour: Colour, edge: f32) {
    canvas.clear(darker(colour, 0.4));
    canvas.polygon(&[(0.0, 0.0), (CELL, 0.0), (0.0, CELL)], lighter(colour, 0.22));
    canvas.rect((edge, edge, CELL - 2.0 * edge, CELL - 2.0 * edge), colour);
}

fn steel(canvas: &mut Canvas) {
    let metal = Colour::rgb(0x4b5566);
    plate(canvas, metal, 2.0);
    for (x, y) in [(8.0, 8.0), (32.0, 8.0), (8.0, 32.0), (32.0, 32.0)] {
        canvas.circle((x + 0.6, y + 0.6), 2.2, darker(metal, 0.4));
        canvas.circle((x, y), 1.8, lighter(metal, 0.35));
    }
}

fn brick(canvas: &mut Canvas, variant: u8) {
    let clay = Colour::rgb(0xb5673f);
    canvas.clear(Colour::rgb(0x4a3026));
    for course in 0..4u8 {
        let (top, shift) = (f32::from(course) * 10.0 + 1.0, f32::from(course % 2) * 10.0);
        for place in 0..3u8 {
            let left = f32::from(place) * 20.0 + 1.0 - shift;
            // A brick that the next cell shares must have the same shade there.
            let is_whole = (0.0..CELL - 18.0).contains(&left);
            let shade =
                if is_whole { f32::from((variant + course + place) % 3) * 0.09 } else { 0.06 };
            canvas.rect((left, top, 18.0, 8.0), darker(clay, shade));
            canvas.rect((left, top, 18.0, 1.5), lighter(clay, 0.2 - shade));
        }
    }
}

/// The end of a log: round, since things roll off it.
fn wood(canvas: &mut Canvas) {
    canvas.rounded_rect((0.5, 0.5, 39.0, 39.0), 16.0, Colour::rgb(0x5b3a1e));
    canvas.rounded_rect((4.0, 4.0, 32.0, 32.0), 14.0, Colour::rgb(0xd2a061));
    let grain = Colour::rgb(0xa5743d);
    [2.0, 7.0, 12.0].into_iter().for_each(|radius| canvas.ring((20.0, 20.0), radius, 1.4, grain));
    canvas.line(&[(22.0, 18.0), (27.0, 12.0), (30.0, 8.0)], 1.2, darker(grain, 0.3));
}

fn boulder(canvas: &mut Canvas, quarter_turns: u8) {
    const OUTLINE: [Point; 9] = [
        (13.0, 2.0),
        (27.0, 1.5),
        (37.0, 10.0),
        (39.0, 23.0),
        (33.0, 35.5),
        (20.0, 39.0),
        (7.0, 36.0),
        (1.0, 24.0),
        (3.0, 11.0),
    ];
    let stone = Colour::rgb(0x9a948c);
    let turn = Transform::from_rotate_at(90.0 * f32::from(quarter_turns), 20.0, 20.0);
    canvas.transformed(turn, |canvas| canvas.polygon(&OUTLINE, darker(stone, 0.42)));
    canvas.circle((18.8, 18.6), 15.8, darker(stone, 0.12));
    canvas.circle((16.5, 16.0), 11.5, stone);
    canvas.circle((13.5, 12.5), 4.5, lighter(stone, 0.22));
    canvas.transformed(turn, |canvas| {
        canvas.line(&[(24.0, 9.0), (26.0, 15.0), (31.0, 18.0)], 1.3, darker(stone, 0.4));
        canvas.circle((14.0, 26.0), 2.0, darker(stone, 0.3));
        canvas.circle((22.0, 29.0), 1.3, darker(stone, 0.35));
    });
}

fn emerald(canvas: &mut Canvas, glints: bool) {
    const CORNERS: [Point; 8] = [
        (-6.5, -16.0),
        (6.5, -16.0),
        (15.0, -7.0),
        (15.0, 8.0),
        (6.5, 17.0),
        (-6.5, 17.0),
        (-15.0, 8.0),
        (-15.0, -7.0),
    ];
    const LIGHT: [f32; 8] = [0.45, 0.1, -0.25, -0.45, -0.35, -0.1, 0.25, 0.65];
    let green = Colour::rgb(0x12d984);
    let ring = |scale: f32| CORNERS.map(|(x, y)| (20.0 + x * scale, 20.0 + y * scale));
    let (outer, inner) = (ring(1.0), ring(0.52));
    canvas.polygon(&ring(1.12), darker(green, 0.8));
    for (side, light) in LIGHT.into_iter().enumerate() {
        let next = (side + 1) % CORNERS.len();
        let shade = if light > 0.0 { lighter(green, light) } else { darker(green, -light) };
        canvas.polygon(&[outer[side], outer[next], inner[next], inner[side]], shade);
    }
    canvas.polygon(&inner, lighter(green, 0.12));
    glint(canvas, (13.0, 11.0), glints);
}

fn sapphire(canvas: &mut Canvas, glints: bool) {
    let blue = Colour::rgb(0x3d8bff);
    let outline = [(10.0, 3.0), (30.0, 3.0), (39.5, 15.0), (20.0, 40.0), (0.5, 15.0)];
    canvas.polygon(&outline, darker(blue, 0.75));
    let (tip, top) = ((20.0, 37.0), (20.0, 5.0));
    let [a, b, c, d] = [3.0, 13.0, 27.0, 37.0].map(|x| (x, 15.0));
    canvas.polygon(&[a, (11.0, 5.0), top, b], lighter(blue, 0.65));
    canvas.polygon(&[b, top, c], lighter(blue, 0.4));
    canvas.polygon(&[c, top, (29.0, 5.0), d], lighter(blue, 0.15));
    canvas.polygon(&[a, b, tip], lighter(blue, 0.2));
    canvas.polygon(&[b, c, tip], blue);
    canvas.polygon(&[c, d, tip], darker(blue, 0.35));
    glint(canvas, (13.0, 11.0), glints);
}

fn glint(canvas: &mut Canvas, place: Point, is_bright: bool) {
    sparkle(canvas, place, if is_bright { (9.0, 1.8) } else { (3.5, 1.0) }, Colour::WHITE);
}

/// A star of four rays, each so long and so wide.
pub(super) fn sparkle(canvas: &mut Canvas, (x, y): Point, (long, short): Point, colour: Colour) {
    for (across, down) in [(long, short), (short, long)] {
        let corners = [(x - across, y), (x, y - down), (x + across, y), (x, y + down)];
        canvas.polygon(&corners, colour);
    }
}

/// Drawn as the bomb that it is.
fn flintstone(canvas: &mut Canvas) {
    let shell = Colour::rgb(0x8c1f2e);
    canvas.line(&[(26.0, 11.0), (29.0, 5.0), (34.0, 5.0)], 2.2, Colour::rgb(0xd9c9a0));
    canvas.line(&[(24.0, 14.0), (26.5, 10.0)], 8.0, Colour::rgb(0x55505a));
    canvas.circle((19.5, 24.0), 15.5, darker(shell, 0.55));
    canvas.circle((18.7, 23.2), 13.7, shell);
    canvas.circle((16.0, 20.5), 8.5, Colour::rgb(0xb52f3c));
    canvas.line(&[(10.5, 21.0), (12.0, 17.0), (15.5, 14.8)], 2.6, lighter(shell, 0.8));
    canvas.circle((35.0, 5.0), 3.6, Colour::rgb(0xff8c1a));
    canvas.circle((35.0, 5.0), 1.8, Colour::rgb(0xfff2a8));
}

fn key(canvas: &mut Canvas, colour: Colour) {
    for (width, colour) in [(7.0, darker(colour, 0.75)), (3.8, colour)] {
        canvas.ring((12.0, 13.0), 6.5, width, colour);
        canvas.line(&[(17.0, 18.0), (33.0, 33.0)], width, colour);
        canvas.line(&[(25.0, 25.5), (21.0, 30.0)], width, colour);
        canvas.line(&[(31.0, 31.0), (27.0, 35.5)], width, colour);
    }
    canvas.line(&[(6.5, 10.5), (9.5, 7.2)], 1.6, lighter(colour, 0.7));
}

fn door(canvas: &mut Canvas, colour: Colour) {
    plate(canvas, darker(colour, 0.35), 2.0);
    canvas.rounded_rect((5.0, 5.0, 30.0, 30.0), 6.0, colour);
    canvas.circle((20.0, 16.0), 5.0, HOLLOW);
    canvas.polygon(&[(20.0, 14.0), (24.5, 30.0), (15.5, 30.0)], HOLLOW);
}

/// An archway: barred and dark, or open on daylight.
pub(super) fn exit(canvas: &mut Canvas, is_open: bool) {
    plate(canvas, Colour::rgb(if is_open { 0x2fb86b } else { 0x8d8272 }), 2.0);
    let inside = Colour::rgb(if is_open { 0xfff6c9 } else { 0x0c0a0a });
    canvas.circle((20.0, 18.0), 13.0, inside);
    canvas.rect((7.0, 18.0, 26.0, 22.0), inside);
    if is_open {
        let arrow = [
            (20.0, 11.0),
            (30.0, 23.0),
            (24.0, 23.0),
            (24.0, 34.0),
            (16.0, 34.0),
            (16.0, 23.0),
            (10.0, 23.0),
        ];
        canvas.polygon(&arrow, Colour::rgb(0x1d9652));
        return;
    }
    let iron = Colour::rgb(0xb9b2a6);
    for (x, top) in [(12.5, 9.0), (20.0, 6.0), (27.5, 9.0)] {
        canvas.line(&[(x, top), (x, 39.0)], 2.2, iron);
    }
    canvas.line(&[(8.0, 24.0), (32.0, 24.0)], 2.2, iron);
    canvas.circle((20.0, 24.0), 4.0, Colour::rgb(0xe8453c));
}
