// The way from the table's link to a seat: a link with `data-go` is followed as soon as it is shown.

let isLeaving = false;

new MutationObserver(() => {
  const link = document.querySelector("a[data-go]");
  if (!link || isLeaving) return;
  isLeaving = true;
  location.replace(link.href);
}).observe(document.body, { childList: true, subtree: true });

// An address that ends in #form=… opens that form, once.
addEventListener("DOMContentLoaded", () => {
  if (!location.hash.startsWith("#form=")) return;
  const query = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  openForm(query);
});
