//! Sound rules as nodes that read a word letter by letter.

use compact_str::CompactString;
use datr_lexicon::name_part;
use datr_morph::{
    BEFORE, Inventory, Output, Phonology, Side, Sound, SoundChange, SoundRule, SoundSet, Trigger,
};
use datr_syntax::{Descriptor, Equation, Path};

use super::cascade::Usage;
use super::helpers::{Helper, Shared};
use super::letters::Letters;
use super::variables::UNRESTRICTED;

/// What a word says of a rule to which it is an exception.
pub(super) const EXEMPT: &str = "no";

/// With this many rules that look only nearby, a node that copies for them all saves equations.
const SHARING_RULES: usize = 3;

/// Whether rules would notice if words had no boundary before their stem, given that they have no
/// prefixes.
pub(super) fn mention_prefix_boundary(phonology: &Phonology) -> bool {
    let marks_start = |set: &SoundSet| {
        *set != SoundSet::ALL && (set.contains(Sound::EDGE) || set.contains(Sound::PREFIX_BOUNDARY))
    };
    phonology.rules().any(|rule| {
        let has_boundary =
            |set: &SoundSet| *set != SoundSet::ALL && set.contains(Sound::PREFIX_BOUNDARY);
        let places = rule.places();
        rule.context[..BEFORE].iter().any(marks_start)
            || rule.context[BEFORE..].iter().any(has_boundary)
            || rule.trigger.is_some_and(|it| {
                has_boundary(&it.boundaries) || it.side == Side::Left && marks_start(&it.boundaries)
            })
            || places.start < BEFORE
                && rule.context[places.start] == SoundSet::ALL
                && rule.twin != Some(places.start)
    })
}

/// The node called `name` that applies all the rules, and a node for each. Any
/// that another hierarchy has is shared.
pub(super) fn nodes(
    phonology: &Phonology,
    (name, usage @ &Usage { marks_prefix, ref features, .. }): (CompactString, &Usage),
    shared: &mut Shared,
) -> Vec<(Helper, Option<String>)> {
    let (inventory, mut nodes) = (phonology.inventory(), Vec::new());
    let mut letters = Letters::new(inventory, &mut shared.variables);
    let mut define = |wish: CompactString, equations: Vec<Equation>, comment: String| {
        let known = shared.transducers.entry(equations.iter().map(Equation::to_string).collect());
        let name = known.or_insert_with(|| {
            let name = shared.names.claim([wish]);
            nodes.push((Helper { name: name.clone(), equations }, Some(comment)));
            name
        });
        name.clone()
    };

    let edge = letters.atom(Sound::EDGE);
    let mut word = vec![edge.clone(), usage.letters(Vec::new()), edge.clone()];
    let local_rules = phonology.rules().filter(|rule| rule.trigger.is_none()).count();
    let copier = (local_rules >= SHARING_RULES).then(|| {
        let comment = "Passes on a letter that a rule leaves alone, and goes back to that rule.";
        define("COPY".into(), copying(go_on(Vec::new()).global()), comment.into())
    });
    for (index, rule) in phonology.rules().enumerate() {
        let copier = copier.clone().filter(|_| rule.trigger.is_none());
        let equations = match rule.trigger {
            None => local(rule, copier.clone(), &mut letters),
            Some(trigger) => spreading(rule, trigger, &mut letters),
        };
        // A rule with a trigger takes the edges before the word for what it has seen, and writes none.
        let seen = rule.trigger.map_or(0, |it| 1 + usize::from(it.boundaries != SoundSet::ALL));
        let name = define(node_name(rule, inventory), equations, rule.notation(inventory));
        let is_backwards = rule.trigger.is_some_and(|it| it.side == Side::Right);
        let turn =
            |word: Vec<Descriptor>| if is_backwards { vec![call("Reverse", word)] } else { word };
        let apply = |word: Vec<Descriptor>| {
            let input = vec![edge.clone(); seen.saturating_sub(1)].into_iter().chain(turn(word));
            let call = call(&name, input.collect());
            turn(
                rule.trigger
                    .map(|_| edge.clone())
                    .into_iter()
                    .chain([if copier.is_some() { call.global() } else { call }])
                    .collect(),
            )
        };
        word = match features.get(&index) {
            None => apply(word),
            Some(feature) => {
                let rest = || vec![Descriptor::node_path("Idem", Path::default())];
                let equations = vec![
                    equation(Vec::new(), apply(rest())),
                    equation(vec![Descriptor::atom(EXEMPT)], rest()),
                ];
                let comment = format!("The rule, but for words whose <{feature}> is {EXEMPT}.");
                let value = Descriptor::path(Path::of_atoms([feature.clone()]).with_cut()).global();
                vec![call(
                    &define(name.clone() + "_UNLESS", equations, comment),
                    [vec![value], word].concat(),
                )]
            }
        };
    }
    for boundary in
        SoundSet::BOUNDARIES.iter().filter(|&it| marks_prefix || it != Sound::PREFIX_BOUNDARY)
    {
        let separator = Descriptor::atom("/");
        word = vec![call(
            "Sed",
            [vec![separator.clone(), letters.atom(boundary), separator.clone(), separator], word]
                .concat(),
        )];
    }

    let [edge, prefix, suffix] = [Sound::EDGE, Sound::PREFIX_BOUNDARY, Sound::SUFFIX_BOUNDARY]
        .map(|it| inventory.letter(it));
    let prefix =
        if marks_prefix { format!("{prefix} stands before the stem, ") } else { String::new() };
    let comment = format!(
        "Applies the sound rules, the innermost first, and then takes the boundaries out.\n{prefix}{suffix} follows the stem, and {edge} is either end of the word."
    );
    let right = vec![call("Implode", word)];
    nodes.insert(0, (Helper { name, equations: vec![equation(Vec::new(), right)] }, Some(comment)));
    nodes
}

