//! The replies already given to lines of standard input.
//!
//! Most words of a running text have occurred before, and copying a reply is several times quicker
//! than deriving it.

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

/// How many replies are kept. Nothing is ever evicted, so threads read without locking.
const SLOTS: usize = 1 << 18;

/// How many slots a line may be in.
const PROBES: usize = 3;

/// With `SLOTS`, this bounds the memory taken.
const LONGEST_ENTRY: usize = 500;

/// A short input would spend longer on making the table than it could save.
const SHORTEST_BLOCK: usize = 4_096;

/// The line, a line break and the reply, together so that a hit reads one place in memory.
type Slot = OnceLock<Box<str>>;

#[derive(Default)]
pub(crate) struct Memo {
    slots: OnceLock<Vec<Slot>>,
    hasher: RandomState,
}

/// The slots in which one line's reply may be.
pub(crate) struct Entry<'a> {
    slots: &'a [Slot],
    line: &'a str,
}

impl Memo {
    /// Starts keeping replies, if `block` suggests that the input is long.
    pub(crate) fn prepare_for(&self, block: &str) {
        if block.len() >= SHORTEST_BLOCK {
            self.slots.get_or_init(|| vec![Slot::new(); SLOTS + PROBES]);
        }
    }

    #[inline]
    pub(crate) fn entry<'a>(&'a self, line: &'a str) -> Entry<'a> {
        let slots = self.slots.get().map_or(&[][..], |slots| {
            &slots[self.hasher.hash_one(line) as usize % SLOTS..][..PROBES]
        });
        Entry { slots, line }
    }
}

impl<'a> Entry<'a> {
    #[inline]
    pub(crate) fn reply(&self) -> Option<&'a str> {
        let mut kept = self.slots.iter().map_while(Slot::get);
        kept.find_map(|text| text.strip_prefix(self.line)?.strip_prefix('\n'))
    }

    pub(crate) fn keep(&self, reply: &str) {
        if self.line.len() + reply.len() < LONGEST_ENTRY
            && let Some(free) = self.slots.iter().find(|slot| slot.get().is_none())
        {
            // Another thread may have taken the slot meanwhile, which only costs a miss.
            let _ = free.set([self.line, "\n", reply].concat().into());
        }
    }
}
