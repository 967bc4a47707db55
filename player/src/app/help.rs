//! The list of keys, as they are bound now.

use mapc_vm::dungeon::{Language, Message};

use super::App;
use super::stage::Stage;
use crate::action::Action::{self, *};
use crate::event::Key;

/// The list of keys, or on a touch screen that of its controls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Help {
    /// The game's own come first.
    pub groups: Vec<KeyGroup>,
    /// How to close the list with the keyboard.
    pub closing: String,
}

/// Keys that belong together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyGroup {
    /// If it is empty, the rows go on from the group before.
    pub title: String,
    /// The keys, and what they do.
    pub rows: Vec<(String, String)>,
}

/// Some actions that share a line, and what they do.
type Row<'a> = (&'a [Action], &'a str);

const LIST: &[(&str, &str)] = &[
    ("Arrows, wheel", "choose; also PgUp, PgDn, Home, End"),
    ("Enter, click", "play"),
    ("Tab", "watch the level's demo, if it has one"),
    ("Shift+Enter", "watch your best run"),
    ("Letters", "search names, authors and categories"),
    ("Esc", "clear the search, or quit"),
];

const REPLAY: &[Row] = &[
    (&[Continue], "pause, play"),
    (&[Left, Right], "a tick back, on"),
    (&[Up, Down], "faster, slower"),
    (&[TakeOver], "play on yourself"),
];

const EDITOR: &[Row] = &[
    (&[Left, Right], "choose a frame"),
    (&[Up, Down], "choose a key"),
    (&[TakeOver], "change it, as does a click"),
    (&[InsertFrame], "repeat the frame"),
    (&[DeleteFrame], "delete the frame"),
    (&[Continue], "play, pause"),
];

const TIME: &[Row] = &[
    (&[Rewind], "rewind; hold to go on"),
    (&[StepBack, Step], "a tick back, on"),
    (&[Slower, Faster], "slower, faster"),
    (&[ToStart, ToEnd], "to the start, the end"),
    (&[Edit], "edit the inputs"),
    (&[Undo, Redo], "undo, redo"),
    (&[SaveSlot, LoadSlot], "save, load slot 1 to 9"),
];

const VIEW: &[Row] = &[
    (&[Whole], "the whole level"),
    (&[ZoomOut, ZoomIn], "zoom; also wheel, drag"),
    (&[Inspector], "inspector"),
    (&[Ghost], "the next ghost, or none"),
];

/// With the dungeon's message for each, which is in the player's language.
const COMMON: &[(Row, Message)] = &[
    ((&[Pause], "pause"), Message::KeyPause),
    ((&[Restart], "start again"), Message::KeyRestart),
    ((&[Next, Previous], "next level, the one before"), Message::KeyNextLevel),
    ((&[List], "list of levels"), Message::KeyLevels),
    ((&[Mute], "sound off, on"), Message::KeySound),
    ((&[Reload, Diagnostics], "reload, show warnings"), Message::KeyReload),
    ((&[Help], "these keys"), Message::KeyHelp),
    ((&[Quit], "quit"), Message::KeyQuit),
];

impl App {
    /// The list of keys, while it is on show.
    pub fn help(&self) -> Option<Help> {
        if !self.shows_help {
            return None;
        }
        let closing = "Any key closes this";
        let (mut groups, closing) = match &self.stage {
            Some(stage) if self.device.is_touched => (vec![touch_controls(stage)], String::new()),
            Some(stage) => (self.key_groups(), stage.say(Message::KeyClose, closing)),
            None => (self.key_groups(), closing.into()),
        };
        groups.iter_mut().for_each(|group| group.rows.retain(|(keys, _)| !keys.is_empty()));
        groups.retain(|group| !group.rows.is_empty());
        Some(Help { groups, closing })
    }

