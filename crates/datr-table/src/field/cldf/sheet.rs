//! One table of a CLDF dataset, whose columns are found by what its metadata says they mean.

use serde_json::Value as Json;

use crate::dialect::Dialect;
use crate::grid::{Grid, Row};
use crate::vocabulary::key;
use crate::{Error, Problem, delimited};

/// A term of the CLDF ontology, and the name that its column has by default.
pub(super) type Property = (&'static str, &'static str);

/// What the metadata says of a table. The default is that of a table without metadata.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schema {
    /// Without it, the text shows the separator.
    separator: Option<char>,
    lacks_header: bool,
    skipped_rows: usize,
    comment_prefix: Option<String>,
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Column {
    /// Its name and its titles.
    names: Vec<String>,
    /// The term after the `#` of its `propertyUrl`.
    property: Option<String>,
    /// What is written for no value.
    nulls: Vec<String>,
    /// What separates several values.
    separator: Option<String>,
}

impl Schema {
    /// The default, for a table that starts after so many lines.
    pub(super) fn below(lines: u32) -> Self {
        Self { skipped_rows: lines as usize, ..Self::default() }
    }

    /// The schema of `table`, which inherits from the `group` of all tables.
    pub(super) fn of(group: &Json, table: &Json) -> Result<Self, Problem> {
        let dialect = table.get("dialect").unwrap_or(&group["dialect"]);
        let separator = match dialect["delimiter"].as_str().map(str::as_bytes) {
            None => None,
            Some(&[separator]) => Some(separator.into()),
            Some(_) => return Err(Problem::Wordlist("its delimiter is not one character".into())),
        };
        let column = |column: &Json| {
            let levels = [column, &table["tableSchema"], table, group];
            let inherited = |name| levels.iter().find_map(|it| it.get(name)).unwrap_or(&Json::Null);
            Column {
                names: [strings(&column["name"]), strings(&column["titles"])].concat(),
                property: term(&column["propertyUrl"]).map(String::from),
                nulls: strings(inherited("null")),
                separator: inherited("separator").as_str().map(String::from),
            }
        };
        let columns = table["tableSchema"]["columns"].as_array().into_iter().flatten();
        let prefix = dialect.get("commentPrefix").map_or(Some("#"), Json::as_str);
        Ok(Self {
            separator,
            lacks_header: dialect["header"] == false || dialect["headerRowCount"] == 0,
            skipped_rows: dialect["skipRows"].as_u64().unwrap_or(0) as usize,
            comment_prefix: prefix.filter(|it| !it.is_empty()).map(String::from),
            columns: columns.filter(|it| it["virtual"] != true).map(column).collect(),
        })
    }
}

/// The term of the ontology that a URL names.
pub(super) fn term(url: &Json) -> Option<&str> {
    Some(url.as_str()?.split_once("/terms.rdf#")?.1)
}

/// A string, a list of them, or such lists by language.
fn strings(json: &Json) -> Vec<String> {
    match json {
        Json::String(text) => vec![text.clone()],
        Json::Array(items) => items.iter().flat_map(strings).collect(),
        Json::Object(items) => items.values().flat_map(strings).collect(),
        Json::Null | Json::Bool(_) | Json::Number(_) => Vec::new(),
    }
}

/// A table's rows of data, and its columns in the order of the file.
pub(super) struct Sheet {
    pub(super) grid: Grid,
    columns: Vec<Column>,
}

impl Sheet {
    pub(super) fn cut(name: &str, text: &str, schema: &Schema) -> Result<Self, Error> {
        let separator = schema.separator.unwrap_or_else(|| delimited::dialect_of(text).separator);
        let mut grid = delimited::cut(Dialect { separator, quotes: true }, name, text)?;
        let prefix = schema.comment_prefix.as_deref();
        grid.remove_rows(|row| {
            row.line as usize <= schema.skipped_rows
                || prefix.is_some_and(|prefix| row.field(0).starts_with(prefix))
        });
        let Some(header) = grid.rows().next().filter(|_| !schema.lacks_header) else {
            return Ok(Self { grid, columns: schema.columns.clone() });
        };
        let column = |name: &str| {
            let described = schema.columns.iter().find(|it| it.is_called(name)).cloned();
            let names = vec![name.into()];
            described.unwrap_or(Column { names, property: None, nulls: vec![], separator: None })
        };
        let columns = header.fields[..header.width()].iter().map(|name| column(name)).collect();
        let header = header.fields.to_vec();
        grid.remove_rows(|row| row.fields == header);
        Ok(Self { grid, columns })
    }

    /// The name of each column.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.names.first().map_or("", String::as_str))
    }

    pub(super) fn column(&self, (property, name): Property) -> Option<usize> {
        let described = self.columns.iter().position(|it| it.property.as_deref() == Some(property));
        described.or_else(|| self.column_called(name))
    }

    pub(super) fn column_called(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.is_called(name))
    }

    /// A field, which is empty if it is null or there is no such column.
    pub(super) fn field<'r>(&self, row: Row<'r>, column: Option<usize>) -> &'r str {
        let is_value =
            |&it: &usize| !self.columns[it].nulls.iter().any(|null| null == row.field(it));
        column.filter(is_value).map_or("", |column| row.field(column))
    }

    /// The values that a field lists.
    pub(super) fn values<'r>(&self, row: Row<'r>, column: Option<usize>) -> Vec<&'r str> {
        let separator = column.and_then(|it| self.columns[it].separator.as_deref());
        match (self.field(row, column), separator.filter(|it| !it.is_empty())) {
            (field, Some(separator)) => field.split(separator).map(str::trim).collect(),
            (field, None) => vec![field],
        }
    }
}

impl Column {
    fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| key(own) == key(name))
    }
}
