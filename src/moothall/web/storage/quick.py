"""Plain SQL for the queries that every move makes, which the ORM takes far longer to build than to run.

It reads and writes ordinary models, on either database. Use the ORM everywhere else.
"""

from collections.abc import Callable, Container, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class _Shape(NamedTuple):
    table: str
    fields: Sequence["Field[Any, Any]"]
    names: list[str]
    columns: list[str]
    converters: list[tuple[str, Callable[..., Any], Any]]


@cache
def _shape(model: type[Model]) -> _Shape:
    """The primary key comes first."""
    meta, ops = model._meta, connections[DEFAULT_DB_ALIAS].ops
    fields = meta.concrete_fields
    assert fields[0].primary_key
    converters = [
        (column.target.attname, convert, column)
        for column in (field.get_col(meta.db_table) for field in fields)
        for convert in (*ops.get_db_converters(column), *column.get_db_converters(ops.connection))
    ]
    columns = [ops.quote_name(str(field.column)) for field in fields]
    return _Shape(meta.db_table, fields, [field.attname for field in fields], columns, converters)


def run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    return _run(connections[DEFAULT_DB_ALIAS], sql, values)


def _run(database: Any, sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    given = [database.ops.adapt_datetimefield_value(v) if isinstance(v, datetime) else v for v in values]
    if database.vendor == "sqlite" and database.connection is not None and not database.needs_rollback:
        # Django's cursor costs several times what SQLite takes to answer.
        with database.wrap_database_errors:
            return list(database.connection.execute(sql.replace("%s", "?"), given))
    with database.cursor() as cursor:
        cursor.execute(sql, given)
        return list(cursor.fetchall()) if cursor.description else []


def select(model: type[M], where: str, *values: Any) -> list[M]:
    shape, database, found = _shape(model), connections[DEFAULT_DB_ALIAS], []
    for row in _run(database, f"SELECT {', '.join(shape.columns)} FROM {shape.table} WHERE {where}", values):
        fields = dict(zip(shape.names, row, strict=True))
        for name, convert, column in shape.converters:
            if fields[name] is not None:
                fields[name] = convert(fields[name], column, database)
        # As a copy of a model is made: its constructor would take as long again.
        found.append(made := model.__new__(model))
        vars(made).update(fields, _state=ModelState())
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
    return found


def first(model: type[M], where: str, *values: Any) -> M | None:
    return next(iter(select(model, where, *values)), None)


def _stored(row: Model, but: Container[str] = ()) -> dict[str, Any]:
    """What goes in each column, apart from the primary key."""
    shape, database = _shape(type(row)), connections[DEFAULT_DB_ALIAS]
    return {
        column: field.get_db_prep_save(field.pre_save(row, row._state.adding), database)
        for field, column in zip(shape.fields[1:], shape.columns[1:], strict=True)
        if field.attname not in but
    }


def insert(*rows: Model) -> None:
    """Rows of one model that the database numbers. They are not told their numbers."""
    if rows:
        shape = _shape(type(rows[0]))
        columns, places = ", ".join(shape.columns[1:]), ", ".join(["%s"] * len(shape.columns[1:]))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            sql = f"INSERT INTO {shape.table} ({columns}) VALUES ({places})"
            cursor.executemany(sql, [[*_stored(row).values()] for row in rows])


def save(row: Model, but: Container[str] = ()) -> None:
    """The fields named in `but` are known not to have changed."""
    if row._state.adding:
        row.save(force_insert=True)
        return
    shape, stored = _shape(type(row)), _stored(row, but)
    settings = ", ".join(f"{column} = %s" for column in stored)
    run(f"UPDATE {shape.table} SET {settings} WHERE {shape.columns[0]} = %s", *stored.values(), row.pk)
