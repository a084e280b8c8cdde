//! A picture as SVG, laid out here so that no Graphviz is needed.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::Picture;
use crate::layout::{Extent, Route, lay_out};
use crate::markup::html;
use crate::picture::{Arrow, LINE_COLOUR, PATH_COLOUR, Tile};

const MARGIN: f64 = 16.0;
const PADDING: f64 = 8.0;
const LINE_HEIGHT: f64 = 15.0;
const HEADING_SIZE: f64 = 13.0;
const SMALL_SIZE: f64 = 11.0;

/// All text is monospaced, as its width can then be known without the font.
const FONTS: &str = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";
const LETTER_WIDTH: f64 = 0.61;

impl Picture {
    /// The picture as one `<svg>` element. It has no style sheet, script or id, so any number can
    /// stand in a page or a notebook.
    pub fn to_svg(&self) -> String {
        fmt::from_fn(|f| write_svg(self, f)).to_string()
    }
}

/// A position or a size on the page.
#[derive(Clone, Copy, Default)]
struct Point {
    x: f64,
    y: f64,
}

/// Converts between the page's axes and the layout's.
#[derive(Clone, Copy)]
struct Axes {
    downward: bool,
}

impl Axes {
    fn extent(self, Point { x, y }: Point) -> Extent {
        if self.downward { Extent { along: y, across: x } } else { Extent { along: x, across: y } }
    }

    fn point(self, Extent { along, across }: Extent) -> Point {
        if self.downward { Point { x: across, y: along } } else { Point { x: along, y: across } }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1},{:.1}", self.x, self.y)
    }
}

fn write_svg(picture: &Picture, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (graph, axes) = (&picture.graph, Axes { downward: picture.runs_downward() });
    let layout = lay_out(&graph.map(
        |_, tile| axes.extent(tile_size(tile)),
        |_, arrow| axes.extent(text_size(&arrow.label)),
    ));
    let size = axes.point(layout.size);
    let (width, height) = ((size.x + 2.0 * MARGIN).ceil(), (size.y + 2.0 * MARGIN).ceil());
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" font-family="{FONTS}" font-size="{SMALL_SIZE}" text-anchor="middle">"#
    )?;
    writeln!(
        f,
        r#"<rect class="ground" x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" fill="white"/>"#
    )?;
    let arrows = || graph.raw_edges().iter().zip(&layout.routes);
    for (edge, route) in arrows() {
        let (heir, parent) = (edge.source().index(), edge.target().index());
        let class = if edge.weight.label.is_empty() { "edge" } else { "edge by-path" };
        writeln!(f, r#"<g class="{class}" data-heir="{heir}" data-parent="{parent}">"#)?;
        write_arrow(f, &edge.weight, route, axes)?;
        writeln!(f, "</g>")?;
    }
    for (tile, &centre) in graph.node_weights().zip(&layout.centres) {
        write_tile(f, tile, axes.point(centre))?;
    }
    writeln!(f, "</svg>")
}

fn text_size(lines: &[String]) -> Point {
    let columns = lines.iter().map(|line| line.width() + 1).max().unwrap_or(0);
    Point { x: columns as f64 * SMALL_SIZE * LETTER_WIDTH, y: lines.len() as f64 * LINE_HEIGHT }
}

fn tile_size(tile: &Tile) -> Point {
    let heading = (tile.heading().width() + 1) as f64 * HEADING_SIZE * LETTER_WIDTH;
    let details = text_size(&tile.details);
    Point { x: details.x.max(heading) + 2.0 * PADDING, y: details.y + LINE_HEIGHT + 2.0 * PADDING }
}

fn write_tile(f: &mut fmt::Formatter<'_>, tile: &Tile, centre: Point) -> fmt::Result {
    let size = tile_size(tile);
    let kind = format!("{:?}", tile.kind).to_lowercase();
    write!(f, r#"<g class="tile {kind}">"#)?;
    let paint = format!(r#"rx="6" fill="{}" stroke="{LINE_COLOUR}""#, tile.kind.fill());
    write_rectangle(f, centre, size, &paint)?;
    let top = Point { x: centre.x, y: centre.y - size.y / 2.0 + PADDING };
    let bold = format!(r##"fill="#1c2128" font-size="{HEADING_SIZE}" font-weight="bold""##);
    write_lines(f, &[tile.heading()], top, &bold)?;
    let below = Point { y: top.y + LINE_HEIGHT + 1.0, ..top };
    write_lines(f, &tile.details, below, r##"class="detail" fill="#48515c""##)?;
    writeln!(f, "</g>")
}

fn write_arrow(
    f: &mut fmt::Formatter<'_>,
    arrow: &Arrow,
    route: &Route,
    axes: Axes,
) -> fmt::Result {
    let (colour, dashes) = match arrow.label[..] {
        [] => (LINE_COLOUR, ""),
        _ => (PATH_COLOUR, r#" stroke-dasharray="5 3""#),
    };
    let [tip, next, ..] = route.points[..] else { return Ok(()) };
    write!(f, r#"<path fill="none" stroke="{colour}" stroke-width="1.2"{dashes} "#)?;
    write!(f, r#"d="M{}"#, axes.point(tip))?;
    for &[from, to] in route.points.array_windows() {
        let along = f64::midpoint(from.along, to.along);
        let [start, end] = [from, to].map(|point| axes.point(Extent { along, ..point }));
        write!(f, " C{start} {end} {}", axes.point(to))?;
    }
    let along = tip.along + 7.0_f64.copysign(next.along - tip.along);
    let [left, right] =
        [-3.5, 3.5].map(|side| axes.point(Extent { along, across: tip.across + side }));
    writeln!(f, r#""/><polygon fill="{colour}" points="{} {left} {right}"/>"#, axes.point(tip))?;

    if !arrow.label.is_empty() {
        let (centre, size) = (axes.point(route.label_centre), text_size(&arrow.label));
        write_rectangle(f, centre, size, r#"class="ground" fill="white""#)?;
        let top = Point { x: centre.x, y: centre.y - size.y / 2.0 };
        write_lines(f, &arrow.label, top, &format!(r#"fill="{colour}""#))?;
    }
    Ok(())
}

fn write_rectangle(
    f: &mut fmt::Formatter<'_>,
    centre: Point,
    size: Point,
    paint: &str,
) -> fmt::Result {
    let (x, y) = (centre.x - size.x / 2.0, centre.y - size.y / 2.0);
    write!(
        f,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" {paint}/>"#,
        size.x, size.y
    )
}

fn write_lines(
    f: &mut fmt::Formatter<'_>,
    lines: &[String],
    top: Point,
    paint: &str,
) -> fmt::Result {
    for (index, line) in lines.iter().enumerate() {
        let baseline = top.y + (index as f64 + 0.75) * LINE_HEIGHT;
        write!(
            f,
            r#"<text x="{:.1}" y="{baseline:.1}" {paint}>{}</text>"#,
            top.x,
            html::text(line)
        )?;
    }
    Ok(())
}
