"""The built site, in Chromium, with every other host blocked. Run `make site` first."""

import io
import json
import re

import numpy as np
import published
import pytest
from PIL import Image
from published import PHONE, SITE, visit

from linreg_lessons.drawing.canvas import Canvas
from linreg_lessons.drawing.picture import Explorer, Picture
from tools import chapters
from tools.cells import run

pytestmark = pytest.mark.release
server = published.server

ROOT = chapters.ROOT
DESCENT = "chapters/03_gradient_descent.html"
# From the sources, so that a page that was not built fails its test.
PAGES = [
    *["index.html", "search.html", "licences.html", "slides/index.html", "manual/readme.html"],
    *[f"manual/{file.stem}.html" for file in sorted(ROOT.glob("docs/*.md"))],
    *[f"chapters/{name}.html" for name in chapters.names()],
    *[f"solutions/{file.stem}.html" for file in sorted(ROOT.glob("notebooks/solutions/*.ipynb"))],
]


def rate_explorer(page):
    figure = page.locator("figure.explorer").filter(has_text="learning rate α").last
    return figure, figure.get_by_label("learning rate α"), figure.get_by_role("status")


def alike(*images):
    """Coarsely, since layers have their own density: to an eighth of the range of a colour."""
    a, b = (np.int16(image.convert("RGB").resize((90, 40))) for image in images)
    return np.abs(a - b).max() < 32


def drawn_whole(canvas):
    return Image.open(io.BytesIO(canvas.export("png")))


def test_the_site_is_at_most_80_mb():
    files = [file for file in published.built().rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in files) <= 80e6


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_whole_on_a_phone_and_its_sliders_move(browser, server, path):
    with visit(browser, server, path, **PHONE) as page:
        assert page.evaluate(published.UNRENDERED) == []
        assert page.evaluate(published.BAD_IMAGES) == []
        for figure in page.locator("figure.explorer").all():
            assert published.dead_controls(figure) == []
        assert not page.evaluate(published.TOO_WIDE, PHONE["viewport"]["width"])
    assert published.broken_links(SITE / path) == []


def test_the_detectors_can_fail(browser, server, tmp_path):
    with visit(browser, server, DESCENT, **PHONE) as page:
        figure, _, _ = rate_explorer(page)
        figure.locator(".control").first.evaluate("c => c.replaceWith(c.cloneNode(true))")
        assert published.dead_controls(figure) == ["learning rate α"]
        page.evaluate("document.images[0].alt = ''")
        assert len(page.evaluate(published.BAD_IMAGES)) == 1
        add = "html => document.querySelector('main').insertAdjacentHTML('beforeend', html)"
        page.evaluate(add, "<p>$x$</p><p>\\frac{1}{2}</p><b class='katex-error'>^^</b>")
        assert len(page.evaluate(published.UNRENDERED)) >= 2
        page.evaluate(add, "<details><p style='width:500px'>Wide</p></details>")
        assert page.evaluate(published.TOO_WIDE, PHONE["viewport"]["width"])

    file = tmp_path / "page.html"
    wrong = ["#there", "gone.html", "page.html#there", "/page.html"]
    links = [f'<a id="here" href="{address}"></a>' for address in ["#here", "page.html", *wrong]]
    file.write_text("".join(links), encoding="utf-8")
    assert published.broken_links(file, tmp_path) == wrong


def test_a_request_outside_the_site_is_noticed(browser, server):
    outside = server.replace("/site/", "/outside.png")
    with (
        pytest.raises(AssertionError, match="outside.png"),
        visit(browser, server, DESCENT) as page,
    ):
        page.evaluate("address => fetch(address).catch(() => null)", outside)


@pytest.mark.parametrize("name", chapters.names())
def test_every_named_value_has_a_frame_that_matches_the_live_picture(name):
    from tools.publish import running  # which needs the site extra

    values = [ran.value for ran in run(chapters.code(name))]
    for explorer, outputs in zip(values, running.outputs(name), strict=True):
        if not isinstance(explorer, Explorer):
            if isinstance(explorer, Picture):
                shown = Image.open(SITE / "frames" / outputs[-1]["folder"] / "background.webp")
                assert alike(shown, drawn_whole(Canvas(explorer.scene, explorer.size)))
            continue
        built, sliders = outputs[-1], list(explorer.sliders.values())
        for slider, control in zip(sliders[:2], built["sliders"], strict=True):
            needed = [slider.stops[0], slider.stops[-1], slider.start, *slider.named]
            assert set(map(slider.text, needed)) <= set(control["readouts"]), slider.label
        for slider in sliders[2:]:
            reached = {preset[slider.name] for preset in explorer.presets.values()}
            assert set(slider.named) <= reached | {slider.start}, f"no preset for {slider.label}"

        folder = SITE / "frames" / built["folder"]
        index = json.loads(re.search(r"\{.*\}", (folder / "index.js").read_text("utf-8"))[0])
        shape = [len(built["planes"]), *(len(c["readouts"]) for c in built["sliders"])]
        live = Canvas(explorer.scene, explorer.size)
        wanted = [explorer.settings, *explorer.presets.values()]
        for settings, preset in zip(wanted, built["presets"], strict=True):
            layer, *corner, status = index["frames"][np.ravel_multi_index(preset["place"], shape)]
            assert status == live.update(settings)
            shown = Image.open(folder / "background.webp").convert("RGBA").resize(index["size"])
            shown.alpha_composite(Image.open(folder / f"{layer}.png").convert("RGBA"), corner)
            assert alike(shown, drawn_whole(live)), (built["alt"], preset["name"])


