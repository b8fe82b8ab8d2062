"""Chapter 8's own source, run on its default table and on others, and what its text claims."""

import ast
import contextlib
import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal

import linreg_lessons as ll
from linreg_lessons import datasets, explore
from linreg_lessons.drawing import names as ch08_names
from linreg_lessons.drawing.canvas import Canvas
from linreg_lessons.drawing.picture import Picture
from tools.bench import own_data

pytestmark = pytest.mark.filterwarnings("error")


def run(until=None, **settings):
    """Run the code cells, with only the first one changed, and gather what they make."""
    names, pictures, printed = {}, [], io.StringIO()
    cells = [c.source for c in own_data.chapter_with(**settings).cells if c.cell_type == "code"]
    with contextlib.redirect_stdout(printed):
        for cell in cells:
            *body, last = ast.parse(cell).body
            if ast.unparse(last).startswith("explore."):
                exec(compile(ast.Module(body, []), "cell", "exec"), names)
                pictures.append(eval(ast.unparse(last), names))
            else:
                exec(cell, names)
            if until in names:
                break
    return SimpleNamespace(**names, pictures=pictures, printed=printed.getvalue())


def run_on(table, folder, target="y", **settings):
    table.to_csv(folder / "table.csv", index=False)
    return run(FILE=str(folder / "table.csv"), TARGET=target, LEAVE_OUT=[], **settings)


def texts(picture):
    """Draw a picture, which warns of any missing glyph, and give its texts."""
    canvas = Canvas(picture.scene, picture.size, density=0.3)
    canvas.export("png")
    return {text.get_text(): text for text in canvas.figure.findobj(Text) if text.get_visible()}


def simulated(m, names="abc"):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, len(names))).round(3)
    table = pd.DataFrame(X, columns=list(names), index=range(2, m + 2))
    return table.assign(y=(X[:, :3].sum(axis=1) + rng.normal(size=m)).round(3))


# The default table


@pytest.fixture(scope="module")
def roxbury():
    return run()


def test_what_the_text_says_of_the_table_and_the_scores(roxbury):
    r = roxbury
    assert (len(r.data.y), r.m, r.n) == (5802, 4642, 13)
    assert "yr_built: 0 is far from the rest (1798 to 2011). Kept: check it. Row 1494." in r.printed
    assert np.mean((r.y > 250) & (r.y < 550)) > 0.85
    best = [errors.min() for _, errors in r.curves.values()]
    assert max(best) < min(1.01 * min(best), r.baseline / 2)
    assert (r.winner, round(min(best), 1)) == ("elastic net", 42.7)
    assert np.diff(sorted(best)).min() > 1e-5, "rounding error must not choose the winner"
    assert r.low < min(best) < r.high
    assert round(r.baseline, 1) == 96.5
    assert r.test.y.std() > 1.1 * r.y.std()
    assert (round(r.rmse(r.misses)), round(r.rmse(r.y.mean() - r.test.y))) == (45, 109)
    assert r.printed.endswith("same predictions: True\n")


def test_cross_validation_and_units_agree_with_scikit_learn(roxbury):
    from sklearn.model_selection import cross_val_predict

    r = roxbury
    assert_allclose(r.predicted, cross_val_predict(r.pipeline, r.X, r.y, cv=r.folds), atol=1e-4)
    assert_allclose(r.per_unit[0], r.pipeline[-1].coef_ / r.pipeline[1].scale_, rtol=1e-4)
    per_unit = dict(zip(r.train.names, r.per_unit[0], strict=True))
    assert per_unit["living_area"] == pytest.approx(0.050, abs=0.003)
    assert (round(per_unit["remodel = Recent"]), per_unit["bedrooms"]) == (24, 0)


def test_what_the_text_says_of_the_residuals(roxbury, look):
    r, explorer = roxbury, roxbury.pictures[2]
    residuals = r.predicted - r.y
    lots, areas, floors = (
        look(explorer, feature=number).drawn["means"].get_ydata() for number in (1, 4, 5)
    )
    assert round(lots[0]) == 15
    assert max(areas[0], areas[-1]) < -5 < 5 < areas[2]
    assert floors[1] == pytest.approx(residuals[r.X[:, 4] == 1.5].mean())
    assert round(floors[1]) == 20
    assert "where it is 1.5: there the predictions are 20.4 too high" in (
        look(explorer, feature=5).status
    )
    assert residuals[r.predicted > 500].std() > 1.5 * residuals[r.predicted < 350].std()


