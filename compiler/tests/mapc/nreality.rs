//! N's files as players have them, and every diagnostic as its author reads it.

mod corpus;
mod listing;
mod manual;

use std::io::Cursor;

use mapc::{Build, Options, Source};
use mapc_spec::{Kind, Program, Property, Value, limits};

/// A ninja and an exit, so that nothing need be said of their absence.
pub(crate) const CAST: &str = "5^60,564!11^700,564,660,564";

/// `text` with 713 empty tiles for each `TILES`, and the usual objects for each `CAST`.
pub(crate) fn expand(text: &str) -> String {
    text.replace("TILES", &"0".repeat(713)).replace("CAST", CAST)
}

pub(crate) fn build(text: &str) -> Build {
    mapc::compile(&[Source::new("level.txt", expand(text))], &Options::default())
}

pub(crate) fn codes(build: &Build) -> Vec<&'static str> {
    build.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

/// The level of `CAST` and then `rest`.
fn level(rest: &str) -> Program {
    build(&format!("TILES|CAST{rest}")).level(0).unwrap()
}

fn report(text: &str) -> String {
    super::report("level.txt", &expand(text)).replace(&"0".repeat(700), "0…0")
}

/// The report on each level of `CAST` and then one of `rests`. The tiles get a line of their own, so
/// that what is quoted of the level is the part that matters.
fn reports(rests: &[&str]) -> String {
    let report = |rest: &&str| {
        let report = report(&format!("TILES|CAST\n{rest}"));
        report.split_once('\n').unwrap().1.to_owned()
    };
    rests.iter().map(report).collect::<Vec<_>>().join("\n")
}

#[test]
fn levels_are_found_among_prose() {
    /// A name, an author and a demo.
    type Found<'a> = (&'a str, &'a str, Option<&'a str>);
    let cases: &[(&str, &[Found])] = &[
        ("TILES", &[("", "", None)]),
        ("TILES|CAST#9:1|2#", &[("", "", Some("9:1|2"))]),
        ("Mine:\n TILES|CAST\nand\nTILES|CAST\n\n7 of 10", &[("", "", None), ("", "", None)]),
        (
            "TILES|CAST\nTILES|CAST\n$c#d##TILES|CAST",
            &[("", "", None), ("", "", None), ("c", "d", None)],
        ),
        ("$x#y#z#data#\n&userdata=$ a # b ##TILES|CAST##", &[("a", "b", None)]),
        ("$Ca$h #2#b##TILES|CAST#", &[("Ca$h #2", "b", None)]),
        ("$a#TILES|CAST#$a#b#TILES|CAST#", &[("a", "", None), ("a", "b", None)]),
        (
            "00-0 (254.400)\n$###TILES|CAST#\n$###TILES|CAST#",
            &[("00-0 (254.400)", "", None), ("", "", None)],
        ),
        ("$a#b##TILES|CAST#3:1\n2|3\nwell played", &[("a", "b", Some("3:12|3"))]),
        ("$a#b##TILES|CAST#3:1\n\n20 seconds", &[("a", "b", Some("3:1"))]),
        (
            "$a#b##TILES|CAST\nSee #1: hard\n$c#d##TILES|CAST#no: demo#",
            &[("a", "b", None), ("c", "d", None)],
        ),
    ];
    for (text, expected) in cases {
        let build = build(text);
        assert_eq!(build.levels.len(), expected.len(), "{text}");
        for (index, &expected) in expected.iter().enumerate() {
            let program = build.level(index).unwrap();
            assert_eq!(
                (program.name(), program.author(), build.levels[index].demo.as_deref()),
                expected,
                "{text}"
            );
            assert_eq!(program.scene().entities.len(), if text.contains("CAST") { 2 } else { 0 });
        }
        assert!(!codes(&build).contains(&"bad-number"), "{text}");
    }
}

#[test]
fn a_line_may_be_broken_anywhere() {
    let rest = "!6^60,60,NaN,0,122,0^,9e9,GKM^1,go^RDLU!6^90,90,2,0,201,0^Hi%21|||race|122,r,0|noWallJump,true|0^0.0:9.9^go";
    let data = expand(&format!("TILES|CAST{rest}"));
    let tidy = level(rest);
    for at in (0..data.len()).filter(|at| !(5..705).contains(at)) {
        for blank in ["\n", "\r\n\t\u{ad}\u{200b}\u{feff}"] {
            let broken = format!("$###{}{blank}{}#", &data[..at], &data[at..]);
            assert_eq!(build(&broken).level(0).unwrap().scene(), tidy.scene(), "{broken}");
        }
    }
}

