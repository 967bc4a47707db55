//! The panels that are laid over a level.

use tiny_skia::Transform;

use super::help::KeyGroup;
use crate::canvas::{Area, Canvas, Colour, Point};
use crate::host::Severity;
use crate::text::Style;

pub(super) const PANEL: Colour = Colour::rgb(0x14171f);
pub(super) const TEXT: Colour = Colour::rgb(0xeceff4);
pub(super) const DIM: Colour = Colour::rgb(0x9aa4b8);
pub(super) const ACCENT: Colour = Colour::rgb(0xffcf5c);
pub(super) const GOOD: Colour = Colour::rgb(0x7fe08f);
pub(super) const BAD: Colour = Colour::rgb(0xff8577);

pub(super) const PLAIN: Style = Style::new(16.0, TEXT);
pub(super) const LINE: f32 = 20.0;
pub(super) const PADDING: f32 = 16.0;

/// The size that the panels need; a smaller window shrinks them.
pub(super) const SMALLEST: (f32, f32) = (520.0, 380.0);

/// The lines that one diagnostic may take.
const DIAGNOSTIC_LINES: usize = 3;

pub(crate) struct Overlay<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) width: f32,
    pub(super) height: f32,
    /// What the panels along the edge have left free, from top to bottom.
    free: std::ops::Range<f32>,
    stacks_downwards: bool,
}

/// Pixels to a unit of the panels: a whole number where there is room, so that text is sharp.
pub(super) fn scale(canvas: &Canvas) -> f32 {
    let (width, height) = canvas.size();
    let room = (width / SMALLEST.0).min(height / SMALLEST.1);
    let fitting = if room < 1.0 { room } else { (room / 1.4).floor().max(1.0) };
    fitting.max(canvas.smallest_text / PLAIN.size)
}

pub(super) fn contains((left, top, width, height): Area, (x, y): Point) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

/// Draws in the units of the panels.
pub(crate) fn over(canvas: &mut Canvas, draw: impl FnOnce(&mut Overlay)) {
    let ((width, height), scale) = (canvas.size(), scale(canvas));
    canvas.transformed(Transform::from_scale(scale, scale), |canvas| {
        let (width, height) = (width / scale, height / scale);
        draw(&mut Overlay { canvas, width, height, free: 0.0..height, stacks_downwards: false });
    });
}

/// Some [`KeyGroup`]s, one above the other.
struct Column<'a> {
    /// Keys and what they do, or no keys and a title.
    rows: Vec<(Option<&'a str>, &'a str)>,
    keys_width: f32,
}

impl Column<'_> {
    fn new(groups: &[KeyGroup]) -> Column<'_> {
        let mut rows = Vec::new();
        for group in groups {
            if !group.title.is_empty() {
                rows.extend((!rows.is_empty()).then_some((None, "")));
                rows.push((None, &*group.title));
            }
            rows.extend(group.rows.iter().map(|(keys, what)| (Some(&**keys), &**what)));
        }
        let keys_width =
            rows.iter().map(|row| PLAIN.width(row.0.unwrap_or(""))).fold(0.0, f32::max);
        Column { rows, keys_width }
    }

    fn width(&self) -> f32 {
        self.keys_width + 12.0 + self.rows.iter().map(|row| PLAIN.width(row.1)).fold(0.0, f32::max)
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (row, &(keys, words)) in self.rows.iter().enumerate() {
            let (y, style) = (
                row as f32 * LINE,
                if keys.is_some() { PLAIN } else { PLAIN.coloured(DIM).bold() },
            );
            canvas.text(keys.unwrap_or(""), (self.keys_width, y), PLAIN.coloured(ACCENT).right());
            canvas.text(words, (self.keys_width + 12.0, y), style);
        }
    }
}

