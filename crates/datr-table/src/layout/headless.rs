//! The columns of a table without a header: lemma, form and tags in some order, or pairs.

use super::Hints;
use super::columns::{Columns, alike, given, holds, is_number};
use super::dependence::{has_lemmas_once, sort_others, write_out_lemmas};
use super::left_out::leave_out;
use super::partition::Partition;
use super::verdict::is_known;
use crate::grid::{Grid, Row, SAMPLE, margin, usual_width};
use crate::likeness::{Share, is_given, mostly, resemble, share_stem};
use crate::vocabulary::{is_part_of_speech, is_tag, is_tag_list, names_cell};
use crate::{Error, Kind, Notice, Problem, Remark};

pub(super) fn find(
    grid: &mut Grid,
    hints: Hints<'_>,
    notices: &mut Vec<Notice>,
) -> Result<(Kind, Columns), Error> {
    let head = grid.head();
    let (mut left, width) = (margin(&head), usual_width(&head));
    let first_full = head.iter().find(|row| row.width() >= width).map_or(1, |row| row.line);
    let wants_tags = hints.demand(Kind::UniMorph) || hints.demand(Kind::FormFirst);
    let has_two_columns = width <= left + 2;
    if hints.demand(Kind::Pairs) || has_two_columns && !wants_tags && !lacks_forms(grid, left) {
        if let [first, second, ..] = head[..]
            && first.is_lone()
            && second.line == first_full
            && second.line > first.line + 1
        {
            leave_out(grid, |row| row.line < first_full, Remark::Title, notices);
        }
        if hints.options.kind.is_none() {
            notices.extend(check_first_pair(grid)?);
        }
        return Ok((Kind::Pairs, Columns::pairs(None, left)));
    }
    let is_title = |row: Row<'_>| row.line < first_full && !row.filled().any(is_tag_list);
    leave_out(grid, is_title, Remark::Title, notices);
    if has_two_columns && lacks_forms(grid, left) {
        return Ok((Kind::UniMorph, in_order(Kind::UniMorph, [left, left + 2], vec![left + 1])));
    }

    left += usize::from(width > left + 3 && grid.rows().all(|row| is_number(row.field(left))));
    let evident = tag_columns(grid, left, width);
    let tags = evident.or_else(|| wants_tags.then(|| vec![left + 2])).unwrap_or_default();
    let mut others: Vec<usize> =
        (left..width.max(left + 3)).filter(|it| !tags.contains(it)).collect();
    let mut words = alike(&grid.head(), others.iter().copied());
    let all_words = words.clone();
    words.retain(|&column| !is_segmentation(grid, column, &all_words));
    let words = match words[..] {
        [first, second] => [first, second],
        // Of more than two unlike columns before the tags, any two could be meant.
        [] | [_] if tags.first().is_some_and(|&first| first <= left + 2) => [others[0], others[1]],
        _ if wants_tags => [others[0], others[1]],
        _ => return Err(nothing_names_cells(grid)),
    };
    others.retain(|column| !words.contains(column));
    let is_one_lemma_a_paradigm = has_lemmas_once(grid, words[0]);
    let labels = if tags.is_empty() { &others } else { &tags };
    let kind = match is_one_lemma_a_paradigm && !hints.demand(Kind::FormFirst) {
        true => Kind::UniMorph,
        false => order_of(grid, words, labels, hints)?,
    };
    if is_one_lemma_a_paradigm && kind == Kind::UniMorph {
        write_out_lemmas(grid, words[0]);
    }
    let has_evident_tags = !tags.is_empty();
    let mut columns = in_order(kind, words, tags);
    columns.width = columns.width.max(width);
    columns.part_of_speech = others.iter().copied().find(|&it| holds(grid, it, is_part_of_speech));
    others.retain(|&column| Some(column) != columns.part_of_speech);
    let tells_apart = !others.is_empty() && sort_others(grid, &mut columns, &others);
    if has_evident_tags || tells_apart {
        Ok((kind, columns))
    } else {
        Err(nothing_names_cells(grid))
    }
}

