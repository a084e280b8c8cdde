//! Rules and patterns as linguists write them.

use crate::cost;
use crate::sound_rule::BEFORE;
use crate::{Inventory, Output, Piece, Side, Sound, SoundRule, SoundSet, StemPattern, Trigger};

/// A natural class with more letters than this goes by its name.
const MOST_LISTED: usize = 6;

/// What marks are called in the names of patterns.
const MARKS: [(char, &str); 22] = [
    ('\u{300}', "grave"),
    ('\u{301}', "acute"),
    ('\u{302}', "circumflex"),
    ('\u{303}', "tilde"),
    ('\u{304}', "macron"),
    ('\u{308}', "umlaut"),
    ('\u{30c}', "caron"),
    ('\u{5b0}', "0"),
    ('\u{5b4}', "i"),
    ('\u{5b5}', "e"),
    ('\u{5b6}', "e"),
    ('\u{5b7}', "a"),
    ('\u{5b8}', "a"),
    ('\u{5b9}', "o"),
    ('\u{5bb}', "u"),
    ('\u{5bc}', "dagesh"),
    ('\u{5c1}', "shin"),
    ('\u{64e}', "a"),
    ('\u{64f}', "u"),
    ('\u{650}', "i"),
    ('\u{651}', "shadda"),
    ('\u{652}', "0"),
];

impl SoundRule {
    /// What kind of rule it is, such as `devoicing`.
    pub fn process(&self, inventory: &Inventory) -> &'static str {
        let gains = |feature: &str| {
            let having = inventory.having(feature);
            self.changes.iter().all(|it| match (it.input, it.output) {
                (Some(old), Output::Sound(new)) => having.contains(new) && !having.contains(old),
                _ => false,
            })
        };
        let all = |holds: &dyn Fn(Output) -> bool| self.changes.iter().all(|it| holds(it.output));
        let gives_obstruents = all(
            &|it| matches!(it, Output::Sound(new) if inventory.having("obstruent").contains(new)),
        );
        let voicings = [("voiceless", "devoicing"), ("voiced", "voicing")];
        let gains = (voicings.into_iter().filter(|_| gives_obstruents))
            .chain([("nasal", "nasalisation")])
            .find(|(feature, _)| gains(feature));
        match self.changes[0].output {
            Output::Nothing if !all(&|it| it == Output::Nothing) => "change",
            Output::Nothing if self.twin.is_some() => "degemination",
            Output::Nothing => "deletion",
            Output::Copy(_) if self.inserts() => "doubling",
            _ if self.inserts() => "insertion",
            Output::Copy(_) => "assimilation",
            _ if self.trigger.is_some() => "harmony",
            Output::Sound(_) | Output::Trigger => gains.map_or("change", |it| it.1),
        }
    }

    /// Such as `b d g → p t k / _ + #`.
    pub fn notation(&self, inventory: &Inventory) -> String {
        let is_copied = |place| self.changes.iter().any(|it| it.output == Output::Copy(place));
        let place = |place| match self.context[place] {
            _ if self.twin == Some(place) => "same".into(),
            SoundSet::ALL => String::from("X") + if is_copied(place) { "₁" } else { "" },
            set => inventory.show_set(set) + if is_copied(place) { "₁" } else { "" },
        };
        let (mut places, mut context) = (self.places(), Vec::<String>::new());
        let is_idle = |place| self.context[place] == SoundSet::ALL && !is_copied(place);
        places.start +=
            usize::from(self.inserts() && places.start == BEFORE - 1 && is_idle(places.start));
        context.extend(
            (places.start..BEFORE)
                .map(place)
                .chain(["_".into()])
                .chain((BEFORE..places.end).map(place)),
        );
        if let Some(Trigger { side, sounds, .. }) = self.trigger {
            let is_copied = self.changes.iter().any(|it| it.output == Output::Trigger);
            let trigger = inventory.show_set(sounds) + if is_copied { "₁" } else { "" };
            match side {
                Side::Left => context.insert(0, format!("{trigger} …")),
                Side::Right => context.push(format!("… {trigger}")),
            }
        }
        let show = |sound: Option<Sound>| sound.map_or("∅".into(), |it| inventory.show(it));
        let mut outputs = Vec::from_iter(self.changes.iter().map(|change| match change.output {
            Output::Nothing => show(None),
            Output::Sound(sound) => show(Some(sound)),
            Output::Copy(_) | Output::Trigger => "1".into(),
        }));
        let mut inputs = Vec::from_iter(self.changes.iter().map(|it| show(it.input))).join(" ");
        if outputs.len() > 1 && outputs.iter().all(|it| *it == outputs[0]) {
            outputs.truncate(1);
            inputs = inventory.show_set(self.inputs());
        }
        let remarks = self.trigger.map(|it| it.remarks(inventory)).unwrap_or_default();
        format!("{inputs} → {} / {}{remarks}", outputs.join(" "), context.join(" "))
    }
}

