//! The text that is being edited, and the last good state of its level.

use mapc::assist::{Document, Headings, Problem};
use mapc::edit::{self, Change, Design, Edited};
use mapc::{Build, Format, Options, Source, Span, TextEdit};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::pictures::Picture;
use super::{FILE_NAME, Images, compile, json, source_of, texts_of};
use crate::surface::Surface;

/// A text in the editor. Questions about a level are about the one that was last checked.
#[wasm_bindgen]
pub struct OpenText {
    text: String,
    document: Document,
    images: Images,
    level: usize,
    /// The level when it last had no error: its `.bin`, and its picture.
    good: Option<(Vec<u8>, Picture)>,
    /// What a drag would make of it.
    preview: Option<Picture>,
}

/// What came of compiling one level of the text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Checked {
    format: Option<Format>,
    /// Every level of the text.
    levels: Vec<LevelText>,
    /// The one that was compiled.
    level: usize,
    problems: Vec<Problem>,
    headings: Headings,
    /// Whether it had no error. If it had, the picture and the pack are the last good ones.
    is_sound: bool,
    /// The demo in its record.
    demo: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LevelText {
    name: String,
    span: Span,
}

#[wasm_bindgen]
impl OpenText {
    /// Nothing is compiled until `check`.
    #[wasm_bindgen(constructor)]
    pub fn new(text: String) -> OpenText {
        let document = Document::new(FILE_NAME, &text, source_of(&text, None).format().ok());
        OpenText { text, document, images: Images::new(), level: 0, good: None, preview: None }
    }

    /// A text that no longer tells its format, as when it is typed anew, keeps the one that it had.
    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&mut self, text: String) {
        match source_of(&text, None).format().ok() {
            Some(format) if Some(format) != self.document.format() => {
                self.document = Document::new(FILE_NAME, &text, Some(format));
            }
            _ => self.document.set_text(&text),
        }
        self.text = text;
    }

    /// Offers the compiler an image file.
    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, name: String, bytes: Vec<u8>) {
        self.images.insert(name, bytes);
        // The problems that it remembers may be about this image.
        self.document = Document::new(FILE_NAME, &self.text, self.document.format());
    }

    /// Compiles one level, or the last if there are fewer, and finds the problems of all.
    pub fn check(&mut self, level: usize) -> Result<String, JsError> {
        let spans = edit::levels(self.document.source());
        let level = level.min(spans.len().saturating_sub(1));
        if level != self.level {
            (self.level, self.good) = (level, None);
        }
        let build = self.compile_level(self.document.source());
        let (problems, names) = if spans.len() > 1 {
            let names = self.document.outline().into_iter().map(|symbol| symbol.name).collect();
            (self.document.check_with_images(&Options::default(), &self.images), names)
        } else {
            let names: Vec<_> = build.levels.iter().map(|level| level.name.clone()).collect();
            (self.document.problems(&build), names)
        };
        let picture = Picture::of(&build);
        let is_sound = picture.is_some();
        if let Some(picture) = picture {
            self.good = Some((build.pack.encode()?, picture));
        }
        self.preview = None;

        let listed = |(index, span): (usize, Span)| LevelText {
            name: names.get(index).cloned().unwrap_or_default(),
            span: self.document.span_in_editor(span),
        };
        json(&Checked {
            format: self.document.format(),
            levels: spans.into_iter().enumerate().map(listed).collect(),
            level,
            headings: self.document.headings(&problems),
            problems,
            is_sound,
            demo: build.levels.first().and_then(|level| level.demo.clone()),
        })
    }

    /// The last good state of the level, as a `.bin` of its own.
    pub fn pack(&self) -> Option<Vec<u8>> {
        self.good.as_ref().map(|(pack, _)| pack.clone())
    }

    /// What may be typed at an offset.
    pub fn complete(&self, at: usize) -> Result<String, JsError> {
        json(&self.document.complete(at))
    }

    /// What the text at an offset means.
    pub fn hover(&self, at: usize) -> Result<String, JsError> {
        json(&self.document.hover(at))
    }

    /// The colours of a part of the text.
    pub fn colours(&self, from: usize, to: usize) -> Result<String, JsError> {
        json(&self.document.colours(from..to))
    }

    /// What there is to point at in the level.
    pub fn describe(&self) -> Result<String, JsError> {
        let design = edit::describe(self.document.source(), self.level);
        json(&design.map(|design| self.in_editor(design)))
    }

    /// The fields of a thing, or of the level.
    pub fn form(&self, thing: Option<String>) -> Result<String, JsError> {
        json(&edit::form(self.document.source(), self.level, thing.as_deref()))
    }

    /// The edits that make a change. The text stays as it is until the editor has made them.
    pub fn apply(&self, change: &str) -> Result<String, JsError> {
        let edited =
            edit::apply(self.document.source(), self.level, &serde_json::from_str(change)?)?;
        let edits = edited.edits.into_iter().map(|edit| self.document.edit_in_editor(edit));
        json(&Edited { edits: edits.collect(), select: edited.select })
    }

    /// Makes `draw` show the level as it would be after a change, and gives the thing that it
    /// would change. With no change, or one that is refused, `draw` shows the level as it is.
    pub fn preview(&mut self, change: Option<String>) -> Result<String, JsError> {
        let change = change.map(|change| serde_json::from_str(&change)).transpose()?;
        let changed = change.and_then(|change| self.changed(&change));
        self.preview =
            changed.as_ref().and_then(|(source, _)| Picture::of(&self.compile_level(source)));
        json(&changed.and_then(|(source, select)| {
            let select = select?;
            edit::describe(&source, self.level)?.things.into_iter().find(|thing| thing.id == select)
        }))
    }

    /// Draws an area, given as left, least y, right and most y. Says whether there was a level.
    pub fn draw(&mut self, area: &[f32], width: u32, height: u32, surface: &Surface) -> bool {
        let picture = self.preview.as_mut().or(self.good.as_mut().map(|(_, picture)| picture));
        let (Some(picture), &[left, least, right, most]) = (picture, area) else { return false };
        picture.draw_area([(left, least), (right, most)], (width, height), true, surface);
        true
    }
}

impl OpenText {
    /// Compiles only the level on show, so that a keystroke costs no more in a collection.
    fn compile_level(&self, source: &Source) -> Build {
        match &texts_of(source)[..] {
            [_] => compile(source, &self.images),
            texts => {
                let text = texts.get(self.level).unwrap_or(&"");
                compile(&source_of(text, self.document.format()), &self.images)
            }
        }
    }

    fn changed(&self, change: &Change) -> Option<(Source, Option<String>)> {
        let source = self.document.source();
        let edited = edit::apply(source, self.level, change).ok()?;
        let text = TextEdit::apply(&edited.edits, source.text())?;
        Some((source_of(&text, self.document.format()), edited.select))
    }

    fn in_editor(&self, mut design: Design) -> Design {
        let cells = design.grid.iter_mut().flat_map(|grid| grid.spans.iter_mut().flatten());
        for span in cells.chain(design.things.iter_mut().flat_map(|thing| &mut thing.spans)) {
            *span = self.document.span_in_editor(span.clone());
        }
        design
    }
}
