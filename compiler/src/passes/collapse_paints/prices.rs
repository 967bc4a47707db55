//! The copying instructions, and what each costs. The format is asked once for each game.

use std::sync::OnceLock;

use mapc_spec::{Op, Rules};

const SHORTEST_COPY: u32 = 3;

/// The price of what cannot be written. It is more than any instruction takes.
pub(super) const IMPOSSIBLE: u32 = 1 << 12;

/// In bits. The first three are for the shortest length.
pub(super) struct Prices {
    /// By the distance.
    pub(super) forwards: Vec<u32>,
    /// By the offset, with the length of a line added so that it is not negative.
    pub(super) backwards: Vec<u32>,
    /// By the number of lines.
    pub(super) fold: Vec<u32>,
    /// What each length adds to those three.
    pub(super) length: Vec<u32>,
    /// The whole price of a mirror, by its length.
    pub(super) mirror: Vec<u32>,
}

impl Prices {
    pub(super) fn of(rules: Rules) -> &'static Prices {
        static ALL: [OnceLock<Prices>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[rules as usize].get_or_init(|| {
            let (cells, line) = (rules.canvas().cells(), rules.canvas().line_length().max(1));
            let table = |price: &dyn Fn(usize) -> u32| (0..=cells + 2 * line).map(price).collect();
            let by_length = |op: fn(u32) -> Op, less: u32| {
                table(&|length| match length as u32 {
                    ..SHORTEST_COPY => IMPOSSIBLE,
                    length => op(length).bits(rules) - less,
                })
            };
            let length = SHORTEST_COPY;
            Prices {
                forwards: table(&|distance| forwards(distance, length, line).bits(rules)),
                backwards: table(&|offset| {
                    backwards(offset as isize - line as isize, false, length, line).bits(rules)
                }),
                fold: table(&|lines| Op::Fold { lines: lines.max(1) as u32, length }.bits(rules)),
                length: by_length(
                    |length| Op::Repeat { length },
                    Op::Repeat { length }.bits(rules),
                ),
                mirror: by_length(|length| Op::Mirror { length }, 0),
            }
        })
    }
}

/// Copies from `distance` cells before the cursor.
pub(super) fn forwards(distance: usize, length: u32, line: usize) -> Op {
    let (lines, shift) = split(distance as isize, line);
    if distance == line { Op::Repeat { length } } else { Op::Copy { lines, shift, length } }
}

/// Copies backwards, from `offset` cells before the cursor as it is mirrored within its line.
pub(super) fn backwards(offset: isize, across: bool, length: u32, line: usize) -> Op {
    let (lines, shift) = split(offset, line);
    Op::Reverse { across, lines, shift, length }
}

/// Some cells as the nearest number of lines, and the rest.
fn split(cells: isize, line: usize) -> (u32, i32) {
    let line = line as isize;
    let lines = ((cells + line / 2) / line).max(0);
    (lines as u32, (cells - lines * line) as i32)
}
