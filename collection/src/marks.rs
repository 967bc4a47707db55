//! What is told of a level that has been searched: a row of `maprun solve`, or of the studio's marks.

use mapc::{Diagnostic, FileKind, LevelFile, Severity, edit};
use mapc_media::name_of;
use mapc_solver::{Host, Options, Verdict};
use mapc_spec::dungeon::Plan;
use mapc_spec::{Program, Rules};
use serde::Serialize;

use crate::Collection;

/// All that is told of one level, or of a file that holds none. Its JSON is a line of `solve --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The level's number in its collection.
    pub level: usize,
    /// `solved`, `impossible` or `unknown`.
    pub verdict: &'static str,
    /// How much of the budget was spent.
    pub searched: u64,
    /// The text of the winning input, with no line end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// Its length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u32>,
    /// The machine's score at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// The gold that it takes, or the gems that a cave starts with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold: Option<u32>,
    /// How much of that the level has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gold_total: Option<u32>,
    /// The tick of each switch or key that it touches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splits: Option<Vec<u32>>,
    /// The identity of the level that it wins, by which `batch` finds that in a changed collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub identity: Option<String>,
    /// The proof that there is no win, or how far the search got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why the level could not be searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What the verdict must be read with: that a dungeon has no goal, or starts from a saved game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The file's path.
    pub file: String,
    /// The level's own name.
    pub title: String,
    /// Its author.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// How many rooms a dungeon has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rooms: Option<usize>,
    /// The errors of the whole file.
    pub errors: usize,
    /// Its warnings.
    pub warnings: usize,
    /// If the file has no other level, its first error or else its first warning, with the line of that.
    #[serde(skip)]
    pub slip: Option<(Option<usize>, String)>,
    /// Whether it is a dungeon with no goal, which any walk through its rooms wins.
    #[serde(skip)]
    has_no_goal: bool,
}

impl Mark {
    /// The reason of a level whose search was cancelled before it began.
    pub const NOT_STARTED: &'static str = "interrupted before its turn";

    /// The verdict in a table. A dungeon that asks nothing of its player does not pass for solved.
    pub fn shown_verdict(&self) -> &'static str {
        if self.has_no_goal && self.verdict == "solved" { "no goal" } else { self.verdict }
    }

    /// The few words that end its row: what is wrong with a faulty file, or the reason and the note.
    pub fn remark(&self) -> Option<String> {
        let slip = self
            .slip
            .as_ref()
            .filter(|_| self.error.is_some() && self.errors > 0)
            .map(|(_, slip)| slip);
        let parts: Vec<&str> = [slip.or(self.reason.as_ref()), self.note.as_ref()]
            .into_iter()
            .flatten()
            .map(|part| &**part)
            .collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

impl Collection {
    /// Searches a level for a run that meets the goal. See [`for_solving`](Collection::for_solving) for saved games.
    pub fn mark(&self, level: usize, options: &Options, host: &dyn Host) -> Mark {
        let (file, _) = self.file(level);
        let slip = slip_of(file);
        let line = slip
            .and_then(|slip| slip.labels.first())
            .map(|at| file.source.position(at.span.start).0);
        let mut mark = Mark {
            level,
            verdict: "unknown",
            file: name_of(file.path()),
            title: self.names(level).title.into(),
            errors: file.build.errors,
            warnings: file.build.warnings,
            slip: slip.map(|slip| (line, slip.message.clone())),
            ..Mark::default()
        };
        if host.is_cancelled() {
            return Mark { reason: Some(Mark::NOT_STARTED.into()), ..mark };
        }
        let program = match self.program_or_fault(level) {
            Ok(program) => program,
            Err(error) => {
                let error = Some(error);
                return Mark {
                    reason: error.clone(),
                    error,
                    author: self.author_in_text(level),
                    ..mark
                };
            }
        };
        mark.author = program.author().into();
        if program.rules() == Rules::Dungeon {
            let plan = Plan::of(program.scene());
            mark.has_no_goal = plan.goal.is_none();
            let notes = [
                mark.has_no_goal
                    .then_some("no goal, so it is searched for a walk through every room"),
                self.has_saved_game(level)
                    .then_some("from its saved game; `--fresh` starts at the beginning"),
            ];
            let notes: Vec<&str> = notes.into_iter().flatten().collect();
            (mark.rooms, mark.note) =
                (Some(plan.rooms().len()), (!notes.is_empty()).then(|| notes.join("; ")));
        }
        if let Err(error) = options.check(&program) {
            let error = Some(error.to_string());
            return Mark { reason: error.clone(), error, ..mark };
        }
        let answer = mapc_solver::solve(&program, options, host);
        (mark.verdict, mark.searched) = (answer.verdict.name(), answer.searched);
        match answer.verdict {
            Verdict::Solved(win) => {
                (mark.input, mark.ticks) = (Some(win.text.trim_end().into()), Some(win.ticks));
                (mark.gold, mark.gold_total) = (Some(win.gold), Some(win.gold_total));
                (mark.score, mark.splits) = (Some(win.score), Some(win.splits));
                mark.identity = self.identity(level).map(|identity| identity.to_string());
            }
            Verdict::Impossible(why) | Verdict::Unknown(why) => mark.reason = Some(why),
        }
        mark
    }

    /// A level, or the words for why it cannot be played.
    pub(crate) fn program_or_fault(&self, level: usize) -> Result<Program, String> {
        let (file, _) = self.file(level);
        self.program(level).map_err(|error| {
            let is_uncompiled = !file.source.is_read() || file.source.kind() == FileKind::Pack;
            let cause = slip_of(file).filter(|_| is_uncompiled);
            cause.map_or_else(|| error.to_string(), |slip| slip.message.clone())
        })
    }

    /// The first error of a file that has one level, with its line.
    pub(crate) fn first_error(&self, level: usize) -> Option<String> {
        let (file, _) = self.file(level);
        let error = slip_of(file).filter(|slip| slip.severity == Severity::Error)?;
        let (line, _) = file.source.position(error.labels.first()?.span.start);
        Some(format!("line {line}: {}", error.message))
    }

    /// A faulty level's author, as far as its text can be read.
    fn author_in_text(&self, level: usize) -> String {
        let (file, index) = self.file(level);
        // Each such question reads the whole file, and a collection may have many faulty levels.
        let form = (file.build.levels.len() == 1).then(|| edit::form(&file.source, index, None));
        let mut fields = form.into_iter().flatten().flat_map(|section| section.fields);
        fields.find(|field| field.id == "author").map(|field| field.value).unwrap_or_default()
    }
}

/// The first error, or else the first warning, of a file that has one level.
fn slip_of(file: &LevelFile) -> Option<&Diagnostic> {
    let faults = file.build.diagnostics.iter().filter(|said| said.severity != Severity::Note);
    faults.min_by_key(|said| said.severity).filter(|_| file.build.levels.len() == 1)
}
