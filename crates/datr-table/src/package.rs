//! Paralex packages and CLDF datasets: a JSON file that names the table of forms and others.

use std::sync::Arc;

use serde_json::Value as Json;

use crate::catalogue::Catalogue;
use crate::field::cldf;
use crate::grid::Grid;
use crate::layout::Header;
use crate::likeness::is_given;
use crate::{Error, Input, Options, Problem, part, text};

/// The inputs that hold the forms of a Paralex package or a CLDF dataset.
///
/// `load` is asked for each file needed, by a path that is relative to the JSON file and does not
/// leave its folder.
pub fn read_package<E: From<Error>>(
    name: &str,
    json: &str,
    mut load: impl FnMut(&str) -> Result<Input, E>,
) -> Result<Vec<Input>, E> {
    let problem = if json.contains("terms.rdf#") { Problem::Wordlist } else { Problem::Package };
    let invalid = |reason: String| problem(reason).within(name);
    let package: Json = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|error| invalid(error.to_string()))?;
    let mut load_inside = |path: &str| {
        let leaves = path.starts_with(['/', '\\'])
            || path.contains(':')
            || path.split(['/', '\\']).any(|step| step == "..");
        if leaves {
            return Err(invalid(format!("`{path}` is outside its folder")).into());
        }
        load(path)
    };
    if cldf::is_metadata(&package) {
        return Ok(vec![cldf::read_metadata(name, &package, load_inside)?]);
    }
    let mut load_all = |names: &[&str]| -> Result<Vec<Input>, E> {
        paths(&package, names).into_iter().map(&mut load_inside).collect()
    };

    let mut forms = load_all(&["forms", "paradigms"])?;
    if forms.is_empty() {
        return Err(invalid("it has no resource called `forms`".into()).into());
    }
    let mut catalogue = Catalogue::default();
    if forms.len() > 1 {
        let forms = Resource::of(&forms)?;
        catalogue.has_orthography = forms.columns(["orth_form"]).any(|[form]| is_given(form));
        catalogue.header = forms.header.filter(|header| header.column("cell").is_some());
    }
    let cells = Resource::of(&load_all(&["cells"])?)?;
    catalogue.cells.extend(cells.columns(["cell_id"]).map(|[id]| id.to_owned()));
    let lexemes = Resource::of(&load_all(&["lexemes"])?)?;
    for [id, label, part_of_speech] in lexemes.columns(["lexeme_id", "label", "POS"]) {
        catalogue.lexemes.insert(text::nfc(id), [label.into(), part_of_speech.into()]);
    }
    let catalogue = Arc::new(catalogue);
    forms.iter_mut().for_each(|input| input.catalogue = Arc::clone(&catalogue));
    Ok(forms)
}

/// The files of the first of `names` that is a resource. A large one is split over several.
fn paths<'a>(package: &'a Json, names: &[&str]) -> Vec<&'a str> {
    let resources = package["resources"].as_array().map_or(&[][..], Vec::as_slice);
    let resource = names.iter().find_map(|name| resources.iter().find(|r| r["name"] == *name));
    let Some(path) = resource.map(|resource| &resource["path"]) else { return Vec::new() };
    let paths = path.as_array().map_or(std::slice::from_ref(path), Vec::as_slice);
    paths.iter().filter_map(Json::as_str).collect()
}

/// A table in one or more files. The first has the header, and the others may repeat it.
struct Resource {
    header: Option<Header>,
    grids: Vec<Grid>,
}

impl Resource {
    fn of(inputs: &[Input]) -> Result<Self, Error> {
        let mut grids = Vec::new();
        for input in inputs {
            grids.extend(part::grids(input, &Options::default(), &mut Vec::new())?);
        }
        let header = grids.iter().flat_map(Grid::rows).next().map(Header::of);
        Ok(Self { header, grids })
    }

    /// The fields under `names` in each row. A column that the table lacks is empty.
    fn columns<const N: usize>(&self, names: [&str; N]) -> impl Iterator<Item = [&str; N]> {
        let header = self.header.as_ref();
        let columns = names.map(|name| header.and_then(|header| header.column(name)));
        let rows = self.grids.iter().flat_map(Grid::rows);
        rows.filter(move |&row| !header.is_some_and(|header| header.is_repeated_by(row)))
            .map(move |row| columns.map(|column| column.map_or("", |column| row.field(column))))
    }
}
