//! libTAS movies of N: a gzipped tar whose member `inputs` has a line of keys for each frame.
//!
//! Space starts a level, and another Space leaves it once it is won. So a movie of an episode has a
//! run after several of its presses of Space, and only playing them tells which.

mod archive;
mod rewrite;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use mapc_media::level_number;
use mapc_vm::platform::{Keys, TICK_MILLIS};
use mapc_vm::{Machine, Outcome};
use serde::Deserialize;

use crate::remark::check_length;
use crate::{Reading, Remark, Tape};
use archive::{Archive, settings};
pub use rewrite::Splice;

/// The X keysyms that N is played with. The first three are the ones that are written.
const KEYS: [(&str, Keys); 4] =
    [("ff51", Keys::LEFT), ("ff53", Keys::RIGHT), ("ffe1", Keys::JUMP), ("ffe2", Keys::JUMP)];
const SPACE: &str = "20";

const FRAMES_A_SECOND: u32 = 1000 / TICK_MILLIS;

/// How long a ninja is followed after a movie's end: all of a level's clock.
const LONGEST_COAST: u32 = 90 * FRAMES_A_SECOND;

/// Each marked start is played, so only this many are read. It is twice the number of N's own levels.
const MARKERS_READ: usize = 1000;

/// The member in which nv14_TAS's optimiser notes the level.
const OPTIMISER_NOTES: &str = "nv14_optimizer.json";

