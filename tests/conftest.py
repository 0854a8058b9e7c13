import pytest
from hypothesis import settings

from app.web import create_app
from tests.serving import chromium, serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def post(client):
    """Posts JSON that must be accepted, and gives the reply."""

    def send(route, request):
        reply = client.post(f"/api/{route}", json=request)
        assert reply.status_code == 200, reply.text
        return reply.json

    return send
