// Filters the roll audit, and prints the sheets alone. The page reads well without any of it.
const one = (selector) => document.querySelector(selector);
const rows = [...document.querySelectorAll("#rolls tr[data-who]")];
const menus = [...document.querySelectorAll("#rolls select")];
const PAGE = Number(one("#more").dataset.page);
let room = PAGE;

// What a row is filed under in a menu. A result has several names: a 12+ is a 10+ too.
const filedUnder = (row, column) => (column === "results" ? row.dataset.results.split(" ") : [row.dataset[column]]);
const asTyped = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/[−–]/g, "-").replace(/’/g, "'").replace(/[\u0300-\u036f\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "");
const asPrinted = (band) => band.replace(/(?<=\d)-(?=.)/, "–").replace(/-/g, "−");
const bands = new Set(["6-", "7-9", "10+", "12+"]);

for (const menu of menus) {
  const column = menu.dataset.column;
  const values = [...new Set(rows.flatMap((row) => filedUnder(row, column)))].filter(Boolean);
  values.sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
  for (const value of values) {
    menu.add(new Option(column === "results" ? asPrinted(value) : value, value));
    if (column === "results" && /\d/.test(value)) bands.add(value);
  }
}

const texts = new Map();
function textOf(row) {
  if (!texts.has(row)) {
    const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT), parts = [];
    while (walker.nextNode()) parts.push(walker.currentNode.data);
    texts.set(row, asTyped(parts.join(" ")));
  }
  return texts.get(row);
}

// A word is looked for whole, so Ann is not Annabel; but while no row has it whole, as the start of a word.
// A band is looked for only among the results, or "6-" would find every date in 2026.
function testFor(word) {
  const isAResult = (row) => filedUnder(row, "results").includes(word);
  if (bands.has(word)) return isAResult;
  const letters = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const isUnspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word);
  const edge = isUnspaced ? "(?!)" : "[\\p{L}\\p{N}]";
  const start = new RegExp(/^[\p{L}\p{N}]/u.test(word) ? `(?<!${edge})${letters}` : letters, "u");
  const whole = new RegExp(`${start.source}(?!${edge})`, "u");
  const pattern = /\d$/.test(word) || rows.some((row) => whole.test(textOf(row))) ? whole : start;
  return (row) => isAResult(row) || pattern.test(textOf(row));
}

function filter() {
  const typed = one("#search").value.trim();
  const tests = (asTyped(typed).match(/session \d+\b|\S+/g) ?? []).map(testFor);
  const chosen = menus.filter((menu) => menu.value);
  let found = 0;
  for (const row of rows) {
    const passes =
      chosen.every((menu) => filedUnder(row, menu.dataset.column).includes(menu.value)) &&
      tests.every((test) => test(row));
    if (row.hidden === passes) row.hidden = !passes;
    row.classList.toggle("later", passes && ++found > room);
  }
  one("#count").value = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  one("#more").hidden = found <= room;
  one("#more").textContent = `Show more (${(found - room).toLocaleString("en")} left)`;
  const asked = [...chosen.map((menu) => menu.selectedOptions[0].text), ...(typed ? [`“${typed}”`] : [])];
  one("#filtered").textContent = asked.length ? `Only: ${asked.map((part) => `\u2068${part}\u2069`).join(" · ")}` : "";
}

one(".filters").addEventListener("input", () => {
  room = PAGE;
  filter();
});
one("#more").addEventListener("click", () => {
  room *= 4;
  filter();
});
one("#print-sheets")?.addEventListener("click", () => {
  document.body.classList.add("sheets-only");
  print();
});
addEventListener("afterprint", () => document.body.classList.remove("sheets-only"));
// After Back, a browser puts the reader's choices into the menus only once this script has run.
addEventListener("pageshow", () => setTimeout(filter));
for (const control of document.querySelectorAll(".scripted")) control.hidden = false;
filter();
