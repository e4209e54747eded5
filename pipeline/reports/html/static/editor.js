// The page while its chains are being corrected.
class Editor {
  constructor(corrections) {
    const one = (selector) => document.querySelector(selector);
    Object.assign(this, { corrections, card: one(".card"), list: one(".list"), text: one(".text") });
    // What the run said of each span, read before the page is drawn anew.
    const marks = new Map([...this.text.querySelectorAll(".mention")].map(({ dataset }) => [dataset.mention, dataset.span]));
    this.said = new Map([...this.list.querySelectorAll("details:has([data-chain]) li")].map((row) => {
      const why = row.querySelector(".why");
      for (const button of why.querySelectorAll("[data-to]")) button.dataset.to = marks.get(button.dataset.to);
      const name = row.closest("details").querySelector(".name").textContent;
      return [marks.get(row.dataset.about), { why, name, other: marks.get(row.dataset.other), sureness: row.dataset.sureness }];
    }));
    this.marking = new Marking(this.text, corrections.letters);
    mucoref.fill = (node) => this.controls(node);
    one("#review").onclick = () => this.review();
    one("#add").onclick = () => this.offerToAdd();
    one("#undo").onclick = () => this.undo();
    one("#reset").onclick = () => this.redraw(corrections.change(corrections.mentions, corrections.original));
    one("#save").onclick = () => this.save();
    one("#checked").onchange = ({ target }) => {
      corrections.isChecked = target.checked;
      corrections.keep();
      this.showProgress();
    };
    document.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("selectionchange", () => {
      clearTimeout(this.selecting);
      this.selecting = setTimeout(() => this.offerSelection(), 150);
    });
    // Another tab may have the same article open.
    const catchUp = () => corrections.isKept && this.redraw(corrections.reload());
    addEventListener("storage", ({ key }) => key?.endsWith(corrections.fingerprint) && catchUp());
    addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
    this.redraw();
  }

  get chosen() {
    return mucoref.chosen && this.corrections.at(mucoref.chosen.dataset.span);
  }

  // The links that have not been looked at, the least sure first.
  get waiting() {
    const sureness = (mention) => this.said.get(Corrections.span(mention))?.sureness;
    return this.corrections.mentions.filter((each) => !each.seen && sureness(each)).sort((a, b) => sureness(a) - sureness(b));
  }

  // A chain keeps the run's name for as long as one of its mentions spells that name.
  nameOf(chain) {
    const words = chain.map((each) => this.corrections.words(each).replace(/\s+/g, " "));
    const names = chain.map((each) => this.said.get(Corrections.span(each))?.name);
    const name = names.find((each, place) => each && words[place].toLowerCase().includes(each.toLowerCase().replace(/^the |\.\.\.$/g, "")));
    return (name ?? words.reduce((a, b) => (b.length > a.length ? b : a))).replace(/^(.{60}).+/u, "$1…");
  }

  redraw(chosen) {
    const { element } = mucoref;
    const { mentions, words } = this.corrections;
    const control = this.card.contains(document.activeElement) && document.activeElement.name;
    mucoref.choose(null);
    this.card.replaceChildren();
    this.marking.draw(mentions);
    const chains = Map.groupBy(mentions, (each) => each.chain);
    this.names = new Map([...chains].map(([number, chain]) => [number, this.nameOf(chain)]));
    const entries = [...chains].map(([number, chain]) => {
      const summary = element("summary", {}, element("span", { className: "number" }, number), element("bdi", { className: "name" }, this.names.get(number)), element("small", {}, `×${chain.length}`));
      summary.dataset.chain = number;
      const rows = chain.map((mention) => {
        const button = element("button", { dir: "auto" }, words(mention));
        const row = element("li", {}, button);
        row.dataset.about = button.dataset.to = Corrections.span(mention);
        row.dataset.other = (!mention.seen && this.said.get(row.dataset.about)?.other) || "";
        return row;
      });
      return element("details", { style: `--chain:${number}` }, summary, element("ol", {}, ...rows));
    });
    this.list.replaceChildren();
    for (const entry of entries) this.list.append(entry);
    document.querySelector(".count").textContent = `${chains.size} chain${chains.size === 1 ? "" : "s"}`;
    this.showProgress();
    if (chosen) this.goTo(chosen);
    if (chosen && control) this.card.querySelector(`[name="${control}"]:enabled`)?.focus();
  }

