//! The columns of a table with a header and several rows for each lexeme: one for each form, or
//! one for each case or tense.

use std::borrow::Cow;

use super::columns::{Columns, alike, given, holds, is_number};
use super::dependence::{dittos, has_lemmas_once, sort_others, write_out_lemmas};
use super::headless::{is_segmentation, order_of};
use super::partition::Partition;
use super::role::{is_inflectional, names_inflection};
use super::{Header, Hints, wide};
use crate::grid::{Grid, Row, SAMPLE};
use crate::likeness::{Share, mostly, resemble};
use crate::vocabulary::{Heading, Told, is_part_of_speech, is_tag, is_tag_list};
use crate::{Error, Kind, Problem, schema, tags};

/// `None` if nothing in the rows names cells, so that each row is a lexeme.
pub(super) fn find(
    original: &mut Grid,
    header: &Header,
    hints: Hints<'_>,
) -> Result<Option<(Kind, Columns)>, Error> {
    let mut grid = Cow::Borrowed(&*original);
    let Some(lemma) = lemma_column(&grid, header, hints)? else { return Ok(None) };
    if has_lemmas_once(&grid, lemma) {
        write_out_lemmas(grid.to_mut(), lemma);
    }
    let has_company = Share::of(Partition::by_column(&grid, lemma).has_company());
    let forms = form_columns(&grid, header, lemma, hints);
    let has_one_form = forms.len() < 2 && forms.iter().all(|&it| !names_cell(header, it));
    let is_demanded = hints.options.kind.is_some() || !hints.options.tags.is_empty();
    if has_company.held == 0 && !has_one_form && !is_demanded {
        return Ok(None);
    }

    let is_other = |&it: &usize| it != lemma && !forms.contains(&it);
    let mut others: Vec<usize> = (0..header.names.len()).filter(is_other).collect();
    others.retain(|&column| given(&grid, column).next().is_some());
    for &column in others.iter().rev().filter(|_| has_company.is_most()) {
        for row in dittos(&grid, column, lemma, &others) {
            grid.to_mut().copy_from_above(row, column);
        }
    }
    let (header, width) = (Some(header.clone()), header.names.len());
    let mut columns = Columns { header, lemma: Some(lemma), forms, width, ..Columns::default() };
    take_evident(&grid, &mut columns, &mut others, has_company.is_most(), hints);
    let has_evident_tags = !columns.tags.is_empty();
    if columns.forms.is_empty() && has_evident_tags {
        // No form resembles its lemma, or none is given.
        let unknown =
            others.iter().position(|&it| Heading::of(columns.name(it)) == Heading::Unknown);
        columns.forms.push(unknown.map_or(width, |at| others.remove(at)));
    }
    let is_settled = has_evident_tags && (has_one_form || is_demanded);
    let tells_apart =
        !(is_settled && others.is_empty()) && sort_others(&grid, &mut columns, &others);
    if columns.tags.is_empty() || columns.forms.is_empty() || !(is_settled || tells_apart) {
        return Ok(None);
    }
    let line = columns.header.as_ref().map_or(1, |header| header.last_line);
    if !is_settled && !is_demanded {
        match are_homonyms(&grid, &columns, has_evident_tags) {
            Some(true) => return Ok(None),
            Some(false) => {}
            None => return Err(Problem::Ambiguous(Kind::Wide, Kind::Rows).at(&grid.name, line)),
        }
    }
    if let Some(header) = columns.header.as_ref().filter(|_| !has_one_form) {
        wide::require_distinct_names(&grid, header).map_err(|it| it.at(&grid.name, line))?;
    }
    place_part_of_speech(&grid, &mut columns, has_one_form);
    if let Cow::Owned(written_out) = grid {
        *original = written_out;
    }
    Ok(Some((if has_one_form { Kind::UniMorph } else { Kind::Rows }, columns)))
}

