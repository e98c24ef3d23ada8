// The HTML map's filter and theme button. The page can be read, folded and navigated without them.
const box = document.querySelector("#filter");
const statusLine = document.querySelector("#status");
const fold = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ");

/** Past this many matches in a section, opening every group that holds one would bury the rest. */
const MOST_ROWS_OPENED = 300;

/** The rows under an element, each with the text that the filter sees: in the tree, the whole path. */
function indexOf(element, path = "") {
  const rows = [];
  const groups = [];
  for (const child of element.matches("table") ? element.tBodies[0].rows : element.children) {
    if (child.matches("p, tr")) rows.push({ element: child, text: fold(path + child.textContent) });
    else if (child.matches("table")) groups.push(indexOf(child));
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
    if (inner.element.matches("details")) inner.element.querySelector("i").textContent = shown;
    group.shown += shown;
  }
  return group.shown;
}

/** Opens the groups that hold a match, or puts them back as the reader had them. */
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

function show(words) {
  sections ??= [...document.querySelectorAll("section")].map((section) => ({
    section,
    link: document.querySelector(`nav a[href="#${section.id}"]`),
    size: document.querySelector(`nav a[href="#${section.id}"] i`).textContent,
    index: indexOf(section.querySelector(".rows")),
  }));
  document.body.classList.toggle("filtered", words.length > 0);
  let total = 0;
  for (const { section, link, size, index } of sections) {
    const shown = apply(index, words);
    reveal(index, words.length > 0 && shown <= MOST_ROWS_OPENED);
    section.hidden = shown === 0;
    link.classList.toggle("empty", shown === 0);
    link.querySelector("i").textContent = words.length > 0 ? shown : size;
    total += shown;
  }
  statusLine.textContent = words.length === 0 ? "" : `${total || "No"} ${total === 1 ? "match" : "matches"}`;
}

const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());

/** Where the page stood before it was filtered, and the result that the reader has gone to since. */
let scrollBefore = 0;
let chosen;

/** The row or heading that the reader is at among the results, if they have moved there. */
function placeInResults() {
  const barHeight = document.querySelector("header").offsetHeight;
  const isInView = (each) => {
    const { top } = each.getBoundingClientRect();
    return each.checkVisibility() && top >= barHeight - 1 && top < innerHeight;
  };
  if (chosen && isInView(chosen)) return chosen;
  return scrollY > 0 ? visible("h2, tbody tr, .rows p, .rows summary").find(isInView) : undefined;
}

function filter() {
  const words = fold(box.value).split(" ").filter(Boolean);
  const wasFiltered = document.body.classList.contains("filtered");
  if (!wasFiltered) scrollBefore = scrollY;
  const place = wasFiltered && words.length === 0 ? placeInResults() : undefined;
  const top = place?.getBoundingClientRect().top;
  chosen = undefined;
  show(words);
  for (let group = place?.closest("details"); group; group = group.parentElement.closest("details")) group.open = true;
  if (place) scrollBy(0, place.getBoundingClientRect().top - top);
  else scrollTo(0, words.length > 0 ? 0 : scrollBefore);

  const address = new URL(location.href);
  if (words.length > 0) address.searchParams.set("q", box.value);
  else address.searchParams.delete("q");
  try {
    history.replaceState(null, "", address);
  } catch {
    // A preview in a frame has no address to change.
  }
}

const target = (hash) => document.getElementById(decodeURIComponent(hash.slice(1)));

/** Shows what the address says, on loading and on going back. */
function followAddress() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  if (query === box.value) return;
  box.value = query;
  filter();
  target(location.hash)?.scrollIntoView();
}

box.addEventListener("input", filter);
addEventListener("popstate", followAddress);
followAddress();

document.querySelector("main").addEventListener("focusin", (event) => {
  chosen = event.target.closest("tr, p, summary");
});

// A link to a row that the filter hides clears the filter. Going back restores it.
addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (!hash?.startsWith("#") || !target(hash)?.closest("[hidden]")) return;
  history.pushState(null, "", location.href);
  box.value = "";
  filter();
  event.preventDefault();
  location.replace(hash);
});

addEventListener("keydown", (event) => {
  if (event.target === box) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    (visible(".rows a")[0] ?? visible(".rows summary")[0])?.focus();
  } else if (event.key === "/") box.select();
  else return;
  event.preventDefault();
});

document.querySelector("#theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
