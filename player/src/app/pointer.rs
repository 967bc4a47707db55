//! What the pointer and its wheel do.

use super::App;
use super::overlay::contains;
use crate::canvas::Point;
use crate::event::Event;
use crate::run::edit::Edit;

/// What the pointer has hold of while its button is down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Timeline,
    Level,
}

impl App {
    pub(super) fn point(&mut self, event: Event) {
        match event {
            Event::PointerDown(pixel) => {
                self.pointer = Some(pixel);
                self.click(pixel);
            }
            Event::PointerMove(pixel) => {
                let before = self.pointer.replace(pixel).unwrap_or(pixel);
                self.has_changed |= self.grip.is_some() || self.overview.is_on;
                match self.grip {
                    Some(Grip::Timeline) => self.drag_timeline(pixel),
                    Some(Grip::Level) => self.overview.drag(before, pixel),
                    None => {}
                }
            }
            Event::PointerUp(_) => self.grip = None,
            Event::PointerLeft => (self.pointer, self.grip) = (None, None),
            Event::Scroll(steps) => self.scroll(steps),
            _ => {}
        }
    }

    fn click(&mut self, pixel: Point) {
        if std::mem::take(&mut self.shows_help) {
            return;
        }
        if self.question.is_some() {
            return self.answer(self.yes_button.is_some_and(|button| contains(button, pixel)));
        }
        let Some(stage) = &mut self.stage else {
            return self.choose(self.picker.click(pixel));
        };
        match self.timeline.cell_at(pixel) {
            Some((tick, None)) => stage.seek(tick),
            Some((tick, Some(row))) => {
                self.editor.row = row;
                self.change_frame(tick);
            }
            None if self.timeline.is_on_bar(pixel) => {
                self.grip = Some(Grip::Timeline);
                self.drag_timeline(pixel);
            }
            None => self.grip = Some(Grip::Level),
        }
    }

    fn drag_timeline(&mut self, (x, _): Point) {
        if let Some(stage) = &mut self.stage
            && let Some(tick) = self.timeline.tick_at(x, stage.run.len())
        {
            stage.seek(tick);
        }
    }

    fn scroll(&mut self, steps: isize) {
        let timeline = &self.timeline;
        let is_on_timeline = |pixel| timeline.is_on_bar(pixel) || timeline.cell_at(pixel).is_some();
        match &mut self.stage {
            None => self.picker.scroll(steps),
            Some(stage) if self.pointer.is_some_and(is_on_timeline) => stage.step(steps),
            Some(_) if self.overview.is_on => {
                self.overview.zoom(-steps.signum() as i32, self.pointer)
            }
            Some(_) => {}
        }
    }

    /// Changes the input of a tick, in the row of the editor's cursor.
    pub(super) fn change_frame(&mut self, tick: usize) {
        let Some(stage) = &mut self.stage else { return };
        match stage.run.game.controls().get(self.editor.row).copied() {
            Some(control) => self.editor.edit(stage, tick, &Edit::Toggle(control)),
            None => {
                stage.seek(tick);
                self.editor.typing = Some(stage.run.tape().command(tick).into());
            }
        }
    }
}
