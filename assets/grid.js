// Feed the table. Its first rows come with the page's reply, and the rest as it scrolls.

const Grid = {
  show(latest, request) {
    if (latest?.id !== this.latest?.id) this.api = null;
    Object.assign(this, { latest, request });
    this.api?.setRowCount(latest.total, true);
    this.api?.refreshInfiniteCache();
  },

  // A new grid asks Dash for its first rows. From then on it asks `getRows`, which is quicker.
  attach(id) {
    const api = id.grid === this.latest?.id && dash_ag_grid.getApi(id);
    if (!api || api === this.api) return;
    this.api = api;
    this.restore();
    api.setGridOption("datasource", { getRows: (params) => this.getRows(params) });
    api.setGridOption("tabToNextCell", () => false); // arrows move in the table, and Tab leaves it
    api.addEventListener("cellClicked", (event) => this.activate(event));
    api.addEventListener("cellKeyDown", (event) => event.event.key === "Enter" && this.activate(event));
  },

  model: (grids, table) => grids[table] ?? { sort: [], filter: {} },

  // Change a table's sort or filters from outside it.
  arrange(table, change) {
    state.grids[table] = { ...this.model(state.grids, table), ...change };
    if (this.api && this.latest.table === table) this.restore();
    Page.channel.request();
  },

  restore() {
    const { sort, filter } = this.model(state.grids, this.latest.table);
    this.api.applyColumnState({ state: sort, defaultState: { sort: null } });
    this.api.setFilterModel(filter);
  },

  async getRows({ startRow, sortModel, filterModel, successCallback, failCallback }) {
    if (!this.latest) return;
    const { table, rows, total } = this.latest;
    const asked = { sort: sortModel.map(({ colId, sort }) => ({ colId, sort })), filter: filterModel };
    const isAsked = (grids) => JSON.stringify(this.model(grids, table)) === JSON.stringify(asked);
    if (!isAsked(state.grids)) {
      state.grids[table] = asked;
      Page.channel.request();
    }
    if (!isAsked(this.request.grids)) return; // the page's reply refreshes the grid
    if (startRow === 0) return successCallback(rows, total);
    const body = JSON.stringify({ ...this.request, edits: [], details: { start: startRow } });
    try {
      const block = await Upload.call("api/rows", { method: "POST", body });
      successCallback(block.rows, block.total);
    } catch (error) {
      Status.say(error.message);
      failCallback();
    }
  },

  activate({ data, column, event }) {
    if (column.getColId() !== "$buttons") return Actions.run(data?.$opens);
    if (event.type === "keydown") Actions.run(data?.$buttons[event.shiftKey ? 1 : 0]?.[1]);
  },
};

window.dashAgGridFunctions = {
  meter: (percent) => ({ "--share": percent ?? "0%" }),
};

window.dashAgGridComponentFunctions = {
  Buttons: ({ value }) =>
    (value ?? []).map(([label, actions]) =>
      React.createElement(
        "button",
        { key: label, className: "button small", "data-do": actions },
        label,
      ),
    ),
};
