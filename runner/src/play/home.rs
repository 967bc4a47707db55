//! What maprun keeps in the user's folders: progress and settings. Only a window uses them.

use std::any::Any;
use std::path::PathBuf;
use std::{fs, io};

use mapc_host::console::tell;
use mapc_host::files;
use mapc_player::{Settings, Storage};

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

/// The user's settings, and a line for the window if they have faults. All faults are printed.
pub(super) fn settings() -> (Settings, Option<String>) {
    let Some(path) = own_folder(dirs::config_dir()).map(|folder| folder.join("settings.toml"))
    else {
        return Default::default();
    };
    let (settings, faults) = match files::read(&path).map(|bytes| mapc_media::decode(&bytes)) {
        Ok(Ok(text)) => Settings::parse(&text),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Default::default(),
        Ok(Err(error)) => (Settings::default(), vec![error.to_string()]),
        Err(error) => (Settings::default(), vec![error.to_string()]),
    };
    faults.iter().for_each(|fault| tell(format_args!("warning: {}: {fault}", path.display())));
    (settings, faults.first().map(|fault| format!("settings.toml: {fault}")))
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
