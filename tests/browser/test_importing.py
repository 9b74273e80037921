"""A folder of mixed files, from the import page to an offer at a list price."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import fill, look, press, sign_in
from tests.procurement.building import small_rfp

FIXTURES = Path(__file__).parent.parent / "formats/fixtures"


def test_a_mixed_folder_is_sorted_reviewed_and_used(page, finish_jobs, tmp_path):
    folder = tmp_path / "from the vendor"
    folder.mkdir()
    for name in ("prices-azure.json", "rates.csv", "vllm-detailed.json"):
        shutil.copy(FIXTURES / name, folder)
    (folder / "notes.txt").write_text("Regards")
    rfp = small_rfp()
    sign_in(page, "procurement")
    page.goto(f"{rfp.get_absolute_url()}imports/")
    look(page, "imports")
    page.get_by_label("Or a folder").set_input_files(folder)
    press(page, "Read")
    expect(page.get_by_role("progressbar")).to_be_visible()
    finish_jobs()
    expect(page.get_by_role("heading", name="What was found")).to_be_visible()
    look(page, "imports-found")
    for name, answers in (
        ("vllm-detailed.json", {"hardware": "b200", "accelerator_count": "8", "sent_by": "Acme"}),
        ("rates.csv", {}),
        ("prices-azure.json", {"as_of": "2026-11-01"}),
    ):
        press(page, f"Review from the vendor/{name}")
        look(page, f"imports-{name}")
        fill(page, answers)
        page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Cloud list prices")).to_be_visible()
    look(page, "prices")
    press(page, "Add offer: Standard_ND96isr_H200_v5 in brazilsouth")
    expect(page.get_by_text("is saved")).to_be_visible()
    for name, url in (("rates", "/catalog/rates/"), ("rfp-rates", f"{rfp.get_absolute_url()}rates/")):
        page.goto(url)
        expect(page.get_by_role("table")).to_contain_text("European Central Bank")
        look(page, name)


def test_a_dropped_file_is_sent_at_once(page, finish_jobs):
    rfp = small_rfp()
    sign_in(page, "procurement")
    page.goto(f"{rfp.get_absolute_url()}imports/")
    dropped = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'rates.csv')); return t; }",
        (FIXTURES / "rates.csv").read_text(),
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("progressbar")).to_be_visible()
    finish_jobs()
    expect(page.get_by_role("heading", name="What was read")).to_be_visible()


def test_a_dropped_folder_keeps_its_paths(page, finish_jobs, tmp_path):
    result = json.loads((FIXTURES / "vllm-detailed.json").read_bytes())
    for load in (1, 4):
        (step := tmp_path / f"sweep/c{load}").mkdir(parents=True)
        (step / "result.json").write_text(json.dumps(result | {"max_concurrency": load}))
    (tmp_path / "sweep/.hidden.json").write_text('{"')
    rfp = small_rfp()
    sign_in(page, "procurement")
    page.goto(f"{rfp.get_absolute_url()}imports/")
    # A page's script cannot put a folder in a drag, so the browser is asked to.
    box, browser = page.locator(".drop h2").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "sweep")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"], "y": box["y"], "data": data})
    expect(page.get_by_role("progressbar")).to_be_visible()
    finish_jobs()
    expect(page.get_by_role("heading", name="What was read")).to_be_visible()
    item = rfp.import_items.get()
    assert (item.name, sorted(item.hashes)) == ("sweep", ["sweep/c1/result.json", "sweep/c4/result.json"])
