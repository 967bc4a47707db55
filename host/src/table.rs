//! The tables that commands print.

use std::fmt::Display;

use mapc_media::printable;
use unicode_width::UnicodeWidthStr;

/// A column's heading, and its least width.
#[derive(Clone, Copy, Debug)]
pub enum Column {
    /// Words, which start at its left edge.
    Left(&'static str, usize),
    /// Figures, which end at its right edge.
    Right(&'static str, usize),
}

impl Column {
    /// A column that is wide enough for all of these words.
    pub fn fitting(heading: &'static str, cells: impl Iterator<Item = impl AsRef<str>>) -> Column {
        let widths = cells.map(|cell| printable(cell.as_ref()).width());
        Column::Left(heading, widths.fold(heading.len(), usize::max))
    }
}

/// Lays out rows one at a time, so that each can be printed as soon as it is known.
#[derive(Clone, Debug)]
pub struct Table(pub Vec<Column>);

impl Table {
    /// The row of headings.
    pub fn heading(&self) -> String {
        self.row(self.0.iter().map(|&(Column::Left(text, _) | Column::Right(text, _))| text))
    }

    /// A row that is safe to print, with no line end.
    pub fn row(&self, cells: impl IntoIterator<Item = impl Display>) -> String {
        let mut row = String::new();
        for (index, (column, cell)) in self.0.iter().zip(cells).enumerate() {
            let cell = printable(&cell.to_string()).into_owned();
            let padding = |width: usize| " ".repeat(width.saturating_sub(cell.width()));
            let (gap, text) = match *column {
                Column::Left(_, width) => ("  ", format!("{cell}{}", padding(width))),
                Column::Right(_, width) => (" ", format!("{}{cell}", padding(width))),
            };
            row.extend([if index == 0 { "" } else { gap }, &text]);
        }
        row.trim_end().into()
    }
}
