//! Language server for DATR.
