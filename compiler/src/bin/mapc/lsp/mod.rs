//! `mapc lsp`: serves [`mapc::assist`] to an editor, by the Language Server Protocol.
//!
//! An answer takes milliseconds, so messages are handled one at a time, on one thread.

mod file;
mod lines;
mod requests;
mod wire;

use std::collections::HashMap;
use std::io::{self, Write};

use gen_lsp_types::json_rpc::{self, ResponseObject};
use gen_lsp_types::{self as lsp, LspNotificationMethod as Event, LspRequestMethod as Method, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use mapc_host::console::{Failure, tell};
use serde::Deserialize;
use serde_json::{Value, to_value};

use file::File;

pub(crate) fn run() -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut server = Server { phase: Phase::New, files: HashMap::new() };
    let unreadable = |error| Failure::Input(format!("cannot read standard input: {error}"));
    while let Some(message) = wire::read(&mut input).map_err(unreadable)? {
        let reply: Option<Message> = match message {
            Ok(Message::Request(request)) => Some(server.answer(request).into()),
            Ok(Message::Notification(note)) if note.method == "exit" => {
                return match server.phase {
                    Phase::ShutDown => Ok(()),
                    _ => Err(Failure::Input("the editor sent `exit` before `shutdown`".into())),
                };
            }
            Ok(Message::Notification(note)) => server.follow(note).unwrap_or_else(|error| {
                tell(format_args!("ignored a notification: {error}"));
                None
            }),
            Ok(Message::Response(_)) => None,
            Err(why) => {
                refuse_unreadable(&mut output, why)?;
                None
            }
        };
        reply.map_or(Ok(()), |reply| reply.write(&mut output))?;
    }
    Ok(())
}

/// The protocol gives this answer a null id, which a [`Response`] cannot have.
fn refuse_unreadable(output: &mut impl Write, message: String) -> io::Result<()> {
    let error = json_rpc::Error { code: lsp::ErrorCodes::ParseError, message, data: None };
    let body = serde_json::to_string(&ResponseObject::from_error(json_rpc::Id::Null, error))?;
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

struct Server {
    phase: Phase,
    files: HashMap<Uri, File>,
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

impl Server {
    fn answer(&mut self, request: Request) -> Response {
        match self.result(request.method.as_str().into(), &request.params) {
            Ok(result) => Response::new_ok(request.id, result),
            Err(Refusal(code, message)) => Response::new_err(request.id, code as i32, message),
        }
    }

    fn result(&mut self, method: Method, params: &Value) -> Result<Value, Refusal> {
        let refuse = |code, message: &str| Err(Refusal(code, message.into()));
        match (self.phase, method) {
            (Phase::New, Method::Initialize) => {
                self.phase = Phase::Running;
                let about =
                    lsp::ServerInfo::new("mapc".into(), Some(env!("CARGO_PKG_VERSION").into()));
                Ok(to_value(lsp::InitializeResult::new(requests::capabilities(), Some(about)))?)
            }
            (Phase::New, _) => refuse(ErrorCode::ServerNotInitialized, "send `initialize` first"),
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, Method::Initialize) => {
                refuse(ErrorCode::InvalidRequest, "the server has started already")
            }
            (_, Method::Shutdown) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ => {
                let unknown =
                    || Refusal(ErrorCode::MethodNotFound, format!("unknown method `{method}`"));
                let handler = requests::handler(method).ok_or_else(unknown)?;
                let uri = Uri::deserialize(&params["textDocument"]["uri"])?;
                match self.files.get(&uri) {
                    Some(file) => Ok(handler(file, params)?),
                    None => refuse(ErrorCode::InvalidParams, &format!("{uri} is not open")),
                }
            }
        }
    }

    /// Keeps up with what happens to a file, and gives its new diagnostics.
    fn follow(&mut self, note: Notification) -> serde_json::Result<Option<Message>> {
        if self.phase != Phase::Running || !note.method.starts_with("textDocument/did") {
            return Ok(None);
        }
        let item = &note.params["textDocument"];
        let uri = Uri::deserialize(&item["uri"])?;
        let version = Option::deserialize(&item["version"])?;
        match (note.method.as_str().into(), self.files.get_mut(&uri)) {
            (Event::TextDocumentDidOpen, _) => {
                self.files.insert(uri.clone(), File::open(Deserialize::deserialize(item)?));
            }
            (Event::TextDocumentDidChange, Some(file)) => {
                file.change(Vec::deserialize(&note.params["contentChanges"])?);
            }
            (Event::TextDocumentDidSave, Some(file)) => file.forget_checks(),
            (Event::TextDocumentDidClose, Some(_)) => _ = self.files.remove(&uri),
            _ => return Ok(None),
        }
        let diagnostics = self.files.get_mut(&uri).map(requests::diagnostics).unwrap_or_default();
        let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
        Ok(Some(Notification::new(Event::TextDocumentPublishDiagnostics.into(), params).into()))
    }
}
