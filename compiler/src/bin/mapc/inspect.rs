//! `mapc disasm` and `mapc decompile`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use mapc::{Decompiled, LevelFile, Source};
use mapc_host::Writes;
use mapc_host::console::{self, Failure, tell};
use mapc_host::files::{is_stream, read};
use mapc_media::{FILE_BYTES, counted};
use mapc_spec::{Program, Rules};

use crate::args::Selection;
use crate::files;

pub(crate) fn disassemble(selection: &Selection) -> Result<(), Failure> {
    let (file, indices) = select(selection)?;
    let mut out = io::stdout().lock();
    for index in indices {
        let listing = mapc::disassemble(&level(&file, index)?);
        write!(out, "; level {index}\n{listing}")?;
    }
    Ok(())
}

pub(crate) fn decompile(selection: &Selection, output: Option<&Path>) -> Result<(), Failure> {
    let output = output.unwrap_or(Path::new("-"));
    let (file, indices) = select(selection)?;
    let mut whole = Decompiled::default();
    for index in indices.clone() {
        let program = level(&file, index)?;
        if indices.len() > 1 && program.rules() != Rules::Platform {
            let count = counted(indices.len(), "level");
            return Err(Failure::Usage(format!(
                "this pack has {count}, and only N levels can share a file; choose one with `--level`"
            )));
        }
        let source = file.build.decompile(index);
        whole.append(source.map_err(|error| Failure::about(file.path(), error))?);
        FILE_BYTES.check(whole.text.len()).map_err(|error| Failure::refused(output, error))?;
    }
    // Writing a source again, unchanged, loses nothing.
    let is_unchanged =
        !is_stream(output) && read(output).is_ok_and(|old| old == whole.text.as_bytes());
    if !is_unchanged {
        let mut guard = files::guard(std::slice::from_ref(&file.source));
        guard.claim("-o", output, Writes::Source)?.write(whole.text.as_bytes())?;
    }
    for warning in &whole.warnings {
        let hint = warning.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
        tell(format_args!("warning[{}]: {}{hint}", warning.code, warning.message));
    }
    if is_stream(output) {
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
        mapc_host::files::write(path, image).map_err(|error| Failure::unwritable(path, error))?;
        tell(format_args!("wrote {}: {}", path.display(), counted(image.len(), "byte")));
    } else if !(path.is_file() && read(path).is_ok_and(|old| old == image)) {
        tell(format_args!(
            "warning[image-exists]: {} is another file than the level's image, and was kept",
            path.display()
        ));
    }
    Ok(())
}

fn select(selection: &Selection) -> Result<(LevelFile, Range<usize>), Failure> {
    let source = Source::new(&selection.pack, console::read(&selection.pack)?);
    let file = files::open(vec![source]).pop().filter(|file| !file.build.pack.is_empty());
    let file = file.ok_or(Failure::Reported)?;
    let index = selection.level.as_ref().map(|wanted| mapc::choose(&file.names(), wanted));
    let index = index.transpose().map_err(|error| Failure::about(file.path(), error))?;
    let indices = index.map_or(0..file.build.levels.len(), |index| index..index + 1);
    Ok((file, indices))
}

fn level(file: &LevelFile, index: usize) -> Result<Program, Failure> {
    file.build.level(index).map_err(|error| Failure::about(file.path(), error))
}
