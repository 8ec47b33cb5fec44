#!/usr/bin/env bash
# Plays the matches in docs/performance.md, and prints a table row for each.
#
#     tools/scripts/measure-strength.sh FOLDER [REGEX [MATCH_FLAG...]]
#
# REGEX picks matches by name. One whose opponent is not on the path is skipped. The games are kept
# in FOLDER, so the same command goes on after an interruption. EVAL_DIR names the folder of the K-P
# nn.bin for YaneuraOu-kp, and KATAGO_MODEL and KATAGO_CONFIG name KataGo's files.
# The matches named *-threads need two idle processors for each game.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$(readlink -f "$0")")/setup.sh"

folder=${1:?name a folder for the games}
wanted=${2:-}
flags=("${@:3}")
PATH+=:/usr/games

install_packages jq
provide_program
mkdir -p "$folder"

# The interval is Wilson's, at 95%.
# shellcheck disable=SC2016  # The variables are jq's.
as_row='
  def percent: . * 1000 | round / 10;
  (3.8416 / .games) as $z | (.score + $z / 2) as $middle
  | ($z * (.score * (1 - .score) + $z / 4) | sqrt) as $half
  | [$name, (.ms_per_move | map(round) | join(", ")), .games, "\(.score | percent)%",
     ([$middle - $half, $middle + $half] | map(100 * . / (1 + $z) | round) | join("–")),
     .draws, (.forfeits | map(add) | join(", ")),
     (if .points then .points * 100 | round / 100 else "" end)]
  | "| \(join(" | ")) |"'

# Keys for our engine in the matches that follow.
ours=()

# match NAME GAME GAMES SECONDS OPPONENT_KEY... [MATCH_FLAG...]
match() {
  local name=$1 game=$2 games=$3 seconds=$4
  shift 4
  [[ $name =~ $wanted ]] || return 0
  if [[ $1 == cmd=* ]] && ! command -v "${1#cmd=}" >/dev/null; then
    echo "Skipping $name: ${1#cmd=} is not on the path" >&2
    return
  fi
  "$QIYUAN" match "$game" -engine name=qiyuan "${ours[@]}" -engine "$@" -each "st=$seconds" \
    -games "$games" -repeat -srand 11 -quiet -out "$folder/$name.jsonl" --json "${flags[@]}" |
    jq --raw-output --arg name "$name" "$as_row"
}

echo '| Match | ms a move | Games | Score | Interval | Draws | Forfeits | Points |'
echo '|---|---|---|---|---|---|---|---|'

# A game ends once both sides have agreed for three moves on a lead of `score`.
agreed=(-resign movecount=3 twosided=true)
xiangqi_endings=("${agreed[@]}" score=600 -draw movenumber=50 movecount=10 score=25)

# Peers that keep time back are given that much more, and none loses by being a little late.
late=timemargin=100
for game in gomoku gomoku:rule=standard renju; do
  match "${game#*=}-pentazen" "$game" 200 0.1 cmd=pbrain-pentazen st=0.15 "$late"
  match "${game#*=}-rapfi" "$game" 200 0.1 cmd=pbrain-rapfi st=0.13 "$late"
done

# ElephantEye's chariot is worth about 200.
match xiangqi-elephanteye xiangqi 200 0.1 cmd=eleeye option.usebook=false st=0.13 "$late" \
  "${agreed[@]}" score=400
match xiangqi-fairy-stockfish xiangqi 200 0.1 cmd=fairy-stockfish proto=uci "$late" \
  "${agreed[@]}" score=1000
match xiangqi-pikafish xiangqi 200 0.1 cmd=pikafish proto=uci 'option.Move Overhead=0' "$late" \
  "${xiangqi_endings[@]}"

match shogi-fairy-stockfish shogi 200 0.1 cmd=fairy-stockfish proto=usi "$late" \
  'option.Move Overhead=0' 'option.Minimum Thinking Time=90' "${agreed[@]}" score=1000
