// The state of this browser tab, and its copies in the address bar and in local storage.

const setProps = (/** @type {string | object} */ id, props = {}) => dash_clientside.set_props(id, props);
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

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
    localStorage.removeItem(`wordbasket-tables-${state.project}`);
  },
};