/// Whether the rows with one lemma are homonyms, which `columns.tags` merely tell apart. `None` if
/// they may as well be one lexeme.
fn are_homonyms(grid: &Grid, columns: &Columns, has_evident_tags: bool) -> Option<bool> {
    let (lemma, first_form) = (columns.lemma?, *columns.forms.first()?);
    let heading = |column: usize| Heading::of(columns.name(column));
    let lemmas = Partition::by_column(grid, lemma);
    let rows = Share::of(lemmas.has_company());
    let most_lemmas_repeat = 2 * (rows.tried - rows.held) < lemmas.sets;
    let describe_words =
        columns.tags.iter().all(|&it| matches!(heading(it), Heading::Class | Heading::Meaning));
    let starts_with_lemma = grid.rows().all(|row| row.field(first_form) == row.field(lemma));
    let are_known = columns.tags.iter().any(|&column| holds(grid, column, is_tag));
    if heading(first_form) == Heading::Form {
        Some(false)
    } else if has_evident_tags {
        // A list of verbs may say which case each governs, and have a few homonyms.
        if rows.is_most() { Some(false) } else { (10 * rows.held < rows.tried).then_some(true) }
    } else if !most_lemmas_repeat
        || describe_words
            && (starts_with_lemma
                || columns.forms.len() == 1 && heading(first_form) == Heading::Cell)
    {
        Some(true)
    } else {
        (are_known || describe_words || !starts_with_lemma && grid.len() > 2).then_some(false)
    }
}

fn names_cell(header: &Header, column: usize) -> bool {
    Heading::of(header.name(column)) == Heading::Cell
}

/// The column so named, or else the column of words that repeats most.
fn lemma_column(grid: &Grid, header: &Header, hints: Hints<'_>) -> Result<Option<usize>, Error> {
    if let Some(named) = wide::lemma_column(grid, header, hints) {
        return Ok(Some(named));
    }
    let headings = header.headings();
    let (labels, mut candidates): (Vec<usize>, Vec<usize>) = (0..headings.len())
        .filter(|&column| given(grid, column).next().is_some() && !holds(grid, column, is_number))
        .partition(|&column| headings[column].describes() || holds(grid, column, is_tag));
    let has_forms = |column: usize| {
        let is_like =
            |row: Row<'_>| row.from(column + 1).filled().any(|it| resemble(row.field(column), it));
        Share::of(given(grid, column).map(is_like)).is_half_or_more()
    };
    if let Some(&first) =
        candidates.first().filter(|&&it| has_lemmas_once(grid, it) && has_forms(it))
    {
        return Ok(Some(first));
    }
    let mut words = alike(&grid.head(), candidates.iter().copied());
    let all_words = words.clone();
    words.retain(|&column| !is_segmentation(grid, column, &all_words));
    let is_unnamed = |&column: &usize| headings[column] != Heading::Form;
    candidates.retain(is_unnamed);
    Ok(match words[..] {
        [] => candidates.first().copied(),
        [first, ..] if has_lemmas_once(grid, first) => Some(first),
        [first, second] if words.iter().all(is_unnamed) && !labels.is_empty() => {
            let kind = order_of(grid, [first, second], &labels, hints)?;
            Some(if kind == Kind::FormFirst { second } else { first })
        }
        _ => {
            let is_full = |&it: &usize| grid.rows().all(|row| !row.field(it).is_empty());
            let full = words.iter().copied().filter(is_unnamed).filter(is_full);
            full.min_by_key(|&column| Partition::by_column(grid, column).sets)
        }
    })
}

/// The column named as that of the forms, or else all that hold forms.
fn form_columns(grid: &Grid, header: &Header, lemma: usize, hints: Hints<'_>) -> Vec<usize> {
    let headings = header.headings();
    let (mut forms, _) = wide::sort_columns(grid, header, Some(lemma), hints);
    let words = [&[lemma], &forms[..]].concat();
    forms.retain(|&column| !is_segmentation(grid, column, &words));
    let is_in_doubt = |column: usize| {
        headings[column] == Heading::Unknown
            && Told::of(header.name(column), hints.options).is_none()
    };
    forms.retain(|&column| !is_in_doubt(column) || !is_gloss(grid, column, lemma));
    let other_word = || (0..headings.len()).find(|&it| it != lemma && headings[it].is_lemma());
    let named = headings.iter().position(|&heading| heading == Heading::Form).or_else(other_word);
    let resembles_lemma = |column: usize| {
        Share::alike(given(grid, column).map(|row| (row.field(column), row.field(lemma)))).is_most()
    };
    let has_cells = forms.iter().any(|&it| names_cell(header, it) && resembles_lemma(it));
    match named {
        Some(named) if !has_cells && hints.options.forms.is_empty() => vec![named],
        _ => forms,
    }
}

