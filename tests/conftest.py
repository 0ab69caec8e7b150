"""Fixtures for the tests that start a real server. Each test folder has its own for the rest."""

import pytest

from tests.stacks import Library, postgres, redis


@pytest.fixture
def embedded(tmp_path):
    """An empty library on SQLite and the filesystem broker."""
    with Library(tmp_path) as library:
        yield library


@pytest.fixture(params=["embedded", "postgres-redis"])
def library(request, tmp_path):
    """An empty library on each stack."""
    if request.param == "embedded":
        yield request.getfixturevalue("embedded")
        return
    with (
        postgres() as database_url,
        redis(tmp_path) as redis_url,
        Library(tmp_path, DATABASE_URL=database_url, REDIS_URL=redis_url) as library,
    ):
        yield library
