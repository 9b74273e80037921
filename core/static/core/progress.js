// Follows each job on the page. When one ends, the server decides what comes next.
const PAUSE_MS = 800;
// Most jobs end within a second or two, so it asks more often at first.
const QUICK_MS = 150;
const LEAVING_MS = 5000;

// A reload would cancel a link that was just followed. A download leaves nothing, so the wait ends.
let leavingUntil = 0;
addEventListener("beforeunload", () => (leavingUntil = Date.now() + LEAVING_MS));

function reload() {
  if (Date.now() < leavingUntil) setTimeout(reload, PAUSE_MS);
  else location.reload();
}

function say(box, text) {
  const status = box.querySelector("[role=status]");
  if (status.textContent !== text) status.textContent = text;
}

async function follow(box) {
  try {
    const response = await fetch(box.dataset.job || location.href, { redirect: "manual" });
    if (response.status >= 500) throw new Error(response.statusText);
    if (!response.ok) return reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById(box.id);
    if (!fresh && box.dataset.job) return box.parentElement.replaceWith(...page.body.childNodes);
    if (!fresh) return reload();
    box.querySelector("progress").value = fresh.querySelector("progress").value;
    say(box, fresh.querySelector("[role=status]").textContent);
  } catch {
    say(box, box.dataset.label);
  }
  setTimeout(follow, Math.min(PAUSE_MS, QUICK_MS + performance.now() / 20), box);
}

for (const box of document.querySelectorAll("[data-job]")) setTimeout(follow, QUICK_MS, box);
