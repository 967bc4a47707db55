//! What a move, a paste or a deletion must leave as it is.

use mapc::edit::{Change, Stroke};
use mapc_spec::{Kind, Property};

use super::{ACROSS, Desk, paint, place};
use crate::nreality::build;

const CORRIDOR: &str =
    "<l,0,0,1> # here\n<u,1,0,cup>\n<d,0,0,1,1, 1,0,3,0, 1,0,1,0, 2,0,3,0>\n<r,0,0,1,key>\n";

#[test]
fn what_a_selection_passes_over_comes_back() {
    let level = Desk::new("TILES|CAST!0^30,30")
        .change(paint("tile 2", Stroke::Pencil(vec![[0, 0]])))
        .change(paint("tile 1", Stroke::Line([3, 0], [3, 1])));
    let area = level.select([[25.0, 25.0], [70.0, 40.0]]);
    let on_wall = area.shift([48.0, 0.0]);
    assert_eq!(on_wall.tiles(6, 2), ["..2...", "...1.."]);
    assert_eq!(on_wall.shift([-48.0, 0.0]).text, level.text);
    assert_eq!(on_wall.delete().tiles(6, 2), ["...1..", "...1.."]);
    let mirrored = on_wall.transform(ACROSS, [0.0; 2]).unwrap();
    let selection = mirrored.selection.clone();
    let beyond = mirrored.change(Change::Nudge { selection, by: [2.0, 0.0], step: 6.0 });
    assert_eq!(beyond.tiles(6, 2), ["...1.3", "...1.."]);
    assert!(beyond.objects().ends_with("!0^162,30"), "{}", beyond.objects());

    let pasted = level.paste(&area.copy(), [96.0, 36.0]).unwrap();
    assert_eq!(pasted.shift([48.0, 0.0]).tiles(6, 2), ["2..12.", "...1.."]);
    assert_eq!(pasted.delete().text, level.text);

    // Any other change of the level puts it down for good.
    let painted = on_wall.change(paint("tile 1", Stroke::Pencil(vec![[5, 1]])));
    let painted = Desk { selection: on_wall.selection, ..painted };
    assert_eq!(painted.shift([-48.0, 0.0]).tiles(6, 2), ["2.....", "...1.1"]);
}

#[test]
fn a_cave_keeps_its_words_and_what_was_passed_over() {
    let cave = Desk::new(
        "put peperon (2,2);\nline steel (1,6)(5,6);\nput player (9,9);\nput exit (9,12);\n",
    );
    let on_wall = cave.select([[2.0, 2.0], [4.0, 4.0]]).shift([4.0, 0.0]);
    assert_eq!(on_wall.shift([4.0, 0.0]).text, cave.text.replace("(2,2)", "(2,10)"));
    assert_eq!(on_wall.shift([-4.0, 0.0]).text, cave.text);
}

#[test]
fn a_thing_on_a_line_is_selected_with_its_cell() {
    let level = Desk::new("TILES|8^48,36,0!8^72,36,0");
    let cell = level.select([[50.0, 30.0], [60.0, 40.0]]);
    assert_eq!(cell.mirror(ACROSS).objects(), "8^71.99,36,2!8^72,36,0");
    assert_eq!(level.toggle("object 0").mirror(ACROSS).objects(), "8^71.99,36,2!8^72,36,0");
}

#[test]
fn a_copy_keeps_its_values_and_changes_nothing_else() {
    let source = "TILES|CAST!6^300,300,2,0,0,0!4^324,300,1||||0,speed,3;0,r,5||0^240.240:360.360";
    let clip = Desk::new(source).select([[240.0; 2], [360.0; 2]]).copy();
    let pasted = Desk::new("TILES|CAST!6^108,108,2,0,0,0").paste(&clip, None).unwrap();
    assert!(pasted.text.ends_with("!6^108,108,2,0,0,0!6^300,300,2,0,0,0^3!4^324,300,1"));
    assert_eq!(
        pasted.note.unwrap(),
        "Left out, so as not to change the rest of the level: `0,r,5`, the gate of each zap drone."
    );
    let program = build(&pasted.text).level(0).unwrap();
    let scene = program.scene();
    let drones = scene.entities.iter().filter(|it| it.kind == Kind::ZapDrone);
    let speeds = Vec::from_iter(drones.map(|it| scene.number(it, Property::Speed)));
    assert_eq!(speeds, [None, Some(3.0)]);

    let fresh = Desk::new("TILES|CAST").paste(&clip, None).unwrap();
    assert_eq!((fresh.text, fresh.note), (Desk::new(source).text, None));
    let modded =
        Desk::new("TILES|CAST!4^60,60,1||||7,alwaysChase,1;7,r,9").paste(&clip, None).unwrap();
    assert!(modded.text.contains("!4^324,300,1^,,0|"), "{}", modded.objects());
    assert_eq!(modded.note.unwrap(), "The copy takes on this level's mods: `7,r,9`.");
}

