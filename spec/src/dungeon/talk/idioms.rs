//! Everyday words, for each built-in language. They are a model's choice.

/// Each text is a list of phrases with `, ` between them.
pub(super) struct Idioms {
    pub(super) articles: &'static str,
    /// Articles that are written as the start of the next word.
    pub(super) glued_articles: &'static str,
    /// What may start or end a sentence without changing it.
    pub(super) polite: &'static str,
    /// Words after which an item's name may be over: `use key on door`.
    pub(super) links: &'static str,
    /// Words that may stand round a way to go: `turn to the left`.
    pub(super) going: &'static str,
    /// More ways to say each of [`Verb::ALL`](crate::dungeon::Verb::ALL). `*` stands for the item,
    /// and `_` for any words.
    pub(super) verbs: [&'static str; 9],
    /// North, east, south and west.
    pub(super) compass: [&'static str; 4],
    pub(super) back: &'static str,
    /// More ways to say save, reset and quit.
    pub(super) requests: [&'static str; 3],
}

/// In the order of [`Language::ALL`](crate::dungeon::Language::ALL).
pub(super) static IDIOMS: [Idioms; 6] = [ENGLISH, SPANISH, FRENCH, PORTUGUESE, ARABIC, HINDI];

const ENGLISH: Idioms = Idioms {
    articles: "the, a, an, some, my, this, that",
    glued_articles: "",
    polite: "please, now, then, and, ok, i, i want to, i wanna, i will, i'll, i would like to, \
             can i, can you, let's, lets, let me, try to",
    links: "on, onto, in, into, to, with, from, off, for, at, here",
    going: "go, walk, move, run, turn, head, face, step, take, a, one, to, towards, the, my, \
            your, on",
    verbs: [
        "forwards, foward, ahead, straight, onward, onwards, go, walk, move, go on, walk on, \
         move on, carry on, keep going, go in, enter, through, through door, enter door, enter \
         room",
        "",
        "",
        "get *, grab *, collect *, pickup *, pick * up, lift *",
        "put * down, put down *, put *, leave *, throw *, throw * away",
        "try *, give *, show *, say *, answer *, open _ with *, unlock _ with *, open *, unlock \
         *, put * in _",
        "i, inv, bag, items, open backpack, open bag, check backpack, check bag, show backpack, \
         what do i have, what have i got",
        "where am i, search, see, examine room",
        "what can i do, what do i do, how do i play, commands, instructions",
    ],
    compass: ["north, n", "east, e", "south, s", "west, w"],
    back: "back, backward, backwards, around, round",
    requests: [
        "save game, save the game, save my game",
        "restart, start again, start over",
        "exit game, quit game, quit the game, stop playing",
    ],
};

const SPANISH: Idioms = Idioms {
    articles: "el, la, los, las, un, una, unos, unas, mi, mis, este, esta, ese, esa",
    glued_articles: "",
    polite: "por favor, porfa, ahora, luego, y, yo, quiero, puedo, voy a, vamos a",
    links: "en, con, a, al, para, sobre, del, aquí",
    going: "ir, ve, voy, vamos, anda, andar, camina, caminar, sigue, seguir, gira, girar, giro, \
            dobla, doblar, voltea, voltear, da, dar, date, muévete, a, al, la, el, hacia, para, \
            de, todo",
    verbs: [
        "avanza, avanzar, avanzo, delante, frente, recto, anda, andar, camina, caminar, sigue, \
         seguir, entra, entrar",
        "",
        "",
        "toma *, tomo *, coge *, coger *, cojo *, recoge *, recojo *, agarra *, agarrar *, \
         agarro *, levanta *, levantar *",
        "suelta *, suelto *, deja *, dejar *, dejo *, tira *, tirar *",
        "usa *, uso *, utiliza *, utilizar *, prueba *, probar *, dar *, da *, dale *, decir *, \
         responder *, abre _ con *, abrir _ con *, abre *, abrir *",
        "inventario, bolsa, ver mochila, abrir mochila, qué tengo",
        "mira, miro, ver, mira alrededor, dónde estoy",
        "ayúdame, qué hago, qué puedo hacer",
    ],
    compass: ["norte", "este", "sur", "oeste"],
    back: "atrás, vuelta, media vuelta, vuelve, volver, retrocede, retroceder",
    requests: [
        "guarda, guardar partida, guardar la partida, guardar el juego",
        "reinicia, empezar de nuevo",
        "salir del juego, terminar",
    ],
};

const FRENCH: Idioms = Idioms {
    articles: "le, la, les, un, une, des, du, mon, ma, mes, ce, cet, cette, ces",
    glued_articles: "l', d'",
    polite: "s'il te plaît, s'il vous plaît, stp, svp, maintenant, puis, et, je, je veux, je \
             vais, je voudrais",
    links: "sur, dans, avec, à, au, pour, par, ici",
    going: "aller, va, vais, allons, marche, marcher, tourne, tourner, fais, faire, à, au, \
            vers, la, le, en, tout",
    verbs: [
        "avance, j'avance, avant, devant, droit, marche, marcher, continue, continuer, entre, \
         entrer, j'entre",
        "",
        "",
        "prends *, prend *, ramasse *, ramasser *, attrape *, attraper *",
        "pose *, lâche *, lâcher *, laisse *, laisser *, jette *, jeter *, dépose *, déposer *",
        "utilise *, j'utilise *, essaie *, essayer *, donne *, donner *, dire *, répondre *, \
         ouvre _ avec *, ouvrir _ avec *, j'ouvre _ avec *, ouvre *, ouvrir *",
        "inventaire, mon sac, voir sac, ouvrir sac, ouvrir mon sac",
        "regarde, regarde autour, voir, où suis-je",
        "aide-moi, à l'aide, que faire",
    ],
    compass: ["nord", "est, l'est", "sud", "ouest, l'ouest"],
    back: "arrière, demi-tour, demi tour, recule, reculer, retour",
    requests: [
        "enregistre, sauvegarder, sauvegarde, sauver, enregistrer la partie",
        "recommence, réinitialiser",
        "quitte, quitter le jeu",
    ],
};

const PORTUGUESE: Idioms = Idioms {
    articles: "o, a, os, as, um, uma, uns, umas, meu, minha, este, esta, esse, essa",
    glued_articles: "",
    polite: "por favor, agora, depois, e, eu, quero, posso, vou, vamos",
    links: "em, no, na, com, para, pra, ao, aqui",
    going: "ir, vá, vai, vou, anda, ande, andar, segue, siga, seguir, vira, vire, virar, viro, \
            gira, gire, girar, dar, dê, para, pra, pro, à, ao, o, em",
    verbs: [
        "avança, avance, avançar, adiante, reto, anda, ande, andar, segue, siga, seguir, entra, \
         entre, entrar",
        "",
        "",
        "pega *, pegue *, pego *, apanha *, apanhar *, recolher *",
        "larga *, largue *, largo *, solta *, solte *, soltar *, deixa *, deixe *, deixar *",
        "usa *, use *, uso *, utilizar *, testar *, dar *, dá *, dê *, dizer *, responder *, \
         abre _ com *, abra _ com *, abrir _ com *, abra *, abrir *",
        "inventário, bolsa, ver mochila, abrir mochila, o que eu tenho",
        "olha, olhe, ver, olhe em volta, onde estou",
        "me ajuda, me ajude, socorro, o que eu faço",
    ],
    compass: ["norte", "leste, este", "sul", "oeste"],
    back: "trás, volta, volte, voltar, meia-volta, meia volta",
    requests: [
        "salva, salve, guardar, gravar, salvar o jogo, salvar jogo",
        "recomeçar, começar de novo",
        "sair do jogo",
    ],
};

const ARABIC: Idioms = Idioms {
    articles: "هذا, هذه",
    glued_articles: "ال",
    polite: "من فضلك, لو سمحت, رجاء, الآن, ثم, أنا, أريد, أريد أن",
    links: "على, في, مع, إلى, من, هنا",
    going: "اذهب, اذهبي, امش, امشي, سر, تحرك, اتجه, استدر, استديري, در, لف, انعطف, إلى, الي, نحو",
    verbs: [
        "تقدمي, أتقدم, أمام, الأمام, للأمام, امش, امشي, سر, ادخل",
        "اليسار, يسارا, لليسار",
        "اليمين, يمينا, لليمين",
        "خذي *, آخذ *, التقط *, التقطي *, احمل *",
        "اتركي *, ضع *, ضعي *, ارم *",
        "استخدمي *, استعمل *, استعملي *, جرب *, أعط *, قل *, افتح _ باستخدام *, افتح *",
        "الحقيبة, حقيبتي, ماذا معي",
        "انظري, انظر حولك, أين أنا",
        "المساعدة, ساعدني",
    ],
    compass: [
        "شمال, الشمال, شمالا, للشمال",
        "شرق, الشرق, شرقا, للشرق",
        "جنوب, الجنوب, جنوبا, للجنوب",
        "غرب, الغرب, غربا, للغرب",
    ],
    back: "ارجع, ارجعي, خلف, الخلف, للخلف, الوراء",
    requests: ["احفظ, احفظ اللعبة", "ابدأ من جديد", "إنهاء"],
};

const HINDI: Idioms = Idioms {
    articles: "एक, यह, वह, ये, इस, उस, मेरा, मेरी",
    glued_articles: "",
    polite: "कृपया, प्लीज़, ज़रा, अब, मुझे, मैं",
    links: "को, का, की, से, पर, में",
    going: "जाओ, जाना, चलो, चल, बढ़ो, मुड़ो, मुड़, घूमो, की, ओर, तरफ़, दिशा, में, को",
    verbs: [
        "सीधे, सीधा, सामने, चलो, बढ़ो, अंदर",
        "बायें, बाईं, बायाँ",
        "दायें, दाईं, दायाँ, दाहिने",
        "* उठाओ, * उठा लो, * उठाना, * लो, * ले लो, लो *",
        "* रखो, * रख दो, * नीचे रखो, * छोड़ो, * छोड़ दो, * गिराओ, छोड़ो *",
        "* आज़माओ, * इस्तेमाल करो, * उपयोग करो, * लगाओ, * दो, * बोलो, * से _ खोलो, इस्तेमाल करो *",
        "थैला, बैग, सामान, बस्ता देखो, बस्ता खोलो",
        "देख, चारों ओर देखो, कहाँ हूँ",
        "सहायता, मदद करो",
    ],
    compass: ["उत्तर", "पूर्व, पूरब", "दक्षिण", "पश्चिम"],
    back: "पीछे, वापस",
    requests: ["सेव, सेव करो, खेल सहेजो", "फिर से शुरू करो", "बंद करो, खेल बंद करो"],
};
