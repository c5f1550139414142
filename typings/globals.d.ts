// What Dash and its component libraries put on the page, as far as the scripts use it.

type GridApi = import("ag-grid-community").GridApi;
type GetRows = import("ag-grid-community").IGetRowsParams;
type CellEvent = Partial<Pick<import("ag-grid-community").CellClickedEvent, "data" | "column" | "event">>;

/** The id of a control names its setting. `components/widgets/controls.py` gives the kinds. */
type ControlId = { setting?: string; single?: string; switch?: string };
type NamedFile = [name: string, content: Blob];

declare var dash_clientside: {
  set_props(id: string | object, props: object): void;
  callback_context: { triggered: { prop_id: string; value: unknown }[] };
  wordbasket: object;
};
declare var dash_ag_grid: { getApi(id: object): GridApi };
declare var dashAgGridFunctions: object;
declare var dashAgGridComponentFunctions: object;
declare var cy: import("cytoscape").Core | undefined;
declare const Plotly: { downloadImage(chart: Element, options: object): Promise<string> };
declare const React: { createElement(tag: string, props: object, text: string): unknown };
