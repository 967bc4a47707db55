//! The solver, for a worker. An answer is the JSON of `Answer` in `search.ts`.

use mapc_media::counted;
use mapc_replay::seconds;
use mapc_solver::{Host, Objective, Options, Verdict, Win};
use mapc_vm::Rules;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::machine_of;
use crate::{Result, tape_of};

#[wasm_bindgen]
extern "C" {
    /// Is told of the ticks searched, and of each better answer.
    #[wasm_bindgen(
        typescript_type = "{ progress(searched: number): void; found(answer: string): void }"
    )]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, searched: f64);

    #[wasm_bindgen(method)]
    fn found(this: &Listener, answer: &str);
}

/// Looks for a win. `options` is JSON.
#[wasm_bindgen]
pub fn solve(pack: &[u8], level: usize, options: &str, listener: Listener) -> Result<String> {
    let fresh = machine_of(pack, level)?;
    let search = Search { listener, rules: fresh.program().rules(), before: None };
    let found = mapc_solver::solve(fresh.program(), &options_of(options)?, &search);
    let summary = match &found.verdict {
        Verdict::Solved(win) => return Ok(search.answer(win, found.searched)),
        Verdict::Impossible(reason) => format!("It cannot be finished: {reason}."),
        Verdict::Unknown(reason) => format!("No way was found, but there may be one: {reason}."),
    };
    let verdict = found.verdict.name();
    Ok(json!({ "verdict": verdict, "summary": summary, "searched": found.searched }).to_string())
}

/// Looks for a better win than `input`. `options` is JSON.
#[wasm_bindgen]
pub fn improve(
    pack: &[u8],
    level: usize,
    input: &str,
    options: &str,
    listener: Listener,
) -> Result<String> {
    let fresh = machine_of(pack, level)?;
    let tape = tape_of(input, &fresh)?;
    let before = mapc_replay::Win::of(&tape, fresh.program());
    let search = Search { listener, rules: fresh.program().rules(), before };
    let better = mapc_solver::improve(
        fresh.program(),
        &tape.inputs(&fresh),
        &options_of(options)?,
        &search,
    )?;
    Ok(search.answer(&better.win, better.searched))
}

fn options_of(json: &str) -> Result<Options> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Given {
        budget: Option<u64>,
        seed: u64,
        objective: String,
    }
    let (given, mut options) = (serde_json::from_str::<Given>(json)?, Options::default());
    (options.budget, options.seed) = (given.budget, given.seed);
    options.objective = Objective::from_name(&given.objective).unwrap_or_default();
    Ok(options)
}

struct Search {
    listener: Listener,
    rules: Rules,
    /// The run that is being improved.
    before: Option<mapc_replay::Win>,
}

impl Search {
    fn answer(&self, win: &Win, searched: u64) -> String {
        let now = self.measure(win.ticks, win.score);
        let before = self.before.as_ref().map(|win| self.measure(win.ticks, win.score));
        let (verdict, summary) = match before {
            None => ("solved", format!("It can be finished, in {now}.")),
            Some(before) if before == now => ("unchanged", format!("Nothing beat {before}.")),
            Some(before) => ("improved", format!("Improved from {before} to {now}.")),
        };
        json!({ "verdict": verdict, "summary": summary, "input": win.text, "searched": searched })
            .to_string()
    }

    /// A win in the units that the game's players use.
    fn measure(&self, ticks: u32, score: u32) -> String {
        let ticks = ticks as usize;
        match self.rules {
            Rules::Cave => format!("{} with a score of {score}", counted(ticks, "tick")),
            Rules::Platform => {
                // N's leaderboards do not count the last tick.
                let frames = counted(ticks.saturating_sub(1), "frame");
                format!("{frames} with {} seconds left", seconds(score))
            }
            _ => counted(ticks, "command"),
        }
    }
}

impl Host for Search {
    fn progress(&self, searched: u64) {
        self.listener.progress(searched as f64);
    }

    fn found(&self, win: &Win) {
        self.listener.found(&self.answer(win, 0));
    }
}