pub(super) fn in_order(kind: Kind, [first, second]: [usize; 2], tags: Vec<usize>) -> Columns {
    let (lemma, form) = if kind == Kind::FormFirst { (second, first) } else { (first, second) };
    let width = tags.iter().copied().fold(second, usize::max) + 1;
    Columns { lemma: Some(lemma), forms: vec![form], tags, width, ..Columns::default() }
}

/// Which of two columns of words holds the lemmas: the one whose words recur with other words and
/// other tags. Where neither does, it is the first, as in UniMorph.
pub(super) fn order_of(
    grid: &Grid,
    [first, second]: [usize; 2],
    tags: &[usize],
    hints: Hints<'_>,
) -> Result<Kind, Error> {
    if let Some(kind) = hints.options.kind {
        return Ok(kind);
    }
    let pairs = || grid.rows().map(|row| (row.field(first), row.field(second)));
    let survey = |rows: usize| {
        let by = |column| Partition::of(grid.rows().take(rows).map(|row| row.field(column)));
        let cells = tags.iter().map(|&column| by(column)).reduce(|a, b| a.and(&b));
        let (firsts, seconds) = (by(first), by(second));
        let recurrences = |words: &Partition, others: &Partition| {
            words.splits_by(others).min(cells.as_ref().map_or(0, |cells| words.splits_by(cells)))
        };
        let recurring = [recurrences(&firsts, &seconds), recurrences(&seconds, &firsts)];
        (recurring, seconds.sets, cells.map_or(0, |cells| cells.sets))
    };
    let ([of_first, of_second], ..) = survey(SAMPLE);
    let alike = Share::alike(pairs().take(SAMPLE));
    // Suppletive forms are unlike their lemmas, so there only the lemmas' recurring can tell.
    let only_second_recurs = alike.held > 0 && of_first == 0 && of_second > 1;
    if of_first > 2 * of_second || !(alike.is_half_or_more() || only_second_recurs) {
        return Ok(Kind::UniMorph);
    }
    let ([of_first, of_second], seconds, cells) = survey(usize::MAX);
    let lengths =
        pairs().filter(|it| is_given(it.1)).map(|(a, b)| [a, b].map(|it| it.chars().count()));
    let second_is_shorter = Share::of(lengths.filter(|[a, b]| a != b).map(|[a, b]| b < a));
    let second_recurs = of_second > 2 * of_first;
    let recurs_widely = second_recurs && 4 * of_second >= seconds;
    // Some cells have forms that are shorter than the lemma, but hardly all of several cells.
    let is_always_shorter = cells > 2 && 10 * second_is_shorter.held > 9 * second_is_shorter.tried;
    if recurs_widely && of_second > 1
        || second_recurs && second_is_shorter.is_most() && (recurs_widely || is_always_shorter)
    {
        Ok(Kind::FormFirst)
    } else if recurs_widely || is_always_shorter && of_first <= of_second {
        Err(Problem::Ambiguous(Kind::UniMorph, Kind::FormFirst).at(&grid.name, grid.row(0).line))
    } else {
        Ok(Kind::UniMorph)
    }
}

/// Whether a column is an earlier one of `words` cut into morphs, as `ev|ler` is.
pub(super) fn is_segmentation(grid: &Grid, column: usize, words: &[usize]) -> bool {
    let is_cut = |c| "|-+=".contains(c);
    let cuts = |row: Row<'_>, word: usize| {
        let (field, word) = (row.field(column), row.field(word));
        field != word && field.chars().filter(|&c| !is_cut(c)).eq(word.chars())
    };
    let marked = given(grid, column).filter(|row| row.field(column).contains(is_cut));
    let marked: Vec<Row<'_>> = marked.collect();
    words.iter().filter(|&&word| word < column).count() >= 2
        && mostly(marked.iter().map(|&row| {
            row.field(column).contains('|') && words.len() == 3
                || words.iter().any(|&it| cuts(row, it))
        }))
        && 4 * marked.len() >= given(grid, column).count()
}

