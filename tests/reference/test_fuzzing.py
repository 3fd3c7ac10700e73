"""schemathesis against the real server: no 5xx, and no reply off its schema.

For a longer, unseeded search: FUZZ_EXAMPLES=500 pytest tests/reference/test_fuzzing.py
"""

import copy
import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from awkward import EXPERIMENTS
from openapi import GUIDE, document_of, example_bodies, operations_of, real_things, validate_json
from servers import Server

BY_HAND = int(os.environ.get("FUZZ_EXAMPLES", 0))
SEARCH = settings(
    max_examples=BY_HAND or 10,
    derandomize=not BY_HAND,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
STREAM = "application/x-ndjson"
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def hurried(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzzed"), max_work_seconds=0.3) as server:
        yield server


@pytest.fixture(scope="module")
def whole(hurried):
    return schemathesis.openapi.from_dict(document_of(hurried))


@pytest.fixture(scope="module")
def slim(whole):
    """With a blank for each experiment in a request, so that the other fields are reached."""
    document = copy.deepcopy(whole.raw_schema)
    for schema in document["components"]["schemas"].values():
        if "-Input" in str(schema.get("properties", {}).get("experiment")):
            schema["properties"]["experiment"] = {"const": "blank"}
    return schemathesis.openapi.from_dict(document)


def filled(body, experiment):
    if isinstance(body, list):
        return [filled(item, experiment) for item in body]
    if isinstance(body, dict):
        return {
            k: experiment if k == "experiment" else filled(v, experiment) for k, v in body.items()
        }
    return body


def cases_of(schema, name):
    method, path = name.split()
    operation = schema[f"/api/v1{path}"][method]
    return st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])


def call(case, server, headers=None):
    if case.path.endswith("/traces") and isinstance(case.body, dict):
        # A trace may be endless by design.
        case.body["last"] = 200
    return case.call_and_validate(base_url=server.url, headers=headers, checks=CHECKS, timeout=60)


@pytest.mark.parametrize("name", ["POST /runs", "POST /sessions"])
def test_experiments_drawn_from_the_schema(hurried, whole, name):
    @SEARCH
    @given(cases_of(whole, name))
    def search(case):
        call(case, hurried)

    search()


@pytest.mark.parametrize("name", GUIDE["operations"])
def test_each_operation_with_awkward_experiments_and_real_ids(hurried, slim, name):
    path, operation = name.split()[1], operations_of(slim.raw_schema)[name]
    examples = example_bodies(operation)

    @SEARCH
    @given(
        cases_of(slim, name), EXPERIMENTS, st.sampled_from([None, *examples]), st.integers(0, 70)
    )
    def search(case, experiment, example, step):
        if hurried.api.post("/curves", json={"experiment": experiment, "step": 0}).is_error:
            experiment = GUIDE["experiments"]["xor"]
        names, headers = real_things(hurried, path, operation, experiment)
        if path.startswith("/sessions/"):
            hurried.api.post(f"/sessions/{names['id']}/seek", json={"step": step})
        case.path_parameters.update(names)
        if example and isinstance(example, dict) == (case.media_type == "application/json"):
            case.body = example
        case.body = filled(case.body, experiment)
        reply = call(case, hurried, headers)
        if reply.headers.get("content-type") == [STREAM]:
            validate_json(slim.raw_schema, operation, reply.status_code, STREAM, reply.text)

    search()
