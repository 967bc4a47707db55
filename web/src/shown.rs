//! What a [`Game`](crate::game::Game) gives a page to show, as JSON.

use mapc_player::{Help, Medal, Mood, NamedRun, Tone};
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
    /// The number of the episode that the level is played in.
    pub(crate) episode: Option<u32>,
    /// What to ask before leaving it, if that would lose wins.
    pub(crate) episode_question: Option<&'a str>,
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
    /// What must be answered before an episode or a dungeon's unsaved progress is dropped.
    pub(crate) question: Option<String>,
}

/// The words over a level. Any may be empty, and with no title it is only a hint.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Caption {
    title: String,
    detail: String,
    remark: String,
    progress: String,
    hint: String,
    /// It ends the name of a class in the style sheet, like the next.
    mood: &'static str,
    medal: Option<&'static str>,
    /// Where it stands clear of the player, from the top (0) to the bottom (1).
    depth: Option<f32>,
}

impl From<mapc_player::Caption> for Caption {
    fn from(caption: mapc_player::Caption) -> Caption {
        let mapc_player::Caption {
            title, detail, remark, progress, hint, mood, medal, depth, ..
        } = caption;
        let mood = match mood {
            Mood::Good => "good",
            Mood::Bad => "bad",
            Mood::Paused => "paused",
            _ => "plain",
        };
        Caption {
            title,
            detail,
            remark,
            progress,
            hint,
            mood,
            medal: medal.map(Medal::name),
            depth,
        }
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
    name: String,
    author: String,
    /// Null if the level has errors.
    rules: Option<Rules>,
    has_demo: bool,
    is_won: bool,
    /// Whether it has bests, but none from a run that was played straight through.
    is_assisted: bool,
    has_all_gold: bool,
    medal: Option<&'static str>,
    /// The best score and time in words. It may be empty, like the next two.
    bests: String,
    par: String,
    tries: String,
}

impl From<mapc_player::Card> for Card {
    fn from(card: mapc_player::Card) -> Card {
        let mapc_player::Card { has_demo, is_won, is_assisted, has_all_gold, .. } = card;
        let (rules, medal) = (card.rules.map(Rules::from), card.medal.map(Medal::name));
        let mapc_player::Card { name, author, bests, par, tries, .. } = card;
        Card {
            name,
            author,
            rules,
            has_demo,
            is_won,
            is_assisted,
            has_all_gold,
            medal,
            bests,
            par,
            tries,
        }
    }
}

/// One of N's episodes in a gallery.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EpisodeCard {
    number: u32,
    /// Its column and its row.
    cell: (usize, usize),
    /// For each of its levels a medal, `won` or `open`, which ends the name of a class.
    marks: Vec<&'static str>,
    /// The seconds that its best run has left.
    best: Option<String>,
    is_assisted: bool,
}

impl From<mapc_player::EpisodeCard> for EpisodeCard {
    fn from(card: mapc_player::EpisodeCard) -> EpisodeCard {
        let mapc_player::EpisodeCard { number, cell, marks, best, is_assisted, .. } = card;
        let mark = |(is_won, medal): (bool, Option<Medal>)| {
            medal.map_or(if is_won { "won" } else { "open" }, Medal::name)
        };
        EpisodeCard {
            number,
            cell,
            marks: marks.into_iter().map(mark).collect(),
            best,
            is_assisted,
        }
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
