//! Reading the values that a derivation prints.

use datr_syntax::parse_query;

/// The atoms of a printed value, with nothing between them.
pub(crate) fn joined(value: &str) -> String {
    let query = format!("Node:<{value}>");
    let atoms = parse_query(&query).ok().flatten().and_then(|query| query.path);
    atoms.map_or_else(|| value.to_owned(), |atoms| atoms.concat())
}
