//! Selections in all three games: moving, mirroring, copying, pasting and deleting. And symmetry.

mod properties;
mod surroundings;

use mapc::edit::{self, Area, Change, Flips, Point, Selection, Stroke};
use mapc::{Format, Source, TextEdit};

use crate::nreality::{build, codes, expand};

const ACROSS: Flips = [true, false];
const DOWN: Flips = [false, true];
const STRAIGHT: Flips = [false; 2];

/// A level's text and what is selected in it, as an editor holds them.
#[derive(Clone, Debug)]
struct Desk {
    text: String,
    selection: Selection,
    note: Option<String>,
}

impl Desk {
    fn new(text: &str) -> Desk {
        Desk { text: expand(text), selection: Selection::default(), note: None }
    }

    fn source(&self) -> Source {
        Source::new("", &*self.text)
    }

    fn try_change(&self, change: Change) -> Result<Desk, String> {
        let source = self.source();
        let edited = edit::apply(&source, 0, &change).map_err(|refusal| refusal.to_string())?;
        let text = TextEdit::apply(&edited.edits, source.text()).unwrap();
        Ok(Desk { text, selection: edited.selection.unwrap_or_default(), note: edited.note })
    }

    #[track_caller]
    fn change(&self, change: Change) -> Desk {
        self.try_change(change).unwrap()
    }

    fn select(&self, corners: impl Into<Option<Area>>) -> Desk {
        self.change(Change::Select { corners: corners.into(), onto: None })
    }

    fn toggle(&self, thing: &str) -> Desk {
        self.change(Change::Toggle { selection: self.selection.clone(), thing: thing.into() })
    }

    fn transform(&self, flips: Flips, by: Point) -> Result<Desk, String> {
        self.try_change(Change::Transform {
            selection: self.selection.clone(),
            flips,
            by,
            step: 6.0,
        })
    }

    /// The selection does not float afterwards, so that a second mirror has to read what the first wrote.
    fn mirror(&self, flips: Flips) -> Desk {
        let mut desk = self.transform(flips, [0.0; 2]).unwrap();
        desk.selection.floating = None;
        desk
    }

    fn shift(&self, by: Point) -> Desk {
        self.transform(STRAIGHT, by).unwrap()
    }

    fn delete(&self) -> Desk {
        self.change(Change::Delete { selection: self.selection.clone() })
    }

    fn copy(&self) -> String {
        edit::copy(&self.source(), 0, &self.selection).unwrap()
    }

    fn paste(&self, clip: &str, at: impl Into<Option<Point>>) -> Result<Desk, String> {
        self.try_change(Change::Paste {
            clip: clip.into(),
            flips: STRAIGHT,
            at: at.into(),
            step: 6.0,
        })
    }

    fn symmetric(&self, flips: Flips, change: Change) -> Desk {
        self.change(Change::Symmetric { flips, change: Box::new(change) })
    }

    /// What follows an N level's tiles.
    fn objects(&self) -> &str {
        self.text.split_once('|').unwrap().1
    }

    /// The top left of an N level's tiles, row by row.
    fn tiles(&self, columns: usize, rows: usize) -> Vec<String> {
        let row = |row| {
            (0..columns)
                .map(|column| &self.text[column * 23 + row..][..1])
                .collect::<String>()
                .replace('0', ".")
        };
        (0..rows).map(row).collect()
    }
}

fn place(tool: &str, points: &[Point]) -> Change {
    Change::Place { tool: tool.into(), points: points.into() }
}

fn paint(tool: &str, stroke: Stroke) -> Change {
    Change::Paint { tool: tool.into(), stroke }
}

