// Copy text, also on a plain HTTP server, to whose pages browsers give no `navigator.clipboard`.

/** Copy the text of the element with this id, and say so on its button. @param {string} id */
async function copyText(id) {
  const source = byId(id);
  try {
    await navigator.clipboard.writeText(source.textContent);
  } catch {
    getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) throw new Error("The browser would not copy. Press Ctrl+C, or ⌘C on a Mac.");
    getSelection()?.removeAllRanges();
  }
  const label = (children = "") => byId(`${id}-copy`) && setProps(`${id}-copy`, { children });
  label("Copied");
  setTimeout(() => label("Copy"), 2000);
}
