# Sourced by the tests that run the engine on another processor or system.
# shellcheck shell=bash

fail() { echo "$0: $*" >&2 && exit 1; }

# signatures COMMAND...
signatures() { "$@" bench --json --depth "${DEPTH:-8}" | jq -r '.games[] | "\(.game) \(.nodes)"'; }

# expect_same_signatures WHERE COMMAND...
expect_same_signatures() {
  local theirs
  : "${native_signatures:=$(signatures "$QIYUAN")}"
  theirs=$(signatures "${@:2}")
  [[ -n $theirs ]] || fail "no signatures $1"
  diff <(echo "$native_signatures") <(echo "$theirs") >&2 || fail "the signatures differ $1"
  echo "$(wc -l <<<"$theirs") signatures are the same $1"
}

# expect_clean_match WHAT COMMAND...
expect_clean_match() {
  local report errors
  errors=$(mktemp)
  report=$("${@:2}" -quiet -json 2>"$errors") || fail "$1 failed: $(<"$errors")"
  rm "$errors"
  jq -e '.games >= 1 and ([.forfeits[][]] | add) == 0' <<<"$report" >/dev/null ||
    fail "$1 had no game, or a forfeit: $report"
  echo "$1: $(jq .games <<<"$report") games"
}
