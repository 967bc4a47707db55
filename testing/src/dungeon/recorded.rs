//! The corpus's runs, with the states in which the original game left them.

use std::fs;
use std::path::Path;

use mapc_spec::Program;
use serde_json::{Value, json};

use super::{play, view};

/// The runs in the corpus's folder of dungeons.
pub fn runs(folder: &Path) -> Vec<Value> {
    let text = fs::read_to_string(folder.join("runs.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Plays every run of the dungeon called `name` on `program`, and gives their number.
pub fn check_runs(runs: &[Value], name: &str, program: &Program) -> usize {
    let own: Vec<_> = runs.iter().filter(|run| run["dungeon"] == name).collect();
    for run in &own {
        let commands =
            run["commands"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        let machine = play(program, commands);
        let dungeon = view(&machine);
        let mut items: Vec<_> =
            dungeon.items().into_iter().map(|(at, name)| (at.x, at.y, name)).collect();
        items.sort_unstable();
        let open =
            dungeon.open_sides().map(|side| (side.room.x, side.room.y, side.direction as u8));
        let state = json!({
            "ticks": machine.ticks(),
            "room": [dungeon.room().x, dungeon.room().y],
            "facing": dungeon.facing() as u8,
            "inventory": dungeon.backpack(),
            "items": items,
            "open": open.collect::<Vec<_>>(),
        });
        for (key, value) in state.as_object().unwrap() {
            assert_eq!(value, &run[key], "{key} of {}", run["id"]);
        }
    }
    own.len()
}
