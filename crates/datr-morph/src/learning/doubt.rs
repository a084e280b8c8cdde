//! What speaks against rules beyond their cost: of the many contexts tried, some will fit by chance.

use super::model::Model;
use crate::SoundRule;
use crate::cost::Cost;

impl Model {
    /// The cost of each rule again, for each sound that it asks for.
    pub(super) fn doubt(&self) -> Cost {
        self.phonology.rules().map(|it| self.doubt_of(it)).sum()
    }

    /// Whether rules that save this much between them are likely to be more than a way to spell out
    /// which word has which class. An assimilation is seldom that, so it raises no doubt here.
    ///
    /// The rules of textbook problems mostly save several times their doubt, and those that stand in
    /// for declensions mostly under half of it.
    pub(super) fn is_borne_out(&self, saving: Cost) -> bool {
        let inventory = self.phonology.inventory();
        let arbitrary = self.phonology.rules().filter(|it| !it.assimilates(inventory));
        saving > arbitrary.map(|it| self.doubt_of(it)).sum::<Cost>() * 2 / 3
    }

    fn doubt_of(&self, rule: &SoundRule) -> Cost {
        rule.cost(self.phonology.inventory()) * rule.conditions().max(1) as Cost
    }
}
