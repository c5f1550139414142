// A threshold's slider, with its number box and its curve of results.

class Slider {
  /** @type {Record<string, Slider>} */ static named = {};
  /** @type {Protocol.Slider | undefined} */ scale;
  /** @type {Protocol.Slider | undefined} */ heldScale; // the scale must hold still under the pointer
  /** @type {number | undefined} */ dragged; // the value that the thumb was dragged to, while that is in force
  position = 0;

  /** @param {Protocol.SliderSetting} setting */
  constructor(setting) {
    this.setting = setting;
    this.boxId = `${setting.name}-value`;
    addEventListener("pointerdown", () => (this.heldScale = this.scale), true);
    addEventListener("pointerup", () => (this.heldScale = undefined), true);
  }

  /** The slider that an id such as `phi-value` belongs to. */
  static of = (id = "") => Slider.named[id.split("-")[0]];

  /** Take a scale from the server, leaving alone what the user is changing. @param {Protocol.Slider} scale */
  update(scale, isLatest = true) {
    this.scale = scale;
    requestAnimationFrame(() => this.drawCurve());
    if (!isLatest) return;
    NumberBox.show(this.boxId, scale.value);
    if (this.dragged === scale.value) return;
    this.dragged = undefined;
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
    const { low, high, logarithmic } = this.heldScale ?? this.scale;
    const share = position / config.slider_steps;
    const value = logarithmic
      ? Number((low * (high / low) ** share).toPrecision(2))
      : Number((low + (high - low) * share).toFixed(high - low > 0.5 ? 2 : 3));
    this.dragged = value;
    if (String(value) === NumberBox.inForce[this.boxId]) return;
    Page.change({ [this.setting.path]: value });
    NumberBox.show(this.boxId, value);
  }

  /** The number of results along the slider, on a log scale. Unknown stretches are hatched. */
  drawCurve() {
    const box = byId(`${this.setting.name}-curve`);
    if (!box || !this.scale) return;
    const { note, curve } = this.scale;
    const line = NumberBox.noteOf(this.boxId);
    if (!line.dataset.refusal) line.textContent = note;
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
