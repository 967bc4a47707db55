//! Having a level made: the choice of its game and its difficulty, and the wait for it.

use std::task::Poll;
use std::time::Duration;

use mapc_vm::Rules;

use super::widgets::{self, FOOTER, MARGIN, Targets, shade};
use crate::app::playing::Source;
use crate::app::{Go, Shared};
use crate::canvas::Area;
use crate::event::{Event, Key};
use crate::host::Order;
use crate::overlay::{ACCENT, DIM, Overlay, PANEL, PLAIN, TEXT};
use crate::text::Style;

const GAMES: [(Rules, &str); 3] =
    [(Rules::Platform, "N"), (Rules::Cave, "Cave"), (Rules::Dungeon, "Dungeon")];
const HARDEST: u8 = 10;

#[derive(Clone, Copy)]
enum Target {
    Game(usize),
    Difficulty(u8),
    Make,
    Back,
}

pub(in crate::app) struct NewLevel {
    /// An index into [`GAMES`].
    game: usize,
    difficulty: u8,
    /// Whether left and right choose the game, and not the difficulty.
    is_on_game: bool,
    /// The level that is being made, and how long that has taken.
    order: Option<(Box<dyn Order>, Duration)>,
    targets: Targets<Target>,
}

impl Default for NewLevel {
    fn default() -> NewLevel {
        NewLevel {
            game: 0,
            difficulty: 3,
            is_on_game: true,
            order: None,
            targets: Targets::default(),
        }
    }
}

impl NewLevel {
    pub(super) fn title(&self) -> String {
        let state = if self.order.is_some() { "Making a level" } else { "A new level" };
        format!("{state}: {}, difficulty {}", GAMES[self.game].1, self.difficulty)
    }

    pub(super) fn order(&mut self, shared: &Shared) {
        let order = shared.arcade.as_ref().map(|it| it.order(GAMES[self.game].0, self.difficulty));
        self.order = order.map(|order| (order, Duration::ZERO));
    }

    pub(super) fn advance(&mut self, elapsed: Duration, shared: &mut Shared) -> Option<Go> {
        let (order, waited) = self.order.as_mut()?;
        (*waited, shared.has_changed) = (*waited + elapsed, true);
        let Poll::Ready(made) = order.poll() else { return None };
        self.order = None;
        let library = made.map_err(|error| shared.announce(error)).ok()?;
        shared.catalogue.set_library(library);
        shared.shelf = None;
        Some(Go::Level(0, Source::Given))
    }

    pub(super) fn press(&mut self, key: Key, shared: &Shared) -> Option<Go> {
        let target = match (key, self.is_on_game) {
            (Key::Escape, _) => Target::Back,
            (Key::Enter | Key::NumPadEnter | Key::Space, _) => Target::Make,
            (Key::Up, _) => Target::Game(self.game),
            (Key::Down, _) => Target::Difficulty(self.difficulty),
            (Key::Left, true) => Target::Game(self.game.saturating_sub(1)),
            (Key::Right, true) => Target::Game((self.game + 1).min(GAMES.len() - 1)),
            (Key::Left, false) => Target::Difficulty((self.difficulty - 1).max(1)),
            (Key::Right, false) => Target::Difficulty((self.difficulty + 1).min(HARDEST)),
            _ => return None,
        };
        self.choose(target, shared)
    }

    pub(super) fn point(&mut self, event: Event, shared: &Shared) -> Option<Go> {
        let Event::PointerDown(pixel) = event else { return None };
        self.choose(self.targets.at(pixel)?, shared)
    }

    fn choose(&mut self, target: Target, shared: &Shared) -> Option<Go> {
        match target {
            Target::Back => return self.order.take().is_none().then_some(Go::Home),
            _ if self.order.is_some() => {}
            Target::Game(game) => (self.game, self.is_on_game) = (game, true),
            Target::Difficulty(difficulty) => {
                (self.difficulty, self.is_on_game) = (difficulty, false)
            }
            Target::Make => self.order(shared),
        }
        None
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay) {
        const WIDTH: f32 = 560.0;
        self.targets = Targets::default();
        let right =
            self.targets.button(overlay, "Back", (overlay.width - MARGIN, 16.0), Target::Back);
        widgets::heading(
            overlay.canvas,
            "A new level",
            "It is generated now, and checked to be winnable.",
            right,
        );
        let (left, top) = ((overlay.width - WIDTH) / 2.0, (overlay.height - FOOTER - 260.0) / 2.0);

        overlay.canvas.text("Game", (left, top), PLAIN.coloured(DIM));
        let games = GAMES
            .iter()
            .enumerate()
            .map(|(game, it)| (it.1.into(), game == self.game, Target::Game(game)));
        self.draw_row(overlay, (left, top + 26.0, WIDTH, 48.0), games.collect(), self.is_on_game);
        overlay.canvas.text("Difficulty", (left, top + 100.0), PLAIN.coloured(DIM));
        let steps =
            (1..=HARDEST).map(|it| (it.to_string(), it == self.difficulty, Target::Difficulty(it)));
        self.draw_row(overlay, (left, top + 126.0, WIDTH, 48.0), steps.collect(), !self.is_on_game);

        let area @ (x, y, width, height) = (left + 130.0, top + 220.0, WIDTH - 260.0, 48.0);
        let words = Style::new(22.0, PANEL).bold().centred();
        let Some((_, waited)) = self.order else {
            overlay.canvas.rounded_rect(area, 10.0, ACCENT);
            overlay.canvas.text("Make it", (x + width / 2.0, y + 13.0), words);
            self.targets.add(overlay, area, Target::Make);
            return widgets::hints(overlay, ["Arrows choose", "Enter make it", "Esc back"]);
        };
        // How long it takes is not known, so the bar only goes to and fro.
        let swing = (waited.as_secs_f32() % 2.0 - 1.0).abs();
        overlay.canvas.rounded_rect((x, y + height - 8.0, width, 8.0), 4.0, shade(0.12));
        overlay.canvas.rounded_rect(
            (x + (width - 80.0) * swing, y + height - 8.0, 80.0, 8.0),
            4.0,
            ACCENT,
        );
        overlay.canvas.text("Making a level…", (x + width / 2.0, y + 6.0), words.coloured(TEXT));
        widgets::hints(overlay, ["Esc stop"]);
    }

    /// Each choice has its words, whether it is the chosen one, and its target.
    fn draw_row(
        &mut self,
        overlay: &mut Overlay,
        (x, y, width, height): Area,
        choices: Vec<(String, bool, Target)>,
        has_keys: bool,
    ) {
        let step = (width + 8.0) / choices.len() as f32;
        for (index, (words, is_chosen, target)) in choices.into_iter().enumerate() {
            let area = (x + index as f32 * step, y, step - 8.0, height);
            widgets::tile(overlay.canvas, area, is_chosen && has_keys);
            let style =
                if is_chosen { Style::new(22.0, ACCENT).bold() } else { Style::new(22.0, DIM) };
            overlay.canvas.text(&words, (area.0 + area.2 / 2.0, y + 13.0), style.centred());
            self.targets.add(overlay, area, target);
        }
    }
}
