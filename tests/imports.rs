//! No two files of a crate import from each other, however many others lie between.

use std::collections::BTreeMap;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use syn::visit::Visit;
use syn::{ItemMod, ItemUse, UseTree, Visibility};

use crate::support::repository;

/// The names that lead to a module from its crate's root, or a path as the source has it.
type Names = Vec<String>;

/// What one file takes from elsewhere.
#[derive(Default)]
struct Imports {
    /// Every path that a `use` names, by its last name.
    bound: BTreeMap<String, Names>,
    /// The paths that the file needs itself, which a re-export is not.
    needed: Vec<Names>,
}

#[test]
fn no_crate_has_a_cycle_of_imports() {
    let crates = std::fs::read_dir(repository("crates")).unwrap().map(|it| it.unwrap().path());
    let mut found = Vec::new();
    for folder in crates {
        let root = Some(folder.join("src")).filter(|it| it.is_dir()).unwrap_or(folder.clone());
        let mut modules = BTreeMap::new();
        read_folder(&root, &[], &mut modules);
        assert!(modules.len() > 1, "{}", folder.display());
        found.extend(cycles(&modules).iter().map(|it| format!("{}: {it}", folder.display())));
    }
    assert!(found.is_empty(), "these files import from each other:\n{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_through_a_re_export() {
    let files = [("", "pub use a::A;"), ("a", "use super::b::B;"), ("b", "fn f(_: crate::A) {}")];
    let module = |(name, text): (&str, _)| {
        (name.split_terminator("::").map(String::from).collect(), Imports::of(text))
    };
    assert_eq!(cycles(&files.into_iter().map(module).collect()), ["a, b"]);
}

fn read_folder(folder: &Path, module: &[String], modules: &mut BTreeMap<Names, Imports>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = [module, &[name.to_owned()]].concat();
        if path.is_dir() {
            read_folder(&path, &inner, modules);
        } else if path.extension().is_some_and(|it| it == "rs") && name != "tests" {
            let is_folder =
                name == "mod" || name == "lib" || name == "main" && !folder.join("lib.rs").exists();
            let imports = Imports::of(&std::fs::read_to_string(&path).unwrap());
            modules.insert(if is_folder { module.to_vec() } else { inner }, imports);
        }
    }
}

fn cycles(modules: &BTreeMap<Names, Imports>) -> Vec<String> {
    let edges = modules.iter().flat_map(|(module, imports)| {
        imports.needed.iter().filter_map(move |path| Some((module, source(modules, module, path)?)))
    });
    let groups = tarjan_scc(&DiGraphMap::<_, ()>::from_edges(edges));
    let spell = |mut group: Vec<&Names>| {
        group.sort();
        Vec::from_iter(group.iter().map(|module| module.join("::"))).join(", ")
    };
    groups.into_iter().filter(|group| group.len() > 1).map(spell).collect()
}

/// The module of this crate that defines what `path` names in `module`.
fn source<'m>(
    modules: &'m BTreeMap<Names, Imports>,
    module: &[String],
    path: &[String],
) -> Option<&'m Names> {
    let mut at = module.to_vec();
    for (index, name) in path.iter().enumerate() {
        let inner = [&at[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&inner) => at = inner,
            _ if index == 0 => return None,
            _ => match modules[&at].bound.get(name) {
                Some(further) => return source(modules, &at, further),
                None => break,
            },
        }
    }
    modules.get_key_value(&at).map(|(module, _)| module)
}

impl Imports {
    fn of(text: &str) -> Self {
        let mut imports = Self::default();
        imports.visit_file(&syn::parse_file(text).unwrap());
        imports
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        for path in paths(&item.tree) {
            self.bound.extend(path.last().cloned().zip(Some(path.clone())));
            self.needed.extend(matches!(item.vis, Visibility::Inherited).then_some(path));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = Names::from_iter(path.segments.iter().map(|it| it.ident.to_string()));
        self.needed.extend(self.bound.get(&names[0]).cloned());
        self.needed.extend(Some(names).filter(|names| names.len() > 1));
        syn::visit::visit_path(self, path);
    }

    /// A module inside a file holds its tests.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

fn paths(tree: &UseTree) -> Vec<Names> {
    match tree {
        UseTree::Path(path) => {
            let longer = |rest: Names| [vec![path.ident.to_string()], rest].concat();
            paths(&path.tree).into_iter().map(longer).collect()
        }
        UseTree::Name(name) => vec![vec![name.ident.to_string()]],
        UseTree::Rename(rename) => vec![vec![rename.ident.to_string()]],
        UseTree::Glob(_) => vec![Vec::new()],
        UseTree::Group(group) => group.items.iter().flat_map(paths).collect(),
    }
}