match shogi-gpsusi shogi 40 1 cmd=gpsusi 'args=-N 1' option.BookDepth=0 timemargin=2000 \
  -startup-ms 60000 "${agreed[@]}" score=2000
yaneuraou=(option.Threads=1 option.USI_Hash=64 option.USI_OwnBook=false option.NetworkDelay=0
  option.NetworkDelay2=0 option.MinimumThinkingTime=100 option.RoundUpToFullSecond=false "$late")
match shogi-yaneuraou shogi 200 0.1 cmd=YaneuraOu "${yaneuraou[@]}" "${agreed[@]}" score=1000
with_network=(cmd=YaneuraOu-kp "${yaneuraou[@]}" "option.EvalDir=${EVAL_DIR:-eval}"
  option.FV_SCALE=24 "${agreed[@]}" score=1000)
match shogi-yaneuraou-kp shogi 200 0.1 "${with_network[@]}"
ours=("option.evaldir=${EVAL_DIR:-eval}" option.fv_scale=24)
match shogi-same-network shogi 200 0.1 "${with_network[@]}"

ours=()
release=(cmd=qiyuan-0.15 args=gtp proto=gtp "$late")
for game in gomoku gomoku:rule=standard renju othello; do
  match "${game#*=}-release" "$game" 200 0.1 "${release[@]}"
done
match shogi-release shogi 200 0.1 "${release[@]}" "${agreed[@]}" score=600
match xiangqi-release xiangqi 200 0.1 "${release[@]}" "${xiangqi_endings[@]}"

for game in gomoku shogi xiangqi; do
  ours=(option.threads=2)
  match "$game-threads" "$game" 200 0.1 option.threads=1 "${agreed[@]}" score=1000
done
ours=()

# These two search to a fixed depth, so their time limits are only there to catch a hang. GRhino's
# book cannot be turned off: `-b 0` only stops it varying.
match othello-grhino othello 100 0.1 cmd=gtp-rhino 'args=-l 5 -b 0' proto=gtp st=3000
ours=(option.network=none)
gnugo=(cmd=gnugo st=60
  'args=--mode gtp --level 10 --min-level 10 --chinese-rules --positional-superko --capture-all-dead')
match go9-gnugo go:size=9 100 0.5 "${gnugo[@]}"
match go19-gnugo go 24 1 "${gnugo[@]}"

# Plain GTP carries only whole seconds. If Pachi's mean time is below ours, raise its playouts.
match go9-pachi go:size=9 100 0.05 cmd=pachi 'args=-d 0 -t =550 threads=1' st=10
ours=()

# KataGo's model is b6c96, and its settings are those in docs/performance.md.
katago() { echo "args=gtp -model ${KATAGO_MODEL:-b6c96.bin.gz} -config ${KATAGO_CONFIG:-katago.cfg} -override-config $1"; }
match go19-katago-one-visit go 30 0.25 cmd=katago "$(katago maxVisits=1)" st=10
ours=("option.network=${KATAGO_MODEL:-b6c96.bin.gz}")
match go9-katago go:size=9 200 0.1 cmd=katago "$(katago maxTime=0.1)" st=10
match go19-katago go 40 0.25 cmd=katago "$(katago maxTime=0.25)" st=10
ours=()

doudizhu=doudizhu:bidding=false,spring=false
match doudizhu-release "$doudizhu" 2000 0.05 "${release[@]}"
match doudizhu-bidding-release doudizhu 2000 0.05 "${release[@]}"
match doudizhu-tenfold "$doudizhu" 2000 0.05 st=0.005
for game in junqi junqi4 junqi-flip; do
  match "$game-release" "$game" 300 0.05 "${release[@]}"
done
match junqi-tenfold junqi 300 0.05 st=0.005
for seats in 2 3; do
  match "chinese-checkers$seats-release" "chinese-checkers:players=$seats" 200 0.05 "${release[@]}"
done
