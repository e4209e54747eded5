// Sorts, filters and pages the index's long tables. Only one page of rows is ever laid out.
const collator = new Intl.Collator("en", { numeric: true });

for (const listing of document.querySelectorAll(".listing")) {
  const body = listing.querySelector("tbody");
  const filter = listing.querySelector("input");
  const headings = [...listing.querySelectorAll("thead th")];
  const [previous, next] = listing.querySelectorAll("[data-step]");
  const size = Number(listing.dataset.pageSize);
  let rows = [...body.rows];
  let first = 0;

  const words = (row) => [...row.querySelectorAll("th, .words, .opening")].map((cell) => cell.textContent).join(" ");
  const draw = () => {
    const wanted = filter.value.trim().toLowerCase();
    const kept = wanted ? rows.filter((row) => (row.words ??= words(row).toLowerCase()).includes(wanted)) : rows;
    const page = kept.slice(first, first + size);
    for (const row of page) row.hidden = false;
    body.replaceChildren(...page);
    const [from, to, all] = [first + 1, first + page.length, kept.length].map((count) => count.toLocaleString("en"));
    listing.querySelector("output").value = kept.length ? `${from}–${to} of ${all}` : "None";
    previous.disabled = first === 0;
    next.disabled = first + size >= kept.length;
  };

  // Empty cells, such as the scores of an article with no key, come last either way.
  const sort = (heading) => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const compare = heading.matches(".words") ? collator.compare : (a, b) => a - b;
    rows = rows
      .map((row) => [row.cells[heading.cellIndex].textContent.trim(), row])
      .sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b))
      .map(([, row]) => row);
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
  };

  const turnTo = (row) => {
    first = row;
    draw();
  };
  for (const heading of headings) {
    heading.addEventListener("click", () => {
      sort(heading);
      turnTo(0);
    });
  }
  for (const button of [previous, next]) button.addEventListener("click", () => turnTo(first + size * button.dataset.step));
  filter.addEventListener("input", () => turnTo(0));
  addEventListener("pageshow", draw);
}
