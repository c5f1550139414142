// What clicks, keys and Dash's widgets do.

const showError = (/** @type {any} */ error) => Status.say(error.message);

/** @param {string | null | undefined} encoded */
function runActions(encoded) {
  for (const action of JSON.parse(encoded || "[]")) perform(action).catch(showError);
}

/** @param {Protocol.BrowserAction | Protocol.Edit} action @returns {Promise<void>} */
async function perform(action) {
  Status.say(""); // what an earlier action said is out of date
  switch (action.do) {
    case "goTo": return Page.go({ page: action.page, tab: action.tab });
    case "openProject": return Page.go({ project: action.project });
    case "openSample": return Upload.openProject(`samples/${action.name}`);
    case "pasteText": return Upload.send("corpus", [["Pasted text", new Blob([action.value])]]);
    case "pickFile": return Upload.pick(action.purpose);
    case "evidencePanel": case "dialog": return Panel.open(action);
    case "export": return Export.start(action);
    case "savePicture": return Figures.savePicture(action.kind);
    case "copy": return copyText(action.source);
    case "stepNumber": return NumberBox.step(action.box, action.direction);
    case "cancel": return action.work === "upload" ? Upload.request?.abort() : channels[action.work].cancel();
    case "retry": return channels[action.channel].request();
    case "say": return Status.say(action.message);
    case "plainAction": return plainActions[action.name]();
    case "withText":
      action.action.value = /** @type {HTMLInputElement} */ (byId(action.box)).value;
      if (action.clears) setProps(action.box, { value: "" });
      return perform(action.action);
    case "set":
      Object.entries(action.changes).forEach(([path, value]) => Controls.fill(path, value));
      return Page.change(action.changes);
    default: return Page.edit(action);
  }
}

/** @type {Record<Protocol.PlainAction["name"], () => void>} */
const plainActions = {
  closePanel: () => Panel.close(),
  focusToolbar: () => byId("toolbar").querySelector("input")?.focus(),
  resetLayout: () => DraggedNodes.reset(),
  async deleteProject() {
    await callApi("DELETE", `projects/${state.project}`);
    Stored.forgetProject();
    Page.go({ project: null });
  },
  toggleSidebar() {
    document.body.classList.toggle("sidebar-toggled");
    dispatchEvent(new Event("resize"));
  },
};

function listen() {
  const targetOf = (/** @type {Event} */ event) => /** @type {HTMLElement} */ (event.target);
  for (const type of /** @type {const} */ (["dragenter", "dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      Upload.showOverlay(type === "dragleave" ? Boolean(event.relatedTarget) : type !== "drop");
      if (type === "drop") Upload.dropped(event.dataTransfer).catch(showError);
    });
  }
  NumberBox.listen();
  addEventListener("click", (event) => {
    if (targetOf(event).closest("#confirm")) Panel.confirm();
    else if (!ThemeEditor.isRepeated(event)) runActions(targetOf(event).closest("[data-do]")?.getAttribute("data-do"));
  }, true);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && byId("drawer").dataset.open) Panel.close();
    ThemeEditor.step(event);
    const form = event.key === "Enter" && targetOf(event).closest(".submits input")?.closest("#dialog, #toolbar, .add-entry, .mark-note");
    if (form === byId("dialog")) Panel.confirm();
    else if (form) /** @type {HTMLElement} */ (form.querySelector(".primary, .submit")).click();
  });
  addEventListener("pointerdown", () => DraggedNodes.watch(), true);
  addEventListener("mousedown", (event) => { // Plotly swallows the `dblclick`
    if (event.detail === 2 && targetOf(event).closest("#rules-scatter .nsewdrag")) Figures.boxSelected(null);
  }, true);
  addEventListener("pointermove", (event) => (Tip.pointer = event));
  addEventListener("pointerover", (event) => Tip.beside(targetOf(event)));
  addEventListener("pointerover", () => Upload.showOverlay(false)); // a cancelled drag may send no `dragleave`
  addEventListener("focusin", (event) => Tip.beside(targetOf(event)));
  addEventListener("focusin", ({ target }) => target === byId("new-name") && /** @type {HTMLInputElement} */ (target).select());
  addEventListener("popstate", () => Page.returnTo(Address.read()));
  addEventListener("resize", () => Figures.graph()?.resize().fit(undefined, 4));
  byId("message").addEventListener("click", () => Status.say(""));
  new MutationObserver(() => {
    channels.page.request(); // the server colours the figures
    Panel.refresh();
  }).observe(document.documentElement, { attributeFilter: ["data-mantine-color-scheme"] });
}

/** A Dash callback that handles each changed property. @param {(id: any, value: any) => unknown} handle */
function forEachTrigger(handle) {
  return () => {
    for (const { prop_id, value } of dash_clientside.callback_context.triggered) {
      const id = prop_id.slice(0, prop_id.lastIndexOf("."));
      if (id) queueMicrotask(() => handle(id.startsWith("{") ? JSON.parse(id) : id, value));
    }
  };
}

// components/shell/callbacks.py says when Dash calls each of these.
window.dash_clientside = {
  ...window.dash_clientside,
  wordbasket: {
    ready(/** @type {Protocol.Config} */ given) {
      config = given;
      for (const setting of config.sliders) Slider.named[setting.name] = new Slider(setting);
      listen();
      Page.open();
      fileInput().addEventListener("change", () => Upload.picked().catch(showError));
      Upload.picked().catch(showError); // a file that was chosen while the page loaded
    },
    replied: forEachTrigger((id, reply) => channels[/** @type {Protocol.Channel} */ (id.split("-")[0])].receive(reply)),
    controlled: forEachTrigger((id, value) => Controls.changed(id, value)),
    slid: forEachTrigger((id, position) => Slider.of(id).slid(position)),
    gridReady: forEachTrigger((id, request) => request && Grid.attach(id)),
    chartClicked: forEachTrigger((id, click) => Figures.chartClicked(id, click)),
    chartSelected: forEachTrigger((_, selection) => selection?.range && Figures.boxSelected(selection.range)),
    graphTapped: forEachTrigger((_, data) => runActions(data?.actions)),
    graphHovered: forEachTrigger((_, data) => Tip.show(data?.tip, Tip.pointer)),
    dialogToggled: forEachTrigger((_, opened) => !opened && state.panel?.do === "dialog" && Panel.close()),
  },
};
