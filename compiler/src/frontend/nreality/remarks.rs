//! Gathers what there is to say about one level, so that a fault made a thousand times is told once.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use mapc_spec::limits::{self, Limit};

use super::fixes::Edit;
use super::grammar::{is_given, trim};
use super::records::{offset, unpadded};
use crate::diagnostic::Diagnostics;
use crate::diagnostic::excerpt;
use crate::{Diagnostic, Fix, Severity, Span, TextEdit};

/// The oddities of base levels, which editors and converters make in bulk. A level gets each once.
const TOLD_ONCE: &[&str] = &[
    "bad-number",
    "field-count",
    "many-ninjas",
    "missing-separator",
    "not-reproduced",
    "odd-tile",
    "odd-value",
    "off-map",
    "unknown-object",
];

/// Mods are typed by hand, and each slip is another. Beyond this many of one code they are counted.
const TOLD_APART: usize = 20;

pub(super) struct Remarks<'a> {
    pub(super) file: &'a str,
    /// The level's data, for a fix that must look beyond its own entry.
    pub(super) data: &'a str,
    /// By code, each diagnostic and how many places it stands for.
    told: BTreeMap<&'static str, Vec<(Diagnostic, usize)>>,
    /// The instructions and list items that the level has asked for so far.
    spent: usize,
}

/// The diagnostic that tells of a place.
pub(super) struct Remark<'r> {
    diagnostic: &'r mut Diagnostic,
    /// Whether it was made for this place, or only counts it.
    is_new: bool,
    file: &'r str,
}

impl<'a> Remarks<'a> {
    pub(super) fn new(file: &'a str) -> Remarks<'a> {
        Remarks { file, data: &file[..0], told: BTreeMap::new(), spent: 0 }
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
        let (span, file) = (self.span(at), self.file);
        let alike = self.told.entry(code).or_default();
        let places: usize = alike.iter().map(|(_, places)| places).sum();
        let message = (places < most).then(|| says.to_string());
        let is_same = |told: &Diagnostic| message.as_ref().is_none_or(|own| *own == told.message);
        let index = alike.iter().rposition(|(told, _)| is_same(told)).unwrap_or_else(|| {
            let diagnostic = Diagnostic::error(code, message.unwrap_or_default());
            alike.push((Diagnostic { severity, ..diagnostic }.label(span, ""), 0));
            alike.len() - 1
        });
        let (diagnostic, places) = &mut alike[index];
        *places += 1;
        Remark { diagnostic, is_new: *places == 1, file }
    }

    pub(super) fn report(self, said: &mut Diagnostics) {
        for (mut diagnostic, places) in self.told.into_values().flatten() {
            if places > 1 {
                diagnostic.message += &format!(" (and {} more like it)", places - 1);
            }
            said.report(diagnostic);
        }
    }
}

impl Remark<'_> {
    pub(super) fn hint(self, hint: impl Display) {
        self.hint_if(|| Some(hint.to_string()));
    }

    /// For a hint that takes work to find, and may not exist.
    pub(super) fn hint_if(self, find: impl FnOnce() -> Option<String>) {
        if self.is_new {
            self.diagnostic.hint = find();
        }
    }

    /// Adds the change that mends it, if `find` knows one for certain.
    pub(super) fn fix<'e>(self, find: impl FnOnce() -> Option<Edit<'e>>) -> Self {
        if self.is_new { self.fix_each(find) } else { self }
    }

    /// The same for a change that is quick to find, and so is made at the places that are only
    /// counted too.
    pub(super) fn fix_each<'e>(self, find: impl FnOnce() -> Option<Edit<'e>>) -> Self {
        let is_wanted = self.is_new || self.diagnostic.fix.is_some();
        if let Some(Edit { title, old, new }) = is_wanted.then(find).flatten() {
            let start = offset(self.file, old);
            let empty = || Box::new(Fix { title: title.clone(), edits: Vec::new() });
            let fix = self.diagnostic.fix.get_or_insert_with(empty);
            if fix.title == title && fix.edits.last().is_none_or(|last| last.span.end <= start) {
                fix.edits.push(TextEdit::new(start..start + old.len(), new));
            }
        }
        self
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
