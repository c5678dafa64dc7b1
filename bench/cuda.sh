#!/usr/bin/env bash
# Runs the CUDA tests and benchmarks with the packages already installed; it needs no network.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}

"$python" -c 'import sys, torch; torch.cuda.is_available() or sys.exit("no CUDA device"); print(torch.cuda.get_device_name())'
if ! "$python" -c 'import corrfast' 2>/dev/null; then
    "$python" -m pip install --quiet --no-index --no-deps --no-build-isolation --upgrade --target build/site .
    export PYTHONPATH=$PWD/build/site${PYTHONPATH:+:$PYTHONPATH}
fi
# Only these files import no peer library.
"$python" -m pytest -m cuda tests/gan tests/engine/test_inputs.py tests/forecasting/test_models.py
"$python" -m pytest -m cuda bench/test_generators.py --benchmark-quiet