/// A libTAS movie.
#[derive(Clone, Debug)]
pub struct Movie {
    archive: Archive,
    /// The lines of `inputs` that are frames.
    inputs: String,
    /// The keys that are held in each frame.
    held: Vec<Keys>,
    /// Each frame that follows a press of Space. There is at least one.
    starts: Vec<usize>,
    /// Each frame that holds a key which N is not played with, and that key.
    ignored: Vec<(usize, u32)>,
    notes: Notes,
    /// The text of the marker at each start that has one.
    markers: BTreeMap<usize, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
struct Notes {
    level_id: Option<String>,
    level_record: Option<String>,
}

impl Movie {
    /// Reads a movie's file.
    pub fn read(bytes: &[u8]) -> Result<Movie, Remark> {
        let archive = Archive::unpack(bytes)?;
        let [inputs, config, editor, notes] =
            archive.texts(["inputs", "config.ini", "editor.ini", OPTIMISER_NOTES])?;
        let fault = |cause: &str| Remark::new("bad-input", cause);
        let inputs = inputs.ok_or(fault("this is no libTAS movie: it has no member `inputs`"))?;
        let frames = inputs.lines().filter(|line| line.starts_with('|'));
        let inputs: String = frames.flat_map(|line| [line.trim_end(), "\n"]).collect();
        check_length(inputs.lines().count() + 1)?;

        let (mut held, mut starts, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        let (usual_rate, mut had_space) = (rate_in(&config.unwrap_or_default()), false);
        for (frame, line) in inputs.lines().enumerate() {
            let rate = field(line, 'T').and_then(|rate| rate.split_once(':')).and_then(ratio);
            let rate = rate.or(usual_rate).filter(|_| !starts.is_empty());
            if let Some(rate) = rate.filter(|&rate| rate != f64::from(FRAMES_A_SECOND)) {
                return Err(fault(&format!(
                    "this movie has {rate} frames a second, and N's runs can only be read from one \
                     with {FRAMES_A_SECOND}"
                )));
            }
            let (mut keys, mut has_space) = (Keys::NONE, false);
            for symbol in field(line, 'K').unwrap_or_default().split(':') {
                match KEYS.iter().find(|(known, _)| symbol.eq_ignore_ascii_case(known)) {
                    Some(&(_, key)) => keys = keys | key,
                    None if symbol == SPACE => has_space = true,
                    None => ignored.extend(u32::from_str_radix(symbol, 16).map(|key| (frame, key))),
                }
            }
            held.push(keys);
            starts.extend((has_space && !had_space).then_some(frame + 1));
            had_space = has_space;
        }
        if starts.is_empty() {
            return Err(fault("this movie never presses Space, so no level starts in it"));
        }
        let notes = notes.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let editor = editor.unwrap_or_default();
        let all = markers(&editor);
        let marker = |&start: &usize| Some((start, marker_at(&all, start)?.1.into()));
        let markers = starts.iter().filter_map(marker).take(MARKERS_READ).collect();
        Ok(Movie { archive, inputs, held, starts, ignored, notes, markers })
    }

    /// The text of its level, if an optimiser has put that into it.
    pub fn level_text(&self) -> Option<&str> {
        self.notes.level_record.as_deref()
    }

    /// The number of its first level, such as `04-1`: by an optimiser's notes, by the name of its file,
    /// or by a marker where the level starts.
    pub fn level_number<'a>(&'a self, file_name: &'a str) -> Option<&'a str> {
        let clues = [self.notes.level_id.as_deref(), Some(file_name)];
        clues.into_iter().flatten().find_map(level_number).or(self.marked_number(self.starts[0]))
    }

    /// The number of the level that a marker at a start names.
    pub fn marked_number(&self, start: usize) -> Option<&str> {
        level_number(self.markers.get(&start)?)
    }

    /// The frames at which a run could start, in order. The first level's starts at the first.
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// The first of `starts` from which the level is won before Space is pressed again.
    pub fn winning_start(&self, starts: &[usize], fresh: &Machine) -> Option<usize> {
        let wins = |&start: &usize| {
            self.play(start..self.next_start(start), fresh).1.outcome() == Outcome::Won
        };
        starts.iter().copied().find(wins)
    }

    /// Where a level's run starts, if nothing else is known: where it wins, or else at the first start.
    pub fn start_of(&self, fresh: &Machine) -> usize {
        self.winning_start(&self.starts, fresh).unwrap_or(self.starts[0])
    }

    /// The run from a start: every frame after it, and as with a demo, one tick more. If the ninja then
    /// coasts to a win, the run lasts until that.
    pub fn run(&self, start: usize, fresh: &Machine) -> Reading {
        let (keys, end) = self.play(start..self.held.len(), fresh);
        let played = start..start + end.ticks() as usize;
        let warning = self.ignored.iter().find(|(frame, _)| played.contains(frame)).map(|&(frame, key)| {
            let letter = char::from_u32(key).filter(char::is_ascii_graphic);
            let name = letter.map_or(format!("with the keysym {key:x}"), |letter| format!("`{letter}`"));
            let message = format!(
                "frame {frame} holds the key {name}, which is ignored; only Left, Right and Shift are read"
            );
            Remark::new("movie-key", message)
        });
        Reading::new(Tape::Keys(keys), warning)
    }

    /// The frames that the run from a start takes: up to its win on the level that `fresh` plays, or
    /// else up to its last key before the next Space.
    pub fn frames(&self, start: usize, fresh: Option<&Machine>) -> Range<usize> {
        let end = fresh.map(|fresh| self.play(start..self.held.len(), fresh).1);
        let length = match end.filter(|end| end.outcome() == Outcome::Won) {
            Some(end) => crate::frames(&end),
            None => {
                let keys = &self.held[start..self.next_start(start)];
                keys.iter().rposition(|&keys| keys != Keys::NONE).map_or(0, |last| last + 1)
            }
        };
        start..self.held.len().min(start + length)
    }

    fn next_start(&self, start: usize) -> usize {
        let later = self.starts.partition_point(|&other| other <= start);
        self.starts.get(later).copied().unwrap_or(self.held.len())
    }

    /// The ticks of some frames, and the machine that has played them.
    fn play(&self, frames: Range<usize>, fresh: &Machine) -> (Vec<Keys>, Machine) {
        let (is_last, mut previous) = (frames.end == self.held.len(), Keys::NONE);
        let pressed = |held: &Keys| {
            previous = held.after(previous);
            previous
        };
        let mut keys: Vec<Keys> = self.held[frames].iter().map(pressed).collect();
        keys.push(previous);
        let mut end = fresh.clone();
        end.play(&keys);
        if is_last && end.outcome() == Outcome::Running {
            let mut coasted = end.clone();
            coasted.play(&[Keys::NONE; LONGEST_COAST as usize]);
            if coasted.outcome() == Outcome::Won {
                keys.resize(coasted.ticks() as usize, Keys::NONE);
                end = coasted;
            }
        }
        (keys, end)
    }
}

/// What follows the letter that a field of a frame starts with.
fn field(line: &str, letter: char) -> Option<&str> {
    line.split('|').find_map(|field| field.strip_prefix(letter))
}

/// The frames a second that `config.ini` gives.
fn rate_in(config: &str) -> Option<f64> {
    let value = |wanted| settings(config).find(|&(key, _)| key == wanted).map(|(_, value)| value);
    ratio((value("framerate_num")?, value("framerate_den").unwrap_or("1")))
}

fn ratio((numerator, denominator): (&str, &str)) -> Option<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    Some(number(numerator)? / number(denominator)?)
}

/// The key and the value of each marker's text, by its frame.
type Markers<'a> = HashMap<usize, (&'a str, &'a str)>;

fn markers(editor: &str) -> Markers<'_> {
    let section = editor.split_once("[markers]").unwrap_or_default().1;
    let texts: HashMap<_, _> = settings(section)
        .filter_map(|(key, text)| Some((key.strip_suffix("text")?, (key, text))))
        .collect();
    let marker = |(key, frame): (&str, &str)| {
        Some((frame.parse().ok()?, *texts.get(key.strip_suffix("frame")?)?))
    };
    settings(section).filter_map(marker).collect()
}

/// The marker at a start, or else on the Space before it.
fn marker_at<'a>(markers: &Markers<'a>, start: usize) -> Option<(&'a str, &'a str)> {
    markers.get(&start).or(markers.get(&start.saturating_sub(1))).copied()
}
