//! A whole run as a GIF, whose size and making time do not grow with the run's length.

use std::time::Duration;

use mapc_replay::Tape;
use mapc_vm::Machine;
use rustc_hash::FxHashMap;

use super::{Film, LAST_LOOK, PictureOptions};

/// A longer run is sped up to fit.
const MOST_FRAMES: usize = 500;

/// What most sites take. Where a scrolling picture would pass it, frames are skipped.
const MOST_BYTES: usize = 6_000_000;

/// Browsers slow down what is much quicker, and two ticks of N come to a whole number of the
/// format's hundredths.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);

/// How long the end is shown, with its aftermath.
const CLOSING: Duration = Duration::from_millis(2500);

/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = 255;

/// A GIF file of the first `ticks` ticks of `tape`, played on a machine that has not started.
pub fn animation(
    fresh: &Machine,
    tape: &Tape,
    ticks: usize,
    options: &PictureOptions,
) -> Result<Vec<u8>, String> {
    encode(Film::new(fresh, tape, options), ticks)
        .map_err(|error| format!("cannot make the GIF: {error}"))
}

fn encode(mut film: Film, ticks: usize) -> Result<Vec<u8>, gif::EncodingError> {
    let (width, height) = film.size;
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[mapc_media::SOFTWARE.as_bytes()])?;

    let tick_length = film.tick_length();
    let real_stride = SHORTEST_FRAME.div_duration_f32(tick_length).ceil() as usize;
    let stride = real_stride.max(ticks.div_ceil(MOST_FRAMES));
    // No pixel is this, so all of the first frame counts as changed.
    let mut shown = vec![u32::MAX; (width * height) as usize];
    let mut add = |encoder: &mut gif::Encoder<Vec<u8>>, film: &Film, time: Duration| {
        let pixels: Vec<u32> = film.canvas.pixels().collect();
        let mut frame = difference(&shown, &pixels, width as usize);
        shown = pixels;
        frame.delay = ((time.as_millis() + 5) / 10) as u16;
        encoder.write_frame(&frame)
    };

    let mut tick = 0;
    while tick < ticks {
        // Each part of the run gets its share of the bytes, after an advance for the first frames.
        let share_spent = encoder.get_ref().len().saturating_sub(MOST_BYTES / 10);
        let paid_until =
            (share_spent as u64 * ticks as u64 / (MOST_BYTES as u64 * 8 / 10)) as usize;
        let strides = paid_until.saturating_sub(tick).div_ceil(stride).max(1);
        film.frame(tick);
        add(&mut encoder, &film, tick_length * (real_stride * strides) as u32)?;
        tick += strides * stride;
    }

    // The aftermath plays in real time, as far as the bytes that are left will go.
    film.run.seek(ticks);
    let (aftermath, mut time) = (film.aftermath(), Duration::ZERO);
    while time < aftermath && encoder.get_ref().len() < MOST_BYTES / 100 * 95 {
        film.draw_after(time);
        add(&mut encoder, &film, SHORTEST_FRAME)?;
        time += SHORTEST_FRAME;
    }
    film.draw_after(aftermath);
    add(&mut encoder, &film, CLOSING.saturating_sub(time).max(LAST_LOOK))?;
    encoder.into_inner()
}

/// The smallest frame that turns one picture into the next.
fn difference(before: &[u32], after: &[u32], width: usize) -> gif::Frame<'static> {
    let rows = || before.chunks(width).zip(after.chunks(width));
    let (mut left, mut right, mut top, mut bottom) = (width - 1, 0, usize::MAX, 0);
    for (y, (old, new)) in rows().enumerate().filter(|(_, (old, new))| old != new) {
        let mut changed = (0..width).filter(|&x| old[x] != new[x]);
        let first = changed.next().unwrap_or(0);
        (left, right) = (left.min(first), right.max(changed.next_back().unwrap_or(first)));
        (top, bottom) = (top.min(y), y);
    }
    (left, top) = (left.min(right), top.min(bottom));

    let mut changes = Vec::new();
    for (old, new) in rows().take(bottom + 1).skip(top) {
        changes.extend((left..=right).map(|x| (old[x] != new[x]).then_some(new[x])));
    }
    let mut palette = Palette::new(&changes);
    let mut buffer = Vec::with_capacity(changes.len());
    for same in changes.chunk_by(PartialEq::eq) {
        let index = same[0].map_or(UNCHANGED, |colour| palette.index(colour));
        buffer.resize(buffer.len() + same.len(), index);
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        transparent: Some(UNCHANGED),
        palette: Some(palette.bytes()),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// The commonest colours of a frame. Flat areas keep their exact colour, so they do not flicker
/// from frame to frame, as they would with a quantiser that averages.
struct Palette {
    colours: Vec<u32>,
    /// By shade.
    indices: FxHashMap<u32, u8>,
}

impl Palette {
    fn new(pixels: &[Option<u32>]) -> Palette {
        let mut counts = FxHashMap::<u32, usize>::default();
        for same in pixels.chunk_by(PartialEq::eq) {
            same[0].into_iter().for_each(|colour| *counts.entry(colour).or_default() += same.len());
        }
        let mut commonest: Vec<(u32, usize)> = counts.into_iter().collect();
        commonest.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
        let mut palette = Palette { colours: Vec::new(), indices: FxHashMap::default() };
        for (colour, _) in commonest {
            let index = palette.colours.len() as u8;
            if index < UNCHANGED && *palette.indices.entry(shade(colour)).or_insert(index) == index
            {
                palette.colours.push(colour);
            }
        }
        palette
    }

    fn index(&mut self, colour: u32) -> u8 {
        let distance = |other: u32| -> u32 {
            let channels = colour.to_be_bytes().into_iter().zip(other.to_be_bytes());
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let nearest = || (0..self.colours.len()).min_by_key(|&index| distance(self.colours[index]));
        *self.indices.entry(shade(colour)).or_insert_with(|| nearest().unwrap_or(0) as u8)
    }

    fn bytes(&self) -> Vec<u8> {
        let all = self.colours.iter().chain(std::iter::repeat(&0)).take(256);
        all.flat_map(|&colour| colour.to_be_bytes().into_iter().skip(1)).collect()
    }
}

/// What colours share that the eye hardly tells apart.
fn shade(colour: u32) -> u32 {
    colour & 0xf8f8f8
}
