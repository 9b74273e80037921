// With many offers a page runs to dozens of screens, so it gets a list of its parts.
const LONG_SCREENS = 6;
const fold = document.querySelector("[data-contents]");
const article = fold.closest("article");

if (article.offsetHeight > LONG_SCREENS * innerHeight) {
  let last = "";
  article.querySelectorAll("h3, h4, caption, figcaption").forEach((heading, number) => {
    if (heading.textContent === last) return;
    last = heading.textContent;
    heading.id = `part-${number}`;
    const item = document.createElement("li");
    item.classList.toggle("strong", heading.matches("h3"));
    item.append(Object.assign(document.createElement("a"), { href: `#${heading.id}`, textContent: last }));
    fold.querySelector("ul").append(item);
  });
  fold.hidden = false;
}
