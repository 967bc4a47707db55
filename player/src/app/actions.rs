//! What each action does.

use std::time::Duration;

use mapc_vm::dungeon::Message;

use super::App;
use super::stage::Phase;
use crate::action::Action;
use crate::event::Key;
use crate::run::edit::Edit;

/// A key that was meant for the last moment of a run must not dismiss its end screen.
const END_SCREEN_GRACE: Duration = Duration::from_millis(300);

impl App {
    /// Says whether the action has used its key up. If not, the key's next action is tried.
    pub(super) fn act(&mut self, action: Action, is_repeat: bool) -> bool {
        (self.editor.is_open && self.edit(action, is_repeat))
            || self.move_in_time(action, is_repeat)
            || self.zoom(action)
            || (!is_repeat
                && (self.switch(action) || self.go_elsewhere(action) || self.steer(action)))
    }

    pub(super) fn release(&mut self, action: Action) {
        match &mut self.stage {
            Some(stage) if action == Action::Rewind => stage.stop_rewinding(),
            _ if action.is_control() => self.keyboard.push(action, false),
            _ => {}
        }
    }

    /// The actions of the open editor.
    fn edit(&mut self, action: Action, is_repeat: bool) -> bool {
        let Some(stage) = &mut self.stage else { return false };
        let (tick, last_row) =
            (stage.run.position(), stage.run.game.controls().len().saturating_sub(1));
        match action {
            Action::Left | Action::StepBack => stage.step(-1),
            Action::Right | Action::Step => stage.step(1),
            Action::Up => self.editor.row = self.editor.row.saturating_sub(1),
            Action::Down => self.editor.row = last_row.min(self.editor.row + 1),
            Action::InsertFrame => self.editor.edit(stage, tick, &Edit::Repeat),
            Action::DeleteFrame => self.editor.edit(stage, tick, &Edit::Delete),
            Action::TakeOver | Action::Continue | Action::Back if is_repeat => {}
            Action::TakeOver => self.change_frame(tick),
            Action::Continue if stage.run.has_input() => stage.toggle_pause(),
            Action::Continue => {}
            Action::Back => self.editor.is_open = false,
            _ => return false,
        }
        true
    }

    fn move_in_time(&mut self, action: Action, is_repeat: bool) -> bool {
        let Some(stage) = &mut self.stage else { return false };
        match action {
            Action::Rewind if is_repeat && !stage.takes_text() => {}
            Action::Rewind => stage.rewind(),
            Action::Step => stage.step_on(&mut self.keyboard),
            Action::StepBack => stage.step_back(),
            Action::ToStart => stage.step(isize::MIN),
            Action::ToEnd => stage.step(isize::MAX),
            Action::Faster => stage.change_speed(1),
            Action::Slower => stage.change_speed(-1),
            Action::Undo if !self.editor.undo(stage) => self.announce("Nothing to undo".into()),
            Action::Redo if !self.editor.redo(stage) => self.announce("Nothing to redo".into()),
            Action::Undo | Action::Redo => {}
            // Once the player has taken over, the keys that the game needs are the game's.
            _ if !stage.is_replaying() => return false,
            Action::Left => stage.step(-1),
            Action::Right => stage.step(1),
            Action::Up => stage.change_speed(1),
            Action::Down => stage.change_speed(-1),
            _ if is_repeat || stage.is_over() => return false,
            Action::Continue => stage.toggle_pause(),
            Action::TakeOver => {
                self.editor.remember(stage);
                stage.take_over();
            }
            _ => return false,
        }
        true
    }

    /// Drops the rest of the run, and waits for the user's first move. Unlike [`Action::TakeOver`], it
    /// means the same whatever is on show.
    pub fn play_from_here(&mut self) {
        let Some(stage) = self.stage.as_mut().filter(|stage| !stage.is_over()) else { return };
        self.editor.remember(stage);
        (stage.phase, stage.stops_with_tape) = (Phase::Ready, false);
        stage.take_over();
        (self.editor.is_open, self.editor.typing, self.has_changed) = (false, None, true);
    }

    fn zoom(&mut self, action: Action) -> bool {
        if !matches!(action, Action::ZoomIn | Action::ZoomOut) || self.stage.is_none() {
            return false;
        }
        self.overview.is_on = true;
        self.overview.zoom(if action == Action::ZoomIn { 1 } else { -1 }, None);
        true
    }

