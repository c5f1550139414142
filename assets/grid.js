// Feed the table. Its first rows come with the page's reply, and the rest as it scrolls.

const Grid = {
  /** @type {{first: Protocol.GridRows, request: Protocol.Request}?} */ source: null,
  /** @type {GridApi?} */ api: null,

  /** @param {{first: Protocol.GridRows, request: Protocol.Request}?} source */
  show(source) {
    if (source?.first.grid !== this.source?.first.grid) this.api = null;
    this.source = source;
    this.api?.setRowCount(source?.first.total ?? 0, true);
    this.api?.refreshInfiniteCache();
  },

  /** A new grid asks Dash for rows. From then on it asks `getRows`, which is quicker. @param {{grid: string}} id */
  attach(id) {
    const api = id.grid === this.source?.first.grid && dash_ag_grid.getApi(id);
    if (!api || api === this.api) return;
    this.api = api;
    this.restore();
    api.setGridOption("datasource", { getRows: (params) => this.getRows(params) });
    api.setGridOption("tabToNextCell", () => false); // arrows move in the table, and Tab leaves it
    api.addEventListener("cellClicked", (cell) => this.activate(cell));
    api.addEventListener("cellKeyDown", (cell) => this.activate(cell));
  },

  /** @param {string} table @returns {Protocol.GridState} */
  model: (table, grids = state.grids) => grids[table] ?? { sort: [], filter: {} },

  /** Sort or filter from outside the grid. @param {string} table @param {Partial<Protocol.GridState>} change */
  arrange(table, change) {
    state.grids[table] = { ...this.model(table), ...change };
    if (this.source?.first.table === table) this.restore();
    channels.page.request();
  },

  restore() {
    const { sort, filter } = this.model(this.source?.first.table ?? "");
    const columns = sort.map(({ colId, sort }) => ({ colId, sort }));
    this.api?.applyColumnState({ state: columns, defaultState: { sort: null } });
    this.api?.setFilterModel(filter);
  },

  /** @param {GetRows} params */
  async getRows({ startRow, sortModel, filterModel, successCallback, failCallback }) {
    if (!this.source) return;
    const { first, request } = this.source;
    const asked = { sort: sortModel.map(({ colId, sort }) => ({ colId, sort })), filter: filterModel };
    const isAsked = (grids = state.grids) => JSON.stringify(this.model(first.table, grids)) === JSON.stringify(asked);
    if (!isAsked()) {
      state.grids[first.table] = asked;
      channels.page.request();
    }
    if (!isAsked(request.grids)) return; // the page's reply refreshes the grid
    try {
      /** @type {Protocol.GridRows} */
      const { rows, total } = startRow ? await callApi("POST", `rows/${startRow}`, JSON.stringify(request)) : first;
      successCallback(rows.map((row) => ({ ...row.cells, $row: row })), total);
    } catch (error) {
      showError(error);
      failCallback();
    }
  },

  /** Enter acts as a click, and on the buttons Shift+Enter takes the second. @param {CellEvent} cell */
  activate({ data, column, event }) {
    /** @type {Protocol.GridRow | undefined} */ const row = data?.$row;
    const isKey = event instanceof KeyboardEvent;
    if (!row || (isKey && event.key !== "Enter")) return;
    if (column?.getColId() !== "$row") runActions(row.opens);
    else if (isKey) runActions(Object.values(row.buttons)[event.shiftKey ? 1 : 0]);
  },
};

window.dashAgGridFunctions = { meter: (/** @type {string?} */ percent) => ({ "--share": percent ?? "0%" }) };

window.dashAgGridComponentFunctions = {
  Buttons: (/** @type {{value?: Protocol.GridRow}} */ { value }) =>
    Object.entries(value?.buttons ?? {}).map(([label, actions]) =>
      React.createElement("button", { key: label, className: "button small", "data-do": actions }, label),
    ),
};
