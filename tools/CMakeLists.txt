# LEMON does not compile as C++20, so its one user is a library of its own.
add_library(qiyuan_matching STATIC tournament/matching.cc)
qiyuan_use_level(qiyuan_matching ${first_level})
set_target_properties(qiyuan_matching PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)
target_link_libraries(qiyuan_matching PRIVATE qiyuan_lemon)

# The one part of the tools that repays full optimisation.
file(GLOB sources CONFIGURE_DEPENDS train/fit/*.cc)
qiyuan_library(qiyuan_fitter ${sources})
set_source_files_properties(train/fit/kernels.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(qiyuan_fitter PRIVATE ${hot_options})
target_link_libraries(qiyuan_fitter PRIVATE qiyuan_engine)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/tools/(main.cc|benchmarks/[^/]*|python/.*|train/fit/.*|tournament/matching.cc)$")
qiyuan_library(qiyuan_tools ${sources})
qiyuan_precompile(qiyuan_tools filesystem fstream iostream nlohmann/json.hpp)
target_link_libraries(qiyuan_tools PUBLIC qiyuan_engine
                      PRIVATE qiyuan_fitter qiyuan_matching cxxopts::cxxopts tomlplusplus::tomlplusplus qiyuan_uv
                              qiyuan_sheet_libraries qiyuan_zstd pugixml::pugixml)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS language/chinese.tsv)
file(READ language/chinese.tsv catalogue)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/chinese.inc" CONTENT [[R"tsv(@catalogue@)tsv"]] @ONLY)
set_source_files_properties(language/language.cc PROPERTIES
                            INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/generated")

include(serve/Serve.cmake)

file(GLOB commands CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/commands" commands/*.cc)
list(TRANSFORM commands REPLACE "\\.cc$" "")
qiyuan_write_table(main.cc commands ${commands})

add_executable(qiyuan main.cc)
qiyuan_use_level(qiyuan ${first_level})
target_link_libraries(qiyuan PRIVATE qiyuan_tools)
if(WIN32)
  include(windows/Program.cmake)
endif()

# GUIs that pass no arguments start these: the same program, which reads its own name.
set(aliases qiyuan-usi pbrain-qiyuan qiyuan-ucci qiyuan-gtp qiyuan-nboard qiyuan-katago)
set(aliases ${aliases} PARENT_SCOPE)
foreach(alias IN LISTS aliases)
  set(file "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${alias}${CMAKE_EXECUTABLE_SUFFIX}")
  add_custom_command(TARGET qiyuan POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E rm -f "${file}"
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:qiyuan> "${file}")
endforeach()

if(QIYUAN_TESTS AND NOT QIYUAN_GAMES AND NOT QIYUAN_SANITIZE)
  find_package(benchmark REQUIRED)
  add_executable(qiyuan-benchmarks benchmarks/engine.cc benchmarks/evaluation.cc
                                   benchmarks/network.cc)
  list(GET levels -1 top_level)
  qiyuan_use_level(qiyuan-benchmarks ${top_level})
  target_compile_options(qiyuan-benchmarks PRIVATE ${hot_options})
  target_link_libraries(qiyuan-benchmarks PRIVATE qiyuan_engine benchmark::benchmark)
endif()
