//! A table of a document.

use super::Text;

/// About how many letters fit across a printed page.
pub(super) const PAGE_WIDTH: usize = 100;

/// The space between two columns, in letters.
pub(super) const GUTTER: usize = 3;

/// Pale enough for black text, and each unlike the next.
const COLOURS: [u32; 10] = [
    0xcfe3f5, 0xfde0b8, 0xd3ecc8, 0xf6d0dc, 0xe0d5f2, 0xf7f3b0, 0xbfe9e4, 0xdedede, 0xe8d3bf,
    0xffc9b9,
];

/// Rows of one length, under a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Headings above the header, each with the number of columns that it spans, if there are any.
    pub spanners: Vec<(Text, usize)>,
    /// The heading of each column, if they have any.
    pub header: Vec<Text>,
    /// How many fields at the start of each row are labels.
    pub labels: usize,
    /// The rows.
    pub rows: Vec<Vec<Field>>,
}

/// What stands in one column of one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// Its content.
    pub text: Text,
    /// Its background.
    pub shade: Option<Shade>,
}

/// What the background of a field shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shade {
    /// That it belongs with the others of this number. Markdown has bold type for all numbers.
    Group(usize),
    /// A quantity from 0 to 1. Markdown does not show it.
    Depth(f64),
}

impl Table {
    /// A table without shades, whose rows have no labels.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<Text>>) -> Self {
        Self {
            header: header.iter().map(|&heading| heading.into()).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().map(Field::new).collect()).collect(),
            ..Self::default()
        }
    }

    /// The greatest `measure` in each column.
    pub(super) fn widths(&self, measure: fn(&Text) -> usize) -> Vec<usize> {
        let widest = |column: usize| {
            let fields = self.rows.iter().filter_map(|row| row.get(column));
            let texts = fields.map(|field| &field.text).chain(self.header.get(column));
            texts.map(measure).max().unwrap_or(0)
        };
        (0..self.rows.first().map_or(self.header.len(), Vec::len)).map(widest).collect()
    }

    /// Its width in print, if nothing is wrapped.
    pub(super) fn width(&self) -> usize {
        let mut columns = self.widths(Text::width).into_iter().map(|width| width + GUTTER);
        let spanned = |(heading, span): &(Text, usize)| {
            columns.by_ref().take(*span).sum::<usize>().max(heading.width() + GUTTER)
        };
        self.spanners.iter().map(spanned).sum::<usize>() + columns.sum::<usize>()
    }
}

impl Field {
    /// A field with no shade.
    pub fn new(text: Text) -> Self {
        Self { text, shade: None }
    }
}

impl Shade {
    /// As `0xRRGGBB`.
    pub(super) fn colour(self) -> u32 {
        match self {
            Self::Group(number) => {
                // Each round of the colours is darker, so that thirty groups all differ.
                let round = (number / COLOURS.len() % 3) as u32;
                COLOURS[number % COLOURS.len()] - round * 0x1c1c1c
            }
            Self::Depth(depth) => {
                let towards =
                    |deepest: f64| (255.0 - depth.clamp(0.0, 1.0) * (255.0 - deepest)) as u8;
                u32::from_be_bytes([0, towards(120.0), towards(170.0), towards(220.0)])
            }
        }
    }
}
