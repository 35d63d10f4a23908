"""`porch serve` as a program: what it prints, what it refuses, and how it ends kernels."""

import asyncio
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.classroom import Visitor, hinted_moves
from porch_widget.cli import main
from tests.browser.commands import PORCH, fetch, porch_serve, printed
from tests.browser.hosts import free_port, server, wait_until


def kernels():
    found = []
    for child in psutil.Process().children(recursive=True):
        try:
            if "ipykernel_launcher" in child.cmdline():
                found.append(child)
        except psutil.Error:
            continue
    return found


@pytest.mark.parametrize("command", [[], ["serve"]])
def test_a_port_in_use_is_one_line_of_error(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main([*command, f"--port={port}"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"porch: cannot listen on 127.0.0.1, port {port}: ")


@pytest.mark.parametrize("option", ["--port=0", "--port=65536", "--kernels=0", "--idle=soon"])
def test_a_bad_option_is_refused(option):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", option])


def test_with_host_it_prints_a_qr_code_and_holds_to_its_seats_in_a_rush(tmp_path):
    port = free_port()
    url = f"http://localhost:{port}/"
    options = ["--no-browser", "--host=localhost", f"--port={port}", "--kernels=1"]
    with server([*PORCH, "serve", *options], f"{url}lessons/", tmp_path, PYTHONUTF8="1"):
        assert url in printed(tmp_path)
        assert "▀" in printed(tmp_path)
        with ThreadPoolExecutor() as pool:
            answers = sorted(pool.map(fetch, [url] * 4))
    assert [status for status, _ in answers] == [200, 503, 503, 503]
    assert "Every seat on the porch is taken" in answers[-1][1]


@pytest.mark.slow
def test_a_page_whose_kernel_dies_as_it_starts_tries_again_and_frees_its_seat(tmp_path):
    others = set(kernels())
    with porch_serve(tmp_path, "--kernels=1") as url, ThreadPoolExecutor() as pool:
        page = pool.submit(fetch, url)
        wait_until(lambda: set(kernels()) - others, "a kernel").pop().kill()
        assert 'http-equiv="refresh"' in page.result()[1]
        assert "kernelId" in fetch(url)[1]


@pytest.mark.slow
def test_a_visitor_can_play_but_run_no_code_and_a_vanished_one_is_culled(tmp_path):
    marker = tmp_path / "ran"

    async def visit(url):
        visitor = Visitor(url, 815, hinted_moves(815, 2))
        await visitor.arrive()
        code = f"open({str(marker)!r}, 'w')"
        visitor.send("execute_request", {"code": code, "silent": False})
        await visitor.play()
        await visitor.leave(politely=False)
        return visitor.moves_lost()

    others = set(kernels())
    with porch_serve(tmp_path) as url:
        assert asyncio.run(visit(url)) == 0
        assert not marker.exists()
        wait_until(lambda: set(kernels()) <= others, "the kernel to be culled", seconds=45)


def test_a_lesson_is_in_the_language_of_the_link_or_the_cookie_or_the_browser(tmp_path):
    def language_at(address, **headers):
        page = fetch(address, **{"Accept-Language": "tlh, de;q=0.8, en;q=0.5"}, **headers)[1]
        assert "could not be run" not in page
        return re.search(r'<div lang="(\w+)"><h1', page)[1]

    with porch_serve(tmp_path) as url:
        lesson = f"{url}/lessons/1-rules"
        assert language_at(lesson) == "de"
        assert language_at(lesson, Cookie="porch-language=fr") == "fr"
        assert language_at(f"{lesson}?lang=es", Cookie="porch-language=fr") == "es"
        assert language_at(f"{url}/lessons/11-odds?lang=es") == "en"
        assert json.loads(fetch(f"{url}/porch/catalogues/es.json")[1])["code"] == "es"
