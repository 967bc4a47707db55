//! A person's work, as the crate `mapc-draft` holds it. See there for what each method does.

#![allow(missing_docs)]

use std::collections::HashSet;

use mapc::Listing;
use mapc_draft::{LevelAt, Row, Shown};
use mapc_spec::Pack;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::files::Files;
use super::open_text::OpenText;
use super::{from_js, to_js};
use crate::{Result, thrown};

#[wasm_bindgen]
pub struct Draft(pub(super) mapc_draft::Draft);

/// Opening and storing.
#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: &str, win: Option<String>) -> Draft {
        Draft(mapc_draft::Draft::of_text(
            text,
            win.as_deref().map(|win| ("The example's run", win)),
        ))
    }

    /// A level from the generator, with its win.
    #[wasm_bindgen(js_name = ofGenerated)]
    pub fn of_generated(text: &str, win: &str) -> Draft {
        Draft(mapc_draft::Draft::of_text(text, Some(("The generator's run", win))))
    }

    pub fn restore(parts: Files) -> Result<Draft> {
        mapc_draft::Draft::restore(&parts.0.into_iter().collect()).map(Draft).map_err(thrown)
    }

    #[wasm_bindgen(js_name = fromVersion1)]
    pub fn from_version_1(json: &str, images: Files) -> Result<Draft> {
        mapc_draft::Draft::from_version_1(json, images.0).map(Draft).map_err(thrown)
    }

    /// Its parts. Those whose names are `known` need not be written again.
    pub fn store(&self, known: Vec<String>) -> Stored {
        let (known, mut stored) = (HashSet::<_>::from_iter(known), Stored::default());
        self.0.store(|name, bytes, is_head| {
            stored.names.push(name.into());
            if is_head {
                stored.revision = mapc_draft::part_name(bytes);
            }
            if is_head || !known.contains(name) {
                stored.fresh.add(name.into(), bytes.into());
            }
        });
        stored
    }

    #[wasm_bindgen(unchecked_return_type = "T.Summary")]
    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }
}

/// The names of all of a draft's parts, and those parts that must be written.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Stored {
    /// Two drafts that hold the same have the same revision.
    #[wasm_bindgen(readonly)]
    pub revision: String,
    #[wasm_bindgen(readonly)]
    pub names: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub fresh: Files,
}

/// Files and levels.
#[wasm_bindgen]
impl Draft {
    pub fn title(&self) -> String {
        self.0.title().into()
    }

    #[wasm_bindgen(js_name = fileCount)]
    pub fn file_count(&self) -> usize {
        self.0.file_count()
    }

    #[wasm_bindgen(js_name = isClass)]
    pub fn is_class(&self) -> bool {
        self.0.is_class()
    }

    #[wasm_bindgen(js_name = hasSeveralLevels)]
    pub fn has_several_levels(&self) -> bool {
        self.0.has_several_levels()
    }

    pub fn path(&self, file: usize) -> Result<String> {
        self.0.path(file).map(Into::into).map_err(thrown)
    }

