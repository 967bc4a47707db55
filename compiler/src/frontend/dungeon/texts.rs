//! All that the compiler says about a dungeon, in English, Spanish, French and Portuguese. It is
//! worded for a ten-year-old. The translations are a model's.

use std::fmt::Display;

use mapc_spec::dungeon::Language;

/// The language of a file's diagnostics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Words(pub(super) Language);

macro_rules! texts {
    ($($name:ident($($blank:ident),*) $en:literal $es:literal $fr:literal $pt:literal)*) => {
        impl Words {
            $(pub(crate) fn $name(self, $($blank: impl Display),*) -> String {
                match self.0 {
                    Language::Spanish => format!($es),
                    Language::French => format!($fr),
                    Language::Portuguese => format!($pt),
                    _ => format!($en),
                }
            })*
        }
    };
}

// Names such as "this riddle" differ in gender, so no word here may have to agree with a blank.
texts! {
    // What the visual editor writes until the author has chosen words.
    new_key() "key" "llave" "clé" "chave"
    new_riddle()
        "The door asks: what do you bring me?"
        "La puerta pregunta: ¿qué me traes?"
        "La porte demande : que m'apportes-tu ?"
        "A porta pergunta: o que você me traz?"

    // Names, for use inside the sentences below.
    this_start()
        "this starting place"
        "este punto de partida"
        "ce point de départ"
        "este ponto de partida"
    this_backpack() "this backpack" "esta mochila" "ce sac" "esta mochila"
    this_items()
        "this list of items"
        "esta lista de objetos"
        "cette liste d'objets"
        "esta lista de objetos"
    this_doors()
        "this list of doors"
        "esta lista de puertas"
        "cette liste de portes"
        "esta lista de portas"
    this_riddle() "this riddle" "este acertijo" "cette énigme" "este enigma"
    this_message() "this message" "este mensaje" "ce message" "esta mensagem"
    this_words()
        "this list of command words"
        "esta lista de órdenes"
        "cette liste de commandes"
        "esta lista de comandos"
    this_goal() "this goal" "esta meta" "ce but" "este objetivo"
    this_title() "this title" "este título" "ce titre" "este título"
    this_description() "this description" "esta descripción" "cette description" "esta descrição"
    this_record() "this record" "este registro" "ce bloc" "este registro"
    this_end() "this end mark" "esta marca de final" "cette marque de fin" "esta marca de fim"
    this_door() "this door" "esta puerta" "cette porte" "esta porta"
    this_item() "this item" "este objeto" "cet objet" "este objeto"
    one_part() "1 part" "1 parte" "1 partie" "1 parte"
    many_parts(count) "{count} parts" "{count} partes" "{count} parties" "{count} partes"
    side_of(direction, room)
        "the {direction} side of room {room}"
        "el lado {direction} de la sala {room}"
        "le côté {direction} de la salle {room}"
        "o lado {direction} da sala {room}"
    room(room) "room {room}" "la sala {room}" "la salle {room}" "a sala {room}"
    item_in(name, room)
        "\"{name}\" in room {room}"
        "\"{name}\" en la sala {room}"
        "\"{name}\" dans la salle {room}"
        "\"{name}\" na sala {room}"
    or(first, last) "{first} or {last}" "{first} ni {last}" "{first} ni {last}" "{first} nem {last}"
    more(count) "{count} more" "{count} más" "{count} de plus" "mais {count}"
    nothing() "nothing" "nada" "rien" "nada"

    // The titles of fixes, and hints that many slips share.
    change_to(text)
        "Change to `{text}`"
        "Cambiar a `{text}`"
        "Remplacer par `{text}`"
        "Mudar para `{text}`"
    add(text) "Add `{text}`" "Añadir `{text}`" "Ajouter `{text}`" "Acrescentar `{text}`"
    write_it(text)
        "Write it like this: {text}"
        "Escríbelo así: {text}"
        "Écris-le comme ceci : {text}"
        "Escreva assim: {text}"
    did_you_mean(text)
        "Did you mean {text}?"
        "¿Querías decir {text}?"
        "Voulais-tu dire {text} ?"
        "Você quis dizer {text}?"

    // The file as a whole.
    no_records()
        "I found no dungeon in this file."
        "No encuentro ninguna cueva en este archivo."
        "Je ne trouve pas de grotte dans ce fichier."
        "Não encontrei nenhuma caverna neste arquivo."
    no_records_hint()
        "A dungeon is made of records. Try <l,0,0> to start in room 0,0, and <u,0,0,lamp> to put a \
         lamp there."
        "Una cueva se hace con registros. Prueba <l,0,0> para empezar en la sala 0,0, y \
         <u,0,0,vela> para poner allí una vela."
        "Une grotte est faite de blocs. Essaie <l,0,0> pour partir de la salle 0,0, et \
         <u,0,0,lampe> pour y mettre une lampe."
        "Uma caverna é feita de registros. Tente <l,0,0> para começar na sala 0,0, e <u,0,0,vela> \
         para pôr uma vela lá."
    encoding_unsure()
        "I may be reading these letters wrongly. Are they in another alphabet?"
        "Puede que esté leyendo mal estas letras. ¿Son de otro alfabeto?"
        "Je lis peut-être mal ces lettres. Sont-elles d'un autre alphabet ?"
        "Posso estar lendo mal estas letras. Elas são de outro alfabeto?"
    encoding_unsure_label()
        "this is how they look to me"
        "así las veo yo"
        "voilà comment je les vois"
        "é assim que eu as vejo"
    encoding_western()
        "This file is not saved as UTF-8, so I guessed that its letters are Western European."
        "Este archivo no está guardado como UTF-8, así que supongo que sus letras son de Europa \
         occidental."
        "Ce fichier n'est pas enregistré en UTF-8, alors je suppose que ses lettres sont d'Europe \
         de l'Ouest."
        "Este arquivo não foi salvo como UTF-8, então supus que as letras são da Europa \
         Ocidental."
    encoding_guessed(name)
        "This file is not saved as UTF-8, so I guessed that its letters are in the code page \
         {name}."
        "Este archivo no está guardado como UTF-8, así que supongo que usa la codificación \
         {name}."
        "Ce fichier n'est pas enregistré en UTF-8, alors je suppose qu'il utilise l'encodage \
         {name}."
        "Este arquivo não foi salvo como UTF-8, então supus que ele usa a codificação {name}."
    how_to_save()
        "Open it, choose \"Save As\", and pick plain text (.txt) with UTF-8."
        "Ábrelo, elige \"Guardar como\" y escoge texto sin formato (.txt) con UTF-8."
        "Ouvre-le, choisis \"Enregistrer sous\", puis texte brut (.txt) en UTF-8."
        "Abra-o, escolha \"Salvar como\" e use texto simples (.txt) com UTF-8."
    markdown()
        "This file is Markdown, which puts a \\ before brackets and other signs."
        "Este archivo es Markdown, que pone un \\ delante de muchos signos."
        "Ce fichier est en Markdown, qui met un \\ devant beaucoup de signes."
        "Este arquivo é Markdown, que põe um \\ antes de muitos sinais."
    comment_mark(mark)
        "{mark} is the mark of a comment in the document, but I read it as part of this record."
        "{mark} es la marca de un comentario del documento, pero la leo como parte del registro."
        "{mark} est la marque d'un commentaire du document, mais je la lis avec ce bloc."
        "{mark} é a marca de um comentário do documento, mas eu a leio como parte do registro."
    delete(text) "Delete {text}." "Borra {text}." "Efface {text}." "Apague {text}."
    limit(this, max)
        "This dungeon is too big: {this} goes past the limit of {max}."
        "Esta cueva es demasiado grande: {this} pasa del límite de {max}."
        "Cette grotte est trop grande : {this} dépasse la limite de {max}."
        "Esta caverna é grande demais: {this} passa do limite de {max}."
    limit_label() "this is one too many" "esto ya no cabe" "c'est un de trop" "isto já não cabe"
    limit_hint()
        "Make two dungeons of it."
        "Divídela en dos cuevas."
        "Fais-en deux grottes."
        "Divida-a em duas cavernas."
    saved_game()
        "This file holds a saved game, which hides any changes that you make to the l, i, u and d \
         records above it."
        "Este archivo tiene una partida guardada, que oculta los cambios que hagas en los \
         registros l, i, u y d de más arriba."
        "Ce fichier contient une partie enregistrée, qui cache tes changements dans les blocs l, \
         i, u et d au-dessus."
        "Este arquivo tem um jogo salvo, que esconde as mudanças que você fizer nos registros l, \
         i, u e d acima dele."
    // A file in a code page could not hold this in Arabic or Hindi.
    save_advice()
        "to start again, delete this line and the l, i, u and d lines below it"
        "para empezar de nuevo, borra esta línea y las líneas l, i, u y d de abajo"
        "pour recommencer, efface cette ligne et les lignes l, i, u et d en dessous"
        "para começar de novo, apague esta linha e as linhas l, i, u e d abaixo"
    saved_game_label()
        "the saved game starts here"
        "la partida guardada empieza aquí"
        "la partie enregistrée commence ici"
        "o jogo salvo começa aqui"
    saved_game_reset(first, last)
        "To start again, type reset in the game, or delete lines {first} to {last}."
        "Para empezar de nuevo, escribe reiniciar en el juego, o borra las líneas {first} a \
         {last}."
        "Pour repartir du début, tape recommencer dans le jeu, ou efface les lignes {first} à \
         {last}."
        "Para começar de novo, digite reiniciar no jogo, ou apague as linhas {first} a {last}."
    saved_game_delete(first, last)
        "To start again, delete the l, i and u records on lines {first} to {last}."
        "Para empezar de nuevo, borra los registros l, i y u de las líneas {first} a {last}."
        "Pour repartir du début, efface les blocs l, i et u des lignes {first} à {last}."
        "Para começar de novo, apague os registros l, i e u das linhas {first} a {last}."

    // What is nearly a record.
    near_brackets(this)
        "{this} needs a < at its start and a > at its end, so I skip it."
        "{this} necesita un < al principio y un > al final, así que me lo salto."
        "{this} doit commencer par < et finir par >, alors je saute ce passage."
        "{this} precisa de um < no começo e de um > no fim, então eu pulo isto."
    near_comma(this)
        "{this} has no comma after its letter, so I skip it."
        "{this} no tiene una coma después de su letra, así que me lo salto."
        "{this} n'a pas de virgule après sa lettre, alors je saute ce passage."
        "{this} não tem vírgula depois da letra, então eu pulo isto."
    near_letter(this, letter)
        "{this} needs the letter {letter} at its start, so I skip it."
        "{this} necesita la letra {letter} al principio, así que me lo salto."
        "{this} doit commencer par la lettre {letter}, alors je saute ce passage."
        "{this} precisa da letra {letter} no começo, então eu pulo isto."
    near_one(letter)
        "This starts with the number 1 in place of the letter {letter}, so I skip it."
        "Esto empieza con el número 1 en vez de la letra {letter}, así que me lo salto."
        "Ceci commence par le chiffre 1 au lieu de la lettre {letter}, alors je le saute."
        "Isto começa com o número 1 no lugar da letra {letter}, então eu pulo isto."
    no_comma(start)
        "A comma is missing after the letter in \"{start}\"."
        "Falta una coma después de la letra en \"{start}\"."
        "Il manque une virgule après la lettre dans \"{start}\"."
        "Falta uma vírgula depois da letra em \"{start}\"."
    no_comma_hint()
        "Put a comma after the letter and between all the parts, like <l,0,0> or <i,rope>."
        "Pon una coma después de la letra y entre todas las partes, como en <l,0,0> o <i,cuerda>."
        "Mets une virgule après la lettre et entre toutes les parties, comme dans <l,0,0> ou \
         <i,corde>."
        "Ponha uma vírgula depois da letra e entre todas as partes, como em <l,0,0> ou <i,corda>."
    unknown_record(start)
        "No record starts with \"{start}\", so I skip this."
        "Ningún registro empieza con \"{start}\", así que me lo salto."
        "Aucun bloc ne commence par \"{start}\", alors je saute ceci."
        "Nenhum registro começa com \"{start}\", então eu pulo isto."
    unknown_record_hint()
        "Use l for where you start, i for the backpack, u for items, d for doors, r for a riddle, \
         w for the goal, t for the title or p to describe a room."
        "Usa l para el punto de partida, i para la mochila, u para objetos, d para puertas, r para \
         un acertijo, w para la meta, t para el título o p para describir una sala."
        "Utilise l pour le départ, i pour le sac, u pour les objets, d pour les portes, r pour une \
         énigme, w pour le but, t pour le titre ou p pour décrire une salle."
        "Use l para o ponto de partida, i para a mochila, u para objetos, d para portas, r para um \
         enigma, w para o objetivo, t para o título ou p para descrever uma sala."

    // A record as a whole, and where it stands.
    unclosed(this)
        "{this} is never closed."
        "{this} no se cierra nunca."
        "{this} ne se ferme jamais."
        "{this} nunca se fecha."
    unclosed_label() "it starts here" "empieza aquí" "le début est ici" "começa aqui"
    unclosed_hint(closer)
        "Put a {closer} at its end."
        "Pon un {closer} al final."
        "Mets un {closer} à la fin."
        "Ponha um {closer} no fim."
    in_comment(this)
        "{this} still counts, even though it comes after a #."
        "{this} sigue contando, aunque esté después de un #."
        "{this} compte quand même, malgré le # placé avant."
        "{this} continua valendo, mesmo vindo depois de um #."
    in_comment_hint()
        "To switch it off, change its < and > into [ and ]. To keep it, move it to a line of its \
         own."
        "Para que no cuente, cambia su < y su > por [ y ]. Si debe contar, usa una línea aparte."
        "Pour l'ignorer, remplace < et > par [ et ]. Sinon, utilise une ligne à part."
        "Para não valer, troque o < e o > por [ e ]. Se deve valer, use uma linha separada."
    long_name(head, letter)
        "Only the first letter of \"{head}\" counts, so I read it as <{letter}, here."
        "Solo cuenta la primera letra de \"{head}\", así que lo leo como <{letter}, aquí."
        "Seule la première lettre de \"{head}\" compte, alors je lis <{letter}, ici."
        "Só a primeira letra de \"{head}\" vale, então eu leio <{letter}, aqui."
    long_name_hint(letter)
        "If that is what you mean, just write <{letter}, here."
        "Si eso es lo que quieres, escribe solo <{letter}, aquí."
        "Si c'est bien ça, écris juste <{letter}, ici."
        "Se é isso que você quer, escreva só <{letter}, aqui."
    backpack_or_items()
        "Write <i, for the backpack, or <u, for items that lie in rooms."
        "Escribe <i, para la mochila, o <u, para los objetos que están en las salas."
        "Écris <i, pour le sac, ou <u, pour les objets posés dans les salles."
        "Escreva <i, para a mochila, ou <u, para os objetos que ficam nas salas."
    capital_i()
        "This starts with a capital i, not a small L, so these numbers go into the backpack."
        "Esto empieza con una i mayúscula, no con una L minúscula, así que estos números van a la \
         mochila."
        "Ceci commence par un i majuscule, pas par un petit L, alors ces nombres vont dans le \
         sac."
        "Isto começa com um i maiúsculo, não com um L minúsculo, então estes números vão para a \
         mochila."
    rooms_in_backpack()
        "This is the backpack, so the numbers of these rooms go into it as items."
        "Esto es la mochila, así que los números de estas salas entran en ella como objetos."
        "Ceci est le sac, alors les numéros de ces salles y entrent comme des objets."
        "Isto é a mochila, então os números destas salas entram nela como objetos."
    outside(this)
        "{this} is closed too soon, so I skip these parts."
        "{this} se cierra demasiado pronto, así que me salto estas partes."
        "{this} se ferme trop tôt, alors je saute ces parties."
        "{this} se fecha cedo demais, então eu pulo estas partes."
    outside_label() "from here on" "desde aquí" "à partir d'ici" "daqui em diante"
    outside_hint(closer)
        "Move them in front of the {closer}."
        "Ponlas antes del {closer}."
        "Mets-les avant le {closer}."
        "Ponha-as antes do {closer}."
    closed_in_text(this, closer)
        "{this} ends too soon, at the {closer} inside its text."
        "{this} termina demasiado pronto, en el {closer} que hay dentro del texto."
        "{this} finit trop tôt, au {closer} qui est dans son texte."
        "{this} termina cedo demais, no {closer} que está dentro do texto."
    closed_in_text_hint(opener, closer)
        "Say it in words, or put {opener} and {closer} round the whole record."
        "Dilo con palabras, o pon todo el registro entre {opener} y {closer}."
        "Dis-le avec des mots, ou mets tout le bloc entre {opener} et {closer}."
        "Diga com palavras, ou ponha o registro inteiro entre {opener} e {closer}."
    after_end(line, this)
        "I stop reading at line {line}, so {this} does nothing."
        "Dejo de leer en la línea {line}, así que {this} no hace nada."
        "Je m'arrête de lire à la ligne {line}, alors {this} ne sert à rien."
        "Eu paro de ler na linha {line}, então {this} não faz nada."
    never_read() "never read" "esto no lo leo" "je ne lis pas ceci" "isto eu não leio"
    stop_here() "I stop here" "me paro aquí" "je m'arrête ici" "eu paro aqui"
    after_end_hint(line)
        "Move it above line {line}."
        "Sube esto por encima de la línea {line}."
        "Déplace ceci au-dessus de la ligne {line}."
        "Mova isto para cima da linha {line}."
    replaced(this, line)
        "{this} wipes out the one on line {line}."
        "{this} borra la de la línea {line}."
        "{this} efface celle de la ligne {line}."
        "{this} apaga a da linha {line}."
    replaced_hint()
        "To keep both, join them into one."
        "Para conservar las dos, júntalas en una."
        "Pour garder les deux, réunis-les en une seule."
        "Para ficar com as duas, junte-as numa só."
    join()
        "Join the two lists"
        "Juntar las dos listas"
        "Réunir les deux listes"
        "Juntar as duas listas"
    overridden(this, line)
        "{this} counts, so the one on line {line} does nothing."
        "Cuenta {this}, así que lo de la línea {line} no hace nada."
        "C'est {this} qui compte, alors la ligne {line} ne sert à rien."
        "Vale {this}, então o que está na linha {line} não faz nada."
    overridden_hint()
        "Delete the one that you do not want."
        "Borra lo que no quieras."
        "Efface ce que tu ne veux pas."
        "Apague o que você não quer."
    counts() "this one counts" "esto es lo que cuenta" "c'est ceci qui compte" "é isto que vale"
    forgotten() "this one is forgotten" "esto se olvida" "ceci est oublié" "isto é esquecido"
    second_riddle(line)
        "This door has a riddle on line {line} already, and only that one is used."
        "Esta puerta ya tiene un acertijo en la línea {line}, y solo se usa ese."
        "Cette porte a déjà une énigme à la ligne {line}, et seule celle-là compte."
        "Esta porta já tem um enigma na linha {line}, e só aquele é usado."
    the_second_riddle()
        "the second riddle"
        "el segundo acertijo"
        "la deuxième énigme"
        "o segundo enigma"
    the_first_riddle()
        "the first riddle"
        "el primer acertijo"
        "la première énigme"
        "o primeiro enigma"
    second_riddle_hint()
        "Delete one of the two, or give this one another room or direction."
        "Borra uno de los dos, o dale a este otra sala u otra dirección."
        "Efface l'une des deux, ou donne à celle-ci une autre salle ou une autre direction."
        "Apague um dos dois, ou dê a este outra sala ou outra direção."

    // The parts of a record.
    part_count(this, parts, needed)
        "{this} has {parts} and needs {needed}."
        "{this} tiene {parts} y necesita {needed}."
        "{this} a {parts} et il en faut {needed}."
        "{this} tem {parts} e precisa de {needed}."
    either(few, many) "{few} or {many}" "{few} o {many}" "{few} ou {many}" "{few} ou {many}"
    out_of_step()
        "All that follows it is read wrongly."
        "Todo lo que sigue se lee mal."
        "Tout ce qui suit est mal lu."
        "Tudo o que vem depois é lido errado."
    in_this_record() "in this record" "en este registro" "dans ce bloc" "neste registro"
    start_hint()
        "Write the room's two numbers, like <l,2,3>. A third can say which way you face."
        "Escribe los dos números de la sala, como en <l,2,3>. Un tercero puede decir hacia dónde \
         miras."
        "Écris les deux nombres de la salle, comme dans <l,2,3>. Un troisième peut dire où tu \
         regardes."
        "Escreva os dois números da sala, como em <l,2,3>. Um terceiro pode dizer para onde você \
         olha."
    item_hint()
        "Each item needs three parts: the two numbers of its room, then its name."
        "Cada objeto necesita tres partes: los dos números de su sala y luego su nombre."
        "Chaque objet a trois parties : les deux nombres de sa salle, puis son nom."
        "Cada objeto precisa de três partes: os dois números da sala e depois o nome."
    door_hint()
        "Each door needs four numbers: two for its room, then its direction, then 0 for open or 1 \
         for locked."
        "Cada puerta necesita cuatro números: dos para su sala, luego su dirección, y luego 0 si \
         está abierta o 1 si está cerrada."
        "Chaque porte a quatre nombres : deux pour sa salle, puis sa direction, puis 0 si elle est \
         ouverte ou 1 si elle est fermée à clé."
        "Cada porta precisa de quatro números: dois para a sala, depois a direção, depois 0 se \
         está aberta ou 1 se está trancada."
    riddle_hint()
        "A riddle has two numbers for the room, a direction, a key, and three texts: for the open \
         door, for the closed door, and for when it opens."
        "Un acertijo tiene dos números para la sala, una dirección, una llave y tres textos: para \
         la puerta abierta, para la puerta cerrada y para cuando se abre."
        "Une énigme a deux nombres pour la salle, une direction, une clé et trois textes : pour la \
         porte ouverte, pour la porte fermée et pour quand elle s'ouvre."
        "Um enigma tem dois números para a sala, uma direção, uma chave e três textos: para a \
         porta aberta, para a porta fechada e para quando ela se abre."
    riddle_number_hint()
        "A riddle starts with three numbers: two for the room, then a direction. Is one missing?"
        "Un acertijo empieza con tres números: dos para la sala y luego una dirección. ¿Falta \
         alguno?"
        "Une énigme commence par trois nombres : deux pour la salle, puis une direction. En \
         manque-t-il un ?"
        "Um enigma começa com três números: dois para a sala e depois uma direção. Está faltando \
         algum?"
    riddle_lock_hint()
        "After the direction comes the key. The 0 or 1 for the lock belongs only in the list of \
         doors."
        "Después de la dirección va la llave. El 0 o el 1 de la cerradura va solo en la lista de \
         puertas."
        "Après la direction vient la clé. Le 0 ou le 1 de la serrure va seulement dans la liste de \
         portes."
        "Depois da direção vem a chave. O 0 ou 1 da tranca fica só na lista de portas."
    riddle_comma_hint()
        "Is there a comma in a sentence? Put \"quotes\" round that sentence."
        "¿Hay una coma dentro de una frase? Pon esa frase entre \"comillas\"."
        "Y a-t-il une virgule dans une phrase ? Mets cette phrase entre \"guillemets\"."
        "Há uma vírgula dentro de uma frase? Ponha essa frase entre \"aspas\"."
    goal_hint()
        "Write the room, the item to bring and a text, like <w,2,3,gold,You win!>. With no item it \
         is <w,2,3,,You win!>."
        "Escribe la sala, el objeto que hay que llevar y un texto, como en <w,2,3,oro,¡Has \
         ganado!>. Sin objeto es <w,2,3,,¡Has ganado!>."
        "Écris la salle, l'objet à apporter et un texte, comme dans <w,2,3,or,Gagné !>. Sans \
         objet, c'est <w,2,3,,Gagné !>."
        "Escreva a sala, o objeto a levar e um texto, como em <w,2,3,ouro,Você venceu!>. Sem \
         objeto fica <w,2,3,,Você venceu!>."
    bad_description()
        "A description needs the two numbers of a room and then a text, so I skip this one."
        "Una descripción necesita los dos números de una sala y luego un texto, así que me salto \
         esta."
        "Une description a besoin des deux nombres d'une salle, puis d'un texte, alors je saute \
         celle-ci."
        "Uma descrição precisa dos dois números de uma sala e depois de um texto, então eu pulo \
         esta."
    description_example()
        "<p,0,1,You are in the kitchen.>"
        "<p,0,1,Estás en la cocina.>"
        "<p,0,1,Tu es dans la cuisine.>"
        "<p,0,1,Você está na cozinha.>"
    comma_missing(text)
        "A comma is missing in \"{text}\"."
        "Falta una coma en \"{text}\"."
        "Il manque une virgule dans \"{text}\"."
        "Falta uma vírgula em \"{text}\"."
    add_commas()
        "Put in the missing commas"
        "Poner las comas que faltan"
        "Mettre les virgules qui manquent"
        "Pôr as vírgulas que faltam"
    brackets_inside()
        "The parts of a record have no brackets of their own."
        "Las partes de un registro no llevan paréntesis."
        "Les parties d'un bloc n'ont pas de parenthèses."
        "As partes de um registro não levam parênteses."
    name_first(name)
        "\"{name}\" comes too soon: the two numbers of the room go first."
        "\"{name}\" va demasiado pronto: primero van los dos números de la sala."
        "\"{name}\" arrive trop tôt : les deux nombres de la salle vont d'abord."
        "\"{name}\" vem cedo demais: primeiro vão os dois números da sala."

    // Numbers and names.
    not_a_number(found)
        "I need a whole number here, but I found {found}."
        "Aquí necesito un número entero, pero encuentro esto: {found}."
        "Il me faut ici un nombre entier, mais voilà ce que je trouve : {found}."
        "Aqui eu preciso de um número inteiro, mas encontrei isto: {found}."
    not_a_number_label() "not a number" "no es un número" "ce n'est pas un nombre" "não é um número"
    letter_o()
        "That is the letter O. Did you mean zero, 0?"
        "Esa es la letra O. ¿Querías decir cero, 0?"
        "C'est la lettre O. Voulais-tu dire zéro, 0 ?"
        "Essa é a letra O. Você quis dizer zero, 0?"
    letter_for_digit(meant)
        "That has a letter in place of a digit. Did you mean {meant}?"
        "Ahí hay una letra en vez de una cifra. ¿Querías decir {meant}?"
        "Il y a une lettre à la place d'un chiffre. Voulais-tu dire {meant} ?"
        "Aí há uma letra no lugar de um algarismo. Você quis dizer {meant}?"
    word_for_direction(number, name)
        "Directions are numbers. Write {number} for {name}."
        "Las direcciones son números. Escribe {number} para el {name}."
        "Les directions sont des nombres. Écris {number} pour la direction {name}."
        "As direções são números. Escreva {number} para o {name}."
    empty_number()
        "Is a number missing, or is there one comma too many?"
        "¿Falta un número, o sobra una coma?"
        "Manque-t-il un nombre, ou y a-t-il une virgule de trop ?"
        "Falta um número, ou sobra uma vírgula?"
    number_hint()
        "Write a whole number, like 0, 3 or -2."
        "Escribe un número entero, como 0, 3 o -2."
        "Écris un nombre entier, comme 0, 3 ou -2."
        "Escreva um número inteiro, como 0, 3 ou -2."
    too_far(number)
        "The number {number} is too far from zero."
        "El número {number} está demasiado lejos del cero."
        "Le nombre {number} est trop loin de zéro."
        "O número {number} está longe demais do zero."
    too_far_label()
        "no room is this far away"
        "no hay salas tan lejos"
        "aucune salle n'est aussi loin"
        "não há salas tão longe"
    too_far_hint(most)
        "Use a number from -{most} to {most}."
        "Usa un número de -{most} a {most}."
        "Utilise un nombre de -{most} à {most}."
        "Use um número de -{most} a {most}."
    bad_direction(number, this)
        "There is no direction {number}, so I leave {this} out."
        "No existe la dirección {number}, así que me salto {this}."
        "La direction {number} n'existe pas, alors je saute {this}."
        "Não existe a direção {number}, então eu pulo {this}."
    bad_facing(number)
        "There is no direction {number}, so you face north."
        "No existe la dirección {number}, así que miras al norte."
        "La direction {number} n'existe pas, alors tu regardes vers le nord."
        "Não existe a direção {number}, então você olha para o norte."
    bad_direction_label()
        "not a direction"
        "no es una dirección"
        "ce n'est pas une direction"
        "não é uma direção"
    direction_hint()
        "Directions are 0 north, 1 east, 2 south and 3 west."
        "Las direcciones son 0 norte, 1 este, 2 sur y 3 oeste."
        "Les directions sont 0 nord, 1 est, 2 sud et 3 ouest."
        "As direções são 0 norte, 1 leste, 2 sul e 3 oeste."
    bad_lock(number)
        "{number} is neither open nor locked, so this side is a wall."
        "{number} no es abierta ni cerrada, así que este lado es una pared."
        "{number} ne veut dire ni ouvert ni fermé, alors ce côté est un mur."
        "{number} não é aberta nem trancada, então este lado é uma parede."
    bad_lock_label()
        "this should be 0 or 1"
        "esto debe ser 0 o 1"
        "il faut 0 ou 1"
        "isto deve ser 0 ou 1"
    lock_hint()
        "Write 0 for open or 1 for locked."
        "Escribe 0 si está abierta o 1 si está cerrada."
        "Écris 0 si elle est ouverte ou 1 si elle est fermée à clé."
        "Escreva 0 se está aberta ou 1 se está trancada."
    sign_in_name(name, sign)
        "The name \"{name}\" has the sign {sign} in it."
        "El nombre \"{name}\" lleva el signo {sign} dentro."
        "Le nom \"{name}\" contient le signe {sign}."
        "O nome \"{name}\" tem o sinal {sign} dentro."
    sign_in_name_hint()
        "A game with that name in it could not be saved. Take the sign out."
        "Con ese nombre no se podría guardar la partida. Quita el signo."
        "Avec ce nom, la partie ne pourrait pas être enregistrée. Enlève ce signe."
        "Com esse nome o jogo não poderia ser salvo. Tire o sinal."
    no_name()
        "This item has no name."
        "Este objeto no tiene nombre."
        "Cet objet n'a pas de nom."
        "Este objeto não tem nome."
    no_name_hint()
        "Write its name after the two numbers of its room, like 0,1,lamp."
        "Escribe su nombre después de los dos números de su sala, como en 0,1,vela."
        "Écris son nom après les deux nombres de sa salle, comme dans 0,1,lampe."
        "Escreva o nome depois dos dois números da sala, como em 0,1,vela."

    // The game's own words.
    short_message()
        "A message needs a name and a text."
        "Un mensaje necesita un nombre y un texto."
        "Un message a besoin d'un nom et d'un texte."
        "Uma mensagem precisa de um nome e de um texto."
    short_message_hint()
        "Write both, like <m,moved,You tiptoe on.>."
        "Escribe los dos, como en <m,moved,Sigues de puntillas.>."
        "Écris les deux, comme dans <m,moved,Tu avances sans bruit.>."
        "Escreva os dois, como em <m,moved,Você anda devagar.>."
    unknown_message(name)
        "The game has no message called \"{name}\"."
        "El juego no tiene ningún mensaje llamado \"{name}\"."
        "Le jeu n'a pas de message nommé \"{name}\"."
        "O jogo não tem nenhuma mensagem chamada \"{name}\"."
    unknown_message_hint()
        "The command \"mapc messages\" lists them all."
        "La orden \"mapc messages\" los muestra todos."
        "La commande \"mapc messages\" les montre tous."
        "O comando \"mapc messages\" mostra todas."
    complete_message()
        "Press Ctrl+Space after <m, to see them all."
        "Pulsa Ctrl+Espacio después de <m, para verlos todos."
        "Appuie sur Ctrl+Espace après <m, pour les voir tous."
        "Aperte Ctrl+Espaço depois de <m, para ver todas."
    unknown_blank(blank, name)
        "I cannot fill in {blank} in the message \"{name}\", so it is shown as it is."
        "No puedo rellenar {blank} en el mensaje \"{name}\", así que se muestra tal cual."
        "Je ne peux pas remplir {blank} dans le message \"{name}\", alors il reste tel quel."
        "Não consigo preencher {blank} na mensagem \"{name}\", então aparece como está."
    no_blanks()
        "This message has no blanks."
        "Este mensaje no tiene huecos."
        "Ce message n'a pas de trous à remplir."
        "Esta mensagem não tem lacunas."
    unknown_language(code)
        "I do not speak \"{code}\", so the game is in English."
        "No hablo \"{code}\", así que el juego está en inglés."
        "Je ne parle pas \"{code}\", alors le jeu est en anglais."
        "Eu não falo \"{code}\", então o jogo fica em inglês."
    choose_language(codes)
        "Choose from {codes}."
        "Elige entre {codes}."
        "Choisis parmi {codes}."
        "Escolha entre {codes}."
    translate_it()
        "Or translate the game yourself: \"mapc messages\" prints all that it says."
        "O traduce tú el juego: \"mapc messages\" muestra todo lo que dice."
        "Ou traduis le jeu toi-même : \"mapc messages\" montre tout ce qu'il dit."
        "Ou traduza o jogo: \"mapc messages\" mostra tudo o que ele diz."
    short_words()
        "New command words need a letter and at least one word."
        "Una orden nueva necesita una letra y al menos una palabra."
        "Une nouvelle commande a besoin d'une lettre et d'au moins un mot."
        "Um comando novo precisa de uma letra e de pelo menos uma palavra."
    short_words_hint()
        "Write both, like <c,f,walk>."
        "Escribe las dos, como en <c,f,andar>."
        "Écris les deux, comme dans <c,f,marcher>."
        "Escreva as duas, como em <c,f,andar>."
    unknown_command(letter)
        "\"{letter}\" is not the letter of a command."
        "\"{letter}\" no es la letra de ninguna orden."
        "\"{letter}\" n'est la lettre d'aucune commande."
        "\"{letter}\" não é a letra de nenhum comando."
    unknown_command_hint()
        "The letters are h, f, r, l, b, p, d and u."
        "Las letras son h, f, r, l, b, p, d y u."
        "Les lettres sont h, f, r, l, b, p, d et u."
        "As letras são h, f, r, l, b, p, d e u."
    letter_taken(letter)
        "The letter {letter} is a command already, and keeps its meaning."
        "La letra {letter} ya es una orden, y conserva su significado."
        "La lettre {letter} est déjà une commande, et garde son sens."
        "A letra {letter} já é um comando, e continua com o mesmo sentido."
    letter_taken_hint()
        "Choose another letter, or a whole word."
        "Elige otra letra, o una palabra entera."
        "Choisis une autre lettre, ou un mot entier."
        "Escolha outra letra, ou uma palavra inteira."

    // A dungeon that cannot be played as its author hoped.
    unknown_key(name)
        "This door opens with \"{name}\", but there is no such thing in the dungeon."
        "Esta puerta se abre con \"{name}\", pero en la cueva no hay nada que se llame así."
        "Cette porte s'ouvre avec \"{name}\", mais rien ne s'appelle ainsi dans la grotte."
        "Esta porta se abre com \"{name}\", mas não há nada com esse nome na caverna."
    unknown_prize(name)
        "To win you must bring \"{name}\", but there is no such thing in the dungeon."
        "Para ganar hay que llevar \"{name}\", pero en la cueva no hay nada que se llame así."
        "Pour gagner il faut apporter \"{name}\", mais rien ne s'appelle ainsi dans la grotte."
        "Para vencer é preciso levar \"{name}\", mas não há nada com esse nome na caverna."
    unknown_item_hint()
        "Add it to your list of items, with the room that it lies in."
        "Añádelo a tu lista de objetos, con la sala en la que está."
        "Ajoute-le à ta liste d'objets, avec la salle où il se trouve."
        "Acrescente-o à sua lista de objetos, com a sala onde ele fica."
    text_for_prize()
        "If that is the text for the winner, put two commas in front of it."
        "Si ese es el texto para quien gana, pon dos comas delante."
        "Si c'est le texte de la victoire, mets deux virgules devant."
        "Se esse é o texto para quem vence, ponha duas vírgulas antes dele."
    riddle_on_wall(side)
        "This riddle has a key, but there is no door on {side}."
        "Este acertijo tiene una llave, pero no hay ninguna puerta en {side}."
        "Cette énigme a une clé, mais il n'y a pas de porte sur {side}."
        "Este enigma tem uma chave, mas {side} não tem porta."
    add_door(door)
        "Add {door} to your list of doors."
        "Añade {door} a tu lista de puertas."
        "Ajoute {door} à ta liste de portes."
        "Acrescente {door} à sua lista de portas."
    riddle_on_open_door(side, key)
        "The door on {side} is not locked, so nobody needs \"{key}\" to get through."
        "La puerta que hay en {side} no está cerrada, así que nadie necesita \"{key}\" para \
         pasar."
        "La porte sur {side} n'est pas fermée à clé, alors personne n'a besoin de \"{key}\" pour \
         passer."
        "{side} tem uma porta que não está trancada, então ninguém precisa de \"{key}\" para \
         passar."
    lock_it(open, locked)
        "To lock it, change {open} to {locked} in your list of doors."
        "Para cerrarla, cambia {open} por {locked} en tu lista de puertas."
        "Pour la fermer à clé, remplace {open} par {locked} dans ta liste de portes."
        "Para trancá-la, mude {open} para {locked} na sua lista de portas."
    the_door() "the door" "la puerta" "la porte" "a porta"
    riddle_on_wrong_side(side, meant)
        "This riddle is for {side}, but the locked door is on {meant}."
        "Este acertijo es para {side}, pero la puerta cerrada está en {meant}."
        "Cette énigme est pour {side}, mais la porte fermée à clé est sur {meant}."
        "Este enigma é para {side}, mas é {meant} que tem a porta trancada."
    change(given, meant)
        "Change {given} to {meant}."
        "Cambia {given} por {meant}."
        "Remplace {given} par {meant}."
        "Mude {given} para {meant}."
    door_without_riddle(side)
        "The door on {side} is locked, and nothing can open it."
        "La puerta que hay en {side} está cerrada, y nada puede abrirla."
        "La porte sur {side} est fermée à clé, et rien ne peut l'ouvrir."
        "{side} tem uma porta trancada, e nada consegue abri-la."
    door_without_riddle_hint(side)
        "Give it a riddle with a key, like <r,{side},key,It is open,It is locked,Click!>."
        "Dale un acertijo con una llave, como <r,{side},llave,Está abierta,Está cerrada,¡Clic!>."
        "Donne-lui une énigme avec une clé, comme <r,{side},clé,C'est ouvert,C'est fermé,Clic !>."
        "Dê a ela um enigma com uma chave, como <r,{side},chave,Está aberta,Está \
         trancada,Clique!>."
    key_behind_door(key, room)
        "This door opens with \"{key}\", which is in room {room}, behind the very same door!"
        "Esta puerta se abre con \"{key}\", que está en la sala {room}, ¡detrás de esta misma \
         puerta!"
        "Cette porte s'ouvre avec \"{key}\", qui est dans la salle {room}, derrière cette même \
         porte !"
        "Esta porta se abre com \"{key}\", que está na sala {room}, atrás desta mesma porta!"
    key_behind_door_hint(room)
        "Move it to a room that the player can get to first, like {room}."
        "Lleva ese objeto a una sala a la que se llegue antes, como {room}."
        "Mets cet objet dans une salle où l'on arrive avant, comme {room}."
        "Leve esse objeto para uma sala aonde se chega antes, como {room}."
    one_way(from, to)
        "You can walk from room {from} to room {to}, but not back."
        "Se puede ir de la sala {from} a la sala {to}, pero no volver."
        "On peut aller de la salle {from} à la salle {to}, mais pas revenir."
        "Dá para ir da sala {from} à sala {to}, mas não dá para voltar."
    one_way_hint(door)
        "If that is not a trap, add {door} to your list of doors."
        "Si no es una trampa, añade {door} a tu lista de puertas."
        "Si ce n'est pas un piège, ajoute {door} à ta liste de portes."
        "Se não é uma armadilha, acrescente {door} à sua lista de portas."
    mistyped_door(from, to)
        "This door leads from room {from} to room {to}, and no door leads back. Is one of its \
         numbers wrong?"
        "Esta puerta va de la sala {from} a la sala {to}, y ninguna vuelve. ¿Está mal alguno de \
         sus números?"
        "Cette porte va de la salle {from} à la salle {to}, et aucune ne revient. Un de ses \
         nombres est-il faux ?"
        "Esta porta vai da sala {from} à sala {to}, e nenhuma volta. Algum dos números está \
         errado?"
    lacks_way_back()
        "this door has no way back either"
        "esta puerta tampoco tiene vuelta"
        "cette porte non plus n'a pas de retour"
        "esta porta também não tem volta"
    off_the_edge(side)
        "The door on {side} leads off the edge of the world."
        "La puerta que hay en {side} da al borde del mundo."
        "La porte sur {side} mène hors du monde."
        "{side} tem uma porta que dá para fora do mundo."
    off_the_edge_hint()
        "Nobody can walk through it. Take it out of your list of doors."
        "Nadie puede cruzarla. Quítala de tu lista de puertas."
        "Personne ne peut la passer. Enlève-la de ta liste de portes."
        "Ninguém consegue passar por ela. Tire-a da sua lista de portas."
    start_without_door(room)
        "You start in room {room}, which has no doors, so you cannot get to any other room."
        "Empiezas en la sala {room}, que no tiene puertas, así que no puedes llegar a ninguna \
         otra."
        "Tu pars de la salle {room}, qui n'a pas de porte, alors tu ne peux aller dans aucune \
         autre."
        "Você começa na sala {room}, que não tem portas, então não consegue chegar a nenhuma \
         outra."
    start_without_door_hint(room)
        "Start in a room that has a door, like <l,{room}>, or give this room one."
        "Empieza en una sala con puerta, como <l,{room}>, o ponle una a esta."
        "Pars d'une salle qui a une porte, comme <l,{room}>, ou ajoute une porte à celle-ci."
        "Comece numa sala que tenha porta, como <l,{room}>, ou dê uma porta a esta."
    unreachable(places)
        "Nobody can get to {places}."
        "Nadie puede alcanzar {places}."
        "Personne ne peut atteindre {places}."
        "Ninguém consegue alcançar {places}."
    unreachable_room_hint(room)
        "You start in room {room}. Is a door missing on the way, or a key?"
        "Empiezas en la sala {room}. ¿Falta una puerta por el camino, o una llave?"
        "Tu pars de la salle {room}. Manque-t-il une porte en chemin, ou une clé ?"
        "Você começa na sala {room}. Falta uma porta no caminho, ou uma chave?"
    unreachable_item_hint()
        "Check the numbers of the room, or make a way to it."
        "Revisa los números de la sala, o abre un camino hasta ella."
        "Vérifie les nombres de la salle, ou crée un chemin pour y aller."
        "Confira os números da sala, ou faça um caminho até ela."
}
