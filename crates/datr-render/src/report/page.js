// What the reader does: following links, searching, unfolding classes, and changing the theme.

const byId = (id) => document.getElementById(id);
const [overview, view, searchBox] = ["overview", "view", "search"].map(byId);
const nav = document.querySelector("nav");

/** A level of the tree of classes. Each is built when it is first unfolded. */
function classTree(parent, levelsOpen) {
  const subclassesOf = (each) =>
    each.heirs.map(({ heir }) => heir).filter((heir) => heir.parent === each.index);
  const level = parent ? subclassesOf(parent) : classes.filter((each) => each.parent === null);
  const item = (each) => {
    const hasSubclasses = subclassesOf(each).length > 0;
    const fold = hasSubclasses
      ? element("button", { class: "fold", "aria-expanded": false, "aria-label": `Subclasses of ${each.name}` })
      : element("span", { class: "fold" });
    const size = each.total > 0 && element("small", {}, each.total.toLocaleString("en"));
    const made = element("li", {}, element("div", {}, fold, classLink(each), size));
    const toggle = (levels) => {
      const open = made.querySelector("ul");
      if (open) open.remove();
      else made.append(classTree(each, levels));
      fold.setAttribute("aria-expanded", !open);
    };
    if (hasSubclasses) fold.addEventListener("click", () => toggle(0));
    const isWorthOpening = classes.length <= 60 || each.total >= lexemes.length / 10;
    if (hasSubclasses && isWorthOpening && levelsOpen > 0) toggle(levelsOpen - 1);
    return made;
  };
  return element("ul", {}, level.sort((a, b) => b.total - a.total).map(item));
}

/** Makes each box a link, and lets it pick out its own arrows. */
function linkPicture() {
  // A wide picture shrinks to fit, but no further than it can be read.
  const svg = document.querySelector("#picture svg");
  svg.style.minWidth = `${0.6 * svg.getAttribute("width")}px`;
  const edges = document.querySelectorAll("#picture .edge");
  const pickOut = (tile) => {
    for (const { classList, dataset } of edges) {
      classList.toggle("dimmed", tile !== null && ![dataset.heir, dataset.parent].includes(tile));
    }
  };
  document.querySelectorAll("#picture .tile").forEach((tile, i) => {
    const link = document.createElementNS(tile.namespaceURI, "a");
    const name = data.tiles[i];
    if (classByName.has(name)) link.setAttribute("href", address("class", name));
    else if (lexemeByName.has(name)) link.setAttribute("href", address("lexeme", name));
    tile.replaceWith(link);
    link.append(tile);
    for (const on of ["mouseenter", "focus"]) link.addEventListener(on, () => pickOut(String(i)));
    for (const off of ["mouseleave", "blur"]) link.addEventListener(off, () => pickOut(null));
  });
}

function viewAt(hash) {
  const [kind, encoded = ""] = hash.slice(1).split("/");
  let name;
  try {
    name = decodeURIComponent(encoded);
  } catch {
    return null;
  }
  if (document.activeElement !== searchBox) searchBox.value = kind === "search" ? name : "";
  if (kind === "class" && classByName.has(name)) return classView(classByName.get(name));
  if (kind === "lexeme" && lexemeByName.has(name)) return lexemeView(lexemeByName.get(name));
  return kind === "search" && name ? searchView(name) : null;
}

function render() {
  const content = viewAt(location.hash);
  view.replaceChildren(element("div", {}, content ?? []));
  view.hidden = !content;
  overview.hidden = Boolean(content);
  byId("status").textContent = view.querySelector(".lead")?.textContent ?? "";
  for (const link of nav.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
  }
  document.querySelector("main").scrollTo(0, 0);
}

addEventListener("hashchange", () => {
  searchBox.blur();
  render();
  document.querySelector("section:not([hidden]) h1").focus();
});

searchBox.addEventListener("input", () => {
  // A whole search is one step of the history, not one for each letter.
  const record = location.hash.startsWith("#search/") ? "replaceState" : "pushState";
  history[record](null, "", address("search", searchBox.value.trim()));
  render();
});

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (location.hash.startsWith("#search/")) view.querySelector("a")?.click();
});

addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "ArrowDown" && event.target === searchBox) {
    event.preventDefault();
    view.querySelector("a")?.focus();
  }
});

const themeButton = byId("theme");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => {
  if (!document.documentElement.style.colorScheme) themeButton.ariaPressed = systemDark.matches;
};
systemDark.addEventListener("change", followSystem);
followSystem();
themeButton.addEventListener("click", () => {
  const isDark = themeButton.ariaPressed !== "true";
  themeButton.ariaPressed = isDark;
  document.documentElement.style.colorScheme = isDark ? "dark" : "light";
});

byId("counts").textContent =
  `${count(lexemes.length, "lexeme")} in ${count(classes.length, "class", "classes")}.` +
  (data.leftOut ? ` The picture leaves out the ${data.leftOut} smallest; the list has them all.` : "");
nav.append(classTree(null, 6));
linkPicture();
render();
