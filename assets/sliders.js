// A threshold's slider, with its number box and its curve of results.

class Slider {
  /** @type {Record<string, Slider>} */ static named = {};
  /** @type {Slider?} */ static lastDragged = null;
  /** @type {Protocol.Slider | undefined} */ scale;
  /** @type {Protocol.Slider | undefined} */ heldScale; // the scale must hold still under the pointer
  /** @type {number | undefined} */ number; // in the box, if that is usable
  position = 0;

  /** @param {Protocol.SliderSetting} setting */
  constructor(setting) {
    this.setting = setting;
    this.boxId = `${setting.name}-value`;
    addEventListener("pointerdown", () => (this.heldScale = this.scale), true);
    addEventListener("pointerup", () => (this.heldScale = undefined), true);
    addEventListener("focusout", ({ target }) => target === byId(this.boxId) && this.leaveBox());
  }

  /** The slider that an id such as `phi-value` belongs to. */
  static of = (id = "") => Slider.named[id.split("-")[0]];

  /** Take a scale from the server, leaving alone what the user is changing. @param {Protocol.Slider} scale */
  update(scale, isLatest = true) {
    this.scale = scale;
    requestAnimationFrame(() => this.drawCurve());
    if (!isLatest) return;
    if (document.activeElement?.id !== this.boxId && this.number !== scale.value) this.showNumber(scale.value);
    if (Slider.lastDragged === this && state.thresholds[this.setting.path] === scale.value) return;
    const { value, low, high, logarithmic } = scale;
    const share = logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    const position = Math.round(config.slider_steps * Math.min(Math.max(share || 0, 0), 1));
    if (position === this.position) return;
    this.position = position;
    if (byId(this.boxId)) setProps(`${this.setting.name}-slider`, { value: position });
  }

  /** @param {number?} position */
  slid(position) {
    if (position == null || position === this.position || !this.scale) return;
    this.position = position;
    Slider.lastDragged = this;
    const { low, high, logarithmic } = this.heldScale ?? this.scale;
    const share = position / config.slider_steps;
    const value = logarithmic
      ? Number((low * (high / low) ** share).toPrecision(2))
      : Number((low + (high - low) * share).toFixed(high - low > 0.5 ? 2 : 3));
    if (value === this.number) return;
    Page.change({ [this.setting.path]: value });
    this.showNumber(value);
  }

  typed(text = "") {
    const value = parseFloat(text);
    if (Math.abs(value) > 1) byId(`${this.setting.name}-note`).textContent = "Type a fraction: 5% is 0.05";
    const isUsable = Math.abs(value) <= 1 && (this.setting.allows_zero || value > 0);
    if (isUsable && value !== this.number) Page.change({ [this.setting.path]: value });
    if (!isUsable || value !== this.number) Slider.lastDragged = null;
    this.number = isUsable ? value : undefined;
  }

  /** A box that is left empty or out of range goes back to the value in force. */
  leaveBox() {
    if (!this.scale || this.number !== undefined) return;
    this.showNumber(state.thresholds[this.setting.path] ?? this.scale.value);
    this.drawCurve();
  }

  showNumber(value = 0) {
    this.number = value;
    if (byId(this.boxId)) setProps(this.boxId, { value });
  }

  /** The number of results along the slider, on a log scale. Unknown stretches are hatched. */
  drawCurve() {
    const box = byId(`${this.setting.name}-curve`);
    if (!box || !this.scale) return;
    const { note, curve } = this.scale;
    if (this.number !== undefined) byId(`${this.setting.name}-note`).textContent = note;
    const tallest = Math.log1p(Math.max(1, ...curve.map(Number)));
    const bars = curve.map((count, place) => {
      const bar = document.createElement("i");
      const isPassed = (config.slider_steps * place) / (curve.length - 1) >= this.position;
      bar.className = count === null ? "unknown" : isPassed ? "passed" : "";
      bar.style.height = `${count === null ? 100 : (100 * Math.log1p(count)) / tallest}%`;
      bar.title = count === null ? "Not searched yet" : count.toLocaleString("en");
      return bar;
    });
    box.replaceChildren(...bars);
  }
}
