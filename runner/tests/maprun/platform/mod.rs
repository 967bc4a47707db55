//! The platform rules, against runs recorded from the original game.

mod corpus;

use mapc_vm::platform::{Keys, Platform};
use mapc_vm::{Machine, View};

pub(crate) fn view(machine: &Machine) -> &Platform {
    match machine.view() {
        View::Platform(platform) => platform,
        _ => panic!("not a platform level"),
    }
}

/// A demo's ticks, with the one more that it lasts: the plain way, which `maprun`'s must equal.
pub(crate) fn demo(text: &str) -> Vec<Keys> {
    let (count, words) = text.split_once(':').unwrap();
    let words: Vec<u64> = words
        .split('|')
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().unwrap())
        .collect();
    let frame = |tick: usize| {
        Keys::from_bits((words.get(tick / 7).unwrap_or(&0) >> (4 * (tick % 7))) as u8)
    };
    let mut keys: Vec<Keys> = (0..count.parse().unwrap()).map(frame).collect();
    keys.push(keys.last().copied().unwrap_or_default());
    keys
}
