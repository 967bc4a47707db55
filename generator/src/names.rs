//! Names that do not repeat: a noun for what the level is, in one of many phrases.

/// A number that rises by one from each level of a series to the next.
#[derive(Clone, Copy)]
pub(crate) struct Serial(pub(crate) u64);

impl Serial {
    /// A name in lower case. A phrase comes back only after all the others, and then with the next noun.
    /// So with eight nouns, 1,500 levels in a row have different names.
    pub(crate) fn name(self, nouns: &[&str]) -> String {
        let before = BEFORE.split(',').map(|words| (words.trim(), ""));
        let after = AFTER.split(',').map(|words| ("", words.trim()));
        let phrases = Vec::from_iter(before.chain(after));
        let count = phrases.len() as u64;
        let phrase = self.0 % count * STRIDE % count;
        let noun = nouns[((self.0 / count + phrase) % nouns.len() as u64) as usize];
        let (before, after) = phrases[phrase as usize];
        format!("{before} {noun} {after}").trim().into()
    }
}

/// A prime above the number of phrases, so that its multiples visit them all.
const STRIDE: u64 = 7919;

const BEFORE: &str = "\
    amber, ashen, bashful, bitter, borrowed, brass, brittle, broken, chalk, clockwork, cobalt, cold,
    copper, crooked, dizzy, drowsy, dusty, early, elder, faded, false, feral, fickle, flint, forgotten,
    frosted, gilded, glass, granite, greedy, grim, hasty, hidden, hollow, humble, hungry, idle, iron,
    ivory, jealous, last, leaden, lesser, lonely, lost, lucky, marble, midnight, misty, modest, nervous,
    northern, paper, patient, pewter, polite, proud, quiet, restless, rusty, salt, second, secret, silent,
    slate, sleepless, sly, solemn, sour, spare, stolen, stubborn, sudden, sullen, sunken, tidy, tin,
    uneasy, unfinished, velvet, wary, wayward, whispering, winter, wistful, the abbot's, the baker's,
    the beggar's, the clerk's, the ferryman's, the heron's, the jester's, the magpie's, the mason's,
    the miser's, the moth's, the tailor's, the tinker's, the warden's, the widow's, nobody's, grandma's,
    above the, across the, back to the, behind the, beware the, beyond the, down the, farewell to the,
    into the, only the, leaving the, mind the, ode to the, once more the, out of the, past the,
    rob the, through the, trouble at the, under the, welcome to the, who built the, a night in the";

const AFTER: &str = "\
    of ashes, of bad habits, of bells, of crows, of doubt, of dust, of echoes, of embers, of envy,
    of errors, of excuses, of fools, of good intentions, of hiccups, of kings, of lanterns, of manners,
    of mirrors, of moths, of needles, of no return, of patience, of plenty, of regret, of riddles,
    of rumours, of second thoughts, of sighs, of small change, of sparrows, of spite, of thieves,
    of thorns, of whispers, after dark, after hours, at closing time, at dawn, at dusk, at low tide,
    at noon, by candlelight, by moonlight, for beginners, for hire, for one, for sale, in a hurry,
    in autumn, in disguise, in exile, in the fog, in the rain, on a budget, on stilts, on tiptoe,
    on tuesday, out of season, revisited, under repair, with a view, with teeth, without end, blues,
    heist, lullaby, shuffle, waltz";

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn names_do_not_repeat() {
        let nouns = ["a", "b", "c", "d", "e", "f", "g", "h"];
        let names = BTreeSet::from_iter((77..1577).map(|serial| Serial(serial).name(&nouns)));
        assert_eq!(names.len(), 1500);
    }
}
