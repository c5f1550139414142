// The editor of the codebook: the keyboard, double clicks, and keeping the open theme in sight.

const ThemeEditor = {
  lastOpen: "",

  open: () => /** @type {HTMLElement?} */ (document.querySelector('.theme-list [aria-pressed="true"]')),

  /** After the page is drawn, scroll to a theme that has just been opened. */
  reveal() {
    requestAnimationFrame(() => {
      const name = this.open()?.firstElementChild?.textContent ?? "";
      if (name !== this.lastOpen) this.open()?.scrollIntoView({ block: "nearest" });
      this.lastOpen = name;
    });
  },

  /** An edit puts another button under the pointer, which a double click would press. @param {MouseEvent} event */
  isRepeated: (event) => event.detail > 1 && Boolean(/** @type {Element} */ (event.target).closest("#themes-codebook")),

  /** The arrow keys move in the list. @param {KeyboardEvent} event */
  step(event) {
    const themes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".theme-list [aria-pressed]")]);
    const [at, step] = [themes.indexOf(/** @type {HTMLElement} */ (event.target)), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (at < 0 || !step) return;
    event.preventDefault();
    themes[at + step]?.focus();
    themes[at + step]?.click();
  },
};
