"""The course as pip installs it, away from the checkout."""

import os
import subprocess
import sys

import pytest

from tools import chapters

pytestmark = pytest.mark.release


def python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, chapters.ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{chapters.ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_start_gives_a_course_in_which_every_chapter_runs(source, tmp_path):
    library, course = tmp_path / "library", tmp_path / "我的 课程"
    python("-m", "pip", "install", "--no-deps", "--target", library, source(tmp_path))
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(library)}}
    found = python("-c", "import linreg_lessons; print(linreg_lessons.__file__)", **away)
    assert found.startswith(str(library))

    python(library / "bin" / "linreg-lessons", "start", course, "--no-launch", **away)
    notebooks = sorted(course.glob("*.ipynb"))
    assert [path.stem for path in notebooks] == chapters.names()
    assert (course / "solutions" / "03_gradient_descent.ipynb").exists()
    python("-m", "pytest", "-q", "--nbval", *notebooks, **away)
