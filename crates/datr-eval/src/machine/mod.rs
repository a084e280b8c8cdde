//! The seven rules of DATR, as a stack machine that never recurses and allocates nothing for a step.

mod decimal;
mod library;
mod paths;
mod watchdog;

use datr_syntax::Scope;

pub use self::library::NodeNaming;
pub(crate) use self::paths::{PathId, Paths};
pub(crate) use self::watchdog::{MAX_STEPS, Watchdog};
use crate::atoms::Vocabulary;
pub(crate) use crate::builtin::{Builtin, Function};
use crate::code::{Address, Call, CallPath, Op, RETURN};
use crate::theory::pair_text;
use crate::trie::{Body, Match, Search};
use crate::{Atom, Limit, NoValue, NodeId, Theory};

/// A node and a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub(crate) node: NodeId,
    pub(crate) path: PathId,
}

/// The state in which a descriptor is evaluated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    pub(crate) local: Pair,
    pub(crate) global: Pair,
}

impl Context {
    /// The context that a reference leads to. What it does not name comes from the pair of its scope.
    #[inline]
    fn follow(self, scope: Scope, node: Option<NodeId>, path: Option<PathId>) -> Self {
        let from = if scope == Scope::Local { self.local } else { self.global };
        let local = Pair { node: node.unwrap_or(from.node), path: path.unwrap_or(from.path) };
        Self { local, global: if scope == Scope::Local { self.global } else { local } }
    }
}

/// Where a right side goes on once the reference in it has a value.
#[derive(Debug)]
struct Frame {
    context: Context,
    resume: Match,
    paths_size: u32,
}

/// Where an evaluation stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) reason: NoValue,
    pub(crate) local: Pair,
    /// The last operation begun, or [`RETURN`] if there was none.
    pub(crate) address: Address,
}

/// Watches an evaluation. The machine is compiled once for each kind, so that `()` costs nothing.
pub(crate) trait Observer {
    /// Whether [`enter`](Self::enter) must be called even where a node only defers to its class.
    const SEES_EVERY_LOOKUP: bool = true;

    /// Whether [`leave`](Self::leave) must be called once for each [`enter`](Self::enter).
    /// Otherwise a reference that ends a right side takes no room on the stack.
    const SEES_EVERY_RETURN: bool = false;

    /// The machine is about to look up `context.local`, because of the reference at `from`.
    #[inline]
    fn enter(&mut self, _: &Machine, _context: Context, _from: Address) -> Result<(), NoValue> {
        Ok(())
    }

    /// May change the look-up that was just entered, or take it over.
    #[inline]
    fn intercept(&mut self, _: &Machine, _: &mut Context) -> Interception {
        Interception::None
    }

    /// The code at this address matched.
    #[inline]
    fn matched(&mut self, _: Address) {}

    /// A right side has its value.
    #[inline]
    fn leave(&mut self, _: &Machine) -> Result<(), NoValue> {
        Ok(())
    }
}

/// What an [`Observer`] does about a look-up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interception {
    None,
    /// This atom is its value.
    Value(Atom),
    /// The evaluation ends as if it had run out of steps.
    GiveUp,
}

impl Observer for () {
    const SEES_EVERY_LOOKUP: bool = false;
}

#[derive(Debug)]
pub(crate) struct Machine<'t> {
    pub(crate) vocabulary: Vocabulary<'t>,
    pub(crate) paths: Paths,
    /// The value so far, with the paths being evaluated on top.
    pub(crate) values: Vec<Atom>,
    /// Where in `values` each of those paths starts.
    open_paths: Vec<usize>,
    frames: Vec<Frame>,
    pub(crate) search: Search,
    /// The path given to a library node.
    arguments: Vec<Atom>,
}

impl<'t> Machine<'t> {
    pub(crate) fn new(theory: &'t Theory) -> Self {
        Self {
            vocabulary: Vocabulary::new(theory),
            paths: Paths::default(),
            values: Vec::new(),
            open_paths: Vec::new(),
            frames: Vec::new(),
            search: Search::default(),
            arguments: Vec::new(),
        }
    }

