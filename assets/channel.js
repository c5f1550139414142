// A line to the server with one request in flight. Dash discards superseded replies, so a
// drag that sent every step would paint none of them.

const SILENCE = 6000; // the server answers within a moment, if only with its progress

class Channel {
  constructor(name, describe, apply) {
    Object.assign(this, { name, describe, apply, serial: 0, sent: 0, edits: [] });
  }

  get isSaving() {
    return this.edits.length > 0 || this.current?.edits.length > 0;
  }

  // With `smooth`, the reply already on its way is still painted, as a drag needs.
  request({ smooth = false } = {}) {
    this.wanted = true;
    this.outdated ||= !smooth;
    if (!this.flying) this.next();
    Status.showSaved();
  }

  cancel() {
    if (this.current) this.current.cancel = true;
  }

  next() {
    this.wanted = this.outdated = false;
    this.current = structuredClone({
      ...state,
      ...this.describe(),
      edits: this.edits.splice(0),
      serial: ++this.serial,
    });
    this.send();
  }

  send() {
    this.flying = true;
    const data = { ...this.current, digests: { ...Regions.digests }, sent: ++this.sent };
    setProps(`${this.name}-request`, { data });
    this.watchdog = setTimeout(() => {
      Status.say("Wordbasket is not answering. Is it still running? Trying again…");
      this.silent = true;
      this.send();
    }, SILENCE);
  }

  receive(reply) {
    if (reply.sent !== this.sent) return;
    clearTimeout(this.watchdog);
    if (this.silent) Status.say("");
    this.silent = false;
    if (this.current.edits.length) Status.refused = Boolean(reply.refused);
    this.current.edits = [];
    if (reply.refused) {
      Status.say(reply.refused);
      delete Regions.digests.sidebar; // so that the refused value leaves its control
    }
    if (!this.outdated) {
      if (reply.error) Status.say(reply.error);
      this.apply(reply);
      Status.showProgress(this.name, reply.error ? { status: "failed" } : reply);
    }
    this.flying = false;
    if (this.wanted) this.next();
    else if (reply.status === "working") this.send();
    Status.showSaved();
  }
}

const Status = {
  say(message) {
    byId("message").textContent = message;
    clearTimeout(this.timer);
    if (message) this.timer = setTimeout(() => this.say(""), 12000);
  },

  showProgress(name, { status, stage, share }) {
    const box = byId(`${name}-progress`);
    if (!box) return;
    const words = { working: `${stage}…`, stopped: "Stopped.", failed: "This did not work." };
    box.dataset.status = status;
    box.querySelector(".stage").textContent = words[status] ?? "";
    box.querySelector(".bar").classList.toggle("unknown", share == null);
    box.querySelector(".bar > div").style.width = `${100 * (share ?? 0.3)}%`;
  },

  showSaved() {
    const saving = Page.channel.isSaving || Page.saver.isSaving || Page.settling;
    const words = saving ? "Saving…" : this.refused ? "Not saved" : "Saved";
    const label = byId("saved");
    if (label && label.textContent !== words) label.textContent = words;
    document.body.dataset.busy = Boolean(Page.channel.flying || Panel.channel.flying);
  },
};

// The parts of the screen that the server fills.
const Regions = {
  digests: {},

  apply(regions = {}) {
    for (const [name, { digest, content }] of Object.entries(regions)) {
      this.digests[name] = digest;
      Controls.adopt(content);
      setProps(name, { children: content });
    }
    requestAnimationFrame(() => Status.showSaved());
  },

  clear(...names) {
    this.apply(Object.fromEntries(names.map((name) => [name, { content: null }])));
  },
};
