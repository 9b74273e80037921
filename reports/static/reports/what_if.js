// Answers as each value is changed. The form's button does the same without this script.
"use strict";

let latest = 0;

document.addEventListener("change", async ({ target }) => {
  if (!target.form?.matches("[data-record-form]")) return;
  const asked = ++latest;
  const response = await fetch(location.href, { method: "POST", body: new FormData(target.form) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const answer = page.getElementById("what-if-answer");
  if (answer && asked === latest) document.getElementById("what-if-answer").replaceChildren(...answer.childNodes);
});
