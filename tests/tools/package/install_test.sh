#!/usr/bin/env bash
# Installs a build into a folder with a space in its name, moves it, and uses it from there.
# usage: install_test.sh CMAKE BUILD_FOLDER
set -euo pipefail
cmake=$1
build=$2
example=$(cd "$(dirname "$0")/../../../docs/examples/library" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect WHAT PATTERN TEXT
expect() {
  grep -qE -- "$2" <<<"$3" || { printf '%s: no %s in\n%s\n' "$1" "$2" "$3" >&2 && exit 1; }
}

"$cmake" --install "$build" --prefix "$work/first" >/dev/null
prefix="$work/moved here"
mv first "$prefix"
PATH=$prefix/bin:$PATH

expect version '^qiyuan [0-9]+\.[0-9]+\.[0-9]+$' "$(qiyuan --version)"
expect USI '^usiok' "$(qiyuan-usi <<<usi)"
expect UCCI '^ucciok' "$(qiyuan-ucci <<<ucci)"
expect Gomocup '^OK' "$(pbrain-qiyuan <<<'START 15')"
expect GTP '^= qiyuan' "$(qiyuan-gtp <<<name)"
printf 'maxVisits = 2  # few\r\n@include more.cfg\r\n' >katago.cfg
echo 'rules = "japanese"' >more.cfg
expect KataGo 'TERRITORY' "$(qiyuan-katago gtp -config katago.cfg -override-config a=1 <<<kata-get-rules)"
expect NBoard '^set myname qiyuan' "$(qiyuan-nboard <<<'nboard 2')"

commands=$(qiyuan --help | awk '/^  [a-z]/ { print $1 }')
expect help '^match$' "$commands"
page=$(sed 's/\\-/-/g' "$prefix/share/man/man1/qiyuan-usi.1")
for command in $commands; do expect "the manual page" "^\.B $command\$" "$page"; done

# shellcheck source=tools/package/completion.bash
source "$prefix/share/bash-completion/completions/qiyuan"
completions() {
  COMP_WORDS=(qiyuan "$@")
  COMP_CWORD=$#
  _qiyuan qiyuan "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
expect "completing a command" '^tournament$' "$(completions tou)"
expect "completing a game" '^shogi$' "$(completions play sh)"
expect "completing a game to match" '^xiangqi$' "$(completions match x)"
expect "completing --game" '^othello$' "$(completions gtp --game o)"
expect "completing a flag" '^--position$' "$(completions perft go 1 --pos)"
expect "completing a flag of match" '^-concurrency$' "$(completions match go -conc)"
expect "completing a file" '^$' "$(completions convert go)"

if [[ -d $prefix/include ]]; then
  generator=$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' "$build/CMakeCache.txt")
  "$cmake" -S "$example" -B example -G "$generator" "-DCMAKE_PREFIX_PATH=$prefix" >/dev/null
  "$cmake" --build example
  expect "the example" '^(draw|win [01])$' "$(example/self_play othello)"
  expect "the shared library" '^(draw|win [01])$' "$(example/self_play_shared othello)"
fi
