//! The player's [`App`], for `player.ts` and `gallery.ts` to drive.

use std::time::Duration;

use mapc_media::json;
use mapc_media::report::Finding;
use mapc_player::{
    Action, Annotations, App, Camera, Canvas, Device, Event, Key, Library, Options, Painter, Sound,
};
use mapc_vm::{Machine, View};
use wasm_bindgen::prelude::*;

use crate::library::Levels;
use crate::shown::{Card, EpisodeCard, PlayerRun, State, Transcript, class};
use crate::storage::Store;
use crate::surface::{Surface, canvas};
use crate::{Result, tape_of, thrown};

/// Some levels, of which one may be in play.
#[wasm_bindgen]
pub struct Game {
    app: App,
    canvas: Canvas,
    store: Option<Store>,
}

/// Levels and runs.
#[wasm_bindgen]
impl Game {
    /// `listings` is JSON. Without a store, no progress is kept. `settings` is the store of the keys and
    /// the sound. `is_testing` says that the user is the levels' author.
    #[wasm_bindgen(constructor)]
    pub fn new(
        pack: &[u8],
        listings: Option<String>,
        store: Option<Store>,
        settings: Store,
        is_testing: bool,
    ) -> Result<Game> {
        let levels = Levels::new(pack, listings.as_deref(), store.clone())?;
        let mut options = Options::default();
        (options.settings, options.is_testing) = (settings.settings(), is_testing);
        options.preferences = Some(Box::new(settings));
        (options.host_shows_text, options.is_page) = (true, true);
        options.storage = store.clone().map(|store| Box::new(store) as _);
        Ok(Game { app: App::new(Box::new(levels), options), canvas: canvas(1, 1), store })
    }

    /// Replaces the levels, and starts one of them, as a replay if there is an input. If that
    /// cannot be done, it throws and leaves things as they are. `runs` is the JSON of some `GivenRun`s.
    pub fn load(
        &mut self,
        pack: &[u8],
        listings: Option<String>,
        level: usize,
        input: Option<String>,
        runs: &str,
    ) -> Result {
        let mut levels = Levels::new(pack, listings.as_deref(), self.store.clone())?;
        levels.runs = serde_json::from_str(runs)?;
        let has_ghosts = levels.runs.iter().any(|run| run.level == level && run.is_ghost);
        let fresh = Machine::new(&levels.program(level).map_err(thrown)?);
        let tape = input.map(|input| tape_of(&input, &fresh)).transpose()?;
        // A new library starts the level in play afresh by itself, and keeps the view.
        let is_in_play = self.app.level() == Some(level) && self.app.episode().is_none();
        if !is_in_play {
            self.app.show_list();
        }
        self.app.set_library(Box::new(levels));
        match tape {
            Some(tape) => self.app.watch(level, tape),
            None if is_in_play => {}
            None => self.app.play(level),
        }
        if has_ghosts {
            self.app.race_given_ghosts();
        }
        Ok(())
    }

    /// Hands the run in play to the book.
    pub fn settle(&mut self) {
        self.app.settle();
    }

    /// Whether closing the page now would lose a dungeon's game, or the wins of an episode.
    #[wasm_bindgen(js_name = wouldLoseGame)]
    pub fn would_lose_game(&self) -> bool {
        self.app.would_lose_game() || self.app.episode_question().is_some()
    }

    /// The JSON of a `PlayerRun` for each run of the level in play.
    pub fn runs(&mut self) -> String {
        json(&self.app.runs().into_iter().map(PlayerRun::from).collect::<Vec<_>>())
    }

    /// Replays a run of the level in play. A dungeon's game stays in the book.
    pub fn watch(&mut self, input: &str) -> Result {
        if let Some((level, machine)) = self.app.level().zip(self.app.machine()) {
            self.app.watch(level, tape_of(input, &Machine::new(machine.program()))?);
        }
        Ok(())
    }

    /// Drops the rest of the run, for the user to play on.
    #[wasm_bindgen(js_name = playFromHere)]
    pub fn play_from_here(&mut self) {
        self.app.play_from_here();
    }

    /// Starts a level.
    pub fn play(&mut self, level: usize) {
        self.app.play(level);
    }

    /// Starts an episode.
    #[wasm_bindgen(js_name = playEpisode)]
    pub fn play_episode(&mut self, number: u32) {
        self.app.play_episode(number);
    }

    /// Goes to a tick of the run, or to its end if that is sooner, and pauses.
    pub fn seek(&mut self, tick: usize) {
        self.app.seek(tick);
    }

    /// All of the run, whichever tick is on show, as the text of an input file.
    pub fn run(&self) -> Option<String> {
        let (tape, mut end) = (self.app.tape()?, self.app.fresh()?.clone());
        tape.play(&mut end);
        Some(tape.text(&end))
    }

