//! The levels that a window offers: those of some files, or the bundled examples.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::console::{self, counted, name_of};
use mapc::files::is_standard_stream;
use mapc::{Diagnostic, Source};
use mapc_examples::Example;
use mapc_player::{Library, Listing, Saves, Severity, Tape};
use mapc_vm::{Machine, Program};

use crate::input::InputFile;
use crate::level_file::LevelFile;
use crate::saves;

/// More would cover the level.
const DIAGNOSTICS_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Files {
    files: Vec<Arc<LevelFile>>,
    /// For each level, its file and its index there.
    levels: Vec<(usize, usize)>,
    /// One for each file, if they are the bundled examples.
    examples: &'static [Example],
    /// What to replay, and the level that it is meant for.
    pub(super) input: Option<(InputFile<'static>, usize)>,
    pub(super) assets: Option<PathBuf>,
    pub(super) language: Option<String>,
}

impl Files {
    pub(super) fn new(files: Vec<Arc<LevelFile>>) -> Files {
        Files { levels: levels(&files), files, ..Files::default() }
    }

    pub(super) fn examples() -> console::Result<Files> {
        let examples = mapc_examples::ALL;
        let files = examples.iter().map(|example| LevelFile::example(example).map(Arc::new));
        Ok(Files { examples, ..Files::new(files.collect::<console::Result<_>>()?) })
    }

    /// The files that could be read again, the input among them.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let levels = (0..self.files.len()).filter_map(|file| self.path(file));
        let input = self.input.as_ref().and_then(|(input, _)| input.path());
        levels.chain(input).map(PathBuf::from).collect()
    }

    fn path(&self, file: usize) -> Option<&Path> {
        let path = self.files[file].path.as_path();
        // A pipe would be empty, or wait for ever. A file that is missing may be back soon.
        let is_stream = is_standard_stream(path) || (path.exists() && !path.is_file());
        (!is_stream && self.examples.is_empty()).then_some(path)
    }

    /// A level's file, and its index there.
    fn place(&self, level: usize) -> (&Arc<LevelFile>, usize) {
        let (file, index) = self.levels[level];
        (&self.files[file], index)
    }

    /// The text of the run that comes with a level: its record's demo, or an example's win.
    fn demo_text(&self, level: usize) -> Option<&str> {
        let (file, index) = self.levels[level];
        let own = self.files[file].build.levels[index].demo.as_deref();
        own.or(self.examples.get(file).map(|example| example.win))
    }

    /// Says whether the file is one that can be read again.
    fn read_again(&mut self, file: usize) -> Result<bool, String> {
        let Some(path) = self.path(file) else { return Ok(false) };
        let read = LevelFile::read(path, self.assets.as_deref());
        self.files[file] = Arc::new(read.map_err(|failure| failure.to_string())?);
        self.levels = levels(&self.files);
        Ok(true)
    }
}

fn levels(files: &[Arc<LevelFile>]) -> Vec<(usize, usize)> {
    let of = |file: usize| (0..files[file].len()).map(move |index| (file, index));
    (0..files.len()).flat_map(of).collect()
}

impl Library for Files {
    fn title(&self) -> String {
        match &self.files[..] {
            _ if !self.examples.is_empty() => "maprun examples".into(),
            [file] => file.path.file_name().unwrap_or_default().to_string_lossy().into(),
            files => counted(files.len(), "file"),
        }
    }

    fn len(&self) -> usize {
        self.levels.len()
    }

    fn listing(&self, level: usize) -> Listing {
        let (file, index) = self.place(level);
        let (built, mut listing) = (&file.build.levels[index], Listing::default());
        listing.name = match built.name.as_str() {
            "" if file.len() == 1 => {
                file.path.file_stem().unwrap_or_default().to_string_lossy().into()
            }
            name => name.into(),
        };
        if let Some((rules, _, author)) =
            built.slot.and_then(|slot| file.build.pack.title(slot).ok())
        {
            (listing.rules, listing.author) = (Some(rules), author.into());
        }
        listing.has_demo = self.demo_text(level).is_some();
        listing
    }

    fn program(&self, level: usize) -> Result<Program, String> {
        let (file, index) = self.place(level);
        file.program(index).map_err(|failure| failure.to_string())
    }

    fn demo(&self, level: usize, fresh: &Machine) -> Option<Tape> {
        Some(InputFile::new(self.demo_text(level)?).tape(fresh, self.place(level).1).ok()?.tape)
    }

    fn input(&self, level: usize, fresh: &Machine) -> Result<Option<Tape>, String> {
        let Some((input, meant)) = &self.input else { return Ok(None) };
        let index = self.place(level).1;
        if *meant != level {
            return Ok(input.own_demo(fresh.program(), index));
        }
        let reading = input.tape(fresh, index).map_err(|fault| input.blame(&fault).to_string())?;
        Ok(Some(reading.tape))
    }

    fn saves(&self, level: usize) -> Option<Box<dyn Saves>> {
        let (file, index) = self.levels[level];
        self.path(file).and_then(|_| saves::open(&self.files[file], index))
    }

    fn reload(&mut self) -> Result<bool, String> {
        if let Some((input, _)) = &mut self.input
            && let Some(path) = input.path()
        {
            let read = InputFile::read(path, self.language.as_deref());
            *input = read.map_err(|failure| failure.to_string())?;
        }
        let mut has_read = false;
        for file in 0..self.files.len() {
            if self.read_again(file)? {
                has_read = true;
                // What the window shows of the diagnostics is only a summary.
                let _ = self.files[file].report();
            }
        }
        Ok(has_read)
    }

    fn reread(&mut self, level: usize) -> Result<(), String> {
        self.read_again(self.levels[level].0).map(drop)
    }

    fn diagnostics(&self) -> Vec<(Severity, String)> {
        let sources = || self.files.iter().filter_map(|file| Some((file, file.source()?)));
        let is_named = self.files.len() > 1;
        let severities = [
            (mapc::Severity::Error, Severity::Error),
            (mapc::Severity::Warning, Severity::Warning),
            (mapc::Severity::Note, Severity::Note),
        ];
        let gravest = severities.into_iter().flat_map(|(wanted, shown)| {
            sources().flat_map(move |(file, source)| {
                let found = file.build.diagnostics.iter().filter(move |one| one.severity == wanted);
                found.map(move |one| {
                    let name = if is_named { name_of(&file.path) + ", " } else { String::new() };
                    (shown, name + &describe(one, source))
                })
            })
        });
        let mut lines: Vec<_> = gravest.take(DIAGNOSTICS_SHOWN).collect();
        let all =
            sources().map(|(file, _)| file.build.errors + file.build.warnings + file.build.notes);
        let hidden = all.sum::<usize>().saturating_sub(lines.len());
        if hidden > 0 {
            let rest = format!("{}, which `mapc check` shows", counted(hidden, "more message"));
            lines.push((Severity::Note, rest));
        }
        lines
    }
}

fn describe(diagnostic: &Diagnostic, source: &Source) -> String {
    let place = diagnostic.labels.first().map_or(String::new(), |label| {
        let (line, column) = source.position(label.span.start);
        format!("line {line}, column {column}: ")
    });
    let hint = diagnostic.hint.as_ref().map_or(String::new(), |hint| format!(" → {hint}"));
    format!("{place}{}{hint}", diagnostic.message)
}