#[test]
fn a_mirror_turns_each_kind_of_object() {
    // Each object, its image from left to right, and its image from top to bottom.
    let objects = [
        ["0^100.25, 200", "0^691.75, 200", "0^100.25, 400"],
        ["2^100,200,0.6,-0.8", "2^692,200,-0.6,-0.8", "2^100,400,0.6,0.8"],
        ["7^100,200,0", "7^692,200,2", "7^100,400,0"],
        ["8^100,200,1", "8^692,200,1", "8^100,400,3"],
        ["4^100,570,1", "4^692,570,1", "4^100,30,1^1"],
        ["4^30,200,1^2,4", "4^762,200,1^3,4", "4^30,400,1^2,4"],
        // On a cell's line, what is set up by its cell stays in the mirrored one.
        ["4^300,552,1", "4^492,552,1", "4^300,47.99,1^1"],
        ["8^24,200,0", "8^767.99,200,2", "8^24,400,0"],
        ["0^120,120^^^,2,0,2", "0^671.99,120^^^,3,2,2", "0^120,479.99^^^,3,0,2"],
        ["11^120,120,240,48^^^,10", "11^672,120,551.99,48^^^,10", "11^120,480,240,551.99^^^,10"],
        ["0^120,120", "0^672,120", "0^120,480"],
        ["6^108,204,0,0,0,0", "6^684,204,1,0,0,2", "6^108,396,1,0,0,0"],
        ["6^108,204,3,1,0,1", "6^684,204,2,1,0,1", "6^108,396,2,1,0,3"],
        ["9^60,60,0,0,4,8,1,-1,0", "9^732,60,0,0,29,8,1,-1,0", "9^60,540,0,0,4,16,1,-1,0"],
        ["9^108,204,1,0,4,8,0,0,0", "9^684,204,1,0,28,8,0,0,0", "9^108,396,1,0,4,15,0,0,0"],
        ["11^100,200,300,400", "11^692,200,492,400", "11^100,400,300,200"],
        ["0^100,200^^^RRDLLUX", "0^692,200^^^LLDRRUX", "0^100,400^^^RRULLDX"],
        ["0^100,200^^^50.60:100.200", "0^692,200^^^742.60:692.200", "0^100,400^^^50.540:100.400"],
        ["0^100,200^^^,7,,2,30,60", "0^692,200^^^,7,,-2,150,60", "0^100,400^^^,7,,-2,-30,60"],
        ["0^100,200^^^,7,0,2,,60", "0^692,200^^^,7,1,2,180,60", "0^100,400^^^,7,1,2,,60"],
        ["0^100,200^^^,0,0", "0^692,200^^^,1,2", "0^100,400^^^,1,0"],
        ["6^108,204,4,1,1,1^10", "6^684,204,4,1,1,1^170,-0.5", "6^108,396,4,1,1,3^-10,-0.5"],
        ["6^108,204,4,0,122,1^,,2O", "6^684,204,4,0,122,1^,,3Q", "6^108,396,4,0,122,3^,,5O"],
        ["6^108,204,4,0,201,1^Hi,5", "6^684,204,4,0,201,1^Hi,-5,,2", "6^108,396,4,0,201,3^Hi,5"],
        ["||||||0^48.48:96.120^a", "||||||0^744.48:696.120^a", "||||||0^48.552:96.480^a"],
    ];
    for [object, across, down] in objects {
        let all = Desk::new(&format!("TILES|5^396,300!{object}")).select(None);
        for (flips, image) in [(ACROSS, across), (DOWN, down)] {
            assert_eq!(all.mirror(flips).objects(), format!("5^396,300!{image}"));
            assert_eq!(all.mirror(flips).mirror(flips).text, all.text);
        }
    }
}

#[test]
fn an_area_moves_with_its_tiles_and_stops_at_the_edge() {
    let level = Desk::new("TILES|5^300,300!0^30,30!11^60,40,500,500");
    let area = level
        .change(paint("tile 2", Stroke::Line([0, 0], [0, 1])))
        .select([[70.0, 70.0], [-50.0, 30.0]]);
    assert_eq!(area.selection.area, Some([[24.0, 24.0], [72.0, 72.0]]));
    let moved = area.shift([30.0, -100.0]);
    assert_eq!(moved.tiles(3, 2), [".2.", ".2."]);
    // The exit's switch is outside the area, and stays.
    assert_eq!(moved.objects(), "5^300,300!0^54,30!11^84,40,500,500");
    assert_eq!(moved.mirror(ACROSS).tiles(3, 2), ["..3", "..3"]);
    assert_eq!(area.shift([1e300, 1e9]).selection.area, Some([[720.0, 528.0], [768.0, 576.0]]));
    assert_eq!(area.delete().text, expand("TILES|5^300,300"));
}

