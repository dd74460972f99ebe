import re

from tests.support.show import ROOT

COMMAND = re.compile(
    r"uv run|panggung (serve|login|token|backup|restore|replay)\b|[Tt]erminal|PowerShell|Ctrl-C"
    r"|--(data|port|demo|share|public-url|behind-proxy|no-browser)\b(?![-:)])"
)


def test_no_page_sends_the_owner_to_a_terminal():
    """The catalogues hold every sentence, in both languages."""
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "translations").glob("*.po")]
    assert [(file.name, found[0]) for file in files for found in COMMAND.finditer(file.read_text("utf-8"))] == []
