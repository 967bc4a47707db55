//! Reports what is nearly a record in the free text between records.

use super::near::{self, Flaw, NearRecord};
use crate::diagnostic::{Diagnostic, Severity, Span, excerpt};
use crate::frontend::dungeon::syntax::BadHead;
use crate::frontend::dungeon::texts::Words;

/// The free text that has not been looked through yet.
#[derive(Default)]
pub(super) struct FreeText {
    pub(super) start: usize,
    pub(super) bad_heads: Vec<(BadHead, Span)>,
    /// With no record at all, the first line that is nearly one is the reason, and so an error.
    pub(super) lacks_records: bool,
}

impl FreeText {
    /// Looks through it up to the end of `text`. A near record speaks for the bad heads within it.
    pub(super) fn check(&mut self, words: Words, text: &str, report: &mut dyn FnMut(Diagnostic)) {
        let mut heads = self.bad_heads.drain(..).peekable();
        for near in near::find(text, self.start.min(text.len())..text.len()) {
            let mut diagnostic = near_record(words, &near);
            while let Some((head, span)) = heads.next_if(|(_, span)| span.start < near.span.end) {
                if span.start < near.span.start {
                    report(bad_head(words, text, head, span));
                } else if head == BadHead::NoComma {
                    (diagnostic.severity, diagnostic.code) = (Severity::Error, "missing-comma");
                }
            }
            if std::mem::take(&mut self.lacks_records) {
                diagnostic.severity = Severity::Error;
            }
            report(diagnostic);
        }
        heads.for_each(|(head, span)| report(bad_head(words, text, head, span)));
        self.start = self.start.max(text.len());
    }
}

fn near_record(words: Words, NearRecord { letter, flaw, span, mended }: &NearRecord) -> Diagnostic {
    let this = words.this(*letter);
    let warning = match flaw {
        Flaw::Brackets => words.warning("near-record", words.near_brackets(this)),
        Flaw::DigitOne => words.warning("near-record", words.near_one(letter.symbol())),
        Flaw::Letter => words.warning("unknown-record", words.near_letter(this, letter.symbol())),
        Flaw::Comma => words.warning("missing-comma", words.near_comma(this)),
    };
    words.replace(warning.label(span.clone(), "").hint(words.show(mended)), span.clone(), mended)
}

/// The message for the head of a record that is too far gone to tell what was meant.
fn bad_head(words: Words, text: &str, head: BadHead, span: Span) -> Diagnostic {
    let (start, hint) = (excerpt(&text[span.clone()]), words.no_comma_hint());
    let diagnostic = match head {
        BadHead::NoComma => words.error("missing-comma", words.no_comma(start)).hint(hint),
        BadHead::NoCommaBeforeWord => {
            words.warning("missing-comma", words.near_comma(words.this_record())).hint(hint)
        }
        BadHead::UnknownLetter => words
            .warning("unknown-record", words.unknown_record(start))
            .hint(words.unknown_record_hint()),
    };
    diagnostic.label(span, "")
}
