# How folders become targets.
#
# A folder's sources are compiled as one unit, since reading headers is most of the work of
# compiling or linting a small file. So file-local names have to be unique within a folder, and
# within a game.

# Adds a library at the first instruction level. Headers are named from the project's root.
function(qiyuan_library name)
  add_library(${name} STATIC ${ARGN})
  qiyuan_use_level(${name} ${first_level})
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(qiyuan_use_level target level)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE QIYUAN_ISA=${level})
  target_compile_options(${target} PRIVATE ${options_${level}})
endfunction()

# Parses, once for the whole target, the outside headers that most units read, and any more given.
# Sources still include what they use: the linter sees them without this.
function(qiyuan_precompile target)
  set(headers algorithm array atomic chrono cmath functional map memory mutex optional span string
              thread vector absl/status/statusor.h absl/strings/ascii.h absl/strings/match.h
              absl/strings/str_format.h absl/strings/str_join.h absl/strings/str_split.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# Adds a library of every game at one instruction level. A game's rules, evaluation and binding are
# one unit, so that its rules are inlined into its search.
function(qiyuan_games_library name type level)
  add_library(${name} ${type})
  qiyuan_use_level(${name} ${level})
  qiyuan_precompile(${name})
  target_compile_options(${name} PRIVATE ${hot_options})
  target_link_libraries(${name} PRIVATE absl::statusor absl::strings absl::str_format)
  foreach(game IN LISTS games)
    set(patterns rules/${game}/*.cc eval/${game}/*.cc engine/games/${game}.cc)
    list(TRANSFORM patterns PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${name} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${game})
  endforeach()
endfunction()

# Writes QIYUAN_ENTRY(name) for each name, to be included by the one source that builds a table.
function(qiyuan_write_table source table)
  set(content "")
  foreach(name IN LISTS ARGN)
    string(APPEND content "QIYUAN_ENTRY(${name})\n")
  endforeach()
  set(folder "${PROJECT_BINARY_DIR}/generated")
  file(CONFIGURE OUTPUT "${folder}/${table}.inc" CONTENT "${content}")
  set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endfunction()
