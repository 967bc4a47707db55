//! `mapc FILE...` and `mapc check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mapc::{Build, Diagnostic, Options, Source};
use mapc_host::console::{Failure, print_report, tell};
use mapc_host::files::is_standard_stream;
use mapc_host::{Disk, Writes, saves};
use mapc_media::{counted, name_of};
use mapc_spec::Pack;

use crate::args::{MessageFormat, Output, Sources};
use crate::files;

pub(crate) fn compile(sources: &Sources, output: &Output) -> Result<(), Failure> {
    let path = match &output.path {
        Some(path) => path.clone(),
        None => default_output(&sources.files[0])?,
    };
    if is_standard_stream(&path) && sources.message_format == MessageFormat::Json {
        return Err(Failure::Usage(
            "standard output cannot take both the JSON and the pack".into(),
        ));
    }
    let read = read(sources)?;
    let mut file = files::guard(&read).claim("-o", &path, Writes::Pack)?;
    let build = build_and_report(sources, &read, output.optimise > 0)?;

    let chosen = output.level.as_ref().map(|wanted| only(&build, &read, wanted)).transpose();
    let (pack, levels, is_faulty) =
        match chosen.map_err(|error| Failure::Input(error.to_string()))? {
            Some((pack, index)) => (pack, &build.levels[index..=index], false),
            None => (build.pack, &build.levels[..], build.errors > 0),
        };
    if pack.is_empty() || (is_faulty && !output.keep_going) {
        let rest =
            format!("; `--keep-going` writes the {} without errors", counted(pack.len(), "level"));
        if sources.message_format == MessageFormat::Human {
            tell(format_args!(
                "{}, so nothing was written{}",
                counted(build.errors, "error"),
                if pack.is_empty() { "" } else { &rest }
            ));
        }
        return Err(Failure::Reported);
    }
    let bytes = pack.encode().map_err(|error| {
        if sources.message_format == MessageFormat::Json {
            let refusal = Diagnostic::error("limit", format!("the pack is {error}"));
            let _ = writeln!(io::stdout(), "{}", refusal.to_json(&read[0]));
        }
        Failure::refused(&path, error)
    })?;
    saves::write_pack(&mut file, &pack, &bytes)?;
    let left_out = if is_faulty {
        format!(" ({} left out)", build.levels.len() - pack.len())
    } else {
        String::new()
    };
    let demos =
        match levels.iter().filter(|level| level.slot.is_some() && level.demo.is_some()).count() {
            0 => String::new(),
            count => format!("; {} left out, since a .bin holds none", counted(count, "demo")),
        };
    tell(format_args!(
        "wrote {}: {}{left_out}, {}{demos}",
        path.display(),
        counted(pack.len(), "level"),
        counted(bytes.len(), "byte")
    ));
    if is_faulty { Err(Failure::Reported) } else { Ok(()) }
}

pub(crate) fn check(sources: &Sources, deny_warnings: bool) -> Result<(), Failure> {
    let read = read(sources)?;
    let build = build_and_report(sources, &read, false)?;
    if sources.message_format == MessageFormat::Human {
        if read.len() > 1 || read[0].path() != sources.files[0] {
            for (path, counts) in read.iter().map(Source::path).zip(&build.sources) {
                let (errors, warnings) =
                    (counted(counts.errors, "error"), counted(counts.warnings, "warning"));
                tell(format_args!("{}: {errors}, {warnings}", name_of(path)));
            }
        }
        let (errors, warnings) =
            (counted(build.errors, "error"), counted(build.warnings, "warning"));
        tell(format_args!(
            "checked {}: {errors}, {warnings}",
            counted(build.levels.len(), "level")
        ));
    }
    if build.errors > 0 || (deny_warnings && build.warnings > 0) {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

fn read(args: &Sources) -> Result<Vec<Source>, Failure> {
    let in_format = |source: Source| match args.format.filter(|_| source.is_read()) {
        Some(format) => Source::with_format(source.path(), source.bytes(), Some(format.into())),
        None => source,
    };
    Ok(files::read(&args.files)?.into_iter().map(in_format).collect())
}

fn build_and_report(args: &Sources, sources: &[Source], optimise: bool) -> Result<Build, Failure> {
    let mut options = Options::default();
    options.optimise = optimise;
    options.assets = args.assets.clone();
    let build = mapc::compile_with_threads(sources, &options, &Disk, &files::run_all);
    match args.message_format {
        MessageFormat::Human => print_report(|colour| build.report(sources, colour)),
        MessageFormat::Json => {
            let mut lines = build
                .diagnostics
                .iter()
                .map(|diagnostic| diagnostic.to_json(&sources[diagnostic.source]));
            // A reader that has gone must not turn a failed compile into a success.
            match lines.try_for_each(|line| writeln!(io::stdout(), "{line}")) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ => {}
            }
        }
    }
    Ok(build)
}

fn only(
    build: &Build,
    sources: &[Source],
    wanted: &str,
) -> Result<(Pack, usize), mapc::LevelError> {
    let (mut pack, index) = (Pack::default(), mapc::choose(&build.names(sources), wanted)?);
    pack.push(build.level(index)?.code())?;
    Ok((pack, index))
}

fn default_output(first: &Path) -> Result<PathBuf, Failure> {
    if is_standard_stream(first) {
        return Err(Failure::Usage(
            "standard input has no name to give the output; add `-o OUT.bin`".into(),
        ));
    }
    // A folder may be named `.`, which has no stem.
    let whole = first.canonicalize().ok().filter(|_| first.file_name().is_none());
    Ok(whole.as_deref().unwrap_or(first).with_extension("bin"))
}
