#!/usr/bin/env bash
# Run check.py on the oldest and newest CPython, on PyPy and on Pyodide, and exported models on
# MicroPython.
# Needs micromamba and npm, and apt-get if pypy3 is absent. Downloads are kept in .cache/.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/tests/environments
cache=$PWD/.cache
mkdir -p "$cache"

conda_python() {
    [ -d "$cache/$1/bin" ] || micromamba create -q -y -p "$cache/$1" -c conda-forge "$2"
}
conda_python oldest python=3.9
conda_python newest 'python>=3.15'
conda_python micro micropython
command -v pypy3 >/dev/null || { apt-get update -qq && apt-get install -qq -y pypy3; } >/dev/null
npm install --silent --prefix "$cache/pyodide" pyodide@314

# No site-packages, no home and an ASCII locale.
bare() { env -i HOME=/nonexistent LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0 "$1" -S -B "${@:2}"; }

pyz=$cache/purenb.pyz
python3 -m purenb.bundle "$pyz" >/dev/null
for python in "$cache/oldest/bin/python" "$cache/newest/bin/python" "$(command -v pypy3)"; do
    bare "$python" "$here/check.py" "$PWD"
    bare "$python" "$here/check.py" "$pyz"
    (
        cd "$cache"
        bare "$python" "$pyz" evaluate breast-cancer --seed 38 2>&1 | grep -F 0.944
        bare "$python" "$pyz" fit watermelon -o melon.json 2>/dev/null
        bare "$python" "$pyz" explain melon.json 色泽=青绿 2>&1 | grep -F 4/11
    ) >/dev/null
done
node "$here/pyodide.mjs" "$cache/pyodide" "$pyz"
python3 -m tests.environments.on_micropython "$cache/micro/bin/micropython"
