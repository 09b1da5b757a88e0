// Where some words first stand in a paragraph's own text.
(paragraph, words) => {
  const node = [...paragraph.childNodes].find(({ data }) => data?.includes(words));
  const range = new Range();
  range.setStart(node, node.data.indexOf(words));
  range.setEnd(node, range.startOffset + words.length);
  paragraph.scrollIntoView({ block: "nearest" });
  return range.getClientRects()[0].toJSON();
};
