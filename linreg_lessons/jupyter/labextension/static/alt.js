// JupyterLab ignores the "alt" in a PNG output's metadata. This extension puts it on the image.
// JupyterLab calls `init` with the packages that it shares, and then `get` for the plugin.
(() => {
  let shared;

  async function plugin() {
    const [library] = Object.values(shared["@jupyterlab/rendermime"]);
    const { IRenderMimeRegistry, RenderedImage } = (await library.get())();

    class DescribedImage extends RenderedImage {
      async render(model) {
        await super.render(model);
        const alt = model.metadata[this.mimeType]?.alt;
        if (alt) this.node.querySelector("img").alt = alt;
      }
    }

    const createRenderer = (options) => new DescribedImage(options);
    return {
      id: "linreg-lessons:alt",
      autoStart: true,
      requires: [IRenderMimeRegistry],
      activate(_app, registry) {
        const factory = { safe: true, mimeTypes: ["image/png"], createRenderer };
        registry.addFactory(factory, registry.getRank("image/png"));
      },
    };
  }

  (globalThis._JUPYTERLAB ??= {})["linreg-lessons"] = {
    init: (packages) => void (shared = packages),
    get: () => plugin().then((made) => () => made),
  };
})();
