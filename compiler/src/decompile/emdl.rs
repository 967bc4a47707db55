//! Writes a cave as EMDL, in the narrow form that Epiphany 0.7.0 reads without fault.

use std::cmp::Reverse;
use std::fmt::Write;

use mapc_spec::tile::CaveTile;
use mapc_spec::{Program, Property};

use super::decompiled::Decompiled;
use crate::diagnostic::Diagnostic;
use crate::frontend::emdl::drawing::gem_points;
use crate::frontend::emdl::shape::{Block, SIDE};
use crate::frontend::emdl::syntax::{QUOTES, Role};
use crate::frontend::emdl::write::{Cells, cover, setting, shape_of, statement};

pub(super) fn decompile(program: &Program) -> Decompiled {
    let mut source = Decompiled::default();
    let numbers = program.scene().tiles.iter();
    let tiles: Vec<_> = numbers.filter_map(|&number| CaveTile::from_number(number)).collect();

    // A name that derails the original goes last, where nothing else can come to harm.
    let mut risky = String::new();
    let line = |role, value: &str| setting(role, value).map_or(String::new(), |text| text + ";\n");
    for (role, text) in [(Role::Name, program.name()), (Role::Author, program.author())] {
        if !text.is_empty() {
            let value = string(role, text, &mut source.warnings);
            let place = if value.contains(DERAILING) { &mut risky } else { &mut source.text };
            *place += &line(role, &value);
        }
    }
    let seconds = number(program, Property::MaxTime, 1, &mut source.warnings);
    source.text += &line(Role::MaxTime, &seconds.to_string());

    let mut was_long = true;
    for layer in layers(&Vec::from_iter(tiles.iter().copied().map(Some)), CaveTile::Grass)
        .chunk_by(|a, b| a.0 == b.0)
    {
        // Blank lines set off the tiles that take several statements.
        if std::mem::replace(&mut was_long, layer.len() > 1) || was_long {
            source.text.push('\n');
        }
        for (tile, block) in layer {
            let _ = writeln!(source.text, "{};", statement(*tile, shape_of(block)));
        }
    }

    let points = number(program, Property::MinScore, 0, &mut source.warnings);
    let target = if points == gem_points(&tiles) { "auto".into() } else { points.to_string() };
    let _ = write!(source.text, "\n{}{risky}", line(Role::MinScore, &target));
    source
}

/// The statements that draw a part of a cave, one on each line. `tiles` is the whole grid in reading
/// order, with `None` outside the part, and the part is filled with `ground` before them.
pub fn cave_statements(tiles: &[Option<CaveTile>; SIDE * SIDE], ground: CaveTile) -> String {
    let line = |(tile, block)| statement(tile, shape_of(&block)) + ";\n";
    layers(tiles, ground).into_iter().map(line).collect()
}

/// The characters that, in a string, can make the original misread the statements after it.
const DERAILING: [char; 4] = ['#', '(', ';', '"'];

/// `text` as it can stand between quotes.
fn string(role: Role, text: &str, warnings: &mut Vec<Diagnostic>) -> String {
    let (name, line) = (role.name(), text.replace(['\n', '\r', '\0'], " "));
    let value = if setting(role, &line).is_some() { line } else { line.replace(QUOTES, "'") };
    if value != text {
        let message = format!("the {name} was changed: an EMDL string cannot hold it as it is");
        warnings.push(Diagnostic::warning("changed", message));
    }
    let is_misread =
        |c: char| !matches!(c, ' '..='~') || c.is_ascii_digit() || DERAILING.contains(&c);
    if let Some(c) = value.chars().find(|&c| is_misread(c)) {
        let message = format!("Epiphany 0.7.0 would misread the {name}, which holds `{c}`");
        let hint = "for that game, keep to ASCII without digits, quotes, `#`, `(` or `;`";
        warnings.push(Diagnostic::warning("not-portable", message).hint(hint));
    }
    value
}

/// A setting as a whole number. Only code that another compiler wrote holds anything else.
fn number(
    program: &Program,
    property: Property,
    least: u16,
    warnings: &mut Vec<Diagnostic>,
) -> u16 {
    let exact = program.scene().level_number(property).unwrap_or_default();
    let whole = (exact.ceil() as u16).max(least);
    if f64::from(whole) != exact {
        let message =
            format!("EMDL cannot give `{}` as {exact}; it is now {whole}", property.name());
        warnings.push(Diagnostic::warning("changed", message));
    }
    whole
}

/// Draws the grid as an author would, one tile after another with the commonest first, so that a
/// block may run on under what is drawn later.
fn layers(tiles: &[Option<CaveTile>], ground: CaveTile) -> Vec<(CaveTile, Block)> {
    let mut cells: Vec<Cells> = vec![[0; SIDE]; CaveTile::ALL.len()];
    for (row, column) in
        (1..SIDE - 1).flat_map(|row| (1..SIDE - 1).map(move |column| (row, column)))
    {
        if let Some(tile) = tiles[row * SIDE + column] {
            cells[tile as usize][row] |= 1 << column;
        }
    }
    let count =
        |tile: CaveTile| cells[tile as usize].iter().map(|row| row.count_ones()).sum::<u32>();
    let mut order: Vec<_> = CaveTile::ALL.iter().copied().filter(|&tile| count(tile) > 0).collect();
    order.sort_by_key(|&tile| {
        (matches!(tile, CaveTile::Player | CaveTile::Exit), Reverse(count(tile)))
    });

    // The ground is there from the start, and walls often frame the rest: try each lower layer first.
    let lowest = order.len().saturating_sub(2).clamp(1, 4).min(order.len());
    let drawn_with_first = |first: usize| {
        let mut order = order.clone();
        order[..=first].rotate_right(1);
        draw(&order, &cells, ground)
    };
    (0..lowest).map(drawn_with_first).min_by_key(Vec::len).unwrap_or_default()
}

/// Covers each tile's cells greedily, without touching those of the tiles before it.
fn draw(order: &[CaveTile], cells: &[Cells], ground: CaveTile) -> Vec<(CaveTile, Block)> {
    let mut blocks = Vec::new();
    let mut open: Cells =
        std::array::from_fn(|row| cells.iter().fold(0, |all, own| all | own[row]));
    let mut painted: Cells = [0; SIDE];
    for &tile in order {
        let own = &cells[tile as usize];
        let mut wanted = *own;
        if tile == ground {
            wanted.iter_mut().zip(painted).for_each(|(wanted, painted)| *wanted &= painted);
        }
        for block in cover(wanted, &open) {
            block.cells().for_each(|cell| painted[cell / SIDE] |= 1 << (cell % SIDE));
            blocks.push((tile, block));
        }
        open.iter_mut().zip(own).for_each(|(open, own)| *open &= !own);
    }
    blocks
}
