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
  target_link_libraries(${name} PRIVATE absl::statusor absl::strings absl::str_format hwy::hwy)
  foreach(game IN LISTS games)
    set(patterns rules/${game}/*.cc eval/${game}/*.cc engine/games/${game}.cc)
    list(TRANSFORM patterns PREPEND "${PROJECT_SOURCE_DIR}/")
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${name} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${game})
  endforeach()
endfunction()

# Adds a static library of every game at a level that not every processor has. Of an inline function
# that several files compile, a linker keeps any one copy. So all that is outside the level's
# namespace is made local, and no other code can be given this level's copy.
function(qiyuan_sealed_games_library name level)
  if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # Here the first copy is kept, and qiyuan_engine puts this library last.
    qiyuan_games_library(${name} STATIC ${level})
    return()
  endif()
  qiyuan_games_library(${name}_parts OBJECT ${level})
  target_compile_options(${name}_parts PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  string(LENGTH ${level} length)
  set(sealed "${CMAKE_CURRENT_BINARY_DIR}/${name}.o")
  # Without the precompiled header.
  set(objects "$<FILTER:$<TARGET_OBJECTS:${name}_parts>,INCLUDE,\\.o$>")
  add_custom_command(
    OUTPUT "${sealed}"
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation "${objects}" -o "${sealed}"
    COMMAND ${CMAKE_OBJCOPY} --wildcard "--keep-global-symbol=*${length}${level}*" "${sealed}"
    DEPENDS ${name}_parts "${objects}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name} STATIC "${sealed}")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  # Its users link in any order, so it cannot count on those before it to have pulled these in.
  target_link_libraries(${name} INTERFACE qiyuan_engine)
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
