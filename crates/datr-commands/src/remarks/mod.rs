//! What each command says of its work.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod describe;
pub(crate) mod diff;
pub(crate) mod extend;
pub(crate) mod gloss;
pub(crate) mod induce;
