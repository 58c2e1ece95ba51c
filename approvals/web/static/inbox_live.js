// The counts, the list and the open conversation follow changes. Nothing moves under the pointer or a reviewer's hands.
if (document.querySelector(".workspace")) {
  const EVERY_MS = 4000;
  const HIDDEN_EVERY_MS = 30_000;
  const one = (selector, within = document) => within.querySelector(selector);
  const workspace = one(".workspace");
  const title = document.title;
  const touch = matchMedia("(hover: none)").matches;
  let timer, heldBack;

  // A page that answered a form takes the conversation's own address, so that a reload posts nothing.
  if (one("#conversation") && (one("#box[data-posted]") || one(".story > [role=alert]"))) {
    history.replaceState(null, "", one("#conversation").dataset.address);
  }

  // The list

  const rowOf = (key, within) => all("[data-row]", within).find((row) => row.dataset.row === key);
  const layout = (rows) => all("[data-row], .banner, .empty, .label", rows).map((each) => each.dataset.row ?? each.tagName).join();

  const showList = () => {
    const rows = one("#rows");
    const focused = document.activeElement.dataset.row;
    if (heldBack) rows.replaceChildren(...heldBack.childNodes);
    if (heldBack && focused) (rowOf(focused, rows) ?? one("[data-row]", rows))?.focus({ preventScroll: true });
    heldBack = null;
    one("#list-changed").hidden = true;
  };

  const followList = (fresh) => {
    const rows = one("#rows");
    for (const row of all("[data-row]", rows)) {
      const copy = rowOf(row.dataset.row, fresh);
      row.classList.toggle("gone", !copy);
      if (!copy || copy.isEqualNode(row)) continue;
      row.href = copy.getAttribute("href");
      row.replaceChildren(...copy.cloneNode(true).childNodes);
    }
    heldBack = layout(fresh) === layout(rows) ? null : fresh;
    // A finger gives no warning, so there the list waits to be asked.
    if (heldBack && (touch || rows.matches(":hover"))) one("#list-changed").hidden = false;
    else showList();
  };

  one("#list-changed").addEventListener("click", showList);
  one(".queue").addEventListener("mouseleave", () => touch || showList());

  // The list keeps its place from one page to the next.
  const place = `list ${new URL(workspace.dataset.poll, location).searchParams.get("queue")}`;
  const { top, thread } = stored(place);
  one("#rows").scrollTop = top ?? 0;
  one("#rows [aria-current]")?.scrollIntoView({ block: "nearest" });
  one(".queues [aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
  if (!workspace.matches(".open") && thread && !touch) rowOf(thread)?.focus();
  addEventListener("pagehide", () => store(place, { top: one("#rows").scrollTop, thread: one("#conversation")?.dataset.thread }));

  // The conversation

  const warn = (news) => {
    if (news) one("#changed span").textContent = news;
    one("#changed span").textContent ||= "This conversation has changed.";
    one("#changed").hidden = false;
  };
  document.addEventListener("stale", () => warn());

  // A verdict or a draft was weighed against what is on the page, so that never changes unasked.
  const inUse = () =>
    one(".pane:is(.approve, .draft), #typed:not([hidden]), .story details[open], .story :is(a, button, label, textarea):hover") ||
    document.activeElement.matches(".conversation :is(textarea, input)") ||
    all("#box textarea").some((field) => field.value) ||
    !getSelection().isCollapsed;

  const followConversation = async (state) => {
    const shown = one("#conversation");
    one("#others").hidden = !state.dataset.others;
    one("#others bdi").textContent = state.dataset.others;
    if (state.dataset.whole === shown.dataset.whole) return;
    const fresh = inUse() ? null : one("#conversation", await parse(await fetch(shown.dataset.address, { headers: { "X-Background": "yes" } })));
    if (fresh && !inUse()) {
      for (const part of [".masthead", ".story"]) one(part, shown).replaceChildren(...one(part, fresh).childNodes);
      Object.assign(shown.dataset, fresh.dataset);
      one("#box")?.classList.add("live");
    } else if (state.dataset.matter !== shown.dataset.matter) {
      warn(state.textContent);
    }
  };

  const showCount = () => {
    const waiting = one(".queues [data-count=open]").textContent;
    document.title = waiting ? `(${waiting}) ${title}` : title;
  };

  const poll = async () => {
    clearTimeout(timer);
    try {
      const url = new URL(workspace.dataset.poll, location);
      if (one("#conversation")) url.searchParams.set("seen", one("#conversation").dataset.seen);
      const fresh = await parse(await fetch(url));
      one("#offline").hidden = !!one("#rows", fresh);
      if (one("#rows", fresh)) {
        for (const count of all("[data-count]")) count.replaceWith(one(`[data-count=${count.dataset.count}]`, fresh));
        showCount();
        followList(one("#rows", fresh));
        if (one("#state", fresh)) await followConversation(one("#state", fresh));
      }
    } catch {
      one("#offline").hidden = false;
    }
    clearTimeout(timer);
    timer = setTimeout(poll, document.hidden ? HIDDEN_EVERY_MS : EVERY_MS);
  };

  showCount();
  timer = setTimeout(poll, EVERY_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
