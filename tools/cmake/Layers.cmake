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

# Adds the games' sources to `target`, and again to qiyuan_avx2 if there are two levels.
# `pattern` is a glob in which <game> stands for each game's name.
function(qiyuan_game_sources target pattern)
  foreach(game IN LISTS games)
    string(REPLACE <game> ${game} glob "${pattern}")
    file(GLOB sources CONFIGURE_DEPENDS "${glob}")
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${game})
    if(TARGET qiyuan_avx2)
      # Here a game's three parts are one unit, so that its rules are inlined into its search.
      target_sources(qiyuan_avx2 PRIVATE ${sources})
      set_source_files_properties(${sources} TARGET_DIRECTORY qiyuan_avx2
                                  PROPERTIES UNITY_GROUP ${game})
    endif()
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

if("avx2" IN_LIST levels AND NOT first_level STREQUAL avx2)
  add_library(qiyuan_avx2 STATIC)
  qiyuan_use_level(qiyuan_avx2 avx2)
  target_compile_options(qiyuan_avx2 PRIVATE ${hot_options})
endif()
