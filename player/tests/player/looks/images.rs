//! Backgrounds, foregrounds, icons and their filters.

use super::{EMPTY, Rgba, SPOT, Shot, assert_near, png, shot, shot_with};

const MAGENTA: Rgba = [255, 0, 255, 255];
const GREEN: Rgba = [0, 255, 0, 255];

/// A picture of 40 by 20, magenta on the left and green on the right.
fn flag() -> (&'static str, Vec<u8>) {
    ("flag.png", png(40, 20, |x, _| if x < 20 { MAGENTA } else { GREEN }))
}

fn with_icon(object: &str, mods: &str) -> Shot {
    shot_with(&format!("{object}||||{mods}"), &[flag()])
}

/// What shows where the image is opaque, with channels from 0 to 1.
fn formula(filter: u8, b: f64, s: f64) -> f64 {
    let light = |is_dark| if is_dark { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
    match filter {
        3 => b * s,
        4 => b + s - b * s,
        5 => b.max(s),
        6 => b.min(s),
        7 => (b - s).abs(),
        8 => (b + s).min(1.0),
        9 => (b - s).max(0.0),
        10 => 1.0 - b,
        11 | 12 => b,
        13 => light(b < 0.5),
        14 => light(s < 0.5),
        _ => s,
    }
}

#[track_caller]
fn assert_filtered(filter: u8, actual: [u8; 3], beneath: [u8; 3], image: Rgba) {
    let expected = [0, 1, 2].map(|channel| {
        let [b, s, a] = [beneath[channel], image[channel], image[3]].map(|c| f64::from(c) / 255.0);
        255.0 * (b + (formula(filter, b, s) - b) * a)
    });
    // An opaque image is only rounded; a translucent one is also premultiplied on the way.
    let slack = if image[3] == 255 { 0.51 } else { 2.0 };
    let what = format!("{image:?} over {beneath:?} with filter {filter}");
    assert_near(actual.map(f64::from), expected, slack, &what);
}

#[test]
fn the_fourteen_filters_follow_their_formulas() {
    // Inside the border, each axis runs through the values 0, 17 and so on to 255, and 127 and 128.
    let level =
        |n: u32| [127, 128].get(n as usize % 18).copied().unwrap_or((n % 18 * 17 + 222) as u8);
    let under = |x, _| [level(x), 255 - level(x), level(x + 5), 255];
    let over = |x: u32, y| {
        [level(y), level(y + 9), 255 - level(y), [255, 200, 77, 0][x as usize / 18 % 4]]
    };
    let files = [("under.png", png(102, 48, under)), ("over.png", png(102, 48, over))];
    for filter in 0..=14 {
        let query = if filter == 0 { String::new() } else { format!("?{filter}") };
        let shot = shot_with(&format!("|under.png|over.png{query}"), &files);
        for (x, y) in (30..102).flat_map(|x| (30..48).map(move |y| (x, y))) {
            let [beneath @ .., _] = under(x, y);
            assert_filtered(filter, shot.at((x as i32, y as i32)), beneath, over(x, y));
        }
    }
}

#[test]
fn filters_work_on_backgrounds_and_icons_too() {
    let files = [("tint.png", png(400, 304, |_, _| [200, 100, 50, 255]))];
    for slots in ["|tint.png?7", "12^396,300||||15,_icon,-5^-5^tint.png?7;15,_xscale,100"] {
        assert_filtered(7, shot_with(slots, &files).at(SPOT), EMPTY.at(SPOT), [200, 100, 50, 255]);
    }
}

#[test]
fn an_image_is_unscaled_in_the_top_left_corner_with_its_transparency() {
    let files =
        [("part.png", png(100, 70, |x, y| if x >= 50 && y >= 40 { GREEN } else { [9, 9, 9, 0] }))];
    for slots in ["|part.png", "||part.png"] {
        assert_eq!(shot_with(slots, &files).bounds(), Some([50, 40, 50, 30]));
    }
}

#[test]
fn a_gif_shows_its_first_frame() {
    let mut bytes = Vec::new();
    let mut encoder = gif::Encoder::new(&mut bytes, 40, 40, &[]).unwrap();
    for colour in [[0, 255, 0], [255, 0, 0]] {
        encoder.write_frame(&gif::Frame::from_rgb(40, 40, &colour.repeat(1600))).unwrap();
    }
    drop(encoder);
    assert_eq!(shot_with("|two.gif", &[("two.gif", bytes)]).at((30, 30)), [0, 255, 0]);
}

#[test]
fn layers_lie_in_order() {
    // Each lies partly over the one before: a block, the ninja, the border's tiles and a text.
    let objects = "6^12,300,2,0,201,0^_,0,8,0,0,,0000ff,20!5^30,300!1^48,300";
    let mods = "4,xw,24;4,yw,40;4,_color,0.255.0.0.0.0.100.0;8,_icon,-20^-20^flag.png;8,_width,100;8,_height,200";
    let files = [flag(), ("sheet.png", png(200, 400, |_, _| [255, 255, 0, 255]))];
    let behind = shot_with(&format!("{objects}|sheet.png|||{mods}"), &files);
    let colours = [(90, 300), (60, 300), (40, 295), (20, 295), (20, 312)].map(|at| behind.at(at));
    assert_eq!(
        colours,
        [[255, 255, 0], [255, 0, 0], [0, 255, 0], EMPTY.at((20, 295)), [0, 0, 255]]
    );

    let before = shot_with(&format!("{objects}||sheet.png||{mods}"), &files);
    assert!(before.around((50, 300), 50).iter().all(|&pixel| pixel == [255, 255, 0]));
    assert_ne!(before.at((150, 12)), [255, 255, 0], "the clock is in front of all");
}

#[test]
fn an_icon_replaces_the_drawing_from_its_offset() {
    let shot =
        with_icon("6^396,300,2,1,0,0", "0,_icon,30^-10^flag.png;0,_xscale,100;0,_yscale,100");
    assert_eq!(shot.bounds(), Some([426, 290, 40, 20]));
    assert_eq!([shot.at((426, 290)), shot.at((465, 309))], [[255, 0, 255], [0, 255, 0]]);
}

#[test]
fn an_icon_and_its_offset_scale_by_the_drawn_size_in_per_cent() {
    let bounds =
        |mods| with_icon("12^396,300", &format!("15,_icon,100^-100^flag.png;{mods}")).bounds();
    assert_near(bounds("").unwrap(), [404, 292, 3, 2], 1.0, "8%");
    assert_eq!(bounds("15,r,25"), Some([446, 250, 20, 10]));
    assert_eq!(bounds("15,_xscale,-200;15,_height,50"), Some([116, 250, 80, 10]));
}

#[test]
fn colour_and_alpha_apply_to_an_icon() {
    let mods = "15,_icon,-5^-5^flag.png;15,r,50;15,_color,0.0.100.0.100.0.100.0;15,_alpha,50";
    assert_filtered(1, with_icon("12^396,300", mods).at(SPOT), EMPTY.at(SPOT), [0, 0, 255, 128]);
}

#[test]
fn a_missing_icon_takes_its_scales_with_it() {
    let missing = with_icon("12^396,300", "15,_icon,0^0^gone.png;15,_xscale,100;15,_yscale,100");
    assert_eq!(missing.change_from(&shot("12^396,300")), None);
}
