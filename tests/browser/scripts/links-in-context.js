// Every added link, with the text of its paragraph on each side.
() =>
  Array.from(CSS.highlights.get("linkwise") ?? [], (marked) => {
    const range = new Range();
    range.setStart(marked.startContainer, marked.startOffset);
    range.setEnd(marked.endContainer, marked.endOffset);
    let paragraph = range.startContainer;
    while (paragraph instanceof Text || getComputedStyle(paragraph).display === "inline") {
      paragraph = paragraph.parentElement;
    }
    const [before, after] = [range.cloneRange(), range.cloneRange()];
    before.collapse(true);
    before.setStart(paragraph, 0);
    after.collapse(false);
    after.setEnd(paragraph, paragraph.childNodes.length);
    return { before: `${before}`.slice(-200), text: `${range}`, after: `${after}`.slice(0, 200) };
  });
