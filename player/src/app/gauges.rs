//! The numbers that are shown beside a run: the inspector's, and the lead or lag behind ghosts.

use mapc_vm::{Machine, Rules};

use super::overlay::{BAD, DIM, GOOD, LINE, Overlay, PANEL, PLAIN, SMALLEST, TEXT};
use crate::games::{player, readout};
use crate::run::Run;

/// Below the games' own bars.
const BELOW_BAR: f32 = 54.0;
const MARGIN: f32 = 6.0;

/// Of the splits that have been passed, the latest are shown.
const SPLITS_SHOWN: usize = 5;
const GHOSTS_COMPARED: usize = 4;

impl Overlay<'_> {
    /// A low canvas has no bar to keep clear of, and no room to spare.
    fn top(&self) -> f32 {
        if self.height.round() < SMALLEST.1 { MARGIN } else { BELOW_BAR }
    }

    pub(super) fn inspector(&mut self, machine: &Machine) {
        const WIDTH: f32 = 232.0;
        let rows = readout::inspection(machine);
        let height = rows.len() as f32 * LINE + 8.0;
        // An N level does not scroll, so the panel moves down when the ninja comes near.
        let (x, y) = player(machine);
        let is_in_the_way = machine.program().rules() == Rules::Platform && x < 300.0 && y < 270.0;
        let top =
            if is_in_the_way { (self.height - height - 110.0).max(self.top()) } else { self.top() };
        self.canvas.rounded_rect((MARGIN, top, WIDTH, height), 6.0, PANEL.faded(0.8));
        for (row, (name, value)) in rows.iter().enumerate() {
            let y = top + 6.0 + row as f32 * LINE;
            self.canvas.text(name, (MARGIN + 8.0, y), PLAIN.coloured(DIM));
            self.canvas.text(value, (MARGIN + WIDTH - 8.0, y), PLAIN.right());
        }
    }

    /// A row for each split, with a column for each ghost. A minus is a lead.
    pub(crate) fn splits(&mut self, run: &Run) {
        const NAMES: f32 = 104.0;
        const COLUMN: f32 = 64.0;
        let ghosts = &run.ghosts()[..run.ghosts().len().min(GHOSTS_COMPARED)];
        let splits = run.history().splits();
        let passed = &splits[..splits.partition_point(|split| split.tick <= run.position())];
        let shown = &passed[passed.len().saturating_sub(SPLITS_SHOWN)..];
        let top = self.top();
        if ghosts.is_empty() || shown.is_empty() {
            return;
        }
        let width = NAMES + ghosts.len() as f32 * COLUMN + 8.0;
        let left = self.width - MARGIN - width;
        self.canvas.rounded_rect(
            (left, top, width, shown.len() as f32 * LINE + 8.0),
            6.0,
            PANEL.faded(0.8),
        );
        for (row, split) in shown.iter().enumerate() {
            let y = top + 6.0 + row as f32 * LINE;
            self.canvas.text(split.name, (left + 8.0, y), PLAIN.coloured(DIM));
            for (column, ghost) in ghosts.iter().enumerate() {
                let (text, colour) = match split.lag_behind(ghost.splits()) {
                    None => ("–".into(), DIM),
                    Some(0) => ("±0".into(), TEXT),
                    Some(lag) => (format!("{lag:+}"), if lag < 0 { GOOD } else { BAD }),
                };
                let right = left + NAMES + (column + 1) as f32 * COLUMN;
                self.canvas.circle((right - COLUMN + 6.0, y + 8.0), 4.0, ghost.colour);
                self.canvas.text(&text, (right, y), PLAIN.coloured(colour).bold().right());
            }
        }
    }
}
