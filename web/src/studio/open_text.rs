//! The text that is being edited, and the last good state of its level.

use mapc::assist::{Document, Headings, Problem};
use mapc::edit::{self, Change, Design, Edited, Selection};
use mapc::{Build, Format, Options, Source, Span, TextEdit};
use mapc_media::report::Finding;
use mapc_player::Annotations;
use mapc_spec::{Identity, Program};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::files::Files;
use super::pictures::Picture;
use super::{FILE_NAME, Images, compile, from_js, source_of, texts_of, to_js};
use crate::services::machine_of;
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
    annotations: Annotations,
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
    /// That of the last good level. It changes only with what affects play.
    identity: Option<String>,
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
        let (images, annotations) = Default::default();
        OpenText { text, document, images, level: 0, good: None, preview: None, annotations }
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

    /// The image files that the text may name.
    #[wasm_bindgen(js_name = setImages)]
    pub fn set_images(&mut self, images: Files) {
        self.images = images.0.into_iter().collect();
        // The problems that it remembers may be about an image.
        self.document = Document::new(FILE_NAME, &self.text, self.document.format());
    }

    /// Compiles one level, or the last if there are fewer, and finds the problems of all.
    #[wasm_bindgen(unchecked_return_type = "T.Checked")]
    pub fn check(&mut self, level: usize) -> Result<JsValue, JsError> {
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
        Ok(to_js(&Checked {
            format: self.document.format(),
            levels: spans.into_iter().enumerate().map(listed).collect(),
            level,
            headings: self.document.headings(&problems),
            problems,
            is_sound,
            demo: build.levels.first().and_then(|level| level.demo.clone()),
            identity: self.program().map(|program| Identity::of(program).to_string()),
        }))
    }

    /// The last good state of the level, as a `.bin` of its own.
    pub fn pack(&self) -> Option<Vec<u8>> {
        self.good.as_ref().map(|(pack, _)| pack.clone())
    }

    /// What may be typed at an offset.
    #[wasm_bindgen(unchecked_return_type = "T.Completions | null")]
    pub fn complete(&self, at: usize) -> JsValue {
        to_js(&self.document.complete(at))
    }

    /// What the text at an offset means.
    #[wasm_bindgen(unchecked_return_type = "T.Hover | null")]
    pub fn hover(&self, at: usize) -> JsValue {
        to_js(&self.document.hover(at))
    }

    /// The colours of a part of the text.
    #[wasm_bindgen(unchecked_return_type = "T.Coloured[]")]
    pub fn colours(&self, from: usize, to: usize) -> JsValue {
        to_js(&self.document.colours(from..to))
    }

    /// What there is to point at in the level.
    #[wasm_bindgen(unchecked_return_type = "T.Design | null")]
    pub fn describe(&self) -> JsValue {
        let design = edit::describe(self.document.source(), self.level);
        to_js(&design.map(|design| self.in_editor(design)))
    }

    /// The fields of a thing, or of the level.
    #[wasm_bindgen(unchecked_return_type = "T.Section[]")]
    pub fn form(&self, thing: Option<String>) -> JsValue {
        to_js(&edit::form(self.document.source(), self.level, thing.as_deref()))
    }

    /// The edits that make a change to a level of the whole file that this text is a part of. What
    /// surrounds a level, such as JSON, decides how it must be written. It throws if that is refused.
    #[wasm_bindgen(unchecked_return_type = "T.Edited")]
    pub fn apply(
        &self,
        file: &str,
        level: usize,
        #[wasm_bindgen(unchecked_param_type = "T.Change")] change: &JsValue,
    ) -> Result<JsValue, JsError> {
        let file = Document::new(FILE_NAME, file, self.document.format());
        let edited = edit::apply(file.source(), level, &from_js(change)?)?;
        let edits = edited.edits.into_iter().map(|edit| file.edit_in_editor(edit)).collect();
        Ok(to_js(&Edited { edits, ..edited }))
    }

    /// A selection as a text for the clipboard.
    pub fn copy(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Selection")] selection: &JsValue,
    ) -> Result<String, JsError> {
        Ok(edit::copy(self.document.source(), self.level, &from_js(selection)?)?)
    }

    /// A selection as one thing, to be named and outlined.
    #[wasm_bindgen(unchecked_return_type = "T.Thing | null")]
    pub fn outline(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Selection")] selection: &JsValue,
    ) -> Result<JsValue, JsError> {
        let selection: Selection = from_js(selection)?;
        Ok(to_js(
            &edit::describe(self.document.source(), self.level).map(|it| selection.outline(&it)),
        ))
    }

    /// It throws the reason if the level cannot take a change. Nothing is changed.
    #[wasm_bindgen(js_name = tryChange)]
    pub fn try_change(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Change")] change: &JsValue,
    ) -> Result<(), JsError> {
        Ok(edit::apply(self.document.source(), self.level, &from_js(change)?).map(drop)?)
    }

    /// Makes `draw` show the level as it would be after a change, and gives the thing or the
    /// selection that it would change. With no change, or one that is refused, `draw` shows the level as it is.
    #[wasm_bindgen(unchecked_return_type = "T.Thing | null")]
    pub fn preview(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Change | undefined")] change: &JsValue,
    ) -> Result<JsValue, JsError> {
        let change = (!change.is_undefined()).then(|| from_js(change)).transpose()?;
        let changed = change.and_then(|change| self.changed(&change));
        let differing = changed.as_ref().filter(|(_, edited)| !edited.edits.is_empty());
        self.preview = differing.and_then(|(source, _)| Picture::of(&self.compile_level(source)));
        Ok(to_js(&changed.and_then(|(source, Edited { select, selection, .. })| {
            let design = || edit::describe(&source, self.level);
            let Some(select) = select else { return Some(selection?.outline(&design()?)) };
            design()?.things.into_iter().find(|thing| thing.id == select)
        })))
    }

    /// Draws an area, given as left, least y, right and most y. Says whether there was a level.
    #[wasm_bindgen(js_name = drawArea)]
    pub fn draw_area(&mut self, area: &[f32], width: u32, height: u32, surface: &Surface) -> bool {
        let picture = self.preview.as_mut().or(self.good.as_mut().map(|(_, picture)| picture));
        let (Some(picture), &[left, least, right, most]) = (picture, area) else { return false };
        picture.draw_area(
            [(left, least), (right, most)],
            (width, height),
            Some(&self.annotations),
            surface,
        );
        true
    }

    /// From now on it draws the findings of a review of the level in `pack`, or only the chosen one.
    pub fn annotate(
        &mut self,
        pack: &[u8],
        #[wasm_bindgen(unchecked_param_type = "T.Finding[]")] findings: &JsValue,
        chosen: Option<usize>,
    ) -> Result<(), JsError> {
        let findings: Vec<Finding> = from_js(findings)?;
        self.annotations = Annotations::new(&machine_of(pack, 0)?, &findings, chosen);
        Ok(())
    }
}

