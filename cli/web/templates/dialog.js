// The dialog and the toast. An open dialog is a step in the browser's history, so that Back closes it.

const dialog = document.getElementById("dialog");
const dialogBody = document.getElementById("dialog-body");
const toast = document.getElementById("toast");

let turn = 0; // counts requests for the dialog, so that a slow answer can't replace a newer one
let toastTimer;
let isSteppingBack = false; // out of a dialog that the page itself has closed
let steppingBack = Promise.resolve();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function asHtml(message) {
  return Object.assign(document.createElement("p"), { className: "refusal", textContent: message }).outerHTML;
}

function showInDialog(html) {
  dialogBody.innerHTML = html;
  if (!dialog.open) {
    dialog.showModal();
    steppingBack.then(() => dialog.open && !history.state?.dialog && history.pushState({ dialog: true }, ""));
  }
  dialog.scrollTop = 0;
  const first = dialogBody.querySelector("input:not([type=hidden]), textarea, select, summary, button");
  (first?.matches(".typed > :not(select), [type=search]:placeholder-shown") ? first : dialogBody).focus({ preventScroll: true });
  settle();
}

async function openDialog(fetchHtml) {
  const mine = ++turn;
  const html = await fetchHtml().catch(() => asHtml("The table can't be reached. Try again in a moment."));
  if (mine === turn) showInDialog(html);
}

function closeDialog() {
  turn++;
  dialog.close();
  dialogBody.replaceChildren();
  if (!history.state?.dialog) return;
  history.replaceState(null, "");
  steppingBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  isSteppingBack = true;
  history.back();
}

const fetchPart = async (address) => (await ask(address, { headers: { "X-Part": "yes" } })).text();
const read = (address) => openDialog(() => fetchPart(address));

function say(html) {
  toast.innerHTML = html;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.contains(document.activeElement) || toast.replaceChildren(), 6000);
}

dialog.addEventListener("close", () => dialog.open || !dialogBody.hasChildNodes() || closeDialog());
if (history.state?.dialog) history.replaceState(null, ""); // the page was loaded again, without it
