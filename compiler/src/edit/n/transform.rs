//! Moves or mirrors one object or area: its places, the way that it faces, and its path.

use mapc_spec::{Kind, Property};

use super::draft::Draft;
use super::{form, tiles};
use crate::edit::motion::Motion;
use crate::frontend::nreality::geometry::{CELL, Edge, Point};
use crate::frontend::nreality::syntax::Group::{self, Base, Own, Path};
use crate::frontend::nreality::syntax::{EntryId, Object, Text, grammar, squeeze};
use crate::frontend::nreality::vocabulary::{
    BY_LETTERS, BY_POINTS, CIRCLE, LETTERS, MAZE_CHASE, is_door, own_fields, whole_below,
};
use crate::frontend::nreality::write;

/// A thing on the line between two cells is in the second. Its mirror image must be in the first, and so
/// stands this far short of the line.
const HAIR: f64 = 0.01;

/// Whether it is set up by the cell that it is in, or for a door or an exit, that its switch is in.
pub(super) fn reads_its_cell(object: &Object) -> bool {
    let walks = object.path().is_some_and(|path| path < BY_LETTERS || path == MAZE_CHASE);
    matches!(object.kind, Kind::Guard | Kind::Thwump)
        || object.kind.is_drone()
        || (walks && !object.is_area() && object.kind != Kind::Door)
}

/// Where each part of a thing is: a door and its switch, or an area's corners. Faulty ones are left out.
pub(super) fn parts(object: &Object) -> Vec<Point> {
    let mut parts = match object.kind {
        _ if object.is_area() => object.corners().map(Vec::from).unwrap_or_default(),
        Kind::Door => vec![object.edge().middle()],
        kind if is_door(kind) => vec![object.edge().middle(), object.place(0)],
        Kind::Exit => vec![object.place(0), object.place(2)],
        _ => vec![object.place(0)],
    };
    // An area that ends at the line holds such a thing only if it holds its cell.
    if let Some(part) = parts.last_mut().filter(|_| reads_its_cell(object)) {
        *part = part.map(|at| if at % CELL == 0.0 { at + HAIR } else { at });
    }
    parts.retain(|part| part.iter().all(|at| at.is_finite()));
    parts
}

/// Changes an entry of the draft. Of a door or an exit, only the parts that `moves` chooses.
pub(super) fn apply(draft: &mut Draft, id: EntryId, motion: Motion, moves: &dyn Fn(Point) -> bool) {
    let text = draft.entry(id).text.raw.to_owned();
    if let Some(object) = id.slot.object(Text::new(&text)) {
        for (group, index, value) in fields(draft, &object, motion, moves) {
            draft.set(id, group, index, &value);
        }
    }
}

/// The fields that change, with their new texts.
fn fields(
    draft: &Draft,
    object: &Object,
    motion: Motion,
    moves: &dyn Fn(Point) -> bool,
) -> Vec<(Group, usize, String)> {
    let mut new = NewFields { draft, object, motion, fields: Vec::new() };
    let kind = object.kind;
    if let Some(corners) = object.corners() {
        new.text(Base, 0, write::points(&corners.map(|corner| motion.point(corner))));
    } else if !object.is_area() {
        let is_door_moved = is_door(kind) && moves(object.edge().middle());
        if is_door_moved {
            new.edge();
        }
        if kind == Kind::Exit && moves(object.place(0)) {
            new.place(0, false);
        }
        // A path moves the switch of a door or an exit.
        let first = if kind == Kind::Exit { 2 } else { 0 };
        if parts(object).last().is_none_or(|&part| moves(part)) {
            new.place(first, reads_its_cell(object));
            new.facing();
            new.path();
        }
    }
    new.fields
}

struct NewFields<'a> {
    draft: &'a Draft<'a>,
    object: &'a Object<'a>,
    motion: Motion,
    fields: Vec<(Group, usize, String)>,
}

