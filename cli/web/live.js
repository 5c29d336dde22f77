// Asks the server for the board a few times a second. It answers 304 until something has changed.
const board = document.getElementById("board");
const offline = document.getElementById("offline");

async function refresh() {
  const response = await fetch("board" + location.search, {
    headers: { "If-None-Match": board.dataset.version },
    cache: "no-store",
    signal: AbortSignal.timeout?.(10000),
  });
  if (response.status === 200) {
    const html = await response.text();
    const scrolled = board.querySelector(".tabs").scrollLeft;
    board.innerHTML = html;
    board.querySelector(".tabs").scrollLeft = scrolled;
    board.dataset.version = response.headers.get("ETag");
  }
  return response.status === 200 || response.status === 304;
}

async function watch() {
  if (!document.hidden) offline.hidden = await refresh().catch(() => false);
  setTimeout(watch, offline.hidden ? 250 : 1000);
}

watch();
