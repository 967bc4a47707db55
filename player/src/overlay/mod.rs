//! The panels that are laid over a level.

mod gauges;

use tiny_skia::Transform;

use crate::canvas::{Area, Canvas, Colour, Point};
use crate::host::Severity;
use crate::text::Style;

pub(crate) const PANEL: Colour = Colour::rgb(0x14171f);
pub(crate) const TEXT: Colour = Colour::rgb(0xeceff4);
pub(crate) const DIM: Colour = Colour::rgb(0x9aa4b8);
pub(crate) const ACCENT: Colour = Colour::rgb(0xffcf5c);
pub(crate) const GOOD: Colour = Colour::rgb(0x7fe08f);
pub(crate) const BAD: Colour = Colour::rgb(0xff8577);

pub(crate) const PLAIN: Style = Style::new(16.0, TEXT);
pub(crate) const LINE: f32 = 20.0;
pub(crate) const PADDING: f32 = 16.0;

/// The size that the panels need; a smaller window shrinks them.
pub(crate) const SMALLEST: (f32, f32) = (520.0, 380.0);

/// The lines that one diagnostic may take.
const DIAGNOSTIC_LINES: usize = 3;

pub(crate) struct Overlay<'a> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) width: f32,
    pub(crate) height: f32,
    /// What the panels along the edge have left free, from top to bottom.
    free: std::ops::Range<f32>,
    stacks_downwards: bool,
}

/// Pixels to a unit of the panels: a whole number where there is room, so that lines are sharp.
pub(crate) fn scale(canvas: &Canvas) -> f32 {
    let (width, height) = canvas.size();
    let room = (width / SMALLEST.0).min(height / SMALLEST.1);
    let fitting = if room < 1.0 { room } else { (room / 1.4).floor().max(1.0) };
    fitting.max(canvas.smallest_text / PLAIN.size)
}

pub(crate) fn contains((left, top, width, height): Area, (x, y): Point) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

/// Draws in the units of the panels.
pub(crate) fn over(canvas: &mut Canvas, draw: impl FnOnce(&mut Overlay)) {
    scaled(canvas, scale(canvas), draw);
}

/// Draws with so many pixels to a unit.
pub(crate) fn scaled(canvas: &mut Canvas, scale: f32, draw: impl FnOnce(&mut Overlay)) {
    let (width, height) = canvas.size();
    canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
        let (width, height) = (width / scale, height / scale);
        draw(&mut Overlay { canvas, width, height, free: 0.0..height, stacks_downwards: false });
    });
}

