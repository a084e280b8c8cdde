//! What speaks against rules beyond their cost: of the many contexts tried, some will fit by chance.

use super::model::Model;
use crate::cost::{self, Cost};
use crate::{Inventory, SoundRule, SoundSet};

/// How many times over a set of sounds counts. The rules of textbook problems mostly save more than
/// the doubt that this gives, and those that stand in for declensions less.
const SETS: Cost = 15;

impl Model {
    /// The doubt of all its rules.
    pub(super) fn doubt(&self) -> Cost {
        self.phonology.rules().map(|it| it.doubt(self.phonology.inventory())).sum()
    }

    /// The doubt of those rules that might only spell out which word has which class. An assimilation
    /// is seldom that.
    pub(super) fn doubt_of_arbitrary_rules(&self) -> Cost {
        let inventory = self.phonology.inventory();
        let arbitrary = self.phonology.rules().filter(|it| !it.assimilates(inventory));
        arbitrary.map(|it| it.doubt(inventory)).sum()
    }
}

impl SoundRule {
    /// A line for each sound that it asks for or passes over, and more the harder that is to state. There
    /// are few contexts as plain as a vowel, and very many that list three letters.
    fn doubt(&self, inventory: &Inventory) -> Cost {
        let members = |set: SoundSet| match set {
            SoundSet::ALL => cost::SYMBOL,
            _ => inventory.cost_of_members(set, cost::LISTED),
        };
        self.conditions().map(|it| cost::LINE + SETS * members(it)).sum::<Cost>().max(cost::LINE)
    }
}
