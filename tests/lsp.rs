//! `datr lsp`.
