//! The numbers that are shown beside a run: the inspector's, and the lead or lag behind ghosts.

use mapc_vm::{Machine, Rules};

use super::{BAD, DIM, GOOD, LINE, Overlay, PANEL, PLAIN, SMALLEST, TEXT};
use crate::games::{player, readout};
use crate::run::{Ghost, RunView};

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

    pub(crate) fn inspector(&mut self, machine: &Machine) {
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

    /// A column for each ghost, under its name, with a row for each split. A minus is a lead.
    pub(crate) fn splits(&mut self, run: &RunView) {
        const GAP: f32 = 14.0;
        let ghosts = &run.ghosts()[..run.ghosts().len().min(GHOSTS_COMPARED)];
        let splits = run.history().splits();
        let passed = &splits[..splits.partition_point(|split| split.tick <= run.position())];
        let shown = &passed[passed.len().saturating_sub(SPLITS_SHOWN)..];
        if ghosts.is_empty() || shown.is_empty() {
            return;
        }
        let heading = PLAIN.within((self.width - 160.0) / GHOSTS_COMPARED as f32 - GAP).right();
        let column = |ghost: &Ghost| {
            let cells = shown.iter().map(|split| match split.lag_behind(ghost.splits()) {
                None => ("–".into(), DIM),
                Some(0) => ("±0".into(), TEXT),
                Some(lag) => (format!("{lag:+}"), if lag < 0 { GOOD } else { BAD }),
            });
            let cells: Vec<(String, _)> = cells.collect();
            let widest = self.canvas.widest(cells.iter().map(|cell| &cell.0), PLAIN.bold());
            (GAP + widest.max(self.canvas.width_of(&ghost.name, heading)), cells)
        };
        let columns = Vec::from_iter(ghosts.iter().map(column));
        let names = self.canvas.widest(shown.iter().map(|split| split.name), PLAIN);
        let width = names + columns.iter().map(|column| column.0).sum::<f32>() + 16.0;
        let (left, top) = (self.width - MARGIN - width, self.top());
        let height = (shown.len() + 1) as f32 * LINE + 8.0;
        self.canvas.rounded_rect((left, top, width, height), 6.0, PANEL.faded(0.8));
        let row_top = |row: usize| top + 6.0 + row as f32 * LINE;
        for (row, split) in shown.iter().enumerate() {
            self.canvas.text(split.name, (left + 8.0, row_top(row + 1)), PLAIN.coloured(DIM));
        }
        let mut right = left + 8.0 + names;
        for (ghost, (width, cells)) in ghosts.iter().zip(columns) {
            right += width;
            let tint = ghost.colour.mixed(TEXT, 0.25);
            self.canvas.text(&ghost.name, (right, row_top(0)), heading.coloured(tint));
            for (row, (text, colour)) in cells.into_iter().enumerate() {
                let style = PLAIN.coloured(colour).bold().right();
                self.canvas.text(&text, (right, row_top(row + 1)), style);
            }
        }
    }
}
