//! The rules as a DATR theory.
//!
//! "The least general rule that matches" is DATR's longest path, on the word spelt backwards.
//! Rules that also ask for a beginning match again from the front, in a node for their ending.

use datr_morph::{Rule, Unit};
use datr_syntax::{Descriptor, Directive, Document, Equation, Item, Name, Path, Sentence};
use indexmap::IndexMap;

use super::RuleList;
use super::tree::NodeId;

/// The atom that follows the word spelt backwards. No letter is this long.
const START: &str = "start";
const LETTER: &str = "$letter";
const UNDEF: &str = "UNDEF";

/// The rules with a star, by their ending. Each ending's longest beginning is first.
type Endings<'a> = IndexMap<&'a [Unit], Vec<NodeId>>;

impl RuleList {
    /// A theory in which `Word:<h o u s e>` has the letters of the response to *house*.
    pub fn theory(&self) -> String {
        let mut endings = Endings::new();
        let (mut by_ending, mut beginnings) = (Vec::new(), Vec::new());
        for &id in self.seen.iter().rev() {
            let node = &self.tree[id];
            if node.is_example() {
                let mut left = self.backwards(&node.rule.back.from);
                left.descriptors.push(Descriptor::atom(START));
                by_ending.push(Equation::new(left, self.atoms(&node.rule.back.to)));
            } else {
                endings.entry(&node.rule.back.from).or_default().insert(0, id);
            }
        }
        let examples = std::mem::take(&mut by_ending);
        for (&ending, rules) in &endings {
            let stem = vec![Descriptor::node_path("Stem", Path::default())];
            by_ending.push(self.hand_over(self.backwards(ending), &endings, ending, stem));
            if self.asks_for_beginning(rules) {
                beginnings.push(self.beginning_node(&endings, ending));
            }
        }
        by_ending.extend(examples.into_iter().rev());

        let backwards = vec![Descriptor::node("Backwards"), Descriptor::atom(START)];
        let word = Descriptor::node_path("Ending", Path::new(backwards).with_cut());
        let mut items = vec![
            Item::from(Directive::Vars(vec![Name::bare(LETTER)], None))
                .with_comment("Ask for a word letter by letter, as in Word:<h o u s e>."),
            Sentence::new("Word", vec![Equation::new(Path::default(), vec![word])]).into(),
        ];
        if by_ending.is_empty() {
            items.insert(1, Directive::Uses(vec![Name::bare(UNDEF)]).into());
            by_ending.push(Equation::new(Path::default(), vec![Descriptor::node(UNDEF)]));
        }
        let ending = Item::from(Sentence::new("Ending", by_ending));
        items.push(ending.with_comment("The word comes here spelt backwards."));
        let has_beginnings = !beginnings.is_empty();
        items.extend(beginnings);
        items.extend(helpers(has_beginnings));
        Document::new(items).to_string()
    }

    /// The node that chooses among the rules for `ending`. It gets the rest of the word.
    fn beginning_node(&self, endings: &Endings, ending: &[Unit]) -> Item {
        let letters = || vec![Descriptor::node_path("Letters", Path::default())];
        let rules = &endings[ending];
        let mut equations: Vec<Equation> = (rules.iter().rev())
            .map(|&id| {
                self.equation(Path::new(self.atoms(&self.rule(id).front.from)), id, letters())
            })
            .collect();
        if rules.iter().all(|&id| !self.rule(id).front.from.is_empty()) {
            // DATR does not backtrack, so a word with another beginning is sent on from here.
            let shorter = (1..=ending.len()).find(|&cut| endings.contains_key(&ending[cut..]));
            if let Some((regained, shorter)) = shorter.map(|cut| ending.split_at(cut)) {
                let rest = [letters(), self.atoms(regained)].concat();
                equations.insert(0, self.hand_over(Path::default(), endings, shorter, rest));
            }
        }
        Sentence::new(beginning_name(endings, ending), equations).into()
    }

    /// An equation that applies the rules for `ending` to `rest`, the word without that ending.
    fn hand_over(
        &self,
        left: Path,
        endings: &Endings,
        ending: &[Unit],
        rest: Vec<Descriptor>,
    ) -> Equation {
        let rules = &endings[ending];
        if self.asks_for_beginning(rules) {
            let path = Path::new(rest).with_cut();
            Equation::new(left, vec![Descriptor::node_path(beginning_name(endings, ending), path)])
        } else {
            self.equation(left, rules[0], rest)
        }
    }

    fn equation(&self, left: Path, id: NodeId, star: Vec<Descriptor>) -> Equation {
        let Rule { front, back, .. } = self.rule(id);
        let right = [self.atoms(&front.to), star, self.atoms(&back.to)].concat();
        Equation::new(left, right).with_trailing_comment(&self.show(id))
    }

    fn asks_for_beginning(&self, rules: &[NodeId]) -> bool {
        rules.iter().any(|&id| !self.rule(id).front.from.is_empty())
    }

    fn rule(&self, id: NodeId) -> &Rule {
        &self.tree[id].rule
    }

    fn atoms(&self, units: &[Unit]) -> Vec<Descriptor> {
        units.iter().map(|&unit| Descriptor::atom(self.taught.alphabet.text(unit))).collect()
    }

    fn backwards(&self, units: &[Unit]) -> Path {
        Path::new(self.atoms(units).into_iter().rev().collect())
    }
}

fn beginning_name(endings: &Endings, ending: &[Unit]) -> String {
    format!("Beginning{}", endings.get_index_of(ending).unwrap_or(0) + 1)
}

/// The nodes that turn a path into a value.
fn helpers(with_letters: bool) -> Vec<Item> {
    let (letter, rest) = (Descriptor::variable(LETTER), Descriptor::path(Path::default()));
    let node = |name: &str, end: Path, right: [&Descriptor; 2]| {
        let step = Equation::new(Path::new(vec![letter.clone()]), right.map(Clone::clone).to_vec());
        let mut equations = vec![step, Equation::new(end, Vec::new())];
        // Of two matches of one length Sussex DATR takes the later, so the general one is first.
        equations.sort_by_key(|equation| equation.left.descriptors.len());
        Item::from(Sentence::new(name, equations))
    };
    let mut helpers = vec![
        node("Backwards", Path::default(), [&rest, &letter]),
        node("Stem", Path::of_atoms([START]), [&rest, &letter])
            .with_comment("What is left of the word, spelt forwards again."),
    ];
    helpers.extend(with_letters.then(|| node("Letters", Path::default(), [&letter, &rest])));
    helpers
}
