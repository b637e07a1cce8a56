/** A strip under the picture. It grows to hold its content, but never moves the picture under a drag. */

export class Strip {
  constructor(board, element) {
    Object.assign(this, { board, element, height: 0 });
  }

  /** It shrinks only for another lesson or width, so that the picture does not bob between answers. */
  fit(content) {
    const { store, lesson, look } = this.board;
    const setting = [lesson.name, look.zoom, innerWidth].join();
    if (store.gesture || (content === this.content && setting === this.setting)) return;
    const least = setting === this.setting ? this.height : 0;
    this.element.style.height = "auto";
    Object.assign(this, { content, setting, height: Math.max(least, this.element.offsetHeight) });
    if (this.height) this.element.style.height = `${this.height}px`;
  }
}
