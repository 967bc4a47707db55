//! Which level a person means by an index, a name or the start of one.

use mapc_media::printable;
use unicode_normalization::UnicodeNormalization;

use crate::LevelError;
use crate::diagnostic::excerpt;

const SUGGESTIONS: usize = 5;

/// The level with that index, or else the first of that name, or else the only one whose name starts so.
pub fn choose(names: &[&str], wanted: &str) -> Result<usize, LevelError> {
    if let Some(index) = exactly(names.iter().copied(), wanted) {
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

/// The level with that index, or else the first of that name.
pub(crate) fn exactly<'a>(
    mut names: impl ExactSizeIterator<Item = &'a str>,
    wanted: &str,
) -> Option<usize> {
    let index = wanted.parse().ok().filter(|&index: &usize| index < names.len());
    index.or_else(|| names.position(|name| name == wanted))
}

impl LevelError {
    pub(crate) fn unknown(wanted: &str, levels: usize) -> LevelError {
        LevelError::Unknown { wanted: printable(wanted).into(), last: levels.saturating_sub(1) }
    }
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
