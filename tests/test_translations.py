import ast
import re
from collections import defaultdict
from functools import cache

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from tests.support.show import ROOT

FOLDERS = ("blueprints", "connectors", "games", "services", "templates")
KEYWORDS = DEFAULT_KEYWORDS | {"_l": None, "to_translate": None, "lazy_pgettext": ((1, "c"), 2)}


def calls_in(file, keywords, comment_tags, options):
    """Babel's own reader of Python skips what is inside an f-string on Python 3.11."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            texts = tuple(argument.value if isinstance(argument, ast.Constant) else None for argument in node.args)
            if name in keywords and texts and isinstance(texts[0], str):
                yield node.lineno, name, texts, []


SOURCES = [("**.py", calls_in), ("**.html", "jinja2")]


def singular(id):
    return id if isinstance(id, str) else id[0]


@cache
def used():
    """{(context, English): where}"""
    return {
        (context, singular(id)): f"{folder}/{file}:{line}"
        for folder in FOLDERS
        for file, line, id, _, context in extract_from_dir(
            ROOT / folder, SOURCES, {"**.html": {"silent": "false"}}, KEYWORDS, directory_filter=lambda _: True
        )
    }


@cache
def translated():
    """{(context, English): every Indonesian given for it}"""
    found = defaultdict(set)
    for path in (ROOT / "translations").glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file, locale="id", abort_invalid=True):
                if message.id and singular(message.string):
                    found[message.context, singular(message.id)].add(singular(message.string))
    return dict(found)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[sd]|\{\w+\}", text))


def test_a_string_inside_an_f_string_is_found(tmp_path):
    (tmp_path / "page.py").write_text("""text = f"{start} – {gettext('now')}" """, "utf-8")
    assert [id for _, _, id, _, _ in extract_from_dir(tmp_path, SOURCES, keywords=KEYWORDS)] == ["now"]


def test_every_string_has_its_indonesian():
    missing = [f"{where}: {key[1]}" for key, where in used().items() if key not in translated()]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over():
    assert [key for key in translated() if key not in used()] == []


def test_the_catalogues_agree_with_each_other():
    assert {key: texts for key, texts in translated().items() if len(texts) > 1} == {}


def test_a_translation_keeps_its_placeholders():
    pairs = [(english, text) for (_, english), texts in translated().items() for text in texts]
    assert [text for english, text in pairs if placeholders(text) != placeholders(english)] == []
