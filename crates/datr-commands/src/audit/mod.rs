//! The forms of a table that are probably mistakes.

mod report;

use datr_eval::Theory;
use datr_inflect::audit;
use datr_inflect::audit::Suspect;
use datr_lexicon::Lexicon;
use datr_table::{Options, Place, Table};

pub use self::report::Format;
pub use crate::remarks::audit::{Depth, Remark};
use crate::{Error, Inputs, Loader, Message, WithMessages, inflect};

/// With fewer lexemes than this, a table can hardly tell a slip from a class.
const FEW_LEXEMES: usize = 10;

/// What an audit found.
#[derive(Debug)]
pub struct Findings {
    /// The most doubtful first.
    pub suspects: Vec<Suspect>,
    files: Vec<String>,
}

impl Findings {
    /// The name of the file or sheet that `suspect` is in. Its line is in its place.
    pub fn file(&self, suspect: &Suspect) -> &str {
        self.files.get(suspect.place.input as usize).map_or("", String::as_str)
    }
}

/// Audits `inputs`: tables, or one theory. `loader` reads the files that it loads.
pub fn run(
    mut inputs: Inputs,
    depth: Depth,
    loader: &Loader,
) -> Result<WithMessages<Findings>, Error> {
    match loader.take_theory(&mut inputs)? {
        Some(theory) => of_theory(&theory, &inputs.options, depth),
        None => Ok(of_table(inflect::examples(inputs, loader)?, depth)),
    }
}

/// Audits the shown answers of `theory`. The place of each is that of its node.
pub fn of_theory(
    theory: &Theory,
    options: &Options,
    depth: Depth,
) -> Result<WithMessages<Findings>, Error> {
    let table = inflect::examples_of(theory, options)?.map(|table| placed_in(theory, table));
    Ok(of_table(table, depth))
}

/// A note that an audit of `table` would find something, if a quick look shows that it would.
pub(crate) fn hint(table: &Table) -> Option<Message> {
    let Suspect { place, form, .. } = audit::quick_suspect(table)?;
    Some(Message::Audit(Remark::WorthAuditing { place: table.describe(place), form }))
}

fn of_table(read: WithMessages<Table>, depth: Depth) -> WithMessages<Findings> {
    let WithMessages { value: table, mut messages } = read;
    let mut suspects = audit::suspects(&table);
    let likely = suspects.partition_point(Suspect::is_likely);
    messages.push(Message::Audit(Remark::Audited {
        likely,
        others: suspects.len() - likely,
        depth,
    }));
    if table.lexemes.len() < FEW_LEXEMES {
        messages.push(Message::Audit(Remark::FewLexemes(table.lexemes.len())));
    }
    if depth == Depth::Likely {
        suspects.truncate(likely);
    }
    WithMessages { value: Findings { suspects, files: table.inputs }, messages }
}

/// `table`, which `theory` gave, with the places of the theory's nodes.
fn placed_in(theory: &Theory, mut table: Table) -> Table {
    let (identities, sources) = (Lexicon::new(theory).correspond(&table).lexemes, theory.sources());
    for (lexeme, identity) in table.lexemes.iter_mut().zip(identities) {
        let location = identity.nearest().and_then(|node| theory.node_location(node));
        let place = location.map_or(Place { input: 0, line: 1 }, |location| Place {
            input: sources.iter().take_while(|(file, _)| *file != location.file).count() as u32,
            line: sources[location.file].line_at(location.span.start) as u32,
        });
        lexeme.entries.iter_mut().for_each(|entry| entry.place = place);
    }
    table.inputs = sources.iter().map(|(_, source)| source.name().to_owned()).collect();
    table
}
