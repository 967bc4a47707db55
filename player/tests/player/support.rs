use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use mapc::Source;
use mapc_player::{
    App, Canvas, Event, Key, Library, Listing, Options, Recorder, SaveError, Saves, Storage, Tape,
};
use mapc_vm::dungeon::{Dungeon, Language};
use mapc_vm::{Machine, Outcome, Pack, Program};

pub(crate) const CAVE_TICK: Duration = Duration::from_millis(mapc_vm::cave::TICK_MILLIS as u64);
pub(crate) const N_TICK: Duration = Duration::from_millis(mapc_vm::platform::TICK_MILLIS as u64);

/// Won by `RRR`, or with an emerald by `DRURR`.
pub(crate) const CAVE: &str =
    "set minscore 0; set maxtime 999; put player (2,2); put emerald (3,3); put exit (2,5);";

/// `RD` is killed by the boulder, and `LL` wins.
pub(crate) const DEADLY_CAVE: &str =
    "set minscore 0; put player (5,5); put boulder (4,6); put exit (5,3);";

/// Won by `p lamp` and `f`.
pub(crate) const DUNGEON: &str = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";

/// A record whose floor has the ninja at x = 60, the switch at 120 and the exit at 200.
pub(crate) fn n_level(name: &str, category: &str, more: &str) -> String {
    format!("${name}#mapc#{category}#{}|5^60,566!11^200,564,120,564{more}#\n", "0".repeat(713))
}

/// A demo that waits, and then holds right for a hundred ticks or so.
pub(crate) fn rightwards(idle_weeks: usize) -> String {
    let words = [vec!["0"; idle_weeks], vec!["35791394"; 15]].concat();
    format!("{}:{}", words.len() * 7 - 1, words.join("|"))
}

pub(crate) fn pack(sources: &[&str]) -> Pack {
    let sources: Vec<Source> = sources.iter().map(|&text| Source::new("level", text)).collect();
    let build = mapc::compile(&sources, &mapc::Options::default());
    assert_eq!(build.errors, 0, "{:#?}", build.diagnostics);
    build.pack
}

pub(crate) fn program(source: &str) -> Program {
    pack(&[source]).level(0).unwrap()
}

pub(crate) fn tape(text: &str, fresh: &Machine) -> Tape {
    Tape::parse(text, fresh, None).unwrap().tape
}

/// Storage that outlives an app, as a disk does.
#[derive(Clone, Default)]
pub(crate) struct Disk(pub(crate) Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl Storage for Disk {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn write(&mut self, name: &str, record: &[u8]) -> Result<(), String> {
        self.0.borrow_mut().insert(name.into(), record.into());
        Ok(())
    }
}

/// The input file of each run that was offered.
#[derive(Clone, Default)]
pub(crate) struct Offers(pub(crate) Rc<RefCell<Vec<String>>>);

impl Recorder for Offers {
    fn offer(&mut self, tape: &Tape, machine: &Machine) -> Result<String, String> {
        self.0.borrow_mut().push(tape.text(machine));
        Ok("Recorded".into())
    }
}

/// The commands of a saved game, which cannot be changed.
#[derive(Clone, Copy)]
pub(crate) struct Save(pub(crate) &'static [&'static str]);

impl Saves for Save {
    fn name(&self) -> String {
        "the save".into()
    }

    fn resume(&mut self) -> Result<Vec<String>, String> {
        Ok(self.0.iter().map(|&command| command.into()).collect())
    }

    fn save(&mut self, _: &Dungeon, _: &Tape, _: Language) -> Result<(), SaveError> {
        Err(SaveError::Changed)
    }

    fn reset(&mut self) -> Result<(), String> {
        Err("it is read-only".into())
    }
}

/// A pack, with runs for whichever level is played.
#[derive(Default)]
pub(crate) struct Levels {
    pub(crate) pack: Pack,
    pub(crate) input: Option<String>,
    pub(crate) demo: Option<String>,
    pub(crate) ghosts: Vec<String>,
    pub(crate) runs: Vec<(&'static str, &'static str)>,
    pub(crate) save: Option<Save>,
    pub(crate) offers: Offers,
}

impl Levels {
    pub(crate) fn of(sources: &[&str]) -> Levels {
        Levels { pack: pack(sources), ..Levels::default() }
    }

    pub(crate) fn replaying(source: &str, input: &str) -> Levels {
        Levels { input: Some(input.into()), ..Levels::of(&[source]) }
    }
}

impl Library for Levels {
    fn title(&self) -> String {
        "Tests".into()
    }

    fn len(&self) -> usize {
        self.pack.len()
    }

    fn listing(&self, level: usize) -> Listing {
        let mut listing = self.pack.listing(level);
        listing.has_demo = self.demo.is_some();
        listing
    }

    fn program(&self, level: usize) -> Result<Program, String> {
        self.pack.program(level)
    }

