// The main view: where the user is, and the changes that they make.

const Page = {
  channel: new Channel(
    "page",
    () => (state.project ? { width: Page.width() } : { recent: Recent.all() }),
    (reply) => Page.apply(reply),
  ),
  saver: new Channel("save", () => ({}), () => {}),
  shown: null, // the settings behind what is on screen
  waiting: [],

  width: () => Math.max(innerWidth - 310, 300),

  // `place` has any of project, page, tab and thresholds.
  visit(place) {
    if ("project" in place && place.project !== state.project) {
      this.settle();
      Object.assign(state, { page: null, tab: null, thresholds: {}, inputs: {} });
      state.grids = Arrangements.of(place.project);
      Regions.clear("sidebar", "tabs", "toolbar", "summary", "body", "table");
      Grid.show(undefined);
      if (place.project) Recent.remember(place.project);
    }
    Object.assign(state, place);
    document.body.dataset.screen = state.project ? "work" : "start";
    Panel.close();
    this.channel.request();
  },

  go(place) {
    this.settle();
    this.visit(place);
    if (place.page) this.save({ do: "visit", page: place.page });
    Address.write("pushState");
  },

  // Paths name saved settings, thresholds, or the unsaved `input.` values.
  change(changes) {
    const saved = {};
    for (const [path, value] of Object.entries(changes)) {
      if (path.startsWith("input.")) state.inputs[path.slice("input.".length)] = value;
      else if (Object.values(THRESHOLDS).includes(path)) this.moveThreshold(path, value);
      else saved[path] = value;
    }
    if (Object.keys(saved).length) return this.edit({ do: "set", changes: saved });
    const paths = Object.keys(changes);
    const forPanel = (path) => path.startsWith("input.panel_");
    if (!paths.every(forPanel)) this.channel.request({ smooth: true });
    if (paths.some(forPanel)) Panel.refresh();
  },

  edit(edit) {
    const paths = Object.keys(edit.changes ?? { [edit.path]: null });
    const regroups = paths.some((path) => /^(reading|grouping|outcome)\./.test(path));
    if (regroups && Panel.details?.name === "evidence") Panel.close(); // its subject may be gone
    this.channel.edits.push([state.project, edit]);
    this.channel.request();
    this.whenCurrent(() => Panel.refresh());
  },

  save(edit) {
    this.saver.edits.push([state.project, edit]);
    this.saver.request();
  },

  // A threshold applies at once, and is saved and enters the history when it comes to rest.
  moveThreshold(path, value) {
    state.thresholds[path] = value;
    this.moved = { ...this.moved, [path]: value };
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.settle(), 300);
  },

  settle() {
    if (!this.settling) return;
    clearTimeout(this.settling);
    this.settling = null;
    this.save({ do: "set", changes: this.moved });
    this.moved = {};
    Address.write("pushState");
    this.whenCurrent(() => Panel.refresh());
  },

  // Run `task` once `shown` has caught up with what the user did.
  whenCurrent(task) {
    if (this.channel.flying) this.waiting.push(task);
    else task();
  },

  apply(reply) {
    const isLatest = !this.channel.wanted;
    if (reply.place && isLatest) this.arrive(reply);
    Sliders.place(reply.sliders, isLatest);
    if (reply.regions?.table || reply.status === "done") {
      Grid.show(reply.grid, { ...this.channel.current, shown: reply.shown });
    }
    Regions.apply(reply.regions);
    if (reply.shown && isLatest) this.waiting.splice(0).forEach((task) => task());
  },

  arrive({ place, shown, title }) {
    Object.assign(state, place);
    this.shown = shown;
    if (state.project) Arrangements.keep(state.project, state.grids);
    for (const path of Object.values(THRESHOLDS)) {
      const [section, name] = path.split(".");
      state.thresholds[path] = shown?.[section]?.[name] ?? null;
    }
    document.body.dataset.screen = state.project ? "work" : "start";
    document.title = title ? `${title} · Wordbasket` : "Wordbasket";
    if (!this.settling) Address.write("replaceState");
  },
};

// The evidence panel and the dialogs, of which one is open at a time.
const Panel = {
  details: null,
  channel: new Channel(
    "panel",
    () => ({ shown: Page.shown, details: Panel.details ?? {} }),
    (reply) => Panel.apply(reply),
  ),

  open(details) {
    if (!this.details) this.opener = document.activeElement;
    if (details.name !== this.details?.name) this.forgetInputs();
    this.details = details;
    this.channel.request();
  },

  refresh() {
    if (this.details) this.channel.request({ smooth: true });
  },

  apply({ regions, title }) {
    if (!this.details) return;
    Regions.apply(regions);
    const isEvidence = this.details.name === "evidence";
    const drawer = byId("drawer");
    const arriving = isEvidence && !drawer.dataset.open;
    drawer.dataset.open = isEvidence ? "yes" : "";
    if (arriving) drawer.focus();
    if (isEvidence || title) setProps("modal", { opened: !isEvidence, title });
  },

  close() {
    if (!this.details) return;
    this.details = null;
    this.channel.cancel();
    this.forgetInputs();
    byId("drawer").dataset.open = "";
    setProps("modal", { opened: false });
    Regions.clear("panel", "dialog");
    this.opener?.focus();
  },

  forgetInputs() {
    const kept = Object.entries(state.inputs).filter(([name]) => !name.startsWith("panel_"));
    state.inputs = Object.fromEntries(kept);
  },
};

const Export = {
  channel: new Channel(
    "export",
    () => ({ shown: Page.shown, details: Export.details }),
    ({ status, error, serial }) => {
      if (status === "done" && !error) Export.save(`api/downloads/${state.browser_tab}/${serial}`);
    },
  ),

  start(details) {
    this.details = details.what === "graph" ? { ...details, places: Figures.places() } : details;
    Page.whenCurrent(() => this.channel.request());
  },

  save(href, download = "") {
    Object.assign(document.createElement("a"), { href, download }).click();
  },
};
