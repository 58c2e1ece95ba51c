// The box: the letter's preview follows the typing, and an article goes in without a new page.
{
  const TYPING_PAUSE_MS = 150;
  const box = () => document.querySelector("#box");
  let timer, request;

  // `pressed` is a button that fills a field in.
  const refresh = async (pressed) => {
    const form = box();
    clearTimeout(timer);
    request?.abort();
    request = new AbortController();
    const body = new URLSearchParams([...new FormData(form, pressed), ["live", "true"]]);
    try {
      const response = await fetch(form.getAttribute("action"), { method: "POST", body, signal: request.signal });
      if (response.status === 409) document.dispatchEvent(new Event("stale"));
      form.classList.toggle("live", response.ok);
      if (!response.ok) return;
      const fresh = await parse(response);
      for (const part of all("[data-live]")) {
        const copy = fresh.querySelector(`[data-live="${part.dataset.live}"]`);
        if (!copy) part.remove();
        else if (!sameApartFromFolds(part, copy)) part.replaceWith(copy);
      }
      if (pressed) fillIn(form, fresh.querySelector("#box"), pressed);
    } catch (error) {
      // The Preview button comes back, and with it the server's own account of the trouble.
      if (error.name !== "AbortError") form.classList.remove("live");
    }
  };

  const sameApartFromFolds = (part, copy) => part.outerHTML.replaceAll(' open=""', "") === copy.outerHTML;

  const choose = (form, side) => {
    form.elements.side.value = side;
    keep(form.querySelector("[name=side]:checked"));
  };

  const fillIn = (form, fresh, pressed) => {
    const side = fresh.elements.side.value;
    const name = pressed.name === "fill" ? "amount" : fresh.querySelector(`.pane.${side} .words`).name;
    const field = form.elements[name];
    choose(form, side);
    form.elements.inserted.value = fresh.elements.inserted.value;
    keep(form.elements.inserted);
    field.focus();
    field.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    if (!document.execCommand("insertText", false, fresh.elements[name].value)) field.value = fresh.elements[name].value;
    const emptyLine = field.value.indexOf("\n\n\n\n");
    if (emptyLine >= 0) field.setSelectionRange(emptyLine + 2, emptyLine + 2);
    keep(field);
  };

  box()?.classList.add("live");
  if (restored.includes(box()) && box().dataset.record) refresh();

  document.addEventListener("input", ({ target }) => {
    const form = box();
    if (!form || target.form !== form || ["side", "hand_back"].includes(target.name)) return;
    if (target.closest(".pane") && !form.elements.side.value) choose(form, form.elements.side[0].value);
    if (["note", "message", "draft"].includes(target.name)) return; // these go as typed
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });

  document.addEventListener("submit", (event) => {
    if (event.target !== box()) return;
    const button = event.submitter;
    const fills = ["use", "insert", "fill", "blank", "suggest"].includes(button?.name) || button?.value.startsWith("edit_");
    // Enter in a field presses a button that nobody sees.
    if (box().classList.contains("live") && (fills || button?.matches(".unseen, [hidden] *"))) {
      event.preventDefault();
      refresh(fills ? button : undefined);
    } else {
      clearTimeout(timer);
      request?.abort();
    }
  });
}
