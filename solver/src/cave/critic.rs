//! Says how far a cave seems from being won, and learns from the attempts that failed.

use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::{Cave, Piece, Position, SIDE};

use super::map::{KEYS, PEPERONS, TOMATOES};
use super::survey::Survey;
use super::view;
use crate::goal::{Demand, Terms, cell};
use crate::play::Play;
use crate::random::{Random, mix};

/// The cost of a point that is still needed. All other costs are measured against it.
const POINT: u32 = 100;

/// The cost of an item that the goal asks for, until it is taken.
const REQUIRED: u32 = 3 * POINT;

/// The cost of a point, and of the exit, that seems to be cut off for good.
const LOST_POINT: u32 = 10 * POINT;
const LOST_EXIT: u32 = 100 * POINT;

/// What a tomato usually yields.
const TOMATO_POINTS: u32 = CaveTile::TOMATO_POINTS as u32;

/// The blame that a failure lays on one gem that was left, and at most on one rock that was moved.
const GEM_BLAME: u32 = 3 * POINT;
const ROCK_BLAME: u32 = 2 * POINT;

/// Each failure forgets one part in this many of the blame for earlier ones.
const FORGETFULNESS: u32 = 16;

const SURVEYS_KEPT: usize = 1 << 13;

/// A state without what changes all the time and matters least: the grass, and where the player
/// and the monsters are.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub(super) key: u64,
    /// Lower is better.
    pub(super) cost: u32,
    /// The part of `key` that stands for the walls, which only explosions change.
    walls: u64,
    /// The score, and under it a bit for each key.
    holdings: u32,
    /// How many items the goal still asks for.
    missed: u32,
    is_calm: bool,
}

/// What things cost. No one set suits all caves, so each attempt draws its own.
#[derive(Default)]
struct Prices {
    before_gem: u32,
    before_key: u32,
    before_exit: u32,
    /// For each bomb or pepper that is gone.
    bomb: u32,
}

/// What is known of one tile in one cell.
#[derive(Clone, Copy, Default)]
struct Feature {
    /// What it adds to a layout's key. 0 for the player and the monsters.
    hash: u64,
    /// How much it has had to do with failures.
    blame: u32,
}

pub(super) struct Critic {
    prices: Prices,
    /// By tile and cell.
    features: Vec<[Feature; SIDE * SIDE]>,
    surveys: Vec<(u64, Survey)>,
    bombs_at_start: u32,
    /// The points that a state must still be able to reach, and those that it is led towards.
    least: u32,
    wished: u32,
    /// The points of the gems and tomatoes at the start.
    riches: u32,
    /// The exit, or the cell that takes its place.
    end: Position,
}

impl Critic {
    pub(super) fn new(start: &Cave, terms: &Terms) -> Critic {
        let features = |&tile: &CaveTile| {
            let roams = tile == Player || PEPERONS.contains(&tile) || TOMATOES.contains(&tile);
            let hash = |cell| if roams { 0 } else { hash(cell, tile) };
            std::array::from_fn(|cell| Feature { hash: hash(cell), ..Feature::default() })
        };
        let worth = |piece: Piece| {
            points(piece.tile) + TOMATO_POINTS * u32::from(TOMATOES.contains(&piece.tile))
        };
        let (end, target) =
            terms.reach.map_or((start.exit(), start.target()), |(at, _)| (cell(at), 0));
        let required = terms.with(Demand::Required).map(|item| points(start.tile(cell(item.at))));
        Critic {
            end,
            prices: Prices::default(),
            features: CaveTile::ALL.iter().map(features).collect(),
            surveys: vec![Default::default(); SURVEYS_KEPT],
            bombs_at_start: start.pieces().filter(|piece| is_bomb(piece.tile)).count() as u32,
            least: target,
            wished: target.max(required.sum()),
            riches: start.pieces().map(worth).sum(),
        }
    }

    /// Leads to every gem from now on, and gives up on a state that cannot beat `score`.
    pub(super) fn want_more_than(&mut self, score: u32) {
        (self.least, self.wished) = (score + 1, self.riches.max(score + 1));
    }

    pub(super) fn change_prices(&mut self, random: &mut Random) {
        self.prices = Prices {
            before_gem: random.pick(&[10, 30, 60, 150]),
            before_key: random.pick(&[50, 200]),
            before_exit: random.pick(&[0, 50, 200, 600]),
            bomb: random.pick(&[0, 0, 100, 300]),
        };
    }

