//! The words that lie over a level: an end screen, a pause, or a hint of what to do next.

use mapc_media::{EPISODE_LEVELS, printable};
use mapc_replay::seconds;
use mapc_vm::dungeon::{Language, Message};

use super::Playing;
use crate::action::Action;
use crate::app::cards::{self, joined};
use crate::app::stage::{Credit, Phase, Stage};
use crate::app::{Medal, Shared};
use crate::games::Ending;
use crate::overlay::{ACCENT, BAD, DIM, GOOD, Overlay, PADDING, PLAIN, TEXT};
use crate::text::Style;

/// The [depths](Caption::depth) that are clear of the games' own bars.
const HIGH: f32 = 0.13;
const LOW: f32 = 0.89;

/// Any of its lines may be empty. With no title it is only a hint, which stays out of the way.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    /// Two or three words.
    pub title: String,
    /// What the run came to.
    pub detail: String,
    /// How that compares with the player's bests.
    pub remark: String,
    /// A win beside the level's par, or how many tries there have been.
    pub progress: String,
    /// What a clean win has earned.
    pub medal: Option<Medal>,
    /// What the player can do now.
    pub hint: String,
    /// What sort of news it is.
    pub mood: Mood,
    /// Where it stands so as not to hide the player, from the top (0) to the bottom (1). Without
    /// one, it is in the middle if it has a title, and else at the edge.
    pub depth: Option<f32>,
}

/// What sort of news a [`Caption`] brings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Mood {
    /// None.
    #[default]
    Plain,
    /// The game is paused.
    Paused,
    /// The level is won.
    Good,
    /// The run has ended without a win.
    Bad,
}

impl Caption {
    /// The words over a level, if it has any now.
    pub(in crate::app) fn of(playing: &Playing, shared: &Shared) -> Option<Caption> {
        let stage = Some(&playing.stage).filter(|_| !playing.is_editing())?;
        if let Some(ending) = stage.ending() {
            Some(end_screen(playing, ending, shared))
        } else if stage.phase == Phase::Paused && !stage.is_replaying() {
            Some(pause_screen(stage, shared))
        } else if stage.phase == Phase::Ready {
            Some(Caption {
                depth: clear_depth(stage),
                ..Caption::hint(before_start(playing, shared), Mood::Plain)
            })
        } else if stage.has_commands() && stage.has_won() {
            // A dungeon plays on after its win, and the author's own last words may not tell of it.
            let won = printable(&stage.say(Message::Won, "")).into_owned();
            let is_english = stage
                .run
                .game
                .phrasebook()
                .is_some_and(|book| book.language() == Language::English);
            let (award, _) = award(playing);
            Some(Caption::hint(joined([&*won, if is_english { &award } else { "" }]), Mood::Good))
        } else if stage.credit == Credit::Assisted && stage.speed() < 1.0 && !stage.is_replaying() {
            Some(Caption::hint(format!("Slow motion ×{}", stage.speed()), Mood::Plain))
        } else {
            None
        }
    }

    fn hint(hint: String, mood: Mood) -> Caption {
        Caption { hint, mood, ..Caption::default() }
    }

    pub(super) fn draw(&self, overlay: &mut Overlay) {
        const SPACING: f32 = 24.0;
        const MEDAL: f32 = 15.0;
        let tint = match self.mood {
            Mood::Good => GOOD,
            Mood::Bad => BAD,
            Mood::Paused if self.title.is_empty() => ACCENT,
            _ => TEXT,
        };
        if self.title.is_empty() {
            return overlay.pill(&self.hint, tint, self.depth);
        }
        let award = self.medal.map_or(DIM, Medal::colour);
        let lines = [
            (&self.detail, TEXT),
            (&self.progress, award),
            (&self.remark, ACCENT),
            (&self.hint, DIM),
        ];
        let lines = Vec::from_iter(lines.into_iter().filter(|line| !line.0.is_empty()));
        let (heading, inset) =
            (Style::new(32.0, tint).bold(), self.medal.map_or(0.0, |_| 2.0 * MEDAL + 12.0));
        let title = inset + overlay.canvas.width_of(&self.title, heading);
        let widest = overlay.canvas.widest(lines.iter().map(|line| line.0), PLAIN).max(title);
        let size = (widest + 4.0 * PADDING, 70.0 + lines.len() as f32 * SPACING);
        let (left, top, width, _) = overlay.panel(size, self.depth.unwrap_or(0.5));
        let (canvas, middle) = (&mut *overlay.canvas, left + width / 2.0);
        canvas.rect((left + 8.0, top, width - 16.0, 3.0), tint);
        canvas.text(&self.title, (middle - title / 2.0 + inset, top + 17.0), heading);
        self.medal
            .inspect(|medal| medal.draw(canvas, (middle - title / 2.0 + MEDAL, top + 33.0), MEDAL));
        for (row, (line, colour)) in lines.into_iter().enumerate() {
            let style = PLAIN.coloured(colour).centred().within(width - PADDING);
            canvas.text(line, (middle, top + 62.0 + row as f32 * SPACING), style);
        }
    }
}

/// The depth that is furthest from the player, in a game that tells where that is.
fn clear_depth(stage: &Stage) -> Option<f32> {
    let player = stage.run.game.depth_of_player(stage.run.machine())?;
    Some(if player < 0.5 { LOW } else { HIGH })
}

