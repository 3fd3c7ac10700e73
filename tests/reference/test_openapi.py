"""The OpenAPI document is complete, and its examples run."""

import pytest

from openapi import GUIDE, document_of, example_bodies, operations_of, real_things, validate_json


@pytest.fixture(scope="module")
def document(server):
    return document_of(server)


def test_every_operation_is_described_and_typed(document):
    operations = operations_of(document)
    assert set(operations) == set(GUIDE["operations"]), "reference/guide.toml lists each operation"
    assert len({operation["operationId"] for operation in operations.values()}) == len(operations)
    for name, operation in operations.items():
        assert set(operation["tags"]) <= set(GUIDE["tags"]), name
        assert example_bodies(operation) or "requestBody" not in operation, name
        for status, reply in operation["responses"].items():
            assert status == "204" or all(kind["schema"] for kind in reply["content"].values()), (
                name
            )


@pytest.mark.parametrize("name", GUIDE["operations"])
def test_the_examples_run_and_their_replies_fit_the_schema(server, document, name):
    operation, (method, path) = operations_of(document)[name], name.split()
    experiment = GUIDE["experiments"]["latch" if path.endswith("attractors") else "xor"]
    names, headers = real_things(server, path, operation, experiment)
    values = {"path": names, "query": {}}
    for parameter in operation.get("parameters", []):
        if "example" in parameter:
            values[parameter["in"]][parameter["name"]] = parameter["example"]
    for body in example_bodies(operation) or [None]:
        url = path.format(**values["path"])
        sent = {"content" if isinstance(body, str) else "json": body}
        reply = server.api.request(method, url, params=values["query"], headers=headers, **sent)
        assert reply.is_success, reply.text
        if reply.content:
            kind = reply.headers["content-type"]
            validate_json(document, operation, reply.status_code, kind, reply.text)
