//! Directives.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, value, verify};
use nom::sequence::preceded;

use super::combinators::{Outcome, Rule, before, expect, fail, many, token, token_if};
use super::descriptor::{A_PATH, path, require_left};
use super::name::{Class, name};
use super::problem::Problem;
use super::sentence::{full_stop, head};
use super::tokens::Tokens;
use crate::ast::{Descriptor, Directive, Name, Path, Range, Spelling};
use crate::flat::path_tree;
use crate::lexer::TokenKind;
use crate::source::Span;

/// Other implementations' directives for tracing, printing and encodings, which change no answer.
const HARMLESS: [&str; 15] = [
    "spy",
    "nospy",
    "trace",
    "notrace",
    "debug",
    "nodebug",
    "dump",
    "list",
    "listing",
    "verbose",
    "quiet",
    "utf-8",
    "utf8",
    "tracemode",
    "us-ascii",
];

/// `directive = "#" KEYWORD arguments "."`
pub(super) fn directive<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Directive> {
    let (rest, keyword) = keyword(input)?;
    let head = input.span().to(rest.previous());
    let (rest, directive) = match keyword {
        "vars" => vars(rest),
        "show" => many(left).map(Directive::Show).parse(rest),
        "showif" => show_if(rest),
        "hide" => listed(node_as_written).map(Directive::Hide).parse(rest),
        "reset" => Ok((rest, Directive::Reset)),
        "load" => listed(atom).map(Directive::Load).parse(rest),
        "include" => listed(atom).map(Directive::Include).parse(rest),
        "uses" => listed(node_as_written).map(Directive::Uses).parse(rest),
        "atom" => listed(node_as_written).map(Directive::Atom).parse(rest),
        "node" => listed(node_as_written).map(Directive::Node).parse(rest),
        "query" => many(query).map(Directive::Query).parse(rest),
        _ if HARMLESS.contains(&keyword) => ignored(rest, keyword, head),
        _ => fail(rest, Problem::UnknownDirective(head, keyword.to_owned())),
    }?;
    let (rest, _) = (not_next_item, full_stop).parse(rest)?;
    Ok((rest, directive))
}

/// `"#" KEYWORD`, with or without a space.
fn keyword<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, &'t str> {
    let (rest, _) = token_if(|at| at.at_name_with(b'#')).parse(input)?;
    match &input.written()[1..] {
        "" => value(rest.written(), expect(token(TokenKind::Name), "the name of a directive"))
            .parse(rest),
        joined => Ok((rest, joined)),
    }
}

/// `VARIABLE { VARIABLE } [ ":" members [ "-" members ] ]`
fn vars<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Directive> {
    let variables = verify(many(variable), |all: &Vec<Name>| !all.is_empty());
    let colon = expect(token(TokenKind::Colon), "`:` before the variable's range");
    let range = (many(member), many(preceded(dash, many(member)))).map(
        |(included, excluded): (_, Vec<Vec<_>>)| Range { included, excluded: excluded.concat() },
    );
    let range = opt(preceded((not(token(TokenKind::Stop)), colon), range));
    (expect(variables, "a variable such as `$case`"), range)
        .map(|(variables, range)| Directive::Vars(variables, range))
        .parse(input)
}

/// `"-" "-" | VARIABLE | ATOM`, where two dashes are the atom.
fn member<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Descriptor> {
    let dashes = (dash, dash).map(|(a, b)| Name { span: a.to(b), ..Name::atom("-") });
    let atom = alt((dashes, preceded(not(dash), atom)));
    preceded(not_next_item, alt((variable.map(Descriptor::Variable), atom.map(Descriptor::Atom))))
        .parse(input)
}

fn dash<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Span> {
    value(input.span(), token_if(|at| at.written() == "-")).parse(input)
}

fn variable<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Name> {
    preceded(before(|at| at.at_name_with(b'$')), name)
        .map(|(_, word)| Name::from(&word))
        .parse(input)
}

/// `left "=" { ATOM } ":" { left }`
fn show_if<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Directive> {
    let sign = expect(token(TokenKind::Equals), "`=` and the value that the path must have");
    let colon = expect(token(TokenKind::Colon), "`:` before the paths to show");
    (expect(left, A_PATH), sign, many(atom.map(Descriptor::Atom)), colon, many(left))
        .map(|(path, _, value, _, shown)| Directive::ShowIf { path, value, shown })
        .parse(input)
}

/// `NODE ":" left`
fn query<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, (Name, Path)> {
    let node = head.map(|word| Name::from(&word));
    preceded(before(|at| !at.at_name_with(b'#')), (node, expect(left, A_PATH))).parse(input)
}

/// Any tokens, as text.
fn ignored<'c, 't>(input: Tokens<'c, 't>, keyword: &str, head: Span) -> Outcome<'c, 't, Directive> {
    use TokenKind::{DoubleEquals, End, Stop, Unclosed};
    let word = |at: Tokens<'c, 't>| {
        let gap = if at.previous().end < at.span().start { " " } else { "" };
        let is_word = ![Stop, End, DoubleEquals, Unclosed].contains(&at.next().kind)
            && !at.at_name_with(b'#');
        value([gap, at.written()].concat(), token_if(|_| is_word)).parse(at)
    };
    let (rest, arguments) = many(word).parse(input)?;
    // Otherwise a missing full stop would silently swallow the next sentence.
    if rest.at(DoubleEquals) {
        return fail(rest, Problem::MissingStop { previous: head, next: None });
    }
    rest.output().problems.push(Problem::IgnoredDirective(head, keyword.to_owned()));
    Ok((rest, Directive::Ignored { keyword: keyword.into(), arguments }))
}

/// `left = "<" { ATOM | VARIABLE } ">"`
pub(super) fn left<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Path> {
    let start = input.part_count();
    let (rest, ()) = path(input)?;
    require_left(rest, start)?;
    let tree = path_tree(&rest.output().equations.parts[start..]);
    Ok((rest, tree))
}

/// `ATOM`, where any name can only be one, whatever it starts with.
fn atom<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Name> {
    let (rest, (class, word)) = name(input)?;
    let is_escaped = class != Class::Atom && input.written().contains('\\');
    let spelling = if is_escaped { Spelling::Quoted } else { word.spelling };
    Ok((rest, Name { spelling, ..Name::from(&word) }))
}

/// A node's name, whatever it starts with.
fn node_as_written<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't, Name> {
    let (rest, (_, word)) = name(input)?;
    let spelling = if input.at(TokenKind::Name) { Spelling::Bare } else { word.spelling };
    Ok((rest, Name { spelling, ..Name::from(&word) }))
}

/// `{ name }`
fn listed<'c, 't: 'c>(name: impl Rule<'c, 't, Name>) -> impl Rule<'c, 't, Vec<Name>> {
    many(preceded(not_next_item, name))
}

/// Fails at a name that starts a sentence or a directive, so that a full stop is missing.
fn not_next_item<'c, 't>(input: Tokens<'c, 't>) -> Outcome<'c, 't> {
    let is_keyword = |word| Directive::KEYWORDS.contains(&word);
    let is_head = input.context.text[input.span().end as usize..].starts_with(':');
    if (input.at(TokenKind::Name) || input.at(TokenKind::Quoted))
        && (is_head || input.written().strip_prefix('#').is_some_and(is_keyword))
    {
        let (previous, next) = (input.previous(), Some(input.span()));
        return fail(input, Problem::MissingStop { previous, next });
    }
    Ok((input, ()))
}