#[test]
fn other_spellings_compile_alike() {
    for (odd, plain) in [
        ("! 0 ^ +0120 , 1.2e2 !!", "!0^120,120"),
        ("!6^101,119,2,7,0,0^^^", "!6^108,108,2,1,0,0"),
        ("!6^108,108,2,1,2,0", "!6^108,108,2,0,2,0"),
        ("!6^108,108,2,0,121,0,^NaN,undefined", "!6^108,108,2,0,121,0"),
        ("!7^60,60,NaN", "!7^60,60,1"),
        ("!4^60,60^0", "!4^60,60,7"),
        ("!9^1,2,0,0,6,5,0,-1,0", "!9^0,0,0,NaN,5,5,0,0,0"),
        ("!9^60,60,7,1,5,5,1,0,0", "!9^60,60,0,0,5,5,1,0,0"),
        ("!0^60,60||||3,R, 2 0;;3,_ALPHA,900;", "!0^60,60||||3,r,20"),
        ("!8^60,60,0||||11,speed,2", "!8^60,60,0||||11,fallspeed,2"),
        ("!10^60,60||||13,curaccel,2;13,isHoming,0", "!10^60,60||||13,startaccel,2"),
        ("!6^60,60,2,1,0,0||||0,chase_speed,2", "!6^60,60,2,1,0,0||||0,chaseSpeed,2"),
        ("||||8,jumpAmt,3;8,noWallJump,-2|jumpAmt,2", "|||||jumpAmt,2;noWallJump,true"),
        ("!0^60,60^^1,07.x|||||9^9.9:0.0^+7", "!0^60,60^^1,1||||||0^0.0:9.9^1"),
        ("!12^60,60^^^RL", "!12^60,60^^^RL,6,3"),
        ("!6^60,60,8,0,0,0^^^-1.2", "!6^60,60,,0,0,0^^^-1.2"),
        ("!6^60,60,9,0,0,0", "!6^60,60,2,0,0,0^^^,9"),
    ] {
        assert_eq!(level(odd).scene(), level(plain).scene(), "{odd}");
        assert_eq!(mapc::disassemble(&level(odd)), mapc::disassemble(&level(plain)), "{odd}");
    }
}

#[test]
fn the_category_slot_replaces_the_type() {
    let category = |slots: &str| {
        let program = build(&format!("$a#b#race#TILES|CAST{slots}#")).level(0).unwrap();
        program.scene().level_value(Property::Category).cloned()
    };
    assert_eq!(category("||| "), Some(Value::from("race")));
    assert_eq!(category("||| puzzle, 2 parts "), Some(Value::from("puzzle, 2 parts")));
}

#[test]
fn a_faulty_level_leaves_the_others_their_indices() {
    let build =
        build("$a###TILES|CAST#\n$b###000|5^1,1#\n$c###TILES|CAST|||||r,0#\n$d###TILES|CAST#");
    assert_eq!(codes(&build), ["bad-level", "ninja-size"]);
    assert_eq!(
        build.levels.iter().map(|level| level.slot).collect::<Vec<_>>(),
        [Some(0), None, None, Some(1)]
    );
}

#[test]
fn limits_are_errors_one_past_and_not_before() {
    let mut options = Options::default();
    options.optimise = false;
    let errors = |rest: String| {
        let source = Source::new("level.txt", expand("TILES|CAST") + &rest);
        codes(&mapc::compile(&[source], &options))
    };
    let golds = |count: usize| errors("!0^60,60".repeat(count - 2));
    assert_eq!(golds(limits::ENTITIES.max), [""; 0]);
    assert_eq!(golds(limits::ENTITIES.max + 1), ["limit"]);
    assert_eq!(
        errors(format!("!0^60,60^^^{}", "U".repeat(limits::INSTRUCTIONS.max + 1))),
        ["limit"]
    );
}

