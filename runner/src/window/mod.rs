//! The window.
#![allow(unused)]
use crate::{failure::Result, input::InputFile, level_file::LevelFile};
use std::{path::PathBuf, sync::Arc};
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) level: Option<usize>,
    pub(crate) input: Option<InputFile<'static>>,
    pub(crate) record: Option<PathBuf>,
    pub(crate) assets: Option<PathBuf>,
    pub(crate) language: Option<String>,
    pub(crate) watch: bool,
}
pub(crate) struct App;
pub(crate) struct Shelf;
pub(crate) struct Window;
impl App {
    pub(crate) fn new(_: Shelf, _: Settings) -> App {
        App
    }
}
impl Shelf {
    pub(crate) fn new(_: Arc<LevelFile>) -> Shelf {
        Shelf
    }
    pub(crate) fn examples() -> Result<Shelf> {
        Ok(Shelf)
    }
}
impl Window {
    pub(crate) fn open(_: &App) -> Option<Window> {
        None
    }
    pub(crate) fn show(self, _: App) -> Result {
        Ok(())
    }
}
