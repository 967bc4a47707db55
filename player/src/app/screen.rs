//! Putting the picture together.

use mapc_vm::dungeon::Message;

use super::overlay::{self, ACCENT, BAD, DIM, GOOD, Overlay, TEXT};
use super::stage::{Credit, Phase, Stage};
use super::timeline::{self, Timeline};
use super::{App, catalogue};
use crate::action::Action;
use crate::canvas::Canvas;
use crate::games::Marks;

impl App {
    /// What is going on, in words that a screen reader or a script can get at.
    pub fn title(&self) -> String {
        let Some(stage) = &self.stage else {
            return format!("{} - maprun", self.catalogue.totals(&*self.library));
        };
        let state = match stage.phase {
            Phase::GaveUp => " (gave up)".into(),
            _ if stage.is_over() || stage.has_won() => {
                format!(" ({})", stage.run.machine().outcome().name())
            }
            Phase::Paused => " (paused)".into(),
            _ => String::new(),
        };
        format!("{}{state} - maprun", catalogue::name(&*self.library, stage.level))
    }

    /// Draws everything, at the canvas's size.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.has_changed = false;
        if self.stage.is_some() {
            self.draw_level(canvas);
        } else {
            self.has_changed =
                !self.picker.draw(canvas, &*self.library, &self.catalogue, &self.options.settings);
        }
        self.timeline = Timeline::default();
        overlay::over(canvas, |overlay| {
            self.draw_timeline(overlay);
            if self.stage.as_ref().is_some_and(Stage::has_commands) && !self.editor.is_open {
                overlay.spare_the_prompt();
            }
            if self.options.shows_diagnostics {
                overlay.diagnostics(&self.library.diagnostics());
            }
            if let Some((notice, _)) = &self.notice {
                overlay.pill(notice, ACCENT);
            }
            self.yes_button = None;
            match (&self.stage, self.question()) {
                (stage, _) if self.shows_help => {
                    let closing = "Any key closes this";
                    let closing = stage
                        .as_ref()
                        .map_or(closing.into(), |stage| stage.say(Message::KeyClose, closing));
                    overlay.help(&self.help(), &closing);
                }
                (Some(stage), Some(question)) => {
                    let yes =
                        format!("{}  {}", self.yes_key().label(), stage.say(Message::Yes, ""));
                    let no = format!("Esc  {}", stage.say(Message::No, ""));
                    self.yes_button = Some(overlay.question(&question, &yes, &no));
                }
                (Some(stage), None) => {
                    self.draw_banner(stage, overlay);
                    if let Some(pixel) = self.pointer.filter(|_| self.grip.is_none()) {
                        overlay.label(&self.overview.describe(stage, pixel), pixel);
                    }
                }
                (None, _) => {}
            }
        });
    }

    /// The level and what belongs to its moment, above the editor if that is open.
    fn draw_level(&mut self, canvas: &mut Canvas) {
        let Some(stage) = &mut self.stage else { return };
        let marks = Marks {
            path: self.shows_inspector || self.editor.is_open,
            insides: self.shows_inspector,
        };
        let (width, height) = canvas.size();
        let taken = if self.editor.is_open { timeline::editor_height(stage) } else { 0.0 };
        let keys = &self.options.settings;
        let hint = format!(
            "wheel zooms · drag pans · {} closes",
            keys.keys(Action::Whole).last().map_or("", |key| key.label())
        );
        canvas.clear(overlay::PANEL);
        canvas.clipped(
            (0.0, 0.0, width, height - taken * overlay::scale((width, height))),
            |canvas| match self.overview.is_on {
                true => self.overview.draw(canvas, stage, marks, &hint),
                false => stage.run.draw(canvas, stage.fraction(), marks, None),
            },
        );
        overlay::over(canvas, |overlay| {
            overlay.splits(&stage.run);
            if self.shows_inspector {
                overlay.inspector(stage.run.machine());
            }
        });
    }

    fn draw_timeline(&mut self, overlay: &mut Overlay) {
        let Some(stage) = &self.stage else { return };
        let is_at_rest = stage.phase == Phase::Paused || stage.run.has_input();
        let is_wanted = stage.recording.is_some() || (is_at_rest && !stage.run.tape().is_empty());
        if self.editor.is_open || (is_wanted && (stage.is_replaying() || !stage.has_commands())) {
            self.timeline.draw_bar(overlay, stage, &self.options.settings, self.editor.is_open);
        }
        if self.editor.is_open {
            self.timeline.draw_grid(overlay, stage, &self.editor);
        }
    }

    fn draw_banner(&self, stage: &Stage, overlay: &mut Overlay) {
        let key = |action| self.options.settings.label(action);
        let (go, again, back) = (key(Action::Continue), key(Action::Restart), key(Action::Back));
        let leave = match self.library.len() {
            0 | 1 if !self.options.can_quit => String::new(),
            0 | 1 => format!(" · {back} {}", stage.say(Message::KeyQuit, "quit")),
            _ => format!(" · {back} {}", stage.say(Message::KeyLevels, "levels")),
        };
        if self.editor.is_open {
            return;
        }
        if let Some(ending) = stage.ending() {
            let keys = match stage.has_won() {
                true if stage.level + 1 < self.library.len() => {
                    format!("{go} next level · {again} again")
                }
                true => format!("{go} again"),
                false => format!("{go} again · {} rewind", key(Action::Rewind)),
            };
            let remark = self.standing.as_ref().map_or("", |standing| &standing.remark);
            let lines =
                [(&*ending.detail, TEXT), (remark, ACCENT), (&format!("{keys}{leave}"), DIM)];
            overlay.banner(&ending.title, if stage.has_won() { GOOD } else { BAD }, &lines);
        } else if stage.phase == Phase::Paused && !stage.is_replaying() {
            let paused = stage.say(Message::Paused, "Paused");
            let (resume, restart) =
                (stage.say(Message::KeyResume, "go on"), stage.say(Message::KeyRestart, "again"));
            let keys = format!("{go} {resume} · {again} {restart}{leave}");
            match stage.has_commands() {
                true => overlay.banner(&paused, TEXT, &[(&keys, DIM)]),
                // Out of the way, for whoever plays a tick at a time.
                false => overlay.pill(&format!("{paused} · {keys}"), ACCENT),
            }
        } else if stage.phase == Phase::Ready {
            let verb = if stage.run.position() == 0 { "starts" } else { "plays on" };
            overlay.pill(
                &format!("A move or {go} {verb} · {} lists the keys", key(Action::Help)),
                TEXT,
            );
        } else if stage.credit == Credit::Assisted && stage.speed() < 1.0 && !stage.is_replaying() {
            overlay.pill(&format!("Slow motion ×{}", stage.speed()), DIM);
        }
    }
}
