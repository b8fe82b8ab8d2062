"""Record a release as a fixture. In a checkout of it: python -m tests.promises.record_release N"""

import inspect
import json
import sys
from pathlib import Path

import linreg_lessons as ll
from linreg_lessons import datasets, exercises, explore
from tools import cells

HERE = Path(__file__).parent


def arguments(function):
    """Each argument as [name, kind, default]. The default is None where there is none."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def results():
    """One of each kind of object that a public function returns."""
    x, y = [0, 1, 2, 4], [1, 3, 2, 5]
    table = ll.read_table(datasets.load("stackloss").path)
    return {
        "Fit": ll.least_squares(x, y),
        "Path": ll.elastic_net_path(x, y, [1], 0.5),
        "PolynomialFit": ll.fit_polynomial(x, y, 2),
        "Scaler": ll.Scaler.fit(x),
        "Objective": ll.squared_loss(x, y),
        "Trace": ll.newton(ll.squared_loss(x, y), [0, 0]),
        "Dataset": datasets.load("stackloss"),
        "Prepared": datasets.prepare(table, table.columns[0]),
        "Picture": explore.four_houses(),
        "Explorer": explore.first_slider(),
        "Verdict": exercises.check("squared_length", lambda v: v @ v),
    }


def surface():
    """Every public name, with its arguments if it is a function, a class or a method."""
    found = {}
    for module in (ll, datasets, exercises, explore):
        for name in module.__all__:
            found[f"{module.__name__}.{name}"] = arguments(getattr(module, name))
    for kind, result in results().items():
        for name in dir(result):
            if not name.startswith("_"):
                member = getattr(result, name)
                found[f"{kind}.{name}"] = arguments(member) if inspect.ismethod(member) else None
    return found


def sliders():
    """The stops of every explorer's sliders: a program may have passed any of them to `set`."""
    pictures = {name: getattr(explore, name) for name in explore.__all__}
    return {
        name: {slider.name: slider.stops for slider in picture().sliders.values()}
        for name, picture in pictures.items()
        if inspect.signature(picture).return_annotation.__name__ == "Explorer"
    }


def notebooks(folder):
    """The code cells of each notebook, and the kind of verdict that each check gave."""
    found = {}
    for path in sorted([*folder.glob("*.ipynb"), *folder.glob("solutions/*.ipynb")]):
        everything = json.loads(path.read_text(encoding="utf-8"))["cells"]
        codes = ["".join(cell["source"]) for cell in everything if cell["cell_type"] == "code"]
        found[path.relative_to(folder).as_posix()] = {"code": codes, "verdicts": verdicts(codes)}
    return found


def verdicts(codes):
    """Run the cells and draw their pictures, as Jupyter would."""
    kinds = []
    for _, _, value in cells.run(codes):
        if type(value).__name__ == "Verdict":
            kinds.append(value.kind)
        elif hasattr(value, "scene"):
            assert value._repr_mimebundle_()[0]["image/png"]
    return kinds


def write(path, entries):
    lines = [json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in entries.items()]
    with open(path, "x", encoding="utf-8") as file:  # a release's record never changes
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    release = HERE / f"release_{int(sys.argv[1])}"
    release.mkdir()
    write(release / "surface.json", surface())
    write(release / "sliders.json", sliders())
    write(release / "notebooks.json", notebooks(HERE.parents[1] / "notebooks"))
