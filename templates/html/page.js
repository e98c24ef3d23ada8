// The HTML map's filter and theme button. The page can be read, and its tree folded, without them.
const box = document.querySelector("#filter");
const statusLine = document.querySelector("#status");
const fold = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ");

/** Past this many matches, opening every folder that holds one would bury the tree. */
const MOST_FILES_OPENED = 300;

/** The rows under an element, each with the text that the filter sees: in the tree, the whole path. */
function indexOf(element, path = "") {
  const rows = [];
  const groups = [];
  for (const child of element.children) {
    if (child.matches("p, tr")) rows.push({ element: child, text: fold(path + child.textContent) });
    else if (child.matches("div")) groups.push({ ...indexOf(child.querySelector("tbody")), element: child });
    else if (child.matches("details")) groups.push(indexOf(child, path + child.querySelector("span").textContent));
  }
  return { element, rows, groups, shown: 0, wasOpen: undefined };
}

/** Hides the rows that lack one of the words, and the groups left empty. Returns how many rows are left. */
function apply(group, words) {
  group.shown = 0;
  for (const { element, text } of group.rows) {
    const hidden = !words.every((word) => text.includes(word));
    if (element.hidden !== hidden) element.hidden = hidden;
    if (!hidden) group.shown++;
  }
  for (const inner of group.groups) {
    const shown = apply(inner, words);
    inner.element.hidden = shown === 0;
    if (inner.element.matches("div")) inner.element.style.setProperty("--rows", shown);
    else inner.element.querySelector("i").textContent = shown;
    group.shown += shown;
  }
  return group.shown;
}

/** Opens the folders that hold a match, or puts them back as the reader had them. */
function reveal({ groups }, wanted) {
  for (const group of groups) {
    if (!group.element.matches("details")) continue;
    const own = group.wasOpen ?? group.element.open;
    group.element.open = wanted ? group.shown > 0 : own;
    group.wasOpen = wanted ? own : undefined;
    reveal(group, wanted);
  }
}

let sections;

function filter() {
  sections ??= [...document.querySelectorAll("section")].map((section) => ({
    section,
    link: document.querySelector(`nav a[href="#${section.id}"]`),
    size: document.querySelector(`nav a[href="#${section.id}"] i`).textContent,
    index: indexOf(section.querySelector(".rows")),
  }));
  const words = fold(box.value).split(" ").filter(Boolean);
  document.body.classList.toggle("filtered", words.length > 0);
  let total = 0;
  for (const { section, link, size, index } of sections) {
    const shown = apply(index, words);
    reveal(index, words.length > 0 && shown <= MOST_FILES_OPENED);
    section.hidden = shown === 0;
    link.classList.toggle("empty", shown === 0);
    link.querySelector("i").textContent = words.length > 0 ? shown : size;
    total += shown;
  }
  statusLine.textContent = words.length === 0 ? "" : `${total || "No"} ${total === 1 ? "match" : "matches"}`;
  scrollTo(0, 0);
}

box.addEventListener("input", filter);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === box) return;
  event.preventDefault();
  box.select();
});

document.querySelector("#theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
