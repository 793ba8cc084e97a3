PYTHON ?= python3
PRESET ?= sample
CORES ?= all
export PATH := $(CURDIR)/.venv/bin:$(PATH)
# Modules are compiled at first use, and not at install, so the result must be kept.
unexport PYTHONDONTWRITEBYTECODE

# The sample runs here. Another preset gets a workspace under runs/, refreshed from this checkout.
WORKSPACE := $(if $(filter sample,$(PRESET)),.,runs/$(PRESET))
# Stages run inside the workspace, so a relative mirror folder is made absolute first.
ifneq ($(wildcard $(ARGSIFT_MIRROR)),)
override ARGSIFT_MIRROR := $(abspath $(ARGSIFT_MIRROR))
export ARGSIFT_MIRROR
endif

.PHONY: install run test test-cluster measure-llm ship constraints

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "argsift needs Python 3.11 or newer: set PYTHON.")'
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --no-compile --constraint constraints.txt --editable '.[dev]'
	touch $@

run: install
ifeq ($(PRESET),cpu)
	.venv/bin/python -m docs.record_scores run --cores $(CORES)
else
ifneq ($(PRESET),sample)
	.venv/bin/argsift init $(WORKSPACE) --preset $(PRESET) --update
endif
	cd $(WORKSPACE) && snakemake --cores $(CORES)
endif
	@echo "Open $(WORKSPACE)/results/report.html and the maps in $(WORKSPACE)/results/maps/"

test: install
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# Needs SLURM and SeaweedFS on the PATH: see docs/cluster.md.
test-cluster: install
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[s3,slurm]'
	bash workflow/with_slurm.sh .venv/bin/pytest tests/pipeline/cluster_recipes.py

# Needs micromamba, curl and the corpora in ARGSIFT_MIRROR: see docs/llm.md.
measure-llm: install
	@test -d "$(ARGSIFT_MIRROR)" || { echo "Set ARGSIFT_MIRROR to a folder with the corpora."; exit 2; }
	bash benchmarks/with_smollm3.sh python -m benchmarks.llm "$(ARGSIFT_MIRROR)" --sample 50

# Trains the default models from their recipe, and puts them in the package: see docs/model-card.md.
ship: install
	.venv/bin/argsift init runs/cpu --preset cpu --update
	cd runs/cpu && snakemake --cores $(CORES) -- results/exports/default
	rm -r src/argsift/models/shipped/*
	cp -R runs/cpu/results/exports/default/* src/argsift/models/shipped
	find src/argsift/models/shipped -name .snakemake_timestamp -delete

# Pins what .venv holds, without local files or the suffix that names a build of PyTorch.
constraints:
	.venv/bin/python -m pip freeze --exclude-editable | grep -v ' @ ' | sed 's/+.*//' > constraints.txt
