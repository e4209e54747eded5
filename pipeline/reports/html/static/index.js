// The index: the folder's entities with their stories, the articles, and the key of those that were checked.
(() => {
  const STORIES_AT_ONCE = 10;
  const { element } = mucoref;
  const articles = [...document.querySelectorAll("#articles tbody tr")];
  const linkOf = (row) => row.querySelector("a");
  const pageOf = (row) => linkOf(row).getAttribute("href");
  const entities = ENTITIES.map(([name, type, aliases, mentions, positions], number) => ({ name, type, aliases, mentions, positions, number }));

  // A whole name comes first, then one with a word that starts so, and only then one with all the words anywhere.
  const called = (wanted) => {
    const words = wanted.replace(/^the (?=.)/, "").split(" ");
    const phrase = words.join(" ");
    const ranks = [[], [], []];
    for (const entity of entities) {
      const names = (entity.names ??= ` ${[entity.name, ...entity.aliases].map(Listing.plain).join(" | ")} `);
      const hasAll = words.every((word) => names.includes(word)) || (entity.joined ??= names.replaceAll(" ", "")).includes(words.join(""));
      if (hasAll) ranks[`|${names}|`.includes(`| ${phrase} |`) ? 0 : words.every((word) => names.includes(` ${word}`)) ? 1 : 2].push(entity);
    }
    return ranks[0].length + ranks[1].length ? [...ranks[0], ...ranks[1]] : ranks[2];
  };

  // An article's Previous and Next follow the list from which it was opened.
  const leaveTrail = (stops) => store.leaveTrail({ stops, view: history.state ?? "" });
  const onLeaving = (part, stops) => {
    for (const type of ["click", "auxclick"]) part.addEventListener(type, ({ target }) => target.closest("a") && leaveTrail(stops()));
  };

  const story = async (entity, position) => {
    const { letters, entities: spans } = await store.article(position);
    const page = pageOf(articles[position]);
    const mentions = spans[entity.number].map(([start, end]) =>
      element("li", {}, element("a", { href: `${page}#at=${start}-${end}`, dir: "auto" }, ...store.excerpt(letters, start, end))));
    return element("div", {}, element("a", { href: `${page}#entity=${entity.number}` }, linkOf(articles[position]).textContent), element("ol", {}, ...mentions));
  };

  const stories = (entity) => {
    const cell = element("td", { className: "stories", colSpan: 4 });
    const more = element("button", { hidden: true });
    let shown = 0;
    more.onclick = async () => {
      const positions = entity.positions.slice(shown, (shown += STORIES_AT_ONCE));
      more.before(...(await Promise.all(positions.map((position) => story(entity, position).catch((error) => error.message)))));
      Object.assign(more, { hidden: shown >= entity.positions.length, textContent: `More of the ${entity.positions.length.toLocaleString("en")} articles` });
    };
    cell.append(more);
    more.onclick();
    onLeaving(cell, () => entity.positions.map((position) => `${pageOf(articles[position])}#entity=${entity.number}`));
    return element("tr", {}, cell);
  };

  new Listing(document.querySelector("#entities"), {
    items: entities,
    matching: called,
    cell: (entity, column) => [entity.name, entity.type, entity.mentions, entity.positions.length][column],
    // The best match of a search is open from the start.
    rows(entity) {
      const isOpen = this.view.open ? this.view.open === `${entity.number}` : Boolean(this.view.find) && entity === this.kept[0];
      const button = element("button", { ariaExpanded: isOpen, dir: "auto", id: `entity-${entity.number}` }, entity.name);
      button.onclick = () => {
        this.change({ open: isOpen ? "none" : `${entity.number}` });
        document.getElementById(button.id).focus();
      };
      const row = element("tr", {},
        element("th", {}, button, element("small", { dir: "auto" }, entity.aliases.join(" · "))),
        element("td", { className: "words spare" }, entity.type),
        ...[entity.mentions, entity.positions.length].map((count) => element("td", {}, count.toLocaleString("en"))));
      return isOpen ? [row, stories(entity)] : [row];
    },
  });

  const checked = () => articles.flatMap((row, position) => (row.dataset.state === "checked" ? [position] : []));
  const [save, progress] = ["#save", "#progress"].map((id) => document.querySelector(id));
  const showStates = () => {
    for (const row of articles) {
      const kept = store.corrections(row.dataset.fingerprint);
      if (!kept) continue;
      row.querySelector(".state").textContent = row.dataset.state = kept.isChecked ? "checked" : kept.history.length ? "begun" : "";
      row.words = null;
    }
    const count = checked().length;
    save.disabled = !count;
    progress.value = count ? `${count.toLocaleString("en")} checked` : "Open an article to correct it, and tick it as checked.";
  };
  save.onclick = async () => {
    const line = async (position) => store.keyLine(await store.article(position), store.corrections(articles[position].dataset.fingerprint).mentions);
    try {
      store.download("key.jsonl", await Promise.all(checked().map(line)));
      progress.value = "Saved as key.jsonl, for mucoref score and mucoref train.";
    } catch (error) {
      progress.value = error.message;
    }
  };
  showStates();
  addEventListener("storage", showStates);
  addEventListener("pageshow", ({ persisted }) => persisted && showStates());

  const section = document.querySelector("#articles");
  section.querySelector("header").after(Object.assign(save.parentElement, { hidden: false }));
  const listing = new Listing(section, {
    matching(wanted) {
      const naming = new Set(called(wanted).flatMap((entity) => entity.positions));
      return articles.filter((row, position) => naming.has(position) || this.ownWords(row).includes(wanted));
    },
  });
  onLeaving(section, () => listing.kept.map(pageOf));
  for (const other of document.querySelectorAll(".listing:not(#entities, #articles)")) new Listing(other);
  // A jump within the page must not cost the address its view.
  for (const link of document.querySelectorAll("nav a")) {
    link.onclick = (event) => (event.preventDefault(), document.querySelector(`${link.hash} input`).focus());
  }
})();
