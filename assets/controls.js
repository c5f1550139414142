// Controls report what the user changed, and not what the server put in them.

const TEXT_BOXES = ".mantine-TextInput-input, .mantine-Textarea-input";

const Controls = {
  /** @type {Record<string, any>} */ values: {}, // by path

  pathOf: (/** @type {ControlId | undefined} */ id) => id?.setting ?? id?.single ?? id?.switch ?? "",
  boxOf: (setting = "") => /** @type {HTMLElement?} */ (byId(JSON.stringify({ setting }))),

  /** Note the values in new content. Unsaved inputs and a box being typed in keep theirs. @param {unknown} content */
  adopt(content) {
    for (const { type, props } of componentsIn(content)) {
      if (props["data-number"]) NumberBox.adopt(props);
      if (type === "Slider") props.value = Slider.of(props.id).position;
      const path = this.pathOf(props.id);
      if (!path) continue;
      const isTyping = type === "TextInput" && document.activeElement === this.boxOf(path);
      const own = isTyping ? this.values[path] : state.inputs[path.replace(/^input\./, "")];
      if (own != null) props.value = own;
      this.values[path] = props.checked ?? props.value ?? null;
    }
  },

  /** Report what the text boxes in `area` hold, without waiting for a pause. @param {Element} area */
  flush(area) {
    for (const box of area.querySelectorAll("input")) {
      if (box.matches(TEXT_BOXES) && box.id.startsWith("{")) this.changed(JSON.parse(box.id), box.value);
    }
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
    Page.change({ [path]: value === "" ? null : value });
  },

  /** Put a button's value into an unsaved input's box. @param {string} path @param {unknown} value */
  fill(path, value) {
    if (path.startsWith("input.")) this.show(path, value);
  },

  /** Put a value into a control without reporting it. @param {string} path @param {unknown} value */
  show(path, value) {
    if (!this.boxOf(path)) return;
    this.values[path] = value;
    setProps({ setting: path }, { value });
  },
};
