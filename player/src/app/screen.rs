//! Putting the window's picture together.

use super::App;
use super::keys::{COMMON_HELP, REPLAY_HELP, TYPING_HELP};
use super::overlay::{self, Overlay};
use super::picker;
use super::stage::{Phase, Stage};
use crate::canvas::Canvas;

impl App {
    /// What is going on, in words that a screen reader or a script can get at.
    pub fn title(&self) -> String {
        let Some(stage) = &self.stage else { return "maprun".into() };
        let state = match stage.phase {
            Phase::GaveUp => " (gave up)".into(),
            _ if stage.is_over() || stage.has_won() => {
                format!(" ({})", stage.run.machine().outcome().name())
            }
            Phase::Paused => " (paused)".into(),
            _ => String::new(),
        };
        let name = picker::name(&*self.library, stage.level);
        format!("{name}{state} - maprun")
    }

    /// Draws everything, at the canvas's size.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.has_changed = false;
        match &mut self.stage {
            Some(stage) => stage.draw(canvas),
            None => self.has_changed = !self.picker.draw(canvas, &*self.library),
        }
        overlay::over(canvas, |overlay| {
            match &self.stage {
                Some(stage) if stage.run.game.tick_length().is_none() => overlay.spare_the_prompt(),
                _ => {}
            }
            if let Some(stage) =
                self.stage.as_ref().filter(|stage| stage.recording.is_some() && !stage.takes_text())
            {
                overlay.timeline(stage);
            }
            if self.shows_diagnostics {
                overlay.diagnostics(&self.library.diagnostics());
            }
            if let Some((notice, _)) = &self.notice {
                overlay.pill(notice, overlay::ACCENT);
            }
            match &self.stage {
                _ if self.shows_help => overlay.help(&self.help()),
                Some(stage) => self.draw_banner(stage, overlay),
                None => {}
            }
        });
    }

    fn draw_banner(&self, stage: &Stage, overlay: &mut Overlay) {
        let leave = if self.library.len() > 1 { "Esc levels" } else { "Esc quit" };
        if let Some(ending) = stage.ending() {
            let has_next = stage.has_won() && stage.level + 1 < self.library.len();
            let go = if has_next { "Space next level · R again" } else { "Space again" };
            let tint = if stage.has_won() { overlay::GOOD } else { overlay::BAD };
            overlay.banner(&ending.title, tint, &ending.detail, &format!("{go} · {leave}"));
        } else if stage.phase == Phase::Paused && !stage.run.has_input() {
            let keys = format!("Space go on · R again · {leave}");
            match stage.run.game.tick_length() {
                // Out of the way, for whoever plays a tick at a time.
                Some(_) => overlay.pill(&format!("Paused · {keys}"), overlay::ACCENT),
                None => overlay.banner("Paused", overlay::TEXT, "", &keys),
            }
        } else if stage.phase == Phase::Ready {
            overlay.pill("An arrow key or Space starts · F1 lists the keys", overlay::TEXT);
        }
    }

    fn help(&self) -> Vec<&'static [(&'static str, &'static str)]> {
        match &self.stage {
            None => vec![picker::HELP],
            Some(stage) if stage.is_replaying() => vec![REPLAY_HELP, &COMMON_HELP[2..]],
            Some(stage) if stage.takes_text() => vec![TYPING_HELP],
            Some(stage) => vec![stage.run.game.help(), COMMON_HELP],
        }
    }
}
