"""Schemathesis makes requests from the API's own description, and sends them to the test's own server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

pytestmark = pytest.mark.slow
EXAMPLES = 12
# Made-up names would seldom get past the first refusal, so these are mixed in.
KNOWN = {
    "game": ["auction", "houses", "knights"],
    "seat": ["red", "blue"],
    "question": ["red-1", "blue-1"],
    "act": ["auction.whisper"],
    "step": [1],
}


@pytest.fixture(scope="module")
def program(live):
    return live.client("Ada")


def tables(program):
    def make(*seats):
        return program.post("tables", json={"game": "auction", "seats": seats}).json()["id"]

    ended = make("me", "me")
    program.post(f"tables/{ended}/manage", json={"action": "end"})
    return [make("me", "me"), make("proxy", "proxy"), make("me", "open"), ended]


def grounded(parts, known):
    return {name: known.get(name, value) for name, value in parts.items()} if type(parts) is dict else parts


def test_no_request_to_the_api_gives_a_fault(live, program):
    schema = schemathesis.openapi.from_dict(program.get("openapi.json").json())
    operations = [each.ok() for each in schema.get_all_operations() if "/stream" not in each.ok().path]
    reached = set()
    for operation in operations:
        cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
        known = st.fixed_dictionaries(
            {"table_id": st.sampled_from(tables(program))},
            optional={name: st.sampled_from(values) for name, values in KNOWN.items()},
        )

        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            derandomize=True,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases, known)
        def attempt(case, known):
            case.path_parameters, case.body = (
                grounded(case.path_parameters, known),
                grounded(case.body, known),
            )
            token = {"Authorization": program.headers["Authorization"]}
            response = case.call(base_url=live.url, headers=token, allow_redirects=False)
            case.validate_response(response, checks=[not_a_server_error])
            assert response.status_code < 400 or response.json()["detail"]
            reached.add((case.operation.label, response.status_code))

        attempt()
    assert "Traceback" not in live.log
    assert len({label for label, status in reached if status not in (400, 401, 404)}) == len(operations)
