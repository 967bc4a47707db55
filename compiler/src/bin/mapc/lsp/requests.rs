//! The questions that an editor can ask about a file, and the protocol's form of each answer.

use gen_lsp_types::{self as lsp, LspRequestMethod as Method, Position, Range, SemanticTokenTypes};
use mapc::assist::{Colour, Problem};
use mapc::{Options, Severity, Span};
use serde::Deserialize;
use serde_json::{Result, Value, to_value};

use super::file::File;

/// The protocol's nearest kind of token for each colour.
const TOKEN_TYPES: [(Colour, SemanticTokenTypes); 8] = [
    (Colour::Keyword, SemanticTokenTypes::Keyword),
    (Colour::Kind, SemanticTokenTypes::Type),
    (Colour::Property, SemanticTokenTypes::Property),
    (Colour::Name, SemanticTokenTypes::Function),
    (Colour::Number, SemanticTokenTypes::Number),
    (Colour::Choice, SemanticTokenTypes::EnumMember),
    (Colour::Text, SemanticTokenTypes::String),
    (Colour::Comment, SemanticTokenTypes::Comment),
];

pub(super) fn capabilities() -> lsp::ServerCapabilities {
    let mut sync = lsp::TextDocumentSyncOptions::default();
    (sync.open_close, sync.save) = (Some(true), Some(true.into()));
    sync.change = Some(lsp::TextDocumentSyncKind::Incremental);
    let code_action_kinds = Some(vec![lsp::CodeActionKind::QuickFix]);
    let fixes = lsp::CodeActionOptions { code_action_kinds, ..Default::default() };
    let trigger_characters = Some("<,^!|;".chars().map(String::from).collect());
    let mut colours = lsp::SemanticTokensOptions::default();
    (colours.full, colours.range) = (Some(true.into()), Some(true.into()));
    colours.legend.token_types = TOKEN_TYPES.map(|(_, kind)| kind.into()).into();
    lsp::ServerCapabilities {
        position_encoding: Some(lsp::PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(fixes.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters,
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        semantic_tokens_provider: Some(colours.into()),
        document_symbol_provider: Some(true.into()),
        references_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        ..Default::default()
    }
}

pub(super) fn handler(method: Method) -> Option<fn(&File, &Value) -> Result<Value>> {
    Some(match method {
        Method::TextDocumentCodeAction => fixes,
        Method::TextDocumentCompletion => completion,
        Method::TextDocumentHover => hover,
        Method::TextDocumentSemanticTokensFull => |file, _| colours(file, 0..usize::MAX),
        Method::TextDocumentSemanticTokensRange => |file, params| {
            let Range { start, end } = Range::deserialize(&params["range"])?;
            colours(file, file.lines.offset(start)..file.lines.offset(end))
        },
        Method::TextDocumentDocumentSymbol => outline,
        Method::TextDocumentReferences => references,
        Method::TextDocumentDefinition => other_uses,
        Method::TextDocumentDocumentHighlight => highlights,
        _ => return None,
    })
}

/// Checks the file.
pub(super) fn diagnostics(file: &mut File) -> Vec<lsp::Diagnostic> {
    file.problems = file.document.check_with_images(&Options::default(), &mapc_host::Disk);
    file.problems.iter().map(|problem| diagnostic(file, problem)).collect()
}

fn diagnostic(file: &File, problem: &Problem) -> lsp::Diagnostic {
    let hint = problem.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
    let related = problem.related.iter().map(|other| {
        lsp::DiagnosticRelatedInformation::new(location(file, &other.span), other.text.clone())
    });
    lsp::Diagnostic {
        range: file.lines.range(&problem.span),
        severity: Some(match problem.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            _ => lsp::DiagnosticSeverity::Information,
        }),
        code: Some(problem.code.into()),
        source: Some("mapc".into()),
        message: format!("{}{hint}", problem.message).into(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

/// A fix is offered anywhere on its problem's lines, since a missing sign has no width to point at.
/// Those under the cursor come first, as all of an N level is one line.
fn fixes(file: &File, params: &Value) -> Result<Value> {
    let kinds = Option::<Vec<String>>::deserialize(&params["context"]["only"])?;
    // The empty kind stands for all kinds.
    if kinds.is_some_and(|kinds| !kinds.iter().any(|kind| matches!(&**kind, "" | "quickfix"))) {
        return Ok(Value::Array(Vec::new()));
    }
    let asked = Range::deserialize(&params["range"])?;
    let cursor = file.lines.offset(asked.start);
    let mut near = Vec::from_iter(file.problems.iter().filter(|problem| {
        let range = file.lines.range(&problem.span);
        range.start.line <= asked.end.line && asked.start.line <= range.end.line
    }));
    near.sort_by_key(|Problem { span, .. }| {
        span.start.saturating_sub(cursor) + cursor.saturating_sub(span.end)
    });
    let action = |problem: &Problem| {
        let fix = problem.fix.as_ref()?;
        let edits = fix.edits.iter().map(|edit| text_edit(file, &edit.span, &edit.text));
        let changes = Some([(file.uri.clone(), edits.collect())].into());
        Some(lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(lsp::CodeActionKind::QuickFix),
            is_preferred: Some(true),
            diagnostics: Some(vec![diagnostic(file, problem)]),
            edit: Some(lsp::WorkspaceEdit { changes, ..Default::default() }),
            ..Default::default()
        })
    };
    near.into_iter().filter_map(action).map(to_value).collect()
}

fn completion(file: &File, params: &Value) -> Result<Value> {
    let found = file.document.complete(cursor(file, params)?);
    let (span, items) = found.map(|found| (found.span, found.items)).unwrap_or_default();
    let items = items.into_iter().enumerate().map(|(index, item)| lsp::CompletionItem {
        label: item.label,
        detail: Some(item.detail),
        sort_text: Some(format!("{index:06}")),
        text_edit: Some(text_edit(file, &span, &item.text).into()),
        ..Default::default()
    });
    items.map(to_value).collect()
}

fn hover(file: &File, params: &Value) -> Result<Value> {
    to_value(file.document.hover(cursor(file, params)?).map(|hover| {
        let contents = lsp::MarkupContent::new(lsp::MarkupKind::PlainText, hover.text);
        lsp::Hover::new(contents.into(), Some(file.lines.range(&hover.span)))
    }))
}

/// Each token's place is counted from the token before it.
fn colours(file: &File, within: Span) -> Result<Value> {
    let (mut tokens, mut last) = (lsp::SemanticTokens::default(), Position::default());
    for coloured in file.document.colours(within) {
        let kind = TOKEN_TYPES.iter().position(|(colour, _)| *colour == coloured.colour);
        let Some(kind) = kind else { continue };
        for (start, length) in file.lines.split(&coloured.span) {
            let margin = if start.line == last.line { last.character } else { 0 };
            tokens.data.push(lsp::SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character - margin,
                length,
                token_type: kind as u32,
                ..Default::default()
            });
            last = start;
        }
    }
    to_value(tokens)
}

fn outline(file: &File, _: &Value) -> Result<Value> {
    let symbols = file.document.outline().into_iter().map(|symbol| {
        let (detail, kind) = (Some(symbol.detail), lsp::SymbolKind::Object);
        let range = file.lines.range(&symbol.span);
        let start = Range::new(range.start, range.start);
        lsp::DocumentSymbol::new(symbol.name, detail, kind, None, None, range, start, None)
    });
    symbols.map(to_value).collect()
}

fn references(file: &File, params: &Value) -> Result<Value> {
    let uses = file.document.references(cursor(file, params)?);
    uses.iter().map(|span| to_value(location(file, span))).collect()
}

/// No use of a name is its definition, so "go to definition" leads to the others.
fn other_uses(file: &File, params: &Value) -> Result<Value> {
    let at = cursor(file, params)?;
    let uses = file.document.references(at);
    let others = uses.iter().filter(|span| !(span.start..=span.end).contains(&at));
    others.map(|span| to_value(location(file, span))).collect()
}

fn highlights(file: &File, params: &Value) -> Result<Value> {
    let uses = file.document.references(cursor(file, params)?);
    uses.iter()
        .map(|it| to_value(lsp::DocumentHighlight::new(file.lines.range(it), None)))
        .collect()
}

fn cursor(file: &File, params: &Value) -> Result<usize> {
    Ok(file.lines.offset(Position::deserialize(&params["position"])?))
}

fn location(file: &File, span: &Span) -> lsp::Location {
    lsp::Location::new(file.uri.clone(), file.lines.range(span))
}

fn text_edit(file: &File, span: &Span, text: &str) -> lsp::TextEdit {
    lsp::TextEdit::new(file.lines.range(span), text.into())
}
