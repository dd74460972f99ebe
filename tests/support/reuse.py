"""Work that every app would repeat, done once a run. None of it holds an app's state; `Program` shares none of it."""

import shutil
from functools import partial
from typing import ClassVar

from flask import Flask
from flask.templating import DispatchingJinjaLoader
from flask_babel import Domain
from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Map

import app
from storage import database, migrate


class _CompiledOnce(DispatchingJinjaLoader):
    code: ClassVar = {}

    def load(self, environment, name, globals):
        if name not in self.code:
            source, file, _ = self.get_source(environment, name)
            self.code[name] = environment.compile(source, name, file)
        return environment.template_class.from_code(environment, self.code[name], globals)


def share_routes_and_templates(patch):
    routes, added = Map(), set()

    class SharingFlask(Flask):
        url_map_class = staticmethod(lambda **_: routes)

        def add_url_rule(self, rule, endpoint=None, view_func=None, **options):
            key = rule, endpoint or view_func.__name__, *options.get("methods", ())
            if key in added:
                self.view_functions[key[1]] = view_func
            else:
                added.add(key)
                super().add_url_rule(rule, endpoint, view_func, **options)

        def create_global_jinja_loader(self):
            return _CompiledOnce(self)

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
