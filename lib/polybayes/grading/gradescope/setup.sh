#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
umask 022
source=${AUTOGRADER:-/autograder}/source
tools=${GRADER_TOOLS:-/opt/polybayes}

# The image's own Python is too old. It installs uv, and uv brings Python 3.15 to a folder
# that the students' unprivileged user can read.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends python3-venv ca-certificates
/usr/bin/python3 -m venv "$tools/uv"
"$tools/uv/bin/pip" install uv
export UV_PYTHON_INSTALL_DIR=$tools/python UV_NO_CACHE=1
"$tools/uv/bin/uv" venv --clear --python 3.15 "$tools/venv"
"$tools/uv/bin/uv" pip install --compile-bytecode --python "$tools/venv" "$source"/polybayes-*.whl

# If the grader does not work in this image, fail now, before any student meets it.
"$tools/venv/bin/polybayes" grade "$source/assignment" "$source/assignment/solution.py" --user nobody
