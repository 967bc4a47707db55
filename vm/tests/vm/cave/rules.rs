//! Each rule and each quirk on its own. The results were recorded from Epiphany 0.7.0.

use mapc_testing::cave::{cave, play, view};
use mapc_vm::Machine;
use mapc_vm::Outcome::{Dead, Running, Timeout, Won};

/// `name: before, inputs => after, outcome, score;`, with blanks between the rows of a picture.
macro_rules! rules {
    ($($name:ident: $before:literal, $inputs:literal => $after:literal, $outcome:ident, $score:literal;)*) => {$(
        #[test]
        fn $name() {
            let end = play(&cave($before, ""), $inputs);
            assert_eq!((crop(&end, $before).as_str(), end.outcome(), end.score()), ($after, $outcome, $score));
        }
    )*};
}

rules! {
    // The player.
    the_player_digs_and_collects: "P:es:", "RRR" => "...P:", Running, 4;
    a_snap_takes_without_a_step: ".e. :Ps", "ulr" => "... .P.", Running, 4;
    walls_stop_the_player: ".=. wP#", "ULR" => ".=. wP#", Running, 0;
    a_falling_gem_cannot_be_taken: "#e P. #.", ".r" => "#. P. #e", Running, 0;
    a_door_needs_its_own_key: "bPR.", "lR" => ".PR.", Running, 0;
    a_door_is_passed_in_one_tick: "PgG..", "RR" => "..GP.", Running, 0;
    grass_behind_a_door_blocks_it: "PyY:", "RR" => ".PY:", Running, 0;
    a_snap_at_a_door_ends_inside_it: "PrR. ##.#", "RrD" => "..R. ##P#", Running, 0;
    a_door_marks_its_cell_again: ".P# rR. ^.# ^##", ".L.lDDR" => "..# *R. **# *##", Dead, 0;
    an_exit_before_the_player_is_open_at_once: "XP", "L" => "P.", Won, 0;
    an_exit_after_the_player_is_shut_on_the_first_tick: "PX", "R" => "PX", Running, 0;
    a_snap_wins_too: "PX", ".r" => "P.", Won, 0;
    a_win_outranks_a_death_in_the_same_tick: "XP^", ".L" => ".**", Won, 0;

    // Pushing.
    an_earlier_boulder_is_pushed_on_every_tick: "....OP", "LLLL" => "OP....", Running, 0;
    a_later_boulder_is_pushed_on_every_second_tick: "PO....", "RRRR" => "..PO..", Running, 0;
    a_flintstone_is_pushed_on_every_tick: "PF....", "RRRR" => "....PF", Running, 0;
    a_push_needs_room_and_goes_only_sideways:
        "#.## #O## #PO:", "UR" => "#.## #O## #PO:", Running, 0;
    a_pushed_boulder_strikes_what_it_is_on: "PO. ##s", "R." => ".PO ##*", Running, 0;
    a_flintstone_pushed_over_an_edge_falls_and_goes_off:
        "PF.= ##.= ##.= ####", "r..." => "P..= ##.= ##*= ####", Running, 0;

    // Falling and rolling.
    a_column_falls_apart: "O e s . . .", ".." => "O . e . s .", Running, 0;
    things_roll_right_first: ".O. .w.", "." => "..O .w.", Running, 0;
    things_roll_left_if_they_must: ".e: .O.", "." => "e.: .O.", Running, 0;
    nothing_rolls_off_flat_things:
        ".O.O.O.O.O. .=.:.#.r.B.", "." => ".O.O.O.O.O. .=.:.#.r.B.", Running, 0;
    a_loose_piece_above_stops_a_roll: "#e O. w.", "." => "#. Oe w.", Running, 0;
    a_resting_boulder_is_harmless: "O P", ".." => "O P", Running, 0;
    a_falling_gem_kills: "e . P", ".." => ". e *", Dead, 0;
    stepping_aside_at_the_last_moment_does_not_help: "Pe .: ..", "DDRuL" => ".. .e *.", Dead, 0;
    a_boulder_shatters_a_sapphire_and_a_gem_does_not:
        "O#e .#. s#s", ".." => ".#. O#e *#s", Running, 0;
    a_boulder_rolls_off_what_it_has_destroyed: "O. O. .s .O", "..." => ".. O. .* OO", Running, 0;
    a_shattered_sapphire_leaves_its_cell_free: "O> s. ..", "..." => ".. O. *.", Running, 0;
    a_hidden_boulder_is_not_heavy: "##O ##. POs ##F", ".r." => "##. ##O P.* ##F", Running, 0;
    a_resting_piece_marks_its_cell_again:
        "##OF ##.. POsF", ".r...." => "##.. ##.. P...", Running, 0;

    // Monsters.
    a_monster_in_the_open_circles: "... .^. ...", "..." => "... ... .<.", Running, 0;
    a_monster_follows_the_wall_on_its_right:
        "v... .##. ....", "...." => ".... .##. ..>.", Running, 0;
    a_monster_that_is_shut_in_turns_left: "^#8", "." => "<#4", Running, 0;
    touching_a_monster_cancels_the_input: "^P..", "R" => "*P..", Running, 0;
    the_detonation_kills_a_tick_later: "^P..", "RR" => "**..", Dead, 0;
    a_player_who_is_away_in_time_survives: "..P^", "LL" => "P.**", Running, 0;
    a_monster_senses_a_player_who_has_just_died: ".P^ .## ^##", ".L" => ".** *## .##", Dead, 0;
    a_monster_that_stays_does_not_mark_its_cell:
        "#O# O.v .s. .v^", "...." => "#.# .O. *** ***", Running, 0;

    // Blasts.
    a_blast_spares_only_steel_doors_and_the_exit:
        "#F# #.# =.: R.X weO", "....." => "#.# #.# *** R*X ***", Running, 0;
    a_chain_advances_a_link_a_tick: "O#### .#### FFFFF", "...." => ".#### *#### ***FF", Running, 0;
    a_crushed_tomato_leaves_a_sapphire_among_emeralds:
        "#O# :.: :2: :::", "......." => "#.# eee ese eee", Running, 0;
    a_bombed_tomato_leaves_a_hole:
        "O### .::: F8:: ::::", "......" => ".### eee: e.e: eee:", Running, 0;
    a_placed_explosion_lasts_one_tick: "*P", "L" => "*P", Running, 0;
    a_placed_explosion_is_gone_after_two: "*P", "LL" => "P.", Running, 0;
    a_blast_on_a_trail_hits_the_piece: ".8 F. F8", "......." => "*. ** **", Running, 0;
    a_piece_that_is_stunned_again_detonates_later:
        "FFF ... O.# ..#", "......" => "... ... **# **#", Running, 0;
    a_residue_appears_on_top_of_another_piece: "OF.8 .F.O", "......." => "...e .e.e", Running, 0;
    a_hidden_flintstone_misses_itself:
        "##O# ##.# PFs# ##v. ##>#", ".R.." => "##.# ##*# .**# ##** ##.#", Dead, 0;
    a_hidden_flintstone_tries_again_at_rest:
        "##O# ##.# PFs# ##O^ ##.#", ".r.." => "##.# ##*# P**# ##** ##O#", Running, 0;
}

