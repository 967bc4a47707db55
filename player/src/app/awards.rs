//! Something to aim for: a level's par, and the medal that a win earns.

use mapc_media::counted;
use mapc_replay::{Tape, Win};
use mapc_vm::{Program, Rules};

use crate::canvas::{Canvas, Colour, Point};
use crate::games::readout;
use crate::overlay::PANEL;

/// A longer run would take too long to replay, and nobody would race it.
const LONGEST_DEMO: usize = 100_000;

pub(super) const GOLD: Colour = Colour::rgb(0xffcb3d);

/// What a clean win earns on a level that has a par.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Medal {
    /// For any.
    Bronze,
    /// For one within twice the par.
    Silver,
    /// For one within the par.
    Gold,
}

impl Medal {
    /// `bronze`, `silver` or `gold`.
    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    pub(super) fn colour(self) -> Colour {
        [Colour::rgb(0xd08a55), Colour::rgb(0xcfd6e2), GOLD][self as usize]
    }

    /// One, two or three stars tell the medals apart without their colours.
    pub(super) fn draw(self, canvas: &mut Canvas, middle: Point, radius: f32) {
        let stars: &[(f32, f32, f32)] = match self {
            Medal::Bronze => &[(0.0, 0.03, 0.6)],
            Medal::Silver => &[(-0.37, 0.0, 0.42), (0.37, 0.0, 0.42)],
            Medal::Gold => &[(0.0, -0.36, 0.38), (-0.37, 0.26, 0.38), (0.37, 0.26, 0.38)],
        };
        canvas.at(middle, |canvas| {
            canvas.circle((0.0, 0.0), radius * 1.14, PANEL);
            canvas.circle((0.0, 0.0), radius, self.colour());
            for &(x, y, size) in stars {
                let corner = |index: u8| {
                    let reach = if index.is_multiple_of(2) { size } else { size * 0.45 };
                    let (sin, cos) = (f32::from(index) * std::f32::consts::PI / 5.0).sin_cos();
                    ((x + sin * reach) * radius, (y - cos * reach) * radius)
                };
                let corners = Vec::from_iter((0..10).map(corner));
                canvas.polygon(&corners, self.colour().mixed(PANEL, 0.72));
            }
        });
    }
}

/// A time to beat, in whole seconds, or in a dungeon's commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Par {
    rules: Rules,
    units: u64,
}

impl Par {
    /// One and a half times the win that comes with the level, rounded up to a whole second or
    /// command, and one more. So a win of 6.1 seconds in N gives 11. That win is mostly a search's,
    /// which nobody can match with a keyboard. A cave's factor is two, since a search turns every
    /// corner in a seventh of a second.
    pub(super) fn of(demo: &Tape, program: &Program) -> Option<Par> {
        let win = (demo.len() <= LONGEST_DEMO).then(|| Win::of(demo, program))??;
        let rules = program.rules();
        let halves = if rules == Rules::Cave { 4 } else { 3 };
        Some(Par { rules, units: (thousandths(rules, win.ticks) * halves).div_ceil(2000) + 1 })
    }

    pub(super) fn medal(self, ticks: u32) -> Medal {
        match thousandths(self.rules, ticks).div_ceil(self.units * 1000) {
            ..=1 => Medal::Gold,
            2 => Medal::Silver,
            _ => Medal::Bronze,
        }
    }

    /// Such as `par 12 s`.
    pub(super) fn words(self) -> String {
        match readout::tick_millis(self.rules) {
            Some(_) => format!("par {} s", self.units),
            None => format!("par {}", counted(self.units as usize, "command")),
        }
    }

    /// A win beside the par, such as `10.4 s, par 12 s`. It is rounded up, as for its medal.
    pub(super) fn beside(self, ticks: u32) -> String {
        let tenths = thousandths(self.rules, ticks).div_ceil(100);
        match readout::tick_millis(self.rules) {
            Some(_) => format!("{}.{} s, {}", tenths / 10, tenths % 10, self.words()),
            None => self.words(),
        }
    }
}

/// A run's length in thousandths of the par's unit.
fn thousandths(rules: Rules, ticks: u32) -> u64 {
    let length = readout::length(rules, ticks);
    u64::from(length) * u64::from(readout::tick_millis(rules).unwrap_or(1000))
}
