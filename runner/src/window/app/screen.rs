//! Putting the window's picture together.

use mapc::console::{counted, name_of};
use mapc::{Diagnostic, Severity, Source};

use super::App;
use super::keys::{COMMON_HELP, REPLAY_HELP, TYPING_HELP};
use crate::canvas::Canvas;
use crate::window::overlay::{self, Overlay};
use crate::window::picker;
use crate::window::stage::{Phase, Stage};

/// More would cover the level.
const DIAGNOSTICS_SHOWN: usize = 4;

impl App {
    /// What is going on, in words that a screen reader or a script can get at.
    pub(in crate::window) fn title(&self) -> String {
        let Some(stage) = &self.stage else { return "maprun".into() };
        let state = match stage.phase {
            Phase::GaveUp => " (gave up)".into(),
            _ if stage.is_over() || stage.has_won() => {
                format!(" ({})", stage.run.machine().outcome().name())
            }
            Phase::Paused => " (paused)".into(),
            _ => String::new(),
        };
        let name = self.shelf.entries.get(stage.level).map_or(String::new(), |entry| entry.name());
        format!("{name}{state} - maprun")
    }

    pub(in crate::window) fn draw(&mut self, canvas: &mut Canvas) {
        self.has_changed = false;
        match &mut self.stage {
            Some(stage) => stage.draw(canvas),
            None => self.has_changed = !self.picker.draw(canvas, &self.shelf),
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
                overlay.diagnostics(&self.diagnostics());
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
        let leave = if self.shelf.entries.len() > 1 { "Esc levels" } else { "Esc quit" };
        if let Some(ending) = stage.ending() {
            let has_next = stage.has_won() && stage.level + 1 < self.shelf.entries.len();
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
            Some(stage) if stage.takes_text() => vec![stage.run.game.help(), TYPING_HELP],
            Some(stage) => vec![stage.run.game.help(), COMMON_HELP],
        }
    }

    /// The gravest few of the file's diagnostics.
    pub(in crate::window) fn diagnostics(&self) -> Vec<(Severity, String)> {
        let Some((file, source)) =
            self.shelf.file.as_ref().and_then(|file| Some((file, file.source()?)))
        else {
            return Vec::new();
        };
        let build = &file.build;
        let of = |severity| build.diagnostics.iter().filter(move |one| one.severity == severity);
        let gravest = [Severity::Error, Severity::Warning, Severity::Note].into_iter().flat_map(of);
        let mut lines: Vec<_> = gravest
            .take(DIAGNOSTICS_SHOWN)
            .map(|one| (one.severity, describe(one, source)))
            .collect();
        let hidden = (build.errors + build.warnings + build.notes).saturating_sub(lines.len());
        if hidden > 0 {
            let rest = format!(
                "{}: `mapc check {}`",
                counted(hidden, "more message"),
                name_of(&file.path)
            );
            lines.push((Severity::Note, rest));
        }
        lines
    }
}

fn describe(diagnostic: &Diagnostic, source: &Source) -> String {
    let place = diagnostic.labels.first().map_or(String::new(), |label| {
        let (line, column) = source.position(label.span.start);
        format!("line {line}, column {column}: ")
    });
    let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!(" → {hint}"));
    format!("{place}{}{hint}", diagnostic.message)
}
