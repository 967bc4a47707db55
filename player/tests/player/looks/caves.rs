//! What a cave looks like.

use std::collections::HashSet;

use mapc_spec::tile::CaveTile;
use mapc_testing::cave::{cave, play};

use super::draw;

fn picture(picture: &str, settings: &str, inputs: &str) -> Vec<u32> {
    draw(&play(&cave(picture, settings), inputs), 200, 152)
}

#[test]
fn every_tile_has_a_look_of_its_own() {
    let others = CaveTile::ALL.iter().map(|tile| tile.symbol()).filter(|&c| c != 'P' && c != 'X');
    let looks: Vec<_> = others.map(|symbol| picture(&format!("P{symbol}X"), "", "")).collect();
    assert_eq!(looks.iter().collect::<HashSet<_>>().len(), CaveTile::ALL.len() - 2);
}

#[test]
fn the_target_the_clock_and_the_name_are_on_show() {
    let settings = ["", "set minscore 1;", "set minscore 2;", "set maxtime 9;", "set name \"a\";"];
    let looks = settings.map(|settings| picture("PeeX", settings, ""));
    assert_eq!(HashSet::from(looks).len(), settings.len());
}

#[test]
fn a_cave_of_any_shape_is_drawn_at_any_size() {
    let (wide, tall) = (format!("P{}X", ":".repeat(28)), format!("P {}X", ": ".repeat(28)));
    for shape in ["PX", "P", &wide, &tall] {
        let machine = play(&cave(shape, "set maxtime 65535; set minscore 65535;"), "RD");
        for (width, height) in [(1, 1), (3, 500), (500, 3), (333, 222)] {
            let pixels = draw(&machine, width, height);
            assert_eq!(pixels.len() as u32, width * height);
            assert!(width.min(height) < 10 || pixels.iter().collect::<HashSet<_>>().len() > 20);
        }
    }
}
