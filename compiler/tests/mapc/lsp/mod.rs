//! `mapc lsp`, spoken to directly. `neovim.lua` beside this tries it with a real editor.

use assert_cmd::Command;
use serde_json::{Value, json};

const URI: &str = "file:///nowhere/level.txt";

fn request(id: u32, method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()
}

fn notify(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()
}

fn open(text: &str) -> String {
    let item = json!({"uri": URI, "languageId": "text", "version": 1, "text": text});
    notify("textDocument/didOpen", json!({"textDocument": item}))
}

fn range([line, character]: [u32; 2], [end_line, end]: [u32; 2]) -> Value {
    json!({"start": {"line": line, "character": character}, "end": {"line": end_line, "character": end}})
}

fn ask(method: &str, at: [u32; 2]) -> String {
    let range = range(at, at);
    let params = json!({"textDocument": {"uri": URI}, "position": range["start"], "range": range});
    request(7, &format!("textDocument/{method}"), params)
}

fn framed(body: &String) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

/// The server's exit status and all that it sends.
fn converse(messages: &[String]) -> (i32, Vec<Value>) {
    converse_raw(&[], messages.iter().map(framed).collect())
}

fn converse_raw(flags: &[&str], input: String) -> (i32, Vec<Value>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mapc"));
    let output = command.arg("lsp").args(flags).write_stdin(input).output().unwrap();
    let (mut rest, mut replies) = (str::from_utf8(&output.stdout).unwrap(), Vec::new());
    while let Some((header, after)) = rest.split_once("\r\n\r\n") {
        let body;
        (body, rest) = after.split_at(header["Content-Length: ".len()..].parse().unwrap());
        replies.push(serde_json::from_str(body).unwrap());
    }
    (output.status.code().unwrap(), replies)
}

/// The replies to messages that are sent between an orderly start and end.
fn session(messages: &[String]) -> Vec<Value> {
    let start =
        [request(1, "initialize", json!({"capabilities": {}})), notify("initialized", json!({}))];
    let end = [request(2, "shutdown", Value::Null), notify("exit", Value::Null)];
    let (status, replies) = converse(&[&start[..], messages, &end].concat());
    assert_eq!((status, &replies[0]["result"]["capabilities"]["hoverProvider"]), (0, &json!(true)));
    replies[1..replies.len() - 1].into()
}

#[test]
fn positions_count_utf16_units_whatever_the_line_ends() {
    let text = "\u{feff}put player (2,2); set name \"ñ😀\";\r\n# 😀\rput exti (9,9);\n";
    let change = |range, text| {
        let changes = json!([{"range": range, "text": text}]);
        notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes}),
        )
    };
    let replies = session(&[
        open(text),
        ask("codeAction", [2, 0]),
        ask("hover", [0, 29]),
        change(range([1, 4], [2, 8]), "\r\nput exit"),
        change(range([0, 33], [0, 99]), ""),
        notify("textDocument/didClose", json!({"textDocument": {"uri": URI}})),
    ]);
    let diagnostics = |index: usize| &replies[index]["params"]["diagnostics"];
    assert_eq!(diagnostics(0)[0]["range"], range([2, 4], [2, 8]));
    let edits = json!([{"range": range([2, 4], [2, 8]), "newText": "exit"}]);
    assert_eq!(replies[1]["result"][0]["edit"]["changes"][URI], edits);
    assert_eq!(replies[2]["result"]["range"], range([0, 28], [0, 33]));
    assert_eq!(diagnostics(3), &json!([]));
    assert_eq!(diagnostics(4)[0]["code"], "missing-semicolon");
    assert_eq!(diagnostics(4)[0]["range"], range([0, 33], [0, 33]));
    assert_eq!(diagnostics(5), &json!([]));
}

#[test]
fn colours_outlines_and_uses_take_the_protocols_form() {
    let replies = session(&[
        open("A\ntale <i,egg>\n<w,0,0,egg>"),
        ask("semanticTokens/full", [0, 0]),
        ask("documentSymbol", [0, 0]),
        ask("references", [2, 8]),
        ask("definition", [2, 8]),
        ask("completion", [2, 8]),
    ]);
    let tokens = replies[1]["result"]["data"].as_array().unwrap();
    assert_eq!(
        Value::from(&tokens[..20]),
        json!([0, 0, 1, 7, 0, 1, 0, 4, 7, 0, 0, 5, 3, 0, 0, 0, 3, 3, 3, 0])
    );
    assert_eq!(replies[2]["result"][1]["name"], "goal");
    assert_eq!(replies[3]["result"].as_array().unwrap().len(), 2);
    assert_eq!(replies[4]["result"], json!([{"uri": URI, "range": range([1, 8], [1, 11])}]));
    assert_eq!(
        replies[5]["result"][0]["textEdit"],
        json!({"range": range([2, 7], [2, 10]), "newText": "egg"})
    );
}

