//! The host's storage, and the versioned JSON that the book keeps in it.

use std::any::Any;
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u32 = 1;

/// Small named records that last from day to day. Names hold only ASCII letters, digits, `-` and
/// `.`, and what is written is UTF-8, unless it is a damaged record that is being set aside. An
/// error is a message for the user.
pub trait Storage {
    /// A record, or `None` if there is none of that name.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;

    /// Replaces a record in one step.
    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String>;

    /// Keeps other players from writing until the result is dropped.
    fn lock(&mut self) -> Result<Box<dyn Any>, String> {
        Ok(Box::new(()))
    }
}

#[derive(Default)]
pub(super) struct Memory(BTreeMap<String, Vec<u8>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String> {
        self.0.insert(name.into(), record.into());
        Ok(())
    }
}

/// The JSON of every record, whatever it holds.
#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    /// Only for whoever looks through the records.
    #[serde(default)]
    level: String,
    progress: T,
}

/// Why a stored record cannot be used.
enum Unreadable {
    Damaged,
    /// It is from a later release, and must be left alone.
    Newer,
}

/// A record that is missing or cannot be read counts as empty.
pub(super) fn read<T: Default + DeserializeOwned>(storage: &dyn Storage, name: &str) -> T {
    storage.read(name).ok().flatten().and_then(|bytes| decode(&bytes).ok()).unwrap_or_default()
}

/// Changes a record under the storage's lock, since another window may be changing it too. Gives the
/// record, and the name under which a damaged one was set aside.
///
/// A damaged record is first copied to `NAME.damaged-HASH`, so that its runs can still be rescued
/// by hand. One from a later release is an error, since writing it would lose what that has added.
pub(super) fn update<T: Clone + Default + PartialEq + Serialize + DeserializeOwned>(
    storage: &mut dyn Storage,
    name: &str,
    title: &str,
    change: impl FnOnce(&mut T),
) -> Result<(T, Option<String>), String> {
    let (_lock, stored, mut set_aside) = (storage.lock()?, storage.read(name)?, None);
    let before = match stored.as_deref().map(|bytes| (decode(bytes), bytes)) {
        None => T::default(),
        Some((Ok(record), _)) => record,
        Some((Err(Unreadable::Newer), _)) => return Err(format!("{name} is from a later release")),
        Some((Err(Unreadable::Damaged), bytes)) => {
            let aside = set_aside.insert(format!("{name}.damaged-{:016x}", xxh3_64(bytes)));
            storage.write(aside, bytes)?;
            T::default()
        }
    };
    let mut record = before.clone();
    change(&mut record);
    if record != before {
        let stored = Stored { version: VERSION, level: title.into(), progress: &record };
        let text = serde_json::to_string_pretty(&stored).map_err(|error| error.to_string())?;
        storage.write(name, (text + "\n").as_bytes())?;
    }
    Ok((record, set_aside))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let text = mapc_media::decode(bytes).map_err(|_| Unreadable::Damaged)?;
    if serde_json::from_str(&text).is_ok_and(|Header { version }| version > VERSION) {
        return Err(Unreadable::Newer);
    }
    let stored = serde_json::from_str::<Stored<T>>(&text);
    stored.map(|stored| stored.progress).map_err(|_| Unreadable::Damaged)
}
