// Feed the table, and save its sort and filters. Its first rows come with the page's reply.

/** AG Grid's names for the signs. @type {Record<string, Protocol.ColumnFilter["sign"]>} */
const SIGNS = { contains: "~", notContains: "!~", greaterThanOrEqual: ">=", lessThanOrEqual: "<=", equals: "=" };
const LETTER_WIDTH = 9; // pixels, for bold capitals
const UNUSED_WIDTH = 50; // pixels of each line in a cell: its padding, and the gap that wrapping leaves

const Grid = {
  /** @type {{first: Protocol.GridRows, request: Protocol.Request}?} */ source: null,
  /** @type {GridApi?} */ api: null,

  /** @param {{first: Protocol.GridRows, request: Protocol.Request}?} source */
  show(source) {
    if (source?.first.grid !== this.source?.first.grid) this.api = null;
    this.source = source;
    if (!channels.page.isQueued) this.showArrangement();
    this.api?.setRowCount(source?.first.total ?? 0, true);
    this.api?.refreshInfiniteCache();
  },

  /** A new grid asks Dash for rows. From then on it asks `getRows`, which is quicker. @param {{grid: string}} id */
  attach(id) {
    const api = id.grid === this.source?.first.grid && dash_ag_grid.getApi(id);
    if (!api || api === this.api) return;
    this.api = api;
    const typed = api.getFilterModel(); // on a slow machine, the user may have been quicker
    if (Object.keys(typed).length) this.saveFilters(typed);
    else this.showArrangement();
    this.fitColumns();
    api.setGridOption("datasource", { getRows: (params) => this.getRows(params) });
    api.setGridOption("tabToNextCell", () => false); // arrows move in the table, and Tab leaves it
    api.addEventListener("newColumnsLoaded", () => (this.showArrangement(), this.fitColumns()));
    api.addEventListener("cellClicked", (cell) => this.activate(cell));
    api.addEventListener("cellKeyDown", (cell) => this.activate(cell));
    api.addEventListener("sortChanged", ({ source }) => source !== "api" && this.saveSort(this.sortedColumns()));
    api.addEventListener("filterChanged", ({ source, columns }) => {
      if (source === "columnFilter") this.saveFilters(api.getFilterModel(), columns.map((each) => each.getColId()));
    });
    this.migrate();
  },

  /** Share the width among the columns of words by the length of their first cells, and give long names more lines. */
  fitColumns() {
    const rows = this.source?.first.rows ?? [];
    const columns = this.api?.getColumns()?.filter((each) => each.getColDef().cellClass === "words") ?? [];
    const usualLength = (/** @type {typeof columns[0]} */ column) => {
      const lengths = rows.map(({ cells }) => cells[column.getColId()]?.length ?? 0).sort((a, b) => a - b);
      return Math.min(lengths[Math.floor(0.9 * lengths.length)] ?? 0, 100);
    };
    const flexible = columns.filter((each) => !each.isPinned());
    this.api?.applyColumnState({ state: flexible.map((each) => ({ colId: each.getColId(), flex: (usualLength(each) + 12) / 6 })) });
    const needed = columns.map((each) => Math.ceil((LETTER_WIDTH * usualLength(each)) / (each.getActualWidth() - UNUSED_WIDTH)));
    const lines = Math.min(Math.max(2, ...needed), 5);
    byId("table").style.setProperty("--lines", String(lines));
    this.api?.setGridOption("rowHeight", 4 + 16 * lines);
  },

  /** Show the saved sort and filters in the headers, unless a filter is being typed. */
  showArrangement() {
    if (!this.api || !this.source) return;
    const { sorts, filters } = this.source.first;
    const columns = sorts.map(({ field, descending }, sortIndex) => {
      return { colId: field, sort: /** @type {"asc" | "desc"} */ (descending ? "desc" : "asc"), sortIndex };
    });
    const order = (/** @type {{colId: string, sort?: string?}[]} */ each) => String(each.map((c) => c.colId + c.sort));
    if (order(columns) !== order(this.sortedColumns())) {
      this.api.applyColumnState({ state: columns, defaultState: { sort: null } });
    }
    if (document.activeElement?.closest(".ag-filter")) return;
    /** @type {Record<string, any>} */ const model = {};
    for (const { field, sign, value } of filters.filter(({ field }) => this.api?.getColumn(field))) {
      const filterType = typeof value === "string" ? "text" : "number";
      const type = Object.keys(SIGNS).find((name) => SIGNS[name] === sign);
      const range = model[field] && { ...model[field], type: "inRange", filterTo: value };
      model[field] = range ?? { filterType, type, filter: value };
    }
    if (JSON.stringify(model) !== JSON.stringify(this.api.getFilterModel())) this.api.setFilterModel(model);
  },

  /** @param {{colId: string, sort?: string?}[]} columns */
  saveSort(columns) {
    const table = this.source?.first.table ?? "";
    const sorts = columns.map(({ colId, sort }) => ({ table, field: colId, descending: sort === "desc" }));
    Page.edit({ do: "sortrows", table, sorts });
  },

  sortedColumns() {
    const sorted = this.api?.getColumnState().filter(({ sort }) => sort) ?? [];
    return sorted.sort((one, other) => (one.sortIndex ?? 0) - (other.sortIndex ?? 0));
  },

  /** Save what AG Grid's filter model has for these columns. @param {Record<string, any>} model */
  saveFilters(model, fields = Object.keys(model)) {
    const table = this.source?.first.table ?? "";
    const filters = fields.flatMap((field) => {
      const [column, { type, filter, filterTo }] = [this.api?.getColumnDef(field), model[field] ?? {}];
      if (!column || !type) return [];
      const ends = type === "inRange" ? [[">=", filter], ["<=", filterTo]] : [[SIGNS[type], filter]];
      return ends.map(([sign, value]) => ({ ...column.context, label: column.headerName, table, field, sign, value }));
    });
    Page.edit({ do: "filtercolumns", table, fields, filters });
  },

  /** The first release kept sorts and filters in the browser. Each moves to its project when it is first shown. */
  migrate() {
    const { [this.source?.first.table ?? ""]: kept, ...others } = Stored.read(localStorage, "tables");
    if (!kept) return;
    this.saveSort(kept.sort);
    this.saveFilters(kept.filter);
    Stored.write(localStorage, "tables", others);
  },

  /** @param {GetRows} params */
  async getRows({ startRow, successCallback, failCallback }) {
    if (!this.source) return;
    const { first, request } = this.source;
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

const filterNumbers = {
  meter: (/** @type {string?} */ percent) => ({ "--share": percent ?? "0%" }),

  /** A filter's number. With `readsFractions`, 0.6 is 60%, as in the sidebar. @param {string?} text */
  typedNumber(text, readsFractions = false) {
    const number = readNumber(text ?? "");
    if (Number.isNaN(number)) return null;
    return readsFractions && number < 1 && !text?.includes("%") ? Number((100 * number).toPrecision(12)) : number;
  },

  /** The number with its unit, or as it stands in the box that is being typed in. @param {number?} number */
  withUnit(number, unit = "", readsFractions = false) {
    const typed = /** @type {HTMLInputElement?} */ (document.querySelector(".ag-filter input:focus"))?.value;
    if (typed && filterNumbers.typedNumber(typed, readsFractions) === number) return typed;
    return number === null ? null : `${number}${unit}`;
  },
};

window.dashAgGridFunctions = filterNumbers;
window.dashAgGridComponentFunctions = {
  Buttons: (/** @type {{value?: Protocol.GridRow}} */ { value }) =>
    Object.entries(value?.buttons ?? {}).map(([label, actions]) =>
      React.createElement("button", { key: label, className: "button small", "data-do": actions }, label),
    ),
};
