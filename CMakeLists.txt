cmake_minimum_required(VERSION 3.25)
# Lizzie warns of any engine whose minor version is below 15.
project(qiyuan VERSION 0.15.0 LANGUAGES CXX)

# The game table. Each name is a folder in rules/ and eval/, and a file in engine/games/.
set(all_games
  gomoku
  othello
  shogi
  xiangqi
  go
  dasanqi
  chinese_checkers
  junqi
  doudizhu
)

set(QIYUAN_GAMES "" CACHE STRING "Build only these games; all if empty")
set(QIYUAN_LEVELS "" CACHE STRING "Build only this instruction level, baseline or avx2; all if empty")
set(QIYUAN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")
option(QIYUAN_ASSERTS "Keep assertions in an optimised build" OFF)
option(QIYUAN_WERROR "Treat compiler warnings as errors" OFF)
option(QIYUAN_TESTS "Build the tests and benchmarks" OFF)

include(tools/cmake/Settings.cmake)
include(tools/cmake/Layers.cmake)

find_package(Threads REQUIRED)
find_package(absl REQUIRED)

add_subdirectory(rules)
add_subdirectory(search)
add_subdirectory(eval)
add_subdirectory(engine)
add_subdirectory(tools)
if(QIYUAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
