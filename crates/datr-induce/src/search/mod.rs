//! The scored beam search among derivations, and the representation that it works on.

mod beam;
pub(crate) mod dia;
pub(crate) mod frame;
pub(crate) mod hypothesis;
pub(crate) mod measure;
pub(crate) mod need;
pub(crate) mod prices;
pub(crate) mod problem;
pub(crate) mod side;
pub(crate) mod trie;

pub(crate) use beam::{Solution, search};
