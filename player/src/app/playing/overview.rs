//! Looking at the whole level: zoom and pan, and the label under the pointer.

use crate::app::stage::Stage;
use crate::camera::{Camera, Extent, Placement};
use crate::canvas::{Area, Canvas, Point};
use crate::games::{Marks, player, readout};
use crate::overlay::{self, ACCENT, DIM, LINE, Overlay, PANEL, PLAIN};

/// The factor of one step of zoom.
const STEP: f32 = 1.25;

/// How far the zoom goes, as a multiple of the size of the level's own picture.
const CLOSEST: f32 = 6.0;

/// The lines of a dungeon's story that stay in sight under its map.
const STORY_LINES: usize = 4;

#[derive(Default)]
pub(super) struct Overview {
    pub(super) is_on: bool,
    camera: Camera,
    /// Whether the user has chosen what is in the middle. Until then, a zoom follows the player.
    is_panned: bool,
    /// The level and its part of the canvas, as they were last drawn.
    shown: Option<(Extent, Area)>,
}

impl Overview {
    pub(super) fn new(is_on: bool) -> Overview {
        Overview { is_on, ..Overview::default() }
    }

    fn placement(&self) -> Option<Placement> {
        self.shown.filter(|_| self.is_on).map(|(extent, area)| extent.place(area, self.camera))
    }

    /// Zooms in by some steps, or out. What is under the pixel `fixed` stays there.
    pub(super) fn zoom(&mut self, steps: i32, fixed: Option<Point>) {
        let before =
            self.placement().zip(fixed).map(|(placement, pixel)| placement.to_level(pixel));
        let closest = self.shown.map_or(CLOSEST, |(extent, area)| {
            CLOSEST * extent.unit / extent.place(area, Camera::default()).scale()
        });
        self.camera.zoom = (self.camera.zoom * STEP.powi(steps)).min(closest).max(1.0);
        if let (Some(point), Some(pixel), Some(after)) = (before, fixed, self.placement()) {
            self.drag(after.to_canvas(point), pixel);
        }
        if self.camera.zoom < 1.01 {
            (self.camera, self.is_panned) = (Camera::default(), false);
        }
    }

    /// Moves the level from one pixel to another.
    pub(super) fn drag(&mut self, from: Point, to: Point) {
        let Some(placement) = self.placement() else { return };
        let (from, to, (x, y)) =
            (placement.to_level(from), placement.to_level(to), self.camera.pan);
        self.is_panned = self.camera.zoom > 1.0;
        self.pan_to((x + from.0 - to.0, y + from.1 - to.1));
    }

    /// The level's edge never comes further in than it must.
    fn pan_to(&mut self, (x, y): Point) {
        let (Some((extent, area)), Some(placement)) = (self.shown, self.placement()) else {
            return;
        };
        let within = |pan: f32, level: f32, pixels: f32| {
            let spare = ((level - pixels / placement.scale()) / 2.0).max(0.0);
            if pan.is_nan() { 0.0 } else { pan.clamp(-spare, spare) }
        };
        self.camera.pan = (within(x, extent.area.2, area.2), within(y, extent.area.3, area.3));
    }

    /// Draws the level between a line on the state of play and, in a dungeon, the end of its story.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        marks: Marks,
        hint: &str,
    ) {
        let ((width, height), scale) = (canvas.size(), overlay::scale(canvas));
        let story = stage.run.game.transcript().filter(|_| stage.shows_story);
        let foot = story.map_or(0.0, |_| (STORY_LINES + 1) as f32 * LINE + 8.0);
        let head = LINE + 6.0;
        let extent = stage.run.game.extent(stage.run.machine());
        let area = (0.0, (head * scale).round(), width, (height - (head + foot) * scale).max(1.0));
        self.shown = Some((extent, area));
        let ((x, y), (left, top, across, down)) = (player(stage.run.machine()), extent.area);
        let following = (x - left - across / 2.0, y - top - down / 2.0);
        self.pan_to(if self.is_panned { self.camera.pan } else { following });

        // Drawn in a canvas of its own, whose edges the numbers of a cave keep to.
        let placement = extent.place((0.0, 0.0, area.2, area.3), self.camera);
        let (mut sheet, moment) = (
            Canvas::with_fonts(area.2 as u32, area.3.ceil() as u32, &canvas.fonts),
            stage.moment(),
        );
        sheet.smallest_text = canvas.smallest_text;
        stage.run.draw(&mut sheet, moment, marks, Some(placement));
        canvas.clear(PANEL);
        canvas.stamp(&sheet, (0.0, area.1));
        overlay::over(canvas, |overlay| {
            let used =
                overlay.canvas.text(&readout::status(stage.run.machine()), (8.0, 5.0), PLAIN);
            let style = PLAIN.coloured(DIM).right().within(overlay.width - used - 32.0);
            overlay.canvas.text(hint, (overlay.width - 8.0, 5.0), style);
            if foot > 0.0 {
                draw_story(overlay, stage);
            }
        });
    }

    /// What is under a pixel.
    pub(super) fn describe(&self, stage: &Stage, pixel: Point) -> Vec<String> {
        let is_inside = self.shown.is_some_and(|(_, area)| overlay::contains(area, pixel));
        let point =
            self.placement().filter(|_| is_inside).map(|placement| placement.to_level(pixel));
        point.map_or_else(Vec::new, |point| stage.run.game.describe(stage.run.machine(), point))
    }
}

fn draw_story(overlay: &mut Overlay, stage: &Stage) {
    let (paragraphs, room) =
        (stage.run.game.transcript().unwrap_or_default(), overlay.width - 16.0);
    let last = paragraphs.iter().skip(paragraphs.len().saturating_sub(STORY_LINES));
    let lines: Vec<&str> =
        last.flat_map(|(_, text)| overlay.canvas.wrap(text, room, PLAIN)).collect();
    let top = overlay.height - LINE;
    for (row, line) in lines.iter().rev().take(STORY_LINES).enumerate() {
        overlay.canvas.text(line, (8.0, top - (row + 1) as f32 * LINE), PLAIN);
    }
    let (before, after) = stage.run.game.prompt();
    overlay.canvas.text(&format!("> {before}▏{after}"), (8.0, top), PLAIN.coloured(ACCENT));
}
