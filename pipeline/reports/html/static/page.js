// An article's page: its place in the index's order, the mention that a link leads to, and the way into the editor.
(() => {
  const main = document.querySelector("main");
  const { position, fingerprint } = main.dataset;
  const link = (relation) => document.querySelector(`nav [rel=${relation}]`);

  const trail = store.trail();
  const place = trail?.stops.findIndex((stop) => new URL(stop, link("index").href).pathname === location.pathname) ?? -1;
  if (place >= 0) {
    for (const [relation, stop] of [["prev", trail.stops[place - 1]], ["next", trail.stops[place + 1]]]) {
      Object.assign(link(relation), { hidden: !stop, href: `../${stop}` });
    }
    link("index").hash = trail.view;
    document.querySelector("#place").textContent = `${place + 1} of ${trail.stops.length.toLocaleString("en")}`;
  }

  // `#at=12-19` is a span, and `#entity=3` the first mention of one of the folder's entities.
  const arrive = async () => {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const span = wanted.get("at") ?? (wanted.has("entity") && (await store.article(position)).entities[wanted.get("entity")]?.[0].join("-"));
    if (!span) return;
    const mention = document.querySelector(`.text [data-span="${CSS.escape(span)}"]`);
    if (mention) mucoref.goTo(mention);
    // The corrected chains may not have it.
    else [...document.querySelectorAll("[data-start]")].findLast((block) => block.dataset.start <= parseInt(span))?.scrollIntoView();
  };
  addEventListener("hashchange", arrive);

  const toggle = document.querySelector("#correct");
  const correct = async () => {
    try {
      new Editor(new Corrections(fingerprint, await store.article(position)));
    } catch (error) {
      Object.assign(document.querySelector("#progress"), { value: error.message, className: "problem" });
      return;
    }
    main.classList.add("correcting");
    history.replaceState(null, "", location.pathname + location.hash);
    toggle.textContent = "Show the run's chains";
    toggle.className = "";
    toggle.onclick = () => (location.search = "run");
  };
  toggle.onclick = correct;
  toggle.parentElement.hidden = false;
  const isCorrected = store.corrections(fingerprint);
  if (isCorrected) toggle.textContent = "Show my corrections";
  if (isCorrected && location.search !== "?run") correct().then(arrive);
  else arrive();
})();