impl OpenText {
    /// The last good state of the level.
    pub(super) fn program(&self) -> Option<&Program> {
        self.good.as_ref().map(|(_, picture)| picture.machine.program())
    }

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

    fn changed(&self, change: &Change) -> Option<(Source, Edited)> {
        let source = self.document.source();
        let edited = edit::apply(source, self.level, change).ok()?;
        let text = TextEdit::apply(&edited.edits, source.text())?;
        Some((source_of(&text, self.document.format()), edited))
    }

    fn in_editor(&self, mut design: Design) -> Design {
        let cells = design.grid.iter_mut().flat_map(|grid| grid.spans.iter_mut().flatten());
        for span in cells.chain(design.things.iter_mut().flat_map(|thing| &mut thing.spans)) {
            *span = self.document.span_in_editor(span.clone());
        }
        design
    }
}

/// Whether a text is a copy of a part of a level.
#[wasm_bindgen(js_name = isClip)]
pub fn is_clip(text: &str) -> bool {
    edit::is_clip(text)
}

/// A dungeon's text without the saved game in it, if it has one of ours.
#[wasm_bindgen(js_name = withoutSavedGame)]
pub fn without_saved_game(text: &str) -> Option<String> {
    let reset = mapc::reset_dungeon(text.as_bytes()).ok()?;
    String::from_utf8(reset.bytes).ok().filter(|reset| reset != text)
}
