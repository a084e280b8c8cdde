//! All that is said of each part of speech.

use datr_eval::{Faults, Theory};
use datr_lexicon::Lexicon;
use datr_morph::spread;

use crate::entries::EntryReader;
use crate::{CellId, Class, Entries, Entropies, PrincipalParts, Rules, Slot, Syncretisms, Words};
use crate::{classes, slots, survey};

/// How much work goes into the entropies, whose cost grows with the square of the cells.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The most cells to compare.
    pub entropy_cells: usize,
    /// The most lexemes to compare them in.
    pub entropy_lexemes: usize,
}

/// The grammar of lexemes that inflect for the same cells.
#[derive(Debug)]
pub struct PartOfSpeech {
    /// The lexemes and the cells, to which all else refers by number.
    pub words: Words,
    /// The classes that have members, the largest first.
    pub classes: Vec<Class>,
    /// What the model of the largest class is made of, from left to right, if it has slots.
    pub slots: Vec<Slot>,
    /// The sound rules and stem patterns.
    pub rules: Rules,
    /// The cells that share a form.
    pub syncretisms: Syncretisms,
    /// What single lexemes say for themselves.
    pub entries: Entries,
    /// There are none if too few lexemes fill the same cells.
    pub principal_parts: Option<PrincipalParts>,
    /// How well each cell predicts each other.
    pub entropies: Entropies,
}

/// Describes each part of speech of `theory`, the largest first. Queries that loop or run away are
/// added to `faults`.
pub fn sketch(theory: &Theory, options: Options, faults: &mut Faults) -> Vec<PartOfSpeech> {
    let lexicon = Lexicon::new(theory);
    let parts = survey::parts_of_speech(&lexicon, faults);
    let mut entry_reader = EntryReader::new(&lexicon);
    let is_lexeme = classes::lexeme_flags(theory, &parts);
    let describe = |words: Words| {
        let entries = entry_reader.read(&words);
        let classes = classes::of(theory, &words, &is_lexeme, &entries);
        let syncretisms = Syncretisms::of(&words);
        let principal_parts = PrincipalParts::of(&words);
        let cells = cells_to_compare(&words, &syncretisms, principal_parts.as_ref(), options);
        PartOfSpeech {
            slots: slots::of(theory, &words, &words[classes[0].members[0]]),
            rules: Rules::of(theory, &words, &classes),
            entropies: Entropies::of(&words, cells, options.entropy_lexemes),
            words,
            classes,
            syncretisms,
            entries,
            principal_parts,
        }
    };
    parts.into_iter().map(describe).collect()
}

/// All the cells or, of too many, the principal parts and a spread of others. Those are taken from
/// the better filled cells, and never repeat an earlier one.
fn cells_to_compare(
    words: &Words,
    syncretisms: &Syncretisms,
    parts: Option<&PrincipalParts>,
    Options { entropy_cells: most, .. }: Options,
) -> Vec<CellId> {
    if words.cells.len() <= most {
        return words.cell_ids().collect();
    }
    let mut chosen = parts.and_then(|parts| parts.sets.first().cloned()).unwrap_or_default();
    chosen.truncate(most);
    let mut counts = vec![0; words.cells.len()];
    words
        .lexemes
        .iter()
        .flat_map(|lexeme| &lexeme.forms)
        .for_each(|form| counts[form.cell.index()] += 1);
    let fullest = counts.iter().copied().max().unwrap_or(0);
    let repeats = syncretisms.always.iter().flat_map(|cells| &cells[1..]);
    repeats.chain(&chosen).for_each(|&cell| counts[cell.index()] = 0);
    let others: Vec<CellId> =
        words.cell_ids().filter(|&it| 2 * counts[it.index()] >= fullest).collect();
    chosen.extend(spread(&others, most - chosen.len()));
    chosen.sort_unstable();
    chosen
}

impl Default for Options {
    /// As many cells as fit across a page.
    fn default() -> Self {
        Self { entropy_cells: 16, entropy_lexemes: 5_000 }
    }
}
