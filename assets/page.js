// The main view, the panel above it and downloads: where the user is, and the changes that they make.

const Page = {
  /** @type {Protocol.Reply["shown"]} */ shown: null,
  /** @type {Protocol.Set["changes"]} */ unsaved: {}, // thresholds that have not come to rest
  /** @type {(() => void)[]} */ waiting: [],
  settling: 0,

  /** Show a place without adding it to the history. @param {Partial<Protocol.Place>} place */
  visit(place) {
    if (place.project !== undefined && place.project !== state.project) {
      this.settle();
      Object.assign(state, { project: place.project, page: null, tab: null, thresholds: {}, inputs: {} });
      Regions.clear("sidebar", "tabs", "toolbar", "summary", "body", "table");
      Grid.show(null);
      if (state.project) Stored.rememberProject();
    }
    Object.assign(state, place);
    document.body.dataset.screen = state.project ? "work" : "start";
    Panel.close();
    channels.page.request();
  },

  /** @param {Partial<Protocol.Place>} place */
  go(place) {
    this.settle();
    this.visit(place);
    if (place.page) this.save({ do: "visit", page: place.page }, channels.save);
    Address.write("pushState");
  },

  /** Paths name saved settings, thresholds or unsaved `input.` values. @param {Protocol.Set["changes"]} changes */
  change(changes) {
    /** @type {typeof changes} */ const saved = {};
    for (const [path, value] of Object.entries(changes)) {
      if (path.startsWith("input.")) state.inputs[path.slice("input.".length)] = value;
      else if (config.sliders.some((each) => each.path === path)) this.moveThreshold(path, value);
      else saved[path] = value;
    }
    if (Object.keys(saved).length) return this.edit({ do: "set", changes: saved });
    const forPanel = Object.keys(changes).map((path) => path.startsWith("input.panel_"));
    if (forPanel.includes(false)) channels.page.request({ smooth: true });
    if (forPanel.includes(true)) Panel.refresh();
  },

  /** Save an edit and show its result. @param {Protocol.Edit} edit */
  edit(edit) {
    const paths = edit.do === "set" ? Object.keys(edit.changes) : "path" in edit ? [edit.path] : [];
    const regroups = paths.some((path) => /^(reading|grouping|outcome)\./.test(path));
    if (regroups && state.panel?.do === "evidencePanel") Panel.close(); // its subject may be gone
    this.save(edit, channels.page);
    this.whenCurrent(() => Panel.refresh());
  },

  /** @param {Protocol.Edit} edit @param {Channel} channel */
  save(edit, channel) {
    if (state.project) channel.edits.push([state.project, edit]);
    channel.request();
  },

  /** It applies at once, and is saved when it comes to rest. @param {string} path @param {number?} value */
  moveThreshold(path, value) {
    state.thresholds[path] = this.unsaved[path] = value;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.settle(), 300);
  },

  settle() {
    if (!this.settling) return;
    clearTimeout(this.settling);
    this.settling = 0;
    this.save({ do: "set", changes: this.unsaved }, channels.save);
    this.unsaved = {};
    Address.write("pushState");
    this.whenCurrent(() => Panel.refresh());
  },

  /** Run `task` once `shown` has caught up with what the user did. @param {() => void} task */
  whenCurrent(task) {
    if (channels.page.inFlight) this.waiting.push(task);
    else task();
  },

  /** @param {Protocol.Reply} reply @param {Protocol.Request} request */
  apply({ place, shown, title, sliders, regions, rows, status }, request) {
    const isLatest = !channels.page.isQueued;
    if (place && isLatest) {
      Object.assign(state, place);
      this.shown = shown;
      document.body.dataset.screen = state.project ? "work" : "start";
      document.title = title ? `${title} · Wordbasket` : "Wordbasket";
      if (!this.settling) Address.write("replaceState");
    }
    for (const [name, scale] of Object.entries(sliders)) Slider.named[name].update(scale, isLatest);
    if (regions.table || status === "done") Grid.show(rows && { first: rows, request: { ...request, shown } });
    Regions.apply(regions);
    if (shown && isLatest) this.waiting.splice(0).forEach((task) => task());
  },
};

// The evidence panel and the dialogs, of which one is open at a time.
const Panel = {
  /** @type {Element?} */ opener: null,

  /** @param {Protocol.EvidencePanel | Protocol.Dialog} panel */
  open(panel) {
    if (!state.panel) this.opener = document.activeElement;
    if (panel.do === "dialog" || state.panel?.do !== "evidencePanel") this.forgetInputs();
    state.panel = panel;
    channels.panel.request();
  },

  refresh() {
    if (state.panel) channels.panel.request({ smooth: true });
  },

  /** @param {Protocol.Reply} reply */
  apply({ regions, title }) {
    if (!state.panel) return;
    Regions.apply(regions);
    const [isEvidence, drawer] = [state.panel.do === "evidencePanel", byId("drawer")];
    const isArriving = isEvidence && !drawer.dataset.open;
    drawer.dataset.open = isEvidence ? "yes" : "";
    if (isArriving) drawer.focus();
    if (isEvidence || title) setProps("modal", { opened: !isEvidence, title });
  },

  close() {
    if (!state.panel) return;
    state.panel = null;
    channels.panel.cancel();
    this.forgetInputs();
    byId("drawer").dataset.open = "";
    setProps("modal", { opened: false });
    Regions.clear("panel", "dialog");
    if (this.opener instanceof HTMLElement) this.opener.focus();
  },

  forgetInputs() {
    for (const name in state.inputs) if (name.startsWith("panel_")) delete state.inputs[name];
  },
};

const Export = {
  /** @type {Protocol.Export?} */ wanted: null,

  /** @param {Protocol.Export} wanted */
  start(wanted) {
    this.wanted = wanted.what === "graph" ? { ...wanted, positions: Figures.positions() } : wanted;
    Page.whenCurrent(() => channels.export.request());
  },

  save: (href = "", download = "") => Object.assign(document.createElement("a"), { href, download }).click(),
};
