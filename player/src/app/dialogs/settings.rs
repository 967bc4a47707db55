//! The settings in the game: the sound, and a key for each action.

use crate::action::Action;
use crate::app::Shared;
use crate::app::menus::{Cursor, Targets};
use crate::canvas::Colour;
use crate::event::{Event, Key};
use crate::overlay::{ACCENT, BAD, DIM, Overlay, PADDING, PANEL, PLAIN, TEXT};
use crate::settings::Settings;
use crate::text::Style;

const WIDTH: f32 = 460.0;
const ROW: f32 = 26.0;
const HEADER: f32 = 58.0;
const FOOTER: f32 = 64.0;
const MOST_ROWS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Sound,
    Keys(Action),
    Reset,
}

#[derive(Clone, Copy)]
enum Target {
    Row(usize),
    Done,
}

/// What has come of the user's last choice.
#[derive(Default, PartialEq)]
enum Status {
    #[default]
    Idle,
    /// The next key is bound to the action of the cursor's row.
    AwaitsKey,
    /// All keys are put back if that is chosen again.
    AwaitsReset,
    Changed(String),
    NotSaved(String),
}

#[derive(Default)]
pub(in crate::app) struct SettingsDialog {
    cursor: Cursor,
    status: Status,
    targets: Targets<Target>,
}

/// The controls come before the shortcuts.
fn rows(shared: &Shared) -> Vec<Row> {
    let mut actions = Action::ALL.to_vec();
    actions.retain(|it| shared.options.can_quit || !matches!(it, Action::Quit | Action::Reload));
    actions.sort_by_key(|action| !action.is_control());
    [Row::Sound].into_iter().chain(actions.into_iter().map(Row::Keys)).chain([Row::Reset]).collect()
}

fn title(action: Action) -> String {
    let (first, rest) = action.name().split_at(1);
    first.to_uppercase() + &rest.replace('-', " ")
}

impl SettingsDialog {
    /// Says whether the event closes the dialog.
    pub(super) fn handle(&mut self, event: Event, is_repeat: bool, shared: &mut Shared) -> bool {
        let rows = rows(shared);
        let is_waiting = self.status == Status::AwaitsKey;
        match (event, rows[self.cursor.index]) {
            (Event::Down(Key::Enter | Key::NumPadEnter | Key::Space), _) if is_repeat => {}
            (Event::Down(Key::Escape) | Event::PointerDown(_), _) if is_waiting => {
                self.status = Status::Idle
            }
            (Event::Down(key), Row::Keys(action)) if is_waiting && !is_repeat => {
                self.bind(action, key, shared)
            }
            // The buttons of a page are not to look dead.
            (Event::Press(_), _) => return true,
            _ if is_waiting => {}
            (Event::Down(Key::Enter | Key::NumPadEnter | Key::Space), row) => {
                self.choose(row, shared)
            }
            (Event::Down(key), _) => {
                self.status = Status::Idle;
                let closes = key == Key::Escape
                    || shared.options.settings.keys(Action::Settings).contains(&key);
                return !self.cursor.take(key, (1, self.cursor.rows), rows.len())
                    && closes
                    && !is_repeat;
            }
            (Event::Scroll(steps), _) => self.cursor.scroll(steps, 1, rows.len()),
            (Event::PointerDown(pixel), _) => match self.targets.at(pixel) {
                Some(Target::Row(row)) => {
                    self.cursor.index = row;
                    self.choose(rows[row], shared);
                }
                Some(Target::Done) => return true,
                None => {}
            },
            _ => {}
        }
        false
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) {
        match row {
            Row::Sound => {
                let mute = !shared.options.mute;
                shared.options.mute = mute;
                self.change(shared, |settings| settings.mute = mute);
            }
            Row::Keys(_) => self.status = Status::AwaitsKey,
            Row::Reset if self.status == Status::AwaitsReset => {
                self.change(shared, Settings::reset_keys)
            }
            Row::Reset => self.status = Status::AwaitsReset,
        }
    }

    fn bind(&mut self, action: Action, key: Key, shared: &mut Shared) {
        let mut losers = Vec::new();
        self.change(shared, |settings| losers = settings.bind(action, key));
        if let (Status::Changed(words), false) = (&mut self.status, losers.is_empty()) {
            let losers = Vec::from_iter(losers.into_iter().map(title)).join(", ");
            *words += &format!(" · {} is no longer for {losers}", key.label());
        }
    }

