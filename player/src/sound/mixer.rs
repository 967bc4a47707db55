//! Several sounds at once, for a host whose device takes one stream of samples.

use super::Sound;

/// With more, a new sound takes the place of the oldest.
const MOST_VOICES: usize = 12;

/// Adds up the sounds that are playing.
#[derive(Debug)]
pub struct Mixer {
    /// By sound.
    samples: Vec<Vec<f32>>,
    /// Each with the samples of it that have been played, the oldest first.
    voices: Vec<(Sound, usize)>,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer {
            samples: Sound::ALL.iter().map(|sound| sound.samples()).collect(),
            voices: Vec::new(),
        }
    }
}

impl Mixer {
    /// Starts a sound.
    pub fn play(&mut self, sound: Sound) {
        if self.voices.len() == MOST_VOICES {
            self.voices.remove(0);
        }
        self.voices.push((sound, 0));
    }

    /// The next sample, from -1 to 1, at [`Sound::SAMPLE_RATE`].
    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0f32;
        self.voices.retain_mut(|(sound, played)| {
            let sample = self.samples[*sound as usize].get(*played);
            sum += sample.unwrap_or(&0.0);
            *played += 1;
            sample.is_some()
        });
        sum.clamp(-1.0, 1.0)
    }
}
