# shellcheck shell=bash
# Installs the scripts' tools under the build folder. Sourced from the project's root.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

install_python_tools() {
  local tools="$target/python"
  if ! cmp --silent tests/requirements.txt "$tools/requirements.txt"; then
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement tests/requirements.txt
    cp tests/requirements.txt "$tools/requirements.txt"
  fi
  export PATH="$tools/bin:$PATH"
}