impl NewFields<'_> {
    fn text(&mut self, group: Group, index: usize, text: String) {
        if squeeze(&self.object.field(group, index)) != text {
            self.fields.push((group, index, text));
        }
    }

    /// Changes a field that holds a number. With a `usual` value, that is what a blank stands for.
    fn change(
        &mut self,
        group: Group,
        index: usize,
        usual: Option<&str>,
        change: &dyn Fn(&str) -> Option<String>,
    ) {
        let field = self.object.field(group, index).raw;
        let Some(old) = Some(field).filter(|it| grammar::number_or_truth(it).is_some()).or(usual)
        else {
            return;
        };
        let is_same = |one: &str, other: &str| {
            grammar::number_or_truth(one) == grammar::number_or_truth(other)
        };
        if let Some(new) = change(old).filter(|new| !is_same(new, old)) {
            let is_usual = usual.is_some_and(|usual| is_same(usual, &new));
            self.fields.push((group, index, if is_usual { String::new() } else { new }));
        }
    }

    /// The same for a field that chooses among the numbers 0 to 3. Any other value stays, so the
    /// paths 4 and 5, which turn alternately or as if at random, are not mirrored: N has no path
    /// that makes their turns the other way round.
    fn choose(
        &mut self,
        group: Group,
        index: usize,
        usual: Option<&str>,
        choose: &dyn Fn(usize) -> usize,
    ) {
        self.change(group, index, usual, &|old| {
            Some(choose(whole_below(grammar::number_or_truth(old)?, 4)? as usize).to_string())
        });
    }

    fn place(&mut self, first: usize, keeps_its_cell: bool) {
        let Motion { flips, offset } = self.motion;
        for axis in (0..2).filter(|&axis| flips[axis] || offset[axis] != 0.0) {
            let at = self.object.place(first)[axis];
            let line = (at / CELL).round() * CELL;
            let stand_in = match keeps_its_cell && flips[axis] {
                // A drone starts in the middle of its cell, wherever in that it is written.
                _ if self.object.kind.is_drone() => Some(write::number(at)),
                true if at == line => Some(format!("{:.2}", at + HAIR)),
                true if (line - HAIR - at).abs() < 1e-9 => Some(write::number(line)),
                _ => None,
            };
            self.change(Base, first + axis, None, &|old| {
                sum(offset[axis], flips[axis], stand_in.as_deref().unwrap_or(old))
            });
        }
    }

    fn edge(&mut self) {
        let old = self.object.edge();
        let new = Edge::with_middle(self.motion.point(old.middle()), old.is_flat);
        for axis in (0..2).filter(|&axis| old.cell[axis].is_finite()) {
            self.change(Base, 4 + axis, None, &|index| {
                sum((new.cell[axis] - old.cell[axis]).round(), false, index)
            });
        }
    }

    fn facing(&mut self) {
        let (motion, kind) = (self.motion, self.object.kind);
        let own =
            |property| own_fields(kind).iter().position(|&it| it == property).unwrap_or_default();
        let negated = |is_negated: bool| move |old: &str| sum(0.0, is_negated, old);
        match kind {
            // A trigger always turns a platform clockwise, so only its first facing is mirrored.
            Kind::OneWay | Kind::Thwump => {
                self.choose(Base, 2, None, &|way| motion.direction(way, 0))
            }
            Kind::LaunchPad => (0..2)
                .for_each(|axis| self.change(Base, 2 + axis, None, &negated(motion.flips[axis]))),
            Kind::Guard => {
                // The floor and the ceiling come before the two walls. A guard with no spare value needs its own group.
                let usual = Some("0").filter(|_| self.object.count(Base) > 2);
                self.choose(Own, own(Property::Surface), usual, &|it| {
                    it ^ usize::from(motion.flips[usize::from(it < 2)])
                });
            }
            Kind::RotatingLaser => {
                let [angle, speed] = [Property::StartingAngle, Property::RotateSpeed];
                self.change(Own, own(angle), Some(&self.inherited(angle)), &|old| {
                    turned_angle(old, motion)
                });
                self.change(
                    Own,
                    own(speed),
                    Some(&self.inherited(speed)),
                    &negated(motion.swaps_hands()),
                );
            }
            Kind::TileDrone => {
                let pattern = squeeze(self.object.field(Own, own(Property::Tiles)).raw);
                self.text(
                    Own,
                    own(Property::Tiles),
                    pattern.chars().map(|it| tiles::turned(it, motion)).collect(),
                );
            }
            // Its box goes to the other side, and the words stay readable.
            Kind::TextDrone if motion.flips[0] => {
                self.change(Own, own(Property::XOffset), None, &negated(true));
                self.choose(Own, own(Property::Align), Some("0"), &|align| [2, 1, 0, 3][align]);
            }
            _ => {}
        }
    }

    /// The value that the object has unless it gives its own.
    fn inherited(&self, property: Property) -> String {
        let mods = Vec::from_iter(self.draft.object_mods());
        let value = form::inherited(&mods, self.object.owner(), property)
            .and_then(|entry| grammar::number_or_truth(&entry.value.trim()));
        write::number(value.or(self.object.kind.default(property)).unwrap_or_default())
    }

    fn path(&mut self) {
        let (motion, is_drone, path) =
            (self.motion, self.object.kind.is_drone(), self.object.path());
        let hand = |rule: usize| rule ^ usize::from(motion.swaps_hands());
        // On a circle, a direction only tells which way round it goes. With none, the speed's sign does.
        let is_given = |index| self.object.number(Path, index).is_some();
        let turns_by_speed = path == Some(CIRCLE) && !is_given(2) && is_given(3);
        let heading = |way| match path {
            Some(CIRCLE) if !turns_by_speed => hand(way),
            _ => motion.direction(way, 0),
        };
        if is_drone {
            self.choose(Base, 2, None, &hand);
            self.choose(Base, 5, None, &heading);
        }
        self.choose(Path, 1, None, &hand);
        if turns_by_speed {
            self.change(Path, 3, None, &|old| sum(0.0, motion.swaps_hands(), old));
        } else if self.object.number(Path, 2).is_some() {
            self.choose(Path, 2, None, &heading);
        } else if !is_drone && path.is_some_and(|path| path < BY_LETTERS || path == CIRCLE) {
            self.choose(Path, 2, Some("0"), &heading);
        }

        let route = squeeze(self.object.field(Path, 0).raw);
        match path {
            Some(BY_LETTERS) => {
                let turn = |letter| {
                    LETTERS
                        .iter()
                        .position(|&it| it == letter)
                        .map_or(letter, |way| LETTERS[motion.direction(way, 0)])
                };
                self.text(Path, 0, route.chars().map(turn).collect());
            }
            Some(BY_POINTS) => {
                let point = |text: &str| {
                    grammar::point(text)
                        .map_or(text.into(), |it| write::points(&[motion.point(it)]))
                };
                self.text(Path, 0, Vec::from_iter(route.split(':').map(point)).join(":"));
            }
            Some(CIRCLE) => self.change(Path, 4, Some("0"), &|old| turned_angle(old, motion)),
            _ => {}
        }
    }
}

