// One small news app, written for any framework's `h`. Tests drive it with `show(state)`.

export function view(h, { paragraphs, notice = false, tail = "", wrapped = false }) {
  const items = paragraphs.map(([key, text], index) =>
    // Several children make the framework keep a reference to each text node.
    index % 2
      ? h("p", { key }, text)
      : h("p", { key }, ...[notice && h("b", null, "New: "), text, tail]),
  );
  const story = h(wrapped ? "section" : "div", null, items);
  return h("article", null, h("h1", null, "A probe"), story, h("input"));
}

/** For React and Preact, whose hooks are the same. */
export function hookedApp(h, { useState, useEffect }, initial) {
  function App() {
    const [state, setState] = useState(initial);
    useEffect(() => void (window.show = setState), []);
    return view(h, state);
  }
  return h(App);
}