#[test]
fn a_text_that_is_no_level_gets_no_diagnostics() {
    let replies = session(&[open("Shopping: milk, a[i, j]"), ask("hover", [0, 20])]);
    assert_eq!(
        (&replies[0]["params"]["diagnostics"], &replies[1]["result"]),
        (&json!([]), &Value::Null)
    );
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let replies = session(&[
        "{not json".into(),
        request(3, "textDocument/rename", json!({})),
        ask("hover", [0, 0]),
        notify("textDocument/didOpen", json!(5)),
        open("put wood (1,1);"),
        request(
            4,
            "textDocument/hover",
            json!({"textDocument": {"uri": URI}, "position": {"line": -1}}),
        ),
        ask("hover", [u32::MAX, u32::MAX]),
        ask("hover", [0, 5]),
    ]);
    let codes = Vec::from_iter(replies.iter().filter_map(|reply| reply["error"]["code"].as_i64()));
    assert_eq!(codes, [-32700, -32601, -32602, -32602]);
    assert!(replies[6]["result"]["contents"]["value"].as_str().unwrap().starts_with("wood: "));
}

#[test]
fn the_server_keeps_to_the_protocols_start_and_end() {
    let (status, replies) = converse(&[ask("hover", [0, 0]), notify("exit", Value::Null)]);
    assert_eq!((status, &replies[0]["error"]["code"]), (1, &json!(-32002)));
}

#[test]
fn the_flags_that_editors_add_are_taken() {
    for flags in [&["--stdio", "--clientProcessId=12"][..], &["--clientProcessId", "12"]] {
        let (status, replies) = converse_raw(flags, framed(&request(1, "initialize", json!({}))));
        assert_eq!((status, &replies[0]["result"]["serverInfo"]["name"]), (0, &json!("mapc")));
    }
}

#[test]
fn a_bad_header_is_refused_and_the_next_message_is_answered() {
    let (lost, next) = (ask("hover", [0, 0]), framed(&request(1, "initialize", json!({}))));
    for header in [
        "Content-Length: 999999999999999",
        "Content-Length: 99999999999999999999999",
        "Content-Length: -1",
        "Content-Length: 5",
        "Content-Length 5",
        "Content-Type: text",
    ] {
        let (status, replies) = converse_raw(&[], format!("{header}\r\n\r\n{lost}{next}"));
        assert_eq!((status, replies.len()), (0, 2), "{header}");
        assert_eq!(replies[0]["error"]["code"], -32700);
        assert_eq!(replies[1]["result"]["serverInfo"]["name"], "mapc");
    }
}

#[test]
fn the_end_of_a_statement_opens_no_list() {
    let text = "put wood (1,1);\nput wood (1,2);p";
    let asks = [[0, 15], [1, 15], [1, 0], [1, 16]].map(|at| ask("completion", at));
    let replies = session(&[&[open(text)], &asks[..]].concat());
    assert!(replies[1..3].iter().all(|reply| reply["result"] == json!([])));
    assert!(replies[3..].iter().all(|reply| reply["result"][0]["label"] == "put"));
}

#[test]
fn fixes_come_only_when_their_kind_is_wanted() {
    let ask_for = |only: Value| {
        let (file, range) = (json!({"uri": URI}), range([0, 0], [0, 0]));
        let params = json!({"textDocument": file, "range": range, "context": {"only": only}});
        request(7, "textDocument/codeAction", params)
    };
    let asks =
        [json!(["source.fixAll"]), json!(["refactor", "quickfix"]), Value::Null].map(ask_for);
    let replies = session(&[&[open("put player (2,2); put exti (9,9);")], &asks[..]].concat());
    let counts = replies[1..].iter().map(|reply| reply["result"].as_array().unwrap().len());
    assert_eq!(Vec::from_iter(counts), [0, 1, 1]);
}

#[cfg(unix)]
#[test]
fn images_are_found_beside_a_file_on_localhost() {
    let folder = mapc_testing::root().join("runner/tests/frozen/format-1");
    let text = std::fs::read_to_string(folder.join("opcodes.txt")).unwrap();
    let problems = |uri: String| {
        let opened = open(&text).replace(URI, &uri);
        session(&[opened])[0]["params"]["diagnostics"].as_array().unwrap().len()
    };
    let beside = |host| problems(format!("file://{host}{}/level.txt", folder.display()));
    assert_eq!(beside("localhost"), beside(""));
    assert!(beside("") < problems(URI.into()));
}
