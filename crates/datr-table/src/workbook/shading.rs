//! Adding to the styles of an xlsx file a shaded twin of each one that a marked cell has.

use std::ops::Range;

use indexmap::IndexSet;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use super::archive::Result;
use super::changes::SHADE;

/// The styles of a workbook, and the twins that they are to get.
pub(super) struct Shading {
    xml: String,
    fills: List,
    styles: List,
    twinned: IndexSet<usize>,
}

/// An element whose children are referred to by their positions.
struct List {
    whole: Range<usize>,
    name: String,
    children: Vec<Range<usize>>,
}

impl Shading {
    /// `xml` is the workbook's part with styles.
    pub(super) fn new(xml: String) -> Result<Self> {
        let (fills, styles) = (List::find(&xml, "fills")?, List::find(&xml, "cellXfs")?);
        if fills.whole.end > styles.whole.start || styles.children.is_empty() {
            return Err("the styles are out of order".into());
        }
        Ok(Self { xml, fills, styles, twinned: IndexSet::new() })
    }

    /// The number of the style that is `style` but shaded. A cell without one has the first.
    pub(super) fn twin(&mut self, style: Option<usize>) -> usize {
        let known = self.styles.children.len();
        known + self.twinned.insert_full(style.filter(|&it| it < known).unwrap_or(0)).0
    }

    /// The part with the twins added.
    pub(super) fn finish(self) -> Result<String> {
        let Self { xml, fills, styles, twinned } = &self;
        let prefix = fills.name.trim_end_matches("fills");
        let fill = |pattern, colour: &str| {
            let pattern = format!(r#"<{prefix}patternFill patternType="{pattern}">{colour}"#);
            format!("<{prefix}fill>{pattern}</{prefix}patternFill></{prefix}fill>")
        };
        // Excel has its own meaning for the first two fills, whatever they say.
        let mut new_fills = vec![fill("none", ""), fill("gray125", "")];
        new_fills.drain(..fills.children.len().min(2));
        let shade = fills.children.len() + new_fills.len();
        new_fills.push(fill("solid", &format!(r#"<{prefix}fgColor rgb="FF{SHADE:06X}"/>"#)));
        let twins =
            twinned.iter().map(|&style| with_fill(&xml[styles.children[style].clone()], shade));
        Ok([
            &xml[..fills.whole.start],
            &fills.extended(xml, &new_fills),
            &xml[fills.whole.end..styles.whole.start],
            &styles.extended(xml, &twins.collect::<Result<Vec<_>>>()?),
            &xml[styles.whole.end..],
        ]
        .concat())
    }
}

impl List {
    fn find(xml: &str, local_name: &str) -> Result<Self> {
        let (mut reader, mut list) = (Reader::from_str(xml), None);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event()?;
            if let (Event::Start(child), Some(_)) = (&event, &list) {
                reader.read_to_end(child.name())?;
            }
            let span = start..reader.buffer_position() as usize;
            list = match (event, list) {
                (Event::Eof, _) => return Err(format!("the styles have no {local_name}").into()),
                (Event::Start(found), None) if found.local_name().into_inner() == local_name => {
                    let name = found.name().into_inner().to_owned();
                    Some(Self { whole: span, name, children: Vec::new() })
                }
                (Event::Start(_) | Event::Empty(_), Some(mut list)) => {
                    list.children.push(span);
                    Some(list)
                }
                (Event::End(_), Some(list)) => {
                    return Ok(Self { whole: list.whole.start..span.end, ..list });
                }
                (_, list) => list,
            };
        }
    }

    fn extended(&self, xml: &str, more: &[String]) -> String {
        let (name, count) = (&self.name, self.children.len() + more.len());
        let children: String = self.children.iter().map(|child| &xml[child.clone()]).collect();
        format!(r#"<{name} count="{count}">{children}{}</{name}>"#, more.concat())
    }
}

/// The element `style` with the fill of this number.
fn with_fill(style: &str, fill: usize) -> Result<String> {
    let mut reader = Reader::from_str(style);
    let event = reader.read_event()?;
    let (Event::Start(old) | Event::Empty(old)) = &event else { return Err("no style".into()) };
    let changed = [("fillId", &*fill.to_string()), ("applyFill", "1")];
    let mut new = BytesStart::new(old.name().into_inner());
    let kept = old.attributes().flatten();
    new.extend_attributes(kept.filter(|it| changed.iter().all(|new| new.0 != it.key.into_inner())));
    new.extend_attributes(changed);
    let mut writer = Writer::new(Vec::new());
    let is_empty = matches!(event, Event::Empty(_));
    writer.write_event(if is_empty { Event::Empty(new) } else { Event::Start(new) })?;
    Ok(String::from_utf8(writer.into_inner())? + &style[reader.buffer_position() as usize..])
}
