#!/usr/bin/env bash
# Tests the Python package, and runs the manual's examples from its wheel. tests/run calls it.
set -euo pipefail
cd "$(dirname "$0")/.."
. tests/tools.sh
install_python_tools
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A clean environment outside the checkout has only the wheel and what that asks for.
(cd python && maturin build --quiet --profile dev --strip=false --compression-method stored --out "$scratch")
python -m venv --without-pip "$scratch/clean"
pip --python "$scratch/clean/bin/python" install --quiet --disable-pip-version-check \
  --constraint tests/requirements.txt "$scratch"/*.whl

export GROUNDED_BIN="$scratch/clean/bin/grounded-decision" GROUNDED_EXAMPLES_PYTHON="$scratch/clean/bin/python"
PYTHONPATH="$PWD/python" pytest --quiet -p no:cacheprovider python/tests
