//! The layout of directives.

use super::filler::{Filler, INDENT, WIDTH, name_width, path_width};
use crate::{Comment, Descriptor, Directive, Name, Path, Range};

pub(super) fn write(out: &mut String, directive: &Directive, comments: &[Comment]) {
    out.push('#');
    out.push_str(directive.keyword());
    let mut list = List { filler: Filler::new(out, comments, INDENT), is_broken: false };
    match directive {
        Directive::Vars(variables, range) => {
            list.fill(variables);
            if let Some(range) = range {
                list.filler.out.push(':');
                list.range(range);
            }
        }
        Directive::Show(paths) => list.paths(paths),
        Directive::ShowIf { path, value, shown } => {
            list.filler.separate(path.span.start, 0);
            list.filler.path(path);
            list.filler.out.push_str(" =");
            list.members(value, "'-'");
            list.filler.out.push(':');
            list.paths(shown);
        }
        Directive::Hide(nodes) => list.names(nodes, Filler::node),
        Directive::Load(files) | Directive::Include(files) => list.names(files, Filler::atom),
        Directive::Uses(names) | Directive::Atom(names) | Directive::Node(names) => {
            list.fill(names)
        }
        Directive::Query(queries) => {
            list.break_unless_short(queries.iter().map(|(n, p)| name_width(n) + path_width(p)));
            for (node, path) in queries {
                list.separate(path.span.start);
                list.filler.query(node, path);
            }
        }
        Directive::Ignored { arguments, .. } => list.filler.out.push_str(arguments),
        Directive::Reset => {}
    }
    // On a line of its own, the full stop stays out of the diff when the list grows.
    list.separate_stop();
    out.push('.');
}

struct List<'a> {
    filler: Filler<'a>,
    /// Whether each element takes a line.
    is_broken: bool,
}

impl<'a> List<'a> {
    fn paths(&mut self, paths: &[Path]) {
        self.break_unless_short(paths.iter().map(path_width));
        for path in paths {
            self.separate(path.span.start);
            self.filler.path(path);
        }
    }

    fn names(&mut self, names: &[Name], write: fn(&mut Filler<'a>, &Name)) {
        self.break_unless_short(names.iter().map(name_width));
        for name in names {
            self.separate(name.span.start);
            write(&mut self.filler, name);
        }
    }

    fn fill(&mut self, names: &[Name]) {
        for name in names {
            self.filler.separate(name.span.start, name_width(name));
            self.filler.node(name);
        }
    }

    fn range(&mut self, Range { included, excluded }: &Range) {
        const DOUBLED: &str = "- -";
        self.members(included, DOUBLED);
        if let Some((first, others)) = excluded.split_at_checked(1) {
            self.filler.out.push_str(" -");
            // Dashes pair from the left, so a doubled one here would take the minus sign with it.
            self.members(first, "'-'");
            self.members(others, DOUBLED);
        }
    }

    /// `dash` is how the atom `-` is written.
    fn members(&mut self, members: &[Descriptor], dash: &str) {
        for member in members {
            let (Descriptor::Atom(name) | Descriptor::Variable(name)) = member else { continue };
            if name.text == "-" {
                self.filler.separate(name.span.start, dash.len());
                self.filler.out.push_str(dash);
            } else {
                self.filler.separate(name.span.start, name_width(name));
                self.filler.descriptor(member);
            }
        }
    }

    fn break_unless_short(&mut self, widths: impl Iterator<Item = usize>) {
        let start = self.filler.out.rsplit('\n').next().map_or(0, |line| line.chars().count());
        let width: usize = widths.take(WIDTH).map(|width| width + 1).sum();
        self.is_broken = start + width >= WIDTH;
    }

    fn separate(&mut self, offset: u32) {
        if !self.is_broken {
            self.filler.separate(offset, 0);
        } else if !self.filler.flush_comments(offset) {
            self.filler.new_line();
        }
    }

    fn separate_stop(&mut self) {
        if !self.filler.flush_comments(u32::MAX) && self.is_broken {
            self.filler.new_line();
        }
    }
}
