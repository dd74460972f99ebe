import pytest


@pytest.fixture
def owner(show):
    client = show.owner()
    client.cookies["language"] = "en"
    return client
