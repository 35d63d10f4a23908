"""A Voila page whose ordinary controls arrive after our own widgets have started.

Until their code has come, whatever Python tells those controls is lost.
"""

from contextlib import contextmanager

# anywidget imports each widget's module from a blob, and then lets go of the blob.
_COUNT_MODULES = """{
  const revoke = URL.revokeObjectURL;
  window.widgetModules = 0;
  URL.revokeObjectURL = (url) => (window.widgetModules++, revoke(url));
}"""
_ROUND_TRIP = "async () => { await jupyterapp.widgetManager.kernel.requestKernelInfo() }"


@contextmanager
def controls_held_back(page):
    """Keep the script that defines buttons and boxes from the page until the block ends."""
    held, holding = [], True

    def hold_controls(route):
        response = route.fetch()
        if holding and b"ButtonModel" in response.body():
            held.append((route, response))
        else:
            route.fulfill(response=response)

    page.add_init_script(_COUNT_MODULES)
    page.route("**/labextensions/**/*.js*", hold_controls)
    yield
    assert held, "no script was held back"
    holding = False
    for route, response in held:
        route.fulfill(response=response)


def wait_for_own_widgets(page, count):
    """Wait until so many anywidgets have started, and the kernel has had its say after them."""
    page.wait_for_function(f"window.widgetModules >= {count}")
    page.evaluate(_ROUND_TRIP)
