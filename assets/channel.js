// Lines to the server, each with one request in flight. Dash discards superseded replies, so a
// drag that sent every step would paint none of them.

const SILENCE = 6000; // milliseconds; the server answers within a moment, if only with its progress

class Channel {
  /** @type {Protocol.Request["edits"]} */ edits = [];
  /** @type {Protocol.Request | undefined} */ current;
  /** @type {(() => void)[]} */ waiting = [];
  serial = 0;
  sent = 0;
  inFlight = false;
  isQueued = false; // another request follows the one in flight
  isOutdated = false; // the reply on its way must not be painted

  /** @param {Protocol.Channel} name @param {(reply: Protocol.Reply, request: Protocol.Request) => void} apply */
  constructor(name, apply) {
    this.name = name;
    this.apply = apply;
  }

  get isSaving() {
    return Boolean(this.edits.length || this.current?.edits.length);
  }

  /** With `smooth`, the reply already on its way is still painted, as a drag needs. */
  request({ smooth = false } = {}) {
    this.isQueued = true;
    this.isOutdated ||= !smooth;
    if (!this.inFlight) this.start();
    Status.showSaved();
  }

  /** Run `task` once every request has had its last reply. @param {() => void} task */
  whenIdle(task) {
    if (this.inFlight) this.waiting.push(task);
    else task();
  }

  cancel() {
    if (this.current) this.current.cancel = true;
  }

  start() {
    this.isQueued = this.isOutdated = false;
    this.current = {
      ...structuredClone(state),
      serial: ++this.serial,
      sent: 0,
      cancel: false,
      dark: document.documentElement.dataset.mantineColorScheme === "dark",
      width: Math.max(innerWidth - 310, 300),
      edits: this.edits.splice(0),
      shown: this.name === "page" ? null : Page.shown,
      export: this.name === "export" ? Export.wanted : null,
      digests: Regions.digests,
      recent: state.project ? [] : Stored.projects(),
    };
    this.send(this.current);
  }

  /** @param {Protocol.Request} request */
  send(request) {
    this.inFlight = true;
    request.sent = ++this.sent;
    setProps(`${this.name}-request`, { data: structuredClone(request) });
    this.watchdog = setTimeout(() => {
      Status.say("Wordbasket is not answering. Is it still running? Trying again…");
      this.wasSilent = true;
      this.send(request);
    }, SILENCE);
  }

  /** @param {Protocol.Reply} reply */
  receive(reply) {
    const request = this.current;
    if (reply.sent !== request?.sent) return;
    clearTimeout(this.watchdog);
    if (this.wasSilent) Status.say("");
    this.wasSilent = false;
    const edits = request.edits.splice(0).map(([, edit]) => edit);
    if (edits.length) Status.wasRefused = Boolean(reply.refused);
    if (reply.refused) {
      for (const edit of edits) if (edit.do === "revise") Controls.show(edit.path, edit.before);
      Status.say(reply.refused);
      Regions.forget("sidebar", "dialog"); // so that the refused value leaves its control
    }
    if (!this.isOutdated) {
      if (reply.error || reply.message) Status.say(reply.error || reply.message);
      this.apply(reply, request);
      Status.showProgress(this.name, reply.status, reply.stage, reply.share);
    }
    this.inFlight = false;
    if (this.isQueued) this.start();
    else if (reply.status === "working") this.send(request);
    else this.waiting.splice(0).forEach((task) => task());
    Status.showSaved();
  }
}

/** @type {Record<Protocol.Channel, Channel>} */
const channels = {
  page: new Channel("page", (reply, request) => Page.apply(reply, request)),
  panel: new Channel("panel", (reply) => Panel.apply(reply)),
  export: new Channel("export", ({ status }, { browser_tab, serial, export: wanted }) => {
    const address = `api/downloads/${browser_tab}/${serial}`;
    if (status !== "done") return;
    if (wanted?.kind === "png") Figures.saveAsPng(address).catch(showError);
    else Export.save(address);
  }),
  save: new Channel("save", () => {}),
};

const Status = {
  timer: 0,
  wasRefused: false,

  say(message = "") {
    byId("message").textContent = message;
    clearTimeout(this.timer);
    if (message) this.timer = setTimeout(() => this.say(""), 12000);
  },

  /** What was said about an earlier change is out of date when the user makes another. */
  clearErrors() {
    this.say("");
    NumberBox.clearComplaints();
  },

  /** @param {Protocol.Cancel["work"]} work @param {Protocol.Reply["status"]} status @param {number?} share */
  showProgress(work, status, stage = "", share = null) {
    const box = byId(`${work}-progress`);
    if (!box) return;
    const words = { working: `${stage}…`, stopped: "Stopped.", failed: "This did not work.", done: "" };
    byId(`${work}-stage`).textContent = words[status];
    box.dataset.status = status;
    box.classList.toggle("unknown", share === null);
    box.style.setProperty("--done", `${100 * (share ?? 0.3)}%`);
  },

  showSaved() {
    const isSaving = channels.page.isSaving || channels.save.isSaving || Page.settling;
    const words = isSaving ? "Saving…" : this.wasRefused ? "Not saved" : "Saved";
    const label = byId("saved");
    if (label && label.textContent !== words) label.textContent = words;
    document.body.dataset.busy = String(channels.page.inFlight || channels.panel.inFlight || channels.save.inFlight);
  },
};

// The parts of the screen that the server fills.
const Regions = {
  /** @type {Protocol.Request["digests"]} */ digests: {},

  /** @param {Protocol.Reply["regions"]} regions */
  apply(regions) {
    for (const [name, { digest, content }] of Object.entries(regions)) {
      this.digests[name] = digest;
      Controls.adopt(content);
      setProps(name, { children: content });
    }
    requestAnimationFrame(() => Status.showSaved());
  },

  /** Have the server send these again, even if it has not changed them. @param {string[]} names */
  forget(...names) {
    for (const name of names) delete this.digests[name];
  },

  /** @param {string[]} names */
  clear(...names) {
    this.apply(Object.fromEntries(names.map((name) => [name, { digest: "", content: null }])));
  },
};
