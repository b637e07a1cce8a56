/** Copying text. Browsers bar `navigator.clipboard` without HTTPS, as in a classroom, and in frames. */

/**
 * It works only just after a click or a key press.
 * @returns {boolean} Whether it did.
 * @param {string} text
 */
export function copyText(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return copied;
}
