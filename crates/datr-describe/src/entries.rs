//! What lexemes' own entries say: irregular forms, stem alternations and lexical properties.
//!
//! An equation proves little by standing in an entry, since it may serve only the lemma. So each
//! entry is tried again without it, and only the forms that then differ count.

use std::cmp::Reverse;

use datr_eval::{Definition, LEMMA, NodeId, Overlay, Theory};
use datr_lexicon::Lexicon;
use datr_syntax::{Descriptor, Equation, Path};
use datr_table::names_part_of_speech;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::inheritance::{ancestors, parent};
use crate::{CellId, Lexeme, LexemeId, Words};

/// A path with more values than this holds something like glosses, which sort words into nothing.
const MOST_VALUES: usize = 12;

/// What the entries of one part of speech say.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    /// Those with the most irregular forms first.
    pub irregular: Vec<Irregular>,
    /// The commonest first.
    pub alternations: Vec<Alternation>,
    /// Such as gender.
    pub properties: Vec<Property>,
}

/// A lexeme whose entry lists a form, an affix or a further stem, or borrows from another class.
#[derive(Clone, Debug)]
pub struct Irregular {
    /// Which one.
    pub lexeme: LexemeId,
    /// Where that makes a difference.
    pub departures: Vec<Departure>,
}

/// A form other than the one that the class would give.
#[derive(Clone, Debug)]
pub struct Departure {
    /// Its cell.
    pub cell: CellId,
    /// What the class would give, if anything.
    pub regular: Option<String>,
}

/// A node that stands inside roots, and changes them in some cells.
#[derive(Clone, Debug)]
pub struct Alternation {
    /// The reference to it, as the entries have it.
    pub name: String,
    /// The lexemes that it changes, each with a cell in which the root is plain, if there is one,
    /// and a cell in which it is changed.
    pub lexemes: Vec<(LexemeId, [Option<CellId>; 2])>,
}

/// A path that is no cell, and has a few values.
#[derive(Clone, Debug)]
pub struct Property {
    /// The path's atoms.
    pub name: String,
    /// Each value with the lexemes that have it, the commonest first.
    pub values: Vec<(String, Vec<LexemeId>)>,
}

/// Tries out entries on one overlay, which is dear to make.
pub(crate) struct EntryReader<'l> {
    lexicon: &'l Lexicon<'l>,
    overlay: Overlay,
}

impl<'l> EntryReader<'l> {
    pub(crate) fn new(lexicon: &'l Lexicon<'l>) -> Self {
        let theory = lexicon.theory();
        let definitions = theory.nodes().iter().flat_map(|&node| theory.definitions(node));
        Self {
            lexicon,
            overlay: Overlay::new(theory, definitions.flat_map(Definition::named_nodes)),
        }
    }

    pub(crate) fn read(&mut self, words: &Words) -> Entries {
        let tags = words.cells.iter().flat_map(|cell| &cell.tags).map(|it| it.as_str()).collect();
        let sorter = Sorter { lexicon: self.lexicon, tags };
        let irregular = self.irregular(words, &sorter);

        let mut alternations = IndexMap::<String, Vec<_>>::new();
        let mut evaluator = self.lexicon.theory().evaluator();
        let changed = self.compare(words, words.lexeme_ids(), |lexeme| {
            let name = evaluator.theory().node_name(lexeme.node);
            sorter.with_fixed_root(lexeme, |root| {
                Some(evaluator.query(name, root.left()).ok()?.to_vec())
            })
        });
        for Irregular { lexeme, departures } in changed {
            let names: Vec<String> = sorter.alternations(&words[lexeme]).collect();
            let mut cells = words[lexeme].forms.iter().map(|form| form.cell);
            let plain =
                cells.find(|cell| departures.binary_search_by_key(cell, |it| it.cell).is_err());
            let example = [plain, Some(departures[0].cell)];
            alternations.entry(names.join(" ")).or_default().push((lexeme, example));
        }
        alternations.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
        let alternations =
            alternations.into_iter().map(|(name, lexemes)| Alternation { name, lexemes });
        Entries {
            irregular,
            alternations: alternations.collect(),
            properties: sorter.properties(words),
        }
    }

    fn irregular(&mut self, words: &Words, sorter: &Sorter) -> Vec<Irregular> {
        let all = words.lexeme_ids();
        let found = self.compare(words, all, |it| {
            sorter.without(it, &[Purpose::Exception, Purpose::Reversion])
        });
        // Where a class gives no forms, as with a sparse table, entries open cells by reverting.
        let (mut irregular, unsure): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|it| it.departures.iter().all(|it| it.regular.is_some()));
        let unsure = unsure.iter().map(|it| it.lexeme);
        irregular
            .extend(self.compare(words, unsure, |it| sorter.without(it, &[Purpose::Exception])));
        irregular.sort_by_key(|it| (Reverse(it.departures.len()), it.lexeme));
        irregular
    }

    /// Those of `lexemes` whose forms differ from those of the entry that `redraft` gives them.
    fn compare(
        &mut self,
        words: &Words,
        lexemes: impl Iterator<Item = LexemeId>,
        mut redraft: impl FnMut(&Lexeme) -> Option<Vec<Equation>>,
    ) -> Vec<Irregular> {
        self.overlay.clear();
        let draft = |id: LexemeId| Some((id, self.overlay.add(&redraft(&words[id])?)));
        let drafts: Vec<(LexemeId, NodeId)> = lexemes.filter_map(draft).collect();
        let batches = self.overlay.theory().in_batches(&drafts, |evaluator, drafts| {
            let compare = |&(lexeme, draft): &(LexemeId, NodeId)| {
                let departures = words[lexeme].forms.iter().filter_map(|form| {
                    let value = evaluator.evaluate(draft, &words[form.cell].path);
                    let regular = value.ok().map(|value| value.forms());
                    let differs = regular.as_ref().is_none_or(|it| form.variants[..] != it[..]);
                    differs.then(|| Departure {
                        cell: form.cell,
                        regular: regular.map(|it| it.join(" / ")),
                    })
                });
                Irregular { lexeme, departures: departures.collect() }
            };
            drafts.iter().map(compare).filter(|it| !it.departures.is_empty()).collect::<Vec<_>>()
        });
        batches.flatten().collect()
    }
}

