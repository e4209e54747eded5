// Draws the corrected mentions into the text, and reads the user's selection from it.
class Marking {
  constructor(text, letters) {
    this.letters = letters;
    this.blocks = [...text.querySelectorAll("[data-start]")];
    this.starts = [...this.blocks.map((block) => Number(block.dataset.start)), letters.length];
    this.drawn = [];
  }

  // Only paragraphs whose mentions have changed are drawn again.
  draw(mentions) {
    let next = 0;
    this.blocks.forEach((block, place) => {
      const first = next;
      while (next < mentions.length && mentions[next].start < this.starts[place + 1]) next++;
      const own = mentions.slice(first, next);
      const looks = JSON.stringify(own);
      if (this.drawn[place] !== looks) this.drawBlock(block, this.starts[place], this.starts[place + 1], own);
      this.drawn[place] = looks;
    });
  }

  drawBlock(block, at, end, mentions) {
    const open = [{ node: block, end }];
    const writeTo = (offset) => {
      open.at(-1).node.append(this.letters.slice(at, offset).join(""));
      at = offset;
    };
    const closeUpTo = (offset) => {
      for (; open.length && open.at(-1).end <= offset; open.pop()) writeTo(open.at(-1).end);
    };
    block.replaceChildren();
    for (const mention of mentions) {
      closeUpTo(mention.start);
      writeTo(mention.start);
      const span = Corrections.span(mention);
      const node = mucoref.element("span", { className: "mention", tabIndex: 0, style: `--chain:${mention.chain}` });
      Object.assign(node.dataset, { mention: span, span, chain: mention.chain });
      open.at(-1).node.append(node);
      open.push({ node, end: Math.min(mention.end, open.at(-1).end) });
    }
    closeUpTo(end);
  }

  selection() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    const block = this.blocks.find((each) => each.contains(range.startContainer));
    if (!block) return null;
    const before = new Range();
    before.setStart(block, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const start = Number(block.dataset.start) + [...String(before)].length;
    return { start, end: Math.min(start + [...String(range)].length, this.letters.length) };
  }
}
