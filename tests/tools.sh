# shellcheck shell=bash
# Installs the scripts' tools when their pins change. Sourced from the project's root.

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

# Node finds a script's imports only in a node_modules above it, so these stay in the root.
install_node_tools() {
  if ! cmp --silent package-lock.json node_modules/.installed-lock.json; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel error
    cp package-lock.json node_modules/.installed-lock.json
  fi
  export PATH="$PWD/node_modules/.bin:$PATH"
}

install_debian_packages() {
  local as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet --quiet
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --quiet --quiet --yes --no-install-recommends "$@" >/dev/null
}

install_chromium() {
  if [ -z "${GROUNDED_CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
    install_debian_packages chromium fonts-dejavu-core
  fi
}

# Only their programs are used. Each test starts its own, on a free loopback port.
install_services() {
  local missing=() places=("$PATH" /usr/sbin /usr/lib/postgresql/*/bin) pair
  for pair in initdb:postgresql nats-server:nats-server nginx:nginx openssl:openssl kill:procps \
    faketime:faketime; do
    PATH=$(IFS=:; echo "${places[*]}") type -P "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [ ${#missing[@]} -eq 0 ] || install_debian_packages "${missing[@]}"
}