/// What an equation does in an entry.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// It names the class or the lemma.
    Naming,
    /// Most entries have it, as they have `<root>`.
    Customary,
    Exception,
    /// It takes a path from a class above its own.
    Reversion,
    Property,
}

/// Sorts the equations of entries by their [`Purpose`].
struct Sorter<'a> {
    lexicon: &'a Lexicon<'a>,
    /// The tags of all cells.
    tags: FxHashSet<&'a str>,
}

impl<'a> Sorter<'a> {
    fn entry(&self, lexeme: &Lexeme) -> impl Iterator<Item = (Purpose, Definition<'a>)> {
        let theory: &'a Theory = self.lexicon.theory();
        let (class, customary) = (parent(theory, lexeme.node), &self.lexicon.roles().customary);
        theory.definitions(lexeme.node).map(move |it| {
            let purpose = if it.is_default()
                || it.left().eq([LEMMA])
                || class.is_some() && it.parent() == class
            {
                Purpose::Naming
            } else if customary.has_left_of(it) {
                Purpose::Customary
            } else if passes_to(it)
                .is_some_and(|node| ancestors(theory, lexeme.node).any(|it| it == node))
            {
                Purpose::Reversion
            } else if it.parent().is_some()
                || customary.longest_start(it).is_some()
                || it.left().any(|atom| self.tags.contains(atom) || atom.starts_with('$'))
            {
                Purpose::Exception
            } else {
                Purpose::Property
            };
            (purpose, it)
        })
    }

    /// The entry less its equations for `purposes`, if it has any, and a class to fall back on.
    fn without(&self, lexeme: &Lexeme, purposes: &[Purpose]) -> Option<Vec<Equation>> {
        parent(self.lexicon.theory(), lexeme.node)?;
        self.entry(lexeme).find(|(purpose, _)| purposes.contains(purpose))?;
        let kept = self.entry(lexeme).filter(|(purpose, _)| !purposes.contains(purpose));
        Some(kept.map(|(_, definition)| definition.to_equation()).collect())
    }

    /// The entry with each root that holds an alternation replaced by its plain `value`.
    fn with_fixed_root(
        &self,
        lexeme: &Lexeme,
        mut value: impl FnMut(Definition) -> Option<Vec<String>>,
    ) -> Option<Vec<Equation>> {
        self.entry(lexeme).find(alternates)?;
        let equation = |entry: (Purpose, Definition)| match alternates(&entry) {
            true => Some(Equation::new(
                entry.1.to_equation().left,
                Path::of_atoms(value(entry.1)?).descriptors,
            )),
            false => Some(entry.1.to_equation()),
        };
        self.entry(lexeme).map(equation).collect()
    }

    fn alternations(&self, lexeme: &Lexeme) -> impl Iterator<Item = String> {
        let parts =
            self.entry(lexeme).filter(alternates).flat_map(|(_, it)| it.to_equation().right);
        parts.filter(|part| matches!(part, Descriptor::Reference(_))).map(|part| part.to_string())
    }

    fn properties(&self, words: &Words) -> Vec<Property> {
        let mut properties = IndexMap::<String, IndexMap<String, Vec<LexemeId>>>::new();
        for (id, lexeme) in words.lexeme_ids().zip(&words.lexemes) {
            let shown =
                lexeme.attributes.iter().map(|(name, it)| (name.to_string(), it.to_string()));
            let own = self.entry(lexeme).filter(|(purpose, _)| *purpose == Purpose::Property);
            let own = own.filter_map(|(_, it)| {
                Some((it.left().collect::<Vec<_>>().join(" "), literal(it)?))
            });
            for (name, value) in own.chain(shown).collect::<IndexMap<_, _>>() {
                properties.entry(name).or_default().entry(value).or_default().push(id);
            }
        }
        properties.retain(|name, values| {
            let is_shared = values.len() == 1 || values.values().any(|lexemes| lexemes.len() > 1);
            is_shared && values.len() <= MOST_VALUES && !names_part_of_speech(name)
        });
        let property = |(name, values): (_, IndexMap<_, Vec<_>>)| Property {
            name,
            values: values.sorted_by(|_, a, _, b| b.len().cmp(&a.len())).collect(),
        };
        properties.into_iter().map(property).collect()
    }
}

/// The node that the right side starts by asking for the same path.
fn passes_to(definition: Definition) -> Option<NodeId> {
    let first = definition.named_nodes().next()?;
    let right = definition.to_equation().right;
    matches!(right.first()?, Descriptor::Reference(it) if it.path.is_none()).then_some(first)
}

fn alternates((purpose, definition): &(Purpose, Definition)) -> bool {
    *purpose == Purpose::Customary && definition.named_nodes().next().is_some()
}

/// The right side, if it is nothing but atoms.
fn literal(definition: Definition) -> Option<String> {
    let atom = |part| match part {
        Descriptor::Atom(name) => Some(name.text),
        Descriptor::Variable(_) | Descriptor::Reference(_) => None,
    };
    let atoms: Option<Vec<_>> = definition.to_equation().right.into_iter().map(atom).collect();
    atoms.map(|atoms| atoms.join(" ")).filter(|value| !value.is_empty())
}
