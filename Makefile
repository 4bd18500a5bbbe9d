# Every target sets up what it needs in .venv, and takes LEXICON= and GAME=.
# Those that run a command pass it any other options in ARGS=.
PYTHON ?= python3
REFERENCE ?= ../shared/reference
OUTPUT := output
BIN := .venv/bin
OLDEST := .venv/oldest
ENABLE := $(or $(wildcard $(REFERENCE)/../lexicons/enable.txt),enable)

# Users' values reach the commands through the environment, so nothing expands or re-quotes them.
override Q := $(value Q)
override RACK := $(value RACK)
override BOARD := $(value BOARD)
export Q RACK BOARD
ifneq ($(value LEXICON),)
export BOARDSPACE_LEXICON := $(value LEXICON)
endif
ifneq ($(value GAME),)
export BOARDSPACE_GAME := $(value GAME)
endif
unexport LEXICON GAME
RUN := BOARDSPACE_MAKE=make $(BIN)/boardspace

# pip would compile the packages' own tests as well, and on one core, which doubles the wait.
define install
$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable $(1) >&2
$(BIN)/python -m compileall -qq -j 0 -x '/tests/' pipeline .venv/lib || true
touch $@
endef

.PHONY: serve count-openings count-replies count-sequences sql solve solve-racks estimate report
.PHONY: results export-results
.PHONY: test test-browser test-slow test-docs test-checked test-oldest lint verify verify-full bench
.SILENT:

count-openings: .venv/.runtime
	$(RUN) count-openings $(ARGS)

count-replies: .venv/.runtime
	$(RUN) count-replies $(ARGS)

count-sequences: .venv/.runtime
	$(RUN) count-sequences $(ARGS)

sql: .venv/.runtime
	$(RUN) sql $(ARGS) -- "$$Q"

solve: .venv/.runtime
	$(RUN) solve $(ARGS) $${BOARD:+--board "$$BOARD"} -- "$$RACK"

solve-racks: .venv/.runtime
	$(RUN) solve-racks $(ARGS)

estimate: .venv/.runtime
	$(RUN) estimate $(ARGS)

report: .venv/.runtime
	$(RUN) report $(ARGS)

serve: .venv/.runtime
	$(RUN) serve $(ARGS)

# The published results are of ENABLE and scrabble, whatever LEXICON= and GAME= say.
PUBLISHED = --lexicon "$(ENABLE)" --game scrabble --output "$(OUTPUT)"
EXPORT = $(BIN)/python -m publish --output "$(OUTPUT)"

results: .venv/.runtime
	$(RUN) count-openings $(PUBLISHED)
	$(RUN) count $(PUBLISHED) --tiles 10 $(ARGS)
	$(RUN) count-sequences $(PUBLISHED) $(ARGS)
	$(RUN) estimate $(PUBLISHED) --effort 10 --seed 0 $(ARGS)
	$(EXPORT)

export-results: .venv/.runtime
	$(EXPORT)

test: .venv/.test
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadgroup -m "not slow"

test-slow: .venv/.test
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile -m slow

# CHROMIUM= and FIREFOX= name the browsers, if they are not on the PATH. None is ever downloaded.
test-browser: .venv/.browser
	$(BIN)/pytest -q browser

test-docs: .venv/.test
	$(BIN)/pytest -q tests/contracts/slow_docs.py

test-checked: .venv/.test
	BOARDSPACE_KERNELS=checked $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadgroup -m kernels

# Between them, these tests reach every library. Their kernels are kept apart from those of .venv.
test-oldest: $(OLDEST)/.ready
	$(OLDEST)/bin/pytest -q -o cache_dir=$(OLDEST)/pytest \
		tests/contracts/test_api.py tests/formats/test_game_files.py tests/ui/test_printing.py tests/ui/test_site_guards.py \
		tests/query/test_all_boards.py::test_a_filter_makes_only_the_rows_that_it_needs \
		tests/runtime/test_cluster.py::test_a_cluster_gives_the_same_results \
		tests/runtime/test_cluster.py::test_a_scheduler_that_dies_as_a_result_is_fetched

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

verify: .venv/.test
	$(BIN)/pytest -q --numprocesses 2 verify --reference "$(REFERENCE)" -m "not slow"

verify-full: verify
	$(BIN)/pytest -q verify --reference "$(REFERENCE)" -m slow
	$(BIN)/python -m verify.intervals $(ARGS)

bench: .venv/.runtime
	BOARDSPACE_LEXICON="$${BOARDSPACE_LEXICON:-$(ENABLE)}" $(BIN)/python -m benchmarks $(ONLY)

.venv/.runtime: pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("boardspace needs Python 3.11 or later. Name one with PYTHON=.")'
	echo "Setting up .venv. This happens once." >&2
	$(PYTHON) -m venv .venv
	$(call install,.)

.venv/.test: .venv/.runtime
	echo "Adding the test tools to .venv." >&2
	$(call install,'.[test]')

.venv/.browser: .venv/.runtime
	echo "Adding the browser drivers to .venv." >&2
	$(call install,'.[browser]')

.venv/.lint: .venv/.test
	$(call install,'.[lint]')

$(OLDEST)/.ready: pyproject.toml .ci/oldest.py
	echo "Installing the lowest stated versions in $(OLDEST)." >&2
	$(PYTHON) -m venv $(OLDEST)
	$(OLDEST)/bin/python .ci/oldest.py > $(OLDEST)/pins.txt
	$(OLDEST)/bin/pip install --quiet --disable-pip-version-check --no-compile \
		--constraint $(OLDEST)/pins.txt --editable '.[cluster]' httpx hypothesis pytest >&2
	touch $@
