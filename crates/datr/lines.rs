//! Answering standard input line by line.
//!
//! Whatever has arrived is answered and flushed before the next read. So a program that writes one
//! line and waits gets its answer at once, and a large file is answered in blocks on all cores.

use std::io::{ErrorKind, Read};
use std::path::Path;

use datr_commands::{Error, Replies};
use rayon::prelude::*;

use crate::disk::{STDIN, is_dash};
use crate::failure::Failure;
use crate::outcome::{Outcome, print_replies};
use crate::output;

/// About how many bytes of input one thread takes at a time.
const BLOCK_SIZE: usize = 1 << 15;

/// Reading further ahead would only hold more answers in memory.
const BLOCKS_PER_THREAD: usize = 4;

/// Some whole lines of the input.
pub(crate) struct Block<'a> {
    /// The number of the first line, from 1.
    pub(crate) first_line: usize,
    pub(crate) text: &'a str,
}

/// Fails if the theory is to come from standard input too.
pub(crate) fn require_free_stdin(theory: &Path, items: &str) -> Result<(), Failure> {
    if is_dash(theory) {
        return Err(Failure::Usage(format!(
            "the theory is on standard input, so give the {items} as arguments"
        )));
    }
    Ok(())
}

/// Gives each block of standard input to `answer`, and prints the replies in order.
pub(crate) fn answer_each(answer: impl Fn(Block) -> Replies + Sync) -> Result<Outcome, Failure> {
    let mut outcome = Outcome::Done;
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let read_size = BLOCK_SIZE * BLOCKS_PER_THREAD * rayon::current_num_threads();
    let (mut bytes, mut text, mut next_line) = (vec![0; read_size], String::new(), 1);
    output::to_stdout(|out| {
        loop {
            let count = match std::io::stdin().read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map_err(|error| Error::Read { file: STDIN.into(), error })?,
            };
            let (is_last, old_length) = (count == 0, text.len());
            text.reserve(decoder.max_utf8_buffer_length_without_replacement(count).unwrap_or(0));
            let (state, _) =
                decoder.decode_to_string_without_replacement(&bytes[..count], &mut text, is_last);
            let is_malformed = state != encoding_rs::DecoderResult::InputEmpty;
            let whole_lines =
                text[old_length..].rfind('\n').map_or(0, |last| old_length + last + 1);
            let ready = if is_last && !is_malformed { text.len() } else { whole_lines };

            let blocks = split(&text[..ready], &mut next_line);
            let results: Vec<_> = if blocks.len() > 1 {
                blocks.into_par_iter().map(&answer).collect()
            } else {
                blocks.into_iter().map(&answer).collect()
            };
            outcome = outcome.max(print_replies(results, out)?);
            out.flush()?;
            text.drain(..ready);
            if is_malformed {
                return Err(Failure::Usage(format!("{STDIN}:{next_line} is not UTF-8 text")));
            }
            if is_last {
                return Ok(outcome);
            }
        }
    })
}

fn split<'a>(mut text: &'a str, next_line: &mut usize) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    while !text.is_empty() {
        let line_end =
            text.as_bytes().get(BLOCK_SIZE..).and_then(|rest| memchr::memchr(b'\n', rest));
        let (block, rest) = text.split_at(line_end.map_or(text.len(), |end| BLOCK_SIZE + end + 1));
        blocks.push(Block { first_line: *next_line, text: block });
        *next_line += memchr::memchr_iter(b'\n', block.as_bytes()).count();
        text = rest;
    }
    blocks
}
