/** The options for reading a table and inducing from it. Messages call them by the names shown. */

import type { ComponentChildren } from "preact";

import { useAnswer } from "../../viewer/context";
import type { Settings } from "../engine/protocol";
import { layouts } from "../state/live";
import { changeSettings } from "../state/theory";
import { current, notices } from "../state/work";
import { Choice } from "./parts";
import { SettlingInput } from "./SettlingInput";

const ENCODINGS = [
  "latin1",
  "latin2",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
].concat(["windows-1255", "windows-1256", "koi8-r", "macintosh", "shift_jis", "gb18030", "utf-16"]);

const TEXTS = [
  ["variants", "Between variants", "such as /"],
  ["sheet", "Only this sheet", "all"],
  ["language", "Only this language", "Wiktionary, CLDF"],
  ["column", "Column of forms", "Paralex, CLDF"],
] as const;

export function TableOptions({ layout }: { layout: string | undefined }) {
  const { settings } = current();
  const kinds = useAnswer(layouts, []) ?? [];
  const set =
    (option: keyof Settings) =>
    ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
      const words = value.split(" ").filter(Boolean);
      void changeSettings({ [option]: option === "morphs" ? words : value || undefined });
    };
  const reset = () => {
    const options = Object.keys(settings).filter((option) => option !== "data");
    void changeSettings(Object.fromEntries(options.map((option) => [option, undefined])));
  };
  const isNamed = notices.value.some(({ text }) => text.includes("--"));
  return (
    <details class="options card" open={isNamed || undefined}>
      <summary>Layout and options</summary>
      <div>
        <Option label="Layout" name="table">
          <select value={settings.table ?? ""} onChange={set("table")}>
            <option value="">told from the data{layout && !settings.table && `: ${layout}`}</option>
            {kinds.map(({ option, description }) => (
              <option value={option}>{`${option}: ${description}`}</option>
            ))}
          </select>
        </Option>
        <Option label="Encoding" name="encoding">
          <select value={settings.encoding ?? ""} onChange={set("encoding")}>
            <option value="">UTF-8</option>
            {ENCODINGS.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </Option>
        <Option label="Between morphs" name="morphs">
          <Text value={settings.morphs?.join(" ")} hint="such as - =" onChange={set("morphs")} />
        </Option>
        {TEXTS.map(([name, label, hint]) => (
          <Option label={label} name={name}>
            <Text value={settings[name]} hint={hint} onChange={set(name)} />
          </Option>
        ))}
        <Option label="Prefer" name="criteria">
          <select value={settings.criteria ?? ""} onChange={set("criteria")}>
            <option value="">the smallest theory</option>
            <option value="barg">Barg’s criteria</option>
          </select>
        </Option>
      </div>
      <p class="row">
        <Choice
          isChosen={settings.predict ?? false}
          onChange={(predict) => void changeSettings({ predict })}
        >
          Guess the unknown cells <code>--predict</code>
        </Choice>
        <button type="button" class="quiet" onClick={reset}>
          Reset all corrections
        </button>
      </p>
    </details>
  );
}

function Option(props: { label: string; name: string; children: ComponentChildren }) {
  return (
    <label>
      <span>
        {props.label} <code>--{props.name}</code>
      </span>
      {props.children}
    </label>
  );
}

interface TextProps {
  value: string | undefined;
  hint: string;
  onChange: (event: { currentTarget: HTMLInputElement }) => void;
}

/** It keeps what is being typed while the page changes round it. */
function Text({ value = "", hint, onChange }: TextProps) {
  return <SettlingInput key={value} defaultValue={value} placeholder={hint} onSettle={onChange} />;
}
