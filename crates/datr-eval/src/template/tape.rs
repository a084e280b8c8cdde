//! Running a word through a cascade. Each transition is worked out when a word first takes it.

use std::sync::{OnceLock, PoisonError};

use super::cascade::{Cascade, MOST_STATES, Row, STRIDE, State, Transition};
use super::transducer::Input;
use crate::Atom;
use crate::machine::Machine;

/// The most bytes in a word. Longer ones go to the machine, which alone enforces the limits.
const LONGEST_WORD: usize = 240;

/// Bytes that UTF-8 never has stand for the edges of the word.
const WORD_START: u8 = 0xfe;

const WORD_END: u8 = 0xff;

type Bytes = [u8; LONGEST_WORD + STRIDE];

/// The last word that a cascade wrote. The next is often of the same stem, and goes on from there.
#[derive(Debug)]
pub(super) struct Tape<'t> {
    cascade: Option<&'t Cascade>,
    bytes: Bytes,
    /// What later passes write, so that the first can still go on from its own output.
    passes: [Bytes; 2],
    /// Each atom read, with the place that it led to.
    trail: Vec<(Atom, Place)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Place {
    state: u16,
    read: usize,
    written: usize,
}

impl Default for Tape<'_> {
    fn default() -> Self {
        Self { cascade: None, bytes: [0; _], passes: [[0; _]; _], trail: Vec::new() }
    }
}

impl<'t> Tape<'t> {
    /// What the rules of `cascade` make of the word that `underlying` spells.
    #[inline]
    pub(super) fn spell(
        &mut self,
        cascade: &'t Cascade,
        machine: &mut Machine,
        underlying: &[Atom],
    ) -> Option<&str> {
        if !self.cascade.replace(cascade).is_some_and(|last| std::ptr::eq(last, cascade)) {
            self.trail.clear();
        }
        let shared =
            self.trail.iter().zip(underlying).take_while(|(it, atom)| it.0 == **atom).count();
        self.trail.truncate(shared);
        let mut place = match self.trail.last() {
            Some(&(_, place)) => place,
            None => cascade.read(machine, Place::default(), &[WORD_START], &mut self.bytes)?,
        };
        let theory = machine.vocabulary.theory;
        for &atom in &underlying[shared..] {
            let text =
                Some(theory.atom_text(atom)).filter(|it| place.read + it.len() <= LONGEST_WORD)?;
            place = cascade.read(machine, place, text.as_bytes(), &mut self.bytes)?;
            self.trail.push((atom, place));
        }
        let end = cascade.read(machine, place, &[WORD_END], &mut self.bytes)?;
        let word = match &cascade.next_pass {
            None => &self.bytes[..end.written],
            Some(next) => {
                let [tape, spare] = &mut self.passes;
                spare[..end.written].copy_from_slice(&self.bytes[..end.written]);
                next.read_backwards(machine, (spare, end.written), tape)?
            }
        };
        // Whether `Implode` gives an empty atom or none depends on more than the text.
        str::from_utf8(word).ok().filter(|word| !word.is_empty())
    }
}

impl Cascade {
    /// What this pass and those after it make of the first `length` bytes of `input`.
    fn read_backwards<'b>(
        &self,
        machine: &mut Machine,
        (input, length): (&'b mut Bytes, usize),
        tape: &'b mut Bytes,
    ) -> Option<&'b [u8]> {
        let mut place = self.read(machine, Place::default(), &[WORD_START], tape)?;
        for letter in str::from_utf8(&input[..length]).ok()?.chars().rev() {
            place = self.read(machine, place, letter.encode_utf8(&mut [0; 4]).as_bytes(), tape)?;
        }
        let length = self.read(machine, place, &[WORD_END], tape)?.written;
        match &self.next_pass {
            None => Some(&tape[..length]),
            Some(next) => next.read_backwards(machine, (tape, length), input),
        }
    }

    #[inline]
    fn read(
        &self,
        machine: &mut Machine,
        from: Place,
        input: &[u8],
        tape: &mut [u8],
    ) -> Option<Place> {
        input.iter().try_fold(from, |Place { state, read, written }, &byte| {
            let row = self.rows[usize::from(state)].get_or_init(empty_row);
            let known =
                row[usize::from(byte)].get_or_init(|| self.transition(machine, state, byte));
            let Transition { target, length, output } = known.as_ref()?;
            tape.get_mut(written..written + STRIDE)?.copy_from_slice(output);
            Some(Place { state: *target, read: read + 1, written: written + usize::from(*length) })
        })
    }

    #[cold]
    fn transition(&self, machine: &mut Machine, from: u16, byte: u8) -> Option<Transition> {
        let states = || self.states.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = states()[usize::from(from)].clone();
        let text = self.advance(machine, &mut state, byte)?;
        let mut output = [0; STRIDE];
        output.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let mut states = states();
        let target = match states.get_index_of(&state) {
            _ if byte == WORD_END => 0,
            Some(known) => known,
            None if states.len() < MOST_STATES => states.insert_full(state).0,
            None => return None,
        };
        Some(Transition { target: target as u16, length: text.len() as u8, output })
    }

    /// Passes `byte` through each rule in turn, and gives what comes out of the last.
    fn advance(&self, machine: &mut Machine, state: &mut State, byte: u8) -> Option<String> {
        let mut letters = Vec::new();
        if byte < WORD_START {
            state.unfinished.push(byte);
            let Ok(letter) = str::from_utf8(&state.unfinished) else { return Some(String::new()) };
            letters.push(machine.vocabulary.atom(letter));
            state.unfinished.clear();
        }
        let input = if byte == WORD_END { Input::Ends } else { Input::GoesOn };
        for (stage, progress) in self.stages.iter().zip(&mut state.rules) {
            let before = stage.before.iter().filter(|_| byte == WORD_START);
            let after = stage.after.iter().filter(|_| byte == WORD_END);
            let all = before.chain(&letters).chain(after).copied().collect();
            letters = progress.feed(machine, all, input).filter(|it| it.len() <= STRIDE)?;
        }
        let output = machine.vocabulary.view(&letters);
        // The next pass gets only text, and takes each letter of it for an atom.
        let is_legible =
            self.next_pass.is_none() || output.iter().all(|it| it.chars().count() == 1);
        is_legible.then(|| output.iter().collect())
    }
}

#[cold]
fn empty_row() -> Box<Row> {
    Box::new([const { OnceLock::new() }; _])
}
