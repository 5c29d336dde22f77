// Filters the roll audit, and prints the sheets alone. The page reads well without any of it.
const one = (selector) => document.querySelector(selector);
const rows = [...document.querySelectorAll("#rolls tr[data-who]")];
const menus = [...document.querySelectorAll("#rolls select")];
const PAGE = Number(one("#more").dataset.page);
let room = PAGE;

// What a row is filed under in a menu. A result has several names: a 12+ is a 10+ too.
const filedUnder = (row, column) => (column === "results" ? row.dataset.results.split(" ") : [row.dataset[column]]);
const asTyped = (text) => text.toLowerCase().replace(/[−–]/g, "-").replace(/[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "");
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
  if (!texts.has(row)) texts.set(row, asTyped([...row.cells].map((cell) => cell.textContent).join(" ")));
  return texts.get(row);
}

// A band is looked for only among the results, or "6-" would find every date in 2026.
function has(row, word) {
  return filedUnder(row, "results").includes(word) || (!bands.has(word) && textOf(row).includes(word));
}

function filter() {
  const typed = one("#search").value.trim();
  const words = asTyped(typed).match(/session \d+\b|\S+/g) ?? [];
  const wanted = words.map((word) => (word.startsWith("session ") ? `${word} ` : word));
  const chosen = menus.filter((menu) => menu.value);
  let found = 0;
  for (const row of rows) {
    const passes =
      chosen.every((menu) => filedUnder(row, menu.dataset.column).includes(menu.value)) &&
      wanted.every((word) => has(row, word));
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
