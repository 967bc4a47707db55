//! Recorded results of the original games, through the command's own reading and printing.

use mapc_testing::{corpus, table};
use serde_json::{Value, json};

use super::Desk;

#[test]
fn a_batch_matches_the_real_n_runs() {
    let Some(folder) = corpus("nreality/found") else { return };
    let (desk, all) = (Desk::new(), table(&folder.join("runs.tsv")));
    for file in ["with-demos.txt", "stock-userlevels.txt"] {
        std::fs::copy(folder.join(file), desk.path("pack")).unwrap();
        let runs = || all.iter().filter(|run| run["file"] == file);
        let lines = runs().map(|run| {
            format!("{}\n", json!({"id": run["id"], "level": run["level"], "input": run["demo"]}))
        });
        let results = desk.run("batch pack -", lines.collect::<String>()).done().lines();
        assert_eq!(results.len(), runs().count());
        for (result, run) in results.iter().zip(runs()) {
            for field in ["id", "outcome", "cause"] {
                assert_eq!(result[field], run[field], "{result}");
            }
            for field in ["ticks", "score", "gold", "x", "y"] {
                assert_eq!(result[field].as_f64(), run[field].parse().ok(), "{field} of {result}");
            }
        }
    }
}

#[test]
fn a_batch_matches_the_real_dungeon_runs() {
    let Some(folder) = corpus("dungeon") else { return };
    let (desk, text) = (Desk::new(), std::fs::read_to_string(folder.join("runs.jsonl")).unwrap());
    let all: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for runs in all.chunk_by(|a, b| a["dungeon"] == b["dungeon"]) {
        std::fs::copy(
            folder.join("dungeons").join(runs[0]["dungeon"].as_str().unwrap()),
            desk.path("pack"),
        )
        .unwrap();
        let line = |run: &Value| {
            let commands: Vec<String> = serde_json::from_value(run["commands"].clone()).unwrap();
            format!("{}\n", json!({"id": run["id"], "level": 0, "input": commands.join("\n")}))
        };
        let results =
            desk.run("batch pack -", runs.iter().map(line).collect::<String>()).done().lines();
        assert_eq!(results.len(), runs.len());
        for (result, run) in results.iter().zip(runs) {
            for field in ["id", "ticks", "room", "facing", "inventory", "items", "open"] {
                assert_eq!(result[field], run[field], "{field} of {}", run["id"]);
            }
        }
    }
}
