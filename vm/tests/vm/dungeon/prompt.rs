//! What the prompt makes of how children talk, and that input files are not read so.

use mapc_testing::compile;
use mapc_testing::dungeon::{play, view};
use mapc_vm::Machine;
use mapc_vm::dungeon::{Language, Phrasebook, Request, Typed, Understood, Verb};

const ATTIC: &str = "<u,0,0,ladder,0,0,the brass bell,0,0,red key,0,0,blue key,5,5,bone>\
                     <i,old map,a coin><d,0,0,0,0>";

/// The plain command for a line, or the request, or what the player is told instead.
fn understood(machine: &Machine, line: &str) -> String {
    let dungeon = view(machine);
    match dungeon.understand(dungeon.phrasebook(), line) {
        Understood::Typed(Typed::Request(request)) => request.word(Language::English).into(),
        Understood::Typed(Typed::Unknown(_)) => "?".into(),
        Understood::Typed(typed) => typed.plain().unwrap(),
        Understood::Remark(remark) => remark,
    }
}

/// Each case is `line|line|… = what they all mean`.
#[track_caller]
fn check(source: &str, cases: &[&str]) {
    let machine = Machine::new(&compile(source));
    for (lines, expected) in cases.iter().map(|case| case.split_once(" = ").unwrap()) {
        for line in lines.split('|') {
            assert_eq!(understood(&machine, line), expected, "{line}");
        }
    }
}

#[test]
fn english() {
    check(
        ATTIC,
        &[
            "take the ladder|get ladder|Pick the ladder up!|please grab a ladder.|p \"ladder\" = p ladder",
            "I want to take the ladder please|take the ladder from the floor = p ladder",
            "take bell|get the bell|take brass bell|take the brass bell = p the brass bell",
            "take red = p red key",
            "take key = Which one do you mean? I see blue key and red key.",
            "take the bone = p bone",
            "take the unicorn = p unicorn",
            "get|take = p",
            "put down the map|put the map down|drop map = d old map",
            "use the map on the door|open the door with the old map|give map to troll = u old map",
            "use coin|use a coin|use the coin = u a coin",
            "go forward|walk|go|Forward!|take a step forward|go through the door = f",
            "turn left|go left|turn to the left|take a left = l",
            "turn right please = r",
            "i|what do I have? = b",
            "save the game = save",
            "dance|turn|the|reset the trap|go to sleep = ?",
        ],
    );
}

#[test]
fn a_point_of_the_compass_is_explained_from_where_the_player_faces() {
    check(
        "<l,0,0,1>",
        &[
            "north|go north|N = To go north, turn left first: type l. Then type f to walk.",
            "east = You are facing east already. Type f to walk that way.",
            "walk to the south = To go south, turn right first: type r. Then type f to walk.",
            "west|go back|turn around = To go west, turn round first: type r, then r again. Then type f to walk.",
        ],
    );
    // A game that its author has translated gets no English advice.
    check("<l,0,0><m,unknown,Sielewi {command}>", &["north = ?"]);
}

#[test]
fn the_other_languages() {
    check(
        "<m,language,es><u,0,0,llave dorada><i,mapa>",
        &[
            "toma la llave|coger la llave dorada|¡agarra llave!|take the llave = p llave dorada",
            "usa el mapa en la puerta|abre la puerta con el mapa = u mapa",
            "gira a la izquierda = l",
            "ve hacia adelante|avanza|sigue recto = f",
            "ir al norte = Ya estás mirando al norte. Escribe f para avanzar.",
            "guardar|save = save",
            "Reiniciar = reset",
            "salir = quit",
            "salir de la cueva|guardar la llave = ?",
        ],
    );
    check(
        "<m,language,fr><u,0,0,échelle de bois><i,clé>",
        &[
            "prends l’échelle|je ramasse l'échelle de bois = p échelle de bois",
            "ouvre la porte avec la clé|utiliser la clé sur la porte = u clé",
            "tourne à gauche|a gauche = l",
            "va tout droit|avance = f",
            "à droite = r",
            "va à l'est = Pour prendre la direction est, tourne d'abord à droite : tape r. Puis tape f pour avancer.",
            "quitter = quit",
        ],
    );
    check(
        "<m,language,pt><u,0,0,chave velha>",
        &[
            "pegue a chave = p chave velha",
            "vire à direita = r",
            "siga em frente = f",
            "sair = quit",
        ],
    );
    check(
        "<m,language,ar><u,0,0,مفتاح ذهبي><i,حبل>",
        &[
            "خذ المفتاح|التقط المفتاح الذهبي = p مفتاح ذهبي",
            "اترك الحبل = d حبل",
            "استدر إلى اليسار|يسار = l",
            "تقدّم|اذهب الى الامام = f",
            "اعادة = reset",
        ],
    );
    check(
        "<m,language,hi><u,0,0,सोने की चाबी><i,केला>",
        &[
            "चाबी उठाओ|चाबी को उठा लो|उठाओ सोने की चाबी = p सोने की चाबी",
            "केला रख दो = d केला",
            "केला का इस्तेमाल करो|केला आजमाओ = u केला",
            "बाएं मुड़ो|बाईं ओर मुड़ो = l",
            "आगे चलो = f",
            "सहेजो = save",
        ],
    );
}

#[test]
fn every_word_that_the_help_lists_is_understood() {
    for &language in Language::ALL {
        let machine = Machine::new(&compile(&format!("<m,language,{}><l,0,0>", language.code())));
        let (dungeon, book) = (view(&machine), view(&machine).phrasebook());
        let requests = [Request::Save, Request::Reset, Request::Quit].map(Typed::Request);
        let commands = Verb::ALL.iter().map(|&verb| Typed::Command(verb, String::new()));
        for (line, expected) in book.help().iter().zip(commands.chain(requests)) {
            for word in line.split_once(" - ").unwrap().0.split(", ") {
                assert_eq!(dungeon.understand(book, word), Understood::Typed(expected.clone()));
            }
        }
    }
}

#[test]
fn what_the_author_wrote_wins_over_everyday_words() {
    let source = "<c,r,north,get><u,0,0,the,0,0,a left,0,0,key,0,0,the key,0,0,old key>";
    check(source, &["north|get key = r", "take a left = p a left", "take the key = p the key"]);
    check(source, &["take key|take a key = p key"]);
}

#[test]
fn input_files_are_read_as_they_always_were() {
    let lines = ["take the ladder", "get ladder", "go forward", "turn left", "guardar", "تقدم"];
    for language in ["en", "es", "ar"] {
        let machine = play(&compile(&format!("<m,language,{language}>{ATTIC}")), lines);
        assert_eq!(view(&machine).state(), view(&machine).plan().start);
        assert_eq!(machine.ticks() as usize, lines.len());
    }
}

#[test]
fn no_article_is_doubled() {
    let program = compile(ATTIC);
    let told = |line: &str| {
        let machine = play(&program, [line]);
        let book: &Phrasebook = view(&machine).phrasebook();
        view(&machine).narrate(book, &book.read(line)).remove(0).text
    };
    assert_eq!(told("p the brass bell"), "You pick up the brass bell.");
    assert_eq!(told("d a coin"), "You put down the coin.");
    assert_eq!(told("d the brass bell"), "You have no brass bell in your backpack.");
    assert_eq!(told("p the moon"), "There is no moon in this room.");
}