fn png(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn images_come_from_the_assets_folder_alone() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("assets");
    std::fs::create_dir_all(folder.join("folder.png")).unwrap();
    let side = limits::IMAGE_SIDE.max as u32;
    for (name, bytes) in [
        ("my sky.jpg", png(side)),
        ("wide.png", png(side + 1)),
        ("cut.png", png(9)[..40].to_vec()),
        ("text.png", b"no image".to_vec()),
        ("../outside.png", png(1)),
    ] {
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    let background = |address: &str| {
        let source =
            Source::new(folder.join("level.txt"), expand(&format!("TILES|CAST|{address}")));
        let build = mapc::compile_with_images(&[source], &Options::default(), &mapc_host::Disk);
        let picture = build.level(0).unwrap().scene().level_value(Property::Background).cloned();
        (picture.unwrap().picture().unwrap().clone(), build)
    };

    let (picture, build) = background(" http://example.com/a/my%20sky.jpg?v=2?14 ");
    assert_eq!((&*picture.address, picture.filter), ("http://example.com/a/my%20sky.jpg?v=2", 14));
    assert_eq!((picture.file.as_deref(), codes(&build)), (Some(&png(side)[..]), vec![]));
    assert_eq!(
        mapc::decompile(&build.level(0).unwrap()).images.keys().collect::<Vec<_>>(),
        ["my sky.jpg"]
    );

    let mut said = String::new();
    for address in [
        "MY SKY.jpg",
        "wide.png",
        "cut.png",
        "text.png",
        "folder.png",
        "../outside.png",
        "..%2Foutside.png",
        "..\\outside.png",
        "a/..",
    ] {
        let (picture, build) = background(address);
        assert_eq!((&picture.file, build.warnings), (&None, 1), "{address}");
        let warning = &build.diagnostics[0];
        said += &format!("{}: {} {:?}\n", warning.code, warning.message, warning.hint);
    }
    insta::assert_snapshot!(said.replace(folder.to_str().unwrap(), "assets"));

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.png", folder.join("link.png")).unwrap();
        assert_eq!(codes(&background("link.png").1), ["bad-image"]);
    }
}

#[test]
fn a_pack_decompiles_to_a_userlevels_file() {
    let build = build("$a#b#race#TILES|CAST!0^ 060,6e1#\n$1+1###TILES|CAST!9^1,1,1,0,5,6,0,0,-1#");
    let mut file = mapc::Decompiled::default();
    (0..2).for_each(|index| file.append(mapc::decompile(&build.level(index).unwrap())));
    let expected =
        "&userdata=\n$a#b#race#TILES|CAST!0^60,60#\n$1+1###TILES|CAST!9^132,132,1,0,5,5,0,0,0#\n";
    assert_eq!(file.text, expand(expected));
    assert!(mapc::decompile(&build.level(0).unwrap()).text.starts_with("&userdata=\n$a#"));
    assert_eq!(
        file.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(),
        ["misread-name"]
    );
}

#[test]
fn no_name_or_text_in_a_pack_can_add_a_record() {
    let intruder = expand("x#y#z#TILES|CAST#\n$evil#e#e#TILES|CAST#\n&userdata=\x1b");
    let sound = level("!6^60,60,2,0,201,0^a,,,,,,,,b|c||d|201,_icon,0^0^e");
    let mut ops = sound.code().ops.clone();
    for op in &mut ops {
        if let mapc_spec::Op::Set { to: (_, value) }
        | mapc_spec::Op::Define { to: (_, value), .. } = op
        {
            match value {
                Value::Text(text) => *text = intruder.as_str().into(),
                Value::Texts(texts) => *texts = [intruder.as_str().into()].into(),
                Value::Picture(picture) => {
                    let picture = std::sync::Arc::make_mut(picture);
                    (picture.address, picture.file) =
                        (format!("{intruder}/..%2Fx").into(), Some(png(1).into()));
                }
                _ => {}
            }
        }
    }
    let mut pack = mapc_spec::Pack::default();
    pack.push(&mapc_spec::Code::new(sound.rules(), &intruder, &intruder, ops)).unwrap();
    let decompiled = mapc::decompile(&pack.level(0).unwrap());
    assert_eq!(
        decompiled.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(),
        ["renamed", "not-expressible"]
    );
    assert!(decompiled.images.is_empty() && !decompiled.text.contains('\x1b'));
    let again = build(&decompiled.text);
    assert_eq!(again.levels.len(), 1);
    let kinds: Vec<Kind> =
        again.level(0).unwrap().scene().entities.iter().map(|entity| entity.kind).collect();
    assert_eq!(kinds, [Kind::Ninja, Kind::Exit, Kind::TextDrone]);
}

#[test]
fn faults_of_files() {
    let other_game = format!("$Next#{}#", "a0".repeat(500));
    let files = [
        "Put your levels here.\n&userdata=\n",
        "920:107374190|34",
        "$Cut short#me##0000|CAST#\n$Whole#me##\nTILES|CAST#",
        &other_game,
        "was|CAST\n&userdata=\n$a#b##\nTILES|CAST#\nIt costs $5.\nor|CAST",
        "$Ca$h #2#me##\nTILES|CAST#",
        "TILES\n1|CAST",
        &format!("$Short#me##\n{}\n|CAST#", "0".repeat(712)),
        &format!("o.\n{}\n|CAST", "0".repeat(711)),
        "TILES\n|0^60,60",
    ];
    insta::assert_snapshot!(files.map(report).join("\n").replace(&"a0".repeat(490), "a0…"));
}

