"""Work that every app would repeat, done once a run. None of it holds an app's state; `Program` shares none of it."""

import shutil
from functools import partial

from flask import Flask
from flask_babel import Domain
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Map

import app
from storage import database, migrate


class _Templates(FileSystemBytecodeCache):
    """On disk for the other workers, and in memory for this one."""

    def __init__(self, folder):
        super().__init__(str(folder))
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get(bucket.key)
        if bucket.code is None:
            super().load_bytecode(bucket)
            self._code[bucket.key] = bucket.code


def share_routes_and_templates(patch, folder):
    routes, added = Map(), set()

    class SharingFlask(Flask):
        url_map_class = staticmethod(lambda **_: routes)
        jinja_options = Flask.jinja_options | {"bytecode_cache": _Templates(folder)}

        def add_url_rule(self, rule, endpoint=None, view_func=None, **options):
            key = rule, endpoint or view_func.__name__, *options.get("methods", ())
            if key in added:
                self.view_functions[key[1]] = view_func
            else:
                added.add(key)
                super().add_url_rule(rule, endpoint, view_func, **options)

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
