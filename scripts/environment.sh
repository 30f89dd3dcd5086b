# Sourced by the other scripts: sets $root and $bin, and defines `ensure`.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/.venv/bin
oldest=$(sed -n 's/^python_requires = >=\([0-9.]*\).*/\1/p' "$root/setup.cfg")

new_enough() {
  "$1" -c "import sys; sys.exit(sys.version_info < (${oldest/./, }))" >/dev/null 2>&1
}

# Print $PYTHON or else the first Python that will do. A Mac's python3 is too old, and a newer
# one often stands beside it under a longer name.
find_python() {
  local name names=(python3 python $(compgen -c python3. | grep -E '^python3\.[0-9]+$' || true))
  [ -z "${PYTHON:-}" ] || names=("$PYTHON")
  for name in "${names[@]}"; do
    if new_enough "$name"; then
      echo "$name"
      return
    fi
  done
  echo "This needs Python $oldest or later, but ${names[0]} is" \
    "$("${names[0]}" --version 2>/dev/null || echo missing)." \
    "Install a newer one from python.org, or set PYTHON to its path." >&2
  return 1
}

# ensure [EXTRA]: install the project into .venv, unless it is there and nothing has changed.
ensure() {
  local stamp=$root/.venv/installed-${1:-core} wanted python
  wanted="$root $(cat "$root/setup.cfg" "$root/pyproject.toml" | cksum)"
  if [ -x "$bin/python" ] && [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
    return
  fi
  if ! new_enough "$bin/python" || ! "$bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python)
    "$python" -m venv --clear "$root/.venv"
  fi
  echo "Setting up .venv (${1:-core})..." >&2
  "$bin/python" -m pip install --quiet --editable "$root${1:+[$1]}" >&2
  echo "$wanted" >"$stamp"
}
