//! What maprun keeps in the user's folders: progress and settings. Only a window uses them.

use std::any::Any;
use std::fmt::Display;
use std::path::PathBuf;
use std::{fs, io};

use mapc_host::console::tell;
use mapc_host::files;
use mapc_player::{Action, Preferences, Settings, Storage};
use toml_edit::{DocumentMut, Item, TableLike, TomlError, Value};

/// Names one folder that takes the place of both of the system's, as for a portable installation.
const HOME_VARIABLE: &str = "MAPRUN_HOME";

/// Our own folder in the user's data folder. It may not exist yet.
pub(crate) fn data_folder() -> Option<PathBuf> {
    own_folder(dirs::data_dir())
}

/// The folder that the user has named to take the place of the system's.
pub(crate) fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os(HOME_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn own_folder(system: Option<PathBuf>) -> Option<PathBuf> {
    chosen_folder().or_else(|| Some(system?.join("maprun")))
}

/// `settings.toml`, which the user may also write by hand.
pub(super) struct SettingsFile(pub(super) PathBuf);

impl SettingsFile {
    pub(super) fn of_user() -> Option<SettingsFile> {
        Some(SettingsFile(own_folder(dirs::config_dir())?.join("settings.toml")))
    }

    /// The settings, and a line for the window if they have faults. All faults are printed.
    pub(super) fn read(&self) -> (Settings, Option<String>) {
        let (settings, faults) = match self.text() {
            Ok(text) => Settings::parse(&text),
            Err(error) => (Settings::default(), vec![error]),
        };
        faults
            .iter()
            .for_each(|fault| tell(format_args!("warning: {}: {fault}", self.0.display())));
        (settings, faults.first().map(|fault| format!("settings.toml: {fault}")))
    }

    fn text(&self) -> Result<String, String> {
        let bytes = files::read_if_there(&self.0).map_err(|error| error.to_string())?;
        mapc_media::decode(&bytes.unwrap_or_default()).map_err(|error| error.to_string())
    }
}

impl Preferences for SettingsFile {
    /// Only what has changed is written, so comments stay, and so do another window's changes.
    fn save(&mut self, before: &Settings, after: &Settings) -> Result<(), String> {
        let blame = |cause: &dyn Display| format!("{}: {cause}", self.0.display());
        let text = self.text().map_err(|error| blame(&error))?;
        let mut file: DocumentMut =
            text.parse().map_err(|error: TomlError| blame(&error.message()))?;
        if before.is_muted() != after.is_muted() {
            set(file.as_table_mut(), "mute", Some(after.is_muted().into()));
        }
        for &action in Action::ALL.iter().filter(|&&it| before.bound(it) != after.bound(it)) {
            let keys = file.entry("keys").or_insert_with(toml_edit::table).as_table_like_mut();
            let names = after.bound(action).map(|keys| keys.iter().map(|key| key.name()).collect());
            set(keys.ok_or_else(|| blame(&"`keys` is no table"))?, action.name(), names);
        }
        let made = self.0.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| files::write(&self.0, file.to_string().as_bytes()))
            .map_err(|error| blame(&error))
    }
}

/// Changes or removes an entry. A changed one keeps its comments.
fn set(table: &mut dyn TableLike, name: &str, value: Option<Value>) {
    match (table.get_mut(name).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => _ = table.insert(name, new.into()),
        (_, None) => _ = table.remove(name),
    }
}

/// A file for each record. The folder is made when the first one is written.
pub(super) struct ProgressFolder(pub(super) PathBuf);

impl ProgressFolder {
    pub(super) fn of_user() -> Option<ProgressFolder> {
        Some(ProgressFolder(data_folder()?.join("progress")))
    }

    fn blame(&self, error: io::Error) -> String {
        format!("{error}, in {}", self.0.display())
    }
}

impl Storage for ProgressFolder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        files::read_if_there(&self.0.join(name)).map_err(|error| self.blame(error))
    }

    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String> {
        files::write(&self.0.join(name), record).map_err(|error| self.blame(error))
    }

    /// A file of its own, because not every system can lock a folder.
    fn lock(&mut self) -> Result<Box<dyn Any>, String> {
        let locked = fs::create_dir_all(&self.0)
            .and_then(|()| fs::File::create(self.0.join("lock")))
            .and_then(|file| file.lock().map(|()| file));
        Ok(Box::new(locked.map_err(|error| self.blame(error))?))
    }
}
