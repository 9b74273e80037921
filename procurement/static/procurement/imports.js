// Takes dropped files and folders, and sends each file's path, which the server would otherwise lose.
const MAX_FILES = 1000;
const form = document.querySelector("[data-import]");
const droppedPaths = new WeakMap();

async function* filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    droppedPaths.set(file, entry.fullPath);
    yield file;
    return;
  }
  const reader = entry.createReader();
  // A folder's entries come in batches, until an empty one.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) yield* filesIn(child);
  }
}

async function take(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const chosen = new DataTransfer();
  for (const [entry, plain] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    for await (const file of entry ? filesIn(entry) : [plain]) {
      chosen.items.add(file);
      if (chosen.items.length > MAX_FILES) break;
    }
  }
  form.querySelector("#files").files = chosen.files;
  form.requestSubmit();
}

function say(text) {
  form.querySelector("[role=status]").textContent = text;
}

function send(event) {
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (files.length > MAX_FILES) {
    event.preventDefault();
    return say("That is more than 1,000 files. Zip the folder and send the zip.");
  }
  form.querySelectorAll("[name=paths]").forEach((input) => input.remove());
  for (const file of files) {
    const value = droppedPaths.get(file) || file.webkitRelativePath || file.name;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "paths", value }));
  }
  say("Sending the files.");
}

if (form) {
  const zone = form.querySelector(".drop");
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  form.querySelector("#folder").parentElement.hidden = false;
  form.addEventListener("submit", send);
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    take(event.dataTransfer).catch(() => say("The dropped files could not be opened. Choose them with the buttons."));
  });
}
