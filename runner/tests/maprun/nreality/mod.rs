//! NReality's mods, from their text to their play.

mod checklist;
mod corpus;
mod examples;
mod manual;
mod random;

use mapc_spec::Program;
use mapc_vm::Machine;
use mapc_vm::platform::Keys;

use crate::platform::view;
use crate::support::compile;

/// Level data whose tiles are given as the `column.row` of each full one, with spaces between.
pub(crate) fn level(data: &str) -> String {
    let (cells, rest) = data.split_once('|').unwrap();
    let mut tiles = vec!["0"; 31 * 23];
    for (column, row) in cells.split_whitespace().map(|cell| cell.split_once('.').unwrap()) {
        let [column, row] = [column, row].map(|number| number.parse::<usize>().unwrap() - 1);
        tiles[column * 23 + row] = "1";
    }
    format!("{}|{rest}", tiles.concat())
}

fn run(program: &Program, keys: &[Keys]) -> Machine {
    let mut machine = Machine::new(program);
    keys.iter().for_each(|&keys| machine.tick(keys));
    machine
}

/// All that can be seen of a run, tick by tick.
fn trace(program: &Program, keys: &[Keys]) -> Vec<(u64, u32, u32)> {
    let mut machine = Machine::new(program);
    let step = |&keys| {
        machine.tick(keys);
        (machine.state_key(), machine.score(), view(&machine).gold())
    };
    keys.iter().map(step).collect()
}

#[test]
fn a_listing_shows_routes_and_handlers() {
    let program = compile(&level(
        "|5^60,564\
         !6^108,84,2,0,0,0^^1,go,halt^RRDLLU\
         !7^300,300,3^^,,,turn,hide^300.200:300.300\
         !12^396,300^^^,7,0,2,90,48\
         !12^500,300^^^,10,0,1,1\
         !9^200,564,0,0,9,23,1,0,0^go,,turn\
         ||||||0^600.24:768.576^,halt,,hide;15^24.24:396.576",
    ));
    let listing = mapc::disassemble(&program);
    let (_, blocks) = listing.split_once("ready").unwrap();
    // Offsets depend on how setup is encoded, which is not the point here.
    let is_offset = |c: char| c == ' ' || c.is_ascii_digit();
    let lines: Vec<&str> = blocks.lines().map(|line| line.trim_start_matches(is_offset)).collect();
    insta::assert_snapshot!(lines.join("\n"));
}
