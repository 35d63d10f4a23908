import pytest
from playwright.sync_api import sync_playwright

from .hosts import launch_chromium
from .lab import LAPTOP, Notebook, running_lab


@pytest.fixture(scope="package")
def browser():
    # A missing browser is an error here, never a skip.
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="package")
def open_notebook(browser, lab):
    return Notebook(browser, lab)


@pytest.fixture
def kernel_setup(porch_home, lot_seed):
    """Code that gives a kernel the test's own store and lot."""
    return f"""import os, random
os.environ["PORCH_HOME"] = {str(porch_home)!r}
random.SystemRandom = lambda lot=random.Random({lot_seed!r}): lot
"""


@pytest.fixture
def notebook(open_notebook, kernel_setup):
    """The notebook that tests share, since opening one takes seconds, with an empty store."""
    shared = open_notebook
    shared.run(kernel_setup)
    yield shared
    shared.page.evaluate("window.lag = 0")
    shared.page.mouse.up()
    shared.page.set_viewport_size(LAPTOP)
    shared.page.emulate_media(reduced_motion="null")
    shared.run("if 'table' in dir(): table.close()")
    ours = [error for error in shared.errors if "blob:" in error]
    shared.errors.clear()
    assert not ours


@pytest.fixture
def own_notebook(browser, lab, kernel_setup):
    """A notebook for a test that reloads the page or restarts the kernel."""
    opened = Notebook(browser, lab)
    opened.run(kernel_setup)
    yield opened
    opened.context.close()
