// Waits for the server to say that the page has changed. A page that is out of sight stops asking.

const board = document.getElementById("board");
const offline = document.getElementById("offline");

async function nextNews() {
  const query = new URLSearchParams(location.search);
  query.set("version", board.dataset.version);
  if (!offline.hidden) query.set("now", "yes");
  const response = await ask(`news?${query}`, { headers: { "X-Part": "yes" } });
  if (response.status === 200) {
    patchInPlace(board, await response.text());
    board.dataset.version = response.headers.get("X-Version");
    for (const part of dialog.querySelectorAll("[data-mirrors]")) {
      if (board.querySelector(part.dataset.once)) patch(part, board.querySelector(part.dataset.mirrors)?.outerHTML ?? "");
    }
  } else if (response.status === 404 && response.headers.has("X-Dead-Link")) {
    dialog.close();
    board.innerHTML = await response.text();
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
    if (!document.hidden) offline.hidden = await nextNews().then(() => true, () => false);
    if (document.hidden || !offline.hidden) await pause(700);
  }
}

watch();
