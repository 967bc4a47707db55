//! Checks of the finished cave.

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile::{self, *};

use super::drawing::{Drawing, Loss, gem_points};
use super::lower::{Draft, Target};
use super::shape::{Point, SIDE};
use super::syntax::statements;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::frontend::line_index::LineIndex;

const LOCKS: [(&str, CaveTile, CaveTile); 4] = [
    ("red", RedDoor, RedKey),
    ("blue", BlueDoor, BlueKey),
    ("green", GreenDoor, GreenKey),
    ("yellow", YellowDoor, YellowKey),
];

pub(super) fn run(draft: &Draft, lines: &LineIndex, said: &mut Diagnostics) {
    let (drawing, report) = (&draft.drawing, &mut |diagnostic| said.report(diagnostic));
    let player =
        only(drawing, Player, ["no-player", "many-players"], lines).map_err(|it| report(*it));
    let exit = only(drawing, Exit, ["no-exit", "many-exits"], lines).map_err(|it| report(*it));
    if let (Ok(player), Ok(exit)) = (player, exit) {
        drawing.losses.iter().for_each(|loss| report(unique_overwritten(drawing, loss, lines)));
        exit_walled_off(drawing, player, exit).into_iter().for_each(&mut *report);
    }
    overwritten(drawing, lines).chain(doors_without_keys(drawing)).for_each(&mut *report);
    if let Some(target) = &draft.target {
        auto_early(drawing, target)
            .into_iter()
            .chain(out_of_reach(drawing, target))
            .for_each(report);
    }
}

