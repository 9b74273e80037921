// Saves a cell and follows the ranking without leaving the page. Without this file each save reloads it.
const PAUSE_MS = 700;
const SAID_MS = 4000;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const FOCUSABLE = "summary, button, a, select, input:not([type=hidden])";
const said = document.getElementById("said");
const sheet = () => document.getElementById("sheet");
const touched = new WeakSet();
let turn = Promise.resolve();
let following, saying;

// One request at a time, so that an older sheet never replaces a newer one.
const inTurn = (work) => (turn = turn.then(work, work));

function notice(kind, text) {
  return Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text });
}

function say(text) {
  said.replaceChildren(notice("success", text));
  clearTimeout(saying);
  saying = setTimeout(() => said.replaceChildren(), SAID_MS);
}

function complain(form, text) {
  form.querySelector(".notice")?.remove();
  form.append(Object.assign(notice("error", text), { role: "alert" }));
}

async function fetched(query, options) {
  const response = await fetch(location.pathname + query, options);
  if (response.status === 204) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("sheet")) throw new Error("The server did not send the sheet back.");
  return page;
}

// What is being typed elsewhere stays, and so do the focus and the place.
function swap(page, saved) {
  const [old, fresh, active] = [sheet(), page.getElementById("sheet"), document.activeElement];
  const home = old.contains(active) && active.closest("[id]");
  const position = home && [...home.querySelectorAll(FOCUSABLE)].indexOf(active);
  const left = old.querySelector(".scroll")?.scrollLeft ?? 0;
  old.replaceWith(fresh);
  for (const part of old.querySelectorAll("[data-keep]")) {
    const inUse = part.matches("details") ? part.open : touched.has(part);
    const twin = inUse && !part.contains(saved) && document.getElementById(part.id);
    if (twin && twin.querySelector("button")) twin.replaceWith(part);
  }
  fresh.querySelector(".scroll")?.scrollTo({ left });
  if (home) {
    const twin = document.getElementById(home.id);
    const found = twin?.querySelectorAll(FOCUSABLE)[twin.matches("details:not([open])") ? 0 : position];
    (active.isConnected ? active : (found ?? fresh)).focus({ preventScroll: true });
  }
}

async function save(form, body) {
  try {
    const page = await fetched("", { method: "POST", body });
    const errors = [...page.querySelectorAll("main > .error-summary li")].map((each) => each.textContent);
    if (errors.length) return refuse(form, page, errors.join(" "));
    swap(page, form);
    for (const earlier of document.querySelectorAll("main > .notice[role]")) earlier.remove();
    say(page.querySelector("main > .notice[role=status]")?.textContent ?? "");
  } catch {
    complain(form, said.dataset.lost);
  } finally {
    form.ariaBusy = null;
    follow();
  }
}

// What was typed stays. If somebody else changed the cell, it shows their value first.
function refuse(form, page, text) {
  const cell = form.closest("details");
  const theirs = cell && page.getElementById(cell.id);
  if (theirs && theirs.querySelector("[name=seen]")?.value !== form.elements.seen.value) {
    swap(page, form);
    theirs.open = true;
    return complain(theirs.querySelector("form") ?? theirs, text);
  }
  complain(form, text);
}

function follow() {
  clearTimeout(following);
  if (!("busy" in sheet().dataset)) return;
  const look = async () => {
    const page = await fetched(`?since=${encodeURIComponent(sheet().dataset.progress)}`);
    if (!page) return;
    swap(page, null);
    for (const earlier of document.querySelectorAll("main > .notice.success")) earlier.remove();
  };
  following = setTimeout(() => inTurn(look).then(follow, follow), PAUSE_MS);
}

function neighbour(summary, [down, right]) {
  const cell = summary.closest("td");
  const rows = [...sheet().querySelectorAll("tr:has(summary)")];
  return rows[rows.indexOf(cell.parentElement) + down]?.cells[cell.cellIndex + right]?.querySelector("summary");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!sheet().contains(form) || form.hasAttribute("action")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  form.ariaBusy = "true";
  inTurn(() => save(form, body));
});
document.addEventListener("input", ({ target }) => touched.add(target.closest("[data-keep]") ?? target));
document.addEventListener("click", (event) => {
  const cell = event.target.closest(".levelling summary")?.parentElement;
  if (!cell || cell.open) return;
  event.preventDefault();
  cell.open = true;
  const input = cell.querySelector("select, input:not([type=hidden])");
  input?.focus();
  input?.select?.();
});
document.addEventListener("keydown", (event) => {
  const cell = event.target.closest(".levelling details");
  if (cell && event.key === "Escape") {
    cell.querySelector("form")?.reset();
    cell.querySelector(".notice")?.remove();
    cell.open = false;
    cell.querySelector("summary").focus();
  } else if (cell && event.target.matches("summary") && event.key in ARROWS && !event.altKey) {
    event.preventDefault();
    neighbour(event.target, ARROWS[event.key])?.focus();
  }
});
follow();
