//! What is learnt from the examples.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use compact_str::CompactString;
use datr_morph::{Unit, spread};
use datr_table::Table;
use rustc_hash::FxHashSet;

use crate::cells::UnknownTag;
use crate::corpus::Corpus;
use crate::exponence::Exponence;
use crate::letters::LetterModel;
use crate::phonotactics::Phonotactics;
use crate::precedents::Precedents;
use crate::principal_parts::PrincipalParts;
use crate::routes::Routes;
use crate::syncretism::Syncretism;
use crate::transducer::{Direction, Transducer};

/// Guesses forms from examples. There is no model file: the examples are the model.
///
/// Its answers depend only on the content of the examples, not on their order, the order of the
/// questions or the number of threads.
#[derive(Debug)]
pub struct Inflector {
    pub(crate) corpus: Corpus,
    /// The number of forms among the examples.
    pub(crate) size: usize,
    pub(crate) routes: Routes,
    pub(crate) letters: LetterModel,
    /// The same for the vowels alone, which shows up vowel harmony.
    pub(crate) vowels: LetterModel,
    pub(crate) transducers: [Transducer; 2],
    /// Each unit that some form has a mark on, with that mark.
    pub(crate) marked: FxHashSet<(Unit, Unit)>,
    precedents: OnceLock<Precedents>,
    // Only a doubtful question needs these, so they are learnt when the first is asked.
    syncretism: OnceLock<Syncretism>,
    exponence: OnceLock<Exponence>,
    phonotactics: OnceLock<Phonotactics>,
    principal_parts: OnceLock<PrincipalParts>,
}

impl Inflector {
    /// Learns from every form of `examples`.
    pub fn new(examples: &Table) -> Self {
        Self::from_tables(&[examples])
    }

    /// Learns from several tables, which are spelt as the first is. A lexeme may be continued in
    /// a later table.
    pub fn from_tables(examples: &[&Table]) -> Self {
        let corpus = Corpus::new(examples);
        let forms = corpus.paradigms.iter().flat_map(|paradigm| &paradigm.forms);
        let words: Vec<&[_]> = forms.map(|form| &form.word[..]).collect();
        let transducer = |direction| Transducer::new(&corpus, direction);
        let transducers =
            rayon::join(|| transducer(Direction::Forwards), || transducer(Direction::Backwards))
                .into();
        let lemmas = spread(&corpus.paradigms, 2000).map(|paradigm| &paradigm.lemma[..]);
        let letters = LetterModel::new(spread(&words, 100_000).copied().chain(lemmas));
        let tiers: Vec<_> =
            spread(&words, 20_000).map(|word| corpus.vowels.tier(word, &corpus.alphabet)).collect();
        let vowels = LetterModel::new(tiers.iter().map(Vec::as_slice));
        let marked = words.iter().flat_map(|word| corpus.alphabet.marked(word)).collect();
        Self {
            size: words.len(),
            corpus,
            routes: Routes::default(),
            letters,
            vowels,
            transducers,
            marked,
            precedents: OnceLock::new(),
            syncretism: OnceLock::new(),
            exponence: OnceLock::new(),
            phonotactics: OnceLock::new(),
            principal_parts: OnceLock::new(),
        }
    }

    /// Whether `tags` are a cell of the examples but for slips such as `PLUR` for `PL`.
    pub fn is_slip(&self, tags: &[impl AsRef<str>]) -> bool {
        self.corpus.cell_despite_slips(tags).is_some()
    }

    /// The parts of speech that the examples have.
    pub fn parts_of_speech(&self) -> &BTreeSet<&'static str> {
        &self.corpus.parts_of_speech
    }

    /// The tags of each cell that has forms in the examples, and belongs to one of
    /// `parts_of_speech` or to none. They come in the order that people expect.
    pub fn cells(&self, parts_of_speech: &BTreeSet<&str>) -> Vec<&[CompactString]> {
        let cells = self.corpus.displayed_cells();
        let wanted = cells
            .filter(|cell| cell.part_of_speech.is_none_or(|part| parts_of_speech.contains(part)));
        wanted.map(|cell| &cell.names[..]).collect()
    }

    /// `tags` as a table has them: in lower case, except where case tells cells apart.
    pub fn normalise(&self, tags: &[impl AsRef<str>]) -> Vec<CompactString> {
        self.corpus.spellings(tags).into_iter().map(CompactString::from).collect()
    }

    /// `tags` as UniMorph writes them: in capitals, except where case tells cells apart.
    pub fn cell_name(&self, tags: &[impl AsRef<str>]) -> String {
        self.corpus.cell_name(tags)
    }

    /// The tags of `cells` that no example has, each once.
    pub fn unknown_tags<'a>(
        &self,
        cells: impl IntoIterator<Item = &'a [CompactString]>,
    ) -> BTreeSet<UnknownTag> {
        cells.into_iter().flat_map(|tags| self.corpus.unknown_tags(tags)).collect()
    }

    pub(crate) fn precedents(&self) -> &Precedents {
        self.precedents.get_or_init(|| Precedents::new(&self.corpus))
    }

    pub(crate) fn syncretism(&self) -> &Syncretism {
        self.syncretism.get_or_init(|| Syncretism::new(&self.corpus))
    }

    pub(crate) fn exponence(&self) -> &Exponence {
        self.exponence.get_or_init(|| Exponence::new(&self.corpus))
    }

    pub(crate) fn principal_parts(&self) -> &PrincipalParts {
        self.principal_parts.get_or_init(|| PrincipalParts::new(&self.corpus))
    }

    pub(crate) fn phonotactics(&self) -> &Phonotactics {
        self.phonotactics.get_or_init(|| Phonotactics::new(&self.corpus))
    }
}
