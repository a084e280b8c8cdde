//! Reading a CLDF dataset's JSON metadata, and the tables that it names.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::dataset::Dataset;
use super::sheet::{Property, Schema, Sheet, term};
use crate::catalogue::Catalogue;
use crate::input::Content;
use crate::{Error, Input, Problem};

const ID: Property = ("id", "ID");
const NAME: Property = ("name", "Name");
const LANGUAGE_NAMES: [Property; 3] =
    [NAME, ("glottocode", "Glottocode"), ("iso639P3code", "ISO639P3code")];

/// Whether JSON describes a group of tables, as CLDF's metadata does.
pub(crate) fn is_metadata(json: &Json) -> bool {
    json["tables"].is_array()
}

/// The input that holds a dataset's forms. `load` is asked for each file needed.
pub(crate) fn read_metadata<E: From<Error>>(
    name: &str,
    group: &Json,
    mut load: impl FnMut(&str) -> Result<Input, E>,
) -> Result<Input, E> {
    let mut component = |wanted: &str| -> Result<Option<(Input, Schema)>, E> {
        let mut tables = group["tables"].as_array().into_iter().flatten();
        let table = tables.find(|table| term(&table["dc:conformsTo"]) == Some(wanted));
        let Some((table, url)) = table.and_then(|it| Some((it, it["url"].as_str()?))) else {
            return Ok(None);
        };
        Ok(Some((load(url)?, Schema::of(group, table).map_err(|problem| problem.within(name))?)))
    };
    let lacks_forms = || Problem::Wordlist("it has no FormTable".into()).within(name);
    let (mut input, forms) = component("FormTable")?.ok_or_else(lacks_forms)?;
    let languages = by_id(component("LanguageTable")?, LANGUAGE_NAMES)?;
    let parameters = by_id(component("ParameterTable")?, [NAME])?;
    let wordlist = Some(Dataset { forms, languages, parameters });
    input.catalogue = Arc::new(Catalogue { wordlist, ..Catalogue::default() });
    Ok(input)
}

/// The fields with these properties in each row, if the dataset has the table.
fn by_id<const N: usize>(
    table: Option<(Input, Schema)>,
    properties: [Property; N],
) -> Result<FxHashMap<String, [String; N]>, Error> {
    let Some((Input { name, content: Content::Text(text), .. }, schema)) = table else {
        return Ok(FxHashMap::default());
    };
    let sheet = Sheet::cut(&name, &text, &schema)?;
    let (id, columns) = (sheet.column(ID), properties.map(|it| sheet.column(it)));
    let fields = |row| (sheet.field(row, id).into(), columns.map(|it| sheet.field(row, it).into()));
    Ok(sheet.grid.rows().map(fields).collect())
}
