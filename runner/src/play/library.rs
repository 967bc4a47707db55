//! What the desktop offers the player: a campaign, with the runs that the command line names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::console::{self, counted, name_of, tell};
use mapc::files::is_standard_stream;
use mapc::{Diagnostic, Format, Source};
use mapc_examples::Example;
use mapc_player::{Library, Listing, Recorder, Saves, Severity, Tape};
use mapc_vm::{Machine, Program};

use super::campaign::Campaign;
use crate::input::{self, InputFile};
use crate::level_file::LevelFile;
use crate::saves;

/// More would cover the level.
const DIAGNOSTICS_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Files {
    pub(super) campaign: Campaign,
    /// One for each file, if they are the bundled examples.
    examples: &'static [Example],
    pub(super) input: Option<InputFile>,
    pub(super) ghosts: Vec<InputFile>,
    /// The level that the input and the ghosts are meant for. Another level takes a run from them
    /// only if that is known to be its own.
    pub(super) meant: usize,
    pub(super) record: Option<PathBuf>,
    pub(super) assets: Option<PathBuf>,
    pub(super) language: Option<String>,
}

impl Files {
    pub(super) fn new(campaign: Campaign) -> Files {
        Files { campaign, ..Files::default() }
    }

    pub(super) fn examples() -> console::Result<Files> {
        let examples = mapc_examples::ALL;
        let files = examples.iter().map(LevelFile::example).collect::<console::Result<_>>()?;
        Ok(Files { examples, ..Files::new(Campaign::of(files)) })
    }

    /// The files that could be read again, the input and the ghosts among them.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let levels = (0..self.campaign.members().len()).filter_map(|number| self.path(number));
        let runs = self.input.iter().chain(&self.ghosts).filter_map(InputFile::path);
        levels.chain(runs).map(PathBuf::from).collect()
    }

    fn path(&self, number: usize) -> Option<&Path> {
        let path = self.campaign.members()[number].path.as_path();
        // A pipe would be empty, or wait for ever. A file that is missing may be back soon.
        let is_stream = is_standard_stream(path) || (path.exists() && !path.is_file());
        (!is_stream && self.examples.is_empty()).then_some(path)
    }

    /// The text of the run that comes with a level: its record's demo, or an example's win.
    fn demo_text(&self, level: usize) -> Option<&str> {
        let (file, index) = self.campaign.file(level).ok()?;
        let own = file.build.levels.get(index)?.demo.as_deref();
        own.or(self.examples.get(self.campaign.place(level).0).map(|example| example.win))
    }

    fn run_from(
        &self,
        run: &InputFile,
        level: usize,
        fresh: &Machine,
    ) -> Result<Option<Tape>, String> {
        let (_, index) = self.campaign.place(level);
        if self.meant != level {
            return Ok(run.own_demo(fresh.program(), index));
        }
        Ok(Some(run.tape(fresh, index).map_err(|fault| run.blame(&fault).to_string())?.tape))
    }

    /// Says whether the file is one that can be read again.
    fn read_again(&mut self, number: usize) -> Result<bool, String> {
        let Some(path) = self.path(number) else { return Ok(false) };
        match LevelFile::read(path, self.assets.as_deref()) {
            Ok(file) => self.campaign.replace(number, file),
            Err(_) if self.campaign.members()[number].file.is_err() => {}
            Err(failure) => return Err(failure.to_string()),
        }
        Ok(true)
    }
}

/// `--record` for one level.
struct FileRecorder {
    path: PathBuf,
    files: Vec<Arc<LevelFile>>,
    index: usize,
}

impl Recorder for FileRecorder {
    fn offer(&mut self, tape: &Tape, machine: &Machine) -> Result<String, String> {
        let files: Vec<&LevelFile> = self.files.iter().map(|file| &**file).collect();
        let offered = input::Recorder::new(self.path.clone())
            .offer(&files, self.index, tape, machine)
            .map(|verdict| verdict.line);
        offered.map_err(|failure| {
            tell(format_args!("error: {failure}"));
            failure.to_string()
        })
    }
}

impl Library for Files {
    fn title(&self) -> String {
        if self.examples.is_empty() { self.campaign.title() } else { "maprun examples".into() }
    }

    fn len(&self) -> usize {
        self.campaign.len()
    }

    fn listing(&self, level: usize) -> Listing {
        let mut listing = Listing::default();
        listing.name = self.campaign.name(level);
        listing.has_demo = self.demo_text(level).is_some();
        if let Ok((file, index)) = self.campaign.file(level)
            && let Some(slot) = file.build.levels.get(index).and_then(|level| level.slot)
            && let Ok((rules, _, author)) = file.build.pack.title(slot)
        {
            (listing.rules, listing.author) = (Some(rules), author.into());
        }
        listing
    }

    fn program(&self, level: usize) -> Result<Program, String> {
        self.campaign.program(level).map_err(|failure| failure.to_string())
    }

    fn demo(&self, level: usize, fresh: &Machine) -> Option<Tape> {
        let (_, index) = self.campaign.place(level);
        Some(InputFile::new(self.demo_text(level)?).tape(fresh, index).ok()?.tape)
    }

    fn input(&self, level: usize, fresh: &Machine) -> Result<Option<Tape>, String> {
        self.input.as_ref().map_or(Ok(None), |input| self.run_from(input, level, fresh))
    }

    fn ghosts(&self, level: usize, fresh: &Machine) -> Vec<Tape> {
        self.ghosts.iter().filter_map(|ghost| self.run_from(ghost, level, fresh).ok()?).collect()
    }

    fn saves(&self, level: usize) -> Option<Box<dyn Saves>> {
        let (file, index) = self.campaign.file(level).ok()?;
        self.path(self.campaign.place(level).0).and_then(|_| saves::open(file, index))
    }

    fn recorder(&self, level: usize) -> Option<Box<dyn Recorder>> {
        let (path, (_, index)) = (self.record.clone()?, self.campaign.place(level));
        Some(Box::new(FileRecorder {
            path,
            files: self.campaign.files().cloned().collect(),
            index,
        }))
    }

    fn without_save(&self, level: usize) -> Option<Program> {
        let (file, index) = self.campaign.file(level).ok()?;
        let source = file.source().filter(|source| source.format() == Ok(Format::Dungeon))?.bytes();
        let reset = mapc::reset_dungeon(source).ok().filter(|reset| reset.bytes != source)?;
        LevelFile::new(&file.path, reset.bytes, None).ok()?.program(index).ok()
    }

    fn reload(&mut self) -> Result<bool, String> {
        for run in self.input.iter_mut().chain(&mut self.ghosts) {
            if let Some(path) = run.path() {
                *run = InputFile::read(path, self.language.as_deref())
                    .map_err(|failure| failure.to_string())?;
            }
        }
        let mut has_read = false;
        for number in 0..self.campaign.members().len() {
            has_read |= self.read_again(number)?;
        }
        if has_read {
            // What the window shows of the diagnostics is only a summary.
            let _ = self.campaign.report();
        }
        Ok(has_read)
    }

    fn reread(&mut self, level: usize) -> Result<(), String> {
        self.read_again(self.campaign.place(level).0).map(drop)
    }

    fn diagnostics(&self) -> Vec<(Severity, String)> {
        let sources = || self.campaign.files().filter_map(|file| Some((file, file.source()?)));
        let is_named = self.campaign.members().len() > 1;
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
