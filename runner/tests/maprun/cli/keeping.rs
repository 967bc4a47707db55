//! No output costs anyone a win, a save or a log.

use super::{Desk, n_level, rightwards};

#[test]
fn a_win_on_disk_survives_every_worse_run() {
    let desk = Desk::new();
    let far = n_level(60).replace("11^200,564,120", "11^700,564,600");
    desk.write("levels", format!("$near#a##{}#\n$far#a##{far}#", n_level(60)));
    let record = |arguments: &str, input: &str| {
        desk.run(&format!("levels {arguments} --input - --headless --record best"), input).done();
        desk.read("best")
    };
    let late = rightwards(400).replacen("35791394", "0", 2);
    let failure = record("--level 0", "5:0");
    let slow_win = record("--level 0", &late);
    let win = record("--level 0", &rightwards(400));
    assert!(failure != slow_win && slow_win != win);
    for (arguments, input) in [
        ("--level 0 --ticks 50", "0:0"),
        ("--level 0", &late),
        ("--level 1", "5:0"),
        ("--level 1", &rightwards(400)),
    ] {
        assert_eq!(record(arguments, input), win, "{arguments}");
    }
    desk.run("levels --screenshot best", "").refused(2, "is a run");
}

#[test]
fn a_saved_game_is_no_place_for_a_recording() {
    let desk = Desk::new();
    desk.write("d.bin.save", "mapc save 1\nlevel 0\nf\n");
    desk.run("dungeon --headless --record d.bin.save", "").refused(2, "saved game");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    use std::process::Command;

    use super::Desk;

    #[test]
    fn a_descriptor_is_added_to_and_never_replaced() {
        let desk = Desk::new();
        for redirection in ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"] {
            desk.write("log", "before\n");
            let script =
                format!("echo RRR | \"$0\" cave --input - --headless --record {redirection}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_maprun")]).current_dir(&desk.0);
            assert!(shell.output().unwrap().status.success());
            let log = desk.read("log");
            assert!(log.starts_with("before\n") && log.contains("RRR\n"), "{redirection}: {log}");
        }
    }

    #[test]
    fn a_link_to_nothing_is_followed_and_the_owner_is_kept() {
        let desk = Desk::new();
        symlink("target", desk.path("link")).unwrap();
        desk.run("cave --input - --headless --record link", "R").done();
        assert!(desk.path("link").is_symlink() && desk.read("target") == "R\n");

        // Only root can give a file away; for anyone else the owner stays their own.
        let _ = chown(desk.path("target"), Some(1234), Some(5678));
        let owner = || desk.path("target").metadata().map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        desk.run("cave --input - --headless --record link", "RRR").done();
        assert_eq!((owner(), desk.read("target")), (before, "RRR\n".into()));
    }

    #[test]
    fn of_games_that_save_at_once_only_one_is_told_so() {
        let desk = Desk::new();
        let items: String = (0..6).map(|item| format!(",0,0,thing{item}")).collect();
        desk.write("shared", format!("<l,0,0>\n<u{items}>\n<end>\n"));
        let start = |_| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_maprun"));
            command.args(["shared", "--terminal"]).current_dir(&desk.0);
            let piped = std::process::Stdio::piped;
            let mut game = command.stdin(piped()).stdout(piped()).spawn().unwrap();
            // Its first words show that it has read the file.
            std::io::Read::read_exact(game.stdout.as_mut().unwrap(), &mut [0]).unwrap();
            game
        };
        let mut games: Vec<_> = (0..6).map(start).collect();
        for (item, game) in games.iter_mut().enumerate() {
            let commands = format!("take thing{item}\nsave\n");
            std::io::Write::write_all(&mut game.stdin.take().unwrap(), commands.as_bytes())
                .unwrap();
        }
        let said = games.into_iter().map(|game| game.wait_with_output().unwrap().stdout);
        let is_saved = |said: &Vec<u8>| String::from_utf8_lossy(said).contains("is saved");
        assert_eq!(said.filter(is_saved).count(), 1);
    }
}
