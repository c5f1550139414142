// Controls report what the user changed, and not what the server put in them.

const Controls = {
  values: {}, // by path
  limits: {}, // of the number boxes

  // Note the values in new content. Unsaved inputs and a box being typed in keep the browser's.
  adopt(node) {
    if (Array.isArray(node)) return node.forEach((each) => this.adopt(each));
    const props = node?.props;
    if (!props) return;
    const path = props.id?.setting ?? props.id?.single ?? props.id?.switch;
    if (path) {
      const isBox = node.type === "NumberInput" || node.type === "TextInput";
      const isTyping = isBox && document.activeElement.id === JSON.stringify(props.id);
      const own = isTyping ? this.values[path] : state.inputs[path.replace(/^input\./, "")];
      if (own != null) props.value = own;
      if (node.type === "NumberInput") this.limits[path] = [props.min ?? -Infinity, props.max ?? Infinity];
      this.values[path] = props.checked ?? props.value ?? null;
    }
    Sliders.adopt(props);
    this.adopt(props.children);
  },

  changed(id, value = null) {
    const path = id.setting ?? id.single ?? id.switch;
    const was = this.values[path];
    if (JSON.stringify(was) === JSON.stringify(value)) return;
    this.values[path] = value;
    if (path.startsWith("input.")) return Page.change({ [path]: value });
    if (id.single) return Page.change({ [path]: value.at(-1) ?? null });
    if (Array.isArray(value)) return Page.edit({ do: "revise", path, before: was, after: value });
    if (value === "" || value === null) return Page.change({ [path]: null });
    if (!(path in this.limits)) return Page.change({ [path]: value });
    const [number, [low, high]] = [Number(value), this.limits[path]];
    if (number >= low && number <= high) Page.change({ [path]: number }); // or it is half typed
  },

  // For a button that fills in a text box.
  fill(path, value) {
    if (!path.startsWith("input.") || !byId(JSON.stringify({ setting: path }))) return;
    this.values[path] = value;
    setProps({ setting: path }, { value });
  },
};
