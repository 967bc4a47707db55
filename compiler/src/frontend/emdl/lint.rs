//! Checks of the finished cave.

use std::collections::BTreeSet;

use mapc_spec::tile::CaveTile::{self, *};

use super::drawing::{Drawing, gem_points};
use super::lower::{Draft, Target};
use super::shape::{Point, SIDE};
use crate::diagnostic::Diagnostics;
use crate::{Diagnostic, Source};

const LOCKS: [(&str, CaveTile, CaveTile); 4] = [
    ("red", RedDoor, RedKey),
    ("blue", BlueDoor, BlueKey),
    ("green", GreenDoor, GreenKey),
    ("yellow", YellowDoor, YellowKey),
];

pub(super) fn run(draft: &Draft, source: &Source, said: &mut Diagnostics) {
    let drawing = &draft.drawing;
    let player = only(drawing, Player, ["no-player", "many-players"], source, said);
    let exit = only(drawing, Exit, ["no-exit", "many-exits"], source, said);
    if let (Some(player), Some(exit)) = (player, exit) {
        unique_overwritten(drawing, source, said);
        exit_walled_off(drawing, player, exit, said);
    }
    overwritten(drawing, source, said);
    doors_without_keys(drawing, said);
    if let Some(target) = &draft.target {
        check_target(drawing, target, said);
    }
}

/// The cell of the player or of the exit. It is an error if there is not exactly one.
fn only(
    drawing: &Drawing,
    tile: CaveTile,
    [none, many]: [&'static str; 2],
    source: &Source,
    said: &mut Diagnostics,
) -> Option<usize> {
    let name = tile.name();
    let loss = drawing.losses.iter().rfind(|loss| loss.tile == tile);
    let error = match (&drawing.find(tile)[..], loss) {
        ([(cell, _)], _) => return Some(*cell),
        ([], None) => Diagnostic::error(none, format!("the map has no {name}"))
            .hint(format!("add `put {name} (row,col);`")),
        ([], Some(loss)) => {
            let (placed, cover) = (drawing.span(loss.placed), drawing.span(loss.covered_by));
            let text = &source.text()[cover.clone()];
            let command = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(text);
            let (line, command) = (source.line(placed.start), command.to_ascii_lowercase());
            let message =
                format!("the {name} placed on line {line} is overwritten by this `{command}`");
            Diagnostic::error(none, message)
                .label(cover, format!("this paints over the {name}"))
                .label(placed, "placed here")
                .hint(format!("place the {name} last"))
        }
        ([(first, earlier), (second, later), ..], _) => {
            let (first, second) = (Point::at(*first), Point::at(*second));
            let line = source.line(earlier.start);
            let message =
                format!("a second {name} at {second}; the first is at {first}, from line {line}");
            Diagnostic::error(many, message)
                .label(later.clone(), "the second")
                .label(earlier.clone(), "the first")
                .hint(format!("a cave has exactly one {name}; remove the others"))
        }
    };
    said.report(error);
    None
}

fn unique_overwritten(drawing: &Drawing, source: &Source, said: &mut Diagnostics) {
    for loss in &drawing.losses {
        let (name, placed) = (loss.tile.name(), drawing.span(loss.placed));
        let line = source.line(placed.start);
        let message = format!("this overwrites the {name} placed on line {line}");
        said.report(
            Diagnostic::warning("unique-overwritten", message)
                .label(drawing.span(loss.covered_by), format!("this paints over the {name}"))
                .label(placed, "placed here")
                .hint(format!("another {name} counts in its place; remove the one that is lost")),
        );
    }
}

fn overwritten(drawing: &Drawing, source: &Source, said: &mut Diagnostics) {
    let reported: BTreeSet<u32> = drawing.losses.iter().map(|loss| loss.placed).collect();
    for (index, stroke) in (0..).zip(&drawing.strokes) {
        if stroke.cells_left == 0 && !reported.contains(&index) {
            let cover = drawing.span(stroke.covered_by);
            let line = source.line(cover.start);
            let message = format!(
                "nothing of this statement is left; the last of it is covered on line {line}"
            );
            said.report(
                Diagnostic::warning("overwritten", message)
                    .label(stroke.span.clone(), "drawn here")
                    .label(cover, "covered here")
                    .hint("remove it, or move it below what covers it"),
            );
        }
    }
}

fn check_target(drawing: &Drawing, target: &Target, said: &mut Diagnostics) {
    let (points, gems) = (target.points, gem_points(&drawing.tiles));
    if target.is_auto && points != gems {
        let message = format!("\"auto\" counted {points} here, but the finished map holds {gems}");
        said.report(
            Diagnostic::warning("auto-early", message)
                .label(target.span.clone(), "this counts only the gems drawn so far")
                .hint("move it to the end"),
        );
    }
    let most = usize::from(gems) + usize::from(CaveTile::TOMATO_POINTS) * drawing.count(is_tomato);
    if usize::from(points) > most {
        let message =
            format!("the exit needs {points} points, but the map can yield at most {most}");
        said.report(
            Diagnostic::warning("minscore-unreachable", message)
                .label(target.span.clone(), "set here")
                .hint(format!(
                    "lower it or add gems: an emerald is worth {}, a sapphire {} and a tomato {}",
                    Emerald.points(),
                    Sapphire.points(),
                    CaveTile::TOMATO_POINTS
                )),
        );
    }
}

/// The doors that no key on the map opens, with their colour.
fn dead_locks(drawing: &Drawing) -> impl Iterator<Item = (&'static str, CaveTile)> {
    let keyless = LOCKS.into_iter().filter(|(_, _, key)| !drawing.tiles.contains(key));
    keyless.map(|(colour, door, _)| (colour, door))
}

fn doors_without_keys(drawing: &Drawing, said: &mut Diagnostics) {
    for (colour, door) in dead_locks(drawing) {
        if let Some((cell, span)) = drawing.find(door).into_iter().next() {
            let at = Point::at(cell);
            let message = format!("there is no {colour} key for the {colour} door at {at}");
            said.report(
                Diagnostic::warning("door-without-key", message)
                    .label(span, "this door never opens")
                    .hint(format!("add `put {colour}_key (row,col);`")),
            );
        }
    }
}

/// Whatever might be moved or blown away counts as open, so this never warns of a cave that can be won.
fn exit_walled_off(drawing: &Drawing, player: usize, exit: usize, said: &mut Diagnostics) {
    let mut walls: Vec<_> = dead_locks(drawing).map(|(_, door)| door).chain([Steel]).collect();
    if drawing.count(is_volatile) == 0 {
        walls.extend([Brick, Wood]);
    }
    let mut is_closed = drawing.tiles.map(|tile| walls.contains(&tile));
    let mut pending = vec![player];
    while let Some(cell) = pending.pop() {
        if cell == exit {
            return;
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
    said.report(warning);
}

fn is_tomato(tile: CaveTile) -> bool {
    matches!(tile, TomatoUp | TomatoRight | TomatoDown | TomatoLeft)
}

fn is_volatile(tile: CaveTile) -> bool {
    is_tomato(tile)
        || matches!(tile, Flintstone | PeperonUp | PeperonRight | PeperonDown | PeperonLeft)
}
