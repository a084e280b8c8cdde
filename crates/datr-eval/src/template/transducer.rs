//! One sound rule, applied to a word that arrives a few letters at a time.

use compact_str::CompactString;

use super::paradigm::MOST_STEPS;
use super::placeholder::{ANY_MEMBER, Dependence, dependence, number_of, placeholder};
use super::sound_rule::{Progress, SoundRule};
use crate::machine::{Context, Interception, Machine, Observer};
use crate::{Atom, AtomPath};

/// Whether more letters will come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    GoesOn,
    Ends,
}

impl Progress {
    /// Takes `letters`, and gives those of the output that no later letter can change. `None` if
    /// the rule fails, or does not work from left to right.
    pub(super) fn feed(
        &mut self,
        machine: &mut Machine,
        letters: Vec<Atom>,
        input: Input,
    ) -> Option<Vec<Atom>> {
        let (node, global) = match &self.rule {
            // The tape turns the word round, once it is whole.
            SoundRule::Identity | SoundRule::Reversal => return Some(letters),
            SoundRule::Substitution { old, new } => {
                let replace =
                    |letter| if letter == old { new } else { std::slice::from_ref(letter) };
                return Some(letters.iter().flat_map(replace).copied().collect());
            }
            &SoundRule::Transducer { node, global } => (node, global),
        };
        let mut path = Vec::from_iter(self.pending.iter().map(|it| machine.vocabulary.atom(it)));
        path.extend(letters);
        path.extend((input == Input::GoesOn).then(rest_of_word));
        let mut reader = Reader { paused: None };
        // The global path is not part of the progress, so a rule that reads it must not succeed.
        let global = (global, &[placeholder(1)][..]);
        machine.run_under((node, &path), global, MOST_STEPS, &mut reader).ok()?;
        let mut output = machine.values.clone();
        if input == Input::GoesOn {
            output.pop().filter(|&last| last == rest_of_word())?;
            // A rule that never read the rest of the word has only copied it.
            *self =
                reader.paused.unwrap_or(Self { rule: SoundRule::Identity, pending: Vec::new() });
        }
        output.iter().all(|&atom| number_of(atom).is_none()).then_some(output)
    }
}

fn rest_of_word() -> Atom {
    placeholder(0)
}

/// Stops a transducer where it needs a letter that has not come.
struct Reader {
    paused: Option<Progress>,
}

impl Observer for Reader {
    fn intercept(&mut self, machine: &Machine, context: &mut Context) -> Interception {
        if context.local.node == ANY_MEMBER {
            return Interception::GiveUp;
        }
        let path = AtomPath::from_iter(machine.paths.iter(context.local.path));
        match dependence(machine.vocabulary.theory, context.local.node, &path) {
            Dependence::None => Interception::None,
            Dependence::OnContext => Interception::GiveUp,
            Dependence::OnPlaceholder => {
                self.paused = pause(machine, *context, path);
                let value = Interception::Value(rest_of_word());
                if self.paused.is_some() { value } else { Interception::GiveUp }
            }
        }
    }
}

/// The progress that `context` amounts to, if all that is left to do is to look it up.
fn pause(machine: &Machine, context: Context, mut path: AtomPath) -> Option<Progress> {
    let is_last_step = machine.depth() == 0
        && path.pop() == Some(rest_of_word())
        && path.iter().all(|&atom| number_of(atom).is_none());
    is_last_step.then(|| Progress {
        rule: SoundRule::Transducer { node: context.local.node, global: context.global.node },
        pending: machine.vocabulary.view(&path).iter().map(CompactString::new).collect(),
    })
}