fn turned_angle(degrees: &str, motion: Motion) -> Option<String> {
    // A half turn goes back and forth, so that a second one gives the first angle again.
    let is_late = grammar::number(degrees)?.rem_euclid(360.0) >= 180.0;
    let half_turn = if is_late && motion.flips[1] { -180.0 } else { 180.0 };
    sum(if motion.flips[0] { half_turn } else { 0.0 }, motion.swaps_hands(), degrees)
}

/// A `whole` number plus or minus a written one. It works on the digits, as a double would be rounded,
/// and then a second mirror would not undo the first.
fn sum(whole: f64, subtracts: bool, number: &str) -> Option<String> {
    let number = squeeze(number);
    let (units, fraction) = number.split_once('.').unwrap_or((&number, ""));
    let exact = || {
        let unit = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
        let digits = [units, fraction].concat().parse::<i128>().ok()?;
        let sum = (whole as i128).checked_mul(unit)?.checked_add(if subtracts {
            digits.checked_neg()?
        } else {
            digits
        })?;
        let digits = format!("{:01$}", sum.unsigned_abs(), fraction.len() + 1);
        let (units, fraction) = digits.split_at(digits.len() - fraction.len());
        Some(
            [
                if sum < 0 { "-" } else { "" },
                units,
                if fraction.is_empty() { "" } else { "." },
                fraction,
            ]
            .concat(),
        )
    };
    let rounded =
        || grammar::number(&number).map(|it| if subtracts { whole - it } else { whole + it });
    exact().or_else(|| rounded().filter(|it| it.is_finite()).map(write::number))
}

/// The text of an object after a motion.
pub(super) fn image(draft: &mut Draft, id: EntryId, motion: Motion) -> String {
    let original = draft.entry(id).text.raw.to_owned();
    apply(draft, id, motion, &|_| true);
    let image = draft.entry(id).text.raw.to_owned();
    draft.replace(id, original);
    image
}
