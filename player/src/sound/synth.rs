//! A small synthesiser: notes of a few waves that slide in pitch and fade away.

use std::f32::consts::TAU;

use super::Sound;

/// How long a note takes to swell, in seconds. A sudden start would click.
const ATTACK: f32 = 0.003;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    Triangle,
    /// With its corners rounded, since a true square is harsh.
    Square,
    /// Its pitch is how often it takes a new random level.
    Noise,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) wave: Wave,
    /// In milliseconds, like `length`.
    pub(super) start: u16,
    pub(super) length: u16,
    /// In hertz, at the start and at the end.
    pub(super) pitch: (f32, f32),
    pub(super) volume: f32,
}

pub(super) fn render(notes: &[Note]) -> Vec<f32> {
    let count = |millis: u16| usize::from(millis) * Sound::SAMPLE_RATE as usize / 1000;
    let end = notes.iter().map(|note| count(note.start) + count(note.length)).max();
    let mut samples = vec![0.0; end.unwrap_or(0)];
    for note in notes {
        note.add_to(&mut samples[count(note.start)..][..count(note.length)]);
    }
    samples
}

impl Note {
    fn add_to(&self, samples: &mut [f32]) {
        let (rate, length) = (Sound::SAMPLE_RATE as f32, samples.len() as f32);
        let (mut phase, mut random) = (0.0f32, 0x9e37_79b9_u32);
        let (mut from, mut to) = (0.0, 0.0);
        for (index, sample) in samples.iter_mut().enumerate() {
            let done = index as f32 / length;
            phase += (self.pitch.0 + (self.pitch.1 - self.pitch.0) * done) / rate;
            if phase >= 1.0 {
                phase = phase.fract();
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (from, to) = (to, random as i32 as f32 / i32::MAX as f32);
            }
            let level = match self.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
                Wave::Square => (3.0 * (phase * TAU).sin()).clamp(-1.0, 1.0) * 0.6,
                Wave::Noise => from + (to - from) * phase,
            };
            let envelope = (index as f32 / rate / ATTACK).min(1.0) * (1.0 - done) * (1.0 - done);
            *sample += level * envelope * self.volume;
        }
    }
}
