//! Which level a run belongs to, however the file has been edited since.

use mapc::Span;
use mapc_collection::{Collection, Label, Owner};
use mapc_spec::{Identity, Program};
use serde::{Deserialize, Serialize};

use crate::arrange::Deleted;
use crate::draft::LevelAt;
use crate::runs::Kept;

/// A selection of one level may take in so many line ends around it.
const SLACK: usize = 2;

/// A stretch of a text, and the length of what has taken its place. Both count UTF-16 units.
pub type Replacement = (Span, usize);

/// A level as it was when it got a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) at: LevelAt,
    name: String,
    /// What has become of its text, in UTF-16 units. It is empty once that is deleted, and unknown once it
    /// is replaced together with more.
    #[serde(default)]
    pub(crate) span: Option<Span>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) deleted: Option<Deleted>,
    /// There is neither of these if the level had errors.
    identity: Option<String>,
    pub(crate) game: Option<String>,
    /// The runs that are not in the book.
    pub(crate) runs: Vec<Kept>,
}

impl Version {
    pub(crate) fn new(
        at: LevelAt,
        span: Option<Span>,
        name: &str,
        program: Option<&Program>,
    ) -> Version {
        let identity = program.map(|program| Identity::of(program).to_string());
        let game = program.map(|program| program.rules().name().into());
        Version { at, name: name.into(), span, deleted: None, identity, game, runs: Vec::new() }
    }

    pub(crate) fn identity(&self) -> Option<Identity> {
        Identity::parse(self.identity.as_ref()?)
    }

    pub(crate) fn plays_like(&self, other: &Version) -> bool {
        (self.at.file, &self.identity) == (other.at.file, &other.identity)
    }

    /// Whether both may be versions of one level.
    pub(crate) fn is_near(&self, other: &Version) -> bool {
        self.at.file == other.at.file
            && match (&self.span, &other.span) {
                (Some(own), Some(other)) => overlap(own, other) > 0,
                _ => self.name == other.name || self.at == other.at,
            }
    }

    /// Its level among those of its file, which have these `spans`. Where its text is not known, it goes by
    /// the rule that the commands have for a file of runs.
    pub(crate) fn level(&self, levels: &Collection, spans: &[Span]) -> Option<usize> {
        let label =
            Label { identity: self.identity(), name: &self.name, index: Some(self.at.level) };
        let Some(own) = &self.span else {
            let only = (levels.len() == 1 && self.at.level == 0).then_some(0);
            return levels.owner(label).level().or(only);
        };
        most_overlapped(spans, own).or_else(|| {
            if let Owner::Level(level) = levels.owner(label) { Some(level) } else { None }
        })
    }

    /// Follows its text through some changes, which are in the order of the old text.
    pub(crate) fn follow(&mut self, changes: &[Replacement]) {
        self.span = self.span.take().and_then(|span| followed(span, changes));
    }
}

/// What some changes make of a span, unless it is replaced together with more.
pub(crate) fn followed(span: Span, changes: &[Replacement]) -> Option<Span> {
    changes.iter().rev().try_fold(span, |span, (old, length)| {
        let new = old.start..old.start + length;
        let moved = |at: usize| at - old.end + new.end;
        let start =
            if span.start < old.end { span.start.min(old.start) } else { moved(span.start) };
        let end = if span.end <= old.start { span.end } else { moved(span.end.max(old.end)) };
        match () {
            // What is typed or pasted where a level was deleted takes its place.
            _ if span.is_empty() && *old != span => Some(start..start),
            _ if covers(old, &span) => (old.len() <= span.len() + SLACK).then_some(new),
            _ => Some(start..end),
        }
    })
}

pub(crate) fn covers(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// A level that was cut has been pasted, or brought back by undo, as `shown`. Its versions go there too.
/// Says whether any did.
pub(crate) fn reunite(versions: &mut [Version], shown: &Version) -> bool {
    let is_adrift = |it: &Version| it.span.as_ref().is_none_or(Span::is_empty);
    let Some(found) = versions.iter().find(|it| is_adrift(it) && it.plays_like(shown)) else {
        return false;
    };
    let (span, at) = (found.span.clone(), found.at);
    for version in versions.iter_mut().filter(|it| it.span == span && it.at == at) {
        (version.span, version.deleted) = (shown.span.clone(), None);
    }
    true
}

/// The index of the one of `spans` that has most of `own`, if any has some.
pub(crate) fn most_overlapped(spans: &[Span], own: &Span) -> Option<usize> {
    let first = spans.partition_point(|span| span.end <= own.start);
    let near = (first..spans.len()).take_while(|&level| spans[level].start < own.end);
    near.max_by_key(|&level| overlap(&spans[level], own)).filter(|_| !own.is_empty())
}

fn overlap(one: &Span, other: &Span) -> usize {
    one.end.min(other.end).saturating_sub(one.start.max(other.start))
}
