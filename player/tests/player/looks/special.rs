//! NReality's special drones, and what triggers hide.

use super::{EMPTY, SPOT, Shot, assert_distinct, assert_near, idled, shot};

fn drone(special: u8, kind: u8) -> String {
    format!("6^396,300,2,{special},{kind},0")
}

#[test]
fn special_drones_can_be_told_apart() {
    let kinds = [0, 1, 2, 3, 131, 16, 101, 102, 103, 121, 122, 132, 141];
    assert_distinct(&kinds.map(|kind| (kind, shot(&drone(0, kind)).around(SPOT, 12))), 50);
}

#[test]
fn they_have_the_colours_that_authors_know() {
    for (kind, colour) in [
        (131, 0x333a7e_u32),
        (16, 0x5eb46d),
        (101, 0xffffff),
        (102, 0xffffff),
        (103, 0x373737),
        (121, 0x373737),
        (132, 0x660000),
        (141, 0xffcc00),
    ] {
        let body = shot(&drone(0, kind)).around(SPOT, 9);
        let count = body.iter().filter(|pixel| pixel[..] == colour.to_be_bytes()[1..]).count();
        assert!(count > 40, "{count} pixels of type {kind}");
    }
}

#[test]
fn seekers_carry_an_aerial() {
    for kind in [0, 121, 122, 132, 141] {
        let [_, top, width, _] = shot(&drone(1, kind)).change_from(&shot(&drone(0, kind))).unwrap();
        assert!(top < SPOT.1 - 12 && width < 6, "type {kind}");
    }
    let switched = "6^396,300,NaN,0,0,0^^0,,,1!5^60,566||||||0^0.0:792.600^,,1";
    assert_eq!(
        [0, 1].map(|ticks| Shot::of(&idled(switched, ticks)).marks((396, 286), 2)),
        [false, true]
    );
}

#[test]
fn a_rotating_lasers_beam_has_its_angle_and_length() {
    assert_near(
        shot(&format!("{}^90,0,100", drone(1, 1))).bounds().unwrap(),
        [387, 291, 18, 115],
        1.0,
        "",
    );
    assert!(shot(&format!("{}^180,0,1e300", drone(1, 1))).marks((30, 300), 2));
}

#[test]
fn an_alarms_ring_has_its_radius() {
    let slots = format!("{}^,,50!5^60,566", drone(0, 132));
    for (ticks, radius) in [(0, 50), (30, 80)] {
        let shot = Shot::of(&idled(&slots, ticks));
        let [red, green, _] = shot.at((396, 300 - radius));
        assert!(red > 200 && green < 100, "at tick {ticks}");
        assert!(!shot.marks((396, 310 - radius), 4));
    }
}

#[test]
fn a_force_field_shows_its_range_and_its_push() {
    assert_eq!(shot(&format!("{}^60", drone(0, 16))).bounds(), Some([335, 239, 122, 122]));
    let pushing = |power| Shot::of(&idled(&format!("{}^100,{power}!5^396,380", drone(0, 16)), 1));
    assert!(pushing(4).marks((396, 280), 2) && !pushing(4).marks((396, 210), 2));
    assert!(pushing(-4).marks((396, 210), 2) && !pushing(-4).marks((396, 280), 2));
}

#[test]
fn a_drone_that_waits_has_no_beam_or_ring() {
    for kind in [131, 132, 16] {
        assert_eq!(shot(&format!("{}^^1", drone(0, kind))).bounds(), Some([387, 291, 18, 18]));
    }
}

#[test]
fn a_watched_ghost_fades_to_its_least_opacity() {
    let faded = |least| Shot::of(&idled(&format!("{}^,,{least}!5^60,566", drone(0, 102)), 25));
    assert!(!faded(0).marks(SPOT, 12));
    let forehead = (396, 294);
    assert_near(faded(50).at(forehead), EMPTY.at(forehead).map(|c| c.midpoint(255)), 1.0, "half");
}

#[test]
fn tiles_appear_as_they_are_laid() {
    let shot = Shot::of(&idled(&format!("{}^,,N^^500.300,8,0,9e9||||122,r,0", drone(0, 122)), 1));
    assert_eq!(shot.bounds(), Some([384, 300, 24, 12]));
}

#[test]
fn a_one_way_is_hidden_and_turned_by_triggers() {
    let after = |sent| {
        Shot::of(&idled(&format!("7^396,300,3^^0,,,1,1!5^60,566||||||0^0.0:792.600^{sent}"), 1))
    };
    assert!(!after(",,,1").marks(SPOT, 14));
    assert_eq!(after(",,1").around(SPOT, 14), shot("7^396,300,0").around(SPOT, 14));
}
