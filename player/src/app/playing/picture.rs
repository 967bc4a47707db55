//! Putting the picture of a level together.

use super::timeline::{self, Timeline};
use super::{Caption, Playing};
use crate::action::Action;
use crate::app::Shared;
use crate::app::stage::Phase;
use crate::canvas::Canvas;
use crate::games::Marks;
use crate::overlay::{self, Overlay};

impl Playing {
    /// The level and what belongs to its moment, above the editor if that is open.
    pub(in crate::app) fn draw(&mut self, canvas: &mut Canvas, shared: &Shared) {
        let (stage, bench) = (&mut self.stage, &mut self.bench);
        let marks = Marks {
            path: bench.shows_inspector || bench.editor.is_open,
            insides: bench.shows_inspector,
            is_bare: shared.device.is_small,
        };
        let (width, height) = canvas.size();
        let taken = if bench.editor.is_open { timeline::editor_height(stage) } else { 0.0 };
        let key = shared.options.settings.keys(Action::Whole).last().map_or("", |key| key.label());
        let hint = match shared.device.is_touched {
            true => "hold a thing to name it".into(),
            false => format!("wheel zooms · drag pans · {key} closes"),
        };
        canvas.clear(overlay::PANEL);
        canvas.clipped((0.0, 0.0, width, height - taken * overlay::scale(canvas)), |canvas| {
            match bench.overview.is_on {
                true => bench.overview.draw(canvas, stage, marks, &hint),
                false => stage.run.draw(canvas, stage.moment(), marks, None),
            }
        });
        overlay::over(canvas, |overlay| {
            overlay.splits(&stage.run);
            if bench.shows_inspector {
                overlay.inspector(stage.run.machine());
            }
        });
    }

    /// It takes the very edge, before any other panel.
    pub(in crate::app) fn draw_timeline(&mut self, overlay: &mut Overlay, shared: &Shared) {
        let (stage, editor, timeline) = (&self.stage, &self.bench.editor, &mut self.bench.timeline);
        *timeline = Timeline::default();
        let is_at_rest = stage.phase == Phase::Paused || stage.run.has_input();
        let is_wanted = stage.recording.is_some() || (is_at_rest && !stage.run.tape().is_empty());
        if editor.is_open || (is_wanted && (stage.is_replaying() || !stage.has_commands())) {
            let keys = Some(&shared.options.settings).filter(|_| !shared.device.is_touched);
            timeline.draw_bar(overlay, stage, keys, editor.is_open);
        }
        if editor.is_open {
            timeline.draw_grid(overlay, stage, editor);
        } else if stage.has_commands() {
            overlay.spare_the_prompt();
        }
    }

    /// The caption, and the label under the pointer.
    pub(in crate::app) fn draw_words(&self, overlay: &mut Overlay, shared: &Shared) {
        if let Some(caption) = Caption::of(self, shared).filter(|_| !shared.options.host_shows_text)
        {
            caption.draw(overlay);
        }
        let pointer = &self.bench.pointer;
        if let Some(pixel) = pointer.pixel.filter(|_| pointer.is_free() || shared.device.is_touched)
        {
            overlay.label(&self.bench.overview.describe(&self.stage, pixel), pixel);
        }
    }
}
