//! One file of a draft: the author's bytes, and the text that they have been edited into.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use mapc::assist::Document;
use mapc::{Build, LevelFile, Opener, Options, Source, Span, edit};
use mapc_collection::Collection;
use mapc_media::{Images, decode};

use crate::images::{Beside, ImageFiles, split};
use crate::marks::Row;
use crate::rewrite::rewrite;

#[derive(Debug, Default)]
pub(crate) struct File {
    /// Where it was opened from. It is empty for a text that was pasted, linked or started here.
    pub(crate) path: String,
    /// Whether that is a `.bin`, a page or a link, out of which the text was taken.
    pub(crate) is_extracted: bool,
    pub(crate) original: Vec<u8>,
    /// The text, if it is not that of the original.
    pub(crate) edited: Option<String>,
    /// Its rows in the table of marks, once it has been marked as it stands.
    pub(crate) marks: Option<Vec<Row>>,
    compiled: OnceCell<Collection>,
    spans: OnceCell<Vec<Span>>,
}

impl File {
    pub(crate) fn new(path: String, original: Vec<u8>) -> File {
        File { path, original, ..File::default() }
    }

    pub(crate) fn of_text(path: &str, text: &str) -> File {
        let mut file = File { is_extracted: true, ..File::new(path.into(), text.into()) };
        file.set_text(&text.replace("\r\n", "\n").replace('\r', "\n"));
        file
    }

    /// Every line end in it is `\n`. There is none if the file is no text.
    pub(crate) fn text(&self) -> Option<Cow<'_, str>> {
        self.edited.as_deref().map(Cow::from).or_else(|| decode(&self.original).ok().map(Cow::from))
    }

    pub(crate) fn set_text(&mut self, text: &str) {
        self.edited = Some(text.into());
        self.forget_compiled();
    }

    pub(crate) fn forget_compiled(&mut self) {
        (self.marks, self.compiled, self.spans) = Default::default();
    }

    /// The file as it stands.
    pub(crate) fn bytes(&self) -> Cow<'_, [u8]> {
        let is_changed = |text: &&str| !decode(&self.original).is_ok_and(|old| old == *text);
        let changed = self.edited.as_deref().filter(is_changed);
        changed.map_or(Cow::from(&self.original), |text| rewrite(&self.original, text).into())
    }

    pub(crate) fn source(&self) -> Source {
        Source::new(&self.path, self.edited.as_ref().map_or(&self.original[..], String::as_bytes))
    }

    /// Where its images are. What was taken out of a page or a link has a folder of that name.
    pub(crate) fn folder(&self) -> String {
        if self.is_extracted && !self.path.is_empty() {
            format!("{}/", self.path)
        } else {
            split(&self.path).0.into()
        }
    }

    /// Where each level is in the text, in UTF-16 units. The line ends after it are no part of it, so that
    /// editing it alone cannot join it to the next, and a level that is added after it is not taken for it.
    pub(crate) fn spans(&self) -> &[Span] {
        self.spans.get_or_init(|| {
            let document = Document::new("", &self.text().unwrap_or_default(), None);
            let text = document.source().text();
            let trimmed = |span: Span| {
                let own = text.get(span.clone()).unwrap_or_default();
                span.start..span.start + own.trim_end_matches('\n').len()
            };
            let spans = match edit::levels(document.source()) {
                several if several.len() > 1 => several.into_iter().map(trimmed).collect(),
                _ => Vec::from_iter(std::iter::once(trimmed(0..text.len()))),
            };
            spans.into_iter().map(|span| document.span_in_editor(span)).collect()
        })
    }

    /// Its levels, to be shown and played.
    pub(crate) fn levels(&self, images: &ImageFiles) -> &Collection {
        self.compiled.get_or_init(|| {
            let images = Beside::new(images, self.folder());
            Collection::of_files(vec![Arc::new(open(self.source(), &images, false))])
        })
    }

    pub(crate) fn build(&self, images: &ImageFiles) -> &Build {
        &self.levels(images).files()[0].build
    }
}

/// Only what is handed out needs the small bytes that `optimise` gives.
pub(crate) fn open(source: Source, images: &dyn Images, optimise: bool) -> LevelFile {
    let mut options = Options::default();
    options.optimise = optimise;
    Opener::new(options, images, &|jobs| jobs.iter_mut().for_each(|job| job())).open(source)
}
