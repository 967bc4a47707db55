//! Choosing one of N's episodes from a grid, above the five levels of the chosen one.

use mapc_media::{EPISODE_LEVELS, counted};

use super::thumbnails::Thumbnails;
use super::widgets::{self, FOOTER, HEADER, MARGIN, SMALL, Targets, only_if, shade};
use super::{Levels, Menu};
use crate::action::Action;
use crate::app::catalogue::{Catalogue, Episode};
use crate::app::playing::Source;
use crate::app::{EpisodeCard, Go, Medal, Shared};
use crate::canvas::{Area, Canvas};
use crate::event::{Event, Key};
use crate::games::Stroke;
use crate::overlay::{ACCENT, GOOD, Overlay, PLAIN, TEXT};
use crate::text::Style;

/// The rows that are in sight at once.
const PAGE: usize = 10;

const GAP: f32 = 6.0;

pub(super) const HELP: &[(&str, &str)] = &[
    ("Arrows, wheel", "choose an episode"),
    ("Enter, click", "play its five levels on one clock"),
    ("Tab", "watch their demos, if they have some"),
    ("Shift+Enter", "watch your best run through it"),
    ("Space", "choose a single level; a click on one plays it"),
    ("Letters", "search the levels"),
    ("Esc", "go back"),
];

#[derive(Clone, Copy)]
enum Target {
    /// By its index among the catalogue's.
    Episode(usize),
    Level(usize),
    Levels,
    Back,
}

#[derive(Default)]
pub(in crate::app) struct Episodes {
    /// An index among the catalogue's, which may have become fewer.
    cursor: usize,
    targets: Targets<Target>,
    thumbnails: Thumbnails,
}

impl Episodes {
    pub(super) fn at_first_not_won(catalogue: &Catalogue) -> Episodes {
        let is_new = |episode| catalogue.episode_record(episode).best().is_none();
        Episodes {
            cursor: catalogue.episodes().iter().position(is_new).unwrap_or(0),
            ..Episodes::default()
        }
    }

    /// Goes to the episode of a level, or to the one after it.
    pub(super) fn select(&mut self, level: usize, goes_on: bool, catalogue: &Catalogue) {
        let episodes = catalogue.episodes();
        if let Some(index) = episodes.iter().position(|episode| episode.levels.contains(&level)) {
            self.cursor = (index + usize::from(goes_on)).min(episodes.len() - 1);
        }
    }

