//! Pictures of a state or of a run, made with no [`App`](crate::App).

mod animation;
mod annotations;
mod legend;
mod painter;
mod video;

use std::time::Duration;

use mapc_replay::Tape;
use mapc_vm::Machine;
use mapc_vm::dungeon::Language;

use crate::camera::{Camera, Placement};
use crate::canvas::Canvas;
use crate::fonts::Fonts;
use crate::games::{Context, Marks};
use crate::overlay;
use crate::run::RunView;

pub use animation::animation;
pub use annotations::Annotations;
pub use painter::Painter;
pub use video::Video;

/// How long a dungeon's command is shown.
const TIME_TO_READ_A_REPLY: Duration = Duration::from_millis(1200);

/// However long an aftermath is, a GIF's or a video's last picture stays for this long.
const LAST_LOOK: Duration = Duration::from_millis(750);

/// How a run is drawn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Shows all of the level, as its author would want to see it.
    pub whole: bool,
    /// Other runs of the level, each with its name, to be drawn faintly beside this one.
    pub ghosts: Vec<(String, Tape)>,
    /// The language of a dungeon's own messages, if not its author's.
    pub language: Option<Language>,
    /// What its words are drawn with.
    pub fonts: Fonts,
}

/// A PNG file of the state after `ticks` ticks of `tape`, played on a machine that has not started.
pub fn screenshot(
    fresh: &Machine,
    tape: &Tape,
    ticks: usize,
    options: &PictureOptions,
) -> Result<Vec<u8>, String> {
    let mut film = Film::new(fresh, tape, options);
    let (width, height) = film.size;
    let rgb = film.frame(ticks).rgb();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder
        .add_text_chunk("Software".into(), mapc_media::SOFTWARE.into())
        .and_then(|()| encoder.write_header()?.write_image_data(&rgb));
    written.map_err(|error| format!("cannot make the screenshot: {error}"))?;
    Ok(bytes)
}

/// A run, and a canvas of the right size to draw its ticks on.
struct Film {
    run: RunView,
    is_whole: bool,
    size: (u32, u32),
    canvas: Canvas,
}

impl Film {
    fn new(fresh: &Machine, tape: &Tape, options: &PictureOptions) -> Film {
        let context = Context { language: options.language, ..Context::default() };
        let mut run = RunView::new(fresh.clone(), context, tape.clone());
        run.set_ghosts(options.ghosts.clone());
        while !options.ghosts.is_empty() && run.look_ahead() {}
        let size = if options.whole { run.game.extent(fresh).size() } else { run.game.size() };
        Film {
            run,
            is_whole: options.whole,
            size,
            canvas: Canvas::with_fonts(size.0, size.1, &options.fonts),
        }
    }

    fn tick_length(&self) -> Duration {
        self.run.game.tick_length().unwrap_or(TIME_TO_READ_A_REPLY)
    }

    /// How long things go on moving after the tick that the run is at.
    fn aftermath(&self) -> Duration {
        self.run.game.aftermath(self.run.machine())
    }

    fn frame(&mut self, tick: usize) -> &Canvas {
        self.run.seek(tick);
        self.draw(1.0, Duration::ZERO);
        &self.canvas
    }

    /// Draws the run's last tick or its aftermath as part of a moving picture, which leaves out the
    /// pose in which a screenshot sums the end up.
    fn draw_after(&mut self, time: Duration) {
        self.draw(1.0, time.max(Duration::from_nanos(1)).min(self.aftermath()));
    }

    /// Draws the moment that lies a fraction of the way through the run's last tick, or after it.
    fn draw(&mut self, fraction: f32, since_end: Duration) {
        let placement = self.placement();
        self.run.draw(&mut self.canvas, (fraction, since_end), Marks::default(), placement);
        overlay::over(&mut self.canvas, |overlay| overlay.splits(&self.run));
    }

    /// Where the level is on the canvas, if all of it is shown.
    fn placement(&self) -> Option<Placement> {
        let extent = self.is_whole.then(|| self.run.game.extent(self.run.machine()));
        extent.map(|extent| extent.place(self.canvas.area(), Camera::default()))
    }
}
