//! The questions that an editor can ask about a file, and the protocol's form of each answer.

use mapc::assist::{Colour, Problem};
use mapc::{Severity, Span, TextEdit};
use serde::Deserialize;
use serde_json::{Result, Value, json};

use super::file::File;
use super::lines::{Position, Range};

/// The protocol's nearest kind of token for each colour.
const TOKEN_TYPES: [(Colour, &str); 8] = [
    (Colour::Keyword, "keyword"),
    (Colour::Kind, "type"),
    (Colour::Property, "property"),
    (Colour::Name, "function"),
    (Colour::Number, "number"),
    (Colour::Choice, "enumMember"),
    (Colour::Text, "string"),
    (Colour::Comment, "comment"),
];

pub(super) fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    let legend = json!({"tokenTypes": TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": []});
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "completionProvider": {"triggerCharacters": ["<", ",", "^", "!", "|", ";"]},
        "hoverProvider": true,
        "semanticTokensProvider": {"legend": legend, "full": true, "range": true},
        "documentSymbolProvider": true,
        "referencesProvider": true,
        "definitionProvider": true,
        "documentHighlightProvider": true,
    })
}

pub(super) fn handler(method: &str) -> Option<fn(&File, &Value) -> Result<Value>> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => fixes,
        "completion" => completion,
        "hover" => hover,
        "semanticTokens/full" => |file, _| Ok(colours(file, 0..usize::MAX)),
        "semanticTokens/range" => |file, params| {
            let Range { start, end } = Range::deserialize(&params["range"])?;
            Ok(colours(file, file.lines.offset(start)..file.lines.offset(end)))
        },
        "documentSymbol" => outline,
        "references" => references,
        "definition" => other_uses,
        "documentHighlight" => highlights,
        _ => return None,
    })
}

pub(super) fn diagnostics(file: &File) -> Vec<Value> {
    file.problems.iter().map(|problem| diagnostic(file, problem)).collect()
}

fn diagnostic(file: &File, problem: &Problem) -> Value {
    let severity = match problem.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        _ => 3,
    };
    let message = match &problem.hint {
        Some(hint) => format!("{}\n{hint}", problem.message),
        None => problem.message.clone(),
    };
    let related = problem.related.iter();
    let related = related
        .map(|other| json!({"location": location(file, &other.span), "message": other.text}));
    json!({
        "range": file.lines.range(&problem.span),
        "severity": severity,
        "code": problem.code,
        "source": "mapc",
        "message": message,
        "relatedInformation": Value::from_iter(related),
    })
}

/// A fix is offered anywhere on its problem's lines, since a missing sign has no width to point at.
/// Those under the cursor come first, as all of an N level is one line.
fn fixes(file: &File, params: &Value) -> Result<Value> {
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
        let edits = Value::from_iter(fix.edits.iter().map(|edit| text_edit(file, edit)));
        Some(json!({
            "title": fix.title,
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [diagnostic(file, problem)],
            "edit": {"changes": {&file.uri: edits}},
        }))
    };
    Ok(near.into_iter().filter_map(action).collect())
}

fn completion(file: &File, params: &Value) -> Result<Value> {
    let Some(found) = file.document.complete(cursor(file, params)?) else { return Ok(json!([])) };
    let items = found.items.into_iter().enumerate().map(|(index, item)| {
        json!({
            "label": item.label,
            "detail": item.detail,
            "sortText": format!("{index:06}"),
            "textEdit": text_edit(file, &TextEdit::new(found.span.clone(), item.text)),
        })
    });
    Ok(items.collect())
}

fn hover(file: &File, params: &Value) -> Result<Value> {
    Ok(file.document.hover(cursor(file, params)?).map_or(Value::Null, |hover| {
        let contents = json!({"kind": "plaintext", "value": hover.text});
        json!({"contents": contents, "range": file.lines.range(&hover.span)})
    }))
}

/// Five numbers for each token, whose place is counted from the token before it.
fn colours(file: &File, within: Span) -> Value {
    let (mut data, mut last) = (Vec::new(), Position::default());
    for coloured in file.document.colours(within) {
        let Some(kind) = TOKEN_TYPES.iter().position(|&(colour, _)| colour == coloured.colour)
        else {
            continue;
        };
        for (start, length) in file.lines.split(&coloured.span) {
            let margin = if start.line == last.line { last.character } else { 0 };
            data.extend([start.line - last.line, start.character - margin, length, kind, 0]);
            last = start;
        }
    }
    json!({"data": data})
}

fn outline(file: &File, _: &Value) -> Result<Value> {
    const OBJECT: u8 = 19;
    let symbols = file.document.outline().into_iter().map(|symbol| {
        json!({
            "name": symbol.name,
            "detail": symbol.detail,
            "kind": OBJECT,
            "range": file.lines.range(&symbol.span),
            "selectionRange": file.lines.range(&(symbol.span.start..symbol.span.start)),
        })
    });
    Ok(symbols.collect())
}

fn references(file: &File, params: &Value) -> Result<Value> {
    let uses = file.document.references(cursor(file, params)?);
    Ok(uses.iter().map(|span| location(file, span)).collect())
}

/// No use of a name is its definition, so "go to definition" leads to the others.
fn other_uses(file: &File, params: &Value) -> Result<Value> {
    let at = cursor(file, params)?;
    let uses = file.document.references(at);
    let others = uses.iter().filter(|span| !(span.start..=span.end).contains(&at));
    Ok(others.map(|span| location(file, span)).collect())
}

fn highlights(file: &File, params: &Value) -> Result<Value> {
    let uses = file.document.references(cursor(file, params)?);
    Ok(uses.iter().map(|span| json!({"range": file.lines.range(span)})).collect())
}

fn cursor(file: &File, params: &Value) -> Result<usize> {
    Ok(file.lines.offset(Position::deserialize(&params["position"])?))
}

fn location(file: &File, span: &Span) -> Value {
    json!({"uri": file.uri, "range": file.lines.range(span)})
}

fn text_edit(file: &File, edit: &TextEdit) -> Value {
    json!({"range": file.lines.range(&edit.span), "newText": edit.text})
}
