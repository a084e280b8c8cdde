//! Pictures and browsable reports of DATR inheritance hierarchies.
