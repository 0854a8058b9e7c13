import json
from pathlib import Path

import onnx

from tests.model_files import flat, varied

KEEP = """({ database, version, store, index, key, opened, packed }) => new Promise((done) => {
  const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
  const record = { opened, packed: packed.map(([field, name, text]) => [field, name, bytesOf(text)]) };
  const opening = indexedDB.open(database, version);
  opening.onupgradeneeded = () => {
    const models = opening.result.createObjectStore(store);
    models.createIndex(index, index);
    models.put(record, key);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def give(app, files, picker="#model-file"):
    chosen = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    app.page.locator(picker).set_input_files(chosen)
    app.page.wait_for_timeout(100)
    return app.settle()


def test_a_model_opens_from_any_view_and_outlasts_refusals_undo_and_a_reload(visit):
    app = give(visit("view=conv"), {"varied.onnx": varied().file()}, "#file")
    assert (app.view, app.text("model-name")) == ("network", "varied.onnx")
    result = app.press("PageDown").result
    assert "torch.onnx.export" in give(app, {"net.pt": b"PK\x03\x04" + bytes(2000)}).alert
    assert app.click("Close").result == result
    app.click("Built-in network")
    assert app.page.get_by_test_id("model-name").is_hidden()
    assert app.press("Control+z").result == result
    app.click("Input: 0 to 1").page.get_by_text("−1 to 1", exact=True).click()
    scaled = app.settle().result
    assert (scaled != result, app.layout_faults()) == (True, [])
    assert "scaling=signed" in app.link
    assert (app.reload().result, app.notice) == (scaled, "")
    app.page.evaluate("indexedDB.deleteDatabase('tanoji-models')")
    assert "varied.onnx is missing" in app.reload().notice
    assert (give(app, {"varied.onnx": varied().file()}).result, app.notice) == (scaled, "")
    assert "3x32x32" in app.click("More", "Open in Stack").link


def test_a_model_that_a_browser_kept_in_version_1_opens(visit):
    frozen = json.loads((Path(__file__).parents[1] / "kept-model-v1.json").read_text())
    app = visit()
    app.page.evaluate(KEEP, frozen)
    app.paste_link(frozen["link"]).page.get_by_test_id("model-name").wait_for()
    assert (app.settle().text("model-name"), app.result, app.notice) == ("tiny.onnx", frozen["result"], "")


def test_a_model_fits_a_small_projector(visit):
    app = give(visit("view=network&present=1", size=(1024, 768)), {"varied.onnx": varied().file()})
    assert app.press("PageDown").layout_faults() == []


def test_the_data_may_come_later_and_a_forgotten_model_is_sent_again(visit, tmp_path):
    path = tmp_path / "flat.onnx"
    onnx.save(onnx.load_from_string(flat().file()), path, save_as_external_data=True, location="flat.onnx.data")
    app = give(visit("view=network", size=(390, 664)), {path.name: path.read_bytes()})
    assert "flat.onnx.data" in app.alert
    data = (tmp_path / "flat.onnx.data").read_bytes()
    assert "asks for flat.onnx.data" in give(app, {"other.onnx.data": data}).notice
    assert (give(app, {"flat.onnx.data": data}).alert, app.notice) == ("", "")
    forgotten = {"error": {"code": "model_forgotten"}}
    app.page.route("**/api/network", lambda route: route.fulfill(status=422, json=forgotten), times=1)
    with app.page.expect_request("**/api/model"):
        app.press("End")
    assert ("gets the largest" in app.settle().caption, app.alert, app.layout_faults()) == (True, "", [])
