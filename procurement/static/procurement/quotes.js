// Marks the chosen line in the original. Without this, its link does the same but moves the whole page.
const sheets = document.querySelector(".sheets");

function mark(event) {
  const place = document.getElementById(event.target.closest("[data-place]")?.dataset.place);
  if (!place) return;
  sheets.querySelector(".marked")?.classList.remove("marked");
  place.classList.add("marked");
  const frame = sheets.getBoundingClientRect();
  sheets.scrollBy(0, place.getBoundingClientRect().top - frame.top - frame.height / 3);
  const isBeside = getComputedStyle(sheets.parentElement).position === "sticky";
  if (isBeside && event.target.closest("a")) event.preventDefault();
}

document.addEventListener("click", mark);
document.addEventListener("focusin", mark);
