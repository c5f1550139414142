// Files go straight to a route, once, and never through a Dash store.

const fileInput = () => /** @type {HTMLInputElement} */ (byId("file-input"));

const Upload = {
  /** @type {Protocol.Purpose} */ purpose: "corpus",
  /** @type {XMLHttpRequest?} */ request: null,

  /** @param {Protocol.Purpose} purpose */
  pick(purpose) {
    this.purpose = purpose;
    Object.assign(fileInput(), { webkitdirectory: purpose === "folder", multiple: purpose === "corpus" }).click();
  },

  async picked() {
    const [purpose, files] = [this.purpose, [...(fileInput().files ?? [])]];
    this.purpose = "corpus";
    fileInput().value = "";
    if (files.length) await this.send(purpose, files.map((file) => [file.webkitRelativePath || file.name, file]));
  },

  /** @param {DataTransfer} transfer */
  async dropped({ items }) {
    const lists = [...items].filter(({ kind }) => kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
      return entry?.isDirectory ? this.walk(entry) : [/** @type {NamedFile} */ ([file.name, file])];
    });
    if (lists.length) await this.send(this.dropPurpose(), (await Promise.all(lists)).flat());
  },

  dropPurpose: () => (byId("labels-dropped-files") ? "unlabelled" : "corpus"),

  /** Say what a drop would do, while files are held over the page. */
  showOverlay(isShown = false) {
    const effects = { unlabelled: "Drop a file to label its rows", corpus: "Drop to start a new project" };
    byId("drop-effect").textContent = effects[this.dropPurpose()];
    document.body.classList.toggle("dropping", isShown);
  },

  /** Every file in a dropped folder. @param {any} entry @returns {Promise<NamedFile[]>} */
  async walk(entry) {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((ok, fail) => entry.file(ok, fail))]];
    const reader = entry.createReader();
    const files = [];
    for (let batch; (batch = await new Promise((ok, fail) => reader.readEntries(ok, fail))).length; ) {
      for (const each of batch) files.push(...(await this.walk(each)));
    }
    return files;
  },

  /** @param {Protocol.Purpose} purpose @param {NamedFile[]} files */
  async send(purpose, files) {
    Status.say("");
    if (!files.length) throw new Error("This folder is empty.");
    if (purpose === "unlabelled" && files.length > 1) {
      throw new Error("One file is labelled at a time. Drop a single file, with a row for each text.");
    }
    const [[firstName, first], route] = [files[0], `projects/${state.project}/${purpose}`];
    if (purpose === "settings" || purpose === "stopwords" || purpose === "codebook") {
      await new Promise((resolve) => Page.afterSaving(() => resolve(null)));
      await this.post(`${route}?${new URLSearchParams({ name: firstName })}`, first);
      Panel.close();
      return Page.showSaved();
    }
    if (files.reduce((bytes, [, file]) => bytes + file.size, 0) > config.max_upload_bytes) {
      throw new Error(
        `An upload can have ${config.max_upload_bytes / 1e9} GB, and this is more. Open it from a terminal, with: wordbasket serve FILE`,
      );
    }
    const form = new FormData();
    files.forEach(([name, file]) => form.append("file", file, name));
    const folder = firstName.match(/^(.*?)\//)?.[1] ?? `${files.length} files`;
    const [name, body] = files.length > 1 ? [folder, form] : [firstName, first];
    const query = new URLSearchParams({ name });
    if (purpose !== "unlabelled") return this.openProject(`projects?${query}`, body);
    const { upload } = await this.post(route, body);
    Export.start({ do: "export", what: "predictions", kind: "csv", upload, file_name: name });
  },

  /** @param {string} route @param {Blob | FormData} [body] */
  async openProject(route, body) {
    Page.go({ project: (await this.post(route, body)).project });
  },

  /** @param {string} route @param {Blob | FormData} [body] @returns {Promise<Protocol.Receipt>} */
  post(route, body) {
    const request = (this.request = new XMLHttpRequest()); // fetch does not report an upload's progress
    request.open("POST", `api/${route}`);
    request.responseType = "json";
    const show = (/** @type {number?} */ share) => Status.showProgress("upload", "working", "Uploading", share);
    request.upload.onprogress = ({ loaded, total }) => show(loaded / total);
    request.upload.onload = () => Status.showProgress("upload", "working", "Reading the file");
    request.onloadend = () => Status.showProgress("upload", "done");
    show(null);
    request.send(body);
    return new Promise((resolve, reject) => {
      request.onerror = request.onload = () => {
        /** @type {Protocol.Receipt?} */ const receipt = request.response;
        if (receipt && request.status === 200) resolve(receipt);
        else reject(new Error(receipt?.error ?? "The upload failed. Is Wordbasket still running?"));
      };
    });
  },
};

/** A route's JSON, or else its error thrown. @param {string} method @param {string} route @param {string} [body] */
async function callApi(method, route, body) {
  const response = await fetch(`api/${route}`, { method, body });
  if (!response.ok) throw new Error(/** @type {Protocol.Receipt} */ (await response.json()).error);
  return response.json();
}