    fn chosen<'a>(&self, catalogue: &'a Catalogue) -> Option<&'a Episode> {
        catalogue.episodes().get(self.cursor).or(catalogue.episodes().last())
    }

    pub(super) fn title(&self, catalogue: &Catalogue) -> String {
        let Some(card) = self.chosen(catalogue).map(|it| EpisodeCard::of(catalogue, it)) else {
            return "No episodes".into();
        };
        let best = card.best.map_or(String::new(), |best| format!(", best {best}"));
        format!("Episode {:02}{best}", card.number)
    }

    pub(super) fn type_in(
        &mut self,
        stroke: Stroke,
        is_shifted: bool,
        catalogue: &Catalogue,
    ) -> Option<Go> {
        let play = |source| Some(Go::Episode(self.chosen(catalogue)?.number, source));
        match stroke {
            Stroke::Key(Key::Enter | Key::NumPadEnter) => {
                play(if is_shifted { Source::Best } else { Source::Given })
            }
            Stroke::Key(Key::Tab) => play(Source::Demo).filter(|_| self.has_demos(catalogue)),
            Stroke::Key(Key::Escape) => Some(Go::Home),
            Stroke::Key(Key::Space) => Some(self.levels("", catalogue)),
            Stroke::Character(letter) => Some(self.levels(letter.to_string().trim(), catalogue)),
            Stroke::Key(key) => {
                self.step(key, catalogue.episodes());
                None
            }
        }
    }

    pub(super) fn point(&mut self, event: Event, catalogue: &Catalogue) -> Option<Go> {
        let target = match event {
            Event::PointerDown(pixel) => self.targets.at(pixel)?,
            Event::Scroll(steps) => {
                self.step(if steps < 0 { Key::Up } else { Key::Down }, catalogue.episodes());
                return None;
            }
            _ => return None,
        };
        match target {
            // The first click shows an episode's levels, and the second plays it.
            Target::Episode(index) if std::mem::replace(&mut self.cursor, index) != index => None,
            Target::Episode(_) => Some(Go::Episode(self.chosen(catalogue)?.number, Source::Given)),
            Target::Level(level) => Some(Go::Level(level, Source::Given)),
            Target::Levels => Some(self.levels("", catalogue)),
            Target::Back => Some(Go::Home),
        }
    }

    fn levels(&self, search: &str, catalogue: &Catalogue) -> Go {
        let first = self.chosen(catalogue).map_or(0, |episode| episode.levels[0]);
        Go::Menu(Menu::Levels(Levels::at(first, search, catalogue)))
    }

    fn has_demos(&self, catalogue: &Catalogue) -> bool {
        let has_demo = |&level: &usize| catalogue.library.listing(level).has_demo;
        self.chosen(catalogue).is_some_and(|episode| episode.levels.iter().all(has_demo))
    }

    /// Goes to the nearest episode that lies a key's way, over any gaps.
    fn step(&mut self, key: Key, episodes: &[Episode]) {
        let cells = Vec::from_iter(episodes.iter().map(|episode| episode.cell));
        let Some(&(column, row)) = cells.get(self.cursor).or(cells.last()) else { return };
        let distance = |index: usize| {
            let (x, y) = cells[index];
            match key {
                Key::Left if x < column => Some((y.abs_diff(row), column - x)),
                Key::Right if x > column => Some((y.abs_diff(row), x - column)),
                Key::Up if y < row => Some((x.abs_diff(column), row - y)),
                Key::Down if y > row => Some((x.abs_diff(column), y - row)),
                Key::PageUp if y < row => Some((x.abs_diff(column), (y + PAGE).abs_diff(row))),
                Key::PageDown if y > row => Some((x.abs_diff(column), y.abs_diff(row + PAGE))),
                Key::Home => Some((0, index)),
                Key::End => Some((0, cells.len() - index)),
                _ => None,
            }
        };
        let nearest = (0..cells.len()).filter_map(|index| Some((distance(index)?, index))).min();
        self.cursor = nearest.map_or(self.cursor, |(_, index)| index);
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay, shared: &mut Shared) {
        self.targets = Targets::default();
        self.cursor = self.cursor.min(shared.catalogue.episodes().len().saturating_sub(1));
        let width = (overlay.width - 2.0 * MARGIN).min(overlay.height * 1.35);
        let left = ((overlay.width - width) / 2.0).round();
        let side = (width - (EPISODE_LEVELS - 1) as f32 * 2.0 * GAP) / EPISODE_LEVELS as f32;
        let thumbnail = (side.floor(), (side * 600.0 / 792.0).floor());
        let strip = overlay.height - FOOTER - thumbnail.1 - 44.0;
        self.draw_grid(overlay, (left, HEADER, width, strip - HEADER - 12.0), &shared.catalogue);

        self.thumbnails.begin_frame();
        let levels = self.chosen(&shared.catalogue).map(|episode| episode.levels);
        for (place, level) in levels.into_iter().flatten().enumerate() {
            let (x, y) = (left + place as f32 * (side + 2.0 * GAP), strip + thumbnail.1 + 6.0);
            let area = (x, strip, thumbnail.0, thumbnail.1);
            let card = self.thumbnails.draw(overlay.canvas, area, level, shared);
            let name = (&*card.name, SMALL.coloured(TEXT));
            widgets::caption(overlay.canvas, (x, y, side), 2, name, &[(&card.tries, SMALL)]);
            self.targets.add(overlay, area, Target::Level(level));
        }
        self.draw_margins(overlay, shared);
    }

    fn draw_grid(
        &mut self,
        overlay: &mut Overlay,
        (left, top, width, height): Area,
        catalogue: &Catalogue,
    ) {
        let episodes = catalogue.episodes();
        let cells = Vec::from_iter(episodes.iter().map(|episode| episode.cell));
        let columns = cells.iter().map(|cell| cell.0 + 1).fold(5, usize::max);
        let page = cells.get(self.cursor).map_or(0, |cell| cell.1 / PAGE);
        let rows = cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(1).clamp(3, PAGE);
        let (across, down) = ((width + GAP) / columns as f32, (height + GAP) / rows as f32);
        for (index, &(column, row)) in
            cells.iter().enumerate().filter(|(_, cell)| cell.1 / PAGE == page)
        {
            let (x, y) = (left + column as f32 * across, top + (row % PAGE) as f32 * down);
            let area = (x, y, across - GAP, down - GAP);
            widgets::tile(overlay.canvas, area, index == self.cursor);
            draw_episode(overlay.canvas, area, &episodes[index], catalogue);
            self.targets.add(overlay, area, Target::Episode(index));
        }
    }

    fn draw_margins(&mut self, overlay: &mut Overlay, shared: &Shared) {
        let (catalogue, mut right) = (&shared.catalogue, overlay.width - MARGIN);
        if shared.arcade.is_some() {
            right = self.targets.button(overlay, "Back", (right, 16.0), Target::Back) - 8.0;
        }
        right = self.targets.button(overlay, "Single levels", (right, 16.0), Target::Levels);
        let is_won = |episode: &&Episode| {
            is_read(episode, catalogue) && catalogue.episode_record(episode).best().is_some()
        };
        let all = counted(catalogue.episodes().len(), "episode");
        let totals = match catalogue.episodes().iter().filter(is_won).count() {
            0 => all,
            won => format!("{won} of {all} won"),
        };
        let line = format!("{totals} · {}", self.title(catalogue));
        widgets::heading(overlay.canvas, &catalogue.library.title(), &line, right);

        let has_best = self.chosen(catalogue).as_ref().is_some_and(is_won);
        let (demos, best) = (
            only_if(self.has_demos(catalogue), "Tab demos"),
            only_if(has_best, "Shift+Enter your best"),
        );
        let help = format!("{} keys", shared.key(Action::Help));
        let more =
            only_if(catalogue.episodes().iter().any(|it| it.cell.1 >= PAGE), "PgUp PgDn more");
        widgets::hints(overlay, ["Enter play", "Space single levels", demos, best, more, &help]);
    }
}

