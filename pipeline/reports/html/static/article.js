// Lights a chain and explains a link. A notebook holds a copy of this script in every cell, and one is enough.
window.mucoref ??= (() => {
  const CONTEXT = 70;
  const find = (point, selector) => [...point.closest(".reading").querySelectorAll(selector)];
  const pieces = (point, number) => find(point, `[data-mention="${number}"]`);
  const mentionAt = (target) => target?.closest?.(".mucoref .reading .mention") ?? null;
  const cardOf = (point) => find(point, ".card")[0];

  // Strings become text nodes, so an article's words are never read as markup.
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // `chosen` stays until it is let go. `fill` may be replaced, as the editor does.
  const self = { element, chosen: null, isCardOpen: true };
  let lit = [];
  let shown = null;

  const light = (point) => {
    for (const each of lit) each.classList.remove("lit", "wanted", "chosen");
    lit = [];
    const mark = (name, elements) => elements.forEach((each) => (each.classList.add(name), lit.push(each)));
    if (!point?.isConnected) return;
    const { chain, mention } = point.dataset;
    if (chain) mark("lit", find(point, `[data-chain="${chain}"]`));
    if (mention) for (const note of notes(point)) mark("wanted", pieces(point, note.dataset.other));
    if (point === self.chosen) mark("chosen", [...pieces(point, mention), ...find(point, `[data-about="${mention}"]`)]);
  };

  const notes = (mention) => find(mention, ["about", "error"].map((name) => `[data-${name}="${mention.dataset.mention}"]`).join());

  const inContext = (mention) => {
    const [before, after] = [new Range(), new Range()];
    for (const range of [before, after]) range.selectNodeContents(mention.closest("p"));
    before.setEndBefore(mention);
    after.setStartAfter(mention);
    const [left, right] = [String(before), String(after)];
    return element("blockquote", { dir: "auto" },
      left.length > CONTEXT ? left.slice(-CONTEXT).replace(/^\S*/, "…") : left,
      element("b", {}, mention.textContent),
      right.length > CONTEXT ? right.slice(0, CONTEXT).replace(/\S*$/, "…") : right);
  };

  self.title = (...words) => element("div", { className: "title" },
    element("span", { className: "name" }, ...words),
    element("button", { className: "close", ariaLabel: "Close the card" }, "×"));

  self.heading = (mention) => {
    const name = find(mention, `summary[data-chain="${mention.dataset.chain}"] .name`)[0]?.textContent;
    const words = mention.textContent.replace(/\s+/g, " ").replace(/^(.{60}).+/u, "$1…");
    return self.title(element("bdi", {}, `“${words}”`), ...(name ? [" refers to ", element("b", { dir: "auto" }, name)] : []));
  };

  // The card repeats what the lists of chains and of errors say, and quotes the link's other end.
  self.explain = (mention) => {
    const found = notes(mention);
    const parts = found.map((note) => element("div", { className: "why" }, ...(note.querySelector(".why") ?? note).cloneNode(true).childNodes));
    const [other] = found.length ? pieces(mention, found[0].dataset.other) : [];
    if (other && other.closest("p") !== mention.closest("p")) parts.splice(1, 0, inContext(other));
    return [self.heading(mention), ...(parts.length ? parts : [element("div", {}, "Only the key has this mention.")])];
  };
  self.fill = self.explain;

  const show = (point) => {
    if (shown?.isConnected) cardOf(shown).replaceChildren();
    shown = point;
    light(point);
    if (point?.dataset.mention && self.isCardOpen) cardOf(point).replaceChildren(...self.fill(point));
  };

  // Only the list scrolls, never the page.
  const followInList = (mention) => {
    const [list] = find(mention, ".chains");
    const details = find(mention, `summary[data-chain="${mention.dataset.chain}"]`)[0]?.parentElement;
    if (!details) return;
    for (const other of find(mention, "details.followed")) other.open = other.classList.toggle("followed", false);
    if (!details.open) details.open = details.classList.toggle("followed", true);
    const row = details.querySelector(".chosen") ?? details;
    const inSight = Math.max(Math.min(list.clientHeight, innerHeight - list.getBoundingClientRect().top), 120);
    list.scrollTop = Math.max(details.offsetTop - 40, row.offsetTop + Math.min(row.offsetHeight, 80) - inSight);
  };

  // Scrolls the mention clear of the card, together with the link's other end if both fit.
  const reveal = (mention) => {
    const card = cardOf(mention);
    const floor = card.hasChildNodes() && getComputedStyle(card).position === "fixed" ? card.getBoundingClientRect().top : innerHeight;
    const own = mention.getBoundingClientRect();
    const ends = [own, ...find(mention, ".wanted").map((each) => each.getBoundingClientRect())];
    let [top, bottom] = [Math.min(...ends.map((box) => box.top)) - 12, Math.max(own.bottom + 72, ...ends.map((box) => box.bottom + 12))];
    if (bottom - top > floor || floor === innerHeight) [top, bottom] = [own.top - 40, own.bottom + (floor < innerHeight ? 72 : 8)];
    if (top < 0) scrollBy(0, top);
    else if (bottom > floor) scrollBy(0, Math.min(bottom - floor, top));
  };

  let isPressing = false;
  self.choose = (mention) => {
    self.chosen = mention;
    show(mention);
    if (!mention) return;
    followInList(mention);
    reveal(mention);
  };
  self.goTo = (mention) => {
    if (!mention) return;
    mention.focus({ preventScroll: true });
    const box = mention.getBoundingClientRect();
    if (box.top < 0 || box.bottom > innerHeight) mention.scrollIntoView({ block: "center" });
    self.choose(mention);
  };
  const closeCard = (card) => {
    self.isCardOpen = false;
    self.chosen?.focus({ preventScroll: true });
    card.replaceChildren();
  };

  // A press moves the focus before its click, and the page must not shift between the two.
  document.addEventListener("pointerdown", () => (isPressing = true));
  for (const type of ["pointerup", "pointercancel", "keydown"]) document.addEventListener(type, () => (isPressing = false));
  document.addEventListener("focusin", ({ target }) => {
    if (!isPressing && mentionAt(target) && target !== self.chosen) self.choose(target);
  });
  document.addEventListener("pointerover", ({ target, buttons, pointerType }) => {
    if (buttons || pointerType === "touch" || target.closest?.(".card")) return;
    const point = mentionAt(target) ?? target.closest?.(".mucoref .reading summary") ?? null;
    const mayPreview = !self.chosen && self.fill === self.explain && innerWidth > 760;
    if (mayPreview) show(point);
    else light(point?.matches("summary") || !self.chosen ? point : self.chosen);
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest?.(".mucoref .reading")) return;
    const { to, skip } = target.closest("button")?.dataset ?? {};
    const mention = to ? pieces(target, to)[0] : getSelection().isCollapsed ? mentionAt(target) : null;
    if (mention) {
      self.isCardOpen = true;
      self.goTo(pieces(mention, mention.dataset.mention)[0]);
    } else if (skip) {
      const [part] = find(target, skip);
      part.focus({ preventScroll: true });
      part.scrollIntoView();
    } else if (target.matches(".close")) closeCard(cardOf(target));
  });
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const mention = mentionAt(target);
    if (event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
    const card = target.closest?.(".mucoref .reading") ? cardOf(target) : self.chosen?.isConnected && cardOf(self.chosen);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === "Escape" && card) {
      if (card.hasChildNodes()) return closeCard(card);
      self.isCardOpen = true;
      self.choose(null);
    } else if (mention && key === "Enter") {
      self.isCardOpen = true;
      self.choose(mention);
      card.focus({ preventScroll: true });
    } else if (mention && key === "o") {
      self.goTo(find(mention, ".wanted")[0]);
    } else if (step && mention?.dataset.chain) {
      const chain = find(mention, `.mention[data-chain="${mention.dataset.chain}"][tabindex]`);
      self.goTo(chain.at((chain.indexOf(mention) + step) % chain.length));
    } else return;
    event.preventDefault();
  });
  return self;
})();
