//! The list of keys, as they are bound now.

use mapc_vm::dungeon::{Language, Message};
use tiny_skia::Transform;

use crate::action::Action::{self, *};
use crate::app::playing::Playing;
use crate::app::stage::Stage;
use crate::app::{Screen, Shared};
use crate::canvas::Canvas;
use crate::event::Key;
use crate::overlay::{ACCENT, DIM, LINE, Overlay, PADDING, PANEL, PLAIN};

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

const IN_MENUS: &[Row] = &[
    (&[Settings], "settings"),
    (&[Mute], "sound off, on"),
    (&[Reload, Diagnostics], "reload, show warnings"),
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
    (&[Settings], "settings"),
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

impl Help {
    pub(in crate::app) fn of(screen: &Screen, shared: &Shared) -> Help {
        let closing = "Any key closes this";
        let (mut groups, closing) = match screen {
            Screen::Playing(playing, _) if shared.device.is_touched => {
                (vec![touch_controls(&playing.stage)], String::new())
            }
            Screen::Playing(playing, _) => {
                let keys = Keys { shared, is_typing: playing.stage.takes_text() };
                (keys.in_play(playing), playing.stage.say(Message::KeyClose, closing))
            }
            Screen::Menu(menu) => {
                let mut group =
                    Keys { shared, is_typing: menu.takes(Key::A) }.group("Keys", IN_MENUS);
                let own = menu.help().iter().map(|&(keys, what)| (keys.into(), what.into()));
                group.rows.splice(..0, own);
                (vec![group], closing.into())
            }
        };
        groups.iter_mut().for_each(|group| group.rows.retain(|(keys, _)| !keys.is_empty()));
        groups.retain(|group| !group.rows.is_empty());
        Help { groups, closing }
    }

    /// The first two groups on the left and the others on the right, shrunk if they do not fit.
    pub(super) fn draw(&self, overlay: &mut Overlay) {
        let columns =
            Vec::from_iter(self.groups.chunks(2).map(|it| Column::new(overlay.canvas, it)));
        let width =
            columns.iter().map(|column| column.width + 1.5 * PADDING).sum::<f32>() + PADDING / 2.0;
        let rows = columns.iter().map(|column| column.rows.len()).max().unwrap_or(0);
        let height = (rows + 3) as f32 * LINE;
        let fit = (overlay.width / width).min(overlay.height / height).min(1.0);
        let (x, y) = ((overlay.width - width * fit) / 2.0, (overlay.height - height * fit) / 2.0);
        overlay.dim();
        overlay.canvas.transformed(Transform::from_row(fit, 0.0, 0.0, fit, x, y), |canvas| {
            canvas.rounded_rect((0.0, 0.0, width, height), 10.0, PANEL.faded(0.97));
            let mut left = PADDING;
            for column in &columns {
                canvas.at((left, PADDING), |canvas| column.draw(canvas));
                left += column.width + 1.5 * PADDING;
            }
            let style = PLAIN.coloured(DIM).centred();
            canvas.text(&self.closing, (width / 2.0, height - 1.5 * LINE), style);
        });
    }
}

/// Some [`KeyGroup`]s, one above the other.
struct Column<'a> {
    /// Keys and what they do, or no keys and a title.
    rows: Vec<(Option<&'a str>, &'a str)>,
    keys_width: f32,
    width: f32,
}

impl<'a> Column<'a> {
    fn new(canvas: &Canvas, groups: &'a [KeyGroup]) -> Column<'a> {
        let mut rows = Vec::new();
        for group in groups {
            if !group.title.is_empty() {
                rows.extend((!rows.is_empty()).then_some((None, "")));
                rows.push((None, &*group.title));
            }
            rows.extend(group.rows.iter().map(|(keys, what)| (Some(&**keys), &**what)));
        }
        let keys_width = canvas.widest(rows.iter().filter_map(|row| row.0), PLAIN);
        let width = keys_width + 12.0 + canvas.widest(rows.iter().map(|row| row.1), PLAIN);
        Column { rows, keys_width, width }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (row, &(keys, words)) in self.rows.iter().enumerate() {
            let y = row as f32 * LINE;
            let style = if keys.is_some() { PLAIN } else { PLAIN.coloured(DIM).bold() };
            canvas.text(keys.unwrap_or(""), (self.keys_width, y), PLAIN.coloured(ACCENT).right());
            canvas.text(words, (self.keys_width + 12.0, y), style);
        }
    }
}

/// Names the keys of actions.
struct Keys<'a> {
    shared: &'a Shared,
    /// Whether letters are typed, and so are shortcuts only with Ctrl.
    is_typing: bool,
}

impl Keys<'_> {
    fn in_play(&self, playing: &Playing) -> Vec<KeyGroup> {
        let (stage, shared) = (&playing.stage, self.shared);
        let common = COMMON.iter().filter(|((actions, _), _)| match actions[0] {
            Quit | Reload => shared.options.can_quit,
            Next => shared.catalogue.len() > 1,
            List => shared.has_menu(),
            _ => true,
        });
        let back = ((&[Back][..], "stop, then leave"), Message::KeyPause);
        let rows = std::iter::once(&back).chain(common);
        let rows =
            rows.map(|&((actions, what), message)| (self.of(actions), stage.say(message, what)));
        let mut groups = vec![
            match () {
                _ if playing.is_editing() => self.group("Editor", EDITOR),
                _ if stage.is_replaying() => self.group("Replay", REPLAY),
                _ if stage.has_commands() => typing(stage),
                _ => self.group("Play", stage.run.game.help()),
            },
            KeyGroup { title: String::new(), rows: rows.collect() },
        ];
        // These have no translation, and a dungeon in another language shows no English.
        if stage.run.game.phrasebook().is_none_or(|book| book.language() == Language::English) {
            groups.extend([self.group("Time", TIME), self.group("View", VIEW)]);
        }
        groups
    }

    fn group(&self, title: &str, rows: &[Row]) -> KeyGroup {
        let rows = rows.iter().map(|&(actions, what)| (self.of(actions), what.into()));
        KeyGroup { title: title.into(), rows: rows.collect() }
    }

    /// Up to two keys of one action, or the first of each of several. Where letters are typed, a
    /// key that needs no Ctrl comes first.
    fn of(&self, actions: &[Action]) -> String {
        let (options, is_typing) = (&self.shared.options, self.is_typing);
        let labels = |&action: &Action| {
            let mut keys = options.settings.keys(action).to_vec();
            // Where both are listed, a key that they share takes over.
            keys.retain(|key| action != Continue || !options.settings.keys(TakeOver).contains(key));
            // A page's text field and its browser leave the game only the function keys.
            keys.retain(|&key| !(is_typing && options.is_page) || key.is_function());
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
