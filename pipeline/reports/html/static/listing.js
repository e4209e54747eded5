// Sorts, filters and pages a long table. Only one page of rows is ever laid out, and the address holds the view.
class Listing {
  static collator = new Intl.Collator("en", { numeric: true });

  // Case, accents and punctuation do not count.
  static plain = (words) => words.normalize("NFKD").toLowerCase().replace(/[\p{M}.'’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();

  // By default the items are the table's own rows.
  constructor(section, overrides = {}) {
    const body = section.querySelector("tbody");
    Object.assign(this, { section, body, items: [...body.rows], size: Number(section.dataset.pageSize) }, overrides);
    this.filter = section.querySelector("input");
    this.headings = [...section.querySelectorAll("thead th")];
    this.steps = [...section.querySelectorAll("[data-step]")];
    const saved = new URLSearchParams(history.state ?? location.hash.slice(1));
    const get = (name) => saved.get(`${section.id}.${name}`);
    this.view = { find: get("find") ?? "", sort: Number(get("sort")) || 0, first: Number(get("first")) || 0, open: get("open") ?? "" };
    this.filter.value = this.view.find;
    this.filter.oninput = () => this.change({ find: this.filter.value, first: 0, open: "" });
    this.headings.forEach((heading, column) => {
      heading.onclick = () => this.change({ sort: this.view.sort === column + 1 ? -column - 1 : column + 1, first: 0 });
    });
    for (const button of this.steps) button.onclick = () => this.change({ first: this.view.first + this.size * button.dataset.step });
    this.draw();
  }

  cell(row, column) {
    return row.cells[column].textContent.trim();
  }

  ownWords(row) {
    return (row.words ??= Listing.plain([...row.querySelectorAll("th, .words, .opening, .state")].map((cell) => cell.textContent).join(" ")));
  }

  matching(wanted) {
    return this.items.filter((row) => this.ownWords(row).includes(wanted));
  }

  rows(row) {
    row.hidden = false;
    return [row];
  }

  change(changes) {
    Object.assign(this.view, changes);
    const address = new URLSearchParams(history.state ?? (location.hash.includes("=") ? location.hash.slice(1) : ""));
    for (const [name, value] of Object.entries(this.view)) {
      if (value) address.set(`${this.section.id}.${name}`, value);
      else address.delete(`${this.section.id}.${name}`);
    }
    history.replaceState(String(address), "", `#${address}`);
    this.draw();
  }

  // Empty cells, such as the scores of an article with no key, come last either way.
  sorted(items) {
    const [column, sign] = [Math.abs(this.view.sort) - 1, Math.sign(this.view.sort)];
    this.headings.forEach((heading, place) => (heading.ariaSort = place !== column ? null : sign > 0 ? "ascending" : "descending"));
    if (!this.headings[column]) return items;
    const compare = this.headings[column].matches(".words") ? Listing.collator.compare : (a, b) => a - b;
    return items
      .map((item) => [String(this.cell(item, column)), item])
      .sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b))
      .map(([, item]) => item);
  }

  draw() {
    const wanted = Listing.plain(this.view.find);
    this.kept = this.sorted(wanted ? this.matching(wanted) : this.items);
    const first = (this.view.first = this.view.first < this.kept.length ? Math.max(this.view.first, 0) : 0);
    const page = this.kept.slice(first, first + this.size);
    this.body.replaceChildren(...page.flatMap((item) => this.rows(item)));
    const [from, to, all] = [first + 1, first + page.length, this.kept.length].map((count) => count.toLocaleString("en"));
    this.section.querySelector("footer output").value = page.length ? `${from}–${to} of ${all}` : "None";
    this.steps[0].disabled = first === 0;
    this.steps[1].disabled = first + this.size >= this.kept.length;
  }
}
