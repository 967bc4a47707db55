//! What the title screen offers: the bundled levels, and new ones from the generator.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::time::{SystemTime, UNIX_EPOCH};

use mapc::Source;
use mapc_examples::PARTS;
use mapc_generator::{Error, Game, Generated, Series};
use mapc_host::console::tell;
use mapc_player::{Arcade, Library, Order, Shelf};
use mapc_vm::Rules;

use super::library::Files;
use crate::files::Reader;
use crate::generate;

const EXAMPLES: (&str, &str) =
    ("Examples", "The levels of the manual, with NReality's mods among them.");

const MADE: &str = "Your new levels";

#[derive(Clone)]
pub(super) struct Bundled {
    /// The user's data folder, for new levels and saved games. It may not exist yet.
    pub(super) home: Option<PathBuf>,
}

impl Bundled {
    /// Where each new level is kept, with its win.
    fn folder(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join("generated"))
    }

    /// No dungeon is saved into its source. That would make it another level, and the game that the
    /// player keeps after each command would be lost.
    fn shelve(&self, files: Files) -> Box<dyn Library> {
        Box::new(Files { saves: self.home.as_ref().map(|home| home.join("saves")), ..files })
    }

    fn made(&self) -> Option<PathBuf> {
        self.folder().filter(|it| it.read_dir().is_ok_and(|mut files| files.next().is_some()))
    }
}

impl Arcade for Bundled {
    fn shelves(&self) -> Vec<Shelf> {
        let shelf = |name: &str, blurb: String| Shelf { name: name.into(), blurb };
        let campaign = PARTS
            .iter()
            .map(|it| shelf(it.name, format!("{}\nMost of these levels are generated.", it.blurb)));
        let made =
            self.made().map(|folder| shelf(MADE, format!("They are kept in {}", folder.display())));
        campaign.chain([shelf(EXAMPLES.0, EXAMPLES.1.into())]).chain(made).collect()
    }

    fn open(&self, shelf: usize) -> Box<dyn Library> {
        let files = match PARTS.get(shelf) {
            Some(part) => Files::bundled(part.name, part.files()),
            None if shelf == PARTS.len() => Files::bundled(EXAMPLES.0, mapc_examples::files()),
            None => on_disk(self.folder().as_slice()).unwrap_or_else(|| Files::bundled(MADE, [])),
        };
        self.shelve(files)
    }

    fn order(&self, rules: Rules, difficulty: u8) -> Box<dyn Order> {
        let game = match rules {
            Rules::Cave => Game::Cave,
            Rules::Dungeon => Game::Dungeon,
            _ => Game::N,
        };
        // It also starts the files' names, which puts them in the order in which they were made.
        let seed =
            SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64);
        let (sender, made) = mpsc::channel();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let host = is_cancelled.clone();
        let make = move || {
            let level =
                Series::new(game, Some(difficulty), seed).and_then(|it| it.generate(0, &*host));
            // Nobody may be waiting for it any more.
            let _ = sender.send(level);
        };
        // A thread that cannot be started drops the sender, which the order then tells of.
        let _ = std::thread::Builder::new().spawn(make);
        Box::new(Making { game, seed, arcade: self.clone(), made, is_cancelled })
    }
}

fn on_disk(paths: &[PathBuf]) -> Option<Files> {
    let reader = Reader::default();
    let levels = reader.levels(paths).ok()?.into();
    Some(Files { levels, reader: Some(reader), title: Some(MADE.into()), ..Files::default() })
}

struct Making {
    game: Game,
    seed: u64,
    arcade: Bundled,
    made: Receiver<Result<Generated, Error>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Making {
    /// A level that cannot be kept can still be played.
    fn keep(&self, level: &Generated) -> Files {
        let name =
            PathBuf::from(format!("{}-{}.{}", self.seed, level.stem(), self.game.extension()));
        let kept = self.arcade.folder().and_then(|folder| {
            // If the folder cannot be made, writing says so.
            let _ = std::fs::create_dir_all(&folder);
            let source = folder.join(&name);
            let written = generate::write_with_win(&source, level);
            written.map_err(|failure| tell(format_args!("warning: {failure}"))).ok()?;
            on_disk(&[source.with_extension("input"), source])
        });
        kept.unwrap_or_else(|| {
            let win = Source::new(name.with_extension("input"), &*level.win.text);
            Files::in_memory(MADE, vec![Source::new(name, &*level.source), win])
        })
    }
}

impl Order for Making {
    fn poll(&mut self) -> Poll<Result<Box<dyn Library>, String>> {
        Poll::Ready(match self.made.try_recv() {
            Err(TryRecvError::Empty) => return Poll::Pending,
            Err(TryRecvError::Disconnected) => Err("the generator could not be run".into()),
            Ok(Err(error)) => Err(error.to_string()),
            Ok(Ok(level)) => Ok(self.arcade.shelve(self.keep(&level))),
        })
    }
}

impl Drop for Making {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}