fn before_start(playing: &Playing, shared: &Shared) -> String {
    let is_fresh = playing.stage.run.position() == 0;
    let verb = if is_fresh { "starts" } else { "plays on" };
    let [jump, snap, help] = [Action::Jump, Action::Snap, Action::Help].map(|it| shared.key(it));
    // Nobody would guess these keys.
    let skill = match playing.stage.run.game.controls().contains(&Action::Jump) {
        true => format!("{jump} jumps"),
        false => format!("{snap} with an arrow digs without moving"),
    };
    let hint = match shared.device.is_touched {
        true => format!("A touch on an arrow {verb}"),
        false => format!("A move {verb} · {skill} · {help} keys"),
    };
    let place =
        playing.episode.as_ref().map(|it| format!("{} of {EPISODE_LEVELS}", it.place() + 1));
    let aims =
        place.into_iter().chain(playing.level.par.map(|par| par.words())).filter(|_| is_fresh);
    Vec::from_iter(aims.chain([hint])).join(" · ")
}

fn end_screen(
    playing: &Playing,
    Ending { mut title, mut detail }: Ending,
    shared: &Shared,
) -> Caption {
    let (stage, has_won) = (&playing.stage, playing.stage.has_won());
    let machine = stage.run.machine();
    if let Some(episode) = playing.episode.as_ref().filter(|_| playing.shows_end_of_episode()) {
        title = format!("Episode {:02} complete", episode.number);
        detail = format!("{} seconds left", seconds(machine.score()));
    }
    let (progress, medal) = match shared.catalogue.tally(playing.level.number) {
        _ if playing.shows_end_of_episode() => {
            let (words, _) = award(playing);
            (if words.is_empty() { words } else { format!("This level: {words}") }, None)
        }
        _ if has_won => award(playing),
        Some(tally) if stage.credit != Credit::Watched => (cards::tries(tally), None),
        _ => Default::default(),
    };
    Caption {
        title,
        detail,
        remark: playing.keeper.remark.clone(),
        progress,
        medal,
        hint: after_end(playing, shared),
        mood: if has_won { Mood::Good } else { Mood::Bad },
        // The ghosts' splits are at the top.
        depth: if stage.run.ghosts().is_empty() {
            clear_depth(stage).or(Some(HIGH))
        } else {
            Some(LOW)
        },
    }
}

/// What the win on show has earned, in words and as a medal.
fn award(playing: &Playing) -> (String, Option<Medal>) {
    let (stage, is_clean) =
        (&playing.stage, playing.keeper.credit(&playing.stage) == Credit::Clean);
    // A dungeon may have gone on since its win.
    let (par, ticks) =
        (playing.level.par, playing.keeper.win_ticks.unwrap_or(stage.run.machine().ticks()));
    let medal = par.filter(|_| is_clean && !playing.level.is_resumed()).map(|par| par.medal(ticks));
    let words = [
        medal.map_or(String::new(), |medal| format!("{} medal", medal.name())),
        par.map_or(String::new(), |par| par.beside(ticks)),
        if playing.keeper.has_all_gold { "all gold".into() } else { String::new() },
    ];
    (joined(words.iter().map(String::as_str)), medal)
}

fn after_end(playing: &Playing, shared: &Shared) -> String {
    let [go, jump, again, rewind] =
        [Action::Continue, Action::Jump, Action::Restart, Action::Rewind].map(|it| shared.key(it));
    let (stage, has_won) = (&playing.stage, playing.stage.has_won());
    let can_jump = stage.is_live && stage.run.game.controls().contains(&Action::Jump) && jump != go;
    let go = if can_jump { format!("{jump} or {go}") } else { go.into() };
    let onwards = match () {
        _ if !has_won || playing.onwards(shared).is_none() => None,
        _ if playing.shows_end_of_episode() => Some(("episodes", "to the episodes")),
        _ if shared.makes_levels() => Some(("another level", "to another level")),
        _ => Some(("next level", "to the next level")),
    };
    let hint = match (shared.device.is_touched, onwards) {
        (true, Some((_, way))) => format!("Continue goes {way}"),
        (true, None) => "Continue plays it again".into(),
        (false, Some((place, _))) => format!("{go} {place} · {again} again"),
        (false, None) if has_won => format!("{go} again"),
        (false, None) => format!("{go} again · {rewind} rewind"),
    };
    if playing.shows_end_of_episode() { hint } else { hint + &way_out(stage, shared) }
}

fn pause_screen(stage: &Stage, shared: &Shared) -> Caption {
    let paused = stage.say(Message::Paused, "Paused");
    let (resume, restart) =
        (stage.say(Message::KeyResume, "go on"), stage.say(Message::KeyRestart, "again"));
    let [go, again] = [Action::Continue, Action::Restart].map(|action| shared.key(action));
    let hint = match shared.device.is_touched {
        true => format!("▷ {resume}"),
        false => format!("{go} {resume} · {again} {restart}{}", way_out(stage, shared)),
    };
    match stage.has_commands() {
        true => Caption { title: paused, ..Caption::hint(hint, Mood::Paused) },
        // Out of the way, for whoever plays a tick at a time.
        false => Caption::hint(format!("{paused} · {hint}"), Mood::Paused),
    }
}

/// The end of a hint, which tells how to leave the level.
fn way_out(stage: &Stage, shared: &Shared) -> String {
    let place = match () {
        _ if shared.device.is_touched => return String::new(),
        _ if shared.has_menu() => stage.say(Message::KeyLevels, "levels"),
        _ if shared.options.can_quit => stage.say(Message::KeyQuit, "quit"),
        _ => return String::new(),
    };
    format!(" · {} {place}", shared.key(Action::Back))
}
