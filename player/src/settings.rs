//! The user's settings, which are a small TOML text.
//!
//! ```toml
//! mute = true
//!
//! [keys]
//! left = "A"
//! jump = ["Space", "W"]
//! ```

use mapc_media::printable;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::action::Action;
use crate::event::Key;

/// Which keys do what, and whether there is sound.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) mute: bool,
    /// By action, like the next: the keys that the user has chosen.
    bound: Vec<Option<Vec<Key>>>,
    keys: Vec<Vec<Key>>,
}

impl Default for Settings {
    fn default() -> Settings {
        let keys = Action::ALL.iter().map(|action| action.default_keys().to_vec()).collect();
        Settings { mute: false, bound: vec![None; Action::ALL.len()], keys }
    }
}

/// A fault, and the byte of the text at which it is.
type Fault = (usize, String);

impl Settings {
    /// Reads the settings, with a message for each fault. What is faulty keeps its default.
    pub fn parse(text: &str) -> (Settings, Vec<String>) {
        let (table, errors) = DeTable::parse_recoverable(text);
        let at = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
        let mut faults: Vec<Fault> =
            errors.iter().map(|error| (at(error), error.message().into())).collect();
        let (mut settings, mut rebound) = (Settings::default(), Vec::new());
        for (name, value) in table.get_ref() {
            match (&**name.get_ref(), value.get_ref()) {
                ("mute", &DeValue::Boolean(mute)) => settings.mute = mute,
                ("keys", DeValue::Table(keys)) => {
                    let bindings = keys.iter().map(|(name, keys)| binding(name, keys));
                    rebound
                        .extend(bindings.filter_map(|read| read.map_err(|f| faults.push(f)).ok()));
                }
                _ => faults.push((
                    name.span().start,
                    "the settings are `mute = true` or `false`, and the table `[keys]`".into(),
                )),
            }
        }
        settings.rebind(rebound);
        faults.sort();
        let line = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let describe =
            |(offset, cause): Fault| format!("line {}: {}", line(offset), printable(&cause));
        (settings, faults.into_iter().map(describe).collect())
    }

    /// The text that [`Settings::parse`] reads as these settings.
    pub fn text(&self) -> String {
        let line = |&action: &Action| {
            let names = Vec::from_iter(self.bound(action)?.iter().map(|key| key.name()));
            Some(format!("{} = {names:?}\n", action.name()))
        };
        let keys: String = Action::ALL.iter().filter_map(line).collect();
        format!("mute = {}\n\n[keys]\n{keys}", self.mute)
    }

    /// Whether the game starts with the sound off.
    pub fn is_muted(&self) -> bool {
        self.mute
    }

    /// The keys that the user has chosen for an action, unless it has its default ones.
    pub fn bound(&self, action: Action) -> Option<&[Key]> {
        self.bound[action as usize].as_deref()
    }

    /// Makes a key the only one of an action, and takes it from the actions that cannot share it,
    /// which it gives.
    pub(crate) fn bind(&mut self, action: Action, key: Key) -> Vec<Action> {
        let mut losers = self.actions(key);
        losers.retain(|&other| other != action && !other.can_share_with(action));
        let rest = |&loser: &Action| {
            (loser, self.keys(loser).iter().copied().filter(|&own| own != key).collect())
        };
        self.rebind(losers.iter().map(rest).chain([(action, vec![key])]).collect());
        losers
    }

    pub(crate) fn reset_keys(&mut self) {
        *self = Settings { mute: self.mute, ..Settings::default() };
    }