  goTo(mention) {
    mucoref.isCardOpen = true;
    mucoref.goTo(this.text.querySelector(`[data-span="${Corrections.span(mention)}"]`));
  }

  showProgress(news = "") {
    const { history, isChecked, isKept } = this.corrections;
    const left = this.waiting.length;
    document.querySelector("#undo").disabled = !history.length;
    document.querySelector("#review").disabled = !left;
    document.querySelector("#checked").checked = isChecked;
    const progress = document.querySelector("#progress");
    progress.classList.toggle("problem", !isKept);
    progress.value = isKept
      ? news || `${left} link${left === 1 ? "" : "s"} to review. Select words to add a mention. This browser keeps your changes.`
      : "This browser could not keep your changes. Save them as a key before you leave.";
  }

  button(name, label, onclick, key = "") {
    const { element } = mucoref;
    return element("button", { name, onclick, disabled: !onclick }, label, ...(key ? [" ", element("kbd", { ariaHidden: "true" }, key)] : []));
  }

  row = (...parts) => mucoref.element("div", { className: "actions" }, ...parts);

  // The chains to choose from, the nearest first.
  chainChoice({ start, chain }) {
    const nearest = this.corrections.mentions.toSorted((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start));
    const numbers = [...new Set(nearest.map((each) => each.chain))].filter((number) => number !== chain);
    const options = numbers.map((number) => new Option(`${this.names.get(number)} (${number})`, number));
    return mucoref.element("select", { name: "chain", ariaLabel: "Chain" }, ...options, new Option("A new chain", this.corrections.newChain()));
  }

  controls(node) {
    const { corrections } = this;
    const { element } = mucoref;
    const mention = corrections.at(node.dataset.span);
    const chain = corrections.chainOf(mention);
    const onward = chain.slice(chain.indexOf(mention));
    const choice = this.chainChoice(mention);
    const rechain = (mentions, number) => () => {
      corrections.rechain(mentions, number ?? Number(choice.value), mention);
      this.redraw(mention);
    };
    const edge = (side, step, label, key) => {
      const span = corrections.stepped(mention, side, step);
      const button = this.button(`${side}${step}`, label, span && (() => this.redraw(corrections.amend(mention, span))), key);
      return Object.assign(button, { ariaLabel: `Move the ${side} a word ${step < 0 ? "earlier" : "later"}` });
    };
    const why = !mention.seen && this.said.get(node.dataset.span)?.why.cloneNode(true);
    return [
      mucoref.heading(node),
      this.row(
        Object.assign(this.button("right", "Right", () => this.accept(mention), "Y"), { className: "main" }),
        this.button("drop", "Drop", () => this.drop(mention), "Del"),
        this.button("next", "Next", this.waiting.length ? () => this.review() : null, "N"),
        this.button("undo", "Undo", corrections.history.length ? () => this.undo() : null)),
      why || "",
      this.row(choice, this.button("move", "Move there", rechain([mention]), "M")),
      this.row(
        this.button("merge", "Merge the chains", rechain(chain)),
        this.button("split", "Split from here on", onward.length < chain.length ? rechain(onward, corrections.newChain()) : null)),
      this.row(
        element("small", {}, "Start"), edge("start", -1, "←", "["), edge("start", 1, "→", "]")),
      this.row(
        element("small", {}, "End"), edge("end", -1, "←", ","), edge("end", 1, "→", ".")),
    ];
  }

  accept(mention) {
    const next = this.after(mention);
    this.corrections.amend(mention, {});
    this.redraw(next ?? mention);
  }

