// The articles' texts, the corrections that the browser keeps, and the key that the two make.
const store = (() => {
  const ARTICLES_A_FILE = 20; // as in script_data.py
  const PREFIX = "mucoref-corrections:";
  const folder = new URL(".", document.currentScript.src);
  const files = new Map();
  const waiting = new Map();

  // Where the browser refuses storage, the pages still open.
  const read = (storage, name) => {
    try {
      return JSON.parse(window[storage].getItem(name));
    } catch {
      return null;
    }
  };
  const write = (storage, name, value) => {
    try {
      window[storage].setItem(name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  };

  const load = (number) => new Promise((resolve, reject) => {
    waiting.set(number, resolve);
    const onerror = () => reject(new Error(`pages/texts-${number}.js is missing. Run mucoref report again.`));
    document.head.append(Object.assign(document.createElement("script"), { src: `${folder}texts-${number}.js`, onerror }));
  });

  // Offsets count code points, as in Python, so the text is kept as a list of them.
  const article = async (position) => {
    const number = Math.floor(position / ARTICLES_A_FILE);
    if (!files.has(number)) files.set(number, load(number));
    const found = (await files.get(number))[position % ARTICLES_A_FILE];
    found.letters ??= [...found.key.text];
    return found;
  };

  const keyLine = ({ key, mentions: original }, mentions) => {
    const heads = new Map(original.map(([start, end, , ...head]) => [`${start}-${end}`, head]));
    const chains = [...Map.groupBy(mentions, (each) => each.chain).values()];
    const clusters = chains.map((chain) => chain.map(({ start, end }) => [start, end]));
    const details = clusters.map((chain) => chain.map((span) => ({ head: heads.get(span.join("-")) })));
    return `${JSON.stringify({ doc: key.doc, clusters, ...key, mentions: details })}\n`;
  };

  return {
    article,
    keyLine,
    receive: (number, articles) => waiting.get(number)(articles),
    corrections: (fingerprint) => read("localStorage", PREFIX + fingerprint),
    keep: (fingerprint, corrections) => write("localStorage", PREFIX + fingerprint, corrections),
    trail: () => read("sessionStorage", `mucoref-trail:${folder}`),
    leaveTrail: (trail) => write("sessionStorage", `mucoref-trail:${folder}`, trail),
    download(name, lines) {
      const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    },
    // A span between the words around it.
    excerpt(letters, start, end, reach = 45) {
      const words = (from, to) => letters.slice(Math.max(from, 0), to).join("");
      const before = start > reach ? words(start - reach, start).replace(/^\S*/, "…") : words(0, start);
      const after = words(end, end + reach);
      return [before, mucoref.element("b", {}, words(start, end)), end + reach < letters.length ? after.replace(/\S*$/, "…") : after];
    },
  };
})();
