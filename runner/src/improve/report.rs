//! What `maprun improve` prints: progress, a row or a line of JSON for each level, and the totals.

use mapc::Build;
use mapc::console::{Failure, Result};
use mapc_media::counted;
use mapc_solver::{Improvement, Objective, Options};

use super::Attempt;
use super::runs::Skip;
use crate::solve::printer::{Printer, Style, caption};

const NO_RUN: &str = "there is no run for this level";

pub(super) struct Report<'a> {
    printer: Printer,
    build: &'a Build,
    levels: usize,
    objective: Objective,
    improved: usize,
    unchanged: usize,
    faulty: usize,
    why_no_run: String,
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Run {
        level: usize,
        input: &'a str,
        ticks: u32,
        score: u32,
        was_ticks: u32,
        was_score: u32,
        searched: u64,
    },
    Skipped {
        level: usize,
        searched: u64,
        error: &'a str,
    },
}

impl<'a> Report<'a> {
    pub(super) fn new(
        style: Style,
        build: &'a Build,
        levels: usize,
        options: &Options,
    ) -> Report<'a> {
        // The bar of a single level shows its budget.
        let length = options.budget.filter(|_| levels == 1).unwrap_or(levels as u64);
        let mut printer = Printer::new(style, length);
        printer.row(&row(["level", "ticks", "change", "score", "change", "searched", "name"]));
        let objective = options.objective;
        let (improved, unchanged, faulty, why_no_run) = Default::default();
        Report { printer, build, levels, objective, improved, unchanged, faulty, why_no_run }
    }

    /// `latest` has the ticks and the score of the latest win that any search has found.
    pub(super) fn show_progress(&self, searched: u64, latest: Option<(u32, u32)>) {
        let progress = &self.printer.progress;
        if self.levels > 1 {
            return progress.set_message(format!("{} improved", self.improved));
        }
        progress.set_position(searched);
        progress.set_message(latest.map_or("no gain yet".into(), |(ticks, score)| {
            format!("{ticks} ticks, score {score}")
        }));
    }

    pub(super) fn add(&mut self, level: usize, attempt: &Attempt) {
        let name = self.build.levels.get(level).map_or("", |level| &level.name);
        match attempt {
            Ok(improvement) => self.add_run(level, name, improvement),
            Err(Skip::NoRun(why)) => {
                self.why_no_run.clone_from(why);
                self.printer.json(&Line::Skipped { level, searched: 0, error: NO_RUN })
            }
            Err(Skip::Faulty(error)) => {
                self.faulty += 1;
                self.printer.json(&Line::Skipped { level, searched: 0, error });
                self.printer.row(&row([
                    &level.to_string(),
                    "",
                    "",
                    "",
                    "",
                    "",
                    &caption(name, Some(error)),
                ]));
            }
        }
        self.printer.progress.inc(1);
    }

    fn add_run(&mut self, level: usize, name: &str, improvement: &Improvement) {
        let &Improvement { ref win, was_ticks, was_score, searched, .. } = improvement;
        let (input, ticks, score) = (win.text.trim_end(), win.ticks, win.score);
        self.printer.json(&Line::Run {
            level,
            input,
            ticks,
            score,
            was_ticks,
            was_score,
            searched,
        });

        let saved = i64::from(was_ticks) - i64::from(ticks);
        let earned = i64::from(score) - i64::from(was_score);
        let gain = if self.objective == Objective::Score { earned } else { saved };
        *(if gain > 0 { &mut self.improved } else { &mut self.unchanged }) += 1;
        let [level, ticks, score, searched] =
            [level as u64, ticks.into(), score.into(), searched].map(|number| number.to_string());
        let [saved, earned] = [-saved, earned].map(|change| format!("{change:+}"));
        self.printer.row(&row([&level, &ticks, &saved, &score, &earned, &searched, name]));
        if self.levels == 1 {
            self.printer.input(input);
        }
    }

    pub(super) fn is_unread(&self) -> bool {
        self.printer.is_unread()
    }

    /// Prints the totals, and fails if a run was faulty or there was none.
    pub(super) fn finish(mut self) -> Result {
        let Report { levels, improved, unchanged, faulty, .. } = self;
        let runs = improved + unchanged + faulty;
        if levels > 1 {
            let rest =
                [(unchanged, "not improved"), (faulty, "refused"), (levels - runs, "with no run")];
            let rest = rest.iter().filter(|(count, _)| *count > 0);
            let rest: String = rest.map(|(count, what)| format!(", {count} {what}")).collect();
            self.printer.row(&format!("{}: {improved} improved{rest}", counted(levels, "level")));
        }
        self.printer.finish()?;
        match (runs, faulty) {
            (0, _) => Err(Failure::Coded("no-demo", self.why_no_run)),
            (_, 0) => Ok(()),
            _ => Err(Failure::Reported),
        }
    }
}

/// The name comes last, where its width on the screen does not matter.
fn row([level, ticks, saved, score, earned, searched, name]: [&str; 7]) -> String {
    format!("{level:>5} {ticks:>7} {saved:>6} {score:>7} {earned:>6} {searched:>11}  {name}")
}
