//! N levels.

use mapc_spec::Program;
use mapc_vm::platform::{Keys, Platform};
use mapc_vm::{Machine, View};

/// The N level that a machine plays.
pub fn view(machine: &Machine) -> &Platform {
    match machine.view() {
        View::Platform(platform) => platform,
        _ => panic!("not a platform level"),
    }
}

/// A demo's ticks, with the one more that it lasts: the plain way, which `Tape`'s must equal.
pub fn demo(text: &str) -> Vec<Keys> {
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

/// Level data whose tiles are given as the `column.row` of each full one, with spaces between.
pub fn level(data: &str) -> String {
    let (cells, rest) = data.split_once('|').unwrap();
    let mut tiles = vec!["0"; 31 * 23];
    for (column, row) in cells.split_whitespace().map(|cell| cell.split_once('.').unwrap()) {
        let [column, row] = [column, row].map(|number| number.parse::<usize>().unwrap() - 1);
        tiles[column * 23 + row] = "1";
    }
    format!("{}|{rest}", tiles.concat())
}

/// A machine on which some keys have been played.
pub fn run(program: &Program, keys: &[Keys]) -> Machine {
    let mut machine = Machine::new(program);
    keys.iter().for_each(|&keys| machine.tick(keys));
    machine
}

/// All that can be seen of a run, tick by tick.
pub fn trace(program: &Program, keys: &[Keys]) -> Vec<(u64, u32, u32)> {
    let mut machine = Machine::new(program);
    let step = |&keys| {
        machine.tick(keys);
        (machine.state_key(), machine.score(), view(&machine).gold())
    };
    keys.iter().map(step).collect()
}
