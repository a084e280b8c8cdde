//! The lexemes whose lemmas end like a given one, and what they make likely.

use std::ops::Range;

use datr_morph::Unit;
use smallvec::SmallVec;

use crate::letters::EDGE;
use crate::rank::Rank;

/// How many steps of a rhyme bear on inflection. A letter is two: its kind, and itself.
const LONGEST_RHYME: usize = 12;

/// A rhyme that `n` lexemes have outweighs all shorter ones once √n passes this.
const DOUBT: f32 = 3.0;

/// The end of a lemma, backwards, padded to one length.
pub(super) type Rhyme = [Unit; LONGEST_RHYME];

/// A rhyming dictionary: the lexemes of one ending stand together.
#[derive(Debug)]
pub(super) struct Rhymes {
    rhymes: Vec<Rhyme>,
    /// How many forms the lexemes before each rank have.
    forms_before: Vec<u32>,
}

/// The lexemes that share ever more of one rhyme, each group with the weight of one of its forms.
pub(super) struct Neighbours(SmallVec<[(Range<Rank>, f32); LONGEST_RHYME + 1]>);

pub(super) fn rhyme(steps: impl Iterator<Item = Unit>) -> Rhyme {
    let mut rhyme = [EDGE; LONGEST_RHYME];
    rhyme.iter_mut().zip(steps).for_each(|(slot, step)| *slot = step);
    rhyme
}

impl Rhymes {
    /// `lexemes` are in the order of their rhymes, and each has its number of forms.
    pub(super) fn new(lexemes: impl Iterator<Item = (Rhyme, usize)>) -> Self {
        let (mut rhymes, mut forms_before) = (Vec::new(), vec![0]);
        for (rhyme, forms) in lexemes {
            forms_before.push(forms_before[rhymes.len()] + forms as u32);
            rhymes.push(rhyme);
        }
        Self { rhymes, forms_before }
    }

    pub(super) fn forms(&self) -> u32 {
        self.forms_before[self.rhymes.len()]
    }

    pub(super) fn neighbours(&self, rhyme: &Rhyme) -> Neighbours {
        let mut groups =
            SmallVec::<[_; _]>::from_iter([(Rank(0)..Rank::new(self.rhymes.len()), 0.0)]);
        for (depth, &step) in rhyme.iter().enumerate() {
            let (start, end) = (groups[depth].0.start.index(), groups[depth].0.end.index());
            let group = &self.rhymes[start..end];
            let first = start + group.partition_point(|it| it[depth] < step);
            let end = start + group.partition_point(|it| it[depth] <= step);
            if first == end {
                break;
            }
            groups.push((Rank::new(first)..Rank::new(end), 0.0));
        }
        let mut left = 1.0;
        for (depth, (group, weight)) in groups.iter_mut().enumerate().rev() {
            let (start, end) = (group.start.index(), group.end.index());
            let root = ((end - start) as f32).sqrt();
            let trust = if depth == 0 { left } else { left * root / (root + DOUBT) };
            let forms = self.forms_before[end] - self.forms_before[start];
            (*weight, left) = (trust / forms as f32, left - trust);
        }
        Neighbours(groups)
    }
}

impl Neighbours {
    /// The probability that a form of such a lemma is of a kind that `users` each have one of, and
    /// the users that rhyme best. `users` are in order.
    pub(super) fn share<'u>(&self, mut users: &'u [Rank]) -> (f32, &'u [Rank]) {
        let mut share = 0.0;
        for (group, weight) in &self.0 {
            let rest = &users[users.partition_point(|&rank| rank < group.start)..];
            let inside = &rest[..rest.partition_point(|&rank| rank < group.end)];
            if inside.is_empty() {
                break;
            }
            (share, users) = (share + weight * inside.len() as f32, inside);
        }
        (share, users)
    }
}
