//! Trying out nodes on a theory, without printing it and reading it again.

use compact_str::format_compact;
use datr_syntax::{Equation, FileId, FlatEquations};

use super::Compiler;
use super::link::break_class_cycles;
use crate::code::Program;
use crate::shown::Shown;
use crate::template::Templates;
use crate::theory::NodeInfo;
use crate::trie::Body;
use crate::{NodeId, Theory, trie};

/// Some nodes of a theory, over which draft nodes can be laid and taken off again. A draft costs
/// time in proportion to its own equations.
///
/// ```
/// use datr_eval::{Overlay, Theory};
/// use datr_syntax::{Descriptor, Equation, Path};
///
/// let theory = Theory::from_text(r#"NOUN: <pl> == "<root>" s."#)?;
/// let mut overlay = Overlay::new(&theory, theory.nodes().iter().copied());
/// let dog = overlay.add(&[
///     Equation::new(Path::default(), vec![Descriptor::node("NOUN")]),
///     Equation::new(Path::of_atoms(["root"]), vec![Descriptor::atom("dog")]),
/// ]);
///
/// let theory = overlay.theory();
/// let plural = theory.evaluator().query(theory.node_name(dog), ["pl"]).map(|it| it.joined());
/// assert_eq!(plural.ok().as_deref(), Some("dogs"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Overlay {
    theory: Theory,
    base: Extent,
}

/// How much a theory holds of each thing that a draft adds to.
#[derive(Clone, Copy, Debug)]
struct Extent {
    atoms: usize,
    nodes: usize,
    defined: usize,
    rules: usize,
    terms: usize,
    code: usize,
    tries: trie::Extent,
}

impl Overlay {
    /// An overlay in which only `nodes` and the library's are defined. They keep their numbers.
    pub fn new(base: &Theory, nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let body = |body: &Body| {
            if matches!(body, Body::Builtin(_)) { body.clone() } else { Body::Undefined }
        };
        let theory = Theory {
            sources: base.sources.clone(),
            diagnostics: Vec::new(),
            declarations: base.declarations.clone(),
            atoms: base.atoms.clone(),
            quotings: base.quotings.clone(),
            node_names: base.node_names.clone(),
            bodies: base.bodies.iter().map(body).collect(),
            infos: vec![NodeInfo::default(); base.node_count()],
            defined: Vec::new(),
            program: Program::default(),
            rules_by_node: Vec::new(),
            goals: Vec::new(),
            tries: base.tries.emptied(),
            variables: base.variables.clone(),
            shown: Shown::default(),
            templates: Templates::default(),
            ..*base
        };
        let mut overlay = Self { base: Extent::of(&theory), theory };
        for node in nodes {
            if overlay.theory.rules_of(node).is_empty() && !base.rules_of(node).is_empty() {
                let equations = Vec::from_iter(base.definitions(node).map(|it| it.to_equation()));
                overlay.define(base.node_name(node), &equations);
            }
        }
        break_class_cycles(&mut overlay.theory.bodies);
        Self { base: Extent::of(&overlay.theory), ..overlay }
    }

    /// The theory with the drafts. It shows nothing, and the drafts have no place in its sources.
    pub fn theory(&self) -> &Theory {
        &self.theory
    }

    /// Adds a draft, under a name that no text can give a node.
    pub fn add(&mut self, equations: &[Equation]) -> NodeId {
        self.define(&format_compact!("\n{}", self.theory.defined.len()), equations)
    }

    /// Takes all drafts off.
    pub fn clear(&mut self) {
        let (theory, base) = (&mut self.theory, self.base);
        theory.atoms.truncate(base.atoms as u32);
        theory.quotings.truncate(base.atoms);
        theory.node_names.truncate(base.nodes as u32);
        theory.bodies.truncate(base.nodes);
        theory.infos.truncate(base.nodes);
        theory.defined.truncate(base.defined);
        theory.rules_by_node.truncate(base.rules);
        theory.program.rules.truncate(base.rules);
        theory.program.terms.truncate(base.terms);
        theory.program.code.truncate(base.code);
        theory.tries.truncate(base.tries);
    }

    fn define(&mut self, name: &str, equations: &[Equation]) -> NodeId {
        let theory = &mut self.theory;
        let first = theory.program.next_rule();
        let mut compiler = Compiler::default();
        compiler.exchange(theory);
        let node = compiler.node(name);
        for equation in FlatEquations::new(equations).iter() {
            compiler.equation(node, equation, (FileId::default(), &theory.declarations));
        }
        compiler.exchange(theory);

        theory.variables.resolve_new();
        let new_atoms = theory.quotings.len() as u32..theory.atoms.len();
        theory
            .quotings
            .extend(new_atoms.map(|atom| theory.declarations.quoting(theory.atoms.text(atom))));
        theory.bodies.resize(theory.node_names.len() as usize, Body::Undefined);
        theory.infos.resize(theory.bodies.len(), NodeInfo::default());
        let mut rules = Vec::from_iter(theory.program.rules_from(first));
        let longest = rules.iter().map(|&rule| theory.program.left(rule).len() as u32).max();
        theory.longest_left_side = theory.longest_left_side.max(longest.unwrap_or(0));
        let start = theory.rules_by_node.len() as u32;
        theory.rules_by_node.extend(&rules);
        theory.infos[node.index()].rules = start..theory.rules_by_node.len() as u32;
        theory.bodies[node.index()] = theory.tries.add(&mut theory.program, &mut rules);
        theory.defined.push(node);
        node
    }
}

impl Compiler {
    /// Borrows from `theory` what compiling an equation adds to, or gives it back.
    fn exchange(&mut self, theory: &mut Theory) {
        std::mem::swap(&mut self.atoms, &mut theory.atoms);
        std::mem::swap(&mut self.node_names, &mut theory.node_names);
        std::mem::swap(&mut self.variables, &mut theory.variables);
        std::mem::swap(&mut self.program, &mut theory.program);
    }
}

impl Extent {
    fn of(theory: &Theory) -> Self {
        Self {
            atoms: theory.atoms.len() as usize,
            nodes: theory.node_count(),
            defined: theory.defined.len(),
            rules: theory.program.rules.len(),
            terms: theory.program.terms.len(),
            code: theory.program.code.len(),
            tries: theory.tries.extent(),
        }
    }
}
