#!/bin/sh
# usage: mock_engine.sh FAULT QIYUAN LOCK
# A GTP engine with one fault. A real qiyuan answers whatever the fault leaves alone. Every process
# started here holds the file LOCK, so a test can tell whether any is left.
fault=$1
qiyuan=$2
exec 3>&1 4>>"$3"
flock --shared 4

case $fault in
  mute) sleep 60 ;;
  stillborn) echo 'no network file' >&2; exit 7 ;;
esac

# Commands go on to the real engine. Descriptor 3 speaks in its place.
search() {
  case $fault in
    hang) sleep 60 ;;
    crash) sleep 60 >&3 & exit ;;
    flood) yes 'info nonsense' >&3 ;;
    endless-line) tr '\0' x </dev/zero >&3 ;;
    late) sleep 0.4; echo "$1" ;;
    illegal) echo protocol_version ;; # Its answer comes in turn, and is made a move below.
    noisy) printf 'banner\r\n' >&3; head -c 200000 /dev/zero >&2; echo "$1" ;;
    *) echo "$1" ;;
  esac
}

echo_commands() {
  echo 'set_option player random'
  while read -r line; do
    case $line in
      search*) search "$line" ;;
      quit) [ "$fault" = stubborn ] || exit ;;
      *) echo "$line" ;;
    esac
  done
}

echo_commands | "$qiyuan" gtp | {
  # The reply to the option above is not for the referee.
  read -r _ && read -r _ || exit
  if [ "$fault" = illegal ]; then sed -u 's/^= 2$/= z99/'; else cat; fi
}
if [ "$fault" = stubborn ]; then sleep 60; fi
exit 3