    pub fn text(&self, file: usize) -> Result<String> {
        self.0.text(file).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(
        &mut self,
        file: usize,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "[T.Span, number][]")] changes: &JsValue,
    ) -> Result {
        self.0.set_text(file, text, &from_js::<Vec<_>>(changes)?);
        Ok(())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Span[]")]
    pub fn spans(&self, file: usize) -> Result<JsValue> {
        Ok(to_js(&self.0.spans(file).map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = canBeArranged)]
    pub fn can_be_arranged(&self) -> bool {
        self.0.can_be_arranged()
    }

    #[wasm_bindgen(unchecked_return_type = "[T.TextEdit[], number]")]
    pub fn arrange(
        &self,
        #[wasm_bindgen(unchecked_param_type = "T.Arrangement")] how: &JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.arrange(&from_js(how)?).map_err(thrown)?))
    }

    #[wasm_bindgen(unchecked_return_type = "[string, (number | null)[]] | null")]
    pub fn rearrangement(
        &self,
        file: usize,
        text: &str,
        #[wasm_bindgen(unchecked_param_type = "[T.Span, number][]")] changes: &JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.rearrangement(file, text, &from_js::<Vec<_>>(changes)?)))
    }

    /// Follows the last good level of `text`.
    pub fn show(
        &mut self,
        text: &OpenText,
        #[wasm_bindgen(unchecked_param_type = "T.LevelAt")] at: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "T.Span")] span: &JsValue,
        is_alone: bool,
    ) -> Result<bool> {
        let (at, span) = (from_js(at)?, from_js(span)?);
        Ok(text.program().is_some_and(|program| self.0.show(Shown { at, span, is_alone, program })))
    }

    pub fn folder(&self, file: usize) -> Result<String> {
        self.0.folder(file).map_err(thrown)
    }

    #[wasm_bindgen(js_name = keepReplaced)]
    pub fn keep_replaced(&mut self, file: usize, name: &str, image: Vec<u8>) -> Result<String> {
        self.0.keep_replaced(file, name, image).map_err(thrown)
    }

    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(
        &mut self,
        file: usize,
        name: &str,
        image: Option<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        self.0.set_image(file, name, image).map_err(thrown)
    }

    pub fn images(&self, file: usize) -> Result<Files> {
        let images = self.0.images(file).map_err(thrown)?;
        Ok(Files(images.map(|(name, bytes)| (name.into(), bytes.into())).collect()))
    }

    /// Whether a file's levels, or one of them, name an image that lies beside it.
    #[wasm_bindgen(js_name = usesImage)]
    pub fn uses_image(&self, file: usize, level: Option<usize>, name: &str) -> Result<bool> {
        self.0.uses_image(file, level, name).map_err(thrown)
    }

    #[wasm_bindgen(js_name = checkImage)]
    pub fn check_image(name: &str, image: &[u8]) -> Result {
        mapc_draft::Draft::check_image(name, image).map_err(thrown)
    }

    pub fn cards(&self) -> Result<Compiled> {
        let (pack, listings, places) = self.0.cards().map_err(thrown)?;
        Ok(Compiled::new(pack, listings, places))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Row[]")]
    pub fn marks(&self) -> JsValue {
        to_js(&self.0.marks())
    }

    pub fn unmarked(&self) -> Vec<usize> {
        self.0.unmarked()
    }

    #[wasm_bindgen(js_name = setMarks)]
    pub fn set_marks(
        &mut self,
        file: usize,
        #[wasm_bindgen(unchecked_param_type = "T.Row[]")] rows: &JsValue,
    ) -> Result {
        self.0.set_marks(file, from_js(rows)?);
        Ok(())
    }
}

/// The rows of one file, for a worker.
#[wasm_bindgen(unchecked_return_type = "T.Row[]")]
pub fn mark(source: Vec<u8>, images: Files) -> JsValue {
    to_js(&Row::all_of(source, &images.0.into_iter().collect()))
}

/// Runs.
#[wasm_bindgen]
impl Draft {
    pub fn record(&self, name: &str) -> Option<String> {
        self.0.record(name).map(Into::into)
    }

    #[wasm_bindgen(js_name = setRecord)]
    pub fn set_record(&mut self, name: &str, text: Option<String>) {
        self.0.set_record(name, text);
    }

    #[wasm_bindgen(js_name = shownHasRuns)]
    pub fn shown_has_runs(&self) -> bool {
        self.0.shown_has_runs()
    }

    #[wasm_bindgen(unchecked_return_type = "T.ListedRun[]")]
    pub fn runs(&self, file: usize, level: usize, in_player: Option<String>) -> Result<JsValue> {
        Ok(to_js(&self.0.runs(LevelAt { file, level }, in_player.as_deref()).map_err(thrown)?))
    }

    #[wasm_bindgen(js_name = openRuns, unchecked_return_type = "T.OpenedRuns")]
    pub fn open_runs(
        &mut self,
        files: Files,
        #[wasm_bindgen(unchecked_param_type = "T.LevelAt | null")] chosen: &JsValue,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.open_runs(&files.0, from_js(chosen)?)))
    }

    /// `pack` holds the level as it was searched.
    #[wasm_bindgen(js_name = keepFound)]
    pub fn keep_found(
        &mut self,
        file: usize,
        level: usize,
        pack: &[u8],
        question: &str,
        input: &str,
    ) -> Result {
        let program = Pack::decode(pack)?.level(0)?;
        self.0.keep_found(LevelAt { file, level }, &program, question, input);
        Ok(())
    }
}

/// Links and downloads. `level` chooses one level of a file, and without it all are meant.
#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(unchecked_return_type = "T.SharedLink")]
    pub fn link(
        &self,
        file: usize,
        level: usize,
        input: Option<String>,
        address: &str,
    ) -> Result<JsValue> {
        Ok(to_js(&self.0.link(LevelAt { file, level }, input, address).map_err(thrown)?))
    }

    /// The bytes of a file as it stands.
    pub fn bytes(&self, file: usize) -> Result<Vec<u8>> {
        Ok(self.0.source(file, None).map_err(thrown)?.1)
    }

    /// The source, or a zip of it and its images.
    pub fn source(&self, file: usize, level: Option<usize>) -> Result<Files> {
        let source = self.0.source(file, level);
        source.and_then(|source| self.0.with_images(file, source)).map(Files::from).map_err(thrown)
    }

    /// The same in the form that the original game loads, and what that would misread.
    #[wasm_bindgen(js_name = forOriginal)]
    pub fn for_original(&self, file: usize, level: Option<usize>) -> Result<Tidied> {
        let (source, warnings) = self.0.for_original(file, level).map_err(thrown)?;
        Ok(Tidied { source: source.into(), warnings })
    }

    #[wasm_bindgen(js_name = hasNewEncoding)]
    pub fn has_new_encoding(&self, file: usize) -> Result<bool> {
        self.0.has_new_encoding(file).map_err(thrown)
    }

    #[wasm_bindgen(js_name = allSources)]
    pub fn all_sources(&self) -> Result<Files> {
        self.0.all_sources().map(Files::from).map_err(thrown)
    }

    pub fn compiled(&self, file: usize, level: Option<usize>) -> Result<Compiled> {
        let build = self.0.compiled(file, level).map_err(thrown)?.build;
        Ok(Compiled::new(build.pack.encode()?, build.levels, Vec::new()))
    }

    #[wasm_bindgen(js_name = forPage)]
    pub fn for_page(
        &self,
        file: usize,
        level: Option<usize>,
        run: Option<String>,
    ) -> Result<Compiled> {
        let build = &self.0.for_page(file, level, run).map_err(thrown)?.build;
        Ok(Compiled::new(build.pack.encode()?, build.levels.clone(), Vec::new()))
    }

    pub fn gallery(&self, has_runs: bool) -> Result<Compiled> {
        let (pack, listings) = self.0.gallery(has_runs).map_err(thrown)?;
        Ok(Compiled::new(pack, listings, Vec::new()))
    }

    pub fn stem(&self, file: usize, level: Option<usize>) -> Result<String> {
        self.0.stem(file, level).map_err(thrown)
    }

    #[wasm_bindgen(js_name = wholeStem)]
    pub fn whole_stem(&self) -> String {
        self.0.whole_stem()
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Tidied {
    #[wasm_bindgen(readonly)]
    pub source: Files,
    #[wasm_bindgen(readonly)]
    pub warnings: Vec<String>,
}

/// Some levels as one `.bin`.
#[wasm_bindgen]
pub struct Compiled {
    pack: Vec<u8>,
    list: LevelList,
}

/// The levels of a `.bin`, faulty ones included.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LevelList {
    listings: Vec<Listing>,
    /// For a gallery, where each is in the draft.
    places: Vec<LevelAt>,
}

#[wasm_bindgen]
impl Compiled {
    pub(super) fn new(pack: Vec<u8>, listings: Vec<Listing>, places: Vec<LevelAt>) -> Compiled {
        Compiled { pack, list: LevelList { listings, places } }
    }

    #[wasm_bindgen(unchecked_return_type = "T.LevelList")]
    pub fn list(&self) -> JsValue {
        to_js(&self.list)
    }

    /// This frees it.
    pub fn pack(self) -> Vec<u8> {
        self.pack
    }
}
