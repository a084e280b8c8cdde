//! The names of the library nodes that `#uses` makes available.

use datr_syntax::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    First,
    Length,
    /// Goes on at the node that the path's first atom names, with the rest of the path.
    AtNode(Scope),
    Gnode,
    Gpath,
    Qnode,
    Qpath,
    GlobalNode,
    GlobalPath,
    QueryNode,
    QueryPath,
    /// Reads the whole path, and nothing else.
    Pure(Function),
    /// Sussex DATR has it, but it acts on the world.
    Impure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Idem,
    Last,
    Rest,
    Reverse,
    Explode,
    Implode,
    Ascii,
    Chars,
    Hyphenate,
    Sed,
    Subseq,
    Equal,
    Member,
    And,
    Or,
    Not,
    Add,
    Subtract,
    Compare,
    Debug,
    Fail,
}

const LIBRARY: [(&str, Builtin); 38] = [
    ("Idem", Builtin::Pure(Function::Idem)),
    ("LocalPath", Builtin::Pure(Function::Idem)),
    ("First", Builtin::First),
    ("Last", Builtin::Pure(Function::Last)),
    ("Rest", Builtin::Pure(Function::Rest)),
    ("Reverse", Builtin::Pure(Function::Reverse)),
    ("Length", Builtin::Length),
    ("Explode", Builtin::Pure(Function::Explode)),
    ("Implode", Builtin::Pure(Function::Implode)),
    ("Ascii", Builtin::Pure(Function::Ascii)),
    ("Chars", Builtin::Pure(Function::Chars)),
    ("Hyphenate", Builtin::Pure(Function::Hyphenate)),
    ("Sed", Builtin::Pure(Function::Sed)),
    ("Subseq", Builtin::Pure(Function::Subseq)),
    ("Equal", Builtin::Pure(Function::Equal)),
    ("Member", Builtin::Pure(Function::Member)),
    ("And", Builtin::Pure(Function::And)),
    ("Or", Builtin::Pure(Function::Or)),
    ("Not", Builtin::Pure(Function::Not)),
    ("Add", Builtin::Pure(Function::Add)),
    ("Subtract", Builtin::Pure(Function::Subtract)),
    ("Compare", Builtin::Pure(Function::Compare)),
    ("Debug", Builtin::Pure(Function::Debug)),
    ("Fail", Builtin::Pure(Function::Fail)),
    ("Local", Builtin::AtNode(Scope::Local)),
    ("Global", Builtin::AtNode(Scope::Global)),
    ("Query", Builtin::AtNode(Scope::Global)),
    ("Gnode", Builtin::Gnode),
    ("Gpath", Builtin::Gpath),
    ("Qnode", Builtin::Qnode),
    ("Qpath", Builtin::Qpath),
    ("GlobalNode", Builtin::GlobalNode),
    ("GlobalPath", Builtin::GlobalPath),
    ("QueryNode", Builtin::QueryNode),
    ("QueryPath", Builtin::QueryPath),
    ("System", Builtin::Impure),
    ("Gensym", Builtin::Impure),
    ("Uuid", Builtin::Impure),
];

impl Builtin {
    pub(crate) fn named(name: &str) -> Option<Self> {
        LIBRARY.iter().find(|(known, _)| *known == name).map(|&(_, builtin)| builtin)
    }

    pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
        LIBRARY.iter().map(|&(name, _)| name)
    }
}
