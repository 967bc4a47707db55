//! Putting another run into a movie. All else in it stays, and what points at a frame moves with it.

use std::ops::Range;

use mapc_vm::platform::{Keys, TICK_MILLIS};
use mapc_vm::{Input, Machine, Outcome};

use super::archive::{Fate, with_settings};
use super::{KEYS, Movie, OPTIMISER_NOTES, marker_at, markers};
use crate::{Remark, Tape};

/// A run that takes the place of some of a movie's frames.
#[derive(Clone, Debug)]
pub struct Splice {
    frames: Range<usize>,
    keys: Vec<Keys>,
}

impl Splice {
    /// The ticks that `end` has played from `tape`, in place of `frames`. What follows those makes
    /// sense only after a win, so any other run ends the movie.
    pub fn new(frames: Range<usize>, tape: &Tape, end: &Machine) -> Result<Splice, Remark> {
        let is_win = end.outcome() == Outcome::Won;
        // A win comes before the keys of its tick are read.
        let ticks = if is_win { crate::frames(end) } else { end.ticks() as usize };
        let (mut keys, mut previous) = (Vec::new(), Keys::NONE);
        for tick in 0..ticks {
            let own =
                if let Input::Platform(own) = tape.input(tick, end) { own } else { Keys::NONE };
            let held = Keys::from_bits(own.bits() & !Keys::TRIGGER.bits());
            if held.after(previous) != own && tick + 1 < end.ticks() as usize {
                let cause =
                    format!("no keyboard can give the jump of tick {tick}, so no movie can");
                return Err(Remark::new("bad-input", cause));
            }
            keys.push(held);
            previous = own;
        }
        Ok(Splice { frames: frames.start..if is_win { frames.end } else { usize::MAX }, keys })
    }
}

impl Movie {
    /// The file of this movie with another run in it. If that is of another level than the frames that it
    /// replaces, `new_level` is its level's name.
    pub fn with_run(&self, splice: &Splice, new_level: Option<&str>) -> Result<Vec<u8>, Remark> {
        let old: Vec<&str> = self.inputs.lines().collect();
        let (start, old_end) =
            (splice.frames.start.min(old.len()), splice.frames.end.min(old.len()));
        let (mut replaced, new_end) =
            (old.iter().take(old_end).skip(start), start + splice.keys.len());
        let mut lines: Vec<String> = old[..start].iter().map(|&line| line.into()).collect();
        lines.extend(
            splice.keys.iter().map(|&keys| with_keys(replaced.next().unwrap_or(&"|"), keys)),
        );
        lines.extend(old[old_end..].iter().map(|&line| line.into()));
        // libTAS needs a frame in which to show the finish.
        lines.extend((splice.frames.end == old.len()).then(|| "|".into()));

        let moved = |frame: &str| {
            let frame: usize = frame.trim().parse().ok()?;
            let moved = match frame.checked_sub(old_end).filter(|_| frame > start) {
                Some(later) => new_end.saturating_add(later),
                None => frame.min(new_end),
            };
            Some(moved.min(lines.len()).to_string())
        };
        let millis = lines.len() as u64 * u64::from(TICK_MILLIS);
        self.archive.pack(|name, text| match name {
            "inputs" => Fate::Changed(lines.iter().flat_map(|line| [line, "\n"]).collect()),
            "config.ini" => Fate::Changed(with_settings(text, |key, value| match key {
                "frame_count" => Some(lines.len().to_string()),
                "length_sec" => Some((millis / 1000).to_string()),
                "length_nsec" => Some((millis % 1000 * 1_000_000).to_string()),
                "savestate_frame_count" => moved(value),
                _ => None,
            })),
            "editor.ini" => {
                let label = marker_at(&markers(text), start).map(|(key, _)| key);
                Fate::Changed(with_settings(text, |key, value| match new_level {
                    _ if key.ends_with("\\frame") => moved(value),
                    Some(name) if Some(key) == label => Some(plain(name)),
                    _ => None,
                }))
            }
            OPTIMISER_NOTES if new_level.is_some() => Fate::Dropped,
            _ => Fate::Kept,
        })
    }
}

/// A frame with other keys, and the rest of its fields.
fn with_keys(line: &str, keys: Keys) -> String {
    let held = KEYS[..3].iter().filter(|&&(_, key)| keys.contains(key));
    let held: Vec<&str> = held.map(|&(symbol, _)| symbol).collect();
    let field = (!held.is_empty()).then(|| format!("K{}", held.join(":")));
    let others = line.split('|').filter(|field| !field.is_empty() && !field.starts_with('K'));
    let fields: String =
        field.as_deref().into_iter().chain(others).flat_map(|f| [f, "|"]).collect();
    format!("|{fields}")
}

/// As much of a name as an INI value holds with no escapes.
fn plain(name: &str) -> String {
    name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-' || c == ' ').collect()
}
