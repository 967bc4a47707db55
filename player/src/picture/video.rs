//! A whole run as frames and sound in real time, for a host to hand to an encoder.

use std::time::Duration;

use mapc_replay::{Tape, is_over};
use mapc_vm::Machine;

use super::{Film, LAST_LOOK, PictureOptions, legend};
use crate::canvas::Canvas;
use crate::sound::{Mixer, Sound};

/// A longer tick is divided among several frames.
const LONGEST_FRAME: Duration = Duration::from_millis(40);

/// How long slower ghosts may play on when the run is over.
const OVERTIME: Duration = Duration::from_secs(10);

/// The video goes on for at least this long after the last tick, which is longer than any sound.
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
    aftermath: Duration,
    frames_a_tick: usize,
    /// The run's frame and the ghosts' tick that are on the film's canvas.
    drawn: Option<(usize, usize)>,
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
        let aftermath = film.aftermath();

        // A new film, since the seek has left its traces in the game. Encoders want even sides.
        film = Film::new(fresh, tape, options);
        film.size = (film.size.0.next_multiple_of(2), film.size.1.next_multiple_of(2));
        film.canvas = Canvas::with_fonts(film.size.0, film.size.1, &options.fonts);
        let legend = legend::below(&film.canvas, film.run.ghosts());
        let frames_a_tick = film.tick_length().as_millis().div_ceil(LONGEST_FRAME.as_millis());
        let frames_a_tick = frames_a_tick as usize;
        Ok(Video { film, legend, ticks, moving_ticks, aftermath, frames_a_tick, drawn: None })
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
        let closing = self.moving_ticks * self.frames_a_tick + self.frames_in(CLOSING);
        1 + closing
            .max(self.ticks * self.frames_a_tick + self.frames_in(self.aftermath + LAST_LOOK))
    }

    fn frames_in(&self, time: Duration) -> usize {
        time.as_micros().div_ceil(self.frame_length().as_micros()) as usize
    }

    /// The RGBA bytes of a frame, as its upper and its lower rows. Frames are quickest in order.
    pub fn frame(&mut self, frame: usize) -> [&[u8]; 2] {
        let end = self.ticks * self.frames_a_tick;
        let mut own = frame.min(end + self.frames_in(self.aftermath));
        // Nothing moves between two of a dungeon's commands, nor are ghosts smoothed in overtime.
        if self.film.run.game.tick_length().is_none() {
            own = own.next_multiple_of(self.frames_a_tick);
        }
        let ghosts_tick = frame.div_ceil(self.frames_a_tick).min(self.moving_ticks);
        if self.drawn.replace((own, ghosts_tick)) != Some((own, ghosts_tick)) {
            self.draw(own, ghosts_tick);
        }
        [self.film.canvas.rgba(), self.legend.as_ref().map_or(&[], Canvas::rgba)]
    }

    fn draw(&mut self, frame: usize, ghosts_tick: usize) {
        let (frame_length, film) = (self.frame_length(), &mut self.film);
        let tick = frame.div_ceil(self.frames_a_tick).min(self.ticks);
        if film.run.position() != tick {
            film.run.seek(tick);
        }
        film.run.lead_ghosts_to(ghosts_tick);
        match frame.checked_sub(self.ticks * self.frames_a_tick) {
            Some(past_end) => film.draw_after(frame_length * past_end as u32),
            None => {
                let to_come = (tick * self.frames_a_tick - frame) as f32;
                film.draw(1.0 - to_come / self.frames_a_tick as f32, Duration::ZERO);
            }
        }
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