/// The columns whose tags are known, or are lists like UniMorph's. Two must be left for words.
fn tag_columns(grid: &Grid, left: usize, width: usize) -> Option<Vec<usize>> {
    let holds_tags = |&column: &usize| {
        let fields = given(grid, column).map(|row| row.field(column));
        match column - left {
            1 | 2 if width == left + 3 => Share::of(fields.map(names_cell)).is_half_or_more(),
            _ => mostly(fields.map(is_tag)),
        }
    };
    let holds_own_tags =
        |&column: &usize| mostly(grid.head().iter().map(|&row| has_own_tags(row, column, left)));
    let preferred = || [left + 2, left + 1].into_iter().chain(left + 3..width).chain([left]);
    let mut tags: Vec<usize> =
        preferred().filter(holds_tags).take(width.saturating_sub(left + 2)).collect();
    tags.sort_unstable();
    Some(tags)
        .filter(|tags| !tags.is_empty())
        .or_else(|| Some(vec![preferred().find(holds_own_tags)?]))
}

/// Whether `column` holds tags that we do not know, rather than variants or a gloss.
fn has_own_tags(row: Row<'_>, column: usize, left: usize) -> bool {
    let field = row.field(column);
    let first = field.split([';', '|']).next().unwrap_or(field);
    field.contains([';', '|', '='])
        && !field.contains(' ')
        && (is_part_of_speech(first) || field.contains('=') || !resemble(field, row.field(left)))
}

/// Whether the second of two columns holds tags, as in the files that shared tasks give out.
fn lacks_forms(grid: &Grid, left: usize) -> bool {
    let is_cell =
        |field: &str| is_tag_list(field) || is_tag(field) && !field.contains(char::is_lowercase);
    let are_alike =
        Share::alike(given(grid, left + 1).map(|it| (it.field(left), it.field(left + 1))));
    holds(grid, left + 1, is_tag_list)
        || !are_alike.is_most()
            && (holds(grid, left + 1, is_cell)
                || holds(grid, left + 1, is_tag)
                    && mostly(Partition::by_column(grid, left + 1).has_company()))
}

/// Two unrelated words above a list of pairs may be a header in another language, or suppletion.
fn check_first_pair(grid: &Grid) -> Result<Option<Notice>, Error> {
    let head = grid.head();
    let pairs: Vec<Row<'_>> = head.into_iter().filter(|row| !row.is_lone()).collect();
    let Some((&first, rest)) = pairs.split_first() else { return Ok(None) };
    let is_regular =
        |row: Row<'_>| row.filled().zip(row.filled().skip(1)).all(|(a, b)| share_stem(a, b));
    let is_capitalised = |row: Row<'_>| row.filled().all(|it| it.starts_with(char::is_uppercase));
    if is_regular(first) || rest.len() < 2 {
        return Ok(None);
    }
    let regular = Share::of(rest.iter().map(|&row| is_regular(row)));
    if is_capitalised(first) && !rest.iter().any(|&row| is_capitalised(row))
        || regular.is_most() && first.filled().last().is_some_and(is_known)
    {
        return Err(Problem::Ambiguous(Kind::Wide, Kind::Pairs).at(&grid.name, first.line));
    }
    let remark = Remark::OddFirstPair(first.text());
    Ok((regular.held == regular.tried).then(|| remark.at(&grid.name, first.line)))
}

fn nothing_names_cells(grid: &Grid) -> Error {
    let is_ragged = grid.rows().any(|row| row.fields.len() != grid.row(0).fields.len());
    (if is_ragged { Problem::Ragged } else { Problem::Unnamed }).at(&grid.name, grid.row(0).line)
}
