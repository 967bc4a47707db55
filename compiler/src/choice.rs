//! Which level a person means by an index, a name or the start of one.

use mapc_media::printable;
use unicode_normalization::UnicodeNormalization;

use crate::build::{Build, LevelError};
use crate::diagnostic::excerpt;
use crate::source::Source;

const SUGGESTIONS: usize = 5;

/// What a level can be called. Either name may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    /// Its own name.
    pub title: &'a str,
    /// The stem of its file, if that holds no other level.
    pub file: &'a str,
}

impl<'a> Names<'a> {
    /// The names of one of the so many `levels` of a source.
    pub fn new(title: &'a str, source: &'a Source, levels: usize) -> Names<'a> {
        Names { title, file: if levels == 1 { source.stem() } else { "" } }
    }

    /// The name that people are shown.
    pub fn shown(self) -> &'a str {
        if self.title.is_empty() { self.file } else { self.title }
    }
}

impl Build {
    /// What each level can be called. `sources` are the ones that were compiled.
    pub fn names<'a>(&'a self, sources: &'a [Source]) -> Vec<Names<'a>> {
        let files = sources.iter().zip(&self.sources);
        let files = files.flat_map(|file| std::iter::repeat_n(file, file.1.levels));
        let levels = self.levels.iter().zip(files);
        levels
            .map(|(level, (source, counts))| Names::new(&level.name, source, counts.levels))
            .collect()
    }
}

/// The level with that index, or else the first of that name, or else the only one whose name starts so.
pub fn choose(levels: &[Names], wanted: &str) -> Result<usize, LevelError> {
    let names: Vec<&str> = levels.iter().map(|level| level.shown()).collect();
    let index = wanted.parse().ok().filter(|&index: &usize| index < names.len());
    let by_name = || names.iter().position(|&name| name == wanted);
    let by_file = || levels.iter().position(|level| level.file == wanted && !wanted.is_empty());
    if let Some(index) = index.or_else(by_name).or_else(by_file) {
        return Ok(index);
    }
    let loose = |name: &str| name.trim().to_lowercase().nfc().collect::<String>();
    let (start, loose_names) =
        (loose(wanted), names.iter().map(|name| loose(name)).collect::<Vec<_>>());
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| !start.is_empty() && fits(&loose_names[index])).collect()
    };
    let list = |indices: &[usize]| {
        let entry = |&index: &usize| format!("`{}` ({index})", printable(&excerpt(names[index])));
        let shown: Vec<String> = indices.iter().take(SUGGESTIONS).map(entry).collect();
        shown.join(", ") + if indices.len() > SUGGESTIONS { ", …" } else { "" }
    };
    let unknown = LevelError::unknown(wanted, names.len());
    let wanted = printable(wanted);
    match those(&|name| name.starts_with(&start))[..] {
        [only] => return Ok(only),
        [] => {}
        ref several => {
            let (count, list) = (several.len(), list(several));
            return Err(LevelError::Unclear(format!(
                "{count} levels start with `{wanted}`: {list}; give more of the name, or an index"
            )));
        }
    }
    // An index that is out of range is no misspelt name.
    let near = those(&|name| wanted.parse::<usize>().is_err() && is_near(name, &start));
    if near.is_empty() {
        return Err(unknown);
    }
    Err(LevelError::Unclear(format!("{unknown}; did you mean {}?", list(&near))))
}

/// Whether a name holds the words, or has a word that starts nearly as they do.
fn is_near(name: &str, words: &str) -> bool {
    /// Comparing takes time in the square of the length.
    const LONGEST: usize = 60;
    let length = words.chars().count();
    let mut starts =
        std::iter::once(0).chain(name.match_indices(' ').map(|(at, _)| at + 1).take(8));
    let is_misspelt = |start: usize| {
        let part: String = name[start..].chars().take(length).collect();
        strsim::osa_distance(&part, words) <= (length / 4).min(2)
    };
    name.contains(words) || (length <= LONGEST && starts.any(is_misspelt))
}
