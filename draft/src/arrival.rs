//! What some files that are opened together are: a new draft, or runs and images for the open one.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use mapc::{Build, Decompiled, FileKind, Opener, Source};
use mapc_media::link::{Link, Linked};
use mapc_media::{FILE_BYTES, extension, is_hidden, is_passed_over, is_picture};
use mapc_spec::Rules;

use crate::draft::{Draft, LONGEST_TEXT, LevelAt};
use crate::file::File;
use crate::images::{ImageFiles, split};
use crate::stored::{Parts, in_backup};
use crate::{NamedFile, Result, archive};

/// A folder with more files than this was probably not meant.
pub const MOST_FILES: usize = 2_000;

/// Files that have been opened, dropped or pasted together.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Arrival {
    /// The new draft, if there were levels among them. It has their images.
    pub draft: Option<Draft>,
    /// Whether that came from a link, and if so the run that the link plays.
    pub link: Option<Option<String>>,
    /// The files of runs, for [`Draft::open_runs`].
    pub runs: Vec<NamedFile>,
    /// Images that came with no level.
    pub images: Vec<NamedFile>,
    /// The drafts in a [`backup`](crate::backup), by their ids.
    pub restored: BTreeMap<String, Parts>,
    /// What was left out, and why.
    pub faults: Vec<String>,
}

impl Arrival {
    /// It fails if the only file is of no use. Among several, such a file keeps its row.
    pub fn of(files: Vec<NamedFile>) -> Result<Arrival> {
        let mut arrival = Arrival::default();
        let mut files = in_backup(unpacked(files)?, &mut arrival.restored);
        if files.len() > MOST_FILES {
            return Err(format!("Open up to {MOST_FILES} files at a time."));
        }
        let mut draft = Draft { title: leave_common_folder(&mut files), ..Draft::default() };
        files.sort_by(|one, other| natord::compare_ignore_case(&one.0, &other.0));
        make_paths_differ(&mut files);

        let (is_alone, mut sources) = (files.len() == 1, Vec::new());
        for (path, bytes) in files {
            let name = split(&path).1;
            // A level may have been saved under any name, so a text is looked at first.
            let is_level = || matches!(mapc::kind_of(&bytes), FileKind::Source | FileKind::Pack);
            if FileKind::of_binary(&bytes) == Some(FileKind::Picture)
                || (is_picture(name) && !is_level())
            {
                match Draft::check_image(name, &bytes) {
                    Ok(()) => _ = draft.images.insert(path.clone(), bytes),
                    Err(fault) => arrival.faults.push(fault),
                }
                draft.others.push((path, "a picture".into()));
            } else if !is_alone && is_passed_over(name) {
                draft.others.push((path, "a backup, a saved game or a system's own file".into()));
            } else {
                sources.push(Source::new(path, bytes));
            }
        }
        let (levels, runs) = sorted(sources);
        draft.others.extend(runs.iter().map(|run| (path_of(run), "a run".into())));
        arrival.runs = runs.iter().map(|run| (path_of(run), run.bytes().into())).collect();

        let is_class = levels.len() > 1;
        for source in levels {
            match draft.add(&source) {
                Ok(link) => arrival.link = link.filter(|_| !is_class),
                Err(fault) if !is_class => return Err(fault),
                Err(_) => draft.files.push(File::new(path_of(&source), source.bytes().into())),
            }
        }
        if draft.files.is_empty() {
            let named = |(path, bytes): NamedFile| (split(&path).1.into(), bytes);
            arrival.images = draft.images.into_iter().map(named).collect();
        } else {
            arrival.draft = Some(draft.finished()?);
        }
        Ok(arrival)
    }
}

