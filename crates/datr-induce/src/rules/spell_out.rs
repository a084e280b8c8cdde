//! Undoing the abstraction of a stem that turned out to serve no class.

use crate::analysis::{Grade, Member, Symbol};
use crate::search::hypothesis::{Hypothesis, Right};
use crate::search::problem::Problem;
use crate::search::side::Item;

/// For each paradigm, a bit for each grade other than `<root>` that only its own sentences use.
/// They can spell the stem out, which saves the sentence that states it.
pub(crate) fn private_grades(problem: &Problem, hypothesis: &Hypothesis) -> Vec<u32> {
    let offers = hypothesis.offers(problem, &hypothesis.top_down(problem));
    let paradigms =
        hypothesis.nodes.iter().zip(&problem.needs).zip(problem.analysis.paradigms.keys());
    let private = paradigms.map(|((node, needs), paradigm)| {
        let mut private = paradigm.grades;
        if private == 0 {
            return 0;
        }
        for (path, right) in node.rights(&problem.trie).into_iter().enumerate() {
            let side = match right {
                _ if needs[path].is_free() => continue,
                Right::Side(_) | Right::Path(_) => continue,
                Right::Node(class) => {
                    problem.sides.get_index(offers[class as usize][path].side as usize)
                }
                Right::NodePath(..) => None,
            };
            let Some(side) = side else { return 0 };
            for item in &side.items {
                if let Item::Symbol(Symbol::Root(grade)) = item {
                    private &= !(1 << grade);
                }
            }
        }
        private
    });
    private.collect()
}

/// The stems that a member still states, given its paradigm's private grades.
pub(crate) fn stated_roots(
    member: &Member,
    private: u32,
) -> impl Iterator<Item = &(Grade, Vec<Symbol>)> {
    member.roots.iter().filter(move |(grade, _)| private >> grade & 1 == 0)
}
