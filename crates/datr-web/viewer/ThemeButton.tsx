/** The colours follow the system until the reader chooses. */

import { useEffect, useState } from "preact/hooks";

import "./theme.css";

const system = matchMedia("(prefers-color-scheme: dark)");

export function ThemeButton() {
  const [isSystemDark, setSystemDark] = useState(system.matches);
  const [chosen, setChosen] = useState<boolean>();
  useEffect(() => {
    system.onchange = () => {
      setSystemDark(system.matches);
    };
    setSystemDark(system.matches);
  }, []);
  const isDark = chosen ?? isSystemDark;
  const toggle = () => {
    setChosen(!isDark);
    document.documentElement.style.colorScheme = isDark ? "light" : "dark";
  };
  return (
    <button type="button" aria-pressed={isDark} onClick={toggle}>
      Dark
    </button>
  );
}
