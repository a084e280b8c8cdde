//! The prompt that `datr query` opens on a terminal.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use datr_commands::query::Options;
use datr_commands::{Finder, Level, Replies, count, lookup, query};
use datr_eval::Theory;
use datr_syntax::parse_query;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::{COMMANDS, Completion};
use crate::arguments::EncodingArgs;
use crate::failure::Failure;
use crate::outcome::{Outcome, print_replies};
use crate::{output, terminal};

const HELP: &str = "\
Love:<mor past>   ask a query; so does `Love mor past`, or a lemma and its tags
Love              ask all the node's shown paths
:explain [QUERY]  show the derivation of QUERY, or of the last one
:lookup FORM      find the nodes and paths that give FORM
:reload           read the theory again, as happens anyway when its files change
:quit             leave; so does Ctrl-D
Tab completes nodes and paths, and the arrow keys recall earlier lines.";

type ChangeTimes = Vec<(PathBuf, Option<SystemTime>)>;

struct Session<'a> {
    theory: Rc<Theory>,
    path: &'a Path,
    input: EncodingArgs,
    options: Options,
    /// When each of the theory's files had last changed, when they were last read.
    read_at: ChangeTimes,
    last_query: String,
}

pub(super) fn run(path: &Path, input: EncodingArgs, options: Options) -> Result<Outcome, Failure> {
    let (theory, read_at) = load(path, input)?;
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    let mut editor =
        Editor::<Completion, FileHistory>::with_config(config.build()).map_err(Failure::library)?;
    // History is a convenience: without a place to keep it, the prompt still works.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    terminal::say(format_args!("{}. Type :help for help.", summary(&theory, path)));
    let mut session = Session { theory, path, input, options, read_at, last_query: String::new() };
    loop {
        editor.set_helper(Some(Completion(Rc::clone(&session.theory))));
        let line = match editor.readline("datr> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Outcome::Done),
            Err(error) => return Err(Failure::library(error)),
        };
        let _ = history.as_ref().map(|file| editor.append_history(file));
        if [":quit", ":q"].contains(&line.trim()) {
            return Ok(Outcome::Done);
        }
        match session.obey(line.trim()) {
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => terminal::report_failure(failure),
            Ok(()) => {}
        }
    }
}

impl Session<'_> {
    fn obey(&mut self, line: &str) -> Result<(), Failure> {
        let (command, argument) =
            line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        if [":reload", ":r"].contains(&command) {
            return self.reload();
        }
        if self.read_at.iter().any(|(file, time)| change_time(file) != *time) {
            self.reload()?;
        }
        match command {
            ":help" | ":h" | "?" => terminal::say(HELP),
            ":explain" | ":e" => self.ask(argument, Options { explain: true, ..self.options })?,
            ":lookup" | ":l" => {
                print([lookup::run(&self.theory, &[argument.to_owned()], self.options.format)?])?;
            }
            _ if command.starts_with(':') => {
                return Err(Failure::Usage(format!("the commands are {}", COMMANDS.join(" "))));
            }
            _ if matches!(parse_query(line), Ok(None)) => {}
            _ => self.ask(line, self.options)?,
        }
        Ok(())
    }

    /// Asks `query` or, if that is empty, the last one.
    fn ask(&mut self, query: &str, options: Options) -> Result<(), Failure> {
        if !query.is_empty() {
            // Completion cannot close a path that might go on.
            let closer = if query.contains('<') && !query.contains('>') { ">" } else { "" };
            self.last_query = format!("{query}{closer}");
        }
        let words = std::slice::from_ref(&self.last_query);
        print(query::run(&Finder::new(&self.theory), words, options)?)
    }

    /// If the files have errors, the next line tries again, so that no stale answer is given.
    fn reload(&mut self) -> Result<(), Failure> {
        (self.theory, self.read_at) = load(self.path, self.input)?;
        terminal::headed(
            Level::Note,
            format_args!("reloaded {}", summary(&self.theory, self.path)),
        );
        Ok(())
    }
}

fn summary(theory: &Theory, path: &Path) -> String {
    format!("{}: {}", path.display(), count(theory.nodes().len(), "node"))
}

fn load(path: &Path, input: EncodingArgs) -> Result<(Rc<Theory>, ChangeTimes), Failure> {
    let loader = input.loader();
    let theory = loader.theory(path)?;
    let times = loader.paths_read().into_iter().map(|file| (file.clone(), change_time(&file)));
    Ok((Rc::new(theory), times.collect()))
}

fn change_time(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn print(replies: impl IntoIterator<Item = Replies>) -> Result<(), Failure> {
    output::to_stdout(|out| print_replies(replies, out)).map(drop)
}

fn history_file() -> Option<PathBuf> {
    let state =
        std::env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let folder = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("datr");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}
