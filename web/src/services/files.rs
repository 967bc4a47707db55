//! Telling what opened files are, and reading the runs in them.

use std::collections::BTreeMap;

use mapc::{Build, Decompiled, FileKind, Opener, Source};
use mapc_collection::{Choice, Collection, Runs};
use mapc_media::{FILE_BYTES, images, is_hidden, is_passed_over};
use mapc_replay::{Objective, RunFile};
use mapc_spec::{Pack, Rules};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::machine_of;
use crate::{Result, thrown};

/// `Opened` in `files.ts`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Found<'a> {
    Source { text: &'a str },
    Pack { sources: Vec<String>, images: BTreeMap<String, Vec<u8>> },
    Run,
    Image,
}

/// The size of the largest file that is read.
#[wasm_bindgen(js_name = fileBytes)]
pub fn file_bytes() -> usize {
    FILE_BYTES.max
}

/// What a file is, by its content. It throws if the file is of no use.
#[wasm_bindgen]
pub fn examine(name: &str, bytes: Vec<u8>) -> Result<String> {
    let source = Source::new(name, bytes);
    let file;
    let found = match source.kind() {
        FileKind::Source | FileKind::Wins => Found::Source { text: source.text() },
        FileKind::Picture if images::size(source.bytes()).is_ok() => Found::Image,
        FileKind::Movie | FileKind::Career => RunFile::read(source.bytes()).map(|_| Found::Run)?,
        FileKind::Demo | FileKind::Moves | FileKind::RunLines => Found::Run,
        _ => {
            file = Opener::plain().open(source);
            if let Some(refusal) = file.build.diagnostics.first() {
                let hint =
                    refusal.hint_in_browser().map(|hint| format!("; {hint}")).unwrap_or_default();
                return Err(thrown(format!("{}{hint}", refusal.message)));
            }
            decompile(&file.build.pack)?
        }
    };
    Ok(serde_json::to_string(&found)?)
}

fn decompile(pack: &Pack) -> Result<Found<'static>> {
    let (mut sources, mut records, mut size) = (Vec::new(), Decompiled::default(), 0);
    for index in 0..pack.len() {
        let program = pack.level(index)?;
        let decompiled = mapc::decompile(&program);
        size += decompiled.text.len();
        FILE_BYTES.check(size)?;
        match program.rules() {
            Rules::Platform => records.append(decompiled),
            _ => sources.push(decompiled.text),
        }
    }
    sources.extend(Some(records.text).filter(|text| !text.is_empty()));
    let images = records.images.into_iter().map(|(name, file)| (name, file.to_vec())).collect();
    Ok(Found::Pack { sources, images })
}

/// Files that have come together, as those of a folder do.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(Vec<Source>);

#[wasm_bindgen]
impl Folder {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Folder {
        Folder::default()
    }

    /// `path` has a `/` after each folder.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        let mut names = path.rsplit('/');
        if !names.next().is_some_and(is_passed_over) && !names.any(is_hidden) {
            self.0.push(Source::new(path, bytes));
        }
    }

    /// The paths of those that get a row in a table of marks. This frees it.
    pub fn levels(self) -> Vec<String> {
        let levels = mapc::sort(self.0, |_| false).levels;
        levels.iter().map(|file| file.path().display().to_string()).collect()
    }
}

/// The run that a file holds for a level, as the JSON of `Run` in `files.ts`.
#[wasm_bindgen(js_name = readRun)]
pub fn read_run(pack: &[u8], level: usize, name: &str, bytes: Vec<u8>) -> Result<String> {
    let mut machine = machine_of(pack, level)?;
    let reading =
        mapc_collection::read_run(&[Source::new(name, bytes)], &machine, Objective::Score)?;
    reading.tape.play(&mut machine);
    let warning = reading.warning.map(|warning| warning.message);
    Ok(json!({ "level": level, "input": reading.tape.text(&machine), "warning": warning })
        .to_string())
}

/// The same for each of some levels that a file is known to hold a run of, as a list. `listings` is JSON.
#[wasm_bindgen(js_name = runsIn)]
pub fn runs_in(pack: &[u8], listings: &str, name: &str, bytes: Vec<u8>) -> Result<String> {
    let build = Build::listed(Pack::decode(pack)?, serde_json::from_str(listings)?);
    let levels = &Collection::of(build.ok_or_else(|| JsError::new("there is no level"))?);
    let runs = Runs::read(levels, &[Source::new(name, bytes)], None);
    let run = |level| {
        let run = runs.own(levels, level, Choice::InPlace(Objective::Score))?;
        let warning = run.mismatch(levels, level).map(|warning| run.blame(warning).message);
        Some(json!({ "level": level, "input": run.text(levels, level).ok()?, "warning": warning }))
    };
    Ok(serde_json::to_string(&Vec::from_iter((0..levels.len()).filter_map(run)))?)
}
