//! What levels look like, judged by pixels. All but `caves` are of N.

mod base;
mod caves;
mod display;
mod extremes;
mod images;
mod special;
mod texts;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mapc::Source;
use mapc_player::{Canvas, Painter};
use mapc_spec::Program;
use mapc_testing::build_with_images;
use mapc_vm::platform::Keys;
use mapc_vm::{Machine, Outcome};

const WIDTH: i32 = 792;
const HEIGHT: i32 = 600;

/// The middle of a cell in the open, where the tests put what they look at.
const SPOT: (i32, i32) = (396, 300);

/// An empty map with nothing on it.
static EMPTY: LazyLock<Shot> = LazyLock::new(|| shot(""));

type Rgba = [u8; 4];

/// `[left, top, width, height]`.
type Bounds = [i32; 4];

/// A level of an empty map, from its objects and any further slots.
fn level(slots: &str) -> Program {
    level_with(slots, &[])
}

/// The same, with image files.
fn level_with(slots: &str, files: &[(&str, Vec<u8>)]) -> Program {
    let images: BTreeMap<_, _> =
        files.iter().map(|(name, bytes)| (name.to_string(), bytes.clone())).collect();
    let text = format!("$###{}|{slots}#", "0".repeat(713));
    let build = build_with_images(Source::new("level.txt", text), true, &images);
    assert_eq!(build.errors, 0, "{:#?}", build.diagnostics);
    build.level(0).unwrap()
}

/// A level after some ticks with no keys.
fn idled(slots: &str, ticks: u32) -> Machine {
    let mut machine = Machine::new(&level(slots));
    (0..ticks).for_each(|_| machine.tick(Keys::NONE));
    machine
}

/// Holds some keys until something is so.
#[track_caller]
fn play_until(machine: &mut Machine, keys: Keys, is_done: impl Fn(&Machine) -> bool) {
    let mut previous = Keys::NONE;
    while !is_done(machine) {
        assert_eq!(machine.outcome(), Outcome::Running, "at tick {}", machine.ticks());
        machine.tick(keys.after(previous));
        previous = keys;
    }
}

/// A level as it is loaded.
fn shot(slots: &str) -> Shot {
    Shot::of(&idled(slots, 0))
}

fn shot_with(slots: &str, files: &[(&str, Vec<u8>)]) -> Shot {
    Shot::of(&Machine::new(&level_with(slots, files)))
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height).flat_map(|i| pixel(i % width, i / width)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// Draws a machine as the window would, and gives the pixels as `0RGB`, row by row.
fn draw(machine: &Machine, width: u32, height: u32) -> Vec<u32> {
    let mut canvas = Canvas::new(width, height);
    Painter::new(machine.program()).draw(&mut canvas, machine);
    canvas.pixels().collect()
}

/// A picture at the playfield's own size.
struct Shot(Vec<u32>);

impl Shot {
    fn of(machine: &Machine) -> Shot {
        Shot(draw(machine, WIDTH as u32, HEIGHT as u32))
    }

    fn at(&self, (x, y): (i32, i32)) -> [u8; 3] {
        let [_, rgb @ ..] = self.0[(y * WIDTH + x) as usize].to_be_bytes();
        rgb
    }

    /// The square of pixels that reaches some way from a point.
    fn around(&self, (x, y): (i32, i32), reach: i32) -> Vec<[u8; 3]> {
        let row = |y| (x - reach..x + reach).map(move |x| self.at((x, y)));
        (y - reach..y + reach).flat_map(row).collect()
    }

    /// Whether anything is drawn on the backdrop near a point.
    fn marks(&self, point: (i32, i32), reach: i32) -> bool {
        self.around(point, reach) != EMPTY.around(point, reach)
    }

    /// The rows inside the border, which leaves out the clock.
    fn rows(&self) -> impl Iterator<Item = (i32, &[u32])> {
        (0..HEIGHT - 24).zip(self.0.chunks(WIDTH as usize)).skip(24)
    }

    /// The smallest box around all that differs from another picture.
    fn change_from(&self, other: &Shot) -> Option<Bounds> {
        let rows = self.rows().zip(other.rows()).filter(|(own, other)| own != other);
        let points = rows.flat_map(|((y, own), (_, other))| {
            (0..WIDTH).filter(|&x| own[x as usize] != other[x as usize]).map(move |x| (x, y))
        });
        let (xs, ys): (Vec<_>, Vec<_>) = points.unzip();
        let (left, top) = (xs.iter().min()?, ys.first()?);
        Some([*left, *top, xs.iter().max()? - left + 1, ys.last()? - top + 1])
    }

    /// The smallest box around all that is drawn on the backdrop.
    fn bounds(&self) -> Option<Bounds> {
        self.change_from(&EMPTY)
    }
}

/// Asserts that every two of some patches differ plainly in at least `least` pixels.
#[track_caller]
fn assert_distinct<T: std::fmt::Debug>(patches: &[(T, Vec<[u8; 3]>)], least: usize) {
    let is_plain = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|i| a[i].abs_diff(b[i]) > 32);
    for (index, (name, patch)) in patches.iter().enumerate() {
        for (other_name, other) in &patches[..index] {
            let count = patch.iter().zip(other).filter(is_plain).count();
            assert!(count >= least, "{name:?} and {other_name:?} differ in {count} pixels");
        }
    }
}

#[track_caller]
fn assert_near<T: Copy + Into<f64> + std::fmt::Debug, const N: usize>(
    actual: [T; N],
    expected: [T; N],
    slack: f64,
    what: &str,
) {
    let is_near = actual.iter().zip(expected).all(|(&a, e)| (a.into() - e.into()).abs() <= slack);
    assert!(is_near, "{what}: {actual:?} should be {expected:?}");
}
