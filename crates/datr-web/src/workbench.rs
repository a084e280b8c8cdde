//! The state that the page keeps in a worker, and the way to each command.

use std::cell::OnceCell;
use std::path::Path;

use datr_commands::{
    AnswerFormat, Error, Finder, Inputs, Loader, Sorted, describe, dump, fmt, graph, query,
};
use datr_induce::{Progress, Stage};
use datr_syntax::Source;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Reply;
use crate::compiled::Compiled;
use crate::disagreements::Disagreements;
use crate::files::Dropped;
use crate::reply::{Outcome, answered, plain, written};
use crate::request::{Request, Settings};

#[wasm_bindgen]
extern "C" {
    /// The worker defines this, and passes it on to the page.
    #[wasm_bindgen(js_name = reportStage)]
    fn report_stage(text: &str, share_done: f64);
}

/// Some files and a theory, about which the page asks.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workbench {
    files: Dropped,
    theory: (String, String),
    compiled: OnceCell<Compiled>,
    pub(crate) settings: Settings,
    /// What the last check found.
    pub(crate) disagreements: Disagreements,
}

#[wasm_bindgen]
impl Workbench {
    /// A workbench with no files, and an empty theory.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets every file.
    #[wasm_bindgen(js_name = clearFiles)]
    pub fn clear_files(&mut self) {
        self.files.0.clear();
        self.compiled.take();
    }

    /// Adds a file, or replaces the one of that name.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.files.0.insert(name.into(), bytes);
        self.compiled.take();
    }

    /// Gives the theory a new text. It is compiled when a request first needs it.
    #[wasm_bindgen(js_name = setTheory)]
    pub fn set_theory(&mut self, name: String, text: String) {
        self.theory = (name, text);
        self.compiled.take();
    }

    /// Answers `request` under `settings`. Both are JSON.
    pub fn ask(&mut self, settings: &str, request: &str) -> Reply {
        let mut answer = || {
            let settings: Settings = serde_json::from_str(settings).map_err(Error::library)?;
            if settings.encoding != self.settings.encoding {
                self.compiled.take();
            }
            self.settings = settings;
            self.answer(serde_json::from_str(request).map_err(Error::library)?)
        };
        answer().into()
    }
}

impl Workbench {
    pub(crate) fn loader(&self) -> Loader<'_> {
        Loader::new(&self.files, self.settings.encoding.unwrap_or_default())
    }

    pub(crate) fn data(&self) -> Result<Inputs, Error> {
        self.loader().inputs(&self.settings.data, self.settings.table_options())
    }

    pub(crate) fn compiled(&self) -> &Compiled {
        let (name, text) = &self.theory;
        self.compiled.get_or_init(|| Compiled::new(Source::new(name, text), &self.loader()))
    }

    fn answer(&mut self, request: Request) -> Outcome {
        let theory = || self.compiled().theory();
        match request {
            Request::Sort { names } => {
                let Sorted { theories, data, has_table } = self.loader().sort(&names)?;
                plain(json!({ "theories": theories, "data": data, "hasTable": has_table }))
            }
            Request::Text { name } => plain(self.loader().source(&name)?.text()),
            Request::Layouts => crate::layouts::layouts(),
            Request::Readings => self.readings(),
            Request::Induce => self.induce(Progress::new(|stage| {
                report_stage(&stage.to_string(), f64::from(stage as u8) / Stage::COUNT as f64);
            })),
            Request::Extend => self.extend(self.data()?),
            Request::Fill { output } => self.fill(&output),
            Request::Learn { output } => self.learn(&output),
            Request::Audit { output, all, table } => self.audit(&output, all, table),

            Request::Check => self.check(),
            Request::CheckReport => self.check_report(),
            Request::Disagreements { node } => plain(json!(self.disagreements.of(&node))),
            Request::Locate { node, equation } => plain(self.locate(&node, equation)),
            Request::NodeAt { line } => plain(json!(self.node_at(line))),
            Request::Format => plain(fmt::run(self.compiled().source())?),
            Request::Diff { old } => self.diff(old),

            Request::View { classes } => {
                let (data, picture) = graph::for_viewer(theory()?, classes);
                plain(format_args!(r#"{{"data":{data},"picture":{}}}"#, json!(picture)))
            }
            Request::Explain { node, cell } => {
                let mut evaluator = theory()?.evaluator();
                _ = evaluator.query(&node, &cell);
                plain(evaluator.explain())
            }
            Request::Query { text, explain } => {
                let options = query::Options { explain, ..Default::default() };
                answered(query::run(&Finder::new(theory()?), &[text], options)?)
            }
            Request::Lookup { forms, guess } => self.look_up(&forms, guess),
            Request::Gloss { text, output, guess, expex } => {
                self.gloss(text, &output, guess, expex)
            }
            Request::Describe { output, all } => {
                let format = describe::Format::for_output(Some(&output), None)?;
                Ok(describe::run(theory()?, describe::Options { format, all })?.map(Vec::from))
            }
            Request::Dump { output, unimorph } => self.dump(&output, unimorph),
            Request::Graph { output, classes } => {
                let format = graph::Format::for_output(Some(&output), None)?;
                let options = graph::Options { format, node: None, most_classes: classes };
                Ok(graph::run(theory()?, &options)?.map(Vec::from))
            }

            Request::Guess { word, known, output } => self.guess(&word, known, output.as_deref()),
            Request::AddWord { rows } => self.add_word(rows),
        }
    }

    fn dump(&self, output: &Path, unimorph: bool) -> Outcome {
        let asked = unimorph.then_some(AnswerFormat::Unimorph);
        let format = dump::Format::for_output(Some(output), asked)?;
        let finder = Finder::new(self.compiled().theory()?);
        written(|out| dump::run(&finder, &[], format, out))
    }
}
