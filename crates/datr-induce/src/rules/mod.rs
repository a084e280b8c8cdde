//! The transformation rules. Each rewrites right sides wherever it can, and preserves every fact.

mod exceptions;
pub(crate) mod inherit;
pub(crate) mod local;
pub(crate) mod loops;
mod neighbours;
pub(crate) mod referral;
pub(crate) mod revise;
pub(crate) mod similarity;
pub(crate) mod spell_out;
pub(crate) mod split;