def test_it_works_from_a_folder_by_touch(browser):
    with visit(browser, published.folder(), "index.html", **PHONE) as page:
        page.get_by_role("button", name="Menu").tap()
        page.locator("#contents").get_by_text("3. Gradient descent").tap()
        page.wait_for_url("**/" + DESCENT)
        figure, slider, status = rate_explorer(page)
        start = published.picture(figure)
        assert status.inner_text().startswith("Zigzags")
        slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 15})
        assert published.picture(figure) != start
        assert status.inner_text().startswith("Diverges")
        assert figure.locator(".readout").first.inner_text() == "0.0070"

        question = page.locator(".linreg-quiz").filter(has_text="You list every house twice")
        assert "Right." not in question.inner_text()
        question.get_by_text("It halves.", exact=False).first.tap()
        assert "✓ Right." in question.inner_text()
        hint = page.locator(".linreg-hint").first
        assert "Hint 2" not in hint.inner_text()
        hint.get_by_text("Hint 1").tap()
        assert "Hint 2" in hint.inner_text()


def test_frames_load_as_needed_and_a_drag_outruns_them_safely(browser, server):
    with visit(browser, server, DESCENT) as page:
        layers = "performance.getEntriesByType('resource').filter(r => r.name.endsWith('.png'))"
        assert page.evaluate(layers + ".length") == page.locator("figure.explorer").count()
        figure, slider, status = rate_explorer(page)
        start, box = published.picture(figure), figure.bounding_box()

        late = []
        page.route("**/*.png", lambda route: late.append(route))
        track = slider.bounding_box()
        page.mouse.move(track["x"] + track["width"] - 2, track["y"] + 10)
        page.mouse.down()
        page.mouse.move(track["x"], track["y"] + 10, steps=15)
        page.mouse.up()
        canvas = figure.locator("canvas").bounding_box()
        assert page.screenshot(clip=canvas, type="jpeg") == start  # not blank while it waits
        assert len(late) > 5
        while late:
            late.pop().continue_()  # the oldest request is answered last
        page.unroute("**/*.png")
        dragged = published.picture(figure)
        assert status.inner_text().startswith("Crawls")
        assert figure.bounding_box() == box

        figure.get_by_role("button", name="Reset").click()
        slider.press("Home")
        assert published.picture(figure) == dragged != start


def test_a_chapter_keeps_its_answers_apart_and_offers_its_notebook(browser, server):
    answer = "return 2 / np.linalg.eigvalsh"
    with visit(browser, server, DESCENT) as page:
        assert answer not in page.inner_text("main")
        assert page.locator("p:has(+ figure.explorer)", has_text="worked solution").count() == 1
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        notebook = chapters.NOTEBOOKS / "03_gradient_descent.ipynb"
        assert download.value.path().read_bytes() == notebook.read_bytes()
        page.locator("#answer-3 + p a").click()
        page.wait_for_url("**/solutions/*")
        assert answer in page.inner_text(":target")


def test_search(browser):
    with visit(browser, published.folder(), DESCENT) as page:
        box, results = page.get_by_role("searchbox"), page.locator("#results a")

        def found(query):
            box.fill(query)
            return [link.get_attribute("href") for link in results.all()]

        box.fill("mini-batches")
        box.press("Enter")
        assert results.first.get_attribute("href") == f"{DESCENT}#a-short-look-at-mini-batches"
        assert any(a.startswith("manual/tables") for a in found("header_row"))
        assert any(a.startswith("manual/zh") for a in found("正则化"))
        assert any(a.startswith("solutions/03") for a in found("There are two 2s"))
        spoils = [address.startswith("solutions/") for address in found("soft threshold")]
        assert any(spoils) and spoils == sorted(spoils), "solutions come last"
        assert found("standardize") == found("standardise") != []
        assert found("<b>qzx(") == []
        assert page.inner_text("#count") == "No section matches “<b>qzx(”."

        addresses = page.evaluate("SECTIONS.map(section => section[0])")
        assert all(published.leads_somewhere(a, SITE / "search.html") for a in addresses)
        covered = {address.split("#")[0] for address in addresses}
        assert covered == {p for p in PAGES if p.startswith(("chapters", "solutions", "manual"))}


def test_links_into_the_repository_are_rewritten():
    from tools.publish import markup, pages

    text = (
        "[a](tables.md#Limits) [b](../Makefile) [c](gone.md) "
        "[![badge](https://example.org/b.svg)](https://example.org)"
    )
    places = {"docs/tables.md": "manual/tables.html"}
    assert pages.relink(markup.markdown(text), "docs/x.md", places) == (
        '<p><a href="../manual/tables.html#limits">a</a> b c '
        '<a href="https://example.org">badge</a></p>\n',
        ["gone.md is not in the repository"],
    )


def test_launch_links_appear_only_once_the_repository_is_named(monkeypatch):
    from tools.publish import pages

    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    assert "Binder" not in pages.chapter_pages("03_gradient_descent")[0].actions
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/name")
    actions = pages.chapter_pages("03_gradient_descent")[0].actions
    assert "owner/name" in actions["Binder"] and "03_gradient_descent" in actions["Colab"]


def test_a_missing_tool_is_named_with_its_cure(monkeypatch, tmp_path):
    from tools.publish import __main__ as command

    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="nodejs.org"):
        command.main([])
    monkeypatch.setattr(command, "EXTRA", ["not_installed"])
    with pytest.raises(SystemExit, match=r"not_installed.*pip install.*site"):
        command.main([])
