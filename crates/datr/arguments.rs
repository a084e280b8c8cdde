//! The options that several commands share.

use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use datr_commands::{AnswerFormat, Encoding, Error, Loader};
use datr_eval::Theory;
use datr_table::{Kind, Options};

use crate::disk::Disk;

/// The `--encoding` option, for every command that reads text.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(crate) struct EncodingArgs {
    /// Encoding of input files that have no byte-order mark, such as latin1 [default: UTF-8]
    #[arg(long, value_name = "NAME", default_value = "UTF-8", hide_default_value = true)]
    pub(crate) encoding: Encoding,
}

impl EncodingArgs {
    pub(crate) fn loader(self) -> Loader<'static> {
        Loader::new(&Disk, self.encoding)
    }
}

/// The options of every command that reads tables.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct TableArgs {
    #[arg(long = "table", value_name = "KIND", help = kinds_of_table(), help_heading = "Tables")]
    table_kind: Option<Kind>,
    /// Column of a Paralex or CLDF table that holds the forms [default: orth_form, else phon_form; Form]
    #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
    column: Option<String>,
    /// Split each field into variants at SEP, such as /
    #[arg(long, value_name = "SEP", help_heading = "Tables")]
    variants: Option<String>,
    /// Take the table's own cuts at SEP as given, as in ev-ler-de; repeat it for another SEP
    #[arg(long, value_name = "SEP", help_heading = "Tables")]
    morphs: Vec<String>,
    /// Read only this language of a Wiktionary dump or a CLDF wordlist, by its name or code
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    language: Option<String>,
    /// Read only this sheet of a workbook
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    sheet: Option<String>,
    /// Column that holds the lemmas, whatever it is called
    #[arg(long = "lemmas", value_name = "COLUMN", help_heading = "Tables")]
    lemma_column: Option<String>,
    /// Columns that hold forms, whatever they look like
    #[arg(long = "forms", value_name = "COLUMN,…", value_delimiter = ',', help_heading = "Tables")]
    form_columns: Vec<String>,
    /// Columns that hold no forms, whatever they look like
    #[arg(
        long = "attributes",
        value_name = "COLUMN,…",
        value_delimiter = ',',
        help_heading = "Tables"
    )]
    attribute_columns: Vec<String>,
    /// Columns that hold tags, whatever they look like
    #[arg(long = "tags", value_name = "COLUMN,…", value_delimiter = ',', help_heading = "Tables")]
    tag_columns: Vec<String>,
}

impl TableArgs {
    pub(crate) fn options(&self) -> Options {
        Options {
            kind: self.table_kind,
            column: self.column.clone(),
            variants: self.variants.clone(),
            morphs: self.morphs.clone(),
            language: self.language.clone(),
            sheet: self.sheet.clone(),
            lemmas: self.lemma_column.clone(),
            forms: self.form_columns.clone(),
            attributes: self.attribute_columns.clone(),
            tags: self.tag_columns.clone(),
        }
    }
}

fn kinds_of_table() -> String {
    format!("Layout: {} [default: told from the data]", Kind::ALL.map(Kind::option).join(", "))
}

/// The `--show` option of the commands that ask a theory all that it shows.
#[derive(clap::Args, Clone, Debug)]
pub(crate) struct ShowArgs {
    /// Paths to ask in place of the theory's #show, such as '<mor past>'
    #[arg(long, value_name = "PATH", num_args = 1..)]
    show: Vec<String>,
}

impl ShowArgs {
    /// Takes back the arguments that follow paths in brackets, as in `--show '<sg>' '<pl>' Cat`.
    pub(crate) fn take_others(&mut self) -> Vec<String> {
        let last_path = self.show.iter().rposition(|text| text.starts_with('<'));
        last_path.map(|last| self.show.split_off(last + 1)).unwrap_or_default()
    }

    pub(crate) fn theory(&self, loader: &Loader, path: &Path) -> Result<Theory, Error> {
        let mut theory = loader.theory(path)?;
        datr_commands::show_only(&mut theory, &self.show)?;
        Ok(theory)
    }

    /// Like [`theory`](Self::theory), but induces one if `path` is a table.
    pub(crate) fn theory_or_table(
        &self,
        loader: &Loader,
        path: &Path,
        table: &TableArgs,
    ) -> Result<Theory, Error> {
        let mut theory = crate::terminal::told(loader.theory_or_table(path, table.options())?);
        datr_commands::show_only(&mut theory, &self.show)?;
        Ok(theory)
    }
}

/// Reads the `--format` of `query`, `dump` and `lookup`.
pub(crate) fn answer_format() -> impl TypedValueParser<Value = AnswerFormat> {
    one_of(
        AnswerFormat::NAMED
            .map(|(name, help, format)| (PossibleValue::new(name).help(help), format)),
    )
}

/// Reads a value of a type that knows nothing of clap, by its name among `choices`.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(PossibleValue, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(name, _)| name)).try_map(move |typed| {
        let choice = choices.iter().find(|(name, _)| name.matches(&typed, false));
        choice.map(|&(_, value)| value).ok_or("no such choice")
    })
}