    /// The `--json` line of the state on show.
    pub fn result(&self) -> Option<String> {
        let machine = self.app.machine()?;
        Some(result_line(machine, machine.ticks() as usize >= self.app.tape()?.len()))
    }

    /// The `--json` line that a run ends with. Nothing on show changes.
    pub fn replay(&self, level: usize, input: &str) -> Result<String> {
        let mut machine = Machine::new(&self.app.library().program(level).map_err(thrown)?);
        mapc_replay::play(input, &mut machine)?;
        Ok(result_line(&machine, true))
    }
}

/// What the user does.
#[wasm_bindgen]
impl Game {
    /// Says whether there is a key of that name.
    pub fn key(&mut self, name: &str, is_down: bool) -> bool {
        let event = Key::from_name(name).map(if is_down { Event::Down } else { Event::Up });
        event.map(|event| self.app.handle(event)).is_some()
    }

    /// The same for an action, whichever key it is bound to.
    pub fn press(&mut self, name: &str, is_down: bool) {
        if let Some(action) = Action::from_name(name) {
            self.app.handle(if is_down { Event::Press(action) } else { Event::Release(action) });
        }
    }

    /// A character was typed on the canvas.
    pub fn character(&mut self, character: char) {
        self.app.handle(Event::Character(character));
    }

    /// Answers the state's question.
    pub fn answer(&mut self, is_yes: bool) {
        self.app.answer(is_yes);
    }

    /// Plays a line of a dungeon. In a replay, that takes over from it. Says whether the line
    /// has reset the dungeon.
    #[wasm_bindgen(js_name = enterLine)]
    pub fn enter_line(&mut self, line: &str) -> bool {
        if !self.app.takes_text() {
            self.app.play_from_here();
        }
        self.app.enter_line(line);
        self.app.take_reset()
    }

    /// The point is in pixels of the canvas.
    #[wasm_bindgen(js_name = pointerDown)]
    pub fn pointer_down(&mut self, x: f32, y: f32) {
        self.app.handle(Event::PointerDown((x, y)));
    }

    /// The point is in pixels of the canvas.
    #[wasm_bindgen(js_name = pointerMove)]
    pub fn pointer_move(&mut self, x: f32, y: f32) {
        self.app.handle(Event::PointerMove((x, y)));
    }

    /// The point is in pixels of the canvas.
    #[wasm_bindgen(js_name = pointerUp)]
    pub fn pointer_up(&mut self, x: f32, y: f32) {
        self.app.handle(Event::PointerUp((x, y)));
    }

    /// The pointer is no longer over the canvas.
    #[wasm_bindgen(js_name = pointerLeave)]
    pub fn pointer_leave(&mut self) {
        self.app.handle(Event::PointerLeft);
    }

    /// The wheel was turned, towards the user (1) or away (-1).
    pub fn scroll(&mut self, direction: isize) {
        self.app.handle(Event::Scroll(direction));
    }

    /// Something else has the keyboard.
    #[wasm_bindgen(js_name = loseFocus)]
    pub fn lose_focus(&mut self) {
        self.app.handle(Event::FocusLost);
    }
}

/// What the user sees and hears.
#[wasm_bindgen]
impl Game {
    /// Lets time pass, and gives the numbers of the sounds to play.
    pub fn advance(&mut self, milliseconds: f64) -> Vec<usize> {
        self.app.advance(Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default());
        let number = |sound| Sound::ALL.iter().position(|&other| other == sound);
        self.app.take_sounds().into_iter().filter_map(number).collect()
    }

    /// Whether the picture would differ from the one last drawn.
    #[wasm_bindgen(js_name = hasChanged)]
    pub fn has_changed(&self) -> bool {
        self.app.has_changed()
    }

    /// Says whether the page shows the [gauges](Game::gauges), and whether the user plays by touch.
    #[wasm_bindgen(js_name = setDevice)]
    pub fn set_device(&mut self, is_small: bool, is_touched: bool) {
        let mut device = Device::default();
        (device.is_small, device.is_touched) = (is_small, is_touched);
        self.app.set_device(device);
    }

    /// The score, the clock or the backpack, in words.
    pub fn gauges(&self) -> Option<String> {
        self.app.gauges()
    }

    /// Shows a line for a few seconds.
    pub fn announce(&mut self, notice: String) {
        self.app.announce(notice);
    }

    /// Draws the screen. All three sizes are in pixels of the canvas.
    pub fn draw(&mut self, width: u32, height: u32, smallest_text: f32, surface: &Surface) {
        if self.canvas.size() != (width as f32, height as f32) {
            self.canvas = canvas(width, height);
        }
        self.canvas.set_smallest_text(smallest_text);
        self.app.draw(&mut self.canvas);
        surface.present(&self.canvas);
    }

