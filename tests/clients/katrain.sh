#!/usr/bin/env bash
# KaTrain with its own KataGo settings: it plays the engine's moves, analyses deeper and ponders.
# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/common.sh"

python - <<'PYTHON'
import importlib.resources, json, os
package = importlib.resources.files("katrain")
config = json.loads((package / "config.json").read_text())
config["engine"] |= {
    "backend": "custom",
    "altcommand": f"./engine katago analysis -config '{package}/KataGo/analysis_config.cfg'",
}
config["game"]["size"] = "9"
json.dump(config, open("config.json", "w"))
PYTHON
SDL_AUDIODRIVER=dummy katrain config.json >katrain.log 2>&1 &
gui=$!

await "the first analysis" said '"moveInfos".*"ownership".*"policy"'
# KaTrain moves only once it has understood the analysis.
for plies in 1 2 3; do
  xdotool mousemove 500 400 sleep 1 key Return
  await "move $plies" said "\"turnNumber\":$plies"
done
xdotool key Tab sleep 1 key e t a sleep 1 key space
await "pondering" said '"isDuringSearch":true.*"turnNumber":3'
xdotool key space
await "the stop" heard '"action": "terminate"'
! said '"error"' || fail "the engine refused a query"
! grep -q Traceback katrain.log || fail "KaTrain did not understand an answer"