    /// Evaluates a query in about `steps` steps at most, and leaves its value in `self.values`.
    pub(crate) fn run<O: Observer>(
        &mut self,
        node: NodeId,
        path: &[Atom],
        steps: usize,
        observer: &mut O,
    ) -> Result<(), Stop> {
        self.paths.truncate(0);
        let query = self.pair((node, path));
        self.run_from(Context { local: query, global: query }, steps, observer)
    }

    /// Like [`run`](Self::run), with a global node and path of its own.
    pub(crate) fn run_under<O: Observer>(
        &mut self,
        local: (NodeId, &[Atom]),
        global: (NodeId, &[Atom]),
        steps: usize,
        observer: &mut O,
    ) -> Result<(), Stop> {
        self.paths.truncate(0);
        let context = Context { local: self.pair(local), global: self.pair(global) };
        self.run_from(context, steps, observer)
    }

    #[inline]
    fn pair(&mut self, (node, path): (NodeId, &[Atom])) -> Pair {
        Pair { node, path: self.paths.prepend(path, PathId::EMPTY) }
    }

    #[inline]
    fn run_from<O: Observer>(
        &mut self,
        mut context: Context,
        steps: usize,
        observer: &mut O,
    ) -> Result<(), Stop> {
        let code = self.vocabulary.theory.program.code.as_slice();
        self.values.clear();
        self.open_paths.clear();
        self.frames.clear();
        let query = context.global;
        let done = Match { entry: RETURN, extension: PathId::EMPTY };
        let mut fuel = steps as isize;
        let mut address = RETURN;
        let reason = 'enter: loop {
            if !O::SEES_EVERY_LOOKUP {
                address = self.climb(&mut context.local).unwrap_or(address);
            }
            if let Err(reason) = observer.enter(self, context, address) {
                break reason;
            }
            let found = 'found: {
                match observer.intercept(self, &mut context) {
                    Interception::None => {}
                    Interception::Value(atom) => {
                        self.values.push(atom);
                        break 'found Some(done);
                    }
                    Interception::GiveUp => break 'enter NoValue::Limit(Limit::Steps),
                }
                match &self.vocabulary.theory.bodies[context.local.node.index()] {
                    Body::Literal { root, .. } => self.vocabulary.theory.tries.match_literal(
                        root,
                        &self.paths,
                        context.local.path,
                    ),
                    Body::WithVariables(_) => {
                        let found = self.find(context.local);
                        fuel -= self.search.work as isize;
                        found
                    }
                    Body::Undefined => break 'enter NoValue::UndefinedNode,
                    &Body::Builtin(builtin) => {
                        let mut remaining = fuel - 1;
                        let outcome = self.apply(builtin, context, query, &mut remaining);
                        fuel = remaining;
                        match outcome {
                            Err(reason) => break 'enter reason,
                            Ok(None) => Some(done),
                            Ok(Some(next)) => {
                                if O::SEES_EVERY_RETURN {
                                    self.frames.push(Frame {
                                        context,
                                        resume: done,
                                        paths_size: self.paths.size(),
                                    });
                                }
                                (context, address) = (next, RETURN);
                                continue 'enter;
                            }
                        }
                    }
                }
            };
            let Some(Match { entry, mut extension }) = found else { break NoValue::NoMatch };
            observer.matched(entry);
            address = entry;
            loop {
                // Most operations are atoms, and a plain test is cheaper than the jump below.
                while let Op::Atom(atom) = code[address.index()] {
                    self.values.push(atom);
                    address = address.next();
                    fuel -= 1;
                }
                fuel -= 1;
                match code[address.index()] {
                    Op::Atom(atom) => self.values.push(atom),
                    Op::Matched(position) => {
                        fuel -= position as isize;
                        self.values
                            .extend(self.paths.iter(context.local.path).nth(position as usize));
                    }
                    Op::Open => self.open_paths.push(self.values.len()),
                    Op::Call(call) => {
                        if fuel < 0 {
                            break 'enter NoValue::Limit(Limit::Steps);
                        }
                        if O::SEES_EVERY_RETURN
                            || !matches!(code[address.next().index()], Op::Return(_))
                        {
                            let resume = Match { entry: address.next(), extension };
                            self.frames.push(Frame {
                                context,
                                resume,
                                paths_size: self.paths.size(),
                            });
                        }
                        context =
                            context.follow(call.scope, call.node, self.take_path(call, extension));
                        continue 'enter;
                    }
                    Op::Return(_) => {
                        if let Err(reason) = observer.leave(self) {
                            break 'enter reason;
                        }
                        let Some(frame) = self.frames.pop() else { return Ok(()) };
                        self.paths.truncate(frame.paths_size);
                        (context, address, extension) =
                            (frame.context, frame.resume.entry, frame.resume.extension);
                        continue;
                    }
                    Op::Unbound(_) => break 'enter NoValue::UnboundVariable,
                    Op::Contradiction(_) => break 'enter NoValue::Contradiction,
                }
                address = address.next();
            }
        };
        Err(Stop { reason, local: context.local, address })
    }

    /// Follows `<> == CLASS` for as long as nothing else can match. In a lexicon most look-ups are
    /// of this kind. Gives the address of the last such equation.
    #[inline]
    pub(crate) fn climb(&self, local: &mut Pair) -> Option<Address> {
        let (theory, mut address) = (self.vocabulary.theory, None);
        let bit =
            self.paths.split_first(local.path).map_or(0, |(first, _)| theory.tries.bit(first));
        while let Body::Literal { root, class: Some(class) } = &theory.bodies[local.node.index()]
            && root.lacks(bit)
        {
            (local.node, address) = (*class, Some(root.default_entry()));
        }
        address
    }

    /// The equation of `pair.node` that `pair.path` matches.
    pub(crate) fn find(&mut self, pair: Pair) -> Option<Match> {
        let theory = self.vocabulary.theory;
        match &theory.bodies[pair.node.index()] {
            Body::Literal { root, .. } => theory.tries.match_literal(root, &self.paths, pair.path),
            Body::WithVariables(root) => {
                let (paths, search) = (&self.paths, &mut self.search);
                theory.tries.match_with_variables(root, theory.patterns(), paths, pair.path, search)
            }
            Body::Undefined | Body::Builtin(_) => None,
        }
    }

    /// Moves the path that `call` names, if any, off the value stack, and extends it.
    #[inline]
    fn take_path(&mut self, call: Call, extension: PathId) -> Option<PathId> {
        let start = match call.path {
            CallPath::Unchanged => return None,
            CallPath::Counted(count) => self.values.len() - usize::from(count),
            CallPath::Opened => self.open_paths.pop()?,
        };
        let rest = if call.cut { PathId::EMPTY } else { extension };
        let path = self.paths.prepend(&self.values[start..], rest);
        self.values.truncate(start);
        Some(path)
    }

    /// The number of right sides that wait for a value.
    pub(crate) fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The number of paths that wait for a value.
    pub(crate) fn open_path_count(&self) -> usize {
        self.open_paths.len()
    }

    /// `Node:<path>`, cut short if it is too long for a message.
    pub(crate) fn describe(&self, pair: Pair) -> String {
        pair_text(self.vocabulary.theory.node_name(pair.node), &self.describe_path(pair.path))
    }

    pub(crate) fn describe_path(&self, path: PathId) -> String {
        /// More atoms than a message has room for.
        const ENOUGH: usize = 200;
        let atoms: Vec<_> = self.paths.iter(path).take(ENOUGH).collect();
        self.vocabulary.view(&atoms).abridged()
    }
}
