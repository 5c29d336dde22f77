// Opening forms and sending them. Nothing is shown as done until the server says that it is stored.

const ONE_AT_A_TIME = "Not recorded: your last tap has no answer yet.";

const lastPressed = new WeakMap(); // for each form, the buttons that led to its refusal
const typedLines = [];

function openForm(query) {
  return openDialog(async () => {
    if (inDoubt && !offline.hidden) throw new Error();
    await inDoubt;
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

// Behind a tap that the server is known to be holding, others wait their turn. Behind one in doubt, they are refused.
const mayRecord = (sender) => !inDoubt || (waits.size > 0 && !sender.hasAttribute("aria-busy"));

async function record(route, values, sender, tell) {
  const place = finger;
  toast.replaceChildren();
  sender.setAttribute("aria-busy", "true");
  const waiting = [sender, ...sender.querySelectorAll("button")].filter(records);
  for (const button of waiting) button.setAttribute("aria-disabled", "true");
  while (inDoubt) await inDoubt;
  const reply = await alone(deliver(route, values, () => sender.isConnected, tell));
  sender.removeAttribute("aria-busy");
  for (const button of waiting) button.removeAttribute("aria-disabled");
  settle();
  if (reply.done) {
    loadSlowPart({ again: true });
    setTimeout(() => shieldUnder(place));
  }
  return reply;
}

async function send(form, button) {
  const place = form.querySelector(".reply");
  const pressed = button?.name ? [[button.name, button.value]] : [];
  lastPressed.set(form, button?.hasAttribute("data-again") ? [...(lastPressed.get(form) ?? []), ...pressed] : pressed);
  const values = valuesOf([...new FormData(form), ...lastPressed.get(form)]);
  const wasInDialog = dialog.contains(form);
  const reply = await record(form.dataset.post, values, form, (html) => (place.innerHTML = html));
  place.replaceChildren();
  if (form.dataset.post === "line" && form.isConnected) {
    showLineReply(form, values.line[0], reply);
    if (reply.late && reply.done) showInDialog(reply.html);
  } else if (!reply.done && form.isConnected) {
    if (reply.form && form.hasAttribute("data-redraws")) patch(dialogBody, reply.form);
    place.innerHTML = reply.html;
    place.scrollIntoView({ block: "nearest" });
  } else {
    showReply(reply, wasInDialog, wasInDialog && !form.isConnected);
  }
}

// A refusal is shown in the form that the button stands for, where there is room to answer it.
async function sendAtOnce(button) {
  const values = valuesOf(new URLSearchParams(button.dataset.tap));
  const wasInDialog = dialog.contains(button);
  const reply = await record("tap", values, button, say);
  toast.replaceChildren();
  if (reply.done || reply.late) return showReply(reply, wasInDialog, false);
  await openForm(button.dataset.tap);
  const form = dialogBody.querySelector("form");
  if (!form) return;
  lastPressed.set(form, Object.entries(values).filter(([name]) => name !== "basis").flatMap(([name, given]) => given.map((one) => [name, one])));
  form.querySelector(".reply").innerHTML = reply.html;
}

// What was recorded after its form was closed has the dialog, so that it can't be missed and done again.
function showReply(reply, wasInDialog, wasClosed) {
  if (reply.done && (reply.late || wasClosed || reply.more || (reply.open && wasInDialog))) {
    turn++;
    showInDialog(reply.html);
  } else {
    if (wasInDialog && !wasClosed) closeDialog();
    say(reply.said ?? reply.html);
  }
}

function showLineReply(form, line, reply) {
  const input = form.elements.line;
  form.querySelector(".reply").innerHTML = reply.late && reply.done ? reply.said : reply.html;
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
  const { form, tap, read: address, step, word, close } = button?.dataset ?? {};
  if (isAStray(event, button)) {
    event.preventDefault();
  } else if (tap) {
    if (mayRecord(button)) sendAtOnce(button);
    else if (!button.hasAttribute("aria-busy")) say(asHtml(ONE_AT_A_TIME));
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
    closeDialog();
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const query = new URLSearchParams(new FormData(form));
  if (form.dataset.get === "?") goTo(`?${query}`);
  else if (form.dataset.get) read(`${form.dataset.get}?${query}`);
  else if (mayRecord(form)) send(form, event.submitter);
  else if (!form.hasAttribute("aria-busy")) form.querySelector(".reply").innerHTML = asHtml(ONE_AT_A_TIME);
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  const canChangeTheOutlook = !target.matches(".faces *, textarea");
  if (form?.hasAttribute("data-redraws") && canChangeTheOutlook) redraw(form);
  if (form?.dataset.post !== "line") return;
  form.querySelector(".reply").replaceChildren();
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
