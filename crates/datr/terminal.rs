//! Messages on standard error.

use std::io::Write;

use crate::Failure;

/// Tells the user why the command stopped.
pub(crate) fn report_failure(failure: &Failure) {
    let _ = writeln!(anstream::stderr(), "error: {failure}");
}
