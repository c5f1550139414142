// Clicks on charts and graphs, their tooltips, and saving them as pictures.

const Figures = {
  /** @param {object} id @param {{points: {customdata?: unknown}[]}?} click */
  chartClicked(id, click) {
    const [data] = [click?.points[0].customdata].flat();
    if (typeof data !== "string" || !data.startsWith('[{"do"')) return;
    setProps(id, { clickData: null }); // so that a second click on the same point counts
    runActions(data);
  },

  /** A box on the scatter of rules filters their table, in percent. None clears that. @param {Record<string, number[]>?} box */
  boxSelected(box) {
    const filters = Object.entries(box ? { Support: box.x, Confidence: box.y } : {}).flatMap(([label, ends]) => {
      const [low, high] = ends.map((end) => Number((100 * end).toPrecision(3))).sort((a, b) => a - b);
      const column = /** @type {const} */ ({ table: "rules", field: label.toLowerCase(), label, shown_as: "share" });
      return /** @type {const} */ ([{ ...column, sign: ">=", value: low }, { ...column, sign: "<=", value: high }]);
    });
    Page.edit({ do: "filtercolumns", table: "rules", fields: ["support", "confidence"], filters });
  },

  // dash-cytoscape leaves the graph on screen in `window.cy`.
  graph: () => (byId("graph") ? window.cy : undefined),

  positions() {
    const nodes = this.graph()?.nodes("[key]").toArray() ?? [];
    return Object.fromEntries(nodes.map((node) => [node.data("key"), [node.position("x"), node.position("y")]]));
  },

  /** Each chart of the open tab, in a file of its own. @param {Protocol.SavePicture["kind"]} format */
  async savePicture(format) {
    const charts = [...document.querySelectorAll("#body .js-plotly-plot")];
    if (!charts.length) Status.say("There is no figure to save yet.");
    for (const [place, chart] of charts.entries()) {
      const words = [byId("project").textContent.replace(/\.\w+$/, ""), state.tab, byId("result-count")?.textContent, charts[1] && place + 1];
      const filename = words.filter(Boolean).join(" ").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
      const size = { width: chart.clientWidth, height: chart.clientHeight };
      await Plotly.downloadImage(chart, { format, filename, ...size, scale: format === "png" ? 3 : 1 });
    }
  },

  /** A graph's PNG is painted from its SVG, which is cropped and has the key. @param {string} address */
  async saveAsPng(address) {
    const response = await fetch(address);
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(await response.text())}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: 3 * image.width, height: 3 * image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    const name = response.headers.get("Content-Disposition")?.match(/[^\s"'=]+\.png(?="?$)/)?.[0];
    Export.save(canvas.toDataURL(), decodeURIComponent(name ?? "graph.png"));
  },
};

// One tooltip serves hints, cells that are cut short, and a graph's nodes and edges.
const Tip = {
  pointer: { x: 0, y: 0 },

  /** @param {string | null | undefined} text @param {{x: number, y: number}} at */
  show(text, { x, y }) {
    const tip = Object.assign(byId("tip"), { textContent: text ?? "", hidden: !text });
    tip.style.left = `${Math.min(x + 12, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(y + 14, innerHeight - tip.offsetHeight - 8)}px`;
  },

  /** @param {Element} element */
  beside(element) {
    const { right: x, top: y } = element.getBoundingClientRect();
    const isCut = element.matches(".ag-cell") && element.scrollHeight > element.clientHeight + 2;
    this.show(isCut ? element.textContent : element.closest("[data-tip]")?.getAttribute("data-tip"), { x, y });
  },
};
