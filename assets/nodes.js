// Nodes stay where the user has dragged them. This browser keeps their places, by project and by graph.

const DraggedNodes = {
  graphName: "",

  /** The places in each of the project's graphs. @returns {Record<string, Record<string, {x: number, y: number}>>} */
  stored: () => Stored.read(localStorage, "nodes"),

  /** Put the dragged nodes of new content in their places. @param {unknown} content @param {Protocol.Place} place */
  adopt(content, { page, tab }) {
    this.graphName = `${page}/${tab}`;
    const places = new Map(Object.entries(this.stored()[this.graphName] ?? {}));
    const graph = componentsIn(content).find(({ type }) => type === "Cytoscape");
    const dragged = graph?.props.elements.filter((/** @type {any} */ { data }) => places.has(data.identity)) ?? [];
    for (const node of dragged) node.position = places.get(node.data.identity);
    document.body.classList.toggle("nodes-dragged", dragged.length > 0);
  },

  /** dash-cytoscape does not say which node was dragged, so ask Cytoscape as a drag may start. */
  watch() {
    Figures.graph()?.off("dragfree", this.remember).on("dragfree", this.remember);
  },

  remember(/** @type {import("cytoscape").EventObject} */ { target: node }) {
    const [graphs, name] = [DraggedNodes.stored(), DraggedNodes.graphName];
    graphs[name] = { ...graphs[name], [node.data("identity")]: node.position() };
    Stored.write(localStorage, "nodes", graphs);
    document.body.classList.add("nodes-dragged");
  },

  /** Return to the automatic layout. */
  reset() {
    const { [this.graphName]: _, ...others } = this.stored();
    Stored.write(localStorage, "nodes", others);
    document.body.classList.remove("nodes-dragged");
    Figures.graph()?.nodes("[key]").positions((node) => ({ ...node.data("automatic") }));
    Figures.graph()?.fit(undefined, 4);
  },
};
