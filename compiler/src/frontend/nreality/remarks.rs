//! Gathers what there is to say about one level, so that a fault made a thousand times is told once.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use mapc_spec::limits::{self, Limit};

use super::grammar::{is_given, trim};
use super::records::{offset, unpadded};
use crate::diagnostic::excerpt;
use crate::session::Session;
use crate::{Diagnostic, Severity, Span};

/// The oddities of base levels, which editors and converters make in bulk. A level gets each once.
const TOLD_ONCE: &[&str] = &[
    "bad-number",
    "field-count",
    "many-ninjas",
    "not-reproduced",
    "odd-tile",
    "odd-value",
    "off-map",
    "unknown-object",
];

/// Mods are typed by hand, and each slip is another. Beyond this many of one code they are counted.
const TOLD_APART: usize = 20;

pub(super) struct Remarks<'a> {
    file: &'a str,
    /// By code, each diagnostic and how many places it stands for.
    told: BTreeMap<&'static str, Vec<(Diagnostic, usize)>>,
    /// The instructions and list items that the level has asked for so far.
    spent: usize,
}

/// A diagnostic that has just been made, unless it was only counted.
pub(super) struct Remark<'r>(Option<&'r mut Diagnostic>);

impl<'a> Remarks<'a> {
    pub(super) fn new(file: &'a str) -> Remarks<'a> {
        Remarks { file, told: BTreeMap::new(), spent: 0 }
    }

    /// Where a slice of the file is, less the blanks around it.
    pub(super) fn span(&self, part: &str) -> Span {
        let part = trim(part);
        let start = offset(self.file, part);
        start..start + part.len()
    }

    pub(super) fn text(&self, span: &Span) -> &'a str {
        &self.file[span.clone()]
    }

    pub(super) fn error(&mut self, code: &'static str, at: &str, says: impl Display) -> Remark<'_> {
        self.add(Severity::Error, code, at, &says)
    }

    pub(super) fn warn(&mut self, code: &'static str, at: &str, says: impl Display) -> Remark<'_> {
        self.add(Severity::Warning, code, at, &says)
    }

    pub(super) fn note(&mut self, code: &'static str, at: &str, says: impl Display) -> Remark<'_> {
        self.add(Severity::Note, code, at, &says)
    }

    /// `None`, after an error, if `count` is beyond the limit.
    pub(super) fn within(&mut self, limit: Limit, count: usize, at: &str) -> Option<()> {
        limit.check(count).map_err(|error| self.error("limit", at, error)).ok()
    }

    /// Counts one item of a list, so that no list outgrows the memory before a pass refuses it.
    pub(super) fn spend(&mut self, at: &str) -> Option<()> {
        self.spent += 1;
        if self.spent > limits::INSTRUCTIONS.max + 1 {
            return None;
        }
        self.within(limits::INSTRUCTIONS, self.spent, at)
    }

    fn add(
        &mut self,
        severity: Severity,
        code: &'static str,
        at: &str,
        says: &dyn Display,
    ) -> Remark<'_> {
        let most = if TOLD_ONCE.contains(&code) { 1 } else { TOLD_APART };
        let alike = self.told.entry(code).or_default();
        let places: usize = alike.iter().map(|(_, places)| places).sum();
        let message = (places < most).then(|| says.to_string());
        let is_same = |told: &Diagnostic| message.as_ref().is_none_or(|own| *own == told.message);
        if let Some((_, places)) = alike.iter_mut().rfind(|(told, _)| is_same(told)) {
            *places += 1;
            return Remark(None);
        }
        let diagnostic = Diagnostic::error(code, message.unwrap_or_default());
        let diagnostic = Diagnostic { severity, ..diagnostic }.label(self.span(at), "");
        let alike = self.told.entry(code).or_default();
        alike.push((diagnostic, 1));
        Remark(alike.last_mut().map(|(told, _)| told))
    }

    pub(super) fn report(self, session: &mut Session) {
        for (mut diagnostic, places) in self.told.into_values().flatten() {
            if places > 1 {
                diagnostic.message += &format!(" (and {} more like it)", places - 1);
            }
            session.report(diagnostic);
        }
    }
}

impl Remark<'_> {
    pub(super) fn hint(self, hint: impl Display) {
        self.hint_if(|| Some(hint.to_string()));
    }

    /// For a hint that takes work to find, and may not exist.
    pub(super) fn hint_if(self, find: impl FnOnce() -> Option<String>) {
        if let Some(diagnostic) = self.0 {
            diagnostic.hint = find();
        }
    }
}

/// The author's text, as a message quotes it.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_given(self.0) {
            write!(f, "`{}`", excerpt(&unpadded(trim(self.0))))
        } else {
            f.write_str("blank")
        }
    }
}
