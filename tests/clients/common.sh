# Sourced by the test of each GUI, which runs on a display of its own and in a new home folder.
# shellcheck shell=bash

set -euo pipefail
recorder=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/recorder.sh
PATH=$PATH:/usr/games
HOME=$(mktemp -d)
unset XDG_CONFIG_HOME XDG_DATA_HOME
cd "$HOME"
# GUIs split a command at spaces, which the checkout's name may have.
cp "$recorder" engine
gui=
trap '[[ -z $gui ]] || kill "$gui"; rm -rf "$HOME"' EXIT

fail() {
  echo "$0: $*" >&2
  tail -n 8 heard.* said.* ./*.log 2>/dev/null | cut -c 1-200 >&2
  exit 1
}

# await WHAT COMMAND...
await() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "waited in vain for $what"
    sleep 0.2
  done
}

heard() { grep -qE "$1" heard.*; }
said() { grep -qE "$1" said.*; }
expect_no_refusal() { ! said '^\?|^info string error' || fail "the engine refused a command"; }

# With no window manager, keys go to the window under the pointer.
# press WINDOW_TITLE KEY...
press() {
  await "the window $1" xdotool search --onlyvisible --name "$1" mousemove --window %1 40 100
  sleep 1
  xdotool key "${@:2}"
}
