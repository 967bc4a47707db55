//! What the game says, in each built-in language. The translations are a model's.

use super::{Direction, Language};

macro_rules! messages {
    ($($variant:ident $name:literal ($($blank:ident),*) $en:literal $($others:literal)*)*) => {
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
                const TEXTS: &[[&str; 6]] = &[$([$en, $($others),*]),*];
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
        "أهلًا! اكتب h ثم اضغط Enter لترى ما يمكنك فعله."
        "स्वागत है! तुम क्या कर सकते हो, यह देखने के लिए h लिखकर Enter दबाओ।"
    Look "look" (direction)
        "You are in a cave room, facing {direction}."
        "Estás en una sala de la cueva, mirando al {direction}."
        "Tu es dans une salle de la grotte, direction {direction}."
        "Você está numa sala da caverna, olhando para o {direction}."
        "أنت في غرفة من غرف الكهف، ووجهك نحو {direction}."
        "तुम गुफा के एक कमरे में हो, और तुम्हारा मुँह {direction} की ओर है।"
    North "north" () "north" "norte" "nord" "norte"
        "الشمال"
        "उत्तर"
    East "east" () "east" "este" "est" "leste"
        "الشرق"
        "पूर्व"
    South "south" () "south" "sur" "sud" "sul"
        "الجنوب"
        "दक्षिण"
    West "west" () "west" "oeste" "ouest" "oeste"
        "الغرب"
        "पश्चिम"
    Floor "floor" (items)
        "On the floor you see: {items}."
        "En el suelo ves: {items}."
        "Par terre, tu vois : {items}."
        "No chão você vê: {items}."
        "ترى على الأرض: {items}."
        "ज़मीन पर है: {items}।"
    FloorEmpty "floor-empty" ()
        "There is nothing on the floor."
        "No hay nada en el suelo."
        "Il n'y a rien par terre."
        "Não há nada no chão."
        "لا شيء على الأرض."
        "ज़मीन पर कुछ नहीं है।"
    AheadOpen "ahead-open" ()
        "The way ahead is free."
        "El camino está libre."
        "Devant toi, le passage est libre."
        "O caminho à frente está livre."
        "الطريق أمامك مفتوح."
        "आगे का रास्ता खुला है।"
    AheadBlocked "ahead-blocked" ()
        "The way ahead is blocked."
        "El camino está cerrado."
        "Devant toi, le passage est bloqué."
        "O caminho à frente está bloqueado."
        "الطريق أمامك مسدود."
        "आगे का रास्ता बंद है।"
    AheadLocked "ahead-locked" ()
        "There is a locked door ahead."
        "Delante hay una puerta cerrada con llave."
        "Devant toi, une porte est fermée à clé."
        "Há uma porta trancada à frente."
        "أمامك باب مقفل."
        "आगे एक दरवाज़ा है जिस पर ताला लगा है।"
    Moved "moved" () "You walk on." "Sigues adelante." "Tu avances." "Você segue em frente."
        "تمشي إلى الأمام."
        "तुम आगे बढ़ते हो।"
    Blocked "blocked" ()
        "You cannot go that way."
        "No puedes pasar por ahí."
        "Tu ne peux pas passer par là."
        "Você não pode passar por aí."
        "لا يمكنك المرور من هنا."
        "तुम उधर नहीं जा सकते।"
    Backpack "backpack" (items)
        "In your backpack: {items}."
        "En tu mochila: {items}."
        "Dans ton sac : {items}."
        "Na sua mochila: {items}."
        "في حقيبتك: {items}."
        "तुम्हारे बस्ते में: {items}।"
    BackpackEmpty "backpack-empty" ()
        "Your backpack is empty."
        "Tu mochila está vacía."
        "Ton sac est vide."
        "Sua mochila está vazia."
        "حقيبتك فارغة."
        "तुम्हारा बस्ता खाली है।"
    Picked "picked" (item)
        "You pick up the {item}."
        "Recoges: {item}."
        "Tu prends : {item}."
        "Você pegou: {item}."
        "أخذت: {item}."
        "तुमने उठाया: {item}।"
    NotHere "not-here" (item)
        "There is no {item} in this room."
        "En esta sala no hay {item}."
        "Tu ne trouves pas ça ici : {item}."
        "Não há {item} nesta sala."
        "لا تجد هذا في الغرفة: {item}."
        "इस कमरे में {item} नहीं है।"
    Dropped "dropped" (item)
        "You put down the {item}."
        "Sueltas: {item}."
        "Tu poses : {item}."
        "Você largou: {item}."
        "تركت: {item}."
        "तुमने नीचे रखा: {item}।"
    NotCarried "not-carried" (item)
        "You have no {item} in your backpack."
        "No tienes {item} en tu mochila."
        "Tu n'as pas ça dans ton sac : {item}."
        "Você não tem {item} na mochila."
        "لا تجد هذا في حقيبتك: {item}."
        "तुम्हारे बस्ते में {item} नहीं है।"
    Opened "opened" (item)
        "You open the way with the {item}!"
        "¡Abres el camino con {item}!"
        "Tu ouvres le passage avec : {item} !"
        "Você abriu o caminho com {item}!"
        "فتحت الطريق باستخدام {item}!"
        "तुमने {item} से रास्ता खोल दिया!"
    AlreadyOpen "already-open" ()
        "The way is open already."
        "El camino ya está abierto."
        "Le passage est déjà ouvert."
        "O caminho já está aberto."
        "الطريق مفتوح من قبل."
        "रास्ता पहले से खुला है।"
    NoUse "no-use" (item)
        "You try the {item}, but nothing happens."
        "Pruebas con {item}, pero no pasa nada."
        "Tu essaies : {item}. Rien ne se passe."
        "Você tenta usar {item}, mas nada acontece."
        "جرّبت {item}، لكن لم يحدث شيء."
        "तुमने {item} को आज़माया, पर कुछ नहीं हुआ।"
    WhichItem "which-item" ()
        "Which thing? Type its name too, like this: p lamp"
        "¿Qué cosa? Escribe también su nombre, así: tomar lámpara"
        "Quel objet ? Écris aussi son nom, comme ceci : prendre lampe"
        "Qual objeto? Digite também o nome, assim: pegar lanterna"
        "أيّ شيء؟ اكتب اسمه أيضًا، هكذا: خذ مصباح"
        "कौन-सी चीज़? उसका नाम भी लिखो, ऐसे: चाबी उठाओ"
    Unknown "unknown" (command)
        "I do not understand this: {command}. Type h for help."
        "No entiendo esto: {command}. Escribe h para ver la ayuda."
        "Je ne comprends pas : {command}. Tape h pour avoir de l'aide."
        "Não entendi: {command}. Digite h para ver a ajuda."
        "لم أفهم هذا: {command}. اكتب h للمساعدة."
        "मुझे यह समझ नहीं आया: {command}। मदद के लिए h लिखो।"
    NothingTyped "nothing-typed" ()
        "Type what you want to do, or h for help."
        "Escribe lo que quieres hacer, o h para ver la ayuda."
        "Écris ce que tu veux faire, ou h pour avoir de l'aide."
        "Digite o que você quer fazer, ou h para ver a ajuda."
        "اكتب ما تريد أن تفعله، أو h للمساعدة."
        "जो करना चाहते हो वह लिखो, या मदद के लिए h लिखो।"
    Won "won" ()
        "You have won. Well done!"
        "¡Has ganado! ¡Muy bien!"
        "Tu as gagné. Bravo !"
        "Você venceu. Parabéns!"
        "لقد فزت. أحسنت!"
        "तुम जीत गए। शाबाश!"
    Suggestion "suggestion" (item)
        "Did you mean {item}?"
        "¿Querías decir {item}?"
        "Voulais-tu dire {item} ?"
        "Você quis dizer {item}?"
        "هل تقصد {item}؟"
        "क्या तुम्हारा मतलब {item} था?"
    And "and" () "and" "y" "et" "e"
        "و"
        "और"

    Help "help" (commands)
        "You can type: {commands}"
        "Puedes escribir: {commands}"
        "Tu peux taper : {commands}"
        "Você pode digitar: {commands}"
        "يمكنك أن تكتب: {commands}"
        "तुम लिख सकते हो: {commands}"
    HelpForward "help-f" () "walk on" "caminar" "faire un pas" "andar"
        "امشِ إلى الأمام"
        "आगे चलो"
    HelpLeft "help-l" () "turn left" "girar a la izquierda" "tourner à gauche" "virar à esquerda"
        "استدر إلى اليسار"
        "बाईं ओर मुड़ो"
    HelpRight "help-r" () "turn right" "girar a la derecha" "tourner à droite" "virar à direita"
        "استدر إلى اليمين"
        "दाईं ओर मुड़ो"
    HelpPick "help-p" ()
        "pick up the thing you name"
        "recoger la cosa que nombres"
        "ramasser l'objet que tu nommes"
        "pegar o objeto que você disser"
        "خذ الشيء الذي تسمّيه"
        "जिस चीज़ का नाम लिखो उसे उठाओ"
    HelpDrop "help-d" ()
        "put down the thing you name"
        "dejar la cosa que nombres"
        "poser l'objet que tu nommes"
        "largar o objeto que você disser"
        "اترك الشيء الذي تسمّيه"
        "जिस चीज़ का नाम लिखो उसे नीचे रखो"
    HelpUse "help-u" ()
        "try a thing on the way ahead"
        "probar una cosa en el camino"
        "essayer un objet sur le passage"
        "testar um objeto no caminho"
        "جرّب شيئًا على الطريق أمامك"
        "आगे के रास्ते पर कोई चीज़ आज़माओ"
    HelpBackpack "help-b" ()
        "see what you carry"
        "ver lo que llevas"
        "voir ce que tu portes"
        "ver o que você leva"
        "انظر ماذا تحمل"
        "देखो तुम्हारे पास क्या है"
    HelpLook "help-look" ()
        "look around again"
        "ver la sala otra vez"
        "revoir la salle"
        "ver a sala de novo"
        "انظر حولك مرة أخرى"
        "फिर से चारों ओर देखो"
    HelpHelp "help-h" () "see this list" "ver esta lista" "voir cette liste" "ver esta lista"
        "اعرض هذه القائمة"
        "यह सूची देखो"
    HelpSave "help-save" ()
        "keep your game for later"
        "guardar la partida"
        "enregistrer la partie"
        "salvar o jogo"
        "احفظ لعبتك لوقت لاحق"
        "खेल को बाद के लिए सहेजो"
    HelpReset "help-reset" ()
        "forget it and start again"
        "borrarla y empezar de nuevo"
        "l'effacer et recommencer"
        "apagá-lo e começar de novo"
        "امحها وابدأ من جديد"
        "उसे मिटाकर फिर से शुरू करो"
    HelpQuit "help-quit" () "stop playing" "salir del juego" "quitter le jeu" "sair do jogo"
        "توقف عن اللعب"
        "खेलना बंद करो"

    Saved "saved" (file)
        "Your game is saved in {file}."
        "Tu partida está guardada en {file}."
        "Ta partie est enregistrée dans {file}."
        "Seu jogo foi salvo em {file}."
        "حُفظت لعبتك في {file}."
        "तुम्हारा खेल {file} में सहेजा गया।"
    Restarted "restarted" ()
        "You start again from the beginning."
        "Empiezas de nuevo desde el principio."
        "Tu recommences depuis le début."
        "Você começa de novo, do início."
        "تبدأ من البداية مرة أخرى."
        "तुम फिर से शुरुआत करते हो।"
    NotWritten "not-written" (file, reason)
        "I could not change {file}: {reason}. You can play on."
        "No he podido cambiar {file}: {reason}. Puedes seguir jugando."
        "Je n'ai pas pu modifier {file} : {reason}. Tu peux continuer à jouer."
        "Não consegui alterar {file}: {reason}. Você pode continuar jogando."
        "لم أستطع تغيير {file}: {reason}. يمكنك متابعة اللعب."
        "{file} को बदला नहीं जा सका: {reason}। तुम खेलते रह सकते हो।"
    FileChanged "file-changed" (file)
        "{file} was edited after this game began, so I have left it alone. You can play on."
        "{file} se editó después de empezar la partida, así que no lo he tocado. Puedes seguir jugando."
        "{file} a été modifié depuis le début de la partie, alors je n'y touche pas. Tu peux continuer à jouer."
        "{file} foi editado depois que o jogo começou, então não mexi nele. Você pode continuar jogando."
        "عُدّل {file} بعد بدء هذه اللعبة، فتركته كما هو. يمكنك متابعة اللعب."
        "खेल शुरू होने के बाद {file} बदली गई है, इसलिए मैंने उसे नहीं छेड़ा। तुम खेलते रह सकते हो।"
    NoFile "no-file" ()
        "This dungeon is not in a file of yours, so there is nowhere to save it."
        "Esta cueva no está en un archivo tuyo, así que no hay dónde guardarla."
        "Cette grotte n'est pas dans un de tes fichiers, alors je ne peux pas l'enregistrer."
        "Esta caverna não está num arquivo seu, então não há onde salvar."
        "هذا الكهف ليس في ملف من ملفاتك، فلا مكان لحفظه."
        "यह गुफा तुम्हारी किसी फ़ाइल में नहीं है, इसलिए इसे सहेजने की जगह नहीं है।"
    OlderSave "older-save" (file, first, last)
        "An older saved game is still in {file}. To start from the very beginning, delete the l, i and u records on lines {first} to {last}."
        "En {file} queda una partida más antigua. Para empezar desde el principio, borra los registros l, i y u de las líneas {first} a {last}."
        "Il reste une ancienne partie dans {file}. Pour repartir du tout début, efface les blocs l, i et u des lignes {first} à {last}."
        "Ainda há um jogo mais antigo em {file}. Para começar do início, apague os registros l, i e u das linhas {first} a {last}."
        "ما زالت في {file} لعبة أقدم. لتبدأ من أول الطريق، احذف السجلات l و i و u في الأسطر من {first} إلى {last}."
        "{file} में एक पुराना खेल अब भी है। बिल्कुल शुरू से खेलने के लिए पंक्ति {first} से {last} तक के l, i और u रिकॉर्ड मिटा दो।"
    TitleBackpack "title-backpack" () "Backpack" "Mochila" "Sac" "Mochila"
        "الحقيبة"
        "बस्ता"
    TitleMap "title-map" () "Map" "Mapa" "Carte" "Mapa"
        "الخريطة"
        "नक्शा"

    Facing "facing" (direction)
        "You are facing {direction}."
        "Estás mirando al {direction}."
        "Tu regardes dans la direction {direction}."
        "Você está olhando para o {direction}."
        "وجهك نحو {direction}."
        "तुम्हारा मुँह {direction} की ओर है।"
    WayAhead "way-ahead" (direction)
        "You are facing {direction} already. Type f to walk that way."
        "Ya estás mirando al {direction}. Escribe f para avanzar."
        "Tu regardes déjà dans la direction {direction}. Tape f pour avancer."
        "Você já está olhando para o {direction}. Digite f para andar."
        "وجهك نحو {direction} بالفعل. اكتب f لتمشي."
        "तुम्हारा मुँह पहले से {direction} की ओर है। चलने के लिए f लिखो।"
    WayRight "way-right" (direction)
        "To go {direction}, turn right first: type r. Then type f to walk."
        "Para ir al {direction}, gira primero a la derecha: escribe r. Luego escribe f para avanzar."
        "Pour prendre la direction {direction}, tourne d'abord à droite : tape r. Puis tape f pour avancer."
        "Para ir para o {direction}, vire primeiro à direita: digite r. Depois digite f para andar."
        "لتذهب نحو {direction}، استدر أولًا إلى اليمين: اكتب r. ثم اكتب f لتمشي."
        "{direction} जाने के लिए पहले दाईं ओर मुड़ो: r लिखो। फिर चलने के लिए f लिखो।"
    WayBehind "way-behind" (direction)
        "To go {direction}, turn round first: type r, then r again. Then type f to walk."
        "Para ir al {direction}, da primero media vuelta: escribe r y otra vez r. Luego escribe f para avanzar."
        "Pour prendre la direction {direction}, fais d'abord demi-tour : tape r, puis encore r. Puis tape f pour avancer."
        "Para ir para o {direction}, dê primeiro meia-volta: digite r e r de novo. Depois digite f para andar."
        "لتذهب نحو {direction}، استدر أولًا إلى الخلف: اكتب r ثم r مرة أخرى. ثم اكتب f لتمشي."
        "{direction} जाने के लिए पहले पीछे मुड़ो: r लिखो, फिर दोबारा r। फिर चलने के लिए f लिखो।"
    WayLeft "way-left" (direction)
        "To go {direction}, turn left first: type l. Then type f to walk."
        "Para ir al {direction}, gira primero a la izquierda: escribe l. Luego escribe f para avanzar."
        "Pour prendre la direction {direction}, tourne d'abord à gauche : tape l. Puis tape f pour avancer."
        "Para ir para o {direction}, vire primeiro à esquerda: digite l. Depois digite f para andar."
        "لتذهب نحو {direction}، استدر أولًا إلى اليسار: اكتب l. ثم اكتب f لتمشي."
        "{direction} जाने के लिए पहले बाईं ओर मुड़ो: l लिखो। फिर चलने के लिए f लिखो।"
    WhichOne "which-one" (items)
        "Which one do you mean? I see {items}."
        "¿A cuál te refieres? Veo: {items}."
        "De quel objet parles-tu ? Je vois : {items}."
        "De qual você está falando? Eu vejo: {items}."
        "أيّها تقصد؟ أرى: {items}."
        "तुम्हारा मतलब किससे है? यहाँ है: {items}।"
    BadSave "bad-save" (file)
        "I cannot go on with the game in {file}. Type reset to delete it and start again."
        "No puedo seguir con la partida de {file}. Escribe reiniciar para borrarla y empezar de nuevo."
        "Je ne peux pas reprendre la partie de {file}. Tape recommencer pour l'effacer et repartir du début."
        "Não consigo continuar o jogo de {file}. Digite reiniciar para apagá-lo e começar de novo."
        "لا أستطيع متابعة اللعبة المحفوظة في {file}. اكتب إعادة لتحذفها وتبدأ من جديد."
        "{file} में सहेजा खेल आगे नहीं चल सकता। उसे मिटाकर फिर से शुरू करने के लिए रीसेट लिखो।"

    Unsaved "unsaved" ()
        "Your game is not saved. Leave it anyway?"
        "Tu partida no está guardada. ¿Quieres dejarla de todos modos?"
        "Ta partie n'est pas enregistrée. Veux-tu quand même la laisser ?"
        "Seu jogo não foi salvo. Quer deixá-lo mesmo assim?"
        "لعبتك غير محفوظة. هل تتركها على أي حال؟"
        "तुम्हारा खेल सहेजा नहीं गया है। फिर भी छोड़ना है?"
    Yes "yes" () "yes" "sí" "oui" "sim"
        "نعم"
        "हाँ"
    No "no" () "no" "no" "non" "não"
        "لا"
        "नहीं"
    Paused "paused" () "Paused" "En pausa" "En pause" "Pausado"
        "توقف مؤقت"
        "रुका हुआ"
    TitleKeys "title-keys" () "Keys" "Teclas" "Touches" "Teclas"
        "المفاتيح"
        "कुंजियाँ"
    KeyEnter "key-enter" ()
        "do what you typed; h lists the commands"
        "hacer lo que has escrito; h muestra las órdenes"
        "faire ce que tu as tapé ; h montre les commandes"
        "fazer o que você digitou; h mostra os comandos"
        "نفّذ ما كتبته؛ h يعرض الأوامر"
        "जो लिखा है वह करो; h से आदेशों की सूची"
    KeyHistory "key-history" ()
        "bring back an earlier command"
        "recuperar una orden anterior"
        "reprendre une commande déjà tapée"
        "trazer de volta um comando anterior"
        "استرجع أمرًا سابقًا"
        "पिछला आदेश वापस लाओ"
    KeyScroll "key-scroll" ()
        "read back through the story"
        "releer la historia"
        "relire l'histoire"
        "reler a história"
        "أعد قراءة القصة"
        "कहानी को फिर से पढ़ो"
    KeyPause "key-pause" () "pause" "pausa" "pause" "pausar"
        "توقف مؤقتًا"
        "रोको"
    KeyResume "key-resume" () "go on" "seguir" "continuer" "continuar"
        "تابع"
        "जारी रखो"
    KeyRestart "key-restart" () "start again" "empezar de nuevo" "recommencer" "começar de novo"
        "ابدأ من جديد"
        "फिर से शुरू करो"
    KeyNextLevel "key-next-level" ()
        "next level, level before"
        "nivel siguiente, nivel anterior"
        "niveau suivant, niveau précédent"
        "próximo nível, nível anterior"
        "المستوى التالي، المستوى السابق"
        "अगला स्तर, पिछला स्तर"
    KeyLevels "key-levels" ()
        "list of levels"
        "lista de niveles"
        "liste des niveaux"
        "lista de níveis"
        "قائمة المستويات"
        "स्तरों की सूची"
    KeyQuit "key-quit" () "quit" "salir" "quitter" "sair"
        "خروج"
        "बाहर निकलो"
    KeyReload "key-reload" ()
        "reload the file, show its warnings"
        "recargar el archivo, ver sus avisos"
        "recharger le fichier, voir ses avertissements"
        "recarregar o arquivo, ver os avisos"
        "أعد تحميل الملف، اعرض تحذيراته"
        "फ़ाइल फिर से खोलो, उसकी चेतावनियाँ देखो"
    KeySound "key-sound" ()
        "sound on or off"
        "activar o quitar el sonido"
        "mettre ou couper le son"
        "ligar ou desligar o som"
        "شغّل الصوت أو أوقفه"
        "आवाज़ चालू या बंद करो"
    KeyHelp "key-help" () "show these keys" "ver estas teclas" "voir ces touches" "ver estas teclas"
        "اعرض هذه المفاتيح"
        "ये कुंजियाँ देखो"
    KeyClose "key-close" ()
        "Any key closes this"
        "Cualquier tecla cierra esto"
        "N'importe quelle touche ferme ceci"
        "Qualquer tecla fecha isto"
        "أي مفتاح يغلق هذا"
        "कोई भी कुंजी दबाकर इसे बंद करो"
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