#[test]
fn things_move_by_the_snap_unless_one_keeps_to_cells() {
    let level = Desk::new("TILES|0^100,100!12^130,100!6^108,204,2,0,0,0");
    let two = level.toggle("object 0").toggle("object 1");
    assert_eq!(two.shift([13.0, 0.0]).objects(), "0^112,100!12^142,100!6^108,204,2,0,0,0");
    assert_eq!(two.mirror(ACROSS).objects(), "0^130,100!12^100,100!6^108,204,2,0,0,0");
    let other = two.toggle("object 1").toggle("object 2");
    assert_eq!(other.shift([13.0, 0.0]).objects(), "0^124,100!12^130,100!6^132,204,2,0,0,0");
    assert_eq!(level.transform(ACROSS, [0.0; 2]).unwrap_err(), "select something first");
}

#[test]
fn a_pasted_copy_has_its_own_triggers() {
    let wired = "9^60,60,0,0,3,2,1,0,0^1.far!12^60,84^^1,1!12^84,84^^1,2";
    let rest = "9^600,60,0,0,20,2,1,0,0^2!12^600,84^^1,far";
    let level = Desk::new(&format!("TILES|CAST!{wired}!{rest}||||15,r,8"));
    let clip = level.select([[48.0, 48.0], [96.0, 96.0]]).copy();
    let twice = level.paste(&clip, [312.0, 72.0]).unwrap().paste(&clip, [72.0, 312.0]).unwrap();
    // The wires that led out of the area are not copied, and nothing waits for them.
    let copies = "9^300,60,0,0,13,2,1,0,0^3!12^300,84^^1,3!12^324,84!9^60,300,0,0,3,12,1,0,0^4!12^60,324^^1,4!12^84,324";
    assert_eq!(twice.text, expand(&format!("TILES|CAST!{wired}!{rest}!{copies}||||15,r,8")));
    assert_eq!(codes(&build(&twice.text)), [""; 0]);

    // Mods come along, unless they would change what is there.
    let into = |text| Desk::new(text).paste(&clip, None).unwrap().text;
    assert!(into("TILES|CAST").ends_with("||||15,r,8"));
    assert!(into("TILES|CAST!12^500,500").ends_with("!12^84,84"));
}

#[test]
fn a_pasted_ninja_is_moved_and_a_far_switch_stays_on_the_map() {
    let level = Desk::new("TILES|5^36,36!11^60,36,700,500");
    let pasted = level.paste(&level.select([[24.0; 2], [72.0; 2]]).copy(), [9e9, 48.0]).unwrap();
    assert_eq!(pasted.objects(), "5^732,36!11^60,36,700,500!11^756,36,700,500");
}

#[test]
fn what_is_not_a_clip_of_this_game_is_refused() {
    let cave = Desk::new(&edit::blank(Format::Emdl));
    let (level, clip) = (Desk::new("TILES|CAST"), cave.select(None).copy());
    assert_eq!(
        level.paste(&clip, None).unwrap_err(),
        "a part of a cave cannot be pasted into an N level"
    );
    assert!(cave.paste("hello", None).unwrap_err().contains("no part of a level"));
    for damaged in [clip[..40].into(), clip.replace("::", ":"), clip.replace("31.0", "9e9")] {
        assert!(cave.paste(&damaged, None).unwrap_err().contains("damaged"), "{damaged}");
    }
}

#[test]
fn a_caves_statements_move_with_their_comments() {
    let cave = Desk::new(
        "line steel (2,2)(2,5); # roof\nput tomato_left (3,2);\nput player (3,4);\nput exit (9,9);\n",
    );
    let area = cave.select([[2.0, 2.0], [6.0, 4.0]]);
    let moved = "line steel (12,2)(12,5); # roof\nput tomato_right (13,5);\nput player (13,3);\nput exit (9,9);\n";
    assert_eq!(area.transform(ACROSS, [0.0, 10.0]).unwrap().text, moved);
    assert_eq!(area.delete().text, "# roof\nput player (3,4);\nput exit (9,9);\n");
    assert_eq!(
        area.transform(STRAIGHT, [5.0, 6.0]).unwrap_err(),
        "the player would land on the exit"
    );
    let pasted = cave.paste(&area.toggle("player").copy(), [22.0, 3.0]).unwrap().text;
    assert!(
        pasted.contains("line steel (2,20)(2,23);\nput tomato_left (3,20);\nput player (3,4);"),
        "{pasted}"
    );
}

