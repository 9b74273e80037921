// Once there is a budget, answers again as each value is changed. The form's button does the same without this script.
const form = document.getElementById("budget-question");
const answer = document.getElementById("budget-answer");
const live = Boolean(answer.querySelector(".ways"));
let latest = 0;

form.addEventListener("change", async ({ target }) => {
  const { work, unit } = form.elements;
  if (target === work) {
    const trains = ["fine-tuning", "pre-training"].includes(work.value);
    if (trains !== (unit.value === "tokens_per_run")) unit.value = trains ? "tokens_per_run" : "tokens_per_month";
  }
  if (!live) return;
  const asked = ++latest;
  const address = `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;
  answer.setAttribute("aria-busy", "true");
  const text = await fetch(address).then((response) => response.text(), () => "");
  if (asked !== latest) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById(answer.id);
  // Never leave the old figures under new answers.
  if (!fresh) return location.assign(address);
  answer.replaceChildren(...fresh.childNodes);
  answer.removeAttribute("aria-busy");
  history.replaceState(null, "", address);
});