    /// A key that the user has bound loses the shortcut that it had by default.
    fn rebind(&mut self, rebound: Vec<(Action, Vec<Key>)>) {
        rebound.into_iter().for_each(|(action, keys)| self.bound[action as usize] = Some(keys));
        let is_taken = |key: &Key, from: Action| {
            let takes = |&other: &Action| self.bound(other).is_some_and(|keys| keys.contains(key));
            let mut takers = Action::ALL.iter().copied().filter(takes);
            !from.is_control()
                && from != Action::Continue
                && takers.any(|it| !it.can_share_with(from))
        };
        let keys = |&action: &Action| {
            let defaults = action.default_keys().iter().filter(|key| !is_taken(key, action));
            self.bound(action).map_or_else(|| defaults.copied().collect(), Vec::from)
        };
        self.keys = Action::ALL.iter().map(keys).collect();
    }

    /// The keys that do something.
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.keys[action as usize]
    }

    /// What a key may do, in the order in which to try.
    pub(crate) fn actions(&self, key: Key) -> Vec<Action> {
        Action::ALL.iter().copied().filter(|&action| self.keys(action).contains(&key)).collect()
    }

    /// An action's first key, for a hint.
    pub(crate) fn label(&self, action: Action) -> &'static str {
        self.keys(action).first().map_or("(no key)", |key| key.label())
    }
}

fn binding(name: &Spanned<DeString>, keys: &Spanned<DeValue>) -> Result<(Action, Vec<Key>), Fault> {
    let Some(action) = Action::from_name(name.get_ref()) else {
        let names: Vec<&str> = Action::ALL.iter().map(|action| action.name()).collect();
        let cause = format!("`{}` is no action; there are {}", name.get_ref(), names.join(", "));
        return Err((name.span().start, cause));
    };
    let key = |value: &Spanned<DeValue>| {
        let key = value.get_ref().as_str().and_then(Key::from_name);
        let example = r#"keys have names such as "A", "7", "F3", "Left", "Space" and "LeftShift""#;
        key.ok_or_else(|| (value.span().start, format!("this is no key; {example}")))
    };
    let keys = match keys.get_ref() {
        DeValue::Array(keys) => keys.iter().map(key).collect::<Result<_, _>>()?,
        _ => vec![key(keys)?],
    };
    Ok((action, keys))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebound_key_loses_its_shortcut_but_steers_in_other_games() {
        let (settings, faults) = Settings::parse("mute = true\n[keys]\njump = ['up', 'R']\n");
        assert_eq!((settings.mute, faults), (true, vec![]));
        assert_eq!(settings.actions(Key::R), [Action::Jump]);
        assert_eq!(settings.actions(Key::Up), [Action::Up, Action::Jump]);
        assert_eq!(settings.actions(Key::Z), []);
    }

    #[test]
    fn a_key_that_is_bound_in_the_game_does_one_thing_and_is_read_back() {
        let mut settings = Settings::default();
        assert_eq!(settings.bind(Action::Left, Key::Right), [Action::Right]);
        assert_eq!(settings.bind(Action::Restart, Key::Z), [Action::Jump]);
        assert_eq!(settings.bind(Action::Jump, Key::Space), []);
        assert_eq!(settings.bind(Action::Pause, Key::Space).len(), 3);
        assert_eq!(settings.actions(Key::Enter), [Action::TakeOver, Action::Continue]);
        assert_eq!(settings.actions(Key::Right), [Action::Left]);
        assert_eq!(settings.actions(Key::Z), [Action::Restart]);
        assert_eq!(Settings::parse(&settings.text()), (settings, vec![]));
    }

    #[test]
    fn each_fault_names_its_line_and_the_rest_still_counts() {
        let (settings, faults) =
            Settings::parse("volume = 3\n[keys]\nleft = 'A'\njmup = 'W'\nright = ['D', 'Dee']\n");
        let starts: Vec<&str> = faults.iter().map(|fault| &fault[..14]).collect();
        assert_eq!(starts, ["line 1: the se", "line 4: `jmup`", "line 5: this i"]);
        assert_eq!(
            [Action::Left, Action::Right].map(|way| settings.keys(way)),
            [[Key::A], [Key::Right]]
        );
        assert!(Settings::parse("[keys\nleft = A").1[0].starts_with("line 1: "));
    }
}
