# Sourced by the other scripts: sets $root and $bin, and defines `ensure`.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/.venv/bin

# ensure [EXTRA]: install the project into .venv, unless it is there and nothing has changed.
ensure() {
  local stamp=$root/.venv/installed-${1:-core} wanted
  wanted="$root $(cat "$root/setup.cfg" "$root/pyproject.toml" | cksum)"
  if [ -x "$bin/python" ] && [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
    return
  fi
  echo "Setting up .venv (${1:-core})..." >&2
  "$bin/python" -m pip --version >/dev/null 2>&1 || "${PYTHON:-python3}" -m venv --clear "$root/.venv"
  "$bin/python" -m pip install --quiet --editable "$root${1:+[$1]}" >&2
  echo "$wanted" >"$stamp"
}
