//! `mapc list`, `mapc disasm` and `mapc decompile`: the commands that read a pack.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use mapc::console::{Failure, counted, is_pack_at, is_source_at, print_report, read, tell, write};
use mapc::text::printable;
use mapc::{Build, Decompiled, Options, Source, files};
use mapc_spec::{Pack, Program, Property, Rules, Value};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::args::Selection;
use crate::source_is_kept;

/// One line of `mapc list`. What is unknown of a level that did not compile is `null`.
#[derive(Serialize)]
struct Row {
    index: usize,
    name: String,
    author: Option<String>,
    category: Option<String>,
    rules: Option<&'static str>,
    size: Option<usize>,
}

pub(crate) fn list(path: &Path, json: bool) -> Result<(), Failure> {
    let build = open(path)?;
    let mut rows = Vec::new();
    for (index, listing) in build.levels.iter().enumerate() {
        let program = listing.slot.map(|_| level(&build, index, path)).transpose()?;
        let program = program.as_ref();
        let category = program.and_then(|program| program.scene().level_value(Property::Category));
        rows.push(Row {
            index,
            name: listing.name.clone(),
            author: program.map(|program| program.author().to_owned()),
            category: category.and_then(Value::text).map(|text| text.to_string()),
            rules: program.map(|program| program.rules().name()),
            size: listing.slot.and_then(|slot| build.pack.level_size(slot).ok()),
        });
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        rows.iter().try_for_each(|row| writeln!(out, "{}", mapc::text::json(row)))?;
    } else {
        print_table(&rows, &mut out)?;
    }
    out.flush()?;
    if build.errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn print_table(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    /// One long name must not push every author off the screen.
    const WIDEST: usize = 40;
    let width = rows.iter().map(|row| row.name.width().min(WIDEST)).fold(4, usize::max);
    writeln!(out, "index  rules      size  {:width$}  author", "name")?;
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
            "{:>5}  {:<8} {size:>6}  {name}{padding}  {author}{category}",
            row.index,
            row.rules.unwrap_or("faulty")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub(crate) fn disassemble(selection: &Selection) -> Result<(), Failure> {
    let (build, indices) = select(selection)?;
    let mut out = io::stdout().lock();
    for index in indices {
        let listing = mapc::disassemble(&level(&build, index, &selection.pack)?);
        write!(out, "; level {index}\n{listing}")?;
    }
    Ok(())
}

pub(crate) fn decompile(selection: &Selection, output: Option<&Path>) -> Result<(), Failure> {
    let output = output.unwrap_or(Path::new("-"));
    if files::is_same(output, &selection.pack) {
        return Err(Failure::Usage(format!(
            "{} is the file being read; name another with `-o`",
            output.display()
        )));
    }
    if is_pack_at(output) {
        let file = output.display();
        return Err(Failure::Usage(format!("{file} is a compiled pack; name another with `-o`")));
    }
    let (build, indices) = select(selection)?;
    let mut whole = Decompiled::default();
    for index in indices.clone() {
        let program = level(&build, index, &selection.pack)?;
        if indices.len() > 1 && program.rules() != Rules::Platform {
            let count = counted(indices.len(), "level");
            return Err(Failure::Usage(format!(
                "this pack has {count}, and only N levels can share a file; choose one with `--level`"
            )));
        }
        whole.append(mapc::decompile(&program));
        files::FILE_BYTES
            .check(whole.text.len())
            .map_err(|error| Failure::unwritable(output, error))?;
    }
    let is_unchanged = || files::read(output).is_ok_and(|old| old == whole.text.as_bytes());
    if is_source_at(output) && !is_unchanged() {
        return Err(source_is_kept(output));
    }
    for warning in &whole.warnings {
        let hint = warning.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
        tell(format_args!("warning[{}]: {}{hint}", warning.code, warning.message));
    }
    // A file or a pipe must get the text exactly, to compile to the same level.
    if files::is_standard_stream(output) && std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        whole.text = whole.text.lines().map(|line| printable(line) + "\n").collect();
    }
    write(output, whole.text.as_bytes())?;
    if files::is_standard_stream(output) {
        if !whole.images.is_empty() {
            tell(format_args!(
                "note: {} not written; with `-o FILE`, images go beside the source",
                counted(whole.images.len(), "image")
            ));
        }
        return Ok(());
    }
    tell(format_args!(
        "wrote {}: {}, {}",
        output.display(),
        counted(indices.len(), "level"),
        counted(whole.text.len(), "byte")
    ));
    whole
        .images
        .iter()
        .try_for_each(|(name, image)| write_image(&output.with_file_name(name), image))
}

/// The level chose this name, so whatever already bears it is left alone.
fn write_image(path: &Path, image: &[u8]) -> Result<(), Failure> {
    if path.symlink_metadata().is_err() {
        write(path, image)?;
        tell(format_args!("wrote {}: {}", path.display(), counted(image.len(), "byte")));
    } else if !(path.is_file() && files::read(path).is_ok_and(|old| old == image)) {
        tell(format_args!(
            "warning[image-exists]: {} is another file than the level's image, and was kept",
            path.display()
        ));
    }
    Ok(())
}

/// Reads a pack, or compiles a source.
fn open(path: &Path) -> Result<Build, Failure> {
    let bytes = read(path)?;
    if Pack::has_magic(&bytes) {
        return Pack::decode(&bytes)
            .and_then(Build::from_pack)
            .map_err(|error| Failure::about(path, error));
    }
    let sources = [Source::new(path, bytes)];
    let build = mapc::compile(&sources, &Options::default());
    if build.errors > 0 {
        print_report(&build, &sources);
    }
    if build.pack.is_empty() { Err(Failure::Reported) } else { Ok(build) }
}

fn select(selection: &Selection) -> Result<(Build, Range<usize>), Failure> {
    let build = open(&selection.pack)?;
    let index = selection.level.as_ref().map(|wanted| build.find(wanted)).transpose();
    let index = index.map_err(|error| Failure::about(&selection.pack, error))?;
    let indices = index.map_or(0..build.levels.len(), |index| index..index + 1);
    Ok((build, indices))
}

fn level(build: &Build, index: usize, path: &Path) -> Result<Program, Failure> {
    build.level(index).map_err(|error| Failure::about(path, error))
}
