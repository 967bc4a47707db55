//! Sizes, and the display properties other than icons.

use super::{EMPTY, SPOT, Shot, assert_near, idled, shot};

const FLAT_RED: &str = "0.255.0.0.0.0.100.0";

/// One object of each mod number that has a body, at [`SPOT`] or as near as it goes.
const BODIES: [(&str, &str); 23] = [
    ("0", "6^396,300,2,0,0,0"),
    ("1", "6^396,300,2,0,1,0"),
    ("2", "6^396,300,2,0,2,0"),
    ("3", "0^396,300"),
    ("4", "1^396,300"),
    ("5", "2^396,300,0,-1"),
    ("6", "3^396,300"),
    ("7", "4^396,300,1"),
    ("8", "5^396,300"),
    ("10", "7^396,300,3"),
    ("11", "8^396,300,1"),
    ("12", "9^396,300,0,0,16,12,0,0,0"),
    ("13", "10^396,300"),
    ("14", "11^396,300,12,300"),
    ("15", "12^396,300"),
    ("16", "6^396,300,2,0,16,0"),
    ("101", "6^396,300,2,0,101,0"),
    ("102", "6^396,300,2,0,102,0"),
    ("103", "6^396,300,2,0,103,0"),
    ("121", "6^396,300,2,0,121,0"),
    ("122", "6^396,300,2,0,122,0"),
    ("141", "6^396,300,2,0,141,0"),
    ("421", "6^396,300,2,0,421,0"),
];

fn modded(object: &str, mods: &str) -> Shot {
    shot(&format!("{object}||||{mods}"))
}

fn size(object: &str, mods: &str) -> [i32; 2] {
    modded(object, mods).bounds().map_or([0, 0], |[_, _, width, height]| [width, height])
}

#[test]
fn the_drawn_size_follows_r() {
    for (object, mods, side) in [
        ("0^396,300", "", 6),
        ("0^396,300", "3,r,30", 30),
        ("12^396,300", "15,r,10", 22),
        ("4^396,300,1", "7,r,12", 24),
        ("11^396,300,12,300", "14,r,30", 60),
        ("6^396,300,2,0,0,0", "0,r,18", 38),
        ("6^396,300,2,0,1,0", "", 18),
        ("6^396,300,2,0,1,0", "1,r,20", 40),
        ("6^396,300,2,0,121,0", "121,r,20", 40),
        ("6^396,300,2,0,122,0", "", 24),
        ("6^396,300,2,0,122,0", "122,r,0", 0),
        ("6^396,300,2,0,421,0", "421,r,2", 4),
    ] {
        assert_eq!(size(object, mods), [side; 2], "{object} with {mods}");
    }
    assert_eq!(size("2^396,300,0,-1", "5,r,12"), [30, 10]);
    assert_eq!(size("6^396,300,2,0,2,0", "2,r,18")[1], 36);
    assert_near([size("5^396,300", "8,r,20")[1]], [40], 6.0, "the ninja");
}

#[test]
fn boxes_follow_xw_and_yw() {
    assert_eq!(size("1^396,300", "4,xw,30;4,yw,5"), [60, 10]);
    assert_eq!(size("8^396,300,1", "11,xw,20"), [40, 19]);
    assert_eq!(modded("7^396,300,3", "10,xw,30;10,yw,24").bounds().unwrap()[..3], [366, 276, 60]);
}

#[test]
fn a_ninja_whose_mods_are_suspended_has_its_plain_size() {
    assert_eq!(shot("5^396,300^^1|||||r,20").change_from(&shot("5^396,300")), None);
}

#[test]
fn scales_are_pixels_and_sizes_win_over_them() {
    let gold = "0^396,300";
    assert_eq!(size(gold, "3,_xscale,40"), [40, 6]);
    assert_eq!(size(gold, "3,_yscale,40;3,r,20"), [20, 40]);
    assert_eq!(size(gold, "3,_width,20;3,_xscale,40;3,_yscale,40;3,_height,10"), [20, 10]);
    assert_eq!(size(gold, "3,_xscale,0"), [0, 0]);
}

#[test]
fn a_negative_scale_mirrors() {
    let bounds = |object, mods| modded(object, mods).bounds();
    assert_eq!(bounds("7^396,300,0", "10,_xscale,-24"), bounds("7^396,300,2", ""));
    assert_eq!(bounds("7^396,300,1", "10,_yscale,-24"), bounds("7^396,300,3", ""));
}

#[test]
fn display_properties_reach_every_body() {
    for (number, object) in BODIES {
        let red = modded(object, &format!("{number},_color,{FLAT_RED}")).around(SPOT, 16);
        assert!(red.contains(&[255, 0, 0]), "{object}");
        let is_ghost = matches!(number, "101" | "102" | "103");
        let clear = modded(object, &format!("{number},_alpha,0"));
        assert_eq!(clear.bounds().is_some(), is_ghost, "{object}");
    }
}

#[test]
fn colour_is_a_percentage_and_an_offset() {
    let block = |mods: &str| modded("6^396,300,2,0,122,0", mods).at(SPOT).map(f64::from);
    let [red, green, _] = block("");
    let changed = block("122,_color,50.10.-100.255.300.0.100.0");
    assert_near(changed, [red / 2.0 + 10.0, 255.0 - green, 255.0], 0.5, "clamped");
    assert_eq!(block("122,_color,0.255.0.0.0.0.100"), block(""));
}

#[test]
fn alpha_is_clamped_and_multiplies_the_colours_opacity() {
    let beneath = EMPTY.at(SPOT).map(f64::from);
    for (opacity, alpha, share) in [
        ("100.0", 50, 0.5),
        ("100.0", 900, 1.0),
        ("100.0", -5, 0.0),
        ("0.102", 50, 0.2),
        ("100.255", 25, 0.25),
    ] {
        let mods = format!("4,_color,0.0.0.0.0.0.{opacity};4,_alpha,{alpha}");
        let pixel = modded("1^396,300", &mods).at(SPOT).map(f64::from);
        assert_near(pixel, beneath.map(|channel| channel * (1.0 - share)), 1.0, &mods);
    }
}

#[test]
fn switches_and_beams_are_not_styled() {
    let hidden = modded("9^396,300,0,0,3,3,1,0,0!11^60,200,420,300", "12,_alpha,0;14,_alpha,0");
    assert_eq!(hidden.bounds(), Some([392, 295, 35, 10]));
    let laser = idled("6^396,300,2,1,1,0||||1,_alpha,0", 0);
    assert!(Shot::of(&laser).marks((600, 300), 2));
}
