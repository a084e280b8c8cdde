//! What a reference grammar says of a DATR theory: classes, syncretisms, principal parts and entropies.
