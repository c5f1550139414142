// Clicks on charts and graphs, their tooltips, and saving them as pictures.

const Figures = {
  chartClicked(id, click) {
    const data = click?.points[0].customdata;
    if (!data) return;
    setProps(id, { clickData: null }); // so that a second click on the same point counts
    Actions.run(Array.isArray(data) ? data[0] : data);
  },

  // A box on the scatter of rules becomes a filter on the table's columns, which are percentages.
  chartSelected(selection) {
    const between = (ends) => {
      const [filter, filterTo] = ends.map((end) => Number((100 * end).toPrecision(4))).sort((a, b) => a - b);
      return { filterType: "number", type: "inRange", filter, filterTo };
    };
    if (!selection?.range) return;
    const { x, y } = selection.range;
    const { filter } = Grid.model(state.grids, "rules");
    Grid.arrange("rules", { filter: { ...filter, support: between(x), confidence: between(y) } });
  },

  // dash-cytoscape leaves the graph on screen in `window.cy`.
  graph: () => (byId("graph") ? window.cy : undefined),

  places() {
    const nodes = this.graph()?.nodes("[key]") ?? [];
    return Object.fromEntries(nodes.map((node) => [node.data("key"), [node.position("x"), node.position("y")]]));
  },

  async savePicture(kind) {
    const title = `${byId("project").textContent.replace(/\.\w+$/, "")} ${state.tab}`;
    const filename = title.replace(/[^\p{L}\p{N}]+/gu, "-");
    const charts = [...document.querySelectorAll("#body .js-plotly-plot")];
    if (this.graph()) {
      const bg = getComputedStyle(byId("result")).backgroundColor;
      Export.save(this.graph().png({ full: true, scale: 3, bg }), `${filename}.png`);
    } else if (!charts.length) Status.say("There is no figure to save yet.");
    for (const chart of charts) {
      const size = { width: chart.clientWidth, height: chart.clientHeight };
      await Plotly.downloadImage(chart, { format: kind, filename, ...size, scale: kind === "png" ? 3 : 1 });
    }
  },
};

const Tip = {
  show(text, x = this.x, y = this.y) {
    const tip = Object.assign(byId("tip"), { textContent: text ?? "", hidden: !text });
    tip.style.left = `${Math.min(x + 12, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(y + 14, innerHeight - tip.offsetHeight - 8)}px`;
  },

  beside(element) {
    const { right, top } = element.getBoundingClientRect();
    const isCut = element.matches(".ag-cell") && element.scrollWidth > element.clientWidth;
    this.show(isCut ? element.textContent : element.closest("[data-tip]")?.dataset.tip, right, top);
  },
};
