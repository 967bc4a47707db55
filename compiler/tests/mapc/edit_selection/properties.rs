//! What holds for any selection, in random levels and in real ones.

use std::collections::BTreeSet;

use mapc::edit::{self, Area, Change, Gesture, Point, Stroke};
use mapc::{Format, Source};
use mapc_spec::tile::CaveTile;
use mapc_spec::{Event, Identity, Kind, Op, Program, Property, Rules};
use mapc_testing::{corpus, seeded};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::{ACROSS, DOWN, Desk, paint, place};

impl Desk {
    fn program(&self) -> Option<Program> {
        mapc_testing::build(self.source(), false).level(0).ok()
    }

    /// A path with no direction sets off to the right, and two mirrors write that out. As the
    /// identity tells those apart, a level with paths is also described without it.
    fn meaning(&self) -> (Identity, Option<String>) {
        let program = self.program().expect(&self.text);
        let scene = program.scene();
        let lacks_heading = |it: &mapc_spec::Entity| {
            let is_steered =
                |route| matches!(program.route(route)[0], Op::Patrol { .. } | Op::Orbit { .. });
            it.route.is_some_and(is_steered)
                && !it.kind.is_drone()
                && it.own(Property::Heading).is_none_or(|it| it.number() == Some(0.0))
        };
        let words = || format!("{:?} {:?}", scene.tiles, entities(&program, [0.0; 2]));
        (Identity::of(&program), scene.entities.iter().any(lacks_heading).then(words))
    }

    /// The point that lies so far across the level and down it, from 0 to 1.
    fn point(&self, share: Point) -> Point {
        let [least, most] = edit::describe(&self.source(), 0).unwrap().bounds;
        [0, 1].map(|axis| least[axis] + share[axis] * (most[axis] - least[axis]))
    }
}

fn share() -> impl Strategy<Value = Point> {
    [0.0..1.0, 0.0..1.0]
}

fn mirroring_twice_gives_the_same_level(level: &Desk, corners: Area) {
    let corners = corners.map(|share| level.point(share));
    let things =
        level.change(Change::Select { corners: Some(corners), onto: Some(Default::default()) });
    let (identity, words) = level.meaning();
    let is_n = level.source().format() == Ok(Format::Nreality);
    // In the other games, things that move without their area may land on others and replace them.
    let things = Some(things).filter(|it| is_n && !it.selection.things.is_empty());
    let area = level.select(corners);
    // While it floats, that holds to the letter.
    if let Ok(moved) = area.transform([true; 2], [0.0; 2]) {
        let back = moved.transform([true; 2], [0.0; 2]).unwrap();
        assert_eq!(back.text, area.shift([0.0; 2]).text);
    }
    // A door at the edge of some rooms may find a room to lead to in one mirror, and none in the other.
    let area = Some(area).filter(|_| level.source().format() != Ok(Format::Dungeon));
    let selections = [Some(level.select(None)), area, things];
    for (selected, flips) in selections
        .iter()
        .flatten()
        .zip([ACROSS, [true; 2], DOWN].into_iter().cycle().skip(level.text.len() % 3))
    {
        let twice = selected.mirror(flips).mirror(flips);
        let (new_identity, new_words) = twice.meaning();
        assert!(
            new_identity == identity || (words.is_some() && new_words == words),
            "{flips:?} {:?}\n{}\n{}",
            selected.selection,
            level.text,
            twice.text
        );
    }
}

/// Each entity in words, as it would be if it were moved `by` so much. What it triggers is told by
/// the places of those things, so that their order does not matter.
fn entities(program: &Program, [right, down]: Point) -> Vec<(Kind, Point, String)> {
    let (scene, cell) =
        (program.scene(), if program.rules() == Rules::Platform { 24.0 } else { 1.0 });
    let place = |index: usize| {
        [scene.entities[index].x + right, scene.entities[index].y + down]
            .map(|at| (at * 1e6).round() / 1e6 + 0.0)
    };
    let describe = |(index, entity): (usize, &mapc_spec::Entity)| {
        let mut words = String::new();
        for (property, _) in entity.kind.properties().filter(|it| it.0 != Property::Icon) {
            let shift = match property {
                Property::OtherX => right,
                Property::OtherY => down,
                Property::Column => right / cell,
                Property::Row => down / cell,
                _ => 0.0,
            };
            match scene.number(entity, property).or((property == Property::Heading).then_some(0.0))
            {
                Some(number) => words += &format!("{property:?} {:.6} ", number + shift),
                None => words += &format!("{:?} ", scene.value(entity, property)),
            }
        }
        for op in entity.route.iter().flat_map(|&route| program.route(route)) {
            words += &match *op {
                Op::GoTo { x, y } => format!("{:?}", [f64::from(x) + right, f64::from(y) + down]),
                ref op => format!("{op:?}"),
            };
        }
        for op in entity.handler(Event::Fire).iter().flat_map(|&handler| program.handler(handler)) {
            let op = format!("{op:?}");
            let target = op
                .matches(char::is_numeric)
                .collect::<String>()
                .parse()
                .ok()
                .filter(|_| cell > 1.0)
                .map(place);
            words += &format!("{}{target:?}", op.replace(char::is_numeric, ""));
        }
        (entity.kind, place(index), words)
    };
    scene.entities.iter().enumerate().map(describe).collect()
}

