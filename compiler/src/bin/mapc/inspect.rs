//! `mapc disasm` and `mapc decompile`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use mapc::console::{Failure, counted, print_report, read, tell, write};
use mapc::outputs::{self, Writes};
use mapc::{Build, Decompiled, Options, Source, files};
use mapc_spec::{Pack, Program, Rules};

use crate::args::Selection;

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
            .map_err(|error| Failure::refused(output, error))?;
    }
    // Writing a source again, unchanged, loses nothing.
    let is_unchanged =
        output.is_file() && files::read(output).is_ok_and(|old| old == whole.text.as_bytes());
    if !is_unchanged || files::is_same(output, &selection.pack) {
        outputs::check(&[("-o", output)], &[&selection.pack], Writes::Source)?;
    }
    for warning in &whole.warnings {
        let hint = warning.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
        tell(format_args!("warning[{}]: {}{hint}", warning.code, warning.message));
    }
    write(output, whole.text.as_bytes())?;
    if files::is_standard_stream(output) || !output.is_file() || output.starts_with("/dev") {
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
pub(crate) fn open(path: &Path) -> Result<Build, Failure> {
    let bytes = read(path)?;
    if Pack::has_magic(&bytes) {
        return Pack::decode(&bytes)
            .and_then(Build::from_pack)
            .map_err(|error| Failure::refused(path, error));
    }
    let sources = [Source::new(path, bytes)];
    let build = mapc::compile(&sources, &Options::default());
    if build.errors > 0 {
        print_report(&build, &sources);
    }
    Ok(build)
}

fn select(selection: &Selection) -> Result<(Build, Range<usize>), Failure> {
    let build = open(&selection.pack)?;
    if build.pack.is_empty() && build.errors > 0 {
        return Err(Failure::Reported);
    }
    let index = selection.level.as_ref().map(|wanted| build.choose(wanted)).transpose();
    let index = index.map_err(|error| Failure::about(&selection.pack, error))?;
    let indices = index.map_or(0..build.levels.len(), |index| index..index + 1);
    Ok((build, indices))
}

fn level(build: &Build, index: usize, path: &Path) -> Result<Program, Failure> {
    build.level(index).map_err(|error| Failure::about(path, error))
}