def test_what_the_text_says_of_the_bootstrap(roxbury):
    r, rng = roxbury, np.random.default_rng(0)
    (bad,) = np.flatnonzero(r.train.rows == 1494)
    drew_it = np.array([bad in rng.integers(r.m, size=r.m) for _ in r.draws])
    assert r.chance == pytest.approx(1 - 1 / np.e, abs=0.045)  # three standard errors
    assert r.draws[~drew_it, 1].mean() > 3 * r.draws[drew_it, 1].mean()
    widths = np.ptp(np.percentile(r.draws, [2.5, 97.5], axis=0), axis=0)
    assert set(np.argsort(widths)[-2:]) == set(np.argsort(r.model.coef)[-2:]) == {2, 3}
    assert np.corrcoef(r.draws[:, 2], r.draws[:, 3])[0, 1] < -0.5
    assert (r.draws[:, r.train.names.index("fireplace")] > 0).all()


def test_the_tax_leaks_and_is_pointed_out():
    r = run(until="winner", LEAVE_OUT=[])
    assert "tax: follows the target almost exactly" in r.printed
    assert 0.015 < r.errors.min() < 0.025


def test_floors_do_better_as_categories(roxbury):
    r = run(until="winner", CATEGORIES=["floors"])
    assert r.errors.min() < 0.98 * roxbury.errors.min()
    assert "floors: categories, as you asked. Each category is compared with '2'." in r.printed


def test_numbers_of_any_size_are_printed_short(roxbury):
    printed = [roxbury.rounded(number, 3) for number in (134703.8, 0.007921, 1.964e-14, -0.0)]
    assert printed == ["135000", "0.00792", "1.96e-14", "0"]


# Other tables


def test_the_comparison_does_not_depend_on_the_targets_units(tmp_path):
    table = simulated(20)
    plain = run_on(table, tmp_path, until="winner")
    large = run_on(table.assign(y=1e6 * table["y"]), tmp_path, until="winner")
    for name, (_, errors) in plain.curves.items():
        assert_allclose(large.curves[name][1], 1e6 * errors, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "settings", "features", "share"),
    [
        ("auto", dict(TARGET="MPG", LEAVE_OUT=[], CATEGORIES=["origin"]), 8, 0.5),
        ("wage", dict(TARGET="wage", LEAVE_OUT=[]), 16, 0.85),
        ("hprice1", dict(TARGET="Price", LEAVE_OUT=["assess"]), 4, 0.8),
    ],
)
def test_real_tables_with_only_the_first_cell_changed(name, settings, features, share):
    source = datasets.load(name)
    r = run(FILE=str(source.path), **settings)
    assert (r.m + len(r.test.y), r.n) == (len(source), features)
    assert r.errors.min() < share * r.baseline
    assert r.printed.endswith("same predictions: True\n")
    assert [isinstance(picture, Picture) for picture in r.pictures] == [True] * 4


def test_the_benchmarks_table_with_gaps_an_id_and_a_date(tmp_path):
    own_data.write_table(tmp_path / "large.csv", 200)
    r = run(FILE=str(tmp_path / "large.csv"), TARGET="price", LEAVE_OUT=[])
    assert r.table.shape == (200, 30)
    assert "id: left out" in r.printed
    assert "date: left out" in r.printed
    assert np.isnan(r.X).any()
    assert r.printed.endswith("same predictions: True\n")


def test_ten_rows_with_a_constant_a_copy_and_a_nearly_empty_column(tmp_path):
    table = simulated(10).assign(same=7, copy=lambda t: t["a"], rare=[1, 2] + [None] * 8)
    r = run_on(table, tmp_path)
    assert (r.m, r.train.names) == (8, ["a", "b", "c", "copy", "rare"])
    assert "nan" not in r.printed
    assert r.printed.endswith("same predictions: True\n")


@pytest.mark.parametrize(("lam", "rho"), [(0, 0), (30, 0), (30, 0.5), (30, 1)])
def test_each_possible_winner_is_translated_for_scikit_learn(lam, rho, capsys):
    table = simulated(30).to_numpy()
    X, y = ll.Scaler.fit(table[:, :3]).transform(table[:, :3]), table[:, 3]
    ours = ll.elastic_net(X, y, lam, rho).predict(X)
    names = dict(np=np, X=X, y=y, m=30, lam=lam, rho=rho, test=SimpleNamespace(X=X, y=y))
    names |= dict(test_predicted=ours, misses=ours - y, rmse=np.std, rounded=str)
    exec([c.source for c in own_data.chapter_with().cells if c.cell_type == "code"][-1], names)
    assert_allclose(names["theirs"], ours, atol=1e-6)


