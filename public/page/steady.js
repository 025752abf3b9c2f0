// Keeps a control under the pointer while the text above it grows and shrinks, so that it can be pressed again.

/** @param {Element} element */
const topInPage = (element) => element.getBoundingClientRect().top + scrollY;

export function keepSteady() {
  /** @type {{ control: Element, top: number } | undefined} */
  let held;
  const { style } = document.body;
  const hold = (/** @type {Event} */ { target }) => {
    const control = target instanceof Element && target.closest("[data-steady]") ? target : undefined;
    // The top of the page cannot scroll back, so the text's card does not shrink meanwhile.
    const card = control && document.querySelector("main > .text-card");
    style.setProperty("--held-height", `${card?.getBoundingClientRect().height ?? 0}px`);
    held = control && { control, top: topInPage(control) };
  };
  addEventListener("click", hold, true);
  new ResizeObserver(() => {
    if (!held?.control.isConnected) return;
    const top = topInPage(held.control);
    scrollBy(0, top - held.top);
    held.top = top;
  }).observe(document.body);
}