#[test]
fn the_half_of_an_exit_that_is_outside_the_area_stays() {
    let level = Desk::new("TILES|5^36,36!11^500,500,100,100");
    let switch = level.select([[96.0; 2], [120.0; 2]]);
    assert_eq!(switch.delete().text, level.text);
    assert_eq!(level.toggle("object 1").delete().objects(), "5^36,36");
    let pasted = level.paste(&switch.copy(), [156.0, 108.0]).unwrap();
    assert!(pasted.objects().ends_with("!11^500,500,148,100"), "{}", pasted.objects());
}

#[test]
fn a_clip_from_far_off_the_map_is_refused() {
    let level = Desk::new("TILES|5^36,36!0^100,200");
    let clip = level.toggle("object 1").copy();
    for far in [clip.replace("100.0", "1e308"), clip.replace("0^100", "0^1e308")] {
        assert!(level.paste(&far, [300.0; 2]).unwrap_err().contains("damaged"), "{far}");
    }
}

#[test]
fn only_twins_are_erased_together_and_they_merge_on_the_line() {
    let level = Desk::new("TILES|5^36,36!6^108,108,4,0,0,1!6^684,108,4,1,2,1");
    let removal = Change::Remove { thing: "object 1".into(), handle: None };
    assert_eq!(level.symmetric(ACROSS, removal).objects(), "5^36,36!6^684,108,4,1,2,1");

    let gold = Desk::new("TILES|5^36,36").symmetric(ACROSS, place("gold", &[[100.0; 2]]));
    let drag = Change::Move { thing: "object 2".into(), handle: 0, to: [396.0, 50.0] };
    let drag = Change::Symmetric { flips: ACROSS, change: Box::new(drag) };
    assert_eq!(mapc::edit::apply(&gold.source(), 0, &drag).unwrap().select.unwrap(), "object 1");
    assert_eq!(gold.change(drag).objects(), "5^36,36!0^396,50");
}

#[test]
fn a_door_at_the_edge_goes_along_only_to_a_room() {
    let dungeon = Desk::new(CORRIDOR);
    let middle = dungeon.select([[1.0, 0.0]; 2]);
    assert_eq!(middle.shift([0.0, 3.0]).text, CORRIDOR.replace("1,0,cup", "1,3,cup"));
    let paste = |at| dungeon.paste(&middle.copy(), at).unwrap().text;
    assert_eq!(paste([5.0, 5.0]), CORRIDOR.replace("cup", "cup, 5,5,cup"));
    let joined =
        CORRIDOR.replace("cup", "cup, -1,0,cup").replace("3,0>", "3,0, -1,0,1,0, 0,0,3,0>");
    assert_eq!(paste([-1.0, 0.0]), joined);
}

#[test]
fn a_pasted_start_moves_only_after_a_cut_or_into_a_new_dungeon() {
    let first = Desk::new(CORRIDOR).select([[0.0; 2]; 2]);
    let start = |desk: &Desk, clip: &str| {
        desk.paste(clip, [5.0; 2]).unwrap().text.lines().next().unwrap().to_owned()
    };
    assert_eq!(start(&first, &first.copy()), "<l,0,0,1> # here");
    assert_eq!(start(&first.delete(), &first.copy()), "<l,5,5,1> # here");
    assert_eq!(start(&Desk::new("<l,0,0> # new\n"), &first.copy()), "<l,5,5,1> # new");
    assert_eq!(start(&first, &Desk::new(CORRIDOR).toggle("start").copy()), "<l,5,5,1> # here");
}