    fn demo(&self, _level: usize, fresh: &Machine) -> Option<Tape> {
        self.demo.as_ref().map(|text| tape(text, fresh))
    }

    fn input(&self, _level: usize, fresh: &Machine) -> Result<Option<Tape>, String> {
        Ok(self.input.as_ref().map(|text| tape(text, fresh)))
    }

    fn ghosts(&self, _level: usize, fresh: &Machine) -> Vec<(String, Tape)> {
        self.ghosts.iter().map(|text| ("rival".into(), tape(text, fresh))).collect()
    }

    fn runs(&self, _level: usize, fresh: &Machine) -> Vec<(String, Tape)> {
        self.runs.iter().map(|&(name, text)| (name.into(), tape(text, fresh))).collect()
    }

    fn saves(&self, _level: usize) -> Option<Box<dyn Saves>> {
        Some(Box::new(self.save?))
    }

    fn recorder(&self, _level: usize) -> Option<Box<dyn Recorder>> {
        Some(Box::new(self.offers.clone()))
    }
}

pub(crate) struct Desk {
    pub(crate) app: App,
    pub(crate) offers: Offers,
}

impl Desk {
    pub(crate) fn open(levels: Levels, change: impl FnOnce(&mut Options)) -> Desk {
        let (offers, mut options) = (levels.offers.clone(), Options::default());
        (options.level, options.can_quit) = (Some(0), true);
        change(&mut options);
        Desk { app: App::new(Box::new(levels), options), offers }
    }

    /// With progress that is kept on `disk`.
    pub(crate) fn on(disk: &Disk, levels: Levels, level: Option<usize>) -> Desk {
        Desk::open(levels, |options| {
            (options.level, options.storage) = (level, Some(Box::new(disk.clone()) as _));
        })
    }

    pub(crate) fn play(source: &str) -> Desk {
        Desk::open(Levels::of(&[source]), |_| {})
    }

    pub(crate) fn replay(source: &str, input: &str) -> Desk {
        Desk::open(Levels::replaying(source, input), |_| {})
    }

    pub(crate) fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.app.handle(Event::Down(key));
            self.app.handle(Event::Up(key));
        }
    }

    /// Taps some keys, and lets a cave play a tick for each.
    pub(crate) fn walk(&mut self, keys: &[Key]) {
        self.tap(keys);
        self.app.advance(Duration::ZERO);
        self.wait(CAVE_TICK, keys.len() - 1);
    }

    pub(crate) fn wait(&mut self, tick: Duration, count: usize) {
        (0..count).for_each(|_| self.app.advance(tick));
    }

    /// Holds right until an N level is decided, and then until its end screen is up.
    pub(crate) fn run_right(&mut self) {
        self.app.handle(Event::Down(Key::Right));
        while !self.app.is_over() {
            self.app.advance(N_TICK);
        }
        self.app.handle(Event::Up(Key::Right));
        self.wait(N_TICK, 40);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.app.handle(Event::Character(character)));
    }

    pub(crate) fn command(&mut self, line: &str) {
        self.type_text(line);
        self.tap(&[Key::Enter]);
        self.app.advance(Duration::ZERO);
    }

    pub(crate) fn machine(&self) -> &Machine {
        self.app.machine().unwrap()
    }

    pub(crate) fn result(&self) -> (Outcome, u32) {
        (self.machine().outcome(), self.machine().ticks())
    }

    /// The input file of the whole tape.
    pub(crate) fn text(&self) -> String {
        let (tape, mut machine) =
            (self.app.tape().unwrap(), Machine::new(self.machine().program()));
        tape.play(&mut machine);
        tape.text(&machine).trim_end().into()
    }

    pub(crate) fn picture(&mut self) -> Picture {
        let (width, height) = self.app.size();
        let mut canvas = Canvas::new(width, height);
        self.app.draw(&mut canvas);
        Picture::of(&canvas)
    }
}

#[derive(PartialEq)]
pub(crate) struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    pub(crate) fn of(canvas: &Canvas) -> Picture {
        Picture { width: canvas.size().0 as usize, pixels: canvas.pixels().collect() }
    }

    pub(crate) fn decode(png: &[u8]) -> Picture {
        let (width, _) = mapc_media::images::size(png).unwrap();
        let rgba = mapc_media::images::decode(png).unwrap();
        let pixels = rgba.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel) >> 8);
        Picture { width: width as usize, pixels: pixels.collect() }
    }

    /// The square of pixels that reaches some way from a point.
    pub(crate) fn around(&self, (x, y): (f32, f32), reach: usize) -> Vec<u32> {
        let (x, y) = (x as usize, y as usize);
        let row = |y: usize| &self.pixels[y * self.width + x - reach..][..=2 * reach];
        (y - reach..=y + reach).flat_map(row).copied().collect()
    }

    pub(crate) fn count(&self, colour: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }
}
