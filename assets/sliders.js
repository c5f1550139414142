// The threshold sliders, each with its typed value and its curve of results.

const STEPS = 200; // a slider's positions; components/controls.py draws it from 0 to this

const Sliders = {
  scales: {}, // by name, from the server
  positions: {},
  numbers: {},

  place(sliders = {}, isLatest) {
    for (const [name, scale] of Object.entries(sliders)) {
      this.scales[name] = scale;
      requestAnimationFrame(() => this.decorate(name));
      const isTyping = document.activeElement.id === `${name}-value`;
      if (isLatest && !isTyping && this.numbers[name] !== scale.value) this.show(name, scale.value);
      const isHeld = this.dragged === name && state.thresholds[THRESHOLDS[name]] === scale.value;
      if (isLatest && !isHeld) this.move(name, scale.value);
    }
  },

  adopt(props) {
    const [name, part] = typeof props.id === "string" ? props.id.split("-") : [];
    if (!(name in THRESHOLDS)) return;
    if (part === "value") props.value = this.numbers[name] ?? state.thresholds[THRESHOLDS[name]] ?? "";
    if (part === "slider") props.value = this.positions[name] ??= 0;
  },

  slid(name, position) {
    if (position == null || position === this.positions[name] || !this.scales[name]) return;
    this.positions[name] = position;
    this.dragged = name;
    const { low, high, logarithmic } = (this.gripped ?? this.scales)[name];
    const share = position / STEPS;
    const value = logarithmic
      ? Number((low * (high / low) ** share).toPrecision(2))
      : Number((low + (high - low) * share).toFixed(high - low > 0.5 ? 2 : 3));
    if (value === this.numbers[name]) return;
    Page.change({ [THRESHOLDS[name]]: value });
    this.show(name, value);
  },

  // A scale stretches to reach a typed value, but must hold still under the pointer.
  grip(isDown) {
    this.gripped = isDown ? { ...this.scales } : null;
  },

  typed(name, text) {
    const value = parseFloat(text);
    const isTooLarge = Math.abs(value) > 1;
    if (isTooLarge) byId(`${name}-note`).textContent = "Type a fraction: 5% is 0.05";
    const isUsable = Math.abs(value) <= 1 && (name !== "support" || value > 0);
    if (isUsable && value !== this.numbers[name]) Page.change({ [THRESHOLDS[name]]: value });
    if (!isUsable || value !== this.numbers[name]) this.dragged = null;
    this.numbers[name] = isUsable ? value : undefined;
  },

  // A box that is left empty or out of range goes back to the value in force.
  left(id) {
    const name = id.replace(/-value$/, "");
    if (name === id || !this.scales[name] || this.numbers[name] !== undefined) return;
    this.show(name, state.thresholds[THRESHOLDS[name]] ?? this.scales[name].value);
    this.decorate(name);
  },

  show(name, value) {
    this.numbers[name] = value;
    if (byId(`${name}-value`)) setProps(`${name}-value`, { value });
  },

  move(name, value) {
    const { low, high, logarithmic } = this.scales[name];
    const share = logarithmic
      ? Math.log(value / low) / Math.log(high / low)
      : (value - low) / (high - low);
    const position = Math.round(STEPS * Math.min(Math.max(share || 0, 0), 1));
    if (position === this.positions[name]) return;
    this.positions[name] = position;
    if (byId(`${name}-value`)) setProps(`${name}-slider`, { value: position });
  },

  // The number of results along the slider, on a log scale. Unknown stretches are hatched.
  decorate(name) {
    const { note, curve } = this.scales[name];
    const box = byId(`${name}-curve`);
    if (!box) return;
    if (this.numbers[name] !== undefined) byId(`${name}-note`).textContent = note;
    const most = Math.log1p(Math.max(1, ...curve));
    while (box.children.length > curve.length) box.lastChild.remove();
    curve.forEach((count, place) => {
      const bar = box.children[place] ?? box.appendChild(document.createElement("i"));
      const isPassed = (STEPS * place) / (curve.length - 1) >= this.positions[name];
      bar.className = count === null ? "unknown" : isPassed ? "passed" : "";
      bar.style.height = `${count === null ? 100 : (100 * Math.log1p(count)) / most}%`;
      bar.title = count === null ? "Not searched yet" : count.toLocaleString("en");
    });
  },
};
