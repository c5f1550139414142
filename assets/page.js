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
      Object.assign(state, { project: place.project, page: null, tab: null, thresholds: {} });
      state.inputs = Stored.inputs();
      Status.wasRefused = false;
      Regions.clear("sidebar", "tabs", "toolbar", "summary", "body", "table");
      Grid.show(null);
      if (state.project) Stored.rememberProject();
    }
    Object.assign(state, place);
    document.body.dataset.screen = state.project ? "work" : "start";
    Status.say("");
    NumberBox.all().forEach((box) => NumberBox.revert(box));
    Panel.close();
    channels.page.request();
  },

  /** Follow the address as the page loads. A threshold that it leaves out is the saved one. */
  open() {
    const place = Address.read();
    const given = Object.entries(place.thresholds).filter(([, value]) => value !== null);
    this.returnTo({ ...place, thresholds: Object.fromEntries(given) });
  },

  /** Show a place from the history, and save its thresholds in place of any later ones. @param {Protocol.Place} place */
  returnTo(place) {
    clearTimeout(this.settling);
    [this.settling, this.unsaved] = [0, {}];
    this.visit(place);
    if (Object.keys(place.thresholds).length) this.save({ do: "set", changes: place.thresholds });
  },

  /** @param {Partial<Protocol.Place>} place */
  go(place) {
    this.settle();
    this.visit(place);
    if (place.page) this.save({ do: "visit", page: place.page });
    Address.write("pushState");
  },

  /** Paths name saved settings, thresholds or unsaved `input.` values. @param {Protocol.Set["changes"]} changes */
  change(changes) {
    /** @type {typeof changes} */ const saved = {};
    Status.clearErrors();
    for (const [path, value] of Object.entries(changes)) {
      if (path.startsWith("input.")) this.setInput(path.slice("input.".length), value);
      else if (config.sliders.some((each) => each.path === path)) this.moveThreshold(path, value);
      else saved[path] = value;
    }
    if (Object.keys(saved).length) return this.edit({ do: "set", changes: saved });
    const forPanel = Object.keys(changes).map((path) => path.startsWith("input.panel_"));
    if (forPanel.includes(false)) channels.page.request({ smooth: true });
    if (forPanel.includes(true)) Panel.refresh();
  },

  /** @param {string} name @param {unknown} value */
  setInput(name, value) {
    state.inputs[name] = value;
    Stored.rememberInput(name);
  },

  /** Save an edit and show its result. @param {Protocol.Edit} edit */
  edit(edit) {
    const paths = edit.do === "set" ? Object.keys(edit.changes) : "path" in edit ? [edit.path] : [];
    const regroups = paths.some((path) => /^(reading|grouping|outcome)\./.test(path));
    if (regroups && state.panel?.do === "evidencePanel") Panel.close(); // its subject may be gone
    Status.clearErrors();
    const project = state.project;
    this.afterSaving(() => {
      if (project) channels.page.edits.push([project, edit]);
      this.showSaved();
    });
    this.whenCurrent(() => Panel.refresh());
  },

  /** An edit may change the thresholds, so it must follow those that are on their way. @param {() => void} task */
  afterSaving(task) {
    this.settle();
    channels.save.whenIdle(task);
  },

  /** Show the project as it is saved, with the server's thresholds. */
  showSaved() {
    state.thresholds = { ...this.unsaved };
    channels.page.request();
  },

  /** @param {Protocol.Edit} edit An edit that changes nothing on screen. */
  save(edit) {
    if (state.project) channels.save.edits.push([state.project, edit]);
    channels.save.request();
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
    this.save({ do: "set", changes: this.unsaved });
    this.unsaved = {};
    Address.write("pushState");
    this.whenCurrent(() => Panel.refresh());
  },

  /** Run `task` once `shown` has caught up with what the user did. @param {() => void} task */
  whenCurrent(task) {
    channels.save.whenIdle(() => (channels.page.inFlight ? this.waiting.push(task) : task()));
  },

  /** @param {Protocol.Reply} reply @param {Protocol.Request} request */
  apply({ place, shown, title, sliders, regions, rows, status }, request) {
    const isLatest = !channels.page.isQueued;
    if (place && isLatest) {
      if (state.project && !place.project) Stored.forgetTyped(); // another tab has deleted it
      Object.assign(state, place);
      this.shown = shown;
      document.body.dataset.screen = state.project ? "work" : "start";
      document.title = title ? `${title} · Wordbasket` : "Wordbasket";
      if (!this.settling) Address.write("replaceState");
    }
    for (const [name, scale] of Object.entries(sliders)) Slider.named[name].update(scale, isLatest);
    if (regions.table || status === "done") Grid.show(rows && { first: rows, request: { ...request, shown } });
    if (regions.body && place) DraggedNodes.adopt(regions.body.content, place);
    Regions.apply(regions);
    if (regions.body) ThemeEditor.reveal();
    if (shown && isLatest) this.waiting.splice(0).forEach((task) => task());
  },
};

// The evidence panel and the dialogs, of which one is open at a time.
const Panel = {
  /** @type {Element?} */ opener: null,
  confirmation: "", // the actions of the dialog's main button, unless it is disabled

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
    if (regions.dialog) {
      const button = componentsIn(regions.dialog.content).find(({ props }) => props.id === "confirm")?.props;
      this.confirmation = button && !button.disabled ? button["data-do"] : "";
    }
    Regions.apply(regions);
    const [isEvidence, drawer] = [state.panel.do === "evidencePanel", byId("drawer")];
    const isArriving = isEvidence && !drawer.dataset.open;
    drawer.dataset.open = isEvidence ? "yes" : "";
    if (isArriving) drawer.focus();
    if (isEvidence || title) setProps("modal", { opened: !isEvidence, title });
  },

  /** Press the dialog's main button, once that has caught up with what the dialog shows. */
  confirm() {
    const [dialog, panel] = [byId("dialog"), state.panel];
    const refused = dialog.querySelector("[data-state=refused]");
    if (refused instanceof HTMLElement) return refused.focus();
    Controls.flush(dialog);
    channels.panel.whenIdle(() => {
      if (state.panel === panel && this.confirmation) runActions(this.confirmation);
    });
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
