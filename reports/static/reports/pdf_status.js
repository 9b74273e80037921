// Follows each file's job until the server answers with a download link or a failure.
"use strict";

async function refresh(status) {
  try {
    const response = await fetch(status.dataset.pdfStatus);
    // A redirect means that the session has ended.
    if (response.redirected || response.status === 404) delete status.dataset.pdfStatus;
    else if (response.ok) {
      const html = (await response.text()).trim();
      if (html !== status.outerHTML) status.outerHTML = html;
    }
  } catch {
    // The server may be restarting, so ask again.
  }
}

async function follow() {
  const waiting = [...document.querySelectorAll("[data-pdf-status]")];
  await Promise.all(waiting.map(refresh));
  if (waiting.length) setTimeout(follow, 1000);
}

setTimeout(follow, 1000);
