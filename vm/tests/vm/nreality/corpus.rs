//! The worked examples, and real modded levels.

use mapc_testing::platform::{demo, run, view};
use mapc_testing::{build_file, corpus};
use mapc_vm::Machine;
use mapc_vm::platform::{Cell, Keys};

use super::checklist::rounded;

#[test]
fn every_worked_example_ends_as_stated() {
    let Some(folder) = corpus("nreality") else { return };
    let build = build_file(&folder.join("examples.txt"));
    let page = std::fs::read_to_string(folder.join("examples.md")).unwrap().replace("\\|", "¦");
    let rows = page.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let mut checked = 0;
    for row in rows {
        let [_, index, name, input, outcome, ticks, score, positions, ..] = row[..] else {
            continue;
        };
        let Ok(index) = index.parse() else { continue };
        let keys = match input.strip_prefix("idle ") {
            Some(ticks) => vec![Keys::NONE; ticks.parse().unwrap()],
            None => demo(&input.split('`').nth(1).unwrap().replace('¦', "|")),
        };
        let machine = run(&build.level(index).unwrap(), &keys);
        let platform = view(&machine);
        let cause =
            platform.cause().map(|cause| format!(" ({})", cause.name())).unwrap_or_default();
        let ours = [
            machine.outcome().name().to_owned() + &cause,
            machine.ticks().to_string(),
            machine.score().to_string(),
        ];
        assert_eq!(ours, [outcome, ticks, score], "{name}");

        // Positions are listed in the order of the objects.
        let mut objects = platform.objects();
        for (kind, stated) in positions.split("; ").filter_map(|position| position.split_once(' '))
        {
            let is_meant =
                |own: mapc_spec::Kind| own.name() == kind || (kind == "drone" && own.is_drone());
            let [x, y] = rounded(objects.find(|object| is_meant(object.kind)).unwrap().position);
            assert_eq!(format!("({x}, {y})"), stated, "the {kind} of {name}");
        }
        checked += 1;
    }
    assert_eq!(checked, build.levels.len());
}

#[test]
fn tile_animations_show_their_four_frames() {
    let Some(file) = corpus("nreality/found/tile-animation.txt") else { return };
    let build = build_file(&file);
    assert_eq!(build.levels.len(), 17);
    for index in 0..build.levels.len() {
        let mut machine = run(&build.level(index).unwrap(), &[Keys::NONE]);
        let mut frames = Vec::new();
        for frame in ["GKM MIG GKM", "IGK KMI IGK", "MIG GKM MIG", "KMI IGK KMI"].repeat(3) {
            machine.tick(Keys::NONE);
            frames.push(view(&machine).tiles().to_vec());
            if index == 0 {
                assert_eq!(
                    [15, 16, 17].map(|column| three_down(&machine, column)).join(" "),
                    frame
                );
            }
        }
        assert!(frames[..8] == frames[4..] && frames[0] != frames[1], "level {index}");
    }
}

fn three_down(machine: &Machine, column: i32) -> String {
    (11..=13).map(|row| view(machine).tile(Cell::new(column, row).unwrap()).symbol()).collect()
}
