//! Gathers what there is to say about one level, so that a fault made a thousand times is told once.

use std::collections::BTreeMap;
use std::fmt::Display;

use mapc_spec::limits::{self, Limit};

use crate::diagnostic::{Diagnostic, Diagnostics, Fix, Severity, Span, TextEdit, excerpt};
use crate::frontend::nreality::syntax::Text;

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

#[derive(Default)]
pub(super) struct Remarks {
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
}

/// New text in place of old, which mends a slip.
pub(super) struct Edit {
    title: String,
    pub(super) old: Span,
    new: String,
}

impl Remarks {
    pub(super) fn error(&mut self, code: &'static str, at: Text, says: impl Display) -> Remark<'_> {
        self.add(Severity::Error, code, at.into(), &says)
    }

    pub(super) fn warn(
        &mut self,
        code: &'static str,
        at: impl Into<Span>,
        says: impl Display,
    ) -> Remark<'_> {
        self.add(Severity::Warning, code, at.into(), &says)
    }

    pub(super) fn note(&mut self, code: &'static str, at: Text, says: impl Display) -> Remark<'_> {
        self.add(Severity::Note, code, at.into(), &says)
    }

    /// `None`, after an error, if `count` is beyond the limit.
    pub(super) fn within(&mut self, limit: Limit, count: usize, at: Text) -> Option<()> {
        limit.check(count).map_err(|error| self.error("limit", at, error)).ok()
    }

    /// Counts one item of a list, so that no list outgrows the memory before a pass refuses it.
    pub(super) fn spend(&mut self, at: Text) -> Option<()> {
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
        span: Span,
        says: &dyn Display,
    ) -> Remark<'_> {
        let most = if TOLD_ONCE.contains(&code) { 1 } else { TOLD_APART };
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
        Remark { diagnostic, is_new: *places == 1 }
    }

    pub(super) fn into_diagnostics(self) -> Diagnostics {
        let mut said = Diagnostics::default();
        for (mut diagnostic, places) in self.told.into_values().flatten() {
            if places > 1 {
                diagnostic.message += &format!(" (and {} more like it)", places - 1);
            }
            said.report(diagnostic);
        }
        said
    }
}

impl Remark<'_> {
    pub(super) fn hint(self, hint: impl Display) {
        self.hint_if(|| Some(hint.to_string()));
    }

    /// For a hint that names a command or a flag, with the one for a browser.
    pub(super) fn hints(self, command_line: impl Display, browser: impl Display) {
        if self.is_new {
            self.diagnostic.set_hints(command_line.to_string(), browser.to_string());
        }
    }

    /// For a hint that takes work to find, and may not exist.
    pub(super) fn hint_if(self, find: impl FnOnce() -> Option<String>) {
        if self.is_new {
            self.diagnostic.hint = find();
        }
    }

    /// Adds the change that mends it, if `find` knows one for certain.
    pub(super) fn fix(self, find: impl FnOnce() -> Option<Edit>) -> Self {
        if self.is_new { self.fix_each(find) } else { self }
    }

    /// The same for a change that is quick to find, and so is made at the places that are only
    /// counted too.
    pub(super) fn fix_each(self, find: impl FnOnce() -> Option<Edit>) -> Self {
        let is_wanted = self.is_new || self.diagnostic.fix.is_some();
        if let Some(Edit { title, old, new }) = is_wanted.then(find).flatten() {
            let empty = || Box::new(Fix { title: title.clone(), edits: Vec::new() });
            let fix = self.diagnostic.fix.get_or_insert_with(empty);
            if fix.title == title && fix.edits.last().is_none_or(|last| last.span.end <= old.start)
            {
                fix.edits.push(TextEdit::new(old, new));
            }
        }
        self
    }
}

impl Edit {
    pub(super) fn new(
        title: impl Into<String>,
        old: impl Into<Span>,
        new: impl Into<String>,
    ) -> Edit {
        Edit { title: title.into(), old: old.into(), new: new.into() }
    }

    pub(super) fn respell(field: Text, meant: &str) -> Edit {
        Edit::new(format!("Change to `{}`", excerpt(meant)), field, meant)
    }

    pub(super) fn append(title: &str, to: Text, new: &str) -> Edit {
        Edit::new(title, to.trim().end()..to.trim().end(), new)
    }
}
