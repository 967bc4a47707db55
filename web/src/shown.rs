//! What a [`Game`](crate::game::Game) gives a page to show, as JSON.

use mapc_player::{Help, Mood, NamedRun, Tone};
use mapc_spec::KnownRules;
use mapc_vm::dungeon::Voice;
use serde::Serialize;

/// How play stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct State<'a> {
    pub(crate) level: usize,
    pub(crate) name: String,
    pub(crate) rules: Rules,
    /// The `--json` line of the state on show, if play is paused or over.
    pub(crate) result: Option<String>,
    /// How things stand, in words.
    pub(crate) status: &'a str,
    /// Whether a dungeon waits for a command.
    pub(crate) takes_text: bool,
    pub(crate) is_over: bool,
    /// Whether a run is being replayed, and has not come to its end.
    pub(crate) has_input_ahead: bool,
    pub(crate) is_muted: bool,
    /// Whether the editor of the run's inputs is open.
    pub(crate) is_editing: bool,
    pub(crate) caption: Option<Caption>,
    /// A line that is on show for a few seconds.
    pub(crate) notice: Option<&'a str>,
    /// The list of keys, while it is on show.
    pub(crate) help: Option<KeyList>,
    /// What must be answered before a dungeon's unsaved progress is dropped.
    pub(crate) question: Option<String>,
}

/// The words over a level. Any may be empty, and with no title it is only a hint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Caption {
    title: String,
    detail: String,
    remark: String,
    hint: String,
    /// It ends the name of a class in the style sheet.
    mood: &'static str,
}

impl From<mapc_player::Caption> for Caption {
    fn from(caption: mapc_player::Caption) -> Caption {
        let mapc_player::Caption { title, detail, remark, hint, mood, .. } = caption;
        let mood = match mood {
            Mood::Good => "good",
            Mood::Bad => "bad",
            Mood::Paused => "paused",
            _ => "plain",
        };
        Caption { title, detail, remark, hint, mood }
    }
}

/// The player's keys.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct KeyList {
    /// Each group's title, which may be empty, and its keys with what they do.
    groups: Vec<(String, Vec<(String, String)>)>,
    /// How to close the list.
    closing: String,
}

impl From<Help> for KeyList {
    fn from(Help { groups, closing, .. }: Help) -> KeyList {
        KeyList {
            groups: groups.into_iter().map(|group| (group.title, group.rows)).collect(),
            closing,
        }
    }
}

/// A run of the level in play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerRun {
    name: String,
    /// How it ends, in words.
    ending: String,
    /// The text of an input file.
    input: String,
}

impl From<NamedRun> for PlayerRun {
    fn from(NamedRun { name, ending, input, .. }: NamedRun) -> PlayerRun {
        PlayerRun { name, ending, input }
    }
}

/// A dungeon's story so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Transcript<'a> {
    /// The code of the dungeon's language.
    pub(crate) language: &'a str,
    /// Each paragraph's tone, which is a class in the style sheet, and its text.
    pub(crate) paragraphs: Vec<(&'a str, &'a str)>,
}

/// A level in a gallery.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Card {
    pub(crate) name: String,
    pub(crate) author: String,
    /// Null if the level has errors.
    pub(crate) rules: Option<Rules>,
    pub(crate) has_demo: bool,
    pub(crate) is_won: bool,
    /// Whether it has bests, but none from a run that was played straight through.
    pub(crate) is_assisted: bool,
    /// The best score and time, in words.
    pub(crate) bests: Option<String>,
}

impl From<mapc_player::Card> for Card {
    fn from(card: mapc_player::Card) -> Card {
        let mapc_player::Card { name, author, has_demo, is_won, is_assisted, .. } = card;
        let (rules, bests) =
            (card.rules.map(Rules::from), Some(card.bests).filter(|it| !it.is_empty()));
        Card { name, author, rules, has_demo, is_won, is_assisted, bests }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rules {
    Cave,
    Platform,
    Dungeon,
}

impl From<mapc_spec::Rules> for Rules {
    fn from(rules: mapc_spec::Rules) -> Rules {
        match rules.known() {
            KnownRules::Cave => Rules::Cave,
            KnownRules::Platform => Rules::Platform,
            KnownRules::Dungeon => Rules::Dungeon,
        }
    }
}

/// A paragraph's class in `player.css`.
pub(crate) fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Typed => "typed",
        Tone::Trouble => "trouble",
        Tone::Told(Voice::Story) => "tale",
        Tone::Told(Voice::Victory) => "victory",
        Tone::Told(Voice::Title) => "heading",
        _ => "plain",
    }
}
