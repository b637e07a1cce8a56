/** Joins the board's modules in the browser, from one text. ui/board_files.py puts this before its call. */

/**
 * @param {Record<string, string>} sources By path. A style sheet becomes a module that exports its text.
 * @returns {string} An address to import `main` from.
 */
export function link(sources, main) {
  const linked = new Map();
  const address = (path) => {
    if (linked.has(path)) return linked.get(path);
    const resolved = (_, name) => `from "${address(new URL(name, `file:///${path}`).pathname.slice(1))}";`;
    const source = path.endsWith(".css") ? `export default ${JSON.stringify(sources[path])};` : sources[path].replace(/from "(\.[^"]+)";$/gm, resolved);
    return linked.set(path, URL.createObjectURL(new Blob([source], { type: "text/javascript" }))).get(path);
  };
  return address(main);
}
