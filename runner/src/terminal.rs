//! Play in a terminal, or through a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;

use mapc::{LevelFile, Opener};
use mapc_host::console::{Failure, Result, tell};
use mapc_host::files::is_stream;
use mapc_media::{FILE_BYTES, printable};
use mapc_player::{Answer, Conversation, Tape, Tone};
use mapc_vm::dungeon::{Dungeon, Language, Message, Request, Typed, Understood, Voice};
use mapc_vm::{Machine, Rules, View};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::{files, saves};

const PROMPT: &str = "> ";

/// Plays level `index` of `file` on standard input and output. Gives the last game's commands and
/// the machine that has played them, for `--record`.
pub(crate) fn play(
    mut file: Arc<LevelFile>,
    index: usize,
    mut machine: Machine,
    language: Option<Language>,
) -> Result<(Tape, Machine)> {
    let (mut keyboard, mut is_restart) = (Keyboard::new(), false);
    loop {
        let conversation = Conversation::new(&machine, saves::open(&file, index), language);
        let mut game = TerminalGame { conversation, machine, commands: Tape::new(Rules::Dungeon) };
        if is_restart {
            print(Tone::Remark, &game.conversation.phrasebook().say(Message::Restarted, &[]))?;
            game.conversation
                .older_save()
                .map_or(Ok(()), |remark| print(Tone::Trouble, &remark))?;
        }
        is_restart = game.play(&mut keyboard)?;
        if !is_restart {
            return Ok((game.commands, game.machine));
        }
        machine = Machine::new(game.machine.program());
        if !is_stream(file.path()) && file.path().is_file() {
            file = Arc::new(Opener::plain().open(files::read(file.path().into())));
            files::report_file(&file)?;
            machine = Machine::new(
                &file.build.level(index).map_err(|error| Failure::about(file.path(), error))?,
            );
        }
    }
}

fn view(machine: &Machine) -> Option<&Dungeon> {
    if let View::Dungeon(dungeon) = machine.view() { Some(dungeon) } else { None }
}

/// One game, from its start or its save until it is left or reset.
struct TerminalGame {
    conversation: Conversation,
    machine: Machine,
    commands: Tape,
}

impl TerminalGame {
    /// `true` if the game is to start again.
    fn play(&mut self, keyboard: &mut Keyboard) -> Result<bool> {
        let saved = match self.conversation.resume() {
            Ok(saved) => saved,
            Err(trouble) => return self.offer_reset(&trouble, keyboard),
        };
        if !saved.is_empty() {
            let heading = view(&self.machine).and_then(Dungeon::heading);
            heading.map_or(Ok(()), |heading| print(Tone::Told(Voice::Title), &heading))?;
            let welcome = self.conversation.phrasebook().say(Message::Welcome, &[]);
            print(Tone::Told(Voice::Reply), &welcome)?;
        }
        let last = saved.last().cloned().unwrap_or_default();
        saved.into_iter().for_each(|command| self.tick(command));
        self.narrate(&last)?;
        while let (Some(line), Some(dungeon)) = (keyboard.line()?, view(&self.machine)) {
            match self.conversation.answer(&line, dungeon, &self.commands) {
                Answer::Play(command) => {
                    self.tick(command.clone());
                    self.narrate(&command)?;
                }
                Answer::Remark(remark) => print(Tone::Remark, &remark)?,
                Answer::Trouble(remark) => print(Tone::Trouble, &remark)?,
                Answer::Restart => return Ok(true),
                Answer::Quit => break,
            }
        }
        Ok(false)
    }

    /// A save that cannot be resumed is an error, unless the player gives it up.
    fn offer_reset(&mut self, trouble: &str, keyboard: &mut Keyboard) -> Result<bool> {
        tell(format_args!("error: {trouble}"));
        let line = keyboard.line()?.unwrap_or_default();
        let is_reset = |dungeon: &&Dungeon| {
            let understood = dungeon.understand(self.conversation.phrasebook(), &line);
            understood == Understood::Typed(Typed::Request(Request::Reset))
        };
        let dungeon = view(&self.machine).filter(is_reset);
        match dungeon.map(|dungeon| self.conversation.answer(&line, dungeon, &self.commands)) {
            Some(Answer::Restart) => Ok(true),
            Some(Answer::Trouble(reason)) => Err(Failure::Input(reason)),
            _ => Err(Failure::Reported),
        }
    }

