//! The forms of a table that are probably mistakes.

use std::fmt;

use crate::Level;

/// What `audit` has to say besides its result.
#[derive(Debug)]
pub enum Remark {}

impl Remark {
    pub(crate) fn level(&self) -> Level {
        match *self {}
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