/// Until all its levels have been read, nothing is known of an episode.
fn is_read(episode: &Episode, catalogue: &Catalogue) -> bool {
    episode.levels.iter().all(|&level| catalogue.has_read(level))
}

/// Its number, its best if there is room, and a dot for each level, in the colour of its medal.
fn draw_episode(
    canvas: &mut Canvas,
    (x, y, width, height): Area,
    episode: &Episode,
    catalogue: &Catalogue,
) {
    let card = is_read(episode, catalogue).then(|| EpisodeCard::of(catalogue, episode));
    let best = card
        .as_ref()
        .and_then(|card| Some((card.best.as_ref()?, if card.is_assisted { ACCENT } else { GOOD })));
    let (is_large, number) = (height >= 56.0, format!("{:02}", episode.number));
    let (inset, size, radius) = if is_large {
        (12.0, 30.0, 6.0)
    } else {
        (5.0, (height * 0.6).min(17.0), (height / 10.0).min(3.5))
    };
    let (top, dots) =
        if is_large { (y + 8.0, y + height - 17.0) } else { (y + height * 0.1, y + height * 0.78) };
    let style = Style::new(size, best.map_or(TEXT, |best| best.1)).bold();
    let used = canvas.text(&number, (x + inset, top), style);
    if let Some((best, tint)) = best {
        let style = if is_large { PLAIN } else { Style { size: size - 4.0, ..PLAIN } }
            .coloured(tint)
            .right();
        if canvas.width_of(best, style) <= width - used - 2.0 * inset - 2.0 {
            canvas.text(best, (x + width - inset, top + (size - style.size) * 0.8), style);
        }
    }
    for place in 0..EPISODE_LEVELS {
        let colour = match card.as_ref().map(|card| card.marks[place]) {
            Some((true, medal)) => medal.map_or(GOOD, Medal::colour),
            _ => shade(0.3),
        };
        canvas.circle((x + inset + radius + place as f32 * radius * 2.9, dots), radius, colour);
    }
}