    fn tick(&mut self, line: String) {
        if let Some(command) = view(&self.machine).and_then(|dungeon| dungeon.command(&line)) {
            self.machine.tick(command);
            self.commands.push_command(&line);
        }
    }

    fn narrate(&self, command: &str) -> io::Result<()> {
        let book = self.conversation.phrasebook();
        let lines = view(&self.machine).map(|dungeon| dungeon.narrate(book, &book.read(command)));
        lines.into_iter().flatten().try_for_each(|line| print(Tone::Told(line.voice), &line.text))
    }
}

/// One line, in colour unless that is unwanted.
fn print(tone: Tone, text: &str) -> io::Result<()> {
    let style = match tone {
        Tone::Told(Voice::Title) => "1;33",
        Tone::Told(Voice::Story) => "36",
        Tone::Told(Voice::Victory) => "1;32",
        Tone::Told(Voice::Reply) | Tone::Remark => "1",
        Tone::Trouble => "1;31",
        _ => "0",
    };
    writeln!(anstream::stdout(), "\x1b[{style}m{}\x1b[0m", printable(text))
}

/// Where typed lines come from.
struct Keyboard {
    /// `None` unless both input and output are a terminal, since an editor writes escape codes.
    editor: Option<DefaultEditor>,
    /// The lines that came together with an earlier one, as those of a paste do.
    waiting: VecDeque<String>,
}

impl Keyboard {
    fn new() -> Keyboard {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let editor = is_terminal.then(DefaultEditor::new).and_then(|made| made.ok());
        Keyboard { editor, waiting: VecDeque::new() }
    }

    /// `None` at the end of the input, which Ctrl-C and Ctrl-D also are.
    fn line(&mut self) -> Result<Option<String>> {
        if self.waiting.is_empty() {
            let text = match &mut self.editor {
                Some(editor) => read_edited(editor),
                None => read_piped(),
            };
            let text =
                text.map_err(|error| Failure::Input(format!("cannot read a command: {error}")))?;
            self.waiting.extend(text.lines().map(str::to_owned));
            // The editor has shown a single line already.
            if self.editor.is_some() && self.waiting.len() == 1 {
                return Ok(self.waiting.pop_front());
            }
        }
        let Some(line) = self.waiting.pop_front() else { return Ok(None) };
        // Each command stands above its answer, so that the output reads as a transcript.
        writeln!(io::stdout(), "\n{PROMPT}{}", printable(&line))?;
        Ok(Some(line))
    }
}

/// What is typed or pasted before Enter, with its line end; nothing at the end of the input.
fn read_edited(editor: &mut DefaultEditor) -> io::Result<String> {
    writeln!(io::stdout())?;
    match editor.readline(PROMPT) {
        Ok(text) => {
            text.lines().for_each(|line| _ = editor.add_history_entry(line));
            Ok(format!("{}\n", text.trim_end()))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(String::new()),
        // A terminal that does not speak UTF-8 must not cost the player the game.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok("\n".into())
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The next line and no more, so that a program can converse with the game. Only UTF-16, in which
/// a line end is no single byte, is read to its end at once.
fn read_piped() -> io::Result<String> {
    let mut input = io::stdin().lock().take(FILE_BYTES.max as u64 + 1);
    let mut bytes = Vec::new();
    input.read_until(b'\n', &mut bytes)?;
    if matches!(
        bytes[..],
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, _, ..] | [0, 1..=255, 0, ..]
    ) {
        input.read_to_end(&mut bytes)?;
    }
    FILE_BYTES.check(bytes.len()).map_err(io::Error::other)?;
    Ok(mapc_media::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}
