"""A language in a notebook, and under `porch serve`."""

import pytest
from playwright.sync_api import expect

from .commands import Visitor, porch_serve


def test_two_tables_differ_and_one_changes_with_its_game_and_note(notebook):
    notebook.run_cell(
        "table, other = Table(11, language='es'), Table(11, language='de'); display(table, other)"
    )
    spanish, german = notebook.player(0), notebook.player(1)
    spanish.sit_down().keys("d").settled().press_button("Pista")
    german.press_button("Menü")
    expect(german.dialog).to_contain_text("Einstellungen")
    spanish.press_button("Menú", "Ajustes").dialog.get_by_role("combobox").select_option("fr")
    expect(spanish.dialog).to_contain_text("Réglages")
    spanish.press_button("Fermer")
    expect(spanish.note).to_contain_text("Posez 6♦ sur 7♠.")
    expect(spanish.facts).to_contain_text("1 coup")
    expect(spanish.root).to_have_attribute("lang", "fr")
    expect(german.press_button("Einstellungen").dialog).to_contain_text("Sprache")
    notebook.run("other.close()")


def test_a_table_follows_jupyterlabs_language(notebook):
    notebook.page.evaluate("document.documentElement.lang = 'zh-CN'")
    try:
        expect(notebook.show("Table(11)").button("提示")).to_be_visible()
    finally:
        notebook.page.evaluate("document.documentElement.lang = 'en'")


@pytest.mark.slow
def test_a_served_page_follows_the_browser_and_then_the_setting(browser, tmp_path):
    with porch_serve(tmp_path) as url, Visitor(browser, locale="fr-CA") as visitor:
        page = visitor.page
        player = visitor.open(f"{url}/?deal=11")
        player.press_button("Menu", "Réglages").dialog.get_by_role("combobox").select_option("es")
        expect(page.locator("[data-tab=today]")).to_have_text("Hoy")
        page.goto(f"{url}/lessons/1-rules")
        expect(page.get_by_role("heading", level=1)).to_contain_text("las reglas")
        expect(page.locator(".porch-table").first).to_have_attribute("lang", "es")
        expect(visitor.open(f"{url}/?lang=de").button("Tipp")).to_be_visible()
        expect(page.locator("[data-tab=today]")).to_have_text("Heute")
