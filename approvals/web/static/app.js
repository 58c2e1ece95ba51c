// Keys, and typed text that survives a reload. Every page also works without any script.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const visible = (selector, within) => all(selector, within).find((element) => element.offsetParent);
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

for (const help of all(".keys, #tick-all")) help.hidden = false;

// Keys

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    // Only the form that has the focus. Nothing has it after a send, so a second press does nothing.
    const form = event.target.closest("form");
    if (!form) return;
    event.preventDefault();
    if (!event.repeat) visible(".send", form)?.click();
    return;
  }
  if (event.key === "Escape") closeMenus();
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = all("[data-key]").find((element) => element.dataset.key.split(" ").includes(event.key));
  if (target) {
    event.preventDefault();
    activate(target);
  } else if (event.key === "j" || event.key === "k") {
    const rows = all(document.querySelector("[name=ticked]") ? "[name=ticked]" : "[data-row]");
    const focused = rows.indexOf(document.activeElement);
    const here = focused < 0 ? rows.findIndex((row) => row.ariaCurrent) : focused;
    rows[Math.max(0, here + (event.key === "j" ? 1 : -1))]?.focus();
  }
});

function activate(target) {
  if (target.type !== "search") target.click();
  const field = target.type === "radio" ? visible(".pane :is(input, textarea, select)", target.form) : target;
  (field ?? target).focus();
  if (field?.tagName === "INPUT") field.select();
}

function closeMenus(except) {
  for (const menu of all(".menu[open]")) if (!menu.contains(except ?? null)) menu.open = false;
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  if (target.id === "tick-all") for (const tick of all("[name=ticked]:not([data-warned])")) tick.checked = true;
});

// Typed text is kept for as long as the tab is open, with the record or draft that it was typed for.

const NOT_TYPED = /^(csrf_token|seen|draft_id|draft_seen|article_search|.*_shown)$/;
const stored = (key) => JSON.parse(sessionStorage.getItem(key) ?? "{}");
const store = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

function typedFor(form, name) {
  if (name === "note" || name === "message") return "";
  return (name === "draft" ? form.elements.draft_id?.value : form.dataset.record) ?? "";
}

function keep(field) {
  const { form, name } = field;
  if (!form?.dataset.keep || !name || NOT_TYPED.test(name)) return;
  const value = field.type === "checkbox" ? field.checked : field.value;
  const label = field.matches("textarea, [name$=reason]") && (field.ariaLabel ?? "Reason");
  store(form.dataset.keep, { ...stored(form.dataset.keep), [`${name} ${typedFor(form, name)}`]: { name, value, label } });
}

// Returns whether anything was put back.
function restore(form) {
  if ("posted" in form.dataset) {
    // The server has put back what was typed, and that may differ from any default.
    sessionStorage.removeItem(form.dataset.keep);
    all("textarea, input:not([type=radio]), select, :checked", form).forEach(keep);
    return false;
  }
  const waiting = all("[data-waiting]").flatMap((each) => each.dataset.waiting.split(" "));
  const kept = Object.entries(stored(form.dataset.keep));
  let any = false;
  for (const [key, { name, value, label }] of kept) {
    const field = form.elements[name];
    if (name === "side" && /[?&](led|draft)=/.test(location.search)) continue; // the address has chosen
    if (field && key === `${name} ${typedFor(form, name)}`) {
      field[field.type === "checkbox" ? "checked" : "value"] = value;
      if (value && field.closest?.("details")) field.closest("details").open = true;
      any = true;
    } else if (label && value.trim() && !waiting.includes(key.split(" ")[1])) {
      showOrphan(label, value, () => forget(form.dataset.keep, [key]));
    }
  }
  return any;
}

function showOrphan(label, value, throwAway) {
  const card = document.querySelector("#typed");
  const wrapper = Object.assign(document.createElement("label"), { textContent: label });
  wrapper.append(Object.assign(document.createElement("textarea"), { value, readOnly: true, rows: 6 }));
  card.append(wrapper);
  const button = card.querySelector("#forget");
  card.hidden = button.hidden = false;
  button.addEventListener("click", () => {
    throwAway();
    card.hidden = true;
  });
}

function forget(key, names) {
  store(key, Object.fromEntries(Object.entries(stored(key)).filter(([each]) => !names.includes(each))));
}

// What was sent is forgotten only once the next page says that it went through.
function forgetWhatWasSent() {
  const { key, names } = stored("sent");
  sessionStorage.removeItem("sent");
  if (key && document.querySelector(".notice")) forget(key, names);
}

function rememberWhatIsSent(form, button) {
  if (!form.dataset.keep || button?.name === "assignee") return;
  const pane = button?.closest(".pane");
  // A verdict ends its record, and with it what was typed for the other verdicts.
  const settles = ["approve", "confirm", "reject", "close"].includes(button?.value);
  const fields = all("[name]", settles || !pane ? form : pane).filter(({ name }) => !settles || typedFor(form, name) === form.dataset.record);
  const names = [...fields.map(({ name }) => name), "side", "hand_back"].map((name) => `${name} ${typedFor(form, name)}`);
  store("sent", { key: form.dataset.keep, names });
}

forgetWhatWasSent();
const restored = all("form[data-keep]").filter(restore);
document.addEventListener("input", ({ target }) => keep(target));

// Sending twice would end on "already answered", or add a note twice.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.dataset.busy) return event.preventDefault();
  form.dataset.busy = "yes";
  setTimeout(() => delete form.dataset.busy, 3000);
  rememberWhatIsSent(form, event.submitter);
});
