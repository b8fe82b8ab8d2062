"""What the course adds to a Jupyter server in whose environment it is installed.

`server.json` switches on the hook below. `labextension/` gives a still its alt text.
`widget.py` is for the kernel: explorers and problems are shown through it.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The metadata of an output that holds a widget, and beside it a still or HTML to save in its place.
FALLBACK = {"linreg_lessons_fallback": True}


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Take the widget out of each marked output: without its kernel, it would show an error."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if FALLBACK.items() <= output.get("metadata", {}).items():
                output["data"].pop(WIDGET_VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
