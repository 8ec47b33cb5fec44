# How folders become targets.

# Adds a library at the first instruction level. Headers are named from the project's root.
function(qiyuan_library name)
  add_library(${name} STATIC ${ARGN})
  qiyuan_use_level(${name} ${first_level})
endfunction()

function(qiyuan_use_level target level)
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
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${hot_options}")
    if(TARGET qiyuan_avx2)
      target_sources(qiyuan_avx2 PRIVATE ${sources})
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
