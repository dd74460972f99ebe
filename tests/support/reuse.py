"""Work that every app would repeat, done once a run. None of it holds an app's state; `Program` shares none of it."""

import shutil
from copy import copy
from functools import partial

from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Rule

from storage import database, migrate


def share_routes(patch):
    """Werkzeug parses each route and compiles two functions for it."""
    compile_rule, compiled = Rule.compile, {}

    def shared(rule):
        key = rule.rule, repr(rule.defaults)
        if key not in compiled:
            compile_rule(rule)
            parsed = {name: getattr(rule, name) for name in ("_parts", "_trace", "_converters", "arguments")}
            compiled[key] = parsed, rule._build.__func__, rule._build_unknown.__func__
        parsed, build, build_unknown = compiled[key]
        vars(rule).update({name: copy(value) for name, value in parsed.items()})
        rule._build, rule._build_unknown = build.__get__(rule), build_unknown.__get__(rule)

    patch.setattr(Rule, "compile", shared)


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
