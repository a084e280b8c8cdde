//! Tables from treebanks, dictionaries and wordlists, and with their own cuts.