    /// The JSON of a `State`, or nothing if no level is in play.
    pub fn state(&self) -> Option<String> {
        let (level, machine) = (self.app.level()?, self.app.machine()?);
        let (name, is_still) = (self.app.library().listing(level).name, self.app.is_still());
        // A text that changed with each tick would keep a screen reader talking.
        let progress = match machine.ticks() {
            _ if !is_still => "Playing".into(),
            0 => "Ready".into(),
            _ => mapc_replay::describe(machine),
        };
        Some(json(&State {
            level,
            name,
            rules: machine.program().rules().into(),
            result: is_still.then(|| self.result()).flatten(),
            status: self.app.notice().unwrap_or(&progress),
            episode: self.app.episode(),
            episode_question: self.app.episode_question(),
            takes_text: self.app.takes_text() && !self.app.shows_settings(),
            is_over: self.app.is_over(),
            has_input_ahead: (machine.ticks() as usize) < self.app.tape()?.len(),
            is_muted: self.app.is_muted(),
            is_editing: self.app.is_editing(),
            caption: self.app.caption().map(Into::into),
            notice: self.app.notice(),
            help: self.app.help().map(Into::into),
            question: self.app.question().map(Into::into),
        }))
    }

    /// The JSON of a `Transcript`, if a dungeon is in play.
    pub fn transcript(&self) -> Option<String> {
        let View::Dungeon(dungeon) = self.app.machine()?.view() else { return None };
        let told = self.app.transcript()?;
        let paragraphs: Vec<_> = told.into_iter().map(|(tone, text)| (class(tone), text)).collect();
        let language = dungeon.phrasebook().language().code();
        Some(json(&Transcript { language, paragraphs }))
    }
}

/// The gallery.
#[wasm_bindgen]
impl Game {
    /// The levels that fit a query.
    pub fn search(&mut self, query: &str) -> Vec<usize> {
        self.app.search(query)
    }

    /// How many levels there are, and how many have been won.
    pub fn summary(&mut self) -> String {
        self.app.totals()
    }

    /// The JSON of a `Card`.
    pub fn card(&self, level: usize) -> String {
        json(&Card::from(self.app.card(level).unwrap_or_default()))
    }

    /// The JSON of an `EpisodeCard` for each episode.
    pub fn episodes(&self) -> String {
        json(&Vec::from_iter(self.app.episodes().into_iter().map(EpisodeCard::from)))
    }

    /// Draws a level small, unless it is faulty.
    pub fn thumbnail(&self, level: usize, width: u32, height: u32, surface: &Surface) {
        let Ok(program) = self.app.library().program(level) else { return };
        let mut canvas = canvas(width, height);
        Painter::new(&program).draw_thumbnail(&mut canvas, &Machine::new(&program));
        surface.present(&canvas);
    }

    /// Draws all of a level with the findings of its review, which are JSON, or only the chosen one.
    /// It fits into a square of `side` pixels.
    #[wasm_bindgen(js_name = drawReview)]
    pub fn draw_review(
        &self,
        level: usize,
        findings: &str,
        chosen: Option<usize>,
        side: u32,
        surface: &Surface,
    ) -> Result {
        let program = self.app.library().program(level).map_err(thrown)?;
        let (fresh, mut painter) = (Machine::new(&program), Painter::new(&program));
        let (width, height) = painter.whole_size();
        let fitted = |length: u32| (length * side / width.max(height)).max(1);
        let mut canvas = canvas(fitted(width), fitted(height));
        painter.draw_whole(&mut canvas, &fresh, Camera::default());
        let placement = painter.placement(canvas.size(), Camera::default());
        let findings: Vec<Finding> = serde_json::from_str(findings)?;
        Annotations::new(&fresh, &findings, chosen).draw(&mut canvas, placement);
        surface.present(&canvas);
        Ok(())
    }
}

/// The samples of one of the sounds that [`Game::advance`] names.
#[wasm_bindgen(js_name = samplesOf)]
pub fn samples_of(sound: usize) -> Vec<f32> {
    Sound::ALL.get(sound).map(|sound| sound.samples()).unwrap_or_default()
}

/// Samples in a second.
#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    Sound::SAMPLE_RATE
}

fn result_line(machine: &Machine, has_input_ended: bool) -> String {
    let (mut line, mut extras) = (Vec::new(), mapc_replay::Extras::default());
    extras.has_ended = has_input_ended;
    // Writing to memory cannot fail.
    let _ = mapc_replay::write_json(&mut line, machine, extras);
    String::from_utf8_lossy(&line).trim_end().into()
}
