/** Presentation mode: the board alone, over the whole page. Its tools show while the pointer moves. */

const AWAKE_MS = 2500;

export class Presenting {
  on = false;
  #sleepTimer = 0;
  #root;
  #canEnd;
  #toggled;

  /**
   * @param {object} needs
   * @param {HTMLElement} needs.root
   * @param {boolean} needs.canEnd A recording is nothing but a presentation.
   * @param {() => void} needs.toggled
   */
  constructor({ root, canEnd, toggled }) {
    this.#root = root;
    this.#canEnd = canEnd;
    this.#toggled = toggled;
    root.addEventListener("pointerdown", () => this.#wake(), true);
    /** @param {PointerEvent} event */
    const move = ({ buttons }) => {
      // In a drag or a stroke, the tools would only cover the picture.
      if (!buttons) this.#wake();
    };
    root.addEventListener("pointermove", move, true);
  }

  toggle(on = !this.on) {
    if (on === this.on || (this.on && !this.#canEnd)) return;
    this.on = on;
    this.#root.classList.toggle("kg-presenting", on);
    this.#toggled();
  }

  #wake() {
    if (!this.on) return;
    const { classList } = this.#root;
    classList.add("kg-awake");
    clearTimeout(this.#sleepTimer);
    this.#sleepTimer = setTimeout(() => classList.remove("kg-awake"), AWAKE_MS);
  }
}