/// The selection is cut out of its level by deleting all else. Pasted into an empty level, it must
/// compile to what that leaves.
fn a_pasted_copy_is_the_same_things_moved(level: &Desk, corners: Area, at: Point) {
    let format = level.source().format().unwrap();
    let mut selected = level.select(corners.map(|share| level.point(share)));
    let area @ [least, most] = selected.selection.area.unwrap();
    let inside =
        |point: Point| (0..2).all(|axis| (least[axis]..=most[axis]).contains(&point[axis]));
    let things = edit::describe(&level.source(), 0).unwrap().things;
    if format == Format::Nreality {
        // A door whose switch is elsewhere has a test of its own. A gate would reach the spare ninja.
        let is_apart = |handle: &edit::Handle| {
            ["Door", "Switch"].contains(&&*handle.label) && !inside(handle.at)
        };
        let left_out = things.iter().filter(|it| {
            it.handles.iter().any(is_apart) || it.label == "Ninja" || it.label == "Gate"
        });
        left_out.for_each(|thing| selected.selection.things.retain(|id| *id != thing.id));
    }
    let blank = Desk::new(match format {
        Format::Nreality => "TILES|5^396,300",
        Format::Emdl => "put player (1,1); put exit (30,30);",
        _ => "<l,0,0>",
    });
    let pasted = match blank.paste(&selected.copy(), level.point(at)) {
        Err(refusal) if level.text.contains("1000000") => {
            return assert!(refusal.contains("beyond room"));
        }
        pasted => pasted.unwrap(),
    };
    let to = pasted.selection.area.unwrap()[0];
    let (by, copy) =
        ([0, 1].map(|axis| to[axis] - least[axis]), pasted.program().expect(&pasted.text));
    let context = format!("{area:?} by {by:?}\n{}\n{}", level.text, pasted.text);

    let (original, canvas) = (level.program().unwrap(), copy.rules().canvas());
    let side = if format == Format::Nreality { 24.0 } else { 1.0 };
    let is_unique = |tile: u8| {
        format == Format::Emdl
            && [CaveTile::Player, CaveTile::Exit].map(|it| it as u8).contains(&tile)
    };
    for (index, &tile) in original.scene().tiles.iter().enumerate() {
        let middle =
            [index % canvas.width, index / canvas.width].map(|at| (at as f64 + 0.5) * side);
        if inside(middle) && format != Format::Dungeon {
            let [column, row] = [0, 1].map(|axis| ((middle[axis] + by[axis]) / side) as usize);
            let there = copy.scene().tiles[row * canvas.width + column];
            assert!(there == tile || is_unique(there), "{middle:?} in {context}");
        }
    }

    let mut others = level.clone();
    others.selection.things = things
        .into_iter()
        .map(|it| it.id)
        .filter(|id| !selected.selection.things.contains(id))
        .collect();
    if format == Format::Nreality {
        let ninja = others.delete().change(place("ninja", &[[396.0, 300.0]]));
        let [wanted, found] =
            [(&ninja.program().unwrap(), by), (&copy, [0.0; 2])].map(|(program, by)| {
                // An area that has nothing left to trigger is deleted with the others, and yet is copied.
                let is_compared = |it: &(Kind, _, String)| {
                    it.0 != Kind::Ninja && (it.0 != Kind::Area || it.2.ends_with("])"))
                };
                Vec::from_iter(entities(program, by).into_iter().filter(is_compared))
            });
        assert_eq!(found, wanted, "{context}");
    } else if format == Format::Dungeon {
        let near = |[x, y]: Point| inside([x - by[0], y - by[1]]);
        let [wanted, found] = [(&original, by), (&copy, [0.0; 2])].map(|(program, by)| {
            // The usual start has no entity, and what is carried is in no room. The ways out of the outermost
            // rooms have a test of their own.
            let is_compared = |(kind, [x, y], words): &(Kind, Point, String)| {
                let is_inner = [-1.0, 1.0].iter().all(|step| near([x + step, y + step]));
                near([*x, *y])
                    && !words.contains("Carried 1")
                    && *kind != Kind::Player
                    && (is_inner || ![Kind::Side, Kind::Room].contains(kind))
            };
            BTreeSet::from_iter(
                entities(program, by).into_iter().filter(is_compared).map(|it| format!("{it:?}")),
            )
        });
        assert_eq!(found, wanted, "{context}");
    }
}

