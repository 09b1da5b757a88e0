// The words of each range of a highlight.
(name) =>
  Array.from(CSS.highlights.get(name) ?? [], ({ startContainer, startOffset, endOffset }) =>
    startContainer.data.slice(startOffset, endOffset),
  );
