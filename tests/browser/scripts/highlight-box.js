// Where the words of a link start, given its anchor. They are brought into view first.
(anchor) => {
  const words = (text) => text.replace(/[\s\u00ad]/g, "");
  const ranges = [...CSS.highlights.get("linkwise")].map((marked) => {
    const range = new Range();
    range.setStart(marked.startContainer, marked.startOffset);
    range.setEnd(marked.endContainer, marked.endOffset);
    return range;
  });
  // Anchors and ranges are both in reading order. A link over several nodes has a range for each.
  for (const other of anchor.parentNode.children) {
    if (other === anchor) break;
    for (let left = words(other.ariaLabel).length; left > 0;) {
      left -= words(`${ranges.shift()}`).length;
    }
  }
  const [range] = ranges;
  const { top, bottom } = range.getClientRects()[0];
  if (top < 0 || bottom > innerHeight) range.startContainer.parentElement.scrollIntoView();
  return range.getClientRects()[0].toJSON();
};
