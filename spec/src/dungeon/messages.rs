//! The tables of what the game says and of the commands that it knows, in each built-in language.

use super::Direction;

/// A built-in language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `es`.
    Spanish,
    /// `fr`.
    French,
    /// `pt`.
    Portuguese,
}

impl Language {
    /// Every language, in the order of the tables' columns.
    pub const ALL: &[Language] =
        &[Language::English, Language::Spanish, Language::French, Language::Portuguese];

    /// Its two-letter code.
    pub fn code(self) -> &'static str {
        ["en", "es", "fr", "pt"][self as usize]
    }

    /// The language of a code in either case. A region is ignored: `pt-BR` means `pt`.
    pub fn from_code(code: &str) -> Option<Language> {
        let code = code.split(['-', '_']).next()?;
        Language::ALL.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

macro_rules! verbs {
    ($(#[doc = $doc:literal] $variant:ident $letter:literal $help:ident $words:expr)*) => {
        /// A command, without its item.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Verb {
            $(#[doc = $doc] $variant,)*
        }

        impl Verb {
            /// Every command, in the order in which the help lists them.
            pub const ALL: &[Verb] = &[$(Verb::$variant),*];

            /// The letter that means it in every dungeon. `look` has none.
            pub fn letter(self) -> Option<&'static str> {
                Some([$($letter),*][self as usize]).filter(|letter| !letter.is_empty())
            }

            /// Its words in a language.
            pub fn words(self, language: Language) -> impl Iterator<Item = &'static str> {
                const WORDS: &[[&str; 4]] = &[$($words),*];
                WORDS[self as usize][language as usize].split(", ")
            }

            /// What the help says that it does.
            pub fn help(self) -> Message {
                [$(Message::$help),*][self as usize]
            }
        }
    };
}

verbs! {
    /// Walks through the side ahead.
    Forward "f" HelpForward ["forward", "adelante", "avancer", "frente"]
    /// Turns a quarter anticlockwise.
    Left "l" HelpLeft ["left", "izquierda", "gauche", "esquerda"]
    /// Turns a quarter clockwise.
    Right "r" HelpRight ["right", "derecha", "droite", "direita"]
    /// Picks up every item of a name.
    Pick "p" HelpPick ["pick up, pick, take", "tomar, recoger", "prendre", "pegar"]
    /// Drops one item.
    Drop "d" HelpDrop ["drop", "soltar", "poser", "largar"]
    /// Tries an item on the side ahead.
    Use "u" HelpUse ["use", "usar", "utiliser", "usar"]
    /// Lists the backpack.
    Backpack "b" HelpBackpack ["backpack, inventory", "mochila", "sac", "mochila"]
    /// Describes the room again.
    Look "" HelpLook ["look", "mirar", "regarder", "olhar"]
    /// Lists the commands.
    Help "h" HelpHelp ["help, ?", "ayuda", "aide", "ajuda"]
}

impl Verb {
    /// The command that has this lower-case letter.
    pub fn from_letter(letter: &str) -> Option<Verb> {
        Verb::ALL.iter().copied().find(|verb| verb.letter() == Some(letter))
    }

    /// Whether an item's name follows it.
    pub fn takes_item(self) -> bool {
        matches!(self, Verb::Pick | Verb::Drop | Verb::Use)
    }
}

macro_rules! messages {
    ($($variant:ident $name:literal ($($blank:ident),*) $en:literal $es:literal $fr:literal $pt:literal)*) => {
        /// Something that the game says in its own words, which a dungeon can replace.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Message {
            $(#[doc = concat!("`", $name, "`: ", $en)] $variant,)*
        }

        impl Message {
            /// Every message.
            pub const ALL: &[Message] = &[$(Message::$variant),*];

            /// Its name in an `m` record.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The blanks that its text can use, without their braces.
            pub fn blanks(self) -> &'static [&'static str] {
                const BLANKS: &[&[&str]] = &[$(&[$(stringify!($blank)),*]),*];
                BLANKS[self as usize]
            }

            /// Its built-in text.
            pub fn text(self, language: Language) -> &'static str {
                const TEXTS: &[[&str; 4]] = &[$([$en, $es, $fr, $pt]),*];
                TEXTS[self as usize][language as usize]
            }
        }
    };
}

