
// The browser's end of widget.py, which puts this text after a script that defines
// `attach(el, model, ask)`. That shows the widget in `el`, and returns a function that cleans up.
// `ask(request)` promises Python's answer.
export default {
  async render({ model: loader, el }) {
    const model = await loader.widget_manager.get_model(loader.get("widget").replace("IPY_MODEL_", ""));
    const asked = new Map();
    const ask = (request) =>
      new Promise((resolve) => {
        const id = Math.random(); // every view of this widget hears every answer
        asked.set(id, resolve);
        model.send({ id, request });
      });
    function heard({ id, reply }) {
      asked.get(id)?.(reply);
      asked.delete(id);
    }
    model.on("msg:custom", heard);

    const detach = attach(el, model, ask);
    return () => {
      detach();
      model.off("msg:custom", heard);
    };
  },
};
