PYTHON ?= python3
UV := .tools/bin/uv
# The tests start many servers, and without cached bytecode each start takes several times as long.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-postgres quick lint soak install

# Playing needs none of the test tools, and a house rule that its designer has installed stays.
run: SYNC := --no-dev --inexact
run: install
	.venv/bin/moothall serve $(ARGS)

test: install
	.venv/bin/pytest -n 2 --dist worksteal $(ARGS)

test-postgres: install
	.venv/bin/python -m tests.web.postgres .venv/bin/pytest -n 2 --dist worksteal tests/web $(ARGS)

quick: install
	.venv/bin/pytest -n 2 --dist worksteal -m "not browser and not slow" $(ARGS)

soak: install
	.venv/bin/python -m tools.soak $(ARGS)

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

install: $(UV)
	@$(UV) sync --quiet --locked $(SYNC) --python $(PYTHON)

# uv lives outside .venv, which it would otherwise prune itself from.
$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check "uv>=0.13,<0.14"
