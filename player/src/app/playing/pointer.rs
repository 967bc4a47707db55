//! What the pointer and its wheel do in a level.

use super::{Bench, Playing};
use crate::app::Shared;
use crate::app::stage::Stage;
use crate::canvas::Point;
use crate::event::Event;

#[derive(Default)]
pub(super) struct Pointer {
    pub(super) pixel: Option<Point>,
    grip: Option<Grip>,
}

/// What the pointer has hold of while its button is down.
#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Timeline,
    Level,
}

impl Pointer {
    pub(super) fn is_free(&self) -> bool {
        self.grip.is_none()
    }

    pub(super) fn let_go(&mut self) {
        self.grip = None;
    }
}

impl Playing {
    pub(in crate::app) fn point(&mut self, event: Event, shared: &mut Shared) {
        let (bench, stage) = (&mut self.bench, &mut self.stage);
        match event {
            Event::PointerDown(pixel) => click(bench, stage, pixel),
            Event::PointerMove(pixel) => {
                let before = bench.pointer.pixel.replace(pixel).unwrap_or(pixel);
                shared.has_changed |= bench.pointer.grip.is_some() || bench.overview.is_on;
                match bench.pointer.grip {
                    Some(Grip::Timeline) => drag_timeline(bench, stage, pixel),
                    Some(Grip::Level) => bench.overview.drag(before, pixel),
                    None => {}
                }
            }
            Event::PointerUp(_) => bench.pointer.let_go(),
            Event::PointerLeft => bench.pointer = Pointer::default(),
            Event::Scroll(steps) => scroll(bench, stage, steps),
            _ => {}
        }
    }
}

fn click(bench: &mut Bench, stage: &mut Stage, pixel: Point) {
    bench.pointer.pixel = Some(pixel);
    match bench.timeline.cell_at(pixel) {
        Some((tick, None)) => stage.seek(tick),
        Some((tick, Some(row))) => {
            bench.editor.row = row;
            bench.editor.change_frame(stage, tick);
        }
        None if bench.timeline.is_on_bar(pixel) => {
            bench.pointer.grip = Some(Grip::Timeline);
            drag_timeline(bench, stage, pixel);
        }
        None => bench.pointer.grip = Some(Grip::Level),
    }
}

fn drag_timeline(bench: &Bench, stage: &mut Stage, (x, _): Point) {
    if let Some(tick) = bench.timeline.tick_at(x, stage.run.len()) {
        stage.seek(tick);
    }
}

fn scroll(Bench { timeline, overview, pointer, .. }: &mut Bench, stage: &mut Stage, steps: isize) {
    let is_on_timeline = |pixel| timeline.is_on_bar(pixel) || timeline.cell_at(pixel).is_some();
    if pointer.pixel.is_some_and(is_on_timeline) {
        stage.step(steps);
    } else if overview.is_on {
        overview.zoom(-steps.signum() as i32, pointer.pixel);
    }
}
