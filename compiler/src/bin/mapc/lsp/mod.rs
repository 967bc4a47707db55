//! `mapc lsp`: serves [`mapc::assist`] to an editor, by the Language Server Protocol.
//!
//! An answer takes milliseconds, so messages are handled one at a time, on one thread.

mod file;
mod lines;
mod requests;

use std::collections::HashMap;
use std::io::{self, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use mapc_host::console::{Failure, tell};
use serde::Deserialize;
use serde_json::{Value, json};

use file::{Change, File};

pub(crate) fn run() -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut server = Server { phase: Phase::New, files: HashMap::new() };
    loop {
        let reply: Option<Message> = match Message::read(&mut input) {
            Ok(None) => return Ok(()),
            Ok(Some(Message::Request(request))) => Some(server.answer(request).into()),
            Ok(Some(Message::Notification(note))) if note.method == "exit" => {
                return match server.phase {
                    Phase::ShutDown => Ok(()),
                    _ => Err(Failure::Input("the editor sent `exit` before `shutdown`".into())),
                };
            }
            Ok(Some(Message::Notification(note))) => server.follow(note).unwrap_or_else(|error| {
                tell(format_args!("ignored a notification: {error}"));
                None
            }),
            Ok(Some(Message::Response(_))) => None,
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                refuse_unreadable(&mut output)?;
                None
            }
            Err(error) => return Err(error.into()),
        };
        reply.map_or(Ok(()), |reply| reply.write(&mut output))?;
    }
}

/// The protocol gives this answer a null id, which a [`Response`] cannot have.
fn refuse_unreadable(output: &mut impl Write) -> io::Result<()> {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": "not a JSON-RPC message"});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

struct Server {
    phase: Phase,
    /// The open files, by their URIs.
    files: HashMap<String, File>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Running,
    ShutDown,
}

/// Why a request gets no result.
struct Refusal(ErrorCode, String);

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Refusal {
        Refusal(ErrorCode::InvalidParams, error.to_string())
    }
}

/// The part of a message that says which file it is about.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextDocument {
    uri: String,
    version: Option<i64>,
    language_id: Option<String>,
}

impl Server {
    fn answer(&mut self, request: Request) -> Response {
        match self.result(&request.method, &request.params) {
            Ok(result) => Response::new_ok(request.id, result),
            Err(Refusal(code, message)) => Response::new_err(request.id, code as i32, message),
        }
    }

    fn result(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let refuse = |code, message: &str| Err(Refusal(code, message.into()));
        match (self.phase, method) {
            (Phase::New, "initialize") => {
                self.phase = Phase::Running;
                let about = json!({"name": "mapc", "version": env!("CARGO_PKG_VERSION")});
                Ok(json!({"capabilities": requests::capabilities(), "serverInfo": about}))
            }
            (Phase::New, _) => refuse(ErrorCode::ServerNotInitialized, "send `initialize` first"),
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server has started already")
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                let Some(handler) = requests::handler(method) else {
                    return refuse(
                        ErrorCode::MethodNotFound,
                        &format!("unknown method `{method}`"),
                    );
                };
                let TextDocument { uri, .. } = Deserialize::deserialize(&params["textDocument"])?;
                match self.files.get(&uri) {
                    Some(file) => Ok(handler(file, params)?),
                    None => refuse(ErrorCode::InvalidParams, &format!("{uri} is not open")),
                }
            }
        }
    }

    /// Keeps up with what happens to a file, and gives its new diagnostics.
    fn follow(&mut self, note: Notification) -> serde_json::Result<Option<Message>> {
        let event = note.method.strip_prefix("textDocument/did");
        let Some(event) = event.filter(|_| self.phase == Phase::Running) else { return Ok(None) };
        let item = &note.params["textDocument"];
        let TextDocument { uri, version, language_id } = Deserialize::deserialize(item)?;
        match (event, self.files.get_mut(&uri)) {
            ("Open", _) => {
                let file =
                    File::open(&uri, language_id.as_deref(), String::deserialize(&item["text"])?);
                self.files.insert(uri.clone(), file);
            }
            ("Change", Some(file)) => {
                file.change(Vec::<Change>::deserialize(&note.params["contentChanges"])?);
            }
            ("Save", Some(file)) => file.check_afresh(),
            ("Close", Some(_)) => _ = self.files.remove(&uri),
            _ => return Ok(None),
        }
        let diagnostics = self.files.get(&uri).map(requests::diagnostics).unwrap_or_default();
        let mut params = json!({"uri": uri, "diagnostics": diagnostics});
        if let Some(version) = version {
            params["version"] = version.into();
        }
        Ok(Some(Notification::new("textDocument/publishDiagnostics".into(), params).into()))
    }
}
