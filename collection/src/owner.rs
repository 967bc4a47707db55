//! Which level of a collection a run is for.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use mapc::LevelError;
use mapc_replay::Remark;
use mapc_spec::Identity;

use crate::Collection;

/// The level that a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This level, or any that plays alike.
    Level(usize),
    /// Another version of this level: the name is the same, but it plays otherwise.
    Changed(usize),
    /// A level that the collection does not have.
    Absent,
    /// The run does not say.
    Unknown,
}

impl Owner {
    /// The warning for a run whose level has [changed](Owner::Changed).
    pub fn changed() -> Remark {
        Remark::new("other-level", "this demo was recorded on another version of the level")
    }

    /// The level, in this version or another.
    pub fn level(self) -> Option<usize> {
        match self {
            Owner::Level(level) | Owner::Changed(level) => Some(level),
            Owner::Absent | Owner::Unknown => None,
        }
    }
}

/// What a record or a line of JSON says of the level that its run was made on.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// The level's identity, unless the record is faulty.
    pub identity: Option<Identity>,
    /// Its name.
    pub name: &'a str,
    /// Its number in its own collection, which only tells alike levels apart.
    pub index: Option<usize>,
}

/// The levels by what they can be looked up by. Each map is made when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Index {
    by_identity: OnceLock<HashMap<Identity, Vec<usize>>>,
    by_identity_and_name: OnceLock<HashMap<(Identity, String), Vec<usize>>>,
    by_name: OnceLock<HashMap<String, Vec<usize>>>,
    by_number: OnceLock<HashMap<String, Vec<usize>>>,
    by_stem: OnceLock<HashMap<String, Vec<usize>>>,
    by_path: OnceLock<HashMap<PathBuf, Vec<usize>>>,
    /// What some loose names have turned out to mean, since finding out looks at every level.
    pub(crate) chosen: Mutex<HashMap<String, Result<usize, LevelError>>>,
}

impl Collection {
    /// The level that a label fits: one that plays alike, or else the one that has its name.
    pub fn owner(&self, Label { identity, name, index }: Label) -> Owner {
        let index = index.filter(|&index| index < self.len());
        let is_named =
            |level: usize| [self.names(level).title, self.names(level).shown()].contains(&name);
        let in_place = index.filter(|&level| is_named(level));
        if let Some(identity) = identity {
            let both = |level| Some((self.identity(level)?, self.names(level).shown().to_owned()));
            let named = || {
                self.find(&self.index.by_identity_and_name, both, &(identity, name.into())).first()
            };
            let any = || {
                self.find(&self.index.by_identity, |level| self.identity(level), &identity).first()
            };
            let alike = in_place.filter(|&level| self.identity(level) == Some(identity));
            if let Some(level) = alike.or_else(|| named().or_else(any).copied()) {
                return Owner::Level(level);
            }
        }
        let only = || if let &[only] = self.named(name) { Some(only) } else { None };
        in_place.or_else(only).map_or(Owner::Absent, Owner::Changed)
    }

    /// The level of N's own that a run in a file means by a number such as `04-1`, and whether that is
    /// a guess among several. Where no level has a number, it tells nothing.
    pub(crate) fn owner_of_number(&self, number: &str, file: &Path) -> (Owner, bool) {
        let all =
            self.find(&self.index.by_number, |level| Some(self.number(level)?.into()), number);
        let is_beside = |&level: &usize| self.file(level).0.path().parent() == file.parent();
        let beside: Vec<usize> = all.iter().copied().filter(is_beside).collect();
        match if beside.is_empty() { all } else { &beside } {
            &[level, ref others @ ..] => {
                let differs = |&other: &usize| self.identity(other) != self.identity(level);
                (Owner::Level(level), others.iter().any(differs))
            }
            [] if self.index.by_number.get().is_some_and(HashMap::is_empty) => {
                (Owner::Unknown, false)
            }
            [] => (Owner::Absent, false),
        }
    }

    /// The level whose file differs from this one only in its extension, or else the only one whose
    /// file has the same stem in another folder.
    pub(crate) fn owner_of_file(&self, path: &Path) -> Option<Owner> {
        let stem = |level| Some(self.names(level).file).filter(|stem| !stem.is_empty());
        let bare_path = |level| stem(level).map(|_| self.file(level).0.path().with_extension(""));
        let beside = self.find(&self.index.by_path, bare_path, &path.with_extension(""));
        let elsewhere = self.find(
            &self.index.by_stem,
            |level| Some(stem(level)?.into()),
            path.file_stem()?.to_str()?,
        );
        match (beside, elsewhere) {
            (&[level], _) | ([], &[level]) => Some(Owner::Level(level)),
            _ => None,
        }
    }

    /// The levels that are shown by exactly this name, which is not empty.
    pub fn named(&self, name: &str) -> &[usize] {
        let shown =
            |level| Some(self.names(level).shown().to_owned()).filter(|name| !name.is_empty());
        self.find(&self.index.by_name, shown, name)
    }

    fn find<'a, K: Eq + Hash + std::borrow::Borrow<Q>, Q: Eq + Hash + ?Sized>(
        &self,
        map: &'a OnceLock<HashMap<K, Vec<usize>>>,
        key_of: impl Fn(usize) -> Option<K>,
        key: &Q,
    ) -> &'a [usize] {
        let group = || {
            let mut map = HashMap::<K, Vec<usize>>::new();
            for (key, level) in (0..self.len()).filter_map(|level| Some((key_of(level)?, level))) {
                map.entry(key).or_default().push(level);
            }
            map
        };
        map.get_or_init(group).get(key).map_or(&[], Vec::as_slice)
    }
}
