//! The panels that the window lays over a level.

use tiny_skia::Transform;

use super::stage::{Phase, Stage};
use crate::canvas::{Area, Canvas, Colour};
use crate::host::Severity;
use crate::text::Style;

pub(super) const PANEL: Colour = Colour::rgb(0x14171f);
pub(super) const TEXT: Colour = Colour::rgb(0xeceff4);
pub(super) const DIM: Colour = Colour::rgb(0x9aa4b8);
pub(super) const ACCENT: Colour = Colour::rgb(0xffcf5c);
pub(super) const GOOD: Colour = Colour::rgb(0x7fe08f);
pub(super) const BAD: Colour = Colour::rgb(0xff8577);

pub(super) const PLAIN: Style = Style::new(16.0, TEXT);
const LINE: f32 = 20.0;
const PADDING: f32 = 16.0;

/// The size that the panels need; a smaller window shrinks them.
const SMALLEST: (f32, f32) = (520.0, 380.0);

/// The lines that one diagnostic may take.
const DIAGNOSTIC_LINES: usize = 3;

pub(super) struct Overlay<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) width: f32,
    pub(super) height: f32,
    /// What the panels along the edge have left free, from top to bottom.
    free: std::ops::Range<f32>,
    stacks_downwards: bool,
}

/// Draws in units that are a whole number of pixels where there is room, so that text is sharp.
pub(super) fn over(canvas: &mut Canvas, draw: impl FnOnce(&mut Overlay)) {
    let (width, height) = canvas.size();
    let room = (width / SMALLEST.0).min(height / SMALLEST.1);
    let scale = if room < 1.0 { room } else { (room / 1.4).floor().max(1.0) };
    canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
        let (width, height) = (width / scale, height / scale);
        draw(&mut Overlay { canvas, width, height, free: 0.0..height, stacks_downwards: false });
    });
}