/// Such as `DELETION_y`, for what the rule does and the first sound that it does it to, or their class
/// if they all become one.
fn node_name(rule: &SoundRule, inventory: &Inventory) -> CompactString {
    let SoundChange { input, output } = rule.changes[0];
    let sound = input.or(if let Output::Sound(sound) = output { Some(sound) } else { None });
    let class = inventory.name(rule.inputs()).filter(|_| rule.mergers().len() == 1);
    let label = class.map(Into::into).or(sound.map(|it| inventory.letter(it).to_string()));
    let letter = label.map(|it| name_part(&it.replace(' ', "_"))).unwrap_or_default();
    format!("{}_{letter}", rule.process(inventory).to_uppercase()).trim_end_matches('_').into()
}

/// The equations by which a node passes on whatever it does not change.
pub(super) fn copying(rest: Descriptor) -> Vec<Equation> {
    let any = Descriptor::variable("$1");
    vec![equation(Vec::new(), Vec::new()), equation(vec![any.clone()], vec![any, rest])]
}

fn local(rule: &SoundRule, copier: Option<CompactString>, letters: &mut Letters) -> Vec<Equation> {
    let mut equations = match copier {
        Some(copier) => vec![equation(Vec::new(), vec![Descriptor::node(copier)])],
        None => copying(go_on(Vec::new())),
    };
    for (inputs, output) in rule.mergers() {
        let input = (!rule.inserts()).then(|| letters.any_of(inputs, &[]));
        let (mut used, first) = (Vec::from_iter(input.clone()), rule.places().start);
        for place in rule.places() {
            let twin = input.clone().filter(|_| rule.twin == Some(place));
            used.push(twin.unwrap_or_else(|| letters.any_of(rule.context[place], &used)));
        }
        let context = &used[usize::from(input.is_some())..];
        let (before, after) = context.split_at(BEFORE - first);
        let output = match output {
            Output::Sound(sound) => Some(letters.atom(sound)),
            Output::Copy(place) => Some(context[place - first].clone()),
            Output::Nothing | Output::Trigger => None,
        };
        let left = before.iter().cloned().chain(input).chain(after.iter().cloned());
        let right = before.iter().cloned().chain(output).chain([go_on(after.to_vec())]);
        equations.push(equation(left.collect(), right.collect()));
    }
    equations
}

/// The path starts with what has been seen: the last boundary, if that matters, and the last sound of
/// the tier. At first the edge stands for both.
fn spreading(rule: &SoundRule, trigger: Trigger, letters: &mut Letters) -> Vec<Equation> {
    let any = Descriptor::variable("$1");
    let minds_boundary = trigger.boundaries != SoundSet::ALL;
    let state = |boundary: &Descriptor, last: &Descriptor| {
        Vec::from_iter(minds_boundary.then(|| boundary.clone()).into_iter().chain([last.clone()]))
    };
    let [passed, last] = UNRESTRICTED.map(Descriptor::variable);
    let step = |sound: &Descriptor, next: Vec<Descriptor>| {
        equation(
            [state(&passed, &last), vec![sound.clone()]].concat(),
            vec![sound.clone(), go_on(next)],
        )
    };
    let member = letters.any_of(trigger.tier, &[]);
    let mut equations = vec![
        equation(state(&passed, &last), Vec::new()),
        step(&any, state(&passed, &last)),
        step(&member, state(&passed, &member)),
    ];
    if minds_boundary {
        let boundary = letters.any_of(SoundSet::BOUNDARIES, &[]);
        equations.push(step(&boundary, state(&boundary, &last)));
    }
    for (inputs, output) in rule.mergers() {
        let boundary = letters.any_of(trigger.boundaries.intersection(SoundSet::BOUNDARIES), &[]);
        let source = letters.any_of(trigger.sounds, std::slice::from_ref(&boundary));
        let mut left = state(&boundary, &source);
        left.push(letters.any_of(inputs, &left));
        let (start, mut places) = (left.len(), Vec::from_iter(rule.places()));
        if trigger.side == Side::Right {
            places.reverse();
        }
        places.into_iter().for_each(|place| left.push(letters.any_of(rule.context[place], &left)));
        let (output, is_of_tier) = match output {
            Output::Sound(sound) => (Some(letters.atom(sound)), trigger.tier.contains(sound)),
            Output::Trigger => (Some(source.clone()), true),
            Output::Nothing | Output::Copy(_) => (None, false),
        };
        let next = state(&boundary, output.as_ref().filter(|_| is_of_tier).unwrap_or(&source));
        let right = output.into_iter().chain([go_on([&next, &left[start..]].concat())]).collect();
        equations.push(equation(left, right));
    }
    equations
}

/// Asks `node` for just `path`, without the extension.
pub(super) fn call(node: &str, path: Vec<Descriptor>) -> Descriptor {
    Descriptor::node_path(node, Path::new(path).with_cut())
}

pub(super) fn go_on(path: Vec<Descriptor>) -> Descriptor {
    Descriptor::path(Path::new(path))
}

pub(super) fn equation(left: Vec<Descriptor>, right: Vec<Descriptor>) -> Equation {
    Equation::new(Path::new(left), right)
}
