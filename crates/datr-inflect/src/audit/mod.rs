//! Finding the forms of a table that are probably mistakes.
//!
//! ```
//! use datr_inflect::audit;
//! use datr_table::Table;
//!
//! let mut rows = String::from("lemma,acc.sg,gen.sg,gen.pl\nrosa,rosam,rosae,rosārun\n");
//! for stem in ["port", "silv", "vi", "terr", "mēns", "aqu", "lūn", "stell"] {
//!     rows += &format!("{stem}a,{stem}am,{stem}ae,{stem}ārum\n");
//! }
//! let suspects = audit::suspects(&Table::parse(&rows)?);
//! assert_eq!((&*suspects[0].form, &*suspects[0].expected), ("rosārun", "rosārum"));
//! # Ok::<(), datr_table::Error>(())
//! ```
//!
//! A form is derived from other forms of its lexeme, by analogy with other lexemes (`votes`). If
//! that gives another form, `evidence` describes the support for each, and `doubt` weighs the
//! chance of a slip against that of an irregularity.
//! `shifts` and `rows` find forms that are in the wrong place, and `scripts` look-alike letters.
//!
//! The [`Inflector`](crate::Inflector) is not used, since it would have to learn afresh for each
//! form left out. Here a lexeme is assessed by a bounded number of others, and never by itself.

mod assessment;
mod auditor;
mod doubt;
mod evidence;
#[cfg(feature = "fit")]
mod fitting;
mod index;
mod paradigms;
mod rows;
mod screen;
mod scripts;
mod shifts;
mod slip;
#[cfg(feature = "fit")]
mod spoil;
mod suspect;
#[cfg(test)]
mod tests;
mod votes;

use datr_table::Table;
use rayon::prelude::*;

use self::auditor::Auditor;
#[cfg(feature = "fit")]
pub use self::fitting::fit;
use self::index::Index;
pub use self::slip::Slip;
#[cfg(feature = "fit")]
pub use self::spoil::{Damage, Spoilt};
pub use self::suspect::{Analogy, Reason, Suspect};
use crate::rank::Rank;

/// How many lexemes one [`Auditor`] takes. They end alike, and so share most of their models.
const BATCH: usize = 256;

/// Every form of `table` that may be a mistake, the most doubtful first.
pub fn suspects(table: &Table) -> Vec<Suspect> {
    let index = Index::new(table);
    let mut unusual = screen::unusual_lexemes(&index);
    unusual.sort_unstable();
    let batches = unusual.par_chunks(BATCH).flat_map_iter(|lexemes| {
        let mut auditor = Auditor::new(&index);
        lexemes.iter().map(move |&lexeme| auditor.lexeme(lexeme))
    });
    let (found, strays): (Vec<_>, Vec<_>) = batches.unzip();
    let mut suspects = scripts::look_alikes(&index);
    suspects.extend(rows::of_other_lexemes(&index, &strays));
    suspects.extend(found.into_iter().flatten());
    rank(&index, suspects)
}

/// A form that [`suspects`] too holds to be [likely](Suspect::is_likely) a mistake. Only the few
/// lexemes that are most apt to have one are audited, so this is quick but may miss some.
pub fn quick_suspect(table: &Table) -> Option<Suspect> {
    /// No lexeme is taken up once this much has been spent. A unit is one model for one form.
    const BUDGET: usize = 25_000;
    /// Finding a form's guides takes a unit for so many cells of the table.
    const CELLS_A_UNIT: usize = 16;
    let index = Index::new(table);
    let (mut auditor, mut spent) = (Auditor::new(&index), 0);
    let within_budget = |&lexeme: &Rank| {
        let has_room = spent < BUDGET;
        for (entry, _) in index.forms(lexeme) {
            spent += index.models(lexeme, entry.cell).len() + table.cells.len() / CELLS_A_UNIT;
        }
        has_room
    };
    scripts::look_alikes(&index).into_iter().next().or_else(|| {
        let mut lexemes = screen::promising_lexemes(&index).take_while(within_budget);
        lexemes.find_map(|lexeme| {
            rank(&index, auditor.lexeme(lexeme).0).into_iter().find(Suspect::is_likely)
        })
    })
}

/// Of several suspects for one form the first stays, with the greatest of their confidences.
fn rank(index: &Index, mut suspects: Vec<Suspect>) -> Vec<Suspect> {
    let form = |it: &Suspect| (it.lexeme, it.cell.map(|cell| index.column(cell)), it.form.clone());
    suspects.sort_by_cached_key(form);
    suspects.dedup_by(|later, first| {
        let is_same = form(later) == form(first);
        if is_same {
            first.confidence = first.confidence.max(later.confidence);
        }
        is_same
    });
    let mut suspects: Vec<_> =
        suspects.chunk_by(|a, b| a.lexeme == b.lexeme).flat_map(gather).collect();
    suspects.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    suspects
}

/// Makes one suspect of the forms of a lexeme that one mishap has spoilt, if they are over two.
fn gather(of_lexeme: &[Suspect]) -> Vec<Suspect> {
    let mut suspects = of_lexeme.to_vec();
    suspects.sort_by(|a, b| {
        a.reason.code().cmp(b.reason.code()).then(b.confidence.total_cmp(&a.confidence))
    });
    let alike = suspects.chunk_by(|a, b| a.reason.code() == b.reason.code());
    let gathered = alike.flat_map(|alike| match alike {
        [first, others @ ..] if others.len() > 1 && first.reason.spoils_many() => {
            vec![Suspect { others: others.to_vec(), ..first.clone() }]
        }
        _ => alike.to_vec(),
    });
    gathered.collect()
}
