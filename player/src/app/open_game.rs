//! Keeping a dungeon's game after each command, on a page that may be closed with no question.

use mapc_replay::OpenGame;

use super::stage::{Credit, Stage};
use super::{App, catalogue};

/// What the book has of the dungeon's game on show.
pub(super) struct KeptGame {
    /// The run's revision when the book was last told of it.
    revision: u64,
    /// Whether the book could not take it.
    has_failed: bool,
}

impl KeptGame {
    pub(super) fn at(revision: u64) -> KeptGame {
        KeptGame { revision, has_failed: false }
    }
}

impl App {
    /// Whether closing the host now would lose commands that the player has typed in a dungeon.
    pub fn would_lose_game(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| {
            let is_kept =
                self.keeps_game(stage) && self.book.is_lasting() && !stage.kept_game.has_failed;
            stage.has_unsaved_game() && !is_kept
        })
    }

    /// Puts the game on show into the book, if it has changed. One that is won or not begun needs no
    /// keeping.
    pub(super) fn keep_open_game(&mut self) {
        let is_stale = |stage: &&Stage| stage.kept_game.revision != stage.run.revision();
        let Some(stage) = self.stage.as_ref().filter(is_stale) else { return };
        let is_open = stage.has_commands() && !stage.has_won() && !stage.run.tape().is_empty();
        let is_assisted = stage.credit == Credit::Assisted;
        self.set_open_game(is_open.then(|| OpenGame::new(stage.run.tape(), is_assisted)));
    }

    /// The player has agreed to drop the game on show.
    pub(super) fn forget_open_game(&mut self) {
        self.set_open_game(None);
    }

    fn set_open_game(&mut self, game: Option<OpenGame>) {
        let Some(stage) = self.stage.as_ref().filter(|stage| self.keeps_game(stage)) else {
            return;
        };
        let title = catalogue::name(&*self.library, stage.level);
        let kept = self.book.keep_open_game(stage.kept.level, &title, game);
        let Some(stage) = &mut self.stage else { return };
        let now = KeptGame { revision: stage.run.revision(), has_failed: kept.is_err() };
        if let (Err(error), false) = (kept, std::mem::replace(&mut stage.kept_game, now).has_failed)
        {
            self.announce(format!("The game is not kept: {error}"));
        }
    }

    /// A recording that has been taken over is kept as an edited run instead.
    fn keeps_game(&self, stage: &Stage) -> bool {
        self.options.is_page && stage.has_commands() && stage.recording.is_none()
    }
}
