// Shortcuts, a live preview, and typed text that survives a reload. Every page also works without this file.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const visible = (selector, within) => all(selector, within).find((element) => element.offsetParent);
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const post = (url, fields, signal) => fetch(url, { method: "POST", body: new URLSearchParams(fields), signal });
const verdict = document.querySelector("form.verdict");

for (const help of all(".keys")) help.hidden = false;

// Keys

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    // Only the form that has the focus. Nothing has it after a send, so a second press does nothing.
    const form = event.target.closest("form") ?? event.target.closest(".reply")?.querySelector("form");
    if (!form) return;
    event.preventDefault();
    if (!event.repeat) visible(".send", form)?.click();
    return;
  }
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key === "Escape") (event.target.closest("[data-row]") ?? { focus: () => event.target.blur() }).focus();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = all("[data-key]").find((element) => element.dataset.key === event.key);
  if (target) {
    event.preventDefault();
    activate(target);
  } else if (event.key === "j" || event.key === "k") {
    const rows = all("[data-row]");
    const here = rows.indexOf(document.activeElement.closest("[data-row]"));
    rows[Math.max(0, here + (event.key === "j" ? 1 : -1))]?.focus();
  } else if (event.key === "Enter" && event.target.matches(".reply")) {
    event.preventDefault();
    event.target.querySelector("textarea, button")?.focus();
  }
});

function activate(target) {
  if (target.type !== "search") target.click();
  let field = target;
  if (target.type === "radio") field = visible(".pane :is(input:not([type=hidden]), textarea, select)", verdict);
  if (target.tagName === "SUMMARY") field = target.parentElement.querySelector("textarea");
  field?.focus();
  if (field?.tagName === "INPUT") field.select();
}

// Typed text is kept for as long as the tab is open.

const typedIn = (form) => all("textarea, [name=amount], [name=order_id], [name=inserted], [name=close_reason]", form);
const untouched = (field) => field.value === (field.defaultValue ?? "") && field.type !== "hidden";

function keep(form, everything = false) {
  const fields = typedIn(form).filter((field) => everything || !untouched(field));
  sessionStorage.setItem(form.dataset.keep, JSON.stringify(fields.map((field) => [field.name, field.value])));
}

function restore(form) {
  const kept = JSON.parse(sessionStorage.getItem(form.dataset.keep) ?? "[]");
  for (const [name, value] of kept) {
    const field = form.elements[name];
    if (!field) continue;
    field.value = value;
    if (value && field.closest("details")) field.closest("details").open = true;
  }
  return kept.length > 0;
}

const restored = all("form[data-keep]").filter((form) => ("posted" in form.dataset ? keep(form, true) : restore(form)));
document.addEventListener("input", ({ target: { form } }) => form?.dataset.keep && keep(form, "posted" in form.dataset));

// Sending twice would end on "already decided", or add a note twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.dataset.busy) return event.preventDefault();
  form.dataset.busy = "yes";
  setTimeout(() => delete form.dataset.busy, 3000);
  if ("inPlace" in form.dataset) {
    event.preventDefault();
    actInPlace(form, event.submitter);
  }
});

// A reply's card keeps its place and its height, so a second click finds nothing under it.
async function actInPlace(form, button) {
  const card = form.closest(".reply");
  let fresh, problem;
  try {
    const response = await post(form.getAttribute("action"), new FormData(form, button));
    if (response.ok) fresh = (await parse(response)).getElementById(card.id);
    else problem = (await response.json()).detail;
  } catch {
    // Reported below.
  }
  delete form.dataset.busy;
  if (fresh) {
    fresh.style.minHeight = `${card.offsetHeight}px`;
    card.replaceWith(fresh);
    for (const again of all("form[data-keep]", fresh)) restore(again);
    fresh.focus({ preventScroll: true });
    return;
  }
  card.querySelector("[role=alert]")?.remove();
  const alert = Object.assign(document.createElement("p"), { className: "banner bad", role: "alert" });
  alert.textContent = problem ?? "The server did not answer. Reload the page to see where this reply stands.";
  form.append(alert);
}

// The verdict

if (verdict) {
  const TYPING_PAUSE_MS = 150;
  const VISIT_MS = 30_000;
  let timer, request;

  // `pressed` is a button that fills a field in.
  async function refresh(pressed) {
    clearTimeout(timer);
    request?.abort();
    request = new AbortController();
    try {
      const response = await post(verdict.action, new FormData(verdict, pressed), request.signal);
      verdict.querySelector("#outdated").hidden = response.status !== 409;
      verdict.classList.toggle("live", response.ok);
      if (!response.ok) return;
      const fresh = (await parse(response)).querySelector("form.verdict");
      for (const part of all("[data-live]", verdict)) {
        const copy = fresh.querySelector(`[data-live="${part.dataset.live}"]`);
        if (!copy) part.remove();
        else if (!copy.isEqualNode(part)) part.replaceWith(copy);
      }
      if (pressed) fillIn(fresh, pressed.name === "fill" ? "amount" : "reply");
    } catch (error) {
      // The Preview button comes back, and with it the server's own account of the trouble.
      if (error.name !== "AbortError") verdict.classList.remove("live");
    }
  }

  function fillIn(fresh, name) {
    const field = verdict.elements[name];
    verdict.elements.side.value = "approve";
    verdict.elements.inserted.value = fresh.elements.inserted.value;
    field.focus();
    field.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    if (!document.execCommand("insertText", false, fresh.elements[name].value)) field.value = fresh.elements[name].value;
    const emptyLine = field.value.indexOf("\n\n\n\n");
    if (emptyLine >= 0) field.setSelectionRange(emptyLine + 2, emptyLine + 2);
    field.scrollTop = 0;
    keep(verdict, "posted" in verdict.dataset);
  }

  verdict.classList.add("live");
  if (restored.includes(verdict)) refresh();
  verdict.addEventListener("input", (event) => {
    if (["side", "hand_back"].includes(event.target.name)) return;
    if (event.target.closest(".pane")) verdict.elements.side.value ||= "approve";
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  verdict.addEventListener("submit", (event) => {
    const button = event.submitter;
    const fills = ["use", "insert", "fill", "blank"].includes(button?.name);
    if (verdict.classList.contains("live") && (fills || button?.matches(".unseen"))) {
      event.preventDefault();
      refresh(fills ? button : undefined);
    } else {
      clearTimeout(timer);
      request?.abort();
    }
  });

  const others = document.querySelector("#others");
  setInterval(async () => {
    const response = await post(others.dataset.visit, { csrf_token: verdict.elements.csrf_token.value });
    if (response.status === 409) verdict.querySelector("#outdated").hidden = false;
    const names = response.ok ? (await response.json()).others : [];
    others.hidden = !names.length;
    others.querySelector("bdi").textContent = names.join(", ");
  }, VISIT_MS);
}
