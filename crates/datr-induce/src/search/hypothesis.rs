//! A theory, kept as the moves that lead to it and what they have made of the classes.

use std::sync::Arc;

use super::measures::Measures;
use super::moves::Move;
use crate::Step;
use crate::classes::Classes;
use crate::corpus::Corpus;
use crate::cost::Cost;
use crate::description::Description;
use crate::grammar::Design;
use crate::slots::{Effort, Template};

#[derive(Clone)]
pub(super) struct Hypothesis<'a> {
    pub(super) moves: Vec<Move>,
    pub(super) classes: Arc<Classes<'a>>,
    pub(super) template: Arc<Template<'a>>,
    pub(super) design: Design,
    /// How hard its slots are cut, now and for other classes.
    pub(super) effort: Effort,
    pub(super) measures: Measures,
    /// What a move must save to be worth taking.
    pub(super) margin: Cost,
    /// A hash of its nodes, which tells whether two hypotheses really differ.
    pub(super) identity: u64,
    pub(super) steps: Vec<Step>,
}

impl<'a> Hypothesis<'a> {
    /// The slots, cut in the same way for other classes.
    pub(super) fn template_for(&self, corpus: &Corpus<'a>, classes: &Classes<'a>) -> Template<'a> {
        if self.template.is_empty() {
            Template::default()
        } else {
            self.template.layout(&self.classes).fitted(corpus, classes, self.effort)
        }
    }

    pub(super) fn complete<'d>(&self, corpus: &'d Corpus<'a>) -> Description<'d, 'a> {
        let classes = self.classes.complete(corpus);
        let template = self.template_for(corpus, &classes);
        let mut description = self.describe(corpus, classes, template);
        if self.effort == Effort::Full && !self.template.is_empty() && !self.design.prefers_nodes {
            description = self.refined(description);
        }
        let last = self.moves.last();
        if last == Some(&Move::UseExemplars) {
            description.use_exemplars();
        } else if matches!(last, Some(Move::LocalPaths | Move::NodePaths)) {
            description.refer_locally(last == Some(&Move::NodePaths));
        }
        description
    }

    /// The hierarchy of all `classes`, with every lexeme placed in it.
    pub(super) fn describe<'d>(
        &self,
        corpus: &'d Corpus<'a>,
        classes: Arc<Classes<'a>>,
        template: Template<'a>,
    ) -> Description<'d, 'a> {
        let mut template = template.reordered(corpus, &classes.all);
        // Barg's classes keep their own stems.
        let restated =
            (!self.design.prefers_nodes).then(|| classes.in_stem_space(corpus, &mut template));
        Description::new(
            corpus,
            (restated.flatten().map_or(classes, Arc::new), template),
            self.design,
        )
    }
}
