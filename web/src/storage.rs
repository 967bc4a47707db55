//! Progress, settings and saved games, in the browser's storage.

use mapc_player::{Preferences, SaveError, Saves, Settings, Storage, Tape};
use mapc_vm::Program;
use mapc_vm::dungeon::{Dungeon, Language};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Texts by name. Each call may throw.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "{
        read(name: string): string | undefined;
        write(name: string, text: string): void;
        remove(name: string): void;
    }")]
    pub type Store;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn get(this: &Store, name: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn set(this: &Store, name: &str, text: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn remove(this: &Store, name: &str) -> Result<(), JsValue>;
}

fn refusal(_: JsValue) -> String {
    "this browser's storage is off or full".into()
}

impl Storage for Store {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.get(name).map_err(refusal)?.map(String::into_bytes))
    }

    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String> {
        self.set(name, &String::from_utf8_lossy(record)).map_err(refusal)
    }
}

/// It has the text of the desktop's file of that name.
const SETTINGS: &str = "settings.toml";

impl Store {
    /// With storage off, they are the default ones.
    pub(crate) fn settings(&self) -> Settings {
        Settings::parse(&self.get(SETTINGS).unwrap_or_default().unwrap_or_default()).0
    }
}

impl Preferences for Store {
    fn save(&mut self, _: &Settings, after: &Settings) -> Result<(), String> {
        self.set(SETTINGS, &after.text()).map_err(refusal)
    }
}

/// The commands of a dungeon, one on each line. The record's name holds the version of this form.
pub(crate) struct SavedGame {
    store: Store,
    record: String,
    /// What this game last saw there. Anything else was saved in another tab, and is not replaced.
    seen: Option<String>,
}

impl SavedGame {
    pub(crate) fn new(store: Store, program: &Program) -> SavedGame {
        let record = format!("save-1-{}", mapc_spec::Identity::of(program));
        SavedGame { store, record, seen: None }
    }
}

impl Saves for SavedGame {
    fn name(&self) -> String {
        "localStorage".into()
    }

    fn resume(&mut self) -> Result<Vec<String>, String> {
        // With storage off there is nothing to resume, and saving will say why.
        self.seen = self.store.get(&self.record).unwrap_or_default();
        Ok(self.seen.iter().flat_map(|text| text.lines()).map(str::to_owned).collect())
    }

    fn save(&mut self, _: &Dungeon, commands: &Tape, _: Language) -> Result<(), SaveError> {
        let failed = |error| SaveError::Failed(refusal(error));
        let stored = self.store.get(&self.record).map_err(failed)?;
        if stored.is_some() && stored != self.seen {
            return Err(SaveError::Changed);
        }
        let text: String =
            (0..commands.len()).flat_map(|tick| [commands.command(tick), "\n"]).collect();
        self.store.set(&self.record, &text).map_err(failed)?;
        self.seen = Some(text);
        Ok(())
    }

    fn reset(&mut self) -> Result<(), String> {
        self.seen.take().map_or(Ok(()), |_| self.store.remove(&self.record).map_err(refusal))
    }
}
