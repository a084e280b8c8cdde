//! The lines of a long input, a few at a time.

/// So many lines are prepared before the first is answered, so that their waits for memory overlap.
pub(crate) const LINES_AHEAD: usize = 128;

/// What [`str::lines`] gives, found several times faster where lines are short.
pub(crate) fn lines(text: &str) -> Vec<&str> {
    let mut start = 0;
    let mut lines = Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        line.strip_suffix('\r').unwrap_or(line)
    }));
    lines.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
    lines
}