/// Whether a column has one text for all of a lexeme's rows, written once or mostly unlike it.
fn is_gloss(grid: &Grid, column: usize, lemma: usize) -> bool {
    let rows: Vec<Row<'_>> = given(grid, column).collect();
    let by = |column| Partition::of(rows.iter().map(|row| row.field(column)));
    let lemmas = Partition::of(grid.rows().take(SAMPLE).map(|row| row.field(lemma)));
    !rows.is_empty()
        && mostly(lemmas.has_company())
        && by(lemma).splits_by(&by(column)) == 0
        && (by(lemma).sets == rows.len() && has_lemmas_once(grid, column)
            || !mostly(rows.iter().map(|row| resemble(row.field(lemma), row.field(column)))))
}

/// Moves from `others` to `columns` those whose use shows in the options, in their header or in
/// their values alone.
fn take_evident(
    grid: &Grid,
    columns: &mut Columns,
    others: &mut Vec<usize>,
    lemmas_repeat: bool,
    hints: Hints<'_>,
) {
    let has_named_form =
        columns.forms.iter().any(|&it| Heading::of(columns.name(it)) == Heading::Form);
    let lemma = columns.lemma.unwrap_or(0);
    // The aspect of a Russian verb is no tag, although that of a Greek form is.
    let sorts_lexemes = |column: usize| {
        let (lemmas, values) =
            (Partition::by_column(grid, lemma), Partition::by_column(grid, column));
        lemmas_repeat && values.sets > 1 && lemmas.splits_by(&values) == 0
    };
    let counts_rows = |column: usize| {
        mostly(
            given(grid, column)
                .map(|row| row.field(column))
                .map(|it| is_number(it) && !is_inflectional(it)),
        ) && !mostly(Partition::by_column(grid, column).has_company())
    };
    others.retain(|&column| {
        let name = columns.name(column);
        let (told, heading) = (Told::of(name, hints.options), Heading::of(name));
        let is_plain = matches!(heading, Heading::Unknown | Heading::Cell);
        let holds_tags = || {
            heading == Heading::Tags
                || is_plain && holds(grid, column, is_tag_list)
                || (heading == Heading::Dimension
                    && (has_named_form || lemmas_repeat)
                    && !counts_rows(column)
                    || (is_plain || heading == Heading::Dimension)
                        && holds(grid, column, names_inflection))
                    && !sorts_lexemes(column)
        };
        let gives_part_of_speech = heading == Heading::PartOfSpeech
            || (is_plain || heading == Heading::Class)
                && holds(grid, column, is_part_of_speech)
                && given(grid, column).all(|row| is_part_of_speech(row.field(column)));
        match told {
            Some(Told::Attributes) => {
                columns.attributes.push(column);
                columns.homonyms.push(column);
            }
            Some(Told::Tags) => columns.tags.push(column),
            None if gives_part_of_speech && columns.part_of_speech.is_none() => {
                columns.part_of_speech = Some(column);
            }
            None if holds_tags() => columns.tags.push(column),
            None | Some(Told::Forms) => return true,
        }
        false
    });
}

/// Among columns of one tag each, the part of speech is a tag too, as in UniMorph. Elsewhere it is
/// an attribute, as in a wide table.
fn place_part_of_speech(grid: &Grid, columns: &mut Columns, has_one_form: bool) {
    let Some(column) = columns.part_of_speech else { return };
    let is_whole_cell = |&it: &usize| Heading::of(columns.name(it)) == Heading::Tags;
    let is_in_tags = given(grid, column).any(|row| {
        let tags =
            columns.tags.iter().flat_map(|&it| tags::folded(&tags::of_header(row.field(it))));
        schema::part_of_speech(&tags.collect::<Vec<_>>()).is_some()
    });
    let is_tag = has_one_form && !is_in_tags && !columns.tags.iter().any(is_whole_cell);
    let list = if is_tag { &mut columns.tags } else { &mut columns.attributes };
    list.push(column);
    list.sort_unstable();
}
