// A live billing system is asked only once the conversation is on the screen, so it can never hold that up.
customElements.define("live-billing", class extends HTMLElement {
  async connectedCallback() {
    const link = this.querySelector(":scope > a");
    if (!link) return;
    const label = link.textContent;
    link.textContent = "Asking billing…";
    this.asking = new AbortController();
    try {
      const response = await fetch(link.href, { signal: this.asking.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      this.firstElementChild.replaceWith(document.adoptNode(page.querySelector(".customer .billing")));
      link.remove();
    } catch {
      link.textContent = label;
    }
  }

  disconnectedCallback() {
    this.asking?.abort();
  }
});
