// Filters the roll audit, and prints the sheets alone. The page reads well without any of it.
const one = (selector) => document.querySelector(selector);
const rows = [...document.querySelectorAll("#rolls tr[data-who]")];
const menus = [...document.querySelectorAll("#rolls select")];
const PAGE = 100;
let room = PAGE;

for (const menu of menus) {
  const values = [...new Set(rows.map((row) => row.dataset[menu.dataset.column]))];
  values.sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
  for (const value of values) menu.add(new Option(value, value));
}

function filter() {
  const words = one("#search").value.trim().toLowerCase();
  const chosen = menus.filter((menu) => menu.value).map((menu) => [menu.dataset.column, menu.value]);
  let found = 0;
  for (const row of rows) {
    const passes =
      chosen.every(([column, value]) => row.dataset[column] === value) &&
      (!words || row.textContent.toLowerCase().includes(words));
    const hidden = !passes || ++found > room;
    if (row.hidden !== hidden) row.hidden = hidden;
  }
  one("#count").value = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  one("#more").hidden = found <= room;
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
for (const control of document.querySelectorAll(".scripted")) control.hidden = false;
filter();
