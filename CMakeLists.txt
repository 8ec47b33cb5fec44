cmake_minimum_required(VERSION 3.25)
# Lizzie warns of any engine whose minor version is below 15.
project(qiyuan VERSION 0.23.0 LANGUAGES CXX
        DESCRIPTION "one engine for the games of a Chinese games club")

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
set(test_games tictactoe)

set(QIYUAN_GAMES "" CACHE STRING "Build only these games; all if empty")
set(QIYUAN_LEVELS "" CACHE STRING "Build only this instruction level, baseline or avx2; all if empty")
set(QIYUAN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")
option(QIYUAN_ASSERTS "Keep assertions in an optimised build" OFF)
option(QIYUAN_WERROR "Treat compiler warnings as errors" OFF)
option(QIYUAN_TESTS "Build the tests and benchmarks" OFF)
option(QIYUAN_TEST_GAMES "Add the games that exist only to test the engine" OFF)
option(QIYUAN_PYTHON "Build the Python module, which needs nanobind" OFF)
option(QIYUAN_PROGRAMS "Build the programs as well as the library" ${PROJECT_IS_TOP_LEVEL})
set(QIYUAN_FETCH missing CACHE STRING "Which libraries to download: missing, all or none")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# One build of the games serves the programs, the shared library and the Python module. With hidden
# names that costs no speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Before the settings, which are not for other people's code.
include(tools/cmake/Dependencies.cmake)
include(tools/cmake/Settings.cmake)
include(tools/cmake/Layers.cmake)

add_subdirectory(rules)
add_subdirectory(search)
add_subdirectory(eval)
add_subdirectory(engine)
if(QIYUAN_PROGRAMS)
  add_subdirectory(tools)
endif()
if(QIYUAN_PYTHON)
  add_subdirectory(tools/python)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(tools/package/Install.cmake)
endif()
if(QIYUAN_TESTS AND QIYUAN_PROGRAMS)
  enable_testing()
  add_subdirectory(tests)
endif()
