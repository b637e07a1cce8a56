/** Copying text. Browsers bar `navigator.clipboard` without HTTPS, as in a classroom, and in frames. */

/** It works only just after a click or a key press. @returns {boolean} Whether it did. */
export function copyText(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return copied;
}

/** For a host whose own Copy buttons know only `navigator.clipboard`. */
export function provideClipboard() {
  const withoutClipboard = async (text) => {
    if (!copyText(text)) throw new Error("The browser does not let the page copy.");
  };
  if (!navigator.clipboard) {
    navigator.clipboard = { writeText: withoutClipboard };
    return;
  }
  const write = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = (text) => write(text).catch(() => withoutClipboard(text));
}
