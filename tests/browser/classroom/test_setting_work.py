"""The teacher's form for setting work, used faster than Python answers it."""

from playwright.sync_api import expect

from tests.site_folder import built_site, file_server

from .people import PATIENCE_MS, Teacher

_NOTE_EACH_DRAWING = """(box) => {
  window.drawn = [];
  const list = document.querySelector("#plan-tasks");
  const note = () => window.drawn.push([list.children.length, box.checked]);
  new MutationObserver(note).observe(list, { childList: true });
}"""


def test_a_lesson_ticked_while_python_loads_stays_ticked(browser, tmp_path_factory):
    with file_server(built_site(tmp_path_factory)) as url, Teacher(browser) as teacher:
        held = []
        teacher.context.route("**/*.wasm", lambda route: held.append(route))
        teacher.page.goto(f"{url}/class/")
        lesson = teacher.page.locator("[value='lesson:1-rules']")
        lesson.evaluate(_NOTE_EACH_DRAWING)
        teacher.add("deals", "217")
        lesson.check()
        for route in held:
            route.continue_()
        teacher.context.unroute_all()
        expect(teacher.page.locator("#plan-tasks li")).to_have_count(2, timeout=PATIENCE_MS)
        assert teacher.page.evaluate("window.drawn") == [[1, True], [2, True]]
