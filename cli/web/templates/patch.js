// Brings part of the page up to date in place, so that focus, open lists and half-filled forms are left alone.

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function patchAttributes(node, wanted) {
  const isTheUsers = (name) => ["open", "aria-busy", "aria-disabled"].includes(name);
  for (const { name } of [...node.attributes]) {
    if (!wanted.hasAttribute(name) && !isTheUsers(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !isTheUsers(name)) node.setAttribute(name, value);
  }
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const pairs = [...wanted.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old && old === place) place = place.nextSibling;
    else parent.insertBefore(old ?? node, place);
    if (!old || old.isEqualNode(node)) continue;
    if (old.nodeType !== Node.ELEMENT_NODE) old.nodeValue = node.nodeValue;
    else if (!old.hasAttribute("data-own")) {
      patchAttributes(old, node);
      patchChildren(old, node);
    }
  }
}

function patch(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  const around = focused?.closest("[tabindex='-1']");
  patchChildren(parent, template.content);
  if (document.activeElement !== focused) (focused.isConnected ? focused : around)?.focus({ preventScroll: true });
}

// What the reader is looking at: whatever has the focus, and then the smallest things in view, from the top.
function landmarks(parent) {
  const top = document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0;
  const isInView = (node) => {
    const box = node.getBoundingClientRect();
    return box.height > 0 && box.bottom > top && box.top < innerHeight;
  };
  const parts = [...parent.querySelectorAll("main [data-key]")].filter((node) => !node.querySelector("[data-key]"));
  const isFocusedOn = document.activeElement.matches("main :is(input, button, summary, a)");
  return [...(isFocusedOn ? [document.activeElement] : []), ...parts]
    .filter(isInView)
    .map((node) => [node, node.getBoundingClientRect().top]);
}

// On a wide screen each column scrolls by itself. Space is kept at the end, or a shorter page would jump.
function patchInPlace(parent, html) {
  const columns = [...parent.querySelectorAll(".column")].filter((one) => getComputedStyle(one).overflowY === "auto");
  const marks = landmarks(parent);
  patch(parent, html);
  for (const scroller of columns.length ? columns : [document.documentElement]) {
    const [node, was] = marks.find(([one]) => one.isConnected && scroller.contains(one)) ?? [];
    if (!node) continue;
    const wanted = scroller.scrollTop + node.getBoundingClientRect().top - was;
    const lacking = wanted - (scroller.scrollHeight - scroller.clientHeight);
    if (lacking > 0) document.body.style.setProperty("--spare", `${(spare += Math.ceil(lacking))}px`);
    scroller.scrollTop = wanted;
  }
}

let spare = 0;
