// The state of this browser tab, and its copy in the address bar.

const setProps = (id, props) => window.dash_clientside.set_props(id, props);
const byId = (id) => document.getElementById(id);

const THRESHOLDS = { support: "mining.support", confidence: "rules.confidence", phi: "pairs.phi" };

// Sent with every request; `Request` in components/context.py describes the fields.
const state = {
  browser_tab: crypto.getRandomValues(new Uint32Array(4)).join("-"),
  project: null,
  page: null,
  tab: null,
  dark: false,
  thresholds: {},
  inputs: {},
  grids: {},
};

const Address = {
  // An address that names a page holds the thresholds too. Any other opens the saved place.
  read() {
    const query = new URLSearchParams(location.search);
    const thresholds = {};
    for (const [name, path] of query.has("page") ? Object.entries(THRESHOLDS) : []) {
      const value = parseFloat(query.get(name));
      thresholds[path] = Math.abs(value) <= 1 ? value : null;
    }
    const [project, page, tab] = ["project", "page", "tab"].map((name) => query.get(name));
    return { project, page, tab, thresholds };
  },

  write(method) {
    const { project, page, tab, thresholds } = state;
    const values = Object.entries(THRESHOLDS).map(([name, path]) => [name, thresholds[path]]);
    const entries = project ? [...Object.entries({ project, page, tab }), ...values] : [];
    const query = String(new URLSearchParams(entries.filter(([, value]) => value != null)));
    if (query !== location.search.slice(1)) history[method](null, "", `./?${query}`);
  },
};

// How this browser last had each of a project's tables sorted and filtered.
const Arrangements = {
  of: (project) => JSON.parse(localStorage.getItem(`wordbasket-tables-${project}`) ?? "{}"),
  keep: (project, grids) => localStorage.setItem(`wordbasket-tables-${project}`, JSON.stringify(grids)),
  forget: (project) => localStorage.removeItem(`wordbasket-tables-${project}`),
};

// No route lists the projects, so each browser remembers its own.
const Recent = {
  all: () => JSON.parse(localStorage.getItem("wordbasket-projects") ?? "[]"),

  forget(project) {
    this.store(this.all().filter((each) => each !== project));
  },

  remember(project) {
    this.store([...new Set([project, ...this.all()])]);
  },

  store: (projects) => localStorage.setItem("wordbasket-projects", JSON.stringify(projects)),
};
