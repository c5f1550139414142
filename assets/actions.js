// What clicks and keys do. components/actions.py writes the actions.

const reporting = (work) => Promise.resolve(work).catch((error) => Status.say(error.message));
const channels = () => ({ page: Page.channel, panel: Panel.channel, export: Export.channel, save: Page.saver });

const Actions = {
  // An action with `read` takes its `value` from that text box. Unknown ones edit the project.
  run(encoded) {
    for (const { read, ...action } of JSON.parse(encoded || "[]")) {
      if (read) action.value = byId(read).value;
      reporting((this.kinds[action.do] ?? ((edit) => Page.edit(edit)))(action));
    }
  },

  kinds: {
    set({ changes }) {
      Object.entries(changes).forEach(([path, value]) => Controls.fill(path, value));
      Page.change(changes);
    },
    go: ({ page, tab }) => Page.go({ page, tab }),
    open: ({ project = null }) => Page.go({ project }),
    sample: async ({ name }) => Page.go(await Upload.send(`api/samples/${name}`)),
    paste: ({ value }) => Upload.take("corpus", [["Pasted text", new Blob([value])]]),
    pick: ({ purpose }) => Upload.pick(purpose),
    async delete() {
      await Upload.call(`api/projects/${state.project}`, { method: "DELETE" });
      Recent.forget(state.project);
      Arrangements.forget(state.project);
      Page.go({ project: null });
    },
    panel: ({ details }) => Panel.open(details),
    close: () => Panel.close(),
    export: ({ details }) => Export.start(details),
    picture: ({ kind }) => Figures.savePicture(kind),
    sort: ({ table, field }) => Grid.arrange(table, { sort: field ? [{ colId: field, sort: "desc" }] : [] }),
    unfilter: ({ table }) => Grid.arrange(table, { filter: {} }),
    cancel: ({ channel }) => (channel === "upload" ? Upload.request.abort() : channels()[channel].cancel()),
    retry: ({ channel }) => channels()[channel].request(),
    focus: ({ selector }) => document.querySelector(selector)?.focus(),
    async copy({ text }) {
      await navigator.clipboard.writeText(text);
      Status.say("Copied.");
    },
    sidebar() {
      document.body.classList.toggle("sidebar-toggled");
      dispatchEvent(new Event("resize"));
    },
    theme() {
      localStorage.setItem("wordbasket-theme", state.dark ? "light" : "dark");
      applyTheme();
      Page.channel.request();
      Panel.refresh();
    },
  },
};

function applyTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const scheme = localStorage.getItem("wordbasket-theme") ?? preferred;
  state.dark = scheme === "dark";
  setProps("theme", { forceColorScheme: scheme });
}

function listen() {
  const dragging = (isOver) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", isOver);
    if (event.type === "drop") reporting(Upload.dropped(event.dataTransfer));
  };
  addEventListener("dragover", dragging(true));
  addEventListener("dragleave", dragging(false));
  addEventListener("drop", dragging(false));
  addEventListener("click", ({ target }) => Actions.run(target.closest("[data-do]")?.dataset.do), true);
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && byId("drawer").dataset.open) Panel.close();
    if (key === "Enter" && target.matches(".submits input")) {
      target.closest("#dialog, #toolbar").querySelector(".primary, .submit").click();
    }
  });
  addEventListener("pointermove", ({ clientX, clientY }) => Object.assign(Tip, { x: clientX, y: clientY }));
  addEventListener("pointerover", ({ target }) => Tip.beside(target));
  addEventListener("focusin", ({ target }) => Tip.beside(target));
  addEventListener("focusout", ({ target }) => Sliders.left(target.id));
  addEventListener("pointerdown", () => Sliders.grip(true), true);
  addEventListener("pointerup", () => Sliders.grip(false), true);
  addEventListener("popstate", () => Page.visit(Address.read()));
  addEventListener("resize", () => Figures.graph()?.resize().fit(undefined, 4));
  byId("message").addEventListener("click", () => Status.say(""));
}

addEventListener("change", ({ target }) => target.id === "file-input" && reporting(Upload.picked(target)));

// Dash calls these; components/callbacks.py says when.
function forEachTrigger(handle) {
  return () => {
    for (const { prop_id, value } of dash_clientside.callback_context.triggered) {
      const id = prop_id.slice(0, prop_id.lastIndexOf("."));
      if (id) queueMicrotask(() => handle(id.startsWith("{") ? JSON.parse(id) : id, value));
    }
  };
}

window.dash_clientside = {
  ...window.dash_clientside,
  wordbasket: {
    ready() {
      applyTheme();
      listen();
      Page.visit(Address.read());
    },
    replied: forEachTrigger((_, reply) => channels()[reply.channel].receive(reply)),
    controlled: forEachTrigger((id, value) => Controls.changed(id, value)),
    slid: forEachTrigger((id, value) => Sliders.slid(id.split("-")[0], value)),
    typed: forEachTrigger((id, value) => Sliders.typed(id.split("-")[0], value)),
    gridReady: forEachTrigger((id, request) => request && Grid.attach(id)),
    chartClicked: forEachTrigger((id, click) => Figures.chartClicked(id, click)),
    chartSelected: forEachTrigger((_, selection) => Figures.chartSelected(selection)),
    graphTapped: forEachTrigger((_, data) => Actions.run(data?.actions)),
    graphHovered: forEachTrigger((_, data) => Tip.show(data?.tip)),
    dialogToggled: forEachTrigger((_, opened) => !opened && Panel.details?.name !== "evidence" && Panel.close()),
  },
};
