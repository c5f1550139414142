// Number boxes. Half of a number is another number, so keystrokes apply only once the number is complete.

const TYPING_PAUSE = 1000; // milliseconds

/** A number as it is typed, less any percent sign, or NaN. A comma is decimal unless it groups thousands. */
function readNumber(text = "", hasThousands = true) {
  const bare = text.normalize("NFKC").trim().replace(/\s*%$/, "").replace("−", "-");
  const isGrouped = hasThousands && /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  const plain = isGrouped ? bare.replaceAll(",", "") : bare.replace(",", ".");
  return /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

// A box's `data-state` is "typing" or "refused" while its text is not the value in force.
const NumberBox = {
  /** @type {Record<string, string>} */ inForce: {}, // by the id of the box
  isKeystroke: false, // the next text comes from a key, and not whole as when it is pasted
  pause: 0,

  byId: (id = "") => /** @type {HTMLInputElement?} */ (byId(id)),
  /** @returns {Protocol.NumberRule} */
  ruleOf: (/** @type {HTMLElement} */ box) => JSON.parse(box.dataset.number ?? ""),
  noteOf: (id = "") => byId(id.replace(/value$/, "note")),

  listen() {
    /** @param {string} type @param {(box: HTMLInputElement, event: any) => unknown} handle */
    const on = (type, handle, isFirst = true) =>
      addEventListener(type, (event) => {
        const box = event.target;
        if (box instanceof HTMLInputElement && box.dataset.number) handle(box, event);
      }, isFirst);
    on("keydown", (box, event) => this.pressed(box, event));
    on("keyup", () => (this.isKeystroke = false));
    on("input", (box, event) => event instanceof CustomEvent || this.typed(box), false);
    on("focusout", (box) => this.leave(box));
  },

  /** @param {HTMLInputElement} box @param {KeyboardEvent} event */
  pressed(box, event) {
    this.isKeystroke = !((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "v");
    if (event.key === "Enter") this.finish(box);
    if (event.key === "Escape") this.revert(box);
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    this.step(box.id, event.key === "ArrowUp" ? 1 : -1);
  },

  /** A whole number waits for Enter, as 1 may become 15 or 1%. Decimals apply after a pause. @param {HTMLInputElement} box */
  typed(box) {
    clearTimeout(this.pause);
    this.complain(box.id, "");
    box.dataset.state = "typing";
    const text = box.value.trim();
    if (text && (!this.isKeystroke || text.endsWith("%"))) return this.finish(box);
    const hasNoDigitYet = /^-?[0.,]*$/.test(text);
    const isDecimal = !this.ruleOf(box).is_whole && /[.,]\d*[1-9]$/.test(text);
    if (isDecimal || (!hasNoDigitYet && this.usable(box) === undefined)) {
      this.pause = setTimeout(() => this.finish(box), TYPING_PAUSE);
    }
  },

  /** The box's number, if its setting can take it. @param {HTMLInputElement} box */
  usable(box) {
    const { low, high, is_whole, is_share, allows_zero } = this.ruleOf(box);
    const [typed, isPercent] = [readNumber(box.value, is_whole), /[%％]/.test(box.value)];
    const number = isPercent ? Number((typed / 100).toPrecision(12)) : typed;
    const isOfKind = (is_whole ? Number.isInteger(number) : Number.isFinite(number)) && (is_share || !isPercent);
    const isInRange = number >= (low ?? -Infinity) && number <= (high ?? Infinity) && (allows_zero || number !== 0);
    return isOfKind && isInRange ? number : undefined;
  },

  /** Apply what was typed, or refuse it. An empty box means a setting's default. @param {HTMLInputElement} box */
  finish(box) {
    clearTimeout(this.pause);
    if (box.dataset.state !== "typing") return;
    const [{ path, expected }, text, number] = [this.ruleOf(box), box.value.trim(), this.usable(box)];
    if (!text && Slider.of(box.id)) return this.revert(box);
    if (text && number === undefined) {
      box.dataset.state = "refused";
      return this.complain(box.id, `“${text}” was not used. Type ${expected}.`);
    }
    this.apply(box, path, number ?? null);
  },

  /** @param {HTMLInputElement} box @param {string} path @param {number?} number */
  apply(box, path, number) {
    delete box.dataset.state;
    if (number === null) Regions.forget("sidebar", "dialog"); // so that the default comes to the box
    if (String(number ?? "") !== this.inForce[box.id]) Page.change({ [path]: number });
    this.show(box.id, number);
  },

  /** In a dialog a refused text stays, so that its button cannot act on another value. @param {HTMLInputElement} box */
  leave(box) {
    if (!document.hasFocus()) return; // another window has the focus, and the typing may go on
    this.finish(box);
    if (box.dataset.state === "refused" && !box.closest("#dialog")) this.revert(box, true);
  },

  /** Go back to the value in force. @param {HTMLInputElement} box */
  revert(box, keepsComplaint = false) {
    clearTimeout(this.pause);
    delete box.dataset.state;
    box.ariaInvalid = "false";
    if (!keepsComplaint) this.complain(box.id, "");
    this.show(box.id, this.inForce[box.id]);
  },

  all: () => [...document.querySelectorAll("input")].filter((box) => box.dataset.number),

  /** Take away the complaints about texts that have left their boxes. */
  clearComplaints() {
    for (const box of this.all()) if (!box.dataset.state) this.complain(box.id, "");
  },

  /** @param {string} id @param {number} direction */
  step(id, direction) {
    const box = this.byId(id);
    if (!box) return;
    const { path, low, high, step, allows_zero } = this.ruleOf(box);
    const next = Number(((this.usable(box) ?? Number(this.inForce[id])) + direction * step).toFixed(10));
    const number = Math.min(Math.max(next, low ?? -Infinity), high ?? Infinity);
    this.revert(box);
    if (number || allows_zero) this.apply(box, path, number);
  },

  /** Show the value in force, unless the user is typing. @param {string} id @param {number | string | null} value */
  show(id, value) {
    const [box, text] = [this.byId(id), String(value ?? "")];
    if (text !== this.inForce[id] && !box?.dataset.state) this.complain(id, "");
    this.inForce[id] = text;
    if (!box || box.dataset.state || box.value === text) return;
    if (box === document.activeElement && text && Number(box.value.replace(",", ".") || NaN) === Number(text)) return;
    Reflect.set(HTMLInputElement.prototype, "value", text, box); // as a key does, so that React follows at once
    box.dispatchEvent(new CustomEvent("input", { bubbles: true }));
  },

  /** Take a box's value from new content. A threshold's comes with its slider. @param {{id: string, value: string}} props */
  adopt(props) {
    const path = Slider.of(props.id)?.setting.path;
    this.show(props.id, path ? (state.thresholds[path] ?? this.inForce[props.id]) : props.value);
    props.value = this.byId(props.id)?.value ?? this.inForce[props.id];
  },

  /** Say beside the box what is wrong, or with no message take that away. @param {string} id @param {string} message */
  complain(id, message) {
    const [box, note] = [this.byId(id), this.noteOf(id)];
    if (!box || !note || !(message || note.dataset.refusal)) return;
    box.ariaInvalid = String(Boolean(message));
    note.dataset.refusal = message && "yes";
    note.textContent = message || (Slider.of(id)?.scale?.note ?? "");
  },
};