#[test]
fn a_dungeons_doors_and_start_turn_in_a_mirror() {
    let text = "<l,0,0,1>\n<u,0,0,key> # mine\n<d,0,0,1,1, 1,0,3,0>\n<r,0,0,1,key>\n<p,1,0,A hall>\n<w,1,0,,Won>\n";
    let all = Desk::new(text).select(None);
    let image = "<l,1,0,3>\n<u,1,0,key> # mine\n<d,1,0,3,1, 0,0,1,0>\n<r,1,0,3,key>\n<p,0,0,A hall>\n<w,0,0,,Won>\n";
    assert_eq!(all.mirror(ACROSS).text, image);
    assert_eq!(all.delete().text, "<l,0,0,1>\n<u> # mine\n<d>\n");
    // A room that is picked by itself takes along what is in it.
    let hall = Desk::new(text).toggle("room 1,0").shift([0.0, 1.0]).text;
    assert!(hall.ends_with("<r,0,0,1,key>\n<p,1,1,A hall>\n<w,1,1,,Won>\n"), "{hall}");
}

#[test]
fn symmetry_gives_each_object_twins_that_follow_it() {
    let both = [true; 2];
    let level = Desk::new("TILES|5^36,36").symmetric(both, place("ninja", &[[60.0, 60.0]]));
    let gold = level.symmetric(both, place("gold", &[[100.0, 100.0]]));
    assert_eq!(gold.objects(), "5^60,60!0^100,100!0^692,100!0^100,500!0^692,500");
    let drag = Change::Move { thing: "object 2".into(), handle: 0, to: [600.0, 50.0] };
    assert_eq!(
        gold.symmetric(both, drag).objects(),
        "5^60,60!0^192,50!0^600,50!0^192,550!0^600,550"
    );
    let removal = Change::Remove { thing: "object 4".into(), handle: None };
    assert_eq!(gold.symmetric(ACROSS, removal).objects(), "5^60,60!0^100,100!0^692,100");
    let on_the_line = level.symmetric(both, place("gold", &[[396.0, 100.0]]));
    assert_eq!(on_the_line.objects(), "5^60,60!0^396,100!0^396,500");
}

#[test]
fn what_is_drawn_with_symmetry_is_its_own_mirror_image() {
    let strokes = [
        ("TILES|5^396,300", paint("tile >", Stroke::Line([1, 1], [9, 4]))),
        ("TILES|5^396,300", place("locked door", &[[96.0, 108.0], [60.0, 60.0]])),
        ("put steel (16,16);", paint("tomato_left", Stroke::Rectangle([2, 2], [4, 5]))),
        ("<l,0,0>", place("room", &[[0.0, 0.0], [2.0, 0.0], [2.0, 1.0]])),
    ];
    for (text, change) in strokes {
        let before = Desk::new(text.replace("steel", "grass").as_str());
        let drawn = before.symmetric(ACROSS, change.clone());
        assert_ne!(drawn.text, before.change(change).text);
        let picture = |desk: &Desk| {
            let design = edit::describe(&desk.source(), 0).unwrap();
            let mut shapes = Vec::from_iter(
                design
                    .things
                    .iter()
                    .filter(|it| it.id != "start")
                    .map(|it| format!("{:?}", it.shapes)),
            );
            shapes.sort();
            (
                shapes,
                design
                    .grid
                    .map(|_| desk.select(None).copy().split("things").next().map(String::from)),
            )
        };
        assert_eq!(picture(&drawn.select(None).mirror(ACROSS)), picture(&drawn));
    }
}

#[test]
fn the_smoothing_brush_fills_steps_and_rounds_corners() {
    let rough = [
        "............",
        "............",
        "1......11...",
        "11.....11...",
        "111.........",
        "11111111....",
        "11111111....",
    ];
    let mut desk = Desk::new("TILES|CAST");
    for (row, line) in rough.iter().enumerate() {
        for (column, _) in line.match_indices('1') {
            desk = desk.change(paint("tile 1", Stroke::Pencil(vec![[column, row]])));
        }
    }
    let brush = || paint("smooth", Stroke::Rectangle([0, 2], [10, 6]));
    let smooth = [
        "............",
        "2...........",
        "12.....;:...",
        "112....<=...",
        "111B>.......",
        "1111111:....",
        "1111111=....",
    ];
    assert_eq!(desk.change(brush()).tiles(12, 7), smooth);
    assert_eq!(desk.change(brush()).change(brush()).text, desk.change(brush()).text);
}
