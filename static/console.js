// The console's only script. Every listener is delegated, so swapped-in markup needs no set-up.
"use strict";

const on = (type, selector, handle, capture = false) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  }, capture);

// "/" goes to the search box.
document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (!search || typing || event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  search.focus();
  search.select();
});

// A form is sent once. Its buttons are not disabled, which would drop the pressed one's value.
const release = (form) => form.removeAttribute("aria-busy");
on("submit", "form[method=post]", (form, event) => {
  if (event.submitter?.formMethod === "dialog") return;
  if (form.hasAttribute("aria-busy")) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  form.setAttribute("aria-busy", "true");
  // A download leaves the page in place, and no event tells of it.
  if (form.hasAttribute("data-download")) setTimeout(release, 3000, form);
}, true);
on("htmx:finally:request", "form[aria-busy]", release);
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(release));

// A page that answers a form takes the address of the form's page. Back and Reload then lead there, and not to the browser's error.
if (document.body.dataset.address) history.replaceState(history.state, "", document.body.dataset.address);

// In a low window, the menu's entry for this page may lie below its fold.
const menuList = document.querySelector(".side-list");
const currentEntry = menuList?.querySelector("[aria-current]");
if (currentEntry) menuList.scrollTop = currentEntry.getBoundingClientRect().bottom - menuList.getBoundingClientRect().bottom + currentEntry.offsetHeight;

on("click", "[data-opens]", (button) => document.getElementById(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());
on("click", "[data-dismisses]", (button) => (button.parentElement.hidden = true));

on("click", "[data-unfolds]", (button) => {
  const filters = button.closest(".filters");
  filters.classList.remove("folded");
  filters.querySelector(":scope > :nth-child(3 of .field) :is(input, select)").focus();
});

// On a phone a wide table's rows become blocks, and each cell then needs its column's heading.
function headCells() {
  for (const row of document.querySelectorAll(".listing tbody tr")) {
    const headings = row.closest("table").tHead.rows[0].cells;
    for (const cell of row.cells) {
      const heading = headings[cell.cellIndex]?.querySelector("span:not(.visually-hidden)")?.textContent;
      if (heading && cell.colSpan === 1) cell.dataset.heading = heading;
    }
  }
}
headCells();
document.addEventListener("htmx:after:swap", headCells);

on("click", "[data-copies]", async (button) => {
  const text = button.previousElementSibling;
  // Plain HTTP has no clipboard, so there the text is selected, ready for Ctrl-C.
  if (!navigator.clipboard) return getSelection().selectAllChildren(text);
  await navigator.clipboard.writeText(text.textContent);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
});

on("change", "[data-tick], [data-tick-all]", (box) => {
  const table = box.closest("table");
  const all = table.querySelector("[data-tick-all]");
  const rows = [...table.querySelectorAll("[data-tick]")];
  if (box === all) rows.forEach((row) => (row.checked = all.checked));
  const ticked = rows.filter((row) => row.checked).length;
  all.checked = ticked === rows.length;
  all.indeterminate = ticked > 0 && !all.checked;
  document.querySelectorAll("[data-ticked-count]").forEach((count) => (count.textContent = ticked));
});

// Live regions rest while paused, unseen, or in use.
on("click", "#pause", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));

function resting(element) {
  if (!element.matches("[data-live]")) return false;
  const selection = getSelection();
  return document.hidden ||
    document.getElementById("pause").ariaPressed === "true" ||
    element.querySelector("[data-tick]:checked, dialog[open], :is(input:not([type=checkbox]), textarea, select):focus") !== null ||
    (!selection.isCollapsed && selection.containsNode(element, true));
}

// Leaving a page cuts its requests off, which is no failure. So a failure is passed
// on only after a pause, and a page that is being left does not live to see it.
async function fetchUnlessLeaving(url, options) {
  try {
    const response = await fetch(url, options);
    await response.clone().arrayBuffer(); // The body can be cut off too.
    return response;
  } catch (error) {
    if (error.name !== "AbortError") await new Promise((resume) => setTimeout(resume, 500));
    throw error;
  }
}

document.addEventListener("htmx:config:request", (event) => {
  event.detail.ctx.fetch = fetchUnlessLeaving;
  if (resting(event.detail.ctx.sourceElement)) event.preventDefault();
});

// A failed request becomes a banner, and its answer never enters the page.
let troubled = null;

function report(source, message) {
  const banner = document.getElementById("trouble");
  banner.querySelector("p").textContent = message || banner.dataset.unreachable;
  banner.hidden = false;
  troubled = source;
}

document.addEventListener("htmx:after:request", (event) => {
  const { response, sourceElement, text, hx } = event.detail.ctx;
  if (hx.redirect) return;
  if (response.status >= 400 && response.status !== 422) {
    event.preventDefault();
    // Without the header the answer is a proxy's, and no sentence of ours.
    report(sourceElement, response.headers.has("SimDesk-Error") && text);
    return;
  }
  if (sourceElement === troubled) document.getElementById("trouble").hidden = true;
  if (resting(sourceElement)) event.preventDefault();
});
document.addEventListener("htmx:error", (event) => report(event.detail.ctx?.sourceElement));
