//! `mapc list`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use mapc::LevelFile;
use mapc_host::console::Failure;
use mapc_host::{Column, Table};
use mapc_media::name_of;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::files;

/// One level. What is unknown of one that did not compile is `null`.
#[derive(Serialize)]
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
    let files = files::open(files::read(paths)?);
    let is_alone = matches!((&files[..], paths), ([file], [path]) if file.path() == path);
    if is_alone && files[0].build.pack.is_empty() {
        return Err(Failure::Reported);
    }
    let mut rows = Vec::new();
    for file in &files {
        add_rows(&mut rows, file).map_err(|error| Failure::refused(file.path(), error))?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        rows.iter().try_for_each(|row| writeln!(out, "{}", mapc_media::json(row)))?;
    } else {
        print_table(&rows, !is_alone, &mut out)?;
    }
    out.flush()?;
    if files.iter().any(|file| file.build.errors > 0) { Err(Failure::Reported) } else { Ok(()) }
}

/// No level is set up, so that a small pack of huge levels is listed at once.
fn add_rows(rows: &mut Vec<Row>, file: &LevelFile) -> Result<(), mapc_spec::Error> {
    let pack = &file.build.pack;
    for listing in &file.build.levels {
        let title = listing.slot.map(|slot| pack.title(slot)).transpose()?;
        let category = listing.slot.map(|slot| pack.category(slot)).transpose()?;
        rows.push(Row {
            index: rows.len(),
            name: listing.name.clone(),
            author: title.map(|(_, _, author)| author.to_owned()),
            category: category.flatten().map(|category| category.to_string()),
            rules: title.map(|(rules, ..)| rules.name()),
            size: listing.slot.and_then(|slot| pack.level_size(slot).ok()),
            file: name_of(file.path()),
        });
    }
    Ok(())
}

fn print_table(rows: &[Row], shows_files: bool, out: &mut impl Write) -> io::Result<()> {
    /// One long name must not push every author off the screen.
    const WIDEST: usize = 40;
    let width = rows.iter().map(|row| row.name.width().min(WIDEST)).fold(4, usize::max);
    let mut columns =
        vec![Column::Right("index", 5), Column::Left("rules", 8), Column::Right("size", 6)];
    columns.extend(shows_files.then(|| Column::fitting("file", rows.iter().map(|row| &row.file))));
    columns.extend([Column::Left("name", width), Column::Left("author", 0)]);
    let table = Table(columns);
    writeln!(out, "{}", table.heading())?;
    for row in rows {
        let size = row.size.map_or("-".into(), |size| size.to_string());
        let category = row.category.as_ref().map(|text| format!("  ({text})")).unwrap_or_default();
        let byline = row.author.clone().unwrap_or_default() + &category;
        let mut cells = vec![row.index.to_string(), row.rules.unwrap_or("faulty").into(), size];
        cells.extend(shows_files.then(|| row.file.clone()));
        cells.extend([row.name.clone(), byline]);
        writeln!(out, "{}", table.row(cells))?;
    }
    Ok(())
}
