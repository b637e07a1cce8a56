/** The entry point. One board serves the whole visit, and moves from lesson to lesson. */

import { Board } from "./board.js";
import { element } from "./dom.js";

await new Promise((done) => {
  const href = new URL("board.css", import.meta.url);
  document.head.append(element("link", { rel: "stylesheet", href, load: done, error: done }));
});

let board = null;

export function mount(component) {
  board ??= new Board(component.data);
  board.host.update(component);
}