    /// The actions that turn something on or off, or keep something.
    fn switch(&mut self, action: Action) -> bool {
        match (action, &mut self.stage) {
            (Action::Help, _) => self.shows_help = true,
            (Action::Diagnostics, _) => self.options.shows_diagnostics ^= true,
            (Action::Mute, _) => {
                self.options.mute ^= true;
                self.announce(if self.options.mute { "Sound off" } else { "Sound on" }.into());
            }
            (_, None) => return false,
            (Action::Pause, Some(stage)) => stage.toggle_pause(),
            (Action::Whole, _) => self.overview.is_on ^= true,
            (Action::Inspector, _) => self.shows_inspector ^= true,
            (Action::Ghost, _) => self.choose_next_ghost(),
            (Action::Edit, Some(stage)) => {
                (self.editor.is_open, self.editor.typing) = (!self.editor.is_open, None);
                stage.step(0);
            }
            (Action::SaveSlot, _) => self.save_slot(),
            (Action::LoadSlot, _) => self.load_slot(),
            _ => return false,
        }
        true
    }

    /// The actions that end the run on show. If that would lose a dungeon's progress, they ask first.
    fn go_elsewhere(&mut self, action: Action) -> bool {
        use Action::{Back, List, Next, Previous, Quit, Reload, Restart};
        // A page keeps the game of a level that is left, and drops only one that is started again.
        let drops_game = self.would_lose_game() || matches!(action, Back | Restart);
        match (action, &mut self.stage) {
            (Back, Some(stage))
                if stage.phase == Phase::Playing && !stage.is_over() && !stage.is_replaying() =>
            {
                stage.phase = if stage.run.game.is_given_up_by_escape() {
                    Phase::GaveUp
                } else {
                    Phase::Paused
                };
            }
            (Back | List | Next | Previous | Quit | Reload | Restart, Some(stage))
                if stage.has_unsaved_game() && drops_game =>
            {
                self.question = Some(action);
            }
            (Back | List | Next | Previous | Quit | Reload | Restart, _) => self.depart(action),
            _ => return false,
        }
        true
    }

    fn depart(&mut self, action: Action) {
        match action {
            Action::Quit => self.quit(),
            Action::Reload => self.reload(),
            _ if self.stage.is_none() => {}
            Action::Restart if self.options.is_page => self.start_afresh(),
            Action::Restart => self.restart(),
            Action::List => self.show_list(),
            Action::Next if !self.turn(1) => self.announce("This is the last level".into()),
            Action::Previous if !self.turn(-1) => self.announce("This is the first level".into()),
            Action::Back => self.leave(),
            _ => {}
        }
    }

    /// What the user must [answer](App::answer) before unsaved progress is dropped.
    pub fn question(&self) -> Option<String> {
        self.question.and(self.stage.as_ref()).map(|stage| stage.say(Message::Unsaved, ""))
    }

    /// Answers the [question](App::question). After a no, the game goes on.
    pub fn answer(&mut self, is_yes: bool) {
        self.has_changed = true;
        match (self.question.take(), &mut self.stage) {
            (Some(action), _) if is_yes => {
                self.forget_open_game();
                self.depart(action);
            }
            (Some(_), Some(stage)) if !stage.is_replaying() => stage.resume(),
            _ => {}
        }
    }

    /// The first letter of "yes" in the dungeon's language, if a key has it.
    pub(super) fn yes_key(&self) -> Key {
        let yes = self.stage.as_ref().map_or(String::new(), |stage| stage.say(Message::Yes, ""));
        yes.get(..1).and_then(Key::from_name).unwrap_or(Key::Y)
    }

    /// The actions of play itself.
    fn steer(&mut self, action: Action) -> bool {
        // In a browser, Shift may be the start of Shift+Tab.
        let is_shift_alone =
            self.options.is_page && matches!(self.down[..], [Key::LeftShift | Key::RightShift]);
        let Some(stage) = &mut self.stage else { return false };
        let is_control = stage.run.game.controls().contains(&action);
        match (action, stage.phase) {
            (Action::Continue, _) if stage.is_over() => {
                let has_won = stage.has_won();
                if self.time_since_end >= END_SCREEN_GRACE && !(has_won && self.turn(1)) {
                    self.restart();
                }
                return true;
            }
            _ if stage.is_over() => {}
            (Action::GiveUp, Phase::Playing) if !stage.is_replaying() && !stage.has_commands() => {
                stage.phase = Phase::GaveUp;
            }
            // Not the Ctrl that snaps: switching to another program should not start the clock.
            (_, Phase::Ready)
                if action.is_direction()
                    || (is_control && action == Action::Jump && !is_shift_alone) =>
            {
                stage.resume()
            }
            (Action::Continue, Phase::Ready | Phase::Paused) => stage.resume(),
            _ => {}
        }
        if is_control {
            self.keyboard.push(action, true);
        }
        false
    }
}