    fn key_groups(&self) -> Vec<KeyGroup> {
        let Some(stage) = &self.stage else {
            let rows = LIST.iter().map(|&(keys, what)| (keys.into(), what.into()));
            let common = self.group(
                "",
                &[(&[Mute], "sound off, on"), (&[Reload, Diagnostics], "reload, show warnings")],
            );
            return vec![KeyGroup {
                title: "Levels".into(),
                rows: rows.chain(common.rows).collect(),
            }];
        };
        let is_typing = self.takes_text();
        let common: Vec<_> = (COMMON.iter())
            .filter(|((actions, _), _)| match actions[0] {
                Quit | Reload => self.options.can_quit,
                Next | List => self.library.len() > 1,
                _ => true,
            })
            .map(|&((actions, what), message)| (self.keys_of(actions), stage.say(message, what)))
            .collect();
        let mut groups = vec![
            match () {
                _ if self.editor.is_open => self.group("Editor", EDITOR),
                _ if stage.is_replaying() => self.group("Replay", REPLAY),
                _ if is_typing || stage.has_commands() => typing(stage),
                _ => self.group("Play", stage.run.game.help()),
            },
            KeyGroup { title: String::new(), rows: common },
        ];
        groups[1]
            .rows
            .insert(0, (self.keys_of(&[Back]), stage.say(Message::KeyPause, "stop, then leave")));
        // These have no translation, and a dungeon in another language shows no English.
        if stage.run.game.phrasebook().is_none_or(|book| book.language() == Language::English) {
            groups.extend([self.group("Time", TIME), self.group("View", VIEW)]);
        }
        groups
    }

    fn group(&self, title: &str, rows: &[Row]) -> KeyGroup {
        let rows = rows.iter().map(|&(actions, what)| (self.keys_of(actions), what.into()));
        KeyGroup { title: title.into(), rows: rows.collect() }
    }

    /// Up to two keys of one action, or the first of each of several. Where letters are typed, a
    /// key that needs no Ctrl comes first.
    fn keys_of(&self, actions: &[Action]) -> String {
        let is_typing = self.stage.is_none() || self.takes_text();
        let labels = |&action: &Action| {
            let mut keys = self.options.settings.keys(action).to_vec();
            // Where both are listed, a key that they share takes over.
            keys.retain(|key| {
                action != Continue || !self.options.settings.keys(TakeOver).contains(key)
            });
            // A page's text field and its browser leave the game only the function keys.
            keys.retain(|&key| !(is_typing && self.options.is_page) || key.is_function());
            keys.sort_by_key(|&key| is_typing && key.is_for_typing());
            let mut labels: Vec<String> =
                keys.into_iter().map(|key| label(key, is_typing)).collect();
            labels.dedup();
            labels.truncate(if actions.len() == 1 && !is_typing { 2 } else { 1 });
            labels
        };
        actions.iter().flat_map(labels).collect::<Vec<_>>().join(if actions.len() == 1 {
            " or "
        } else {
            " "
        })
    }
}

fn label(key: Key, is_typing: bool) -> String {
    let name = match key {
        Key::LeftShift | Key::RightShift => "Shift",
        Key::LeftCtrl | Key::RightCtrl => "Ctrl",
        Key::NumPadEnter => "Enter",
        _ => key.label(),
    };
    if is_typing && key.is_for_typing() { format!("Ctrl+{name}") } else { name.into() }
}

fn typing(stage: &Stage) -> KeyGroup {
    let rows = [
        ("Enter", Message::KeyEnter),
        ("↑ ↓", Message::KeyHistory),
        ("PgUp PgDn", Message::KeyScroll),
    ];
    let rows = rows.map(|(keys, message)| (keys.into(), stage.say(message, "")));
    KeyGroup { title: stage.say(Message::TitleKeys, ""), rows: rows.into() }
}

fn touch_controls(stage: &Stage) -> KeyGroup {
    if stage.has_commands() {
        let enter = ("↵".into(), stage.say(Message::KeyEnter, ""));
        let help = ("h".into(), stage.say(Message::NothingTyped, ""));
        return KeyGroup { title: stage.say(Message::TitleKeys, ""), rows: vec![enter, help] };
    }
    let rows = stage.run.game.help().iter().map(|&(actions, what)| {
        let control = match actions[0] {
            Jump => "The round button",
            Snap => "The diamond",
            action if action.is_direction() => "The arrows",
            _ => "",
        };
        (control.into(), what.into())
    });
    let time = [("Rewind", "go back; hold to go on"), ("The timeline", "drag it to move in time")];
    let rows = rows.chain(time.map(|(control, what)| (control.into(), what.into())));
    KeyGroup { title: "Play".into(), rows: rows.collect() }
}
