// Follows the PDF's job until the server answers with a download link or a failure.
"use strict";

async function followPdf() {
  const status = document.querySelector("[data-pdf-status]");
  if (!status) return;
  try {
    const response = await fetch(status.dataset.pdfStatus);
    // A redirect means that the session has ended.
    if (response.redirected || response.status === 404) return;
    if (response.ok) {
      const html = (await response.text()).trim();
      if (html !== status.outerHTML) status.outerHTML = html;
    }
  } catch {
    // The server may be restarting, so ask again.
  }
  setTimeout(followPdf, 1000);
}

setTimeout(followPdf, 1000);
