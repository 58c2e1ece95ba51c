// Set-up: progress that follows by itself, a size check before an upload, and copying.
{
  const running = document.querySelector("[data-run]");
  const follow = async () => {
    const text = await fetch(running.dataset.page).then((response) => response.text(), () => null);
    const now = text && new DOMParser().parseFromString(text, "text/html").querySelector("[data-run]");
    if (text && now?.dataset.run !== running.dataset.run) return location.replace(running.dataset.page);
    if (now) running.querySelector("[data-progress]")?.replaceWith(now.querySelector("[data-progress]"));
    setTimeout(follow, 1000);
  };
  if (running) setTimeout(follow, 500);

  for (const form of document.querySelectorAll("form[data-most-bytes]")) {
    const { mostBytes, mostFiles } = form.dataset;
    form.addEventListener("change", ({ target }) => {
      if (!target.files) return;
      const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
      const problem =
        size > mostBytes ? `That is more than ${mostBytes / 2 ** 20} MB. Split it, or leave out the pictures.`
        : target.files.length > mostFiles ? `That is more than ${mostFiles} files. Leave out the pictures.`
        : "";
      target.setCustomValidity(problem);
      if (problem) target.reportValidity();
    });
    form.addEventListener("submit", ({ submitter }) => submitter?.append("…"));
  }

  for (const lines of navigator.clipboard ? document.querySelectorAll(".setup [data-copy]") : []) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
    button.onclick = () => navigator.clipboard.writeText(`${lines.textContent}\n`).then(() => (button.textContent = "Copied"));
    lines.after(button);
  }
}
