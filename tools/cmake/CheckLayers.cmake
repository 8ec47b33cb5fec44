# Fails if a folder includes one that stands above it. Run it with `cmake -P`.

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
