//! Progress in the source text.

use mapc::{SaveError, reset_dungeon, save_dungeon};
use mapc_testing::dungeon::{load, play, state_after, view};
use mapc_vm::dungeon::{Language, Room};

fn saved_bytes(file: &[u8], commands: &str) -> Vec<u8> {
    let machine = play(&load(file), commands.split(';'));
    save_dungeon(file, &view(&machine).state(), &[], Language::English).unwrap()
}

/// The saved file, with its marker line cut short.
fn saved(file: &str, commands: &str) -> String {
    let advice = " progress: to start again, delete this line and the l, i, u and d lines below it";
    String::from_utf8(saved_bytes(file.as_bytes(), commands)).unwrap().replace(advice, "")
}

#[test]
fn the_block_goes_on_lines_of_its_own_before_the_end() {
    let block = "#=\n<l,0,0,1>\n<i,a>\n<u>\n";
    assert_eq!(saved("<i,a>\n  <end> bye", "r"), format!("<i,a>\n{block}  <end> bye"));
    assert_eq!(saved("<i,a><end>", "r"), format!("<i,a>\n{block}<end>"));
    assert_eq!(saved("<i,a> # no end", "r"), format!("<i,a> # no end\n{block}<end>\n"));
    assert_eq!(saved("<i,a>\n[END]\n", "r"), format!("<i,a>\n{block}<end>\n[END]\n"));
}

#[test]
fn doors_are_saved_only_if_one_has_changed() {
    let file = "<i,k><r,0,0,0,k,,,><d,0,1,2,0,0,0,0,1>\n<end>";
    assert!(saved(file, "r").ends_with("<u>\n<end>"));
    assert!(saved(file, "u k").ends_with("<u>\n<d,0,1,2,0,0,0,0,0>\n<end>"));
}

#[test]
fn every_encoding_and_line_end_is_kept() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}\x1a").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let text = "# año\n[u,0,0,piña]\n<end>\n";
    let expected = String::from_utf8(saved_bytes(text.as_bytes(), "p piña")).unwrap();
    for (encode, line_end) in encodings
        .into_iter()
        .flat_map(|encode| ["\n", "\r\n", "\r", "\u{b}"].map(|end| (encode, end)))
    {
        let file = encode(&text.replace('\n', line_end));
        let saved = saved_bytes(&file, "p piña");
        assert_eq!(saved, encode(&expected.replace('\n', line_end)));
        assert_eq!(saved_bytes(&saved, ""), saved);
        assert_eq!(reset_dungeon(&saved).unwrap().bytes, file);
    }
}

#[test]
fn a_save_by_the_original_is_pointed_out_and_left() {
    let file = b"<u,0,0,a>\n# story<l,0,0>\n<i,a>\n<u>\n<end>";
    let reset = reset_dungeon(&saved_bytes(file, "d a")).unwrap();
    assert_eq!((&reset.bytes[..], reset.older_save), (&file[..], Some(2..=4)));
}

#[test]
fn what_cannot_be_read_back_is_never_written() {
    let mut state = view(&play(&load(b"<i,a>"), [""])).state();
    let save = |file: &[u8], state: &_| save_dungeon(file, state, &[], Language::English);
    assert_eq!(save(b"{\\rtf1 <i,a>}", &state), Err(SaveError::NotADungeon));
    for name in ["a><end", "a\n<l", "a,b", "", "鍵"] {
        state.backpack = vec![name.into()];
        assert_eq!(save(b"<i,a> \xe9", &state), Err(SaveError::Name), "{name}");
    }
}

const RING: &str = "<d,0,0,0,0,0,1,2,0, 0,0,1,0,1,0,3,0, 0,1,1,0,1,1,3,0>\n<end>\n";

#[test]
fn a_save_keeps_the_rooms_seen_and_an_older_one_gives_the_way_there() {
    let rooms = |rooms: &[(i32, i32)]| Vec::from_iter(rooms.iter().map(|&(x, y)| Room { x, y }));
    let state = state_after(RING, "f;r;f");
    let save = |seen: &[Room]| {
        mapc::save_dungeon(RING.as_bytes(), &state, seen, Language::English).unwrap()
    };
    let (way, all) = (rooms(&[(0, 0), (0, 1), (1, 1)]), rooms(&[(0, 0), (0, 1), (1, 0), (1, 1)]));
    assert_eq!(mapc::explored_rooms(&save(&all)), all);
    assert_eq!(mapc::reset_dungeon(&save(&all)).unwrap().bytes, RING.as_bytes());
    assert_eq!(view(&play(&load(&save(&all)), [""; 0])).state(), state);
    let unlisted = mapc::save_dungeon(RING.as_bytes(), &state, &[], Language::English).unwrap();
    assert_eq!((mapc::explored_rooms(&unlisted), save(&way)), (way, unlisted));
    assert_eq!(mapc::explored_rooms(RING.as_bytes()), rooms(&[(0, 0)]));
}

#[test]
fn a_fresh_build_ignores_the_saved_game() {
    let state = state_after(RING, "f;r;f");
    let saved = mapc::save_dungeon(RING.as_bytes(), &state, &[], Language::English).unwrap();
    let mut options = mapc::Options::default();
    options.fresh = true;
    let build = mapc::compile(&[mapc::Source::new("ring", saved)], &options);
    assert_eq!(build.diagnostics, []);
    assert_eq!(build.level(0).unwrap().code(), load(RING.as_bytes()).code());
}
