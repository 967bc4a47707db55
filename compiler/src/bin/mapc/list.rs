//! `mapc list`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use mapc::Build;
use mapc::console::{Failure, expand, name_of};
use mapc::text::printable;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::inspect::open;

/// One level. What is unknown of one that did not compile is `null`.
#[derive(Default, Serialize)]
struct Row {
    index: usize,
    name: String,
    author: Option<String>,
    category: Option<String>,
    rules: Option<&'static str>,
    size: Option<usize>,
    file: String,
}

pub(crate) fn run(paths: &[PathBuf], json: bool) -> Result<(), Failure> {
    let files = expand(paths)?;
    let is_alone = files == paths && files.len() == 1;
    let (mut rows, mut is_faulty) = (Vec::new(), false);
    for path in &files {
        match open(path) {
            Ok(build) if is_alone && build.pack.is_empty() => return Err(Failure::Reported),
            Ok(build) => {
                is_faulty |= build.errors > 0;
                add_rows(&mut rows, &build, path).map_err(|error| Failure::refused(path, error))?;
            }
            Err(failure) if is_alone => return Err(failure),
            Err(failure) => {
                failure.report();
                is_faulty = true;
                rows.push(Row { index: rows.len(), file: name_of(path), ..Row::default() });
            }
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        rows.iter().try_for_each(|row| writeln!(out, "{}", mapc::text::json(row)))?;
    } else {
        print_table(&rows, !is_alone, &mut out)?;
    }
    out.flush()?;
    if is_faulty { Err(Failure::Reported) } else { Ok(()) }
}

/// No level is set up, so that a small pack of huge levels is listed at once.
fn add_rows(rows: &mut Vec<Row>, build: &Build, path: &Path) -> Result<(), mapc_spec::Error> {
    for listing in &build.levels {
        let title = listing.slot.map(|slot| build.pack.title(slot)).transpose()?;
        let category = listing.slot.map(|slot| build.pack.category(slot)).transpose()?;
        rows.push(Row {
            index: rows.len(),
            name: listing.name.clone(),
            author: title.map(|(_, _, author)| author.to_owned()),
            category: category.flatten().map(|category| category.to_string()),
            rules: title.map(|(rules, ..)| rules.name()),
            size: listing.slot.and_then(|slot| build.pack.level_size(slot).ok()),
            file: name_of(path),
        });
    }
    Ok(())
}

fn print_table(rows: &[Row], shows_files: bool, out: &mut impl Write) -> io::Result<()> {
    /// One long name must not push every author off the screen.
    const WIDEST: usize = 40;
    let width = rows.iter().map(|row| row.name.width().min(WIDEST)).fold(4, usize::max);
    let file_width = rows.iter().map(|row| row.file.width()).fold(4, usize::max);
    let file = |name: &str| match shows_files {
        true => format!("{}{}  ", printable(name), " ".repeat(file_width - name.width())),
        false => String::new(),
    };
    writeln!(out, "index  rules      size  {}{:width$}  author", file("file"), "name")?;
    for row in rows {
        let (name, author) =
            (printable(&row.name), printable(row.author.as_deref().unwrap_or_default()));
        let size = row.size.map_or("-".into(), |size| size.to_string());
        let padding = " ".repeat(width.saturating_sub(name.width()));
        let category = row
            .category
            .as_ref()
            .map(|text| format!("  ({})", printable(text)))
            .unwrap_or_default();
        let line = format!(
            "{:>5}  {:<8} {size:>6}  {}{name}{padding}  {author}{category}",
            row.index,
            row.rules.unwrap_or("faulty"),
            file(&row.file)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
