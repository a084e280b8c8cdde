//! Reading theories from files.