/// The cell of the player or of the exit. It is an error if there is not exactly one.
fn only(
    drawing: &Drawing,
    tile: CaveTile,
    [none, many]: [&'static str; 2],
    lines: &LineIndex,
) -> Result<usize, Box<Diagnostic>> {
    let (name, loss) = (tile.name(), drawing.losses.iter().rfind(|loss| loss.tile == tile));
    Err(Box::new(match (&drawing.find(tile)[..], loss) {
        ([(cell, _)], _) => return Ok(*cell),
        ([], None) => Diagnostic::error(none, format!("the map has no {name}"))
            .hint(format!("add `put {name} (row,col);`")),
        ([], Some(loss)) => {
            let mut cover = statements(&lines.text()[drawing.span(loss.covered_by)]);
            let command = cover.find_map(|it| it.tokens[0].command()).unwrap_or_default();
            let line = lines.line(drawing.span(loss.placed).start);
            let message =
                format!("the {name} placed on line {line} is overwritten by this `{command}`");
            label_loss(Diagnostic::error(none, message), drawing, loss)
                .hint(format!("place the {name} last"))
        }
        ([(first, earlier), (second, later), ..], _) => {
            let (first, second) = (Point::at(*first), Point::at(*second));
            let line = lines.line(earlier.start);
            let message =
                format!("a second {name} at {second}; the first is at {first}, from line {line}");
            Diagnostic::error(many, message)
                .label(later.clone(), "the second")
                .label(earlier.clone(), "the first")
                .hint(format!("a cave has exactly one {name}; remove the others"))
        }
    }))
}

fn unique_overwritten(drawing: &Drawing, loss: &Loss, lines: &LineIndex) -> Diagnostic {
    let (name, line) = (loss.tile.name(), lines.line(drawing.span(loss.placed).start));
    let message = format!("this overwrites the {name} placed on line {line}");
    label_loss(Diagnostic::warning("unique-overwritten", message), drawing, loss)
        .hint(format!("another {name} counts in its place; remove the one that is lost"))
}

fn label_loss(diagnostic: Diagnostic, drawing: &Drawing, loss: &Loss) -> Diagnostic {
    diagnostic
        .label(drawing.span(loss.covered_by), format!("this paints over the {}", loss.tile.name()))
        .label(drawing.span(loss.placed), "placed here")
}

fn overwritten(drawing: &Drawing, lines: &LineIndex) -> impl Iterator<Item = Diagnostic> {
    let reported: BTreeSet<u32> = drawing.losses.iter().map(|loss| loss.placed).collect();
    let strokes = (0..).zip(&drawing.strokes).filter(move |(index, _)| !reported.contains(index));
    strokes.filter(|(_, stroke)| stroke.cells_left == 0).map(|(_, stroke)| {
        let cover = drawing.span(stroke.covered_by);
        let line = lines.line(cover.start);
        let message =
            format!("nothing of this statement is left; the last of it is covered on line {line}");
        Diagnostic::warning("overwritten", message)
            .label(stroke.span.clone(), "drawn here")
            .label(cover, "covered here")
            .hint("remove it, or move it below what covers it")
    })
}

fn auto_early(drawing: &Drawing, Target { points, is_auto, span }: &Target) -> Option<Diagnostic> {
    let gems = Some(gem_points(&drawing.tiles)).filter(|gems| *is_auto && gems != points)?;
    let message = format!("\"auto\" counted {points} here, but the finished map holds {gems}");
    let warning = Diagnostic::warning("auto-early", message).hint("move it to the end");
    Some(warning.label(span.clone(), "this counts only the gems drawn so far"))
}

fn out_of_reach(drawing: &Drawing, Target { points, span, .. }: &Target) -> Option<Diagnostic> {
    let (emerald, sapphire, tomato) =
        (Emerald.points(), Sapphire.points(), CaveTile::TOMATO_POINTS);
    let most =
        usize::from(gem_points(&drawing.tiles)) + usize::from(tomato) * drawing.count(is_tomato);
    (usize::from(*points) > most).then(|| {
        let message =
            format!("the exit needs {points} points, but the map can yield at most {most}");
        let worth =
            format!("an emerald is worth {emerald}, a sapphire {sapphire} and a tomato {tomato}");
        Diagnostic::warning("minscore-unreachable", message)
            .label(span.clone(), "set here")
            .hint(format!("lower it or add gems: {worth}"))
    })
}

/// The doors that no key on the map opens, with their colour.
fn dead_locks(drawing: &Drawing) -> impl Iterator<Item = (&'static str, CaveTile)> {
    let keyless = LOCKS.into_iter().filter(|(_, _, key)| !drawing.tiles.contains(key));
    keyless.map(|(colour, door, _)| (colour, door))
}

fn doors_without_keys(drawing: &Drawing) -> impl Iterator<Item = Diagnostic> {
    dead_locks(drawing).filter_map(|(colour, door)| {
        let (cell, span) = drawing.find(door).into_iter().next()?;
        let message =
            format!("there is no {colour} key for the {colour} door at {}", Point::at(cell));
        let warning =
            Diagnostic::warning("door-without-key", message).label(span, "this door never opens");
        Some(warning.hint(format!("add `put {colour}_key (row,col);`")))
    })
}

/// Whatever might be moved or blown away counts as open, so this never warns of a cave that can be won.
fn exit_walled_off(drawing: &Drawing, player: usize, exit: usize) -> Option<Diagnostic> {
    let mut walls: Vec<_> = dead_locks(drawing).map(|(_, door)| door).chain([Steel]).collect();
    if drawing.count(is_volatile) == 0 {
        walls.extend([Brick, Wood]);
    }
    let mut is_closed = drawing.tiles.map(|tile| walls.contains(&tile));
    let mut pending = vec![player];
    while let Some(cell) = pending.pop() {
        if cell == exit {
            return None;
        }
        for next in [cell - SIDE, cell - 1, cell + 1, cell + SIDE] {
            if !std::mem::replace(&mut is_closed[next], true) {
                pending.push(next);
            }
        }
    }
    let message = format!("the player cannot reach the exit at {}", Point::at(exit));
    let mut warning = Diagnostic::warning("exit-walled-off", message)
        .hint("open a way through the walls, or add the key or the bomb that would");
    for (tile, words) in [(Exit, "the exit"), (Player, "the player")] {
        for (_, span) in drawing.find(tile) {
            warning = warning.label(span, words);
        }
    }
    Some(warning)
}

fn is_tomato(tile: CaveTile) -> bool {
    matches!(tile, TomatoUp | TomatoRight | TomatoDown | TomatoLeft)
}

fn is_volatile(tile: CaveTile) -> bool {
    is_tomato(tile)
        || matches!(tile, Flintstone | PeperonUp | PeperonRight | PeperonDown | PeperonLeft)
}