  // The focus goes to a neighbour, so that the keyboard keeps its place.
  drop(mention) {
    const place = this.corrections.mentions.indexOf(mention);
    this.card.replaceChildren();
    this.corrections.change([mention], []);
    this.redraw(this.corrections.mentions[place] ?? this.corrections.mentions.at(-1));
  }

  undo() {
    const { chosen } = this;
    const restored = this.corrections.undo();
    this.redraw(restored.find((each) => each.start === chosen?.start) ?? restored[0]);
  }

  after(mention) {
    const { waiting } = this;
    return [waiting[waiting.indexOf(mention) + 1], waiting[0]].find((each) => each && each !== mention);
  }

  review() {
    const next = this.after(this.chosen) ?? this.waiting[0];
    if (next) this.goTo(next);
  }

  offerSelection() {
    const selected = this.marking.selection();
    const span = selected && Corrections.span(selected);
    if (selected && span !== this.selected) this.offerSpan(this.corrections.snapped(selected));
    this.selected = span;
  }

  offerSpan(span) {
    const { corrections, chosen } = this;
    const objection = corrections.objection(span);
    const choice = this.chainChoice(span);
    const done = (mention) => {
      getSelection().removeAllRanges();
      this.card.replaceChildren();
      this.redraw(mention);
    };
    const add = () => {
      const mention = { ...span, chain: Number(choice.value), seen: true };
      corrections.change([], [mention]);
      done(mention);
    };
    const overlaps = chosen && chosen.start < span.end && span.start < chosen.end && !corrections.objection(span, chosen);
    if (chosen) choice.value = chosen.chain;
    this.card.replaceChildren(
      mucoref.title("New mention: ", mucoref.element("b", { dir: "auto" }, corrections.words(span).slice(0, 80))),
      objection ? mucoref.element("div", { className: "refusal" }, objection) : this.row(choice, this.button("add", "Add to it", add)),
      overlaps ? this.row(this.button("respan", `Use in place of “${corrections.words(chosen).slice(0, 40)}”`, () => done(corrections.amend(chosen, span)))) : "");
  }

  offerToAdd() {
    const { element } = mucoref;
    const { corrections } = this;
    const found = element("div", { className: "found" });
    const input = element("input", { type: "search", placeholder: "Type its words, or select them in the text", ariaLabel: "The mention's words" });
    const pick = (span) => {
      this.offerSpan(span);
      this.card.querySelector("select")?.focus();
    };
    input.oninput = () => {
      const spans = [...corrections.occurrences(input.value)].filter((span) => !corrections.at(Corrections.span(span)));
      const near = this.chosen?.start ?? 0;
      const nearest = spans.sort((a, b) => Math.abs(a.start - near) - Math.abs(b.start - near)).slice(0, 30);
      const buttons = nearest.map((span) => element("button", { dir: "auto", onclick: () => pick(span) }, ...store.excerpt(corrections.letters, span.start, span.end, 30)));
      found.replaceChildren(...(buttons.length || !input.value ? buttons : ["The text has no such words that are not a mention already."]));
    };
    input.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      found.querySelector("button")?.click();
    };
    this.card.replaceChildren(mucoref.title("Add a mention"), this.row(input), found);
    input.focus();
  }

  save() {
    const { article, mentions } = this.corrections;
    const name = `${decodeURIComponent(location.pathname.split("/").pop()).replace(/\.html$/, "")}.jsonl`;
    store.download(name, [store.keyLine(article, mentions)]);
    this.showProgress(`Saved as ${name}, for mucoref score and mucoref train.`);
  }

  press(event) {
    const { key, target } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (target.matches("input[type=search]")) return;
    const use = (name) => () => this.card.querySelector(`[name="${name}"]`)?.click();
    const actions = isCommand ? { z: () => this.undo() } : target.matches("select") ? { Enter: () => target.nextElementSibling.click() } : {
      n: () => this.review(),
      a: () => this.offerToAdd(),
      m: () => this.card.querySelector("select")?.focus(),
      y: use("right"), Delete: use("drop"), Backspace: use("drop"),
      "[": use("start-1"), "]": use("start1"), ",": use("end-1"), ".": use("end1"),
    };
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