    fn change(&mut self, shared: &mut Shared, change: impl FnOnce(&mut Settings)) {
        let Shared { options, saved_settings, keyboard, .. } = shared;
        change(&mut options.settings);
        // A control that is held would never be let go by a key that is no longer its own.
        *keyboard = Default::default();
        let saved =
            options.preferences.as_mut().map(|it| it.save(saved_settings, &options.settings));
        self.status = match saved {
            Some(Ok(())) => {
                saved_settings.clone_from(&options.settings);
                Status::Changed("Saved".into())
            }
            Some(Err(error)) => Status::NotSaved(format!("Not saved: {error}")),
            None => Status::Changed("Changed until you quit".into()),
        };
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay, shared: &Shared) {
        let (rows, fitting) = (rows(shared), (overlay.height - HEADER - FOOTER - 16.0) / ROW);
        let shown = self.cursor.show(1, (fitting as usize).clamp(1, MOST_ROWS), rows.len());
        overlay.dim();
        let height = HEADER + self.cursor.rows as f32 * ROW + FOOTER;
        let area @ (left, top, width, _) = overlay.panel((WIDTH, height), 0.5);
        overlay.canvas.rounded_rect(area, 10.0, PANEL);
        overlay.canvas.text(
            "Settings",
            (left + PADDING, top + 14.0),
            Style::new(28.0, TEXT).bold(),
        );
        self.targets = Targets::default();
        self.targets.button(overlay, "Done", (left + width - PADDING, top + 14.0), Target::Done);
        for (place, index) in shown.enumerate() {
            let area @ (x, y, width, _) =
                (left + 8.0, top + HEADER + place as f32 * ROW, width - 24.0, ROW);
            let is_chosen = index == self.cursor.index;
            if is_chosen {
                overlay.canvas.rounded_rect(area, 6.0, PANEL.mixed(Colour::WHITE, 0.14));
            }
            let (name, value) = match rows[index] {
                Row::Sound => {
                    ("Sound".into(), if shared.options.mute { "off" } else { "on" }.into())
                }
                Row::Keys(action) if is_chosen && self.status == Status::AwaitsKey => {
                    (title(action), "press a key…".into())
                }
                Row::Keys(action) => {
                    let keys = shared.options.settings.keys(action).iter().map(|key| key.label());
                    let keys = Vec::from_iter(keys).join(", ");
                    (title(action), if keys.is_empty() { "no key".into() } else { keys })
                }
                Row::Reset => ("Put all keys back".into(), String::new()),
            };
            let used = overlay.canvas.text(&name, (x + 8.0, y + 5.0), PLAIN);
            let style = PLAIN.coloured(if is_chosen { ACCENT } else { DIM }).right();
            overlay.canvas.text(
                &value,
                (x + width - 8.0, y + 5.0),
                style.within(width - used - 32.0),
            );
            self.targets.add(overlay, area, Target::Row(index));
        }
        let track = (left + width - 11.0, top + HEADER, self.cursor.rows as f32 * ROW);
        self.cursor.draw_scroll_bar(overlay.canvas, track, rows.len());

        let (middle, foot) = (left + width / 2.0, top + height - FOOTER);
        let (words, colour) = match &self.status {
            Status::Idle => ("↑ ↓ choose · Enter changes · Esc closes", DIM),
            Status::AwaitsKey => ("Esc keeps it as it is", DIM),
            Status::AwaitsReset => ("Choose this again to forget every key that you have set", BAD),
            Status::Changed(words) => (&**words, ACCENT),
            Status::NotSaved(words) => (&**words, BAD),
        };
        let style = PLAIN.coloured(colour).centred();
        let lines =
            Vec::from_iter(overlay.canvas.wrap(words, width - 2.0 * PADDING, style).take(3));
        for (row, line) in lines.iter().enumerate() {
            let y = foot + (FOOTER - lines.len() as f32 * 18.0) / 2.0 + row as f32 * 18.0;
            overlay.canvas.text(line, (middle, y), style);
        }
    }
}