# Names in figures


def pictures_of(names, target):
    data = datasets.prepare(simulated(20, names).rename(columns={"y": target}), target)
    return [
        explore.table_at_a_glance(data),
        explore.bootstrap_ranges(data, data.X),
        explore.residuals_by_feature(data, data.X[:, 0]),
    ]


def test_names_are_drawn_as_typed(look):
    names = ["$a_b$", "<b>x</b>", r"$\oops{$"]
    glance, ranges, explorer = pictures_of(names, "$y$")
    for drawn in (texts(glance), texts(ranges)):
        assert not any(drawn[name].get_parse_math() for name in names)
    assert not texts(explorer)["predicted $y$"].get_parse_math()
    explorer.set(feature=2)._repr_mimebundle_()
    assert "Feature 2, “&lt;b&gt;x&lt;/b&gt;”." in explorer._view.front.value


@pytest.mark.parametrize("fonts", ["all", "matplotlib's own"])
def test_chinese_names_are_drawn_or_numbered_but_never_boxes(fonts, monkeypatch):
    if fonts != "all":
        own = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
        monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(ch08_names, "_font_for", ch08_names._font_for.__wrapped__)
    if fonts == "all" and not any("CJK" in f.name for f in font_manager.fontManager.ttflist):
        pytest.skip("no CJK font is installed")
    glance, _, explorer = pictures_of(["面积", "b", "c"], "价格")
    assert texts(glance).keys() >= ({"面积", "价格"} if fonts == "all" else {"feature 1", "target"})
    explorer._repr_mimebundle_()  # its still has the status as a caption, drawn by matplotlib
    assert "Feature 1, “面积”." in explorer._view.front.value


# prepare


def test_bad_cells_are_reported_by_column_and_row_and_only_a_missing_target_drops_a_row(tmp_path):
    table = simulated(14).astype(object)
    table.loc[3, "a"], table.loc[5, "a"], table.loc[9, "b"] = None, "n.d.", None
    table.loc[7, "y"], table.loc[8, "y"] = None, "soon"
    table.to_csv(tmp_path / "table.csv", index=False)
    data = datasets.prepare(ll.read_table(tmp_path / "table.csv"), " Y")
    assert data.rows.tolist() == [row for row in range(2, 16) if row not in (7, 8)]
    assert [(data.rows[i], j) for i, j in np.argwhere(np.isnan(data.X))] == [(3, 0), (5, 0), (9, 1)]
    assert data.report().split("Notes:\n")[1].splitlines() == [
        "  - y: 1 blank, so DROPPED for want of a target. Row 7.",
        "  - y: 1 not a number, so DROPPED for want of a target. Row 8 ('soon').",
        "  - a: 1 blank, to be filled in. Row 3.",
        "  - a: 1 not a number, to be filled in. Row 5 ('n.d.').",
        "  - b: 1 blank, to be filled in. Row 9.",
    ]


def test_a_long_list_of_rows_is_counted_and_can_be_had_in_full():
    table = simulated(30)
    table.loc[:13, "a"] = np.nan
    data = datasets.prepare(table, "y")
    assert "10, 11, and 2 more." in data.report()
    assert "10, 11, 12, 13." in data.report(most_rows=99)


