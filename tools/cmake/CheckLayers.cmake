# Fails if a folder includes one that stands above it, or if shared code names a game. Run it with
# `cmake -P`.

cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")

file(GLOB games RELATIVE "${root}/engine/games" "${root}/engine/games/*.cc")
list(TRANSFORM games REPLACE "\\.cc$" "")
list(JOIN games "|" games)

set(banned_in_rules "search/|eval/|engine/|tools/|tests/")
set(banned_in_search "rules/(${games})/|eval/|engine/|tools/|tests/")
set(banned_in_eval "engine/|tools/|tests/")
set(banned_in_engine "tools/|tests/")
set(banned_in_tools "tests/")

foreach(layer rules search eval engine tools)
  file(GLOB_RECURSE files RELATIVE "${root}" "${root}/${layer}/*.h" "${root}/${layer}/*.cc")
  foreach(file IN LISTS files)
    file(STRINGS "${root}/${file}" wrong REGEX "^#include \"(\\.\\./|${banned_in_${layer}})")
    if(wrong)
      message(SEND_ERROR "${file} may not have ${wrong}")
    endif()
  endforeach()
endforeach()

# Where a game may be named. Elsewhere, a game declares what is special about it in its GameInfo.
set(exceptions
  engine/games/                     # It registers.
  engine/protocol/[a-z_]+/          # Its own protocols.
  engine/records/formats/           # Its own formats,
  engine/records/format\\.          # and the table of those.
  tools/train/data/packed_sfen\\.    # Its own format of training data.
  tools/benchmarks/evaluation\\.cc  # Its evaluation is timed without the Player between.
)
list(JOIN exceptions "|" exceptions)
# As a spec, a namespace, a folder, or part of an identifier. Comments and prose may name any game.
string(REPLACE _ "[-_]" names "(${games}|renju|junqi4|junqi-flip)")
set(identifiers "Gomoku|Renju|Othello|Shogi|Xiangqi|Da[Ss]an[Qq]i|Checkers|Junqi|Dou[Dd]izhu|Go")
set(naming "\"${names}[\":]|[^a-z_]${names}::|/${names}/|(${identifiers})[A-Z]|(Is|Count)(${identifiers})\\(")

file(GLOB_RECURSE files RELATIVE "${root}" "${root}/search/*.h" "${root}/search/*.cc"
     "${root}/engine/*.h" "${root}/engine/*.cc" "${root}/tools/*.h" "${root}/tools/*.cc")
list(FILTER files EXCLUDE REGEX "^(${exceptions})|node_modules")
foreach(file IN LISTS files)
  file(READ "${root}/${file}" code)
  string(REGEX REPLACE "//[^\n]*" "" code "${code}")
  if(code MATCHES "${naming}")
    message(SEND_ERROR "${file} names a game: ${CMAKE_MATCH_0}")
  endif()
endforeach()
