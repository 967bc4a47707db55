//! All that a person sees, hears and presses in a mapc level.
//!
//! An [`App`] is the whole game: the list of levels, play and replay. It has no window, clock or
//! files. Its host hands it a [`Library`] of levels, [`Event`]s and the time that has passed, and
//! shows the [`Canvas`] that it draws. For a picture of one state there is [`Painter`], and for a
//! run [`screenshot`], [`animation`] and [`Video`].
//!
//! ```
//! use std::time::Duration;
//! use mapc_player::{App, Canvas, Event, Key, Options};
//!
//! # let source = mapc::Source::new("cave", "put player (2,2); put exit (2,3);");
//! # let pack = mapc::compile(&[source], &mapc::Options::default()).pack;
//! let mut options = Options::default();
//! options.level = Some(0);
//! let mut app = App::new(Box::new(pack), options);
//!
//! // A host does this for each frame.
//! app.handle(Event::Down(Key::Right));
//! app.advance(Duration::from_millis(16));
//! let mut canvas = Canvas::new(400, 300);
//! app.draw(&mut canvas);
//!
//! assert_eq!(app.machine().map(|machine| machine.ticks()), Some(1));
//! assert_eq!(canvas.rgba().len(), 400 * 300 * 4);
//! ```

mod action;
mod app;
mod camera;
mod canvas;
mod event;
mod fonts;
mod games;
mod host;
mod keyboard;
mod overlay;
mod picture;
mod run;
mod settings;
mod sound;
mod text;

pub use action::Action;
pub use app::{
    App, Caption, Card, Device, EpisodeCard, Help, KeyGroup, Medal, Mood, NamedRun, Options,
};
pub use camera::{Camera, Placement};
pub use canvas::{Canvas, Point};
pub use event::{Event, Key};
#[cfg(feature = "shaper")]
pub use fonts::FontFinder;
pub use fonts::Fonts;
pub use games::closeup::CloseUp;
pub use games::dungeon::{Answer, Conversation, Tone};
pub use host::{
    Arcade, Library, Listing, Order, Preferences, Recorder, SaveError, Saves, Severity, Shelf,
};
pub use mapc_replay::{Bests, Record, Storage, Tape, Win};
pub use picture::{Annotations, Painter, PictureOptions, Video, animation, screenshot};
pub use settings::Settings;
pub use sound::{Mixer, Sound};