    /// The layout of a cave that was in `before` a tick ago. `None` if too few gems are left.
    #[inline]
    pub(super) fn appraise(&mut self, play: &Play, before: &Layout) -> Option<Layout> {
        let (cave, missed) = (view(&play.machine), play.to_go);
        let holdings = KEYS
            .iter()
            .fold(cave.score(), |holdings, &key| holdings << 1 | u32::from(cave.has_key(key)));
        let is_calm = cave.is_calm();
        if is_calm && before.is_calm && (holdings, missed) == (before.holdings, before.missed) {
            return Some(*before);
        }
        self.appraise_afresh(cave, Layout { holdings, missed, is_calm, ..*before })
    }

    fn appraise_afresh(&mut self, cave: &Cave, mut layout: Layout) -> Option<Layout> {
        let (mut key, mut blame, mut counts) = (0u64, 0, [0; CaveTile::ALL.len()]);
        for piece in cave.pieces() {
            let feature = self.features[piece.tile as usize][index(piece.position)];
            (key, blame) = (key.wrapping_add(feature.hash), blame + feature.blame);
            counts[piece.tile as usize] += 1;
            if let Some(gem) = piece.residue {
                counts[gem as usize] += 1;
            }
        }
        let count =
            |tiles: &[CaveTile]| tiles.iter().map(|&tile| counts[tile as usize]).sum::<u32>();
        let gems: u32 = [Emerald, Sapphire].map(|gem| points(gem) * count(&[gem])).iter().sum();
        let (bombs, tomatoes) = (count(&[Flintstone]) + count(&PEPERONS), count(&TOMATOES));
        let needed = self.wished.saturating_sub(cave.score()).max(layout.missed);
        if self.least > cave.score() + gems + TOMATO_POINTS * tomatoes {
            return None;
        }
        if count(&[Explosion]) > 0 {
            let walls = (0..).zip(cave.tiles()).filter(|(_, tile)| matches!(tile, Brick | Wood));
            layout.walls = walls.fold(0, |all, (cell, tile)| all ^ hash(cell, tile));
        }
        let totals = u64::from(layout.holdings) << 32 | u64::from(bombs << 16 | tomatoes);
        layout.key = mix(key ^ layout.walls ^ totals ^ mix(layout.missed.into()));

        let (surveyed, survey) = &mut self.surveys[layout.key as usize % SURVEYS_KEPT];
        if *surveyed != layout.key || !survey.region.contains(cave.player()) {
            (*surveyed, *survey) = (layout.key, Survey::of(cave, self.end));
        }
        let prices = &self.prices;
        // Where there are gems to spare, only a share of them has to be got at.
        let digging = u64::from(prices.before_gem * survey.gems + LOST_POINT * survey.lost);
        let digging = digging * u64::from(needed.min(gems)) / u64::from(gems.max(1));
        let keys_lacked = KEYS.iter().filter(|&&key| !cave.has_key(key)).count() as u32;
        layout.cost = POINT * needed
            + REQUIRED * layout.missed
            + POINT / 2 * needed.saturating_sub(gems)
            + digging as u32
            + prices.before_key * (survey.keys + 3 * keys_lacked)
            + prices.before_exit * survey.exit
            + LOST_EXIT * u32::from(survey.is_exit_lost)
            + prices.bomb * (self.bombs_at_start - bombs)
            + blame;
        Some(layout)
    }

    /// Blames the best state of a failed attempt, so that the next one fetches sooner the gems
    /// that were left, and leaves the rocks somewhere else.
    pub(super) fn learn(&mut self, start: &Cave, end: &Cave, random: &mut Random) {
        for Feature { blame, .. } in self.features.iter_mut().flatten() {
            *blame -= *blame / FORGETFULNESS;
        }
        let gems: Vec<_> = end.pieces().filter(|piece| points(piece.tile) > 0).collect();
        for gem in &gems {
            self.features[gem.tile as usize][index(gem.position)].blame +=
                GEM_BLAME / gems.len().isqrt() as u32;
        }
        let rocks = end.pieces().filter(|piece| matches!(piece.tile, Boulder | Flintstone));
        let moved: Vec<_> = rocks.filter(|rock| start.tile(rock.position) != rock.tile).collect();
        for rock in &moved {
            let blame = random.below(ROCK_BLAME as usize) / moved.len().isqrt();
            self.features[rock.tile as usize][index(rock.position)].blame += blame as u32;
        }
    }
}

/// A cell's number in reading order.
pub(super) fn index(Position { row, column }: Position) -> usize {
    row * SIDE + column
}

fn hash(cell: usize, tile: CaveTile) -> u64 {
    mix((cell << 8 | tile as usize) as u64)
}

fn points(tile: CaveTile) -> u32 {
    tile.points().into()
}

fn is_bomb(tile: CaveTile) -> bool {
    tile == Flintstone || PEPERONS.contains(&tile)
}
