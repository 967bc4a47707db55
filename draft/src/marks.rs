//! The table of marks: a row for each level of each file, and one for each file that was passed over.

use std::sync::Arc;

use mapc::Source;
use mapc_collection::{Collection, Mark};
use mapc_media::printable;
use serde::{Deserialize, Serialize};

use crate::draft::{Draft, LevelAt};
use crate::file::open;
use crate::images::ImageFiles;

/// One level of one file. What is not known of it is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Row {
    /// The file's path.
    pub file: String,
    /// The level that it opens, unless the file was passed over.
    pub at: Option<LevelAt>,
    /// The level's name.
    pub title: String,
    /// Its author.
    pub author: String,
    /// How many rooms a dungeon has.
    pub rooms: Option<usize>,
    /// The errors of the whole file.
    pub errors: Option<usize>,
    /// Its warnings.
    pub warnings: Option<usize>,
    /// `solved`, `no goal`, `impossible`, `unknown`, `faulty`, `not marked` or `passed over`.
    pub verdict: String,
    /// The length of the win.
    pub steps: Option<u32>,
    /// The first slip, and why there is no win.
    pub remark: String,
}

impl Row {
    /// Searches each level of a file. A dungeon is solved from its start, whatever game has been saved
    /// in it.
    pub fn all_of(source: Vec<u8>, images: &ImageFiles) -> Vec<Row> {
        let file = Arc::new(open(Source::new("", source), images, false));
        let levels = Collection::of_files(vec![file]).for_solving(true);
        (0..levels.len())
            .map(|level| Row::of(levels.mark(level, &Default::default(), &())))
            .collect()
    }

    /// The table has room for a slip even where the level could be searched.
    fn of(mark: Mark) -> Row {
        let place =
            |line: &Option<usize>| line.map_or(String::new(), |line| format!("line {line}: "));
        let slip = mark.slip.as_ref().map(|(line, slip)| place(line) + slip);
        let remarks = [mark.remark().filter(|_| mark.error.is_none() || slip.is_none()), slip];
        Row {
            title: printable(&mark.title).into(),
            author: printable(&mark.author).into(),
            rooms: mark.rooms,
            errors: Some(mark.errors),
            warnings: Some(mark.warnings),
            verdict: if mark.error.is_some() { "faulty" } else { mark.shown_verdict() }.into(),
            steps: mark.ticks,
            remark: printable(&Vec::from_iter(remarks.into_iter().flatten()).join("; ")).into(),
            ..Row::default()
        }
    }
}

impl Draft {
    /// The table as far as it is known. Every file that was opened has a row.
    pub fn marks(&self) -> Vec<Row> {
        let row = |verdict: &str| Row { verdict: verdict.into(), ..Row::default() };
        let mut rows = Vec::new();
        for (file, own) in self.files.iter().enumerate() {
            let marks = own.marks.clone().unwrap_or_else(|| vec![row("not marked")]);
            rows.extend(marks.into_iter().enumerate().map(|(level, mark)| Row {
                file: own.path.clone(),
                at: Some(LevelAt { file, level }),
                ..mark
            }));
        }
        let other = |(file, remark): (String, String)| Row { file, remark, ..row("passed over") };
        rows.extend(self.others.iter().cloned().map(other));
        rows.sort_by(|one, other| natord::compare_ignore_case(&one.file, &other.file));
        rows
    }

    /// The files that have not been marked as they stand.
    pub fn unmarked(&self) -> Vec<usize> {
        (0..self.files.len()).filter(|&file| self.files[file].marks.is_none()).collect()
    }

    /// Keeps a file's rows until it is changed.
    pub fn set_marks(&mut self, file: usize, rows: Vec<Row>) {
        self.files.get_mut(file).into_iter().for_each(|file| file.marks = Some(rows.clone()));
    }
}
