//! The words that lie over a level: an end screen, a pause, or a hint of what to do next.

use mapc_media::printable;
use mapc_vm::dungeon::Message;

use super::App;
use super::stage::{Credit, Phase, Stage};
use crate::action::Action;
use crate::games::Ending;

/// Any of its lines may be empty. With no title it is only a hint, which stays out of the way.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    /// Two or three words.
    pub title: String,
    /// What the run came to.
    pub detail: String,
    /// How that compares with the player's bests.
    pub remark: String,
    /// What the player can do now.
    pub hint: String,
    /// What sort of news it is.
    pub mood: Mood,
}

/// What sort of news a [`Caption`] brings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Mood {
    /// None.
    #[default]
    Plain,
    /// The game is paused.
    Paused,
    /// The level is won.
    Good,
    /// The run has ended without a win.
    Bad,
}

impl Caption {
    fn hint(hint: String, mood: Mood) -> Caption {
        Caption { hint, mood, ..Caption::default() }
    }
}

impl App {
    /// The words over the level in play, if it has any now.
    pub fn caption(&self) -> Option<Caption> {
        let stage = self.stage.as_ref().filter(|_| !self.editor.is_open)?;
        if let Some(ending) = stage.ending() {
            Some(self.end_screen(stage, ending))
        } else if stage.phase == Phase::Paused && !stage.is_replaying() {
            Some(self.pause_screen(stage))
        } else if stage.phase == Phase::Ready {
            let verb = if stage.run.position() == 0 { "starts" } else { "plays on" };
            let [go, help] = [Action::Continue, Action::Help].map(|action| self.key(action));
            let hint = match self.device.is_touched {
                true => format!("A touch on an arrow {verb}"),
                false => format!("A move or {go} {verb} · {help} lists the keys"),
            };
            Some(Caption::hint(hint, Mood::Plain))
        } else if stage.has_commands() && stage.has_won() {
            // A dungeon plays on after its win, and the author's own last words may not tell of it.
            Some(Caption::hint(printable(&stage.say(Message::Won, "")).into(), Mood::Good))
        } else if stage.credit == Credit::Assisted && stage.speed() < 1.0 && !stage.is_replaying() {
            Some(Caption::hint(format!("Slow motion ×{}", stage.speed()), Mood::Plain))
        } else {
            None
        }
    }

    fn end_screen(&self, stage: &Stage, Ending { title, detail }: Ending) -> Caption {
        let [go, again, rewind] =
            [Action::Continue, Action::Restart, Action::Rewind].map(|action| self.key(action));
        let has_next = stage.has_won() && stage.level + 1 < self.library.len();
        let hint = match (self.device.is_touched, has_next) {
            (true, true) => "Continue goes to the next level".into(),
            (true, false) => "Continue plays it again".into(),
            (false, true) => format!("{go} next level · {again} again"),
            (false, false) if stage.has_won() => format!("{go} again"),
            (false, false) => format!("{go} again · {rewind} rewind"),
        };
        Caption {
            title,
            detail,
            remark: self.standing.as_ref().map(|it| it.remark.clone()).unwrap_or_default(),
            hint: hint + &self.way_out(stage),
            mood: if stage.has_won() { Mood::Good } else { Mood::Bad },
        }
    }

    fn pause_screen(&self, stage: &Stage) -> Caption {
        let paused = stage.say(Message::Paused, "Paused");
        let (resume, restart) =
            (stage.say(Message::KeyResume, "go on"), stage.say(Message::KeyRestart, "again"));
        let [go, again] = [Action::Continue, Action::Restart].map(|action| self.key(action));
        let hint = match self.device.is_touched {
            true => format!("▷ {resume}"),
            false => format!("{go} {resume} · {again} {restart}{}", self.way_out(stage)),
        };
        match stage.has_commands() {
            true => Caption { title: paused, ..Caption::hint(hint, Mood::Paused) },
            // Out of the way, for whoever plays a tick at a time.
            false => Caption::hint(format!("{paused} · {hint}"), Mood::Paused),
        }
    }

    /// The end of a hint, which tells how to leave the level.
    fn way_out(&self, stage: &Stage) -> String {
        let back = self.key(Action::Back);
        match self.library.len() {
            _ if self.device.is_touched => String::new(),
            0 | 1 if !self.options.can_quit => String::new(),
            0 | 1 => format!(" · {back} {}", stage.say(Message::KeyQuit, "quit")),
            _ => format!(" · {back} {}", stage.say(Message::KeyLevels, "levels")),
        }
    }

    fn key(&self, action: Action) -> String {
        self.options.settings.label(action).to_string()
    }
}
