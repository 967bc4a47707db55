//! A whole run as frames and sound in real time, for a host to hand to an encoder.

use std::time::Duration;

use mapc_replay::{Tape, is_over};
use mapc_vm::Machine;

use super::{Film, PictureOptions, legend};
use crate::canvas::Canvas;
use crate::sound::{Mixer, Sound};

/// A longer tick is divided among several frames.
const LONGEST_FRAME: Duration = Duration::from_millis(40);

/// How long slower ghosts may play on when the run is over.
const OVERTIME: Duration = Duration::from_secs(10);

/// The last picture stays for at least this long, which is longer than any sound.
const CLOSING: Duration = Duration::from_secs(2);

const LONGEST_MINUTES: u64 = 60;

/// The frames and the sound of a run. The first frame shows the start, and then every tick has the same
/// number of frames. A tick's sounds begin with its first frame.
pub struct Video {
    film: Film,
    /// The strip below the picture, if there are ghosts.
    legend: Option<Canvas>,
    /// The ticks of the run.
    ticks: usize,
    /// The same, with those in which only ghosts play on.
    moving_ticks: usize,
    frames_a_tick: usize,
    /// The frame that is on the film's canvas.
    drawn: Option<usize>,
}

impl Video {
    /// A video of the first `ticks` ticks of `tape`, played on a machine that has not started. It
    /// fails if the run lasts more than an hour.
    pub fn new(
        fresh: &Machine,
        tape: &Tape,
        ticks: usize,
        options: &PictureOptions,
    ) -> Result<Video, String> {
        let mut film = Film::new(fresh, tape, options);
        let ticks_in =
            |time: Duration| (time.as_millis() / film.tick_length().as_millis()) as usize;
        let (most, overtime) =
            (ticks_in(Duration::from_secs(60 * LONGEST_MINUTES)), ticks_in(OVERTIME));
        if ticks > most {
            return Err(format!(
                "a video lasts at most {LONGEST_MINUTES} minutes, which is {most} ticks of this game, \
                 and this run has {ticks}"
            ));
        }
        film.run.seek(ticks);
        let (ticks, is_decided) = (film.run.position(), is_over(film.run.machine()));
        let slowest =
            film.run.ghosts().iter().map(|ghost| ghost.len()).max().filter(|_| is_decided);
        let moving_ticks = slowest.map_or(ticks, |slowest| slowest.clamp(ticks, ticks + overtime));

        // A new film, since the seek has left its traces in the game. Encoders want even sides.
        film = Film::new(fresh, tape, options);
        film.size = (film.size.0.next_multiple_of(2), film.size.1.next_multiple_of(2));
        film.canvas = Canvas::with_fonts(film.size.0, film.size.1, &options.fonts);
        let legend = legend::below(&film.canvas, film.run.ghosts());
        let frames_a_tick = film.tick_length().as_millis().div_ceil(LONGEST_FRAME.as_millis());
        let frames_a_tick = frames_a_tick as usize;
        Ok(Video { film, legend, ticks, moving_ticks, frames_a_tick, drawn: None })
    }

    /// The width and the height in pixels. Both are even.
    pub fn size(&self) -> (u32, u32) {
        let (width, height) = self.film.size;
        (width, height + self.legend.as_ref().map_or(0, |legend| legend.size().1 as u32))
    }

    /// The time from frame to frame.
    pub fn frame_length(&self) -> Duration {
        self.film.tick_length() / self.frames_a_tick as u32
    }

    /// How many frames there are.
    pub fn frames(&self) -> usize {
        let closing = CLOSING.as_micros().div_ceil(self.frame_length().as_micros()) as usize;
        1 + self.moving_ticks * self.frames_a_tick + closing
    }

    /// The RGBA bytes of a frame, as its upper and its lower rows. Frames are quickest in order.
    pub fn frame(&mut self, frame: usize) -> [&[u8]; 2] {
        let mut frame = frame.min(self.moving_ticks * self.frames_a_tick);
        let tick = frame.div_ceil(self.frames_a_tick);
        // Nothing moves between two of a dungeon's commands, nor is it smoothed in overtime.
        if self.film.run.game.tick_length().is_none() || tick > self.ticks {
            frame = tick * self.frames_a_tick;
        }
        if self.drawn.replace(frame) != Some(frame) {
            let to_come = tick * self.frames_a_tick - frame;
            self.draw(tick, 1.0 - to_come as f32 / self.frames_a_tick as f32);
        }
        [self.film.canvas.rgba(), self.legend.as_ref().map_or(&[], Canvas::rgba)]
    }

    fn draw(&mut self, tick: usize, fraction: f32) {
        let (film, own_tick) = (&mut self.film, tick.min(self.ticks));
        if film.run.position() != own_tick {
            film.run.seek(own_tick);
        }
        film.run.lead_ghosts_to(tick);
        film.draw(fraction);
    }

    /// One channel of samples from -1 to 1, at [`Sound::SAMPLE_RATE`], for as long as the frames last.
    pub fn sound(&self) -> impl Iterator<Item = f32> {
        let (mut machine, mut mixer) = (self.film.run.fresh().clone(), Mixer::default());
        machine.record_events(true);
        let samples_a_frame =
            (self.frame_length().as_micros() * u128::from(Sound::SAMPLE_RATE) / 1_000_000) as usize;
        (0..self.frames() * samples_a_frame).map(move |sample| {
            let tick = machine.ticks() as usize;
            if tick < self.ticks && sample == (1 + tick * self.frames_a_tick) * samples_a_frame {
                machine.tick(self.film.run.tape().input(tick, &machine));
                // As in the window, a tick makes each sound only once.
                let is_made =
                    |sound: &&Sound| Sound::of_last_tick(&machine).any(|it| it == **sound);
                Sound::ALL.iter().filter(is_made).for_each(|&sound| mixer.play(sound));
            }
            mixer.next_sample()
        })
    }
}
