
// The browser's end of live.py, which puts this text after player.js: the kernel is the feed.
function attach(el, model, ask) {
  const background = URL.createObjectURL(new Blob([model.get("background")], { type: "image/png" }));
  let telling, untold, dragging;

  // A message costs the page more than a frame does. So Python hears of a drag when it ends, of
  // other moves twice a second, and of everything before the reader can turn to a cell.
  function tell() {
    telling = clearTimeout(telling);
    if (!untold) return;
    untold = false;
    model.set("place", shown.place());
    model.save_changes();
  }

  const host = el.appendChild(document.createElement("div"));
  const shown = player(host, { ...model.get("statement"), place: model.get("place") }, {
    background,
    feed: (places, ahead) => ask({ places, ahead }),
    frames: [model.get("frame")],
    onmove() {
      untold = true;
      if (!dragging) telling ||= setTimeout(tell, 500);
    },
  });
  shown.forget(); // that first frame stays on show, but may be older than this view
  host.addEventListener("focusout", tell);
  host.addEventListener("pointerdown", () => (dragging = true));
  const letGo = () => ((dragging = false), setTimeout(tell)); // after the click that follows

  // JupyterLab would take the arrow keys for itself. It keeps Shift+Enter, Ctrl+S and their kin.
  function shareKeys({ ctrlKey, metaKey, altKey, shiftKey, key }) {
    const labs = ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
    if (labs) tell();
    if (labs) delete host.dataset.lmSuppressShortcuts;
    else host.dataset.lmSuppressShortcuts ??= "true";
  }
  const watching = new AbortController();
  for (const [event, listener] of Object.entries({ keydown: shareKeys, pointerup: letGo, pointercancel: letGo }))
    addEventListener(event, listener, { capture: true, signal: watching.signal });

  const heard = {
    "change:frame": () => shown.hold([model.get("frame")]),
    "change:place": () => shown.moveTo(model.get("place")),
    "msg:custom": ({ forget }) => forget && shown.forget(),
  };
  for (const [event, listener] of Object.entries(heard)) model.on(event, listener);

  return () => {
    tell();
    shown.close();
    for (const [event, listener] of Object.entries(heard)) model.off(event, listener);
    watching.abort();
    URL.revokeObjectURL(background);
  };
}
