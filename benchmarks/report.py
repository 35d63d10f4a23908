"""The report in a browser, beside the same in native Python: `python -m benchmarks.report`.

The students are simulated. Each has played every deal twice and tried three puzzles. Times run from
the paste, with Python already started, and the browser's CPU time is that of all its processes.
"""

import argparse
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from porch_widget.classroom.handin_line import write_line
from porch_widget.hosting.classroom.report_page import gather, report
from porch_widget.hosting.site.folder import write_site
from porch_widget.solver.steps import run_to_end
from tests.browser.classroom.people import Teacher
from tests.browser.hosts import launch_chromium
from tests.classroom.pupils import assignment, whole_class
from tests.site_folder import file_server


def cpu_of_children() -> float:
    return sum(sum(one.cpu_times()[:2]) for one in psutil.Process().children(recursive=True))


def in_browser(chat: str) -> tuple[float, float, float]:
    """Seconds until the rows, until the whole, and of CPU."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder))
        with file_server(folder) as url, Teacher(launch_chromium(playwright)) as teacher:
            page = teacher.page
            page.goto(f"{url}/class/#report")
            page.wait_for_selector("#deals-themes option", state="attached")
            began, cpu = time.perf_counter(), cpu_of_children()
            page.get_by_label("Paste the chat").fill(chat)
            page.wait_for_selector("#students tr")
            rows = time.perf_counter() - began
            page.wait_for_selector("#report[aria-busy=false]")
            return rows, time.perf_counter() - began, cpu_of_children() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--deals", default="14", help="their numbers, with commas between")
    arguments = parser.parse_args()
    set_work = assignment(f"{arguments.deals},dig-deep-1,right-king-2,empty-column-1")
    lines = list(map(write_line, whole_class(set_work, arguments.students)))
    began = time.process_time()
    gather("\n".join(lines), [], {"students": [], "removed": []})
    found = run_to_end(report("", lambda _: None))
    native = time.process_time() - began
    rows, whole, cpu = in_browser("\n".join(lines))
    print(found["report"]["summary"], f"The longest line has {max(map(len, lines)):,} characters.")
    print(f"browser: rows in {rows:.1f} s, the whole in {whole:.1f} s, {cpu:.1f} s of CPU")
    print(f"native:  {native:.1f} s of CPU")


if __name__ == "__main__":
    main()