impl Overlay<'_> {
    /// Puts panels at the top, since a game with commands has its newest lines at the bottom.
    pub(crate) fn spare_the_prompt(&mut self) {
        self.stacks_downwards = true;
    }

    /// Keeps the panels off so many pixels at the foot.
    pub(crate) fn spare_the_foot(&mut self, pixels: f32) {
        self.free.end -= pixels / self.canvas.scale();
    }

    /// An area in these units, in pixels.
    pub(crate) fn pixels(&self, (x, y, width, height): Area) -> Area {
        let scale = self.canvas.scale();
        (x * scale, y * scale, width * scale, height * scale)
    }

    /// Darkens all that has been drawn, for a dialog.
    pub(crate) fn dim(&mut self) {
        self.canvas.rect((0.0, 0.0, self.width, self.height), Colour::BLACK.faded(0.7));
    }

    /// A question with two buttons. Gives the pixels of the one that agrees.
    pub(crate) fn question(&mut self, question: &str, yes: &str, no: &str) -> Area {
        const BUTTON: (f32, f32) = (128.0, 32.0);
        self.dim();
        let widest =
            self.canvas.width_of(question, PLAIN).max(2.0 * BUTTON.0 + PADDING) + 2.0 * PADDING;
        let lines: Vec<&str> = self
            .canvas
            .wrap(question, widest.min(self.width) - 2.0 * PADDING, PLAIN)
            .take(4)
            .collect();
        let (left, top, width, height) =
            self.panel((widest, lines.len() as f32 * LINE + 88.0), 0.5);
        let (middle, foot) = (left + width / 2.0, top + height - PADDING - BUTTON.1);
        for (row, line) in lines.iter().enumerate() {
            self.canvas.text(line, (middle, top + 22.0 + row as f32 * LINE), PLAIN.centred());
        }
        let buttons = [(yes, middle - 8.0 - BUTTON.0, BAD), (no, middle + 8.0, GOOD)];
        for (words, left, tint) in buttons {
            self.canvas.rounded_rect((left, foot, BUTTON.0, BUTTON.1), 6.0, PANEL.mixed(tint, 0.2));
            self.canvas.text(
                words,
                (left + BUTTON.0 / 2.0, foot + 8.0),
                PLAIN.coloured(tint).centred(),
            );
        }
        self.pixels((buttons[0].1, foot, BUTTON.0, BUTTON.1))
    }

    /// Some lines beside a pixel, on whichever side has room. The first is a heading.
    pub(crate) fn label(&mut self, lines: &[String], (x, y): Point) {
        if lines.is_empty() {
            return;
        }
        let widest = self.canvas.widest(lines, PLAIN);
        let (width, height) = ((widest + 16.0).min(self.width), lines.len() as f32 * LINE + 8.0);
        let beside = |pixel: f32, length: f32, room: f32| {
            let at = pixel / self.canvas.scale();
            if at + PADDING + length <= room { at + PADDING } else { (at - 8.0 - length).max(0.0) }
        };
        let (left, top) = (beside(x, width, self.width), beside(y, height, self.height));
        self.canvas.rounded_rect((left, top, width, height), 6.0, PANEL.faded(0.92));
        for (row, line) in lines.iter().enumerate() {
            let style = PLAIN.coloured(if row == 0 { ACCENT } else { TEXT });
            self.canvas.text(line, (left + 8.0, top + 6.0 + row as f32 * LINE), style);
        }
    }

    /// One short line, such as what has just happened. Without a depth, it is at the edge.
    pub(crate) fn pill(&mut self, line: &str, colour: Colour, depth: Option<f32>) {
        let style = PLAIN.coloured(colour).within(self.width - 3.0 * PADDING);
        let (width, height) = (self.canvas.width_of(line, style) + 2.0 * PADDING, LINE + 4.0);
        let top = depth
            .map(|depth| self.top_at(depth, height))
            .unwrap_or_else(|| self.reserve(height + 2.0) + 1.0);
        let left = (self.width - width) / 2.0;
        self.canvas.rounded_rect((left, top, width, height), 12.0, PANEL.faded(0.92));
        self.canvas.text(line, (left + PADDING, top + 4.0), style);
    }

    pub(crate) fn diagnostics(&mut self, diagnostics: &[(Severity, String)]) {
        const INDENT: f32 = 80.0;
        let room = self.width - INDENT - 8.0;
        let wrap =
            |text| Vec::from_iter(self.canvas.wrap(text, room, PLAIN).take(DIAGNOSTIC_LINES));
        let wrapped =
            Vec::from_iter(diagnostics.iter().map(|(severity, text)| (severity, wrap(text))));
        let lines: usize = wrapped.iter().map(|(_, lines)| lines.len()).sum();
        if lines == 0 {
            return;
        }
        let mut y = self.band(lines as f32 * LINE + 8.0) + 6.0;
        for (severity, lines) in wrapped {
            let (word, tint) = match severity {
                Severity::Error => ("error", BAD),
                Severity::Warning => ("warning", ACCENT),
                _ => ("note", DIM),
            };
            self.canvas.text(word, (8.0, y), PLAIN.coloured(tint).bold());
            for line in lines {
                self.canvas.text(line, (INDENT, y), PLAIN);
                y += LINE;
            }
        }
    }

    /// A dark strip across the window. Gives its top.
    pub(crate) fn band(&mut self, height: f32) -> f32 {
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

    /// A panel in the middle of the width, at a depth.
    pub(crate) fn panel(&mut self, (width, height): (f32, f32), depth: f32) -> Area {
        let (width, top) = (width.min(self.width), self.top_at(depth, height));
        let left = (self.width - width) / 2.0;
        self.canvas.rounded_rect((left, top, width, height), 10.0, PANEL.faded(0.94));
        (left, top, width, height)
    }

    /// The top of something in what is not covered yet, from the top of that (0) to its bottom (1).
    fn top_at(&self, depth: f32, height: f32) -> f32 {
        (self.free.start + (self.free.end - self.free.start - height) * depth).max(0.0).round()
    }
}