/// A level that is drawn with random tools.
fn drawn(format: Format) -> impl Strategy<Value = Desk> {
    let tools = edit::tools(format);
    let uses =
        prop::collection::vec((0..tools.len(), share(), share(), 0..12usize, 0..12usize), 25);
    uses.prop_map(move |uses| {
        let mut desk = Desk::new(&edit::blank(format));
        desk = desk.try_change(place("ninja", &[[60.0, 60.0]])).unwrap_or(desk);
        for (tool, from, to, one, other) in uses {
            let (edit::Tool { id: tool, gesture, .. }, points) =
                (tools[tool].clone(), [from, to].map(|it| desk.point(it)));
            let [from, to] = [from, to].map(|share| share.map(|it| (it * 31.0) as usize));
            let [thing, other] = [one, other].map(|index| format!("object {index}"));
            let change = match gesture {
                Gesture::Paint if one % 2 == 0 => paint(&tool, Stroke::Line(from, to)),
                Gesture::Paint => paint(&tool, Stroke::Rectangle(from, to)),
                Gesture::Route => Change::Route { tool, thing, points: points.into() },
                Gesture::Connect => Change::Connect {
                    tool,
                    from: if one < 6 { "area 0".into() } else { thing },
                    to: other,
                },
                _ => place(&tool, &points),
            };
            desk = desk.try_change(change).unwrap_or(desk);
        }
        desk
    })
}

fn level() -> impl Strategy<Value = Desk> {
    let written = mapc_testing::dungeon::random::plain_dungeon().prop_map(|text| Desk::new(&text));
    prop_oneof![drawn(Format::Emdl), drawn(Format::Nreality), drawn(Format::Dungeon), written]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn in_random_levels(level in level(), corners in [share(), share()], at in share()) {
        prop_assume!(level.program().is_some());
        mirroring_twice_gives_the_same_level(&level, corners);
        a_pasted_copy_is_the_same_things_moved(&level, corners, at);
    }
}

/// Checks at most `most` levels of each file, evenly spread. Huge ones would make the test slow.
fn check_files(paths: impl IntoIterator<Item = std::path::PathBuf>, most: usize) -> usize {
    let (mut runner, mut checked) = (TestRunner::deterministic(), 0);
    for path in BTreeSet::from_iter(paths) {
        let source = Source::new(&path, std::fs::read(&path).unwrap());
        let spans = edit::levels(&source);
        for span in spans.iter().step_by(spans.len().div_ceil(most).max(1)) {
            let level = Desk { text: source.text()[span.clone()].into(), ..Desk::new("") };
            let is_changeable = span.len() < 20_000
                && level.program().is_some()
                && level.select(None).transform([false; 2], [0.0; 2]).is_ok();
            if is_changeable {
                let [one, other, at] =
                    [share(), share(), share()].new_tree(&mut runner).unwrap().current();
                mirroring_twice_gives_the_same_level(&level, [one, other]);
                a_pasted_copy_is_the_same_things_moved(&level, [one, other], at);
                a_pasted_copy_is_the_same_things_moved(&level, [[0.0; 2], [1.0; 2]], at);
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn in_real_levels() {
    let Some(folder) = corpus("") else { return };
    let files =
        |part: &str| folder.join(part).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found =
        files("nreality/found").filter(|path| path.extension().is_some_and(|it| it == "txt"));
    let every_third = |part| BTreeSet::from_iter(files(part)).into_iter().step_by(3);
    let counts = [
        check_files([folder.join("n/levels.txt")], 6),
        check_files([folder.join("nreality/examples.txt")], 100),
        check_files(found, 2),
        check_files(every_third("cave/maps"), 1),
        check_files(every_third("dungeon/dungeons"), 1),
    ];
    assert!(counts.iter().all(|&count| count >= 3), "{counts:?}");
}
