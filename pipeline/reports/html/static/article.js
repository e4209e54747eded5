// Lights a chain and explains a link. A notebook holds a copy of this script in every cell, and one is enough.
if (!window.mucorefListens) {
  window.mucorefListens = true;

  const POINTS = ".mucoref .reading :is(.mention, summary, [data-to])";
  const pointAt = (element) => element?.closest?.(POINTS) ?? null;
  const find = (point, selector) => [...point.closest(".reading").querySelectorAll(selector)];
  const pieces = (point, number) => find(point, `[data-mention="${number}"]`);
  let shown = null;

  const clear = () => {
    if (!shown) return;
    for (const element of find(shown, ".lit, .wanted")) element.classList.remove("lit", "wanted");
    find(shown, ".card")[0].replaceChildren();
    shown = null;
  };

  // The card repeats what the lists of chains and of errors say about the mention.
  const explain = (mention) => {
    const [card] = find(mention, ".card");
    for (const note of find(mention, `[data-about="${mention.dataset.mention}"]`)) {
      const copy = card.appendChild(document.createElement("div"));
      copy.append(...note.cloneNode(true).childNodes);
      for (const piece of pieces(mention, note.dataset.antecedent)) piece.classList.add("wanted");
    }
    if (!card.hasChildNodes()) card.appendChild(document.createElement("div")).append("Only the key has this mention.");
    for (const button of card.querySelectorAll("button")) button.tabIndex = -1;
    const frame = card.parentElement.getBoundingClientRect();
    const box = mention.getBoundingClientRect();
    const floor = Math.min(innerHeight, frame.bottom);
    const above = box.bottom + card.offsetHeight + 8 > floor && box.top - card.offsetHeight - 8 > Math.max(0, frame.top);
    card.style.left = `${Math.max(0, Math.min(box.left - frame.left, frame.width - card.offsetWidth))}px`;
    card.style.top = `${(above ? box.top - card.offsetHeight - 8 : box.bottom + 8) - frame.top}px`;
  };

  const show = (point) => {
    if (point === shown) return;
    clear();
    if (!point) return;
    shown = point;
    const { chain } = (point.dataset.to ? pieces(point, point.dataset.to)[0] ?? point : point).dataset;
    for (const element of find(point, `[data-chain="${chain}"]`)) element.classList.add("lit");
    if (point.dataset.mention) explain(point);
  };

  const focused = () => pointAt(document.activeElement);
  document.addEventListener("pointermove", (event) => show(pointAt(event.target) ?? focused()));
  document.addEventListener("focusin", (event) => show(pointAt(event.target)));
  document.addEventListener("focusout", clear);
  document.addEventListener("click", (event) => {
    const point = pointAt(event.target);
    if (point?.dataset.to) pieces(point, point.dataset.to)[0]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const point = focused();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") {
      point?.blur();
      clear();
    } else if (step && point?.dataset.chain && !(event.altKey || event.metaKey || event.ctrlKey || event.shiftKey)) {
      const chain = find(point, `.mention[data-chain="${point.dataset.chain}"][tabindex]`);
      chain.at((chain.indexOf(point) + step) % chain.length).focus();
      event.preventDefault();
    }
  });
}
