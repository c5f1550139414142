// Controls report what the user changed, and not what the server put in them.

const Controls = {
  values: {}, // by path, as JSON

  // Note the values in new content. Text being typed stays as the browser has it.
  adopt(node) {
    if (Array.isArray(node)) return node.forEach((each) => this.adopt(each));
    const props = node?.props;
    if (!props) return;
    const path = props.id?.setting ?? props.id?.single ?? props.id?.switch;
    if (path) {
      const typed = state.inputs[path.replace(/^input\./, "")];
      if (typed != null && node.type.startsWith("Text")) props.value = typed;
      this.values[path] = JSON.stringify(props.checked ?? props.value ?? null);
    }
    Sliders.adopt(props);
    this.adopt(props.children);
  },

  changed(id, value) {
    const path = id.setting ?? id.single ?? id.switch;
    if (this.values[path] === JSON.stringify(value ?? null)) return;
    this.values[path] = JSON.stringify(value ?? null);
    if (id.single) value = value.at(-1);
    Page.change({ [path]: value === "" && !path.startsWith("input.") ? null : (value ?? null) });
  },

  // For a button that fills in a text box.
  fill(path, value) {
    if (!path.startsWith("input.") || !byId(JSON.stringify({ setting: path }))) return;
    this.values[path] = JSON.stringify(value);
    setProps({ setting: path }, { value });
  },
};

const STEPS = 200; // a slider's positions; components/controls.py draws it from 0 to this

const Sliders = {
  scales: {}, // by name, from the server
  positions: {},
  numbers: {},
  refused: {},

  place(sliders = {}, isLatest) {
    for (const [name, scale] of Object.entries(sliders)) {
      this.scales[name] = scale;
      requestAnimationFrame(() => this.decorate(name));
      if (isLatest && this.numbers[name] !== scale.value) this.show(name, scale.value);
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
    const { low, high, logarithmic } = this.scales[name];
    const share = position / STEPS;
    const value = logarithmic
      ? Number((low * (high / low) ** share).toPrecision(2))
      : Number((low + (high - low) * share).toFixed(high - low > 0.5 ? 2 : 3));
    if (value === this.numbers[name]) return;
    Page.change({ [THRESHOLDS[name]]: value });
    this.show(name, value);
  },

  typed(name, text) {
    const value = parseFloat(text);
    const isTooLarge = Math.abs(value) > 1;
    if (isTooLarge !== Boolean(this.refused[name])) setProps(`${name}-value`, { error: isTooLarge });
    this.refused[name] = isTooLarge;
    if (isTooLarge) {
      this.numbers[name] = undefined;
      byId(`${name}-note`).textContent = "Type a fraction: 5% is 0.05";
    }
    const isUnfinished = Number.isNaN(value) || (name === "support" && value <= 0);
    if (isTooLarge || isUnfinished || value === this.numbers[name]) return;
    this.numbers[name] = value;
    this.dragged = null;
    Page.change({ [THRESHOLDS[name]]: value });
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
    byId(`${name}-note`).textContent = note;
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
