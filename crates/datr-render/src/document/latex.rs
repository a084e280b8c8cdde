//! A document as LaTeX.

use super::table::{GUTTER, PAGE_WIDTH};
use super::text::Style;
use super::{Block, Field, Table, Text};
use crate::markup::latex;

const PREAMBLE: [&str; 5] = [
    r"\usepackage{array,booktabs,longtable,parskip}",
    r"\usepackage[table]{xcolor}",
    r"\setcounter{secnumdepth}{0}",
    r"\setlength{\emergencystretch}{3em}\widowpenalty=10000 \clubpenalty=10000",
    // English patterns would break other languages' words in the wrong places.
    r"\hyphenpenalty=10000",
];

/// A table with more rows may go on over the page.
const MOST_ROWS_KEPT_TOGETHER: usize = 16;

/// A size of type, with how many letters then fit across the page and between two columns.
struct Size {
    command: &'static str,
    room: usize,
    gutter: usize,
}

const SIZES: [Size; 3] = [
    Size { command: r"\small", room: PAGE_WIDTH, gutter: GUTTER },
    Size {
        command: r"\footnotesize\setlength{\tabcolsep}{3pt}",
        room: PAGE_WIDTH * 10 / 9,
        gutter: 1,
    },
    Size {
        command: r"\scriptsize\setlength{\tabcolsep}{2pt}",
        room: PAGE_WIDTH * 10 / 8,
        gutter: 1,
    },
];

pub(super) fn file(title: &str, body: &str) -> String {
    let title = latex::typeset(title);
    latex::document(&PREAMBLE, &format!("{{\\LARGE\\bfseries {title}\\par}}\\medskip\n\n{body}"))
}

pub(super) fn block(block: &Block) -> String {
    let lines = match block {
        Block::Heading(depth, heading) => {
            format!("\\{}section*{{{}}}", "sub".repeat(depth.clamp(&1, &3) - 1), text(heading))
        }
        // A paragraph mostly introduces a table, and should stay on its page.
        Block::Paragraph(paragraph) => text(paragraph) + r"\par\nopagebreak",
        Block::List(items) if items.is_empty() => String::new(),
        Block::List(items) => {
            let items: String = items.iter().map(|it| format!("\\item {}\n", text(it))).collect();
            format!("\\begin{{itemize}}\\setlength{{\\parskip}}{{0pt}}\n{items}\\end{{itemize}}")
        }
        Block::Table(it) => table(it),
    };
    lines + "\n\n"
}

fn text(text: &Text) -> String {
    let span = |(style, text): &(Style, String)| match style {
        Style::Plain => latex::typeset(text),
        Style::Word => latex::isolated(text),
        Style::Notation => text.split(' ').map(latex::isolated).collect::<Vec<_>>().join(" "),
        Style::Italic => format!("\\textit{{{}}}", latex::typeset(text)),
        Style::SmallCapitals => format!("\\textsc{{{}}}", latex::isolated(text)),
    };
    text.0.iter().map(span).collect()
}

fn table(table: &Table) -> String {
    let (size, columns) = columns(table);
    let mut head = format!("\\toprule\n{}", spanners(table));
    if !table.header.is_empty() {
        head += &(row(table.header.iter().map(text)) + "\\midrule\n");
    }
    let rows: String = table.rows.iter().map(|fields| row(fields.iter().map(field))).collect();
    if table.rows.len() <= MOST_ROWS_KEPT_TOGETHER {
        format!(
            "{{{size}\n\\begin{{tabular}}{{{columns}}}\n{head}{rows}\\bottomrule\n\
             \\end{{tabular}}\\par}}\\smallskip"
        )
    } else {
        // An unprinted row of the widest fields aligns the header on the first run.
        let widest = |column: usize| {
            let texts = table.rows.iter().filter_map(|row| Some(&row.get(column)?.text));
            texts.max_by_key(|it| it.width()).map(text).unwrap_or_default()
        };
        let widest = Vec::from_iter((0..table.rows[0].len()).map(widest)).join(" & ");
        format!(
            "{{{size}\n\\begin{{longtable}}[l]{{{columns}}}\n{widest} \\kill\n\
             {head}\\endhead\n{rows}\\bottomrule\n\\end{{longtable}}}}"
        )
    }
}

/// The size of type and the kinds of column with which `table` fits the page. The widest columns
/// are wrapped, and the type is made smaller only if that is not enough.
fn columns(table: &Table) -> (&'static str, String) {
    let (natural, mut least) = (table.widths(Text::width), table.widths(Text::least_width));
    for (least, &full) in least.iter_mut().zip(&natural).take(table.labels) {
        *least = full.min(PAGE_WIDTH / 4).max(*least);
    }
    let capped =
        |cap| natural.iter().zip(&least).map(move |(&full, &least)| full.min(cap).max(least));
    let fits = |size: &Size, cap: usize| {
        capped(cap).map(|width| width + size.gutter).sum::<usize>() <= size.room
    };
    let size = SIZES.iter().find(|size| fits(size, 0)).unwrap_or(&SIZES[2]);
    let cap = (0..=size.room).rfind(|&cap| fits(size, cap)).unwrap_or(0);
    let column = |(width, &full): (usize, &usize)| match width < full {
        true => {
            let share = width as f64 / size.room as f64;
            format!(">{{\\raggedright\\arraybackslash}}p{{{share:.2}\\linewidth}}")
        }
        false => "l".to_owned(),
    };
    (size.command, capped(cap).zip(&natural).map(column).collect())
}

fn spanners(table: &Table) -> String {
    if table.spanners.is_empty() {
        return String::new();
    }
    let spanner = |(it, span): &(Text, _)| format!("\\multicolumn{{{span}}}{{l}}{{{}}}", text(it));
    let (mut lines, mut end) = (row(table.spanners.iter().map(spanner)), 0);
    for (heading, span) in &table.spanners {
        if !heading.is_empty() && !table.header.is_empty() {
            lines += &format!("\\cmidrule(lr){{{}-{}}}", end + 1, end + span);
        }
        end += span;
    }
    lines + "\n"
}

/// The braces keep a row that starts with a bracket from being read as a rule's argument.
fn row(fields: impl Iterator<Item = String>) -> String {
    let fields = fields.collect::<Vec<_>>().join(" & ");
    format!("{}{fields} \\\\\n", if fields.starts_with('(') { "{}" } else { "" })
}

fn field(field: &Field) -> String {
    let shade = field.shade.map(|shade| format!("\\cellcolor[HTML]{{{:06X}}}", shade.colour()));
    shade.unwrap_or_default() + &text(&field.text)
}
