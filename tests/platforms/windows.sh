#!/usr/bin/env bash
# Cross-builds the zip for Windows, unpacks it, and checks its programs under Wine.
# QIYUAN names a Linux program to compare with in place of a fresh build. DEPTH=4 makes it shorter.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/scripts/setup.sh"
# shellcheck source=tests/platforms/common.sh
source "$root/tests/platforms/common.sh"
install_packages curl jq wine wine64
provide_program
rm -f "$root"/build-windows/packages/*.zip # That of an earlier version would stay.
"$root/tools/windows/build.sh"

export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
work=$(mktemp -d)
trap 'wineserver --kill; rm -rf "$work"' EXIT
cd "$work"
cmake -E tar xf "$root"/build-windows/packages/*.zip
mv qiyuan-* "棋院 here"
cd "棋院 here"
# Otherwise every program that starts alone waits for Wine to start.
mkdir -p "$WINEPREFIX"
wineserver --persistent
wine qiyuan.exe --version

expect_same_signatures "under Wine" wine qiyuan.exe

quick=(-rounds 1 -each st=0.02 timemargin=2000)
for pair in gomoku:pbrain-qiyuan shogi:qiyuan-usi xiangqi:qiyuan-ucci othello:qiyuan-nboard; do
  game=${pair%:*} program=${pair#*:}.exe
  expect_clean_match "$program, refereed from Linux" "$QIYUAN" match "$game" \
    -engine "cmd=wine $program" -engine name=linux "${quick[@]}"
done
expect_clean_match "qiyuan.exe as the referee" wine qiyuan.exe match go:size=7 \
  -engine cmd=qiyuan-gtp 'dir=../棋院 here' -engine option.threads=2 -out 结果.jsonl "${quick[@]}"
truncate --size -20 结果.jsonl
expect_clean_match "resuming a torn file" wine qiyuan.exe match -config file=结果.jsonl

# Shift_JIS, GBK and UTF-16 take the system's own converters, and Chinese names its UTF-8 mode.
samples=$root/tests/samples/records
{ printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE "$samples/handicap.sgf"; } >wide.sgf
for record in "$samples"/{bishop.kif,cannon.pgn} wide.sgf; do
  kind=${record##*.} flags=()
  [[ $kind != pgn ]] || flags=(--encoding gbk)
  cp "$record" "棋谱.$kind"
  "$QIYUAN" convert "棋谱.$kind" "linux.$kind" "${flags[@]}"
  : >"新谱.$kind" # So that a file is replaced.
  wine qiyuan.exe convert "棋谱.$kind" "新谱.$kind" "${flags[@]}"
  cmp "linux.$kind" "新谱.$kind" || fail "a $kind record differs from Linux's"
done
echo "records convert as on Linux"

coproc wine qiyuan.exe serve --port 0 2>/dev/null
read -r -t 60 address <&"${COPROC[0]}"
page=$(curl --silent --fail --noproxy '*' "$address")
[[ $page == *'<title>'* ]] || fail "the browser board is not served"
echo "the browser board is served"
