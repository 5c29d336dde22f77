// Following the table: the news of the open tab, and moving between tabs. A page that is out of sight stops asking.

const board = document.getElementById("board");
const offline = document.getElementById("offline");

const seenTabs = new Map(); // as each last was, to be shown at once, and while the table can't be reached
let shownTab = location.search;
let listening = new AbortController();

const waitingCount = () => parseInt(board.querySelector(".jump .count")?.textContent) || 0;

// An update moves nothing that is in view, so what has come to wait may be above it.
function pointToWaiting() {
  const isAbove = board.querySelector("#waiting")?.getBoundingClientRect().bottom < board.querySelector(".bar").getBoundingClientRect().bottom;
  if (isAbove && !dialog.open && !toast.hasChildNodes()) {
    say(Object.assign(document.createElement("a"), { href: shownTab || "?", textContent: "Something waits for an answer. Show it" }).outerHTML);
  }
}

function showBoard(html, version) {
  const waited = waitingCount();
  patchInPlace(board, html);
  if (waitingCount() > waited) pointToWaiting();
  board.dataset.version = version;
  seenTabs.set(shownTab, [html, version]);
  for (const part of dialog.querySelectorAll("[data-mirrors]")) {
    if (board.querySelector(part.dataset.once)) patch(part, board.querySelector(part.dataset.mirrors)?.outerHTML ?? "");
  }
  loadSlowPart();
  shield();
}

async function loadSlowPart({ again } = {}) {
  const part = board.querySelector("[data-loads]");
  if (!part || (part.isAskedFor && !again)) return;
  part.isAskedFor = true;
  while (part.isConnected) {
    const html = await fetchPart(part.dataset.loads).catch(() => null);
    if (html !== null) return patch(part, html);
    await pause(1500);
  }
}

async function nextNews() {
  const query = new URLSearchParams(shownTab);
  query.set("version", board.dataset.version);
  if (!offline.hidden) query.set("now", "yes");
  const asking = (listening = new AbortController());
  const response = await ask(`news?${query}`, { headers: { "X-Part": "yes" } }, asking);
  const html = await response.text();
  if (asking.signal.aborted) return;
  if (response.status === 200) {
    showBoard(html, response.headers.get("X-Version"));
  } else if (response.status === 404 && response.headers.has("X-Dead-Link")) {
    closeDialog();
    seenTabs.clear();
    board.innerHTML = html;
    board.dataset.version = "gone";
    await pause(3000);
  } else if (response.status === 204) {
    await pause(250);
  } else {
    throw new Error(response.status);
  }
}

async function watch() {
  while (board.dataset.version) {
    if (!document.hidden) offline.hidden = await nextNews().then(() => true, () => listening.signal.reason === "moved" && offline.hidden);
    if (document.hidden || !offline.hidden) await pause(700);
  }
}

function showTab() {
  shownTab = location.search;
  listening.abort("moved");
  board.dataset.version = "moved";
  if (seenTabs.has(shownTab)) showBoard(...seenTabs.get(shownTab));
}

async function goTo(query) {
  if (dialog.open) closeDialog();
  await steppingBack;
  if (query !== (location.search || "?")) history.pushState(null, "", query);
  showTab();
  for (const scroller of [document.documentElement, ...board.querySelectorAll(".column")]) scroller.scrollTop = 0;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(link.getAttribute("href"));
});

addEventListener("popstate", () => {
  if (history.state?.dialog) history.replaceState(null, ""); // Forward opens no form
  if (location.search !== shownTab) showTab();
  if (dialog.open && !isSteppingBack) closeDialog();
  isSteppingBack = false;
});

addEventListener("DOMContentLoaded", () => {
  seenTabs.set(shownTab, [board.innerHTML, board.dataset.version]);
  loadSlowPart();
  watch();
});