impl Overlay<'_> {
    /// Puts panels at the top, since a game with commands has its newest lines at the bottom.
    pub(super) fn spare_the_prompt(&mut self) {
        self.stacks_downwards = true;
    }

    /// An end screen or a pause.
    pub(super) fn banner(&mut self, title: &str, tint: Colour, detail: &str, keys: &str) {
        let heading = Style::new(32.0, tint).bold();
        let widest = heading.width(title).max(PLAIN.width(detail)).max(PLAIN.width(keys));
        let height = if detail.is_empty() { 108.0 } else { 134.0 };
        let (left, top, width, _) = self.centred(widest + 4.0 * PADDING, height);
        self.canvas.rect((left + 8.0, top, width - 16.0, 3.0), tint);
        let (middle, room) = (left + width / 2.0, width - PADDING);
        self.canvas.text(title, (middle, top + 20.0), heading.centred());
        self.canvas.text(&PLAIN.shorten(detail, room), (middle, top + 64.0), PLAIN.centred());
        self.canvas.text(keys, (middle, top + height - 36.0), PLAIN.coloured(DIM).centred());
    }

    /// Groups of keys, each with what it does.
    pub(super) fn help(&mut self, groups: &[&[(&str, &str)]]) {
        let rows = || groups.iter().copied().flatten();
        let keys = rows().map(|(keys, _)| PLAIN.width(keys)).fold(0.0, f32::max);
        let actions = rows().map(|(_, action)| PLAIN.width(action)).fold(0.0, f32::max);
        let height = (rows().count() as f32 + groups.len() as f32 / 2.0 + 3.0) * LINE;
        self.canvas.rect((0.0, 0.0, self.width, self.height), Colour::BLACK.faded(0.4));
        let (left, top, width, _) = self.centred(keys + actions + 4.0 * PADDING, height);
        let (divide, mut y) = (left + keys + 2.0 * PADDING, top + LINE);
        for group in groups {
            for (keys, action) in *group {
                self.canvas.text(keys, (divide - 8.0, y), PLAIN.coloured(ACCENT).right());
                self.canvas.text(action, (divide + 8.0, y), PLAIN);
                y += LINE;
            }
            y += LINE / 2.0;
        }
        self.canvas.text(
            "Any key closes this",
            (left + width / 2.0, y + 4.0),
            PLAIN.coloured(DIM).centred(),
        );
    }

    /// One short line, such as what has just happened.
    pub(super) fn pill(&mut self, line: &str, colour: Colour) {
        let line = PLAIN.shorten(line, self.width - 3.0 * PADDING);
        let (width, height) = (PLAIN.width(&line) + 2.0 * PADDING, LINE + 4.0);
        let (left, top) = ((self.width - width) / 2.0, self.reserve(height + 2.0) + 1.0);
        self.canvas.rounded_rect((left, top, width, height), 12.0, PANEL.faded(0.92));
        self.canvas.text(&line, (left + PADDING, top + 4.0), PLAIN.coloured(colour));
    }

    /// How far a replay has come.
    pub(super) fn timeline(&mut self, stage: &Stage) {
        let (position, length) = (stage.run.position(), stage.run.tape.len());
        let top = self.band(LINE + 4.0);
        let played = self.width * position as f32 / length.max(1) as f32;
        self.canvas.rect((0.0, top, played, 2.0), ACCENT);
        let (state, keys) = match stage.phase {
            _ if !stage.is_replaying() => ("Your turn".into(), "Backspace rewind"),
            _ if stage.is_over() => ("End".into(), "← step · Backspace rewind · F1 keys"),
            Phase::Paused => ("Paused".into(), "Space play · ← → step · F1 keys"),
            _ => (format!("Replay ×{}", stage.speed()), "Space pause · ↑ ↓ speed · F1 keys"),
        };
        self.canvas.text(&format!("{state}  {position}/{length}"), (8.0, top + 5.0), PLAIN);
        self.canvas.text(keys, (self.width - 8.0, top + 5.0), PLAIN.coloured(DIM).right());
    }

    pub(super) fn diagnostics(&mut self, diagnostics: &[(Severity, String)]) {
        const INDENT: f32 = 80.0;
        let room = self.width - INDENT - 8.0;
        let wrap = |text| PLAIN.wrap(text, room).take(DIAGNOSTIC_LINES);
        let lines: usize = diagnostics.iter().map(|(_, text)| wrap(text).count()).sum();
        if lines == 0 {
            return;
        }
        let mut y = self.band(lines as f32 * LINE + 8.0) + 6.0;
        for (severity, text) in diagnostics {
            let (word, tint) = match severity {
                Severity::Error => ("error", BAD),
                Severity::Warning => ("warning", ACCENT),
                _ => ("note", DIM),
            };
            self.canvas.text(word, (8.0, y), PLAIN.coloured(tint).bold());
            for line in wrap(text) {
                self.canvas.text(line, (INDENT, y), PLAIN);
                y += LINE;
            }
        }
    }

    /// A dark strip across the window. Gives its top.
    fn band(&mut self, height: f32) -> f32 {
        let top = self.reserve(height);
        self.canvas.rect((0.0, top, self.width, height), PANEL.faded(0.94));
        top
    }

    /// Takes room beside the panels that are at the edge already. Gives its top.
    fn reserve(&mut self, height: f32) -> f32 {
        if self.stacks_downwards {
            self.free.start += height;
            self.free.start - height
        } else {
            self.free.end -= height;
            self.free.end
        }
    }

    /// A panel in the middle of what is not covered yet.
    fn centred(&mut self, width: f32, height: f32) -> Area {
        let (width, top) =
            (width.min(self.width), (self.free.start + self.free.end - height) / 2.0);
        let area = ((self.width - width) / 2.0, top.max(0.0), width, height);
        self.canvas.rounded_rect(area, 10.0, PANEL.faded(0.94));
        area
    }
}
