// The state of this browser tab, and its copies in the address bar and in the browser's storage.

const setProps = (/** @type {string | object} */ id, props = {}) => dash_clientside.set_props(id, props);
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Every Dash component in some content. @param {any} node @returns {{type: string, props: any}[]} */
function componentsIn(node) {
  if (Array.isArray(node)) return node.flatMap(componentsIn);
  return node?.props ? [node, ...componentsIn(node.props.children)] : [];
}

/** @type {Protocol.Config} */
let config;

/** @type {Protocol.Place & Pick<Protocol.Request, "browser_tab" | "inputs" | "panel">} */
const state = {
  browser_tab: crypto.getRandomValues(new Uint32Array(4)).join("-"),
  project: null,
  page: null,
  tab: null,
  thresholds: {},
  inputs: {},
  panel: null,
};

const Address = {
  /** One that names a page holds the thresholds too; any other opens the saved ones. @returns {Protocol.Place} */
  read() {
    const query = new URLSearchParams(location.search);
    const values = (query.has("page") ? config.sliders : []).map(({ name, path }) => {
      const value = parseFloat(query.get(name) ?? "");
      return [path, Math.abs(value) <= 1 ? value : null];
    });
    const [project, page, tab] = ["project", "page", "tab"].map((name) => query.get(name));
    return { project, page, tab, thresholds: Object.fromEntries(values) };
  },

  /** @param {"pushState" | "replaceState"} method */
  write(method) {
    const { project, page, tab, thresholds } = state;
    const values = config.sliders.map(({ name, path }) => [name, thresholds[path]]);
    const entries = project ? [...Object.entries({ project, page, tab }), ...values] : [];
    const query = String(new URLSearchParams(Object.fromEntries(entries.filter(([, value]) => value != null))));
    if (query !== location.search.slice(1)) history[method](null, "", `./?${query}`);
  },
};

// No route lists the projects, so each browser remembers its own.
const Stored = {
  /** @returns {string[]} */
  projects: () => JSON.parse(localStorage["wordbasket-projects"] ?? "[]"),

  rememberProject() {
    localStorage["wordbasket-projects"] = JSON.stringify([...new Set([state.project, ...this.projects()])]);
  },

  forgetProject() {
    localStorage["wordbasket-projects"] = JSON.stringify(this.projects().filter((each) => each !== state.project));
    for (const kind of ["tables", "inputs", "nodes"]) localStorage.removeItem(this.key(kind));
    this.forgetTyped();
  },

  forgetTyped() {
    sessionStorage.removeItem(this.key("inputs"));
  },

  key: (kind = "") => `wordbasket-${kind}-${state.project}`,

  /** What is kept of one kind for the open project. @param {Storage} storage @param {string} kind */
  read(storage, kind) {
    return JSON.parse(storage[this.key(kind)] ?? "{}");
  },

  /** @param {Storage} storage @param {string} kind @param {object} value */
  write(storage, kind, value) {
    try {
      storage[this.key(kind)] = JSON.stringify(value);
    } catch {
      storage.removeItem(this.key(kind)); // it is full, and an older value must not come back
    }
  },

  /** @returns {Protocol.Request["inputs"]} */
  inputs() {
    return { ...this.read(localStorage, "inputs"), ...this.read(sessionStorage, "inputs") };
  },

  /** A named choice outlasts the browser tab. Typed text, which may be private, and the like do not. */
  rememberInput(name = "") {
    if (name.startsWith("panel_")) return;
    const value = state.inputs[name];
    const isTyped = Controls.boxOf(`input.${name}`)?.matches(TEXT_BOXES);
    const isChoice = typeof value === "string" && !isTyped;
    for (const storage of isChoice ? [sessionStorage, localStorage] : [sessionStorage]) {
      this.write(storage, "inputs", { ...this.read(storage, "inputs"), [name]: value });
    }
  },
};
