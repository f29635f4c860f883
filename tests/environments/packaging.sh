#!/usr/bin/env bash
# Build both distributions, check what they hold, and run the main job from each kind of install.
# Its argument is a Python that has `build`.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1" -m build --outdir "$scratch" . >"$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
wheel=$(echo "$scratch"/*.whl)
"$1" -c 'import sys, zipfile; print(*zipfile.ZipFile(sys.argv[1]).namelist(), sep="\n")' "$wheel" |
    grep -v '\.dist-info/' | sort | diff - <(git ls-files purenb | sort)
tar -tzf "$scratch"/*.tar.gz | cut -d/ -f2- | grep -vx PKG-INFO | sort |
    diff - <(git -c core.quotePath=false ls-files | sort)

cd "$scratch"
for source in "$wheel" "git+file://$root"; do
    python3 -m venv --clear env
    env/bin/pip install --quiet "$source"
    env/bin/purenb evaluate breast-cancer --seed 38 2>&1 | grep -F 0.944 >/dev/null
    echo "ok: installed from ${source##*/}"
done
