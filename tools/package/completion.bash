# Completes qiyuan's commands, flags and games. It asks the program, so it cannot go out of date.
# shellcheck shell=bash

_qiyuan_commands() { "$1" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }'; }
_qiyuan_games() { "$1" games 2>/dev/null | awk '{ print $1 }'; }
_qiyuan_flags() {
  "$1" help "$2" 2>/dev/null | awk '/^ +--?[a-z]/ { print ($1 ~ /,$/ ? $2 : $1) }'
}
_qiyuan_starts_with_game() { "$1" help "$2" 2>/dev/null | grep -qE "qiyuan $2 \[?GAME"; }

_qiyuan() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} choices=
  if ((COMP_CWORD == 1)); then
    choices="$(_qiyuan_commands "$program") help --help --version"
  elif [[ $command == help ]]; then
    choices=$(_qiyuan_commands "$program")
  elif [[ $word == -* ]]; then
    choices=$(_qiyuan_flags "$program" "$command")
  elif [[ $previous == --game || $previous == -game ]] ||
    { ((COMP_CWORD == 2)) && _qiyuan_starts_with_game "$program" "$command"; }; then
    choices=$(_qiyuan_games "$program")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With nothing to offer, the shell completes file names.
complete -o default -F _qiyuan qiyuan
