// Telling a tap that is meant from the second half of a double one, however slow.

const SETTLE_MS = 400; // for which nothing takes a tap, once something new is shown
const SHIELD_MS = 2000; // for which nothing records, in the place where a finger has just recorded
const FINGER_PX = 14;

let calmAt = 0;
let finger = null; // where the latest tap was; a key press has no place
let shielded = { until: 0 };

const settle = () => (calmAt = performance.now() + SETTLE_MS);
const records = (button) => button?.type === "submit" || Boolean(button?.dataset.tap);

function shieldUnder(place) {
  shielded = { ...place, until: place ? performance.now() + SHIELD_MS : 0 };
  shield();
}

// Dims whatever has come under the finger. Call it whenever the page has changed.
function shield() {
  const left = shielded.until - performance.now();
  if (left <= 0) return;
  for (const [across, down] of [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]]) {
    const button = document.elementFromPoint(shielded.x + across * FINGER_PX, shielded.y + down * FINGER_PX)?.closest("button");
    const isBeside = across || down;
    if (!records(button) || (isBeside && button.dataset.tap)) continue; // a row of boxes stays where it was
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), left);
  }
}

function isAStray(event, button) {
  finger = event.detail > 0 ? { x: event.clientX, y: event.clientY } : null;
  if (!finger) return false;
  const movesOn = records(button) || button?.matches("[data-form], [data-close]");
  return button?.hasAttribute("aria-disabled") || (movesOn && performance.now() < calmAt);
}
