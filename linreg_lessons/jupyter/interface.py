"""JupyterLab's menus in the course's language, with the user's own settings left as they are."""

import importlib.util
import json
import shutil
import sys
from pathlib import Path

from .. import files
from ..wording import language, say

LOCALES = {"zh": "zh_CN"}
PLUGIN = "translation-extension"


def language_options() -> list[str]:
    """What JupyterLab's command needs for the set language. If that cannot be had, print why."""
    if (locale := LOCALES.get(language())) is None:
        return []
    if importlib.util.find_spec(f"jupyterlab_language_pack_{locale}") is None:
        pack = f"jupyterlab-language-pack-{locale.replace('_', '-')}"
        note = say(
            "JupyterLab's menus stay in English without its language pack. Get it with: {command}",
            command=f'"{sys.executable}" -m pip install {pack}',
        )
    else:
        try:
            return [f"--LabApp.user_settings_dir={_settings(locale)}"]
        except OSError as error:
            note = say("JupyterLab's language cannot be set: {error}", error=error)
    print(note, flush=True)
    return []


def _settings(locale: str) -> Path:
    """A second folder of settings, which begins as a copy of the user's.

    JupyterLab has no option for its language: its server reads that from the saved settings.
    """
    from jupyter_core.paths import jupyter_config_dir
    from jupyterlab.commands import get_user_settings_dir

    folder = Path(jupyter_config_dir(), "lab", f"linreg-lessons-{language()}").resolve()
    choice = folder / "@jupyterlab" / PLUGIN / "plugin.jupyterlab-settings"
    if not choice.exists():
        if (usual := Path(get_user_settings_dir())).is_dir():
            shutil.copytree(usual, folder, ignore=lambda *_: [PLUGIN], dirs_exist_ok=True)
        choice.parent.mkdir(parents=True, exist_ok=True)
        files.write(choice, json.dumps({"locale": locale}).encode())
    return folder
