//! Small patterns of gold or mines.

use super::super::geometry::Point;
use crate::random::Random;

#[derive(Clone, Copy)]
pub(super) struct Figure(&'static [&'static str]);

const GOLD: [&[&str]; 14] = [
    &["oo", "oo"],
    &["ooo", "ooo"],
    &["ooo", "ooo", "ooo"],
    &["ooo", "o o", "ooo"],
    &[" o ", "o o", " o "],
    &[" o ", "ooo", " o "],
    &["o o", " o ", "o o"],
    &["  o  ", " ooo ", "ooooo"],
    &["o   o", " o o ", "  o  "],
    &[" ooo ", "o   o"],
    &[" oo ", "o  o", "o  o", " oo "],
    &["oooo"],
    &["ooo"],
    &["o", "o", "o"],
];

const MINES: [&[&str]; 7] = [
    &["o"],
    &["o o"],
    &["ooo"],
    &["o", "o", "o"],
    &["oo", "oo"],
    &[" o ", "o o", " o "],
    &["o     o", "", "", "", "o     o"],
];

/// The pixels from one piece to the next.
const PITCH: i32 = 12;

impl Figure {
    /// It fits in one cell.
    pub(super) const SQUARE: Figure = Figure(GOLD[0]);

    pub(super) fn of_gold(random: &mut Random) -> Figure {
        Figure(random.pick(&GOLD))
    }

    pub(super) fn of_mines(random: &mut Random) -> Figure {
        Figure(random.pick(&MINES))
    }

    pub(super) fn height(self) -> i32 {
        self.0.len() as i32 * PITCH
    }

    pub(super) fn around(self, middle: Point) -> Vec<Point> {
        let (width, height) = (self.0[0].len() as i32, self.0.len() as i32);
        let corner = middle.offset((1 - width) * PITCH / 2, (1 - height) * PITCH / 2);
        let rows = (0..).zip(self.0).flat_map(|(y, row)| {
            let pieces = (0..).zip(row.chars()).filter(|&(_, mark)| mark != ' ');
            pieces.map(move |(x, _)| corner.offset(x * PITCH, y * PITCH))
        });
        rows.collect()
    }
}
