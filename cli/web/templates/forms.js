// Opening forms and sending them. Nothing is shown as done until the server says that it is stored.

const dialog = document.getElementById("dialog");
const dialogBody = document.getElementById("dialog-body");
const toast = document.getElementById("toast");

const SETTLE_MS = 400; // a tap this soon after the last is the second half of a double tap
const RETRIES = 20;

const sending = new WeakMap(); // for each form, the key of its next entry and the button last pressed
const waits = new Map(); // why each request that has been told to wait is waiting
const typedLines = [];
let calmAt = 0;
let turn = 0; // counts requests for the dialog, so that a slow answer can't replace a newer one
let toastTimer;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const settle = () => (calmAt = performance.now() + SETTLE_MS);

function valuesOf(pairs) {
  const values = {};
  for (const [name, value] of pairs) (values[name] ??= []).push(value);
  return values;
}

function asHtml(message) {
  return Object.assign(document.createElement("p"), { className: "refusal", textContent: message }).outerHTML;
}

// Every request goes this way. During long work the server answers 202 with the reason, and keeps the request.
// Asking again joins that work, so the time limit is only ever for a server that is out of reach.
async function ask(address, options) {
  const headers = { ...options.headers, Prefer: "respond-async" };
  const mine = Symbol();
  try {
    while (true) {
      const response = await fetch(address, { signal: AbortSignal.timeout?.(15000), ...options, headers });
      if (response.status !== 202) return response;
      showWait(mine, await response.text());
    }
  } finally {
    showWait(mine, "");
  }
}

function showWait(request, why) {
  if (why) waits.set(request, why);
  else waits.delete(request);
  const shown = [...waits.values()].at(-1) ?? "";
  for (const notice of document.querySelectorAll(".busy")) if (notice.textContent !== shown) notice.textContent = shown;
}

// Throws if it is not known whether the server had it.
async function post(route, values, key = "") {
  const response = await ask(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ values, key }),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(response.status);
  const reply = await response.json();
  return response.ok ? reply : { html: asHtml(reply.message) };
}

function showInDialog(html) {
  dialogBody.innerHTML = html;
  if (!dialog.open) dialog.showModal();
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

const read = (address) => openDialog(async () => (await ask(address, { headers: { "X-Part": "yes" } })).text());

function openForm(query) {
  return openDialog(async () => {
    const reply = await post("form", valuesOf(new URLSearchParams(query)));
    return reply.form ?? reply.html;
  });
}

// For the odds. It keeps the basis that the form was opened with, so that a change is never missed.
async function redraw(form) {
  const mine = ++turn;
  const reply = await post("form", valuesOf(new FormData(form))).catch(() => ({}));
  if (mine !== turn || !form.isConnected || !reply.form) return;
  const basis = form.elements.basis.value;
  patch(dialogBody, reply.form);
  form.elements.basis.value = basis;
}

function say(html) {
  toast.innerHTML = html;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.contains(document.activeElement) || toast.replaceChildren(), 6000);
}

async function deliver(form, values, key) {
  for (let attempt = 0; attempt < RETRIES; attempt++) {
    try {
      return await post(form.dataset.post, values, key);
    } catch {
      form.querySelector(".reply").innerHTML = asHtml("No answer yet. Trying again…");
      await pause(1500);
    }
  }
  return { html: asHtml("No answer came, so it may not be recorded. Tap again: it won't count twice.") };
}

async function send(form, button) {
  if (!sending.has(form)) sending.set(form, { key: newKey(), pressed: [] });
  const kept = sending.get(form);
  const pressed = button?.name ? [[button.name, button.value]] : [];
  kept.pressed = button?.hasAttribute("data-again") ? [...kept.pressed, ...pressed] : pressed;
  const values = valuesOf([...new FormData(form), ...kept.pressed]);
  const wasInDialog = dialog.contains(form);
  toast.replaceChildren();
  form.setAttribute("aria-busy", "true");
  const reply = await deliver(form, values, kept.key);
  form.removeAttribute("aria-busy");
  settle();
  if (reply.done) sending.delete(form);
  if (form.dataset.post === "line") showLineReply(form, values.line[0], reply);
  else showReply(form, reply, wasInDialog);
}

function showReply(form, reply, wasInDialog) {
  const isStillShown = form.isConnected && (dialog.open || !wasInDialog);
  const isInTheWay = dialog.open && !(wasInDialog && isStillShown); // another form has been opened since
  const place = form.querySelector(".reply");
  place.replaceChildren();
  if (!reply.done && isStillShown) {
    if (reply.form && form.hasAttribute("data-redraws")) patch(dialogBody, reply.form);
    place.innerHTML = reply.html;
    place.scrollIntoView({ block: "nearest" });
  } else if (!reply.done || isInTheWay) {
    say(reply.said ?? reply.html);
  } else if (reply.more || (reply.open && wasInDialog)) {
    showInDialog(reply.html);
  } else {
    dialog.close();
    say(reply.said ?? "");
  }
}

function showLineReply(form, line, reply) {
  const input = form.elements.line;
  form.querySelector(".reply").innerHTML = reply.html;
  if (reply.done) {
    typedLines.push(line);
    if (input.value.startsWith(line)) input.value = input.value.slice(line.length);
  }
  form.querySelector(".hint").replaceChildren();
  (form.querySelector("[name=answers]") ?? input).focus({ preventScroll: true });
}

async function hint(form) {
  const line = form.elements.line.value;
  await pause(120);
  if (form.elements.line.value !== line || waits.size) return;
  const reply = await post("hint", { line: [line] }).catch(() => ({}));
  if (form.elements.line.value === line) form.querySelector(".hint").innerHTML = reply.html ?? "";
}

function setValue(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { form, read: address, step, word, close } = button?.dataset ?? {};
  const isAStray = event.detail > 0 && performance.now() < calmAt;
  if (isAStray && (button?.type === "submit" || event.target === dialog || form || close === "")) {
    event.preventDefault();
  } else if (form) {
    openForm(form);
  } else if (address) {
    read(address);
  } else if (step) {
    const input = button.parentNode.querySelector("input");
    setValue(input, (parseInt(input.value) || 0) + Number(step));
  } else if (word) {
    const input = button.form.elements.line;
    setValue(input, input.value.replace(/\S*$/, () => `${word} `));
    input.focus();
  } else if (close === "" || button?.id === "close") {
    dialog.close();
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.get) read(`${form.dataset.get}?${new URLSearchParams(new FormData(form))}`);
  else if (!form.hasAttribute("aria-busy")) send(form, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  const canChangeTheOutlook = !target.matches(".faces *, textarea");
  if (form?.hasAttribute("data-redraws") && canChangeTheOutlook) redraw(form);
  if (form?.dataset.post !== "line") return;
  form.querySelector(".reply").replaceChildren();
  if (!form.hasAttribute("aria-busy")) sending.delete(form);
  hint(form);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const canMeanSeveral = target.form?.querySelectorAll("button[name]:not([name=answers])").length > 1;
  if (key === "Enter" && target.matches("input, select") && canMeanSeveral) event.preventDefault(); // or it would press a die
  if (key === "ArrowUp" && target.name === "line" && typedLines.length) {
    setValue(target, typedLines.at(Math.max(typedLines.lastIndexOf(target.value), 0) - 1));
  }
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  turn++;
  dialogBody.replaceChildren();
});
