// An article's chains as the user has them. Every change is kept in the browser at once, and can be undone.
class Corrections {
  static MOST_UNDONE = 200;
  static WORD = /[\p{L}\p{N}\p{M}]/u;

  constructor(fingerprint, article) {
    Object.assign(this, { fingerprint, article, letters: article.letters, isKept: true });
    this.original = article.mentions.map(([start, end, chain]) => ({ start, end, chain }));
    this.reload();
  }

  static span = ({ start, end }) => `${start}-${end}`;

  reload() {
    Object.assign(this, { mentions: this.original, history: [], isChecked: false }, store.corrections(this.fingerprint));
  }

  keep() {
    const { mentions, history, isChecked } = this;
    this.isKept = store.keep(this.fingerprint, { mentions, history, isChecked });
  }

  words = ({ start, end }) => this.letters.slice(start, end).join("");
  at = (span) => this.mentions.find((each) => Corrections.span(each) === span);
  chainOf = ({ chain }) => this.mentions.filter((each) => each.chain === chain);
  newChain = () => 1 + [...this.mentions, ...this.original].reduce((most, each) => Math.max(most, each.chain), 0);

  swap(removed, added) {
    const gone = new Set(removed.map(Corrections.span));
    const kept = this.mentions.filter((each) => !gone.has(Corrections.span(each)));
    this.mentions = [...kept, ...added].sort((a, b) => a.start - b.start || b.end - a.end);
  }

  change(removed, added) {
    this.swap(removed, added);
    this.history = [...this.history, { removed, added }].slice(-Corrections.MOST_UNDONE);
    this.keep();
  }

  // Gives back the mentions that it restores.
  undo() {
    const { removed = [], added = [] } = this.history.pop() ?? {};
    this.swap(added, removed);
    this.keep();
    return removed;
  }

  // `seen` takes a mention off the list of links to review.
  amend(mention, changes) {
    const amended = { ...mention, ...changes, seen: true };
    this.change([mention], [amended]);
    return amended;
  }

  rechain(mentions, chain, chosen) {
    this.change(mentions, mentions.map((each) => ({ ...each, chain, seen: each.seen || each === chosen })));
  }

  // Why a span cannot be a mention, if it cannot. Tags must nest, and stay in their paragraph.
  objection({ start, end }, replaced) {
    if (start >= end) return "A mention needs at least one word.";
    if (!this.article.key.mucoref.paragraphs.some(([from, to]) => from <= start && end <= to)) {
      return "A mention must lie inside one annotated paragraph.";
    }
    for (const other of this.mentions) {
      if (other === replaced) continue;
      if (other.start === start && other.end === end) return "These words are a mention already.";
      const crosses = (other.start < start && start < other.end && other.end < end) || (start < other.start && other.start < end && end < other.end);
      if (crosses) return `That would cut across “${this.words(other)}”.`;
    }
    return "";
  }

  splitsWord = (at) => [at - 1, at].every((place) => Corrections.WORD.test(this.letters[place] ?? ""));
  isBlank = (at) => !this.letters[at]?.trim();

  // Without the spaces at its edges, and widened to whole words.
  snapped({ start, end }) {
    while (start < end && this.isBlank(start)) start++;
    while (start < end && this.isBlank(end - 1)) end--;
    while (start < end && this.splitsWord(start)) start--;
    while (start < end && this.splitsWord(end)) end++;
    return { start, end };
  }

  // The span with one edge moved to the next word at which it can stand, if there is one.
  stepped(mention, edge, step) {
    const [from, to] = this.article.key.mucoref.paragraphs.find(([, end]) => mention.start < end);
    for (let at = mention[edge] + step; from <= at && at <= to; at += step) {
      const span = { start: mention.start, end: mention.end, [edge]: at };
      if (span.start >= span.end) break;
      if (!this.splitsWord(at) && !this.isBlank(edge === "start" ? at : at - 1) && !this.objection(span, mention)) return span;
    }
    return null;
  }

  *occurrences(words) {
    const pattern = words.trim().split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
    const { text } = this.article.key;
    let [units, start] = [0, 0];
    for (const found of pattern ? text.matchAll(new RegExp(pattern, "giu")) : []) {
      start += [...text.slice(units, found.index)].length;
      units = found.index;
      if (!this.splitsWord(start)) yield this.snapped({ start, end: start + [...found[0]].length });
    }
  }
}