/// Puts what each zip holds in its place. A class's zip may hold its pupils' own.
fn unpacked(mut files: Vec<NamedFile>) -> Result<Vec<NamedFile>> {
    let mut room = FILE_BYTES.max;
    for _ in 0..2 {
        let is_alone = files.len() == 1;
        for (path, bytes) in std::mem::take(&mut files) {
            // A word processor's document is a zip too, so here the name counts.
            let is_zip = extension(path.as_ref()) == "zip";
            match is_zip.then(|| archive::unpack(&bytes, &mut room)) {
                Some(Ok(inner)) => {
                    let folder = &path[..path.len() - ".zip".len()];
                    let inner = inner.into_iter();
                    files.extend(inner.map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
                }
                Some(Err(fault)) if is_alone => return Err(format!("{path}: {fault}")),
                _ => files.push((path, bytes)),
            }
        }
    }
    files.retain(|(path, _)| !path.rsplit('/').skip(1).any(is_hidden));
    Ok(files)
}

impl Draft {
    /// Adds a file of levels. For a link, it gives the run that the link plays.
    fn add(&mut self, source: &Source) -> Result<Option<Option<String>>> {
        let path = path_of(source);
        let mut input = None;
        match source.kind() {
            FileKind::Source | FileKind::Wins => {
                self.files.push(File::new(path, source.bytes().into()));
            }
            FileKind::Link => {
                let link = Link::read(source.text()).map_err(|fault| blamed(&path, fault))?;
                let at = LevelAt { file: self.files.len(), level: 0 };
                match link.level {
                    Linked::Source(text, images) => self.add_text(&path, &text, images),
                    Linked::Pack(pack) => self.add_compiled(Source::new(&path, pack))?,
                }
                link.input.iter().for_each(|run| self.keep_opened(at, "The link's run", run, None));
                input = Some(link.input);
            }
            FileKind::Pack | FileKind::Page => {
                self.add_compiled(Source::new(path, source.bytes()))?
            }
            _ => return Err(refusal(source)),
        }
        Ok(input)
    }

    /// N levels share one source, and other levels have one each.
    fn add_compiled(&mut self, source: Source) -> Result {
        let (path, opened) = (path_of(&source), Opener::plain().open(source));
        let build = &opened.build;
        if build.pack.is_empty() {
            return Err(first_fault(&path, build));
        }
        let (mut records, mut size) = (Decompiled::default(), 0);
        for (index, listing) in build.levels.iter().enumerate() {
            let Some(slot) = listing.slot else { continue };
            let level = build.decompile(index).map_err(|fault| blamed(&path, fault))?;
            size += level.text.len();
            check_length(&path, size)?;
            if build.pack.title(slot).is_ok_and(|(rules, ..)| rules == Rules::Platform) {
                records.append(level);
            } else {
                let at = LevelAt { file: self.files.len(), level: 0 };
                self.add_decompiled(&path, level);
                listing
                    .demo
                    .iter()
                    .for_each(|run| self.keep_opened(at, "The page's run", run, None));
            }
        }
        if !records.text.is_empty() {
            self.add_decompiled(&path, records);
        }
        Ok(())
    }

    fn add_decompiled(&mut self, path: &str, source: Decompiled) {
        let images = source.images.into_iter().map(|(name, image)| (name, image.to_vec()));
        self.add_text(path, &source.text, images.collect());
    }

    fn add_text(&mut self, path: &str, text: &str, images: ImageFiles) {
        let file = File::of_text(path, text);
        self.images.extend(images.into_iter().map(|(name, it)| (file.folder() + &name, it)));
        self.files.push(file);
    }

    fn finished(mut self) -> Result<Draft> {
        let path = self.files[0].path.clone();
        if !self.is_class() {
            // Whatever folder they were in, they came for this file.
            let folder = self.files[0].folder();
            let beside = |(old, image): NamedFile| (folder.clone() + split(&old).1, image);
            self.images = self.images.into_iter().map(beside).collect();
            self.files.iter_mut().for_each(File::forget_compiled);
            (self.title, self.others) = (split(&path).1.into(), Vec::new());
        } else if self.title.is_empty() {
            self.title = mapc_media::counted(self.files.len() + self.others.len(), "file");
        }
        let lengths = self.files.iter().map(|file| file.text().map_or(0, |text| text.len()));
        check_length(&self.title, lengths.sum())?;
        Ok(self.titled())
    }
}

/// The files of levels, and the files of runs.
fn sorted(sources: Vec<Source>) -> (Vec<Source>, Vec<Source>) {
    use FileKind::*;
    let is_level = |file: &mapc::Source| matches!(file.kind(), Source | Wins | Pack | Page | Link);
    let is_run = |file: &mapc::Source| {
        matches!(file.kind(), Movie | Career | Demo | RunLines | Moves)
            || mapc_media::is_named_as_run(file.path())
    };
    if !sources.iter().any(is_level) && sources.iter().any(is_run) {
        return (Vec::new(), sources);
    }
    // Only a file of wins counts as found, and so as runs. Then `sort` passes over no pupil's work.
    let wins = sources.iter().filter(|file| file.kind() == Wins);
    let wins: HashSet<_> = wins.map(|file| file.path().to_owned()).collect();
    let sorted = mapc::sort(sources, |path| !wins.contains(path));
    // Beside one file of levels, what looks like a run is one, whatever its name.
    let is_one = sorted.levels.iter().filter(|file| is_level(file)).count() == 1;
    let (more, levels): (Vec<_>, _) =
        sorted.levels.into_iter().partition(|file| is_one && !is_level(file) && is_run(file));
    (levels, sorted.runs.into_iter().chain(more).collect())
}

/// Takes the folder that holds all the files off their paths, and gives its name.
fn leave_common_folder(files: &mut [NamedFile]) -> String {
    let mut folder = files.first().map_or("", |(path, _)| split(path).0).to_owned();
    while !files.iter().all(|(path, _)| path.starts_with(&folder)) {
        folder.truncate(split(&folder[..folder.len() - 1]).0.len());
    }
    files.iter_mut().for_each(|(path, _)| path.replace_range(..folder.len(), ""));
    split(folder.trim_end_matches('/')).1.into()
}

/// Files that are picked from several folders come with their bare names.
fn make_paths_differ(files: &mut [NamedFile]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for (path, _) in files {
        while let Some(count) = counts.get_mut(path) {
            *count += 1;
            let (folder, name) = split(path);
            let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
            *path = format!("{folder}{stem} ({count}){extension}");
        }
        counts.insert(path.clone(), 1);
    }
}

fn check_length(name: &str, length: usize) -> Result {
    let limit = format!("the studio opens up to {} MB of text", LONGEST_TEXT / 1_000_000);
    if length > LONGEST_TEXT { Err(blamed(name, limit)) } else { Ok(()) }
}

/// Why a file is no level.
pub(crate) fn refusal(source: &Source) -> String {
    let opened = Opener::plain().open(Source::new(source.path(), source.bytes()));
    first_fault(&path_of(source), &opened.build)
}

fn first_fault(path: &str, build: &Build) -> String {
    let Some(fault) = build.diagnostics.first() else { return blamed(path, "it has no level") };
    let hint = fault.hint_in_browser().map(|hint| format!("; {hint}")).unwrap_or_default();
    blamed(path, format!("{}{hint}", fault.message))
}

pub(crate) fn blamed(path: &str, fault: impl std::fmt::Display) -> String {
    if path.is_empty() { fault.to_string() } else { format!("{path}: {fault}") }
}

fn path_of(source: &Source) -> String {
    Path::display(source.path()).to_string()
}