#[test]
fn the_exit_opens_at_the_target() {
    let program = cave("XPes", "set minscore 4;");
    assert_eq!(play(&program, "RLL").outcome(), Running);
    assert_eq!(play(&program, "RRLLL").outcome(), Won);
}

#[test]
fn time_is_up_after_the_tick_that_reaches_it_and_then_nothing_changes() {
    // 17 seconds are exactly 125 ticks.
    for (seconds, ticks) in [(1, 8), (17, 125), (20, 148)] {
        let program = cave("P.", &format!("set maxtime {seconds};"));
        assert_eq!(view(&play(&program, "")).ticks_left(), ticks);
        let end = play(&program, &(".".repeat(ticks as usize) + "R"));
        assert_eq!((end.outcome(), end.ticks(), crop(&end, "P.")), (Timeout, ticks, "P.".into()));
    }
}

#[test]
fn the_state_key_ignores_the_clock_and_nothing_else() {
    let program = cave(":P.", "");
    let key = |inputs| play(&program, inputs).state_key();
    assert_eq!(key("."), key(".RL"));
    assert_ne!(key("."), key("R"));
    assert_ne!(key("."), key("l"));
}

/// The part of the grid that `picture` would cover, in the same form.
fn crop(machine: &Machine, picture: &str) -> String {
    let grid = view(machine).grid();
    let rows = (1..).zip(picture.split_whitespace());
    rows.map(|(row, symbols)| &grid[row * 32 + 1..][..symbols.len()]).collect::<Vec<_>>().join(" ")
}
