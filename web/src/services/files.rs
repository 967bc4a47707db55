//! Telling what an opened file is, and reading the run in it.

use std::collections::BTreeMap;

use mapc::{Decompiled, Format, Options, Source};
use mapc_media::{FILE_BYTES, images, is_blank, is_demo, magic};
use mapc_replay::{RunFile, level_number};
use mapc_spec::{Pack, Program, Rules};
use serde::Serialize;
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
    let found = match source.format() {
        _ if Pack::has_magic(source.bytes()) => decompile(&Pack::decode(source.bytes())?)?,
        _ if images::size(source.bytes()).is_ok() => Found::Image,
        _ if magic::is_movie(source.bytes()) || magic::is_career(source.bytes()) => {
            RunFile::read(source.bytes()).map(|_| Found::Run)?
        }
        Ok(_) => Found::Source { text: source.text() },
        Err(_) if is_run(&source) => Found::Run,
        Err(refusal) => {
            let hint = refusal.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
            return Err(thrown(format!("{}{hint}", refusal.message)));
        }
    };
    Ok(serde_json::to_string(&found)?)
}

/// Whether a file that is no level looks like the input of some game.
fn is_run(source: &Source) -> bool {
    /// A dungeon takes any line as a command, but only short ones are likely to be meant so.
    const LONGEST_COMMAND: usize = 80;
    let text = source.text().trim_matches(is_blank);
    let is_moves = text.chars().all(|symbol| is_blank(symbol) || "UDLRudlr.…".contains(symbol));
    let is_commands = text.lines().all(|line| line.chars().count() <= LONGEST_COMMAND)
        && text.lines().any(|line| matches!(line.trim(), "f" | "b" | "l" | "r"));
    !text.is_empty() && (is_demo(text) || is_moves || is_commands)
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

/// The run that a file holds for a level, as the text of an input file.
#[wasm_bindgen(js_name = readRun)]
pub fn read_run(pack: &[u8], level: usize, bytes: Vec<u8>) -> Result<String> {
    let mut machine = machine_of(pack, level)?;
    let source = Source::new("run", bytes);
    let mut file = RunFile::read(source.bytes())?;
    if matches!(file, RunFile::Text(_)) && source.format() == Ok(Format::Nreality) {
        file = RunFile::Text(own_demo(source, machine.program())?);
    }
    let tape = file.tape(&machine, None)?.tape;
    tape.play(&mut machine);
    Ok(tape.text(&machine))
}

/// The demo of the record that is this level, or else the only demo.
fn own_demo(records: Source, program: &Program) -> Result<String> {
    let build = mapc::compile(&[records], &Options::default());
    let demo = build.demo_of(program, 0).or(build.only_demo());
    Ok(demo.ok_or_else(|| JsError::new("this file has no demo for this level"))?.into())
}

/// The number of one of N's own levels, if a level's or a movie's name starts with one.
#[wasm_bindgen(js_name = levelNumber)]
pub fn number_in(name: &str) -> Option<String> {
    level_number(name).map(String::from)
}

/// If the file is N's save, its demos by their levels' numbers, as JSON.
#[wasm_bindgen(js_name = savedDemos)]
pub fn saved_demos(bytes: &[u8]) -> Result<Option<String>> {
    let RunFile::Save(career) = RunFile::read(bytes)? else { return Ok(None) };
    Ok(Some(serde_json::to_string(&career.demos().collect::<BTreeMap<_, _>>())?))
}