impl Overlay<'_> {
    /// Puts panels at the top, since a game with commands has its newest lines at the bottom.
    pub(super) fn spare_the_prompt(&mut self) {
        self.stacks_downwards = true;
    }

    /// An area in these units, in pixels.
    pub(super) fn pixels(&self, (x, y, width, height): Area) -> Area {
        let scale = self.canvas.scale();
        (x * scale, y * scale, width * scale, height * scale)
    }

    /// An end screen or a pause. Empty lines are left out.
    pub(super) fn banner(&mut self, title: &str, tint: Colour, lines: &[(&str, Colour)]) {
        const SPACING: f32 = 26.0;
        let (heading, lines) =
            (Style::new(32.0, tint).bold(), lines.iter().filter(|line| !line.0.is_empty()));
        let widest =
            lines.clone().map(|line| PLAIN.width(line.0)).fold(heading.width(title), f32::max);
        let height = 76.0 + lines.clone().count() as f32 * SPACING;
        let (left, top, width, _) = self.centred(widest + 4.0 * PADDING, height);
        self.canvas.rect((left + 8.0, top, width - 16.0, 3.0), tint);
        let middle = left + width / 2.0;
        self.canvas.text(title, (middle, top + 20.0), heading.centred());
        for (row, &(line, colour)) in lines.enumerate() {
            let at = (middle, top + 66.0 + row as f32 * SPACING);
            self.canvas.text(
                &PLAIN.shorten(line, width - PADDING),
                at,
                PLAIN.coloured(colour).centred(),
            );
        }
    }

    /// A question with two buttons. Gives the pixels of the one that agrees.
    pub(super) fn question(&mut self, question: &str, yes: &str, no: &str) -> Area {
        const BUTTON: (f32, f32) = (128.0, 32.0);
        self.canvas.rect((0.0, 0.0, self.width, self.height), Colour::BLACK.faded(0.5));
        let widest = PLAIN.width(question).max(2.0 * BUTTON.0 + PADDING) + 2.0 * PADDING;
        let lines: Vec<&str> =
            PLAIN.wrap(question, widest.min(self.width) - 2.0 * PADDING).take(4).collect();
        let (left, top, width, height) = self.centred(widest, lines.len() as f32 * LINE + 88.0);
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

    /// The first two groups on the left and the others on the right, shrunk if they do not fit.
    pub(super) fn help(&mut self, groups: &[KeyGroup], closing: &str) {
        let columns: Vec<_> = groups.chunks(2).map(Column::new).collect();
        let width = columns.iter().map(|column| column.width() + 1.5 * PADDING).sum::<f32>()
            + PADDING / 2.0;
        let rows = columns.iter().map(|column| column.rows.len()).max().unwrap_or(0);
        let height = (rows + 3) as f32 * LINE;
        let fit = (self.width / width).min(self.height / height).min(1.0);
        let corner = ((self.width - width * fit) / 2.0, (self.height - height * fit) / 2.0);
        self.canvas.rect((0.0, 0.0, self.width, self.height), Colour::BLACK.faded(0.5));
        self.canvas.transformed(
            Transform::from_row(fit, 0.0, 0.0, fit, corner.0, corner.1),
            |canvas| {
                canvas.rounded_rect((0.0, 0.0, width, height), 10.0, PANEL.faded(0.97));
                let mut left = PADDING;
                for column in &columns {
                    canvas.at((left, PADDING), |canvas| column.draw(canvas));
                    left += column.width() + 1.5 * PADDING;
                }
                canvas.text(
                    closing,
                    (width / 2.0, height - 1.5 * LINE),
                    PLAIN.coloured(DIM).centred(),
                );
            },
        );
    }

    /// Some lines beside a pixel, on whichever side has room. The first is a heading.
    pub(super) fn label(&mut self, lines: &[String], (x, y): Point) {
        if lines.is_empty() {
            return;
        }
        let widest = lines.iter().map(|line| PLAIN.width(line)).fold(0.0, f32::max);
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

    /// One short line, such as what has just happened.
    pub(super) fn pill(&mut self, line: &str, colour: Colour) {
        let line = PLAIN.shorten(line, self.width - 3.0 * PADDING);
        let (width, height) = (PLAIN.width(&line) + 2.0 * PADDING, LINE + 4.0);
        let (left, top) = ((self.width - width) / 2.0, self.reserve(height + 2.0) + 1.0);
        self.canvas.rounded_rect((left, top, width, height), 12.0, PANEL.faded(0.92));
        self.canvas.text(&line, (left + PADDING, top + 4.0), PLAIN.coloured(colour));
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
    pub(super) fn band(&mut self, height: f32) -> f32 {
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
