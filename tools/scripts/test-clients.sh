#!/usr/bin/env bash
# Has real GUIs drive the engine: xboard, quarry, lizzie, katrain and sabaki, or those that are named.
# QIYUAN names a program to test in place of a fresh build.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"
provide_program

# on_display NAME PACKAGE...
on_display() {
  install_packages xauth xdotool xvfb "${@:2}"
  xvfb-run --auto-servernum --server-args '-screen 0 1024x768x24' "$root/tests/clients/$1.sh"
}

katrain() {
  local work=$root/build/test-katrain
  install_packages python3-venv
  python3 -m venv "$work"
  "$work/bin/pip" install --quiet katrain==1.20.0
  PATH=$work/bin:$PATH on_display katrain libgl1 libgl1-mesa-dri libmtdev1 xclip
}

sabaki() {
  local work=$root/build/test-clients
  install_from_npm "$work" @sabaki/gtp 3.0.0
  cp "$root/tests/clients/sabaki.mjs" "$work"
  timeout 300 node "$work/sabaki.mjs" "$QIYUAN"
}

(($# > 0)) || set -- xboard quarry lizzie katrain sabaki
for client in "$@"; do
  case $client in
    xboard) on_display xboard xboard uci2wb ;;
    quarry) on_display quarry quarry ;;
    lizzie) on_display lizzie liblizzie-java default-jre ;;
    katrain) katrain ;;
    sabaki) sabaki ;;
    *) echo "There is no client '$client': choose xboard, quarry, lizzie, katrain or sabaki" >&2 && exit 2 ;;
  esac
  echo "$client passed"
done