#[test]
fn faults_of_objects() {
    insta::assert_snapshot!(reports(&[
        "!13^60,60!x",
        "!4^60,60",
        "!0^60,60,1",
        "!6^60,60,2,0,0,1d",
        "!0^,60!0^1e999,60!0^0x10,60!0^true,60!0^NaN,60",
        "!5^90,60!5^120,60",
        "!12^-1,60",
        "!3^900,60",
        "!11^60,60,60,900",
        "!9^60,60,0,0,32,5,1,0,0",
        "!9^60,60,2,0,5,5,0,0,0",
        "!2^60,60,NaN,1",
        "!5^NaN,60",
        "!8^900,60,0",
        "!6^900,60,2,0,0,0",
        "!3^NaN,60",
        "!4^12,60,1",
        "!8^60,60,5",
        "!7^60,60,NaN",
        "!6^60,60,NaN,0,0,0",
        "!6^60,60,2,0,NaN,0",
        "!6^60,60,2,0,3,0",
    ]));
}

#[test]
fn faults_of_groups() {
    insta::assert_snapshot!(reports(&[
        "!6^60,60,2,0,16,0^100,4,10,three",
        "!6^60,60,2,0,0,0^1e999",
        "!6^60,60,2,1,0,0^1,2,3",
        "!6^60,60,2,0,0,0^1,2",
        "!6^60,60,2,0,1,0^90",
        "!12^60,60^1,5",
        "!12^60,60^RL",
        "!12^60,60^^^RL^more",
        "!4^60,60^4",
        "!6^60,60,2,0,141,0^,,-1.5",
        "!6^60,60,2,0,122,0^,,1z",
        "!6^60,60,2,0,201,0^100%,,,3,,red,,,Arial",
    ]));
}

#[test]
fn faults_of_paths() {
    insta::assert_snapshot!(reports(&[
        "!10^60,60^^^RL!4^60,60,1^^^RL",
        "!6^60,60,2,0,0,0^2^^1,5",
        "!12^60,60^^^RL,11,4",
        "!12^60,60^^^,,,2",
        "!12^60,60^^^,6",
        "!12^60,60^^^,7,0,2",
        "!12^60,60^^^RL,,,0",
        "!6^60,60,2,0,0,0^0^^RL",
        "!12^60,60^^^rl",
        "!12^60,60^^^RXL",
        "!12^60,60^^^RRL",
        "!12^60,60^^^60.60:90.5.60",
        "!12^60,60^^^60.3000000000",
    ]));
}

#[test]
fn faults_of_mods() {
    insta::assert_snapshot!(reports(&[
        "!1^60,60||||4,stif,0.1;4,strength,2;4,colour,1",
        "!4^60,60,1||||7,type,1",
        "!6^60,60,2,0,101,0||||101,minAlpha,5;101,_alpha,5;101,speed,2",
        "!6^60,60,2,0,1,0||||1,rotateSpeed,2;1,laserLen,9",
        "||||9,speed,2;77,r,1",
        "!12^60,60||||12,r,9",
        "||||8,jumpAmt,2|jumpAmt,3",
        "|||||normGrav,0.1;d,1",
        "|||||maxspeedAir,0.5",
        "|||||r,0",
        "|||||jumpAmt,high;_color,1.2.3;_icon,me.png",
        "|||||_color,0.x.0.0.0.0.100.0",
        "!12^60,60||||15,r,39",
        "!6^60,60,2,0,0,0||||0,chaseSpeed,3",
    ]));
}

#[test]
fn faults_of_slots() {
    insta::assert_snapshot!(reports(&[
        "|http://example.com/sky.png?15",
        "!0^60,60|||3,r,20",
        "!0^60,60||||jumpAmt,2;3,r|3,r,20",
        "|||||8^0.0:99.99",
        "||||||8^0.0;8^800.0:900.9;jumpAmt,2",
        "||||||15^0.0:99.99",
        "|||||||more",
    ]));
}

#[test]
fn faults_of_triggers() {
    insta::assert_snapshot!(reports(&[
        "!9^60,60,0,0,5,5,1,0,0^1",
        "!9^60,60,0,0,5,5,1,0,0^1!12^90,60^^0,,1",
        "!12^90,60^^5!12^90,90^^5",
        "!12^90,60^^0,,,1||||||0^0.0:99.99^,,1",
    ]));
}
