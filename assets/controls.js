// Controls report what the user changed, and not what the server put in them.

const Controls = {
  /** @type {Record<string, any>} */ values: {}, // by path
  /** @type {Record<string, number[]>} */ limits: {}, // of the number boxes

  pathOf: (/** @type {ControlId | undefined} */ id) => id?.setting ?? id?.single ?? id?.switch ?? "",

  /** Note the values in new content. Unsaved inputs and a box being typed in keep theirs. @param {any} node */
  adopt(node) {
    if (Array.isArray(node)) node.forEach((each) => this.adopt(each));
    const props = node?.props;
    if (!props) return;
    const path = this.pathOf(props.id);
    if (path) {
      const isBox = node.type === "NumberInput" || node.type === "TextInput";
      const isTyping = isBox && document.activeElement?.id === JSON.stringify(props.id);
      const own = isTyping ? this.values[path] : state.inputs[path.replace(/^input\./, "")];
      if (own != null) props.value = own;
      if (node.type === "NumberInput") this.limits[path] = [props.min ?? -Infinity, props.max ?? Infinity];
      this.values[path] = props.checked ?? props.value ?? null;
    }
    const slider = typeof props.id === "string" && Slider.of(props.id);
    if (slider && node.type === "Slider") props.value = slider.position;
    if (slider && props.id === slider.boxId) props.value = slider.number ?? state.thresholds[slider.setting.path] ?? "";
    this.adopt(props.children);
  },

  /** @param {ControlId} id @param {any} value */
  changed(id, value = null) {
    const path = this.pathOf(id);
    const before = this.values[path];
    if (JSON.stringify(before) === JSON.stringify(value)) return;
    this.values[path] = value;
    if (path.startsWith("input.")) return Page.change({ [path]: value });
    if (id.single) return Page.change({ [path]: value.at(-1) ?? null });
    if (Array.isArray(value)) return Page.edit({ do: "revise", path, before, after: value });
    if (value === "" || value === null) return Page.change({ [path]: null });
    if (!(path in this.limits)) return Page.change({ [path]: value });
    const [number, [low, high]] = [Number(value), this.limits[path]];
    if (number >= low && number <= high) Page.change({ [path]: number }); // or it is half typed
  },

  /** Put a button's value into an unsaved input's box. @param {string} path @param {unknown} value */
  fill(path, value) {
    if (!path.startsWith("input.") || !byId(JSON.stringify({ setting: path }))) return;
    this.values[path] = value;
    setProps({ setting: path }, { value });
  },
};