def test_text_becomes_dummies_and_ids_dates_and_constants_are_left_out():
    table = simulated(12, "a").assign(
        colour=["red"] * 5 + ["blue"] * 3 + [None] * 2 + ["teal", "pink"],
        id=list("abcdefghijkl"),
        day=pd.date_range("2020-01-01", periods=12),
        town="Leeds",
        empty=np.nan,
        number=range(12),
    )
    before = table.copy()
    data = datasets.prepare(table, "y")
    assert data.names == ["a", "colour = blue", "colour = (blank)", "colour = (other)", "number"]
    assert_array_equal(data.X[:, 1:4] @ [1, 2, 3], [0] * 5 + [1] * 3 + [2] * 2 + [3] * 2)
    assert all(f"{name}: left out" in data.report() for name in ("id", "day", "town", "empty"))
    assert "colour: 2 blank, treated as a category. Rows 10, 11." in data.report()
    assert "number: counts up by 1" in data.report()
    assert table.equals(before)


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (
            ["Gas"] * 12 + ["oil"] * 7 + ["gas"],
            "'gas' is not counted as 'Gas'. Is it a typing slip? Row 21.",
        ),
        (["gas"] * 12 + ["oil"] * 7 + ["peat"], "(other) stands for 'peat'."),
        (["gas"] * 12 + ["oil"] * 7 + [None], "1 blank, counted under (other). Row 21."),
        ([2.0, 4.0, 2.0, "5+"] * 5, "'5+' is in 5 rows. Unless it means unknown"),
        ([None] + [f"P{i}" for i in range(19)], "such as 'P0', and none repeats."),
        ([*range(9), *range(10, 20), "total"], "counts up by 1"),
    ],
)
def test_a_doubtful_column_gets_a_true_note(cells, note):
    assert note in datasets.prepare(simulated(20, "a").assign(b=cells), "y").report()


@pytest.mark.parametrize(
    ("form", "has_units"),
    [("{} m²", True), ("1,{}00cc", True), ("{}.5 m2", True), ("P{}", False), ("{}.05.2024", False)],
)
@pytest.mark.parametrize("different", [3, 39])
def test_numbers_with_units_are_told_from_ids_and_dates(form, has_units, different):
    table = simulated(40, "a").assign(b=[form.format(i % different) for i in range(40)])
    assert ("remove the units" in datasets.prepare(table, "y").report()) == has_units


def test_a_row_of_totals_is_pointed_out_and_is_not_taken_for_a_leak():
    table = simulated(40) + 10
    table.loc[42] = table.sum()
    assert table.corr().loc["a", "y"] > 0.99
    report = datasets.prepare(table, "y").report()
    assert "Kept: check it. Row 42." in report
    assert "follows the target" not in report


def test_a_column_with_many_categories_is_kept_on_request():
    table = simulated(90).assign(town=[f"town {i % 30}" for i in range(90)])
    assert len(datasets.prepare(table, "y").names) == 3
    assert len(datasets.prepare(table, "y", categories="TOWN").names) == 3 + 11 + 1


def test_the_split_shares_out_every_row_with_its_own_values():
    table = simulated(50)
    train, test = datasets.prepare(table, "y").split()
    assert (len(test.y), sorted([*train.rows, *test.rows])) == (10, list(table.index))
    assert_array_equal(np.c_[test.X, test.y], table.loc[test.rows])


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        (simulated(9), ["y"], "a number in 9 row.*at least 10"),
        (simulated(12).assign(y=list("no" * 6)), ["y"], "holds text, such as 'n'.*classification"),
        (simulated(12).assign(y=3), ["y"], "is 3 in every row"),
        (simulated(12).assign(y=np.nan), ["y"], "a number in 0 row"),
        (simulated(12, ["price", "b"]), ["prise"], "Did you mean 'price'.*price, b, y"),
        (simulated(12, ["Ab", "aB"]), ["ab"], "could be 'Ab' or 'aB'"),
        (simulated(12), ["y", ["tax"]], "no column 'tax'.*in leave_out. Take it off"),
        (simulated(12), ["total_value"], "in target. Name the column to predict"),
        (simulated(12, ["price", "b"]), ["PRISE"], "Did you mean 'price'"),
        (simulated(12), ["y", ["Y"]], "'y' is the target"),
        (simulated(12, "a").assign(a=1), ["y"], "No column is left.*\na: left out"),
        (np.ones((12, 2)), ["y"], "must be a pandas DataFrame"),
    ],
)
def test_a_table_that_cannot_be_analysed_gets_a_clear_message(table, arguments, message):
    with pytest.raises(ValueError, match=message):
        datasets.prepare(table, *arguments)


def test_a_split_that_leaves_nothing_to_learn_is_refused():
    table = simulated(12)
    with pytest.raises(ValueError, match="gives 0 of the 12 rows"):
        datasets.prepare(table, "y").split(0.01)
    _, test = datasets.prepare(table, "y").split()
    with pytest.raises(ValueError, match="nothing to learn"):
        datasets.prepare(table.assign(y=table.index == test.rows[0]), "y").split()
