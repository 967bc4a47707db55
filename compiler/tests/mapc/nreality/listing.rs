//! What `mapc disasm` shows of mods.

use mapc_testing::compile;
use mapc_testing::platform::level;

#[test]
fn a_listing_shows_routes_and_handlers() {
    let program = compile(&level(
        "|5^60,564\
         !6^108,84,2,0,0,0^^1,go,halt^RRDLLU\
         !7^300,300,3^^,,,turn,hide^300.200:300.300\
         !12^396,300^^^,7,0,2,90,48\
         !12^500,300^^^,10,0,1,1\
         !9^200,564,0,0,9,23,1,0,0^go,,turn\
         ||||||0^600.24:768.576^,halt,,hide;15^24.24:396.576",
    ));
    let listing = mapc::disassemble(&program);
    let (_, blocks) = listing.split_once("ready").unwrap();
    // Offsets depend on how setup is encoded, which is not the point here.
    let is_offset = |c: char| c == ' ' || c.is_ascii_digit();
    let lines: Vec<&str> = blocks.lines().map(|line| line.trim_start_matches(is_offset)).collect();
    insta::assert_snapshot!(lines.join("\n"));
}
