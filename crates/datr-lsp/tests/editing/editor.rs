//! An editor in miniature, with files held in memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use datr_lsp::{Connection, Files};
use datr_syntax::Source;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// Marks the cursor in the text of a test.
const CURSOR: char = '‸';

struct Memory(Vec<Source>);

impl Files for Memory {
    fn resolve(&self, _: &Source, name: &str) -> Result<Source, String> {
        let found = self.0.iter().find(|source| source.name() == format!("/{name}.dtr"));
        found.cloned().ok_or("no such file".into())
    }

    fn identify(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn neighbours(&self, _: &Path) -> Vec<Source> {
        self.0.clone()
    }
}

pub(crate) struct Editor {
    connection: Connection,
    /// The file last opened, and the cursor in it.
    place: Value,
    diagnostics: HashMap<String, Vec<Value>>,
}

impl Editor {
    /// Opens `main` with `text`; `saved` gives the names and texts of the files on disk.
    pub(crate) fn new(text: &str, saved: &[(&str, &str)]) -> Self {
        let (server, connection) = Connection::memory();
        let saved = saved.iter().map(|(name, text)| Source::new(format!("/{name}.dtr"), *text));
        let files = Memory(saved.collect());
        std::thread::spawn(move || datr_lsp::serve(&server, &files));
        let mut editor = Self { connection, place: json!({}), diagnostics: HashMap::new() };
        editor.ask("initialize", json!({})).unwrap();
        editor.tell("initialized", json!({}));
        editor.open("main", text);
        editor
    }

    pub(crate) fn open(&mut self, name: &str, text: &str) {
        let before = text.split(CURSOR).next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        let (uri, text) = (format!("file:///{name}.dtr"), text.replace(CURSOR, ""));
        self.place = json!({"textDocument": {"uri": uri}, "position": position});
        let file = json!({"uri": uri, "languageId": "datr", "version": 0, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": file}));
    }

    /// Types `text` at the cursor, which stays where it is.
    pub(crate) fn insert(&self, text: &str) {
        let (uri, at) = (&self.place["textDocument"]["uri"], &self.place["position"]);
        let changes = json!([{"range": {"start": at, "end": at}, "text": text}]);
        let edit = json!({"textDocument": {"uri": uri, "version": 1}, "contentChanges": changes});
        self.tell("textDocument/didChange", edit);
    }

    pub(crate) fn close(&self) {
        self.tell("textDocument/didClose", self.place.clone());
    }

    /// Sends a request about the cursor's place, with `more` parameters.
    pub(crate) fn at_cursor(&mut self, method: &str, mut more: Value) -> Result<Value, String> {
        more.as_object_mut().unwrap().extend(self.place.as_object().unwrap().clone());
        self.ask(&format!("textDocument/{method}"), more)
    }

    pub(crate) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // Diagnostics come before the answer to any later request.
        self.ask("unknown", json!({})).unwrap_err();
        self.diagnostics[&format!("file:///{name}.dtr")].clone()
    }

    fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.connection.sender.send(Request::new(0.into(), method.into(), params).into()).unwrap();
        loop {
            match self.connection.receiver.recv().expect("the server stopped") {
                Message::Response(response) => {
                    return response.response_result.map_err(|error| error.message);
                }
                Message::Notification(Notification { params, .. }) => {
                    let found = params["diagnostics"].as_array().unwrap().clone();
                    self.diagnostics.insert(params["uri"].as_str().unwrap().into(), found);
                }
                Message::Request(request) => panic!("the server asked {request:?}"),
            }
        }
    }
}