impl Trigger {
    /// Where the rule holds, and what the dots stand for, unless that is all but vowels.
    fn remarks(self, inventory: &Inventory) -> String {
        let parts = match self.side {
            Side::Left => [Sound::EDGE, Sound::PREFIX_BOUNDARY, Sound::SUFFIX_BOUNDARY],
            Side::Right => [Sound::PREFIX_BOUNDARY, Sound::SUFFIX_BOUNDARY, Sound::EDGE],
        };
        let parts = parts.into_iter().zip(["prefixes", "stems", "suffixes"]);
        let parts =
            Vec::from_iter(parts.filter(|it| self.boundaries.contains(it.0)).map(|it| it.1));
        let mut remarks =
            if parts.len() < 3 { format!(", in {}", parts.join(" and ")) } else { String::new() };
        let transparent = inventory.vowels().without(self.tier);
        if transparent == inventory.vowels() || !self.tier.without(inventory.vowels()).is_empty() {
            remarks += &format!(", across all but {}", inventory.show_set(self.tier));
        } else if !transparent.is_empty() {
            remarks += &format!(", across {}", inventory.show_set(transparent));
        }
        remarks
    }
}

impl StemPattern {
    /// A name for it, such as `vowels_u_i`, `infix_um` or `redup`. Another may have the same.
    pub fn name(&self, inventory: &Inventory) -> String {
        let count = |piece| self.pieces.iter().filter(|&&it| it == piece).count();
        let is_own = |piece: &Piece| matches!(piece, Piece::Sound(_));
        let spell = |piece: &Piece| match *piece {
            Piece::Sound(sound) if inventory.is_mark(sound) => MARKS
                .iter()
                .find(|it| it.0 == inventory.letter(sound))
                .map_or("mark", |it| it.1)
                .into(),
            Piece::Sound(sound) => {
                inventory.letter(sound).to_lowercase().filter(|it| it.is_alphanumeric()).collect()
            }
            Piece::Chunk(_) | Piece::Rest => String::new(),
        };
        let mut pieces = self.pieces.to_vec();
        if self.side == Side::Right {
            pieces.reverse();
        }
        let runs = pieces
            .chunk_by(|a, b| is_own(a) && is_own(b))
            .map(|run| run.iter().map(spell).collect::<String>());
        let has_letters =
            pieces.iter().any(|it| matches!(it, Piece::Sound(it) if !inventory.is_mark(*it)));
        let kind = if self.takes_radicals {
            "template"
        } else if count(Piece::Rest) > 1 || self.repeats_syllable() {
            "redup"
        } else if (0..self.width).any(|it| self.repeats(it)) {
            "double"
        } else if (1..self.width).step_by(2).any(|vowel| count(Piece::Chunk(vowel)) == 0) {
            if pieces.iter().any(is_own) { "vowels" } else { "syncope" }
        } else if has_letters {
            "infix"
        } else {
            "with"
        };
        runs.filter(|run| !run.is_empty()).fold(kind.into(), |name, run| name + "_" + &run)
    }

    /// Such as `C₁ V₁ … → C₁ um V₁ …`, where a C is a cluster, which may be empty.
    pub fn notation(&self, inventory: &Inventory) -> String {
        let taken: Vec<Piece> = (0..self.width)
            .step_by(1 + usize::from(self.takes_radicals))
            .map(Piece::Chunk)
            .chain([Piece::Rest])
            .collect();
        let show = |pieces: &[Piece]| {
            let mut pieces = pieces.to_vec();
            if self.side == Side::Right {
                pieces.reverse();
            }
            let is_own = |piece: &Piece| matches!(piece, Piece::Sound(_));
            let runs = pieces.chunk_by(|a, b| is_own(a) && is_own(b)).map(|run| {
                let show = |(index, piece): (usize, &Piece)| match *piece {
                    Piece::Chunk(chunk) if self.takes_radicals => (chunk / 2 + 1).to_string(),
                    Piece::Chunk(chunk) => {
                        format!("{}{}", ["C", "V"][chunk % 2], ["₁", "₂", "₃", "₄"][chunk / 2])
                    }
                    Piece::Sound(sound) if index == 0 => inventory.show(sound),
                    Piece::Sound(sound) => inventory.letter(sound).into(),
                    Piece::Rest => "…".into(),
                };
                run.iter().enumerate().map(show).collect::<String>()
            });
            Vec::from_iter(runs).join(" ")
        };
        format!("{} → {}", show(&taken), show(&self.pieces))
    }
}

impl Inventory {
    /// A mark gets a dotted circle to sit on, and a space is made visible.
    fn show(&self, sound: Sound) -> String {
        match self.letter(sound) {
            letter if letter.is_whitespace() || letter.is_control() => "␣".into(),
            mark if unicode_normalization::char::is_combining_mark(mark) => format!("◌{mark}"),
            letter => letter.into(),
        }
    }

    fn show_set(&self, set: SoundSet) -> String {
        let list = |set: SoundSet| Vec::from_iter(set.iter().map(|it| self.show(it)));
        let (letters, boundaries) =
            (set.without(SoundSet::BOUNDARIES), set.intersection(SoundSet::BOUNDARIES));
        let (class, attested) =
            (self.nearest_class(letters, cost::LISTED), letters.intersection(self.attested));
        let mut items = match class.name.as_str() {
            "vowel" if class.members == letters => vec!["V".into()],
            name if !name.is_empty() && (letters.is_open() || attested.len() > MOST_LISTED) => {
                let name = match name {
                    "consonant" => "C".into(),
                    "vowel" => "V".into(),
                    _ => format!("[{name}]"),
                };
                let lacking = list(class.members.without(letters));
                let name = if lacking.is_empty() {
                    name
                } else {
                    format!("{name}−({})", lacking.join(" "))
                };
                [vec![name], list(letters.without(class.members))].concat()
            }
            _ => list(if attested.is_empty() { letters } else { attested }),
        };
        items.extend(list(boundaries));
        if items.len() == 1 { items.concat() } else { format!("{{{}}}", items.join(" ")) }
    }
}
