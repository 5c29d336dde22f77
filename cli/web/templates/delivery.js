// Getting one thing at a time to the server, once, and always learning whether it was recorded.

const RETRIES = 20;
const UNSURE = `unsure ${location.pathname}`; // the key of what was sent without an answer, kept through a reload

const waits = new Map(); // why each request that has been told to wait is waiting
let inDoubt = null; // while it is being withdrawn: a promise of whether it turned out to be recorded

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function valuesOf(pairs) {
  const values = {};
  for (const [name, value] of pairs) (values[name] ??= []).push(value);
  return values;
}

// Every request goes this way. During long work the server answers 202 with the reason, and keeps the request.
// Asking again joins that work, so the time limit is only ever for a server that is out of reach.
async function ask(address, options, asking = new AbortController()) {
  const headers = { ...options.headers, Prefer: "respond-async" };
  const mine = Symbol();
  try {
    while (true) {
      const timer = setTimeout(() => asking.abort(), 15000);
      const response = await fetch(address, { ...options, headers, signal: asking.signal }).finally(() => clearTimeout(timer));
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

// The server gives the entry that this key made, or promises that it will make none.
async function withdraw(key) {
  for (;;) {
    const reply = await post("withdraw", {}, key).catch(() => null);
    if (reply) return reply;
    await pause(700);
  }
}

// Sends it again for as long as it `isWanted`, and then withdraws it. The reply to that is `late`.
async function deliver(route, values, isWanted, tell) {
  const key = newKey();
  sessionStorage.setItem(UNSURE, key);
  let reply = null;
  for (let attempt = 0; !reply && attempt < RETRIES && (!attempt || isWanted()); attempt++) {
    reply = await post(route, values, key).catch(() => {
      tell(asHtml("No answer yet. Trying again…"));
      return pause(1500);
    });
  }
  if (!reply) {
    tell(asHtml("No answer came. When the table is back, this will say whether it was recorded."));
    reply = { ...(await withdraw(key)), late: true };
  }
  sessionStorage.removeItem(UNSURE);
  return reply;
}

// Holds back all else that would record until this has its reply.
async function alone(sending) {
  inDoubt = sending.then((reply) => Boolean(reply.done));
  const reply = await sending;
  inDoubt = null;
  return reply;
}

addEventListener("DOMContentLoaded", async () => {
  const key = sessionStorage.getItem(UNSURE);
  if (!key) return;
  const reply = await alone(withdraw(key));
  sessionStorage.removeItem(UNSURE);
  if (reply.done) showInDialog(reply.html);
  else say(reply.html);
});
