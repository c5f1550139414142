// Files go straight to a route, once, and never through a Dash store.

const Upload = {
  purpose: "corpus",

  // The purposes are corpus, folder, settings, stopwords and unlabelled.
  pick(purpose) {
    this.purpose = purpose;
    const isCorpus = purpose === "corpus";
    Object.assign(byId("file-input"), { webkitdirectory: purpose === "folder", multiple: isCorpus });
    byId("file-input").click();
  },

  async picked(input) {
    const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
    const purpose = this.purpose;
    this.purpose = "corpus";
    input.value = "";
    if (files.length) await this.take(purpose, files);
  },

  async dropped({ items }) {
    const found = [...items].filter(({ kind }) => kind === "file");
    const lists = found.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? this.walk(entry) : [[file.name, file]];
    });
    if (found.length) await this.take("corpus", (await Promise.all(lists)).flat());
  },

  async walk(entry) {
    if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((ok) => entry.file(ok))]];
    const [reader, files] = [entry.createReader(), []];
    for (let batch; (batch = await new Promise((ok) => reader.readEntries(ok))).length; ) {
      for (const each of batch) files.push(...(await this.walk(each)));
    }
    return files;
  },

  // `files` holds pairs of a name and a file.
  async take(purpose, files) {
    if (!files.length) throw new Error("This folder is empty.");
    if (purpose === "settings" || purpose === "stopwords") {
      await this.send(`api/projects/${state.project}/${purpose}`, files[0][1]);
      return Page.visit(purpose === "settings" ? { thresholds: {} } : {});
    }
    const limit = Number(byId("file-input").dataset.limit);
    if (files.reduce((bytes, [, file]) => bytes + file.size, 0) > limit) {
      throw new Error(`Wordbasket reads up to ${limit / 1e9} GB at a time, and this is more.`);
    }
    const form = new FormData();
    files.forEach(([name, file]) => form.append("file", file, name));
    const [first, folder] = [files[0][0], files[0][0].match(/^(.*?)\//)?.[1]];
    const [name, body] = files.length > 1 ? [folder ?? `${files.length} files`, form] : [first, files[0][1]];
    const query = new URLSearchParams({ name });
    if (purpose === "unlabelled") {
      const { upload } = await this.send(`api/projects/${state.project}/unlabelled?${query}`, body);
      return Export.start({ what: "predictions", kind: "csv", upload, name });
    }
    Page.go(await this.send(`api/projects?${query}`, body));
  },

  // XMLHttpRequest, because fetch does not report the progress of an upload.
  send(url, body) {
    const request = (this.request = new XMLHttpRequest());
    const show = (status, share) => Status.showProgress("upload", { status, stage: "Uploading", share });
    return new Promise((resolve, reject) => {
      request.open("POST", url);
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) => show("working", loaded / total);
      request.onabort = () => show("done");
      request.onerror = request.onload = () => {
        show("done");
        if (request.status === 200) resolve(request.response);
        else reject(new Error(request.response?.error ?? "The upload failed. Is Wordbasket still running?"));
      };
      show("working", null);
      request.send(body);
    });
  },

  async call(url, options) {
    const response = await fetch(url, options);
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  },
};
