import pytest


@pytest.fixture
def owner(show):
    """Reads English, in Jakarta. The scripted clock starts there at 15:00 on 15 January 2027."""
    client = show.owner()
    client.cookies["language"] = "en"
    client.post("/reports/zone", data={"zone": "Asia/Jakarta"}).raise_for_status()
    return client


@pytest.fixture
def read(owner):
    """Opens a page as the address bar would."""

    def read_(path, status=200, **query):
        response = owner.get(f"/reports{path}", params=query or None, headers={"HX-Request": "false"})
        assert response.status_code == status
        return response.text

    return read_
