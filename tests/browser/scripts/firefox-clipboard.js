// In Firefox's own window: the clipboard as plain text, and as HTML.
async () => {
  const [item] = await navigator.clipboard.read();
  const read = async (type) => (await item.getType(type)).text();
  return Promise.all(["text/plain", "text/html"].map(read));
};
