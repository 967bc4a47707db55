//! Putting the picture together.

use mapc_vm::dungeon::Message;

use super::overlay::{self, ACCENT, BAD, DIM, GOOD, Overlay, TEXT};
use super::stage::{Phase, Stage};
use super::timeline::{self, Timeline};
use super::{App, Caption, Mood, catalogue};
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
            self.yes_button = None;
            if !self.options.host_shows_text {
                self.draw_words(overlay);
            }
            let is_free = self.grip.is_none() || self.device.is_touched;
            if let (Some(stage), Some(pixel)) = (&self.stage, self.pointer)
                && is_free
                && !self.shows_help
                && self.question.is_none()
            {
                overlay.label(&self.overview.describe(stage, pixel), pixel);
            }
        });
    }

    fn draw_words(&mut self, overlay: &mut Overlay) {
        if let Some((notice, _)) = &self.notice {
            overlay.pill(notice, ACCENT);
        }
        if let Some(help) = self.help() {
            overlay.help(&help.groups, &help.closing);
        } else if let (Some(stage), Some(question)) = (&self.stage, self.question()) {
            let yes = format!("{}  {}", self.yes_key().label(), stage.say(Message::Yes, ""));
            let no = format!("Esc  {}", stage.say(Message::No, ""));
            self.yes_button = Some(overlay.question(&question, &yes, &no));
        } else if let Some(caption) = self.caption() {
            draw_caption(overlay, &caption);
        }
    }

    /// The level and what belongs to its moment, above the editor if that is open.
    fn draw_level(&mut self, canvas: &mut Canvas) {
        let Some(stage) = &mut self.stage else { return };
        let marks = Marks {
            path: self.shows_inspector || self.editor.is_open,
            insides: self.shows_inspector,
            is_bare: self.device.is_small,
        };
        let (width, height) = canvas.size();
        let taken = if self.editor.is_open { timeline::editor_height(stage) } else { 0.0 };
        let key = self.options.settings.keys(Action::Whole).last().map_or("", |key| key.label());
        let hint = match self.device.is_touched {
            true => "hold a thing to name it".into(),
            false => format!("wheel zooms · drag pans · {key} closes"),
        };
        canvas.clear(overlay::PANEL);
        canvas.clipped((0.0, 0.0, width, height - taken * overlay::scale(canvas)), |canvas| {
            match self.overview.is_on {
                true => self.overview.draw(canvas, stage, marks, &hint),
                false => stage.run.draw(canvas, stage.moment(), marks, None),
            }
        });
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
            let keys = Some(&self.options.settings).filter(|_| !self.device.is_touched);
            self.timeline.draw_bar(overlay, stage, keys, self.editor.is_open);
        }
        if self.editor.is_open {
            self.timeline.draw_grid(overlay, stage, &self.editor);
        }
    }
}

fn draw_caption(overlay: &mut Overlay, caption: &Caption) {
    let Caption { title, detail, remark, hint, mood } = caption;
    let tint = match mood {
        Mood::Good => GOOD,
        Mood::Bad => BAD,
        Mood::Paused if title.is_empty() => ACCENT,
        _ => TEXT,
    };
    match title.is_empty() {
        true => overlay.pill(hint, tint),
        false => overlay.banner(title, tint, &[(detail, TEXT), (remark, ACCENT), (hint, DIM)]),
    }
}
