//! Wins and bests, kept from day to day in the host's storage, one record for each level.

mod identity;
mod record;

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::host::Storage;
pub(crate) use identity::Identity;
pub(crate) use record::Beaten;
use record::Unreadable;
pub use record::{Bests, Record, Win};

pub(crate) struct Progress(Box<dyn Storage>);

/// What came of a win.
pub(crate) struct Added {
    pub(crate) record: Record,
    pub(crate) beaten: Beaten,
    /// The name under which a damaged record was set aside.
    pub(crate) set_aside: Option<String>,
}

impl Progress {
    /// With no storage, progress is kept in memory.
    pub(crate) fn new(storage: Option<Box<dyn Storage>>) -> Progress {
        Progress(storage.unwrap_or_else(|| Box::new(Memory::default())))
    }

    /// A record that cannot be read counts as empty. It is dealt with when the level is next won.
    pub(crate) fn record(&self, level: Identity) -> Record {
        let stored = self.0.read(&name(level)).ok().flatten();
        stored.and_then(|bytes| Record::decode(&bytes).ok()).unwrap_or_default()
    }

    /// Marks a level as won, and keeps the win if it is a best. The record is read again under the
    /// storage's lock, since another window may have changed it.
    pub(crate) fn add(
        &mut self,
        level: Identity,
        title: &str,
        win: Option<&Win>,
        is_assisted: bool,
    ) -> Result<Added, String> {
        let (_lock, name) = (self.0.lock()?, name(level));
        let (stored, mut set_aside) = (self.0.read(&name)?, None);
        let before = match stored.as_deref().map(|bytes| (Record::decode(bytes), bytes)) {
            None => Record::default(),
            Some((Ok(record), _)) => record,
            Some((Err(Unreadable::Newer), _)) => {
                return Err(format!("{name} is from a later release"));
            }
            Some((Err(Unreadable::Damaged), bytes)) => {
                let aside = set_aside.insert(format!("{name}.damaged-{:016x}", xxh3_64(bytes)));
                self.0.write(aside, bytes)?;
                Record::default()
            }
        };
        let mut record = Record { won: true, ..before.clone() };
        let beaten = win.map(|win| record.add(win, is_assisted)).unwrap_or_default();
        if record != before {
            self.0.write(&name, record.encode(title).as_bytes())?;
        }
        Ok(Added { record, beaten, set_aside })
    }
}

/// The name by which a level is known in the progress store: 32 hexadecimal digits that depend on
/// its content alone, and not on its title, its file or the version of the format.
pub fn identity(program: &mapc_vm::Program) -> String {
    Identity::of(program).to_string()
}

fn name(level: Identity) -> String {
    format!("{level}.json")
}

#[derive(Default)]
struct Memory(BTreeMap<String, Vec<u8>>);

impl Storage for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String> {
        self.0.insert(name.into(), record.into());
        Ok(())
    }
}
