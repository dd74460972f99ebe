"""Work that every app would repeat, done once a run. None of it holds an app's state; `Program` shares none of it."""

import shutil
from functools import partial

from flask import Flask
from flask_babel import Domain
from jinja2 import BytecodeCache
from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Map

import app
from storage import database, migrate


class _Routes(Map):
    """Every app adds the same ones, and Werkzeug compiles each."""

    def __init__(self):
        super().__init__()
        self._added = set()

    def add(self, rule):
        key = rule.rule, rule.endpoint, frozenset(rule.methods)
        if key not in self._added:
            self._added.add(key)
            super().add(rule)


class _Templates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def share_routes_and_templates(patch):
    routes = _Routes()

    class SharingFlask(Flask):
        url_map_class = staticmethod(lambda **_: routes)
        jinja_options = Flask.jinja_options | {"bytecode_cache": _Templates()}

    patch.setattr(app, "Flask", SharingFlask)


def share_translations(patch):
    read = {}
    patch.setattr(Domain, "get_translations_cache", lambda *_: read)


def share_empty_database(patch, folder):
    migrate.migrate(empty := folder / "empty.db")
    patch.setattr(migrate, "_create", partial(shutil.copyfile, empty))


def share_compiled_sql(patch):
    class ForAnyEngine(LRUCache):
        """A key begins with the engine's own dialect object."""

        def get(self, key, default=None):
            return super().get(key[1:], default)

        def __setitem__(self, key, compiled):
            super().__setitem__(key[1:], compiled)

    options = {"compiled_cache": ForAnyEngine(2000)}
    patch.setattr(database, "create_engine", partial(create_engine, execution_options=options))
