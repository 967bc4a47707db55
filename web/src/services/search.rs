//! The solver, for a worker.

use mapc_collection::Playtest;
use mapc_replay::measure;
use mapc_solver::{Host, Objective, Options, Point, Review, Verdict, Win, in_picture};
use mapc_vm::{Input, Rules};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::machine_of;
use crate::studio::{from_js, to_js};
use crate::{Result, tape_of};

#[wasm_bindgen]
extern "C" {
    /// Is told of the ticks searched, and of each better answer.
    #[wasm_bindgen(
        typescript_type = "{ progress(searched: number): void; found(answer: T.Answer): void }"
    )]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, searched: f64);

    #[wasm_bindgen(method)]
    fn found(this: &Listener, answer: JsValue);
}

/// What a search is asked.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    /// The texts of some wins. The best is improved, with the fast parts of the others. Without any, the
    /// search starts from nothing.
    runs: Option<Vec<String>>,
    /// What a `GoalPicker` gives. Without it, any win will do.
    goal: Option<String>,
    /// The text of a run to go on from, and how many of its ticks are kept.
    opening: Option<String>,
    from: Option<usize>,
    /// Whether the highest score is wanted, and not the shortest time.
    is_for_score: Option<bool>,
    /// The most ticks to simulate. By default, as many as `maprun` takes.
    budget: Option<u64>,
    seed: Option<u64>,
}

/// What a search has found.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Answer {
    /// `solved`, `impossible`, `unknown`, `improved` or `unchanged`.
    verdict: &'static str,
    /// One sentence for the user.
    summary: String,
    /// The text of the run, if there is one that the search was not given.
    input: Option<String>,
    searched: u64,
    /// Where the things are, in the picture, that the goal asks for and no run has got.
    missed: Vec<Point>,
}

/// Searches the first level of a pack.
#[wasm_bindgen(unchecked_return_type = "T.Answer")]
pub fn search(
    pack: &[u8],
    #[wasm_bindgen(unchecked_param_type = "T.Question")] question: &JsValue,
    listener: Listener,
) -> Result<JsValue> {
    let (fresh, question) = (machine_of(pack, 0)?, from_js::<Question>(question)?);
    let (program, mut options) = (fresh.program(), Options::default());
    (options.budget, options.seed) = (question.budget, question.seed.unwrap_or_default());
    if question.is_for_score == Some(true) {
        options.objective = Objective::Score;
    }
    options.goal =
        question.goal.map(|it| serde_json::from_str(&it)).transpose()?.unwrap_or_default();
    let inputs = |text: &String| Ok(tape_of(text, &fresh)?.inputs(&fresh));
    options.opening = question.opening.as_ref().map(inputs).transpose()?.unwrap_or_default();
    options.opening.truncate(question.from.unwrap_or(usize::MAX));
    options.check(program)?;

    let runs: Vec<Vec<Input>> =
        question.runs.iter().flatten().map(inputs).collect::<Result<_>>()?;
    let met = runs.iter().filter_map(|run| options.goal.replay(program, run));
    let before = met.max_by_key(|win| options.objective.merit(win.ticks, win.score));
    let is_plain = options.goal == Default::default() && options.opening.is_empty();
    let search = Search { listener, rules: program.rules(), is_plain, before };
    if !runs.is_empty() {
        let runs: Vec<&[Input]> = runs.iter().map(Vec::as_slice).collect();
        let better = mapc_solver::improve_all(program, &runs, &options, &search)?;
        return Ok(to_js(&search.answer(&better.win, better.searched)));
    }
    let found = mapc_solver::solve(program, &options, &search);
    let summary = match &found.verdict {
        Verdict::Solved(win) => return Ok(to_js(&search.answer(win, found.searched))),
        Verdict::Impossible(reason) => format!("It cannot be {}: {reason}.", search.done()),
        Verdict::Unknown(reason) => format!("No way was found, but there may be one: {reason}."),
    };
    let missed = found.missed.iter().map(|item| in_picture(item.at, search.rules));
    let (verdict, searched) = (found.verdict.name(), found.searched);
    Ok(to_js(&Answer { verdict, summary, input: None, searched, missed: missed.collect() }))
}

/// Playtests the first level of a pack, as `maprun review` does.
#[wasm_bindgen(unchecked_return_type = "T.Report")]
pub fn review(pack: &[u8], listener: Listener) -> Result<JsValue> {
    let fresh = machine_of(pack, 0)?;
    let host = Search { listener, rules: fresh.program().rules(), is_plain: true, before: None };
    let playtest = Playtest::of(fresh.program(), Review::BUDGET, 0, &host);
    Ok(to_js(&playtest.unwrap_or_default().report))
}

/// How hard a level of a pack is, from 1 to 10.
#[wasm_bindgen]
pub fn difficulty(pack: &[u8], level: usize) -> Result<f64> {
    Ok(mapc_solver::difficulty(machine_of(pack, level)?.program(), 0, &()).value)
}

struct Search {
    listener: Listener,
    rules: Rules,
    /// Whether it is only asked for a win.
    is_plain: bool,
    /// The best of the given runs that meets the goal.
    before: Option<Win>,
}

impl Search {
    fn done(&self) -> &'static str {
        if self.is_plain { "finished" } else { "done" }
    }

    fn answer(&self, win: &Win, searched: u64) -> Answer {
        let now = measure(self.rules, win.ticks, win.score);
        let before = self.before.as_ref().map(|win| measure(self.rules, win.ticks, win.score));
        let (verdict, summary) = match before {
            None => ("solved", format!("It can be {}, in {now}.", self.done())),
            Some(before) if before == now => ("unchanged", format!("Nothing beat {before}.")),
            Some(before) => ("improved", format!("Improved from {before} to {now}.")),
        };
        let input = (verdict != "unchanged").then(|| win.text.clone());
        Answer { verdict, summary, input, searched, missed: Vec::new() }
    }
}

impl Host for Search {
    fn progress(&self, searched: u64) {
        self.listener.progress(searched as f64);
    }

    fn found(&self, win: &Win) {
        self.listener.found(to_js(&self.answer(win, 0)));
    }
}
