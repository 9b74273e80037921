// Follows a job, and reloads the page when it ends so that the server decides what comes next.
const box = document.querySelector("[data-progress]");

async function look() {
  try {
    const response = await fetch(box.dataset.progress, { redirect: "manual" });
    if (response.type === "opaqueredirect" || (response.status >= 400 && response.status < 500)) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-progress]");
    if (response.ok && !fresh) return location.reload();
    box.querySelector("progress").value = fresh.querySelector("progress").value;
    say(fresh.querySelector("[role=status]").textContent);
  } catch {
    say("The server is not answering. Still trying.");
  }
  setTimeout(look, 700);
}

function say(text) {
  const status = box.querySelector("[role=status]");
  if (status.textContent !== text) status.textContent = text;
}

if (box) setTimeout(look, 400);
