/* exported buildElement, buildButton, onSubmit, adoptStyle */

/**
 * Make an element. Strings become text nodes, so nothing is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | null | false)} children Null and false are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function buildElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} [attributes]
 */
function buildButton(label, act, attributes = {}) {
  const button = buildElement("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => act());
  return button;
}

/**
 * @param {HTMLElement} form
 * @param {(button: string) => unknown} act Gets the value of the button that was pressed.
 */
function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.submitter?.getAttribute("value") ?? "");
  });
}

/**
 * Style a document or shadow root. A constructed sheet adds no node and passes any page policy.
 * @param {Document | ShadowRoot} root
 * @param {string} css
 * @returns {() => void} Takes the style away again.
 */
function adoptStyle(root, css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets.push(sheet);
  return () => {
    const index = root.adoptedStyleSheets.indexOf(sheet);
    if (index >= 0) root.adoptedStyleSheets.splice(index, 1);
  };
}
