//! Reading tables from files.
