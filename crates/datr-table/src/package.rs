//! Paralex packages: a JSON file that names the tables of forms, cells and lexemes.

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::header::Header;
use crate::{Error, Input, Options, Problem, reader, text};

/// What a package's other tables say about its forms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    /// The cells' ids, in the package's order.
    pub(crate) cells: Vec<String>,
    pub(crate) parts_of_speech: FxHashMap<CompactString, String>,
}

/// The inputs that hold a package's forms.
///
/// `load` is asked for each file needed, by a path that is relative to the JSON file and does not
/// leave its folder.
pub fn read_package<E: From<Error>>(
    name: &str,
    json: &str,
    mut load: impl FnMut(&str) -> Result<Input, E>,
) -> Result<Vec<Input>, E> {
    let invalid = |reason: String| Problem::Package(reason).within(name);
    let package: Json = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|error| invalid(error.to_string()))?;
    let mut load_all = |names: &[&str]| -> Result<Vec<Input>, E> {
        let load_inside = |path: &str| {
            let leaves = path.starts_with(['/', '\\'])
                || path.contains(':')
                || path.split(['/', '\\']).any(|step| step == "..");
            if leaves {
                return Err(invalid(format!("`{path}` is outside its folder")).into());
            }
            load(path)
        };
        paths(&package, names).into_iter().map(load_inside).collect()
    };

    let mut forms = load_all(&["forms", "paradigms"])?;
    if forms.is_empty() {
        return Err(invalid("it has no resource called `forms`".into()).into());
    }
    let mut catalogue = Catalogue::default();
    for input in load_all(&["cells"])? {
        catalogue.cells.extend(columns(&input, ["cell_id"])?.into_iter().map(|[id]| id));
    }
    for input in load_all(&["lexemes"])? {
        let rows = columns(&input, ["lexeme_id", "POS"])?.into_iter();
        let given = rows.filter(|[_, part_of_speech]| !part_of_speech.is_empty());
        catalogue.parts_of_speech.extend(given.map(|[id, given]| (text::nfc(&id), given)));
    }
    forms.iter_mut().for_each(|input| input.catalogue = catalogue.clone());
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

/// The fields under `names` in each row, or nothing if the table lacks one of those columns.
fn columns<const N: usize>(input: &Input, names: [&str; N]) -> Result<Vec<[String; N]>, Error> {
    let mut found = Vec::new();
    for grid in reader::grids(input, &Options::default(), &mut Vec::new())? {
        let rows = grid.rows()?;
        let Some((top, rows)) = rows.split_first() else { continue };
        let header = Header::of(top);
        let columns: Option<Vec<usize>> = names.iter().map(|name| header.column(name)).collect();
        let Some(columns) = columns else { continue };
        found.extend(rows.iter().map(|row| std::array::from_fn(|i| row.field(columns[i]).into())));
    }
    Ok(found)
}
