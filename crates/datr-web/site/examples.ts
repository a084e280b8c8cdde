/** The tables and theories that a first visit can start from. */

import arabic from "../../../fixtures/grammars/arabic.csv?raw";
import turkish from "../../../fixtures/grammars/turkish.csv?raw";
import german from "../../../fixtures/german-nouns.dtr?raw";
import latin from "../../../fixtures/latin-nouns.csv?raw";
import latinTheory from "../../../theories/latin-nouns.dtr?raw";
import russian from "../../../theories/russian-nouns.dtr?raw";
import swahili from "../../../theories/swahili-verbs.dtr?raw";
import type { Settings } from "./engine/protocol";

export interface Example {
  title: string;
  shows: string;
  file: string;
  text: string;
  /** What is induced from it. With this, the example opens without waiting for an induction. */
  induced?: string;
  settings?: Partial<Settings>;
  /** What its panels start with. */
  drafts: Record<string, string>;
}

export const EXAMPLES: Example[] = [
  {
    title: "Latin nouns",
    shows: "Five declensions, already induced",
    file: "latin-nouns.csv",
    text: latin,
    induced: latinTheory,
    drafts: {
      query: "rosa gen.pl",
      forms: "rosīs, fābulārum",
      word: "fābula",
      text: "Puella rosās rēgī dat.",
    },
  },
  {
    title: "Turkish nouns",
    shows: "A table with vowel harmony",
    file: "turkish.csv",
    text: turkish,
    drafts: {
      query: "ev pl loc",
      forms: "evlerde",
      word: "masa",
      text: "Evlerde okullardan masalarda",
    },
  },
  {
    title: "Arabic verbs",
    shows: "A table of roots and patterns",
    file: "arabic.csv",
    text: arabic,
    drafts: { forms: "yaktubu" },
  },
  {
    title: "German nouns",
    shows: "Facts, after Barg’s experiment",
    file: "german-nouns.dtr",
    text: german,
    settings: { criteria: "barg" },
    drafts: { query: "Kloster" },
  },
  {
    title: "Russian nouns",
    shows: "A theory with rules of referral",
    file: "russian-nouns.dtr",
    text: russian,
    drafts: { query: "Kniga" },
  },
  {
    title: "Swahili verbs",
    shows: "A theory with slots",
    file: "swahili-verbs.dtr",
    text: swahili,
    drafts: { text: "Ninasoma, hukula." },
  },
];
