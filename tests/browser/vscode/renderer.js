// Plays the parts of the Jupyter extension and of anywidget. The model's messages go to the test's
// own Table, through `toPython`, and each brings back the next snapshot.

export const activate = () => ({
  async renderOutputItem(item, output) {
    const { state, shared } = item.json();
    const listeners = new Set();
    let inTurn = Promise.resolve();
    const model = {
      get: (name) => state[name],
      widget_manager: { get_model: async (id) => shared[id] && new Map(Object.entries(shared[id])) },
      on: (event, listener) => event === "change:_snapshot" && listeners.add(listener),
      off: (_event, listener) => listeners.delete(listener),
      send(content) {
        inTurn = inTurn.then(async () => {
          state._snapshot = await window.toPython(content);
          for (const listener of [...listeners]) listener();
        });
      },
    };

    // Most releases of the Jupyter extension put every widget on white, in this way.
    const white = ".cell-output-ipywidget-background { background: white !important }";
    document.head.appendChild(document.createElement("style")).textContent = white;
    const backing = output.appendChild(document.createElement("div"));
    backing.className = "cell-output-ipywidget-background";

    const bundle = URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }));
    const widget = (await import(bundle)).default;
    widget.initialize({ model });
    widget.render({ model, el: backing.appendChild(document.createElement("div")) });
  },
});