// Nothing is known of an item's gender or number, so no word here may have to agree with one.
messages! {
    Welcome "welcome" ()
        "Welcome! Type h and press Enter to see what you can do."
        "¡Hola! Escribe h y pulsa Enter para ver qué puedes hacer."
        "Bienvenue ! Tape h puis Entrée pour voir ce que tu peux faire."
        "Olá! Digite h e aperte Enter para ver o que você pode fazer."
    Look "look" (direction)
        "You are in a cave room, facing {direction}."
        "Estás en una sala de la cueva, mirando al {direction}."
        "Tu es dans une salle de la grotte, direction {direction}."
        "Você está numa sala da caverna, olhando para o {direction}."
    North "north" () "north" "norte" "nord" "norte"
    East "east" () "east" "este" "est" "leste"
    South "south" () "south" "sur" "sud" "sul"
    West "west" () "west" "oeste" "ouest" "oeste"
    Floor "floor" (items)
        "On the floor you see: {items}."
        "En el suelo ves: {items}."
        "Par terre, tu vois : {items}."
        "No chão você vê: {items}."
    FloorEmpty "floor-empty" ()
        "There is nothing on the floor."
        "No hay nada en el suelo."
        "Il n'y a rien par terre."
        "Não há nada no chão."
    AheadOpen "ahead-open" ()
        "The way ahead is free."
        "El camino está libre."
        "Devant toi, le passage est libre."
        "O caminho à frente está livre."
    AheadBlocked "ahead-blocked" ()
        "The way ahead is blocked."
        "El camino está cerrado."
        "Devant toi, le passage est bloqué."
        "O caminho à frente está bloqueado."
    Moved "moved" () "You walk on." "Sigues adelante." "Tu avances." "Você segue em frente."
    Blocked "blocked" ()
        "You cannot go that way."
        "No puedes pasar por ahí."
        "Tu ne peux pas passer par là."
        "Você não pode passar por aí."
    Backpack "backpack" (items)
        "In your backpack: {items}."
        "En tu mochila: {items}."
        "Dans ton sac : {items}."
        "Na sua mochila: {items}."
    BackpackEmpty "backpack-empty" ()
        "Your backpack is empty."
        "Tu mochila está vacía."
        "Ton sac est vide."
        "Sua mochila está vazia."
    Picked "picked" (item)
        "You pick up the {item}." "Recoges: {item}." "Tu prends : {item}." "Você pegou: {item}."
    NotHere "not-here" (item)
        "There is no {item} in this room."
        "En esta sala no hay {item}."
        "Tu ne trouves pas ça ici : {item}."
        "Não há {item} nesta sala."
    Dropped "dropped" (item)
        "You put down the {item}." "Sueltas: {item}." "Tu poses : {item}." "Você largou: {item}."
    NotCarried "not-carried" (item)
        "You have no {item} in your backpack."
        "No tienes {item} en tu mochila."
        "Tu n'as pas ça dans ton sac : {item}."
        "Você não tem {item} na mochila."
    Opened "opened" (item)
        "You open the way with the {item}!"
        "¡Abres el camino con {item}!"
        "Tu ouvres le passage avec : {item} !"
        "Você abriu o caminho com {item}!"
    AlreadyOpen "already-open" ()
        "The way is open already."
        "El camino ya está abierto."
        "Le passage est déjà ouvert."
        "O caminho já está aberto."
    NoUse "no-use" (item)
        "You try the {item}, but nothing happens."
        "Pruebas con {item}, pero no pasa nada."
        "Tu essaies : {item}. Rien ne se passe."
        "Você tenta usar {item}, mas nada acontece."
    WhichItem "which-item" ()
        "Which thing? Type its name too, like this: p lamp"
        "¿Qué cosa? Escribe también su nombre, así: tomar lámpara"
        "Quel objet ? Écris aussi son nom, comme ceci : prendre lampe"
        "Qual objeto? Digite também o nome, assim: pegar lanterna"
    Unknown "unknown" (command)
        "I do not understand this: {command}. Type h for help."
        "No entiendo esto: {command}. Escribe h para ver la ayuda."
        "Je ne comprends pas : {command}. Tape h pour avoir de l'aide."
        "Não entendi: {command}. Digite h para ver a ajuda."
    NothingTyped "nothing-typed" ()
        "Type what you want to do, or h for help."
        "Escribe lo que quieres hacer, o h para ver la ayuda."
        "Écris ce que tu veux faire, ou h pour avoir de l'aide."
        "Digite o que você quer fazer, ou h para ver a ajuda."
    Won "won" ()
        "You have won. Well done!"
        "¡Has ganado! ¡Muy bien!"
        "Tu as gagné. Bravo !"
        "Você venceu. Parabéns!"
    Suggestion "suggestion" (item)
        "Did you mean {item}?"
        "¿Querías decir {item}?"
        "Voulais-tu dire {item} ?"
        "Você quis dizer {item}?"
    And "and" () "and" "y" "et" "e"

    Help "help" (commands)
        "You can type: {commands}"
        "Puedes escribir: {commands}"
        "Tu peux taper : {commands}"
        "Você pode digitar: {commands}"
    HelpForward "help-f" () "walk on" "caminar" "faire un pas" "andar"
    HelpLeft "help-l" ()
        "turn left" "girar a la izquierda" "tourner à gauche" "virar à esquerda"
    HelpRight "help-r" ()
        "turn right" "girar a la derecha" "tourner à droite" "virar à direita"
    HelpPick "help-p" ()
        "pick up the thing you name"
        "recoger la cosa que nombres"
        "ramasser l'objet que tu nommes"
        "pegar o objeto que você disser"
    HelpDrop "help-d" ()
        "put down the thing you name"
        "dejar la cosa que nombres"
        "poser l'objet que tu nommes"
        "largar o objeto que você disser"
    HelpUse "help-u" ()
        "try a thing on the way ahead"
        "probar una cosa en el camino"
        "essayer un objet sur le passage"
        "testar um objeto no caminho"
    HelpBackpack "help-b" ()
        "see what you carry" "ver lo que llevas" "voir ce que tu portes" "ver o que você leva"
    HelpLook "help-look" ()
        "look around again" "ver la sala otra vez" "revoir la salle" "ver a sala de novo"
    HelpHelp "help-h" () "see this list" "ver esta lista" "voir cette liste" "ver esta lista"
    HelpSave "help-save" ()
        "keep your game for later" "guardar la partida" "enregistrer la partie" "salvar o jogo"
    HelpReset "help-reset" ()
        "forget it and start again"
        "borrarla y empezar de nuevo"
        "l'effacer et recommencer"
        "apagá-lo e começar de novo"
    HelpQuit "help-quit" () "stop playing" "salir del juego" "quitter le jeu" "sair do jogo"

    Saved "saved" (file)
        "Your game is saved in {file}."
        "Tu partida está guardada en {file}."
        "Ta partie est enregistrée dans {file}."
        "Seu jogo foi salvo em {file}."
    Restarted "restarted" ()
        "You start again from the beginning."
        "Empiezas de nuevo desde el principio."
        "Tu recommences depuis le début."
        "Você começa de novo, do início."
    NotWritten "not-written" (file, reason)
        "I could not change {file}: {reason}. You can play on."
        "No he podido cambiar {file}: {reason}. Puedes seguir jugando."
        "Je n'ai pas pu modifier {file} : {reason}. Tu peux continuer à jouer."
        "Não consegui alterar {file}: {reason}. Você pode continuar jogando."
    FileChanged "file-changed" (file)
        "{file} was edited after this game began, so I have left it alone. You can play on."
        "{file} se editó después de empezar la partida, así que no lo he tocado. Puedes seguir jugando."
        "{file} a été modifié depuis le début de la partie, alors je n'y touche pas. Tu peux continuer à jouer."
        "{file} foi editado depois que o jogo começou, então não mexi nele. Você pode continuar jogando."
    NoFile "no-file" ()
        "This dungeon is not in a file of yours, so there is nowhere to save it."
        "Esta cueva no está en un archivo tuyo, así que no hay dónde guardarla."
        "Cette grotte n'est pas dans un de tes fichiers, alors je ne peux pas l'enregistrer."
        "Esta caverna não está num arquivo seu, então não há onde salvar."
    OlderSave "older-save" (file, first, last)
        "An older saved game is still in {file}. To start from the very beginning, delete the l, i and u records on lines {first} to {last}."
        "En {file} queda una partida más antigua. Para empezar desde el principio, borra los registros l, i y u de las líneas {first} a {last}."
        "Il reste une ancienne partie dans {file}. Pour repartir du tout début, efface les blocs l, i et u des lignes {first} à {last}."
        "Ainda há um jogo mais antigo em {file}. Para começar do início, apague os registros l, i e u das linhas {first} a {last}."
    TitleBackpack "title-backpack" () "Backpack" "Mochila" "Sac" "Mochila"
    TitleMap "title-map" () "Map" "Mapa" "Carte" "Mapa"
}

impl Message {
    /// The message that has this name.
    pub fn from_name(name: &str) -> Option<Message> {
        Message::ALL.iter().copied().find(|message| message.name() == name)
    }
}

/// The message that names a direction.
impl From<Direction> for Message {
    fn from(direction: Direction) -> Message {
        [Message::North, Message::East, Message::South, Message::West][direction as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Piece, pieces};

    #[test]
    fn every_language_uses_exactly_the_blanks_of_each_message() {
        for &message in Message::ALL {
            for &language in Language::ALL {
                let used = pieces(message.text(language)).filter_map(|piece| match piece {
                    Piece::Blank(name) => Some(name),
                    Piece::Text(_) => None,
                });
                assert_eq!(used.collect::<Vec<_>>(), message.blanks(), "{message:?} {language:?}");
            }
        }
    }
}
