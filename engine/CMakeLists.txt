file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/engine/(games|library)/[^/]*$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/recode/iconv.cc$")
else()
  list(FILTER sources EXCLUDE REGEX "/recode/windows.cc$")
endif()
qiyuan_games_library(qiyuan_games OBJECT ${first_level})
qiyuan_library(qiyuan_engine ${sources})
target_sources(qiyuan_engine PRIVATE $<TARGET_OBJECTS:qiyuan_games>)
qiyuan_precompile(qiyuan_engine filesystem iostream)
qiyuan_write_table(interface/game_table.cc games ${games})

file(GLOB registrations CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/protocol"
     protocol/*/register.cc)
list(TRANSFORM registrations REPLACE /register.cc "" OUTPUT_VARIABLE protocols)
qiyuan_write_table(protocol/protocol.cc protocols ${protocols})

target_compile_definitions(qiyuan_engine PUBLIC QIYUAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(qiyuan_engine PUBLIC qiyuan_eval qiyuan_search qiyuan_rules
                      absl::synchronization absl::flat_hash_map
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(qiyuan_engine SYSTEM PRIVATE "${uchardet_folder}")
target_link_libraries(qiyuan_engine PRIVATE pugixml::pugixml ${uchardet_target})
if(NOT WIN32)
  target_link_libraries(qiyuan_engine PRIVATE Iconv::Iconv)
endif()
if("avx2" IN_LIST levels AND NOT first_level STREQUAL avx2)
  qiyuan_sealed_games_library(qiyuan_avx2 avx2)
  target_link_libraries(qiyuan_engine PUBLIC qiyuan_avx2)
  set_property(SOURCE interface/game_table.cc APPEND PROPERTY COMPILE_DEFINITIONS QIYUAN_ALSO_AVX2)
endif()

# What other projects link. They see only the header in library/qiyuan/.
qiyuan_library(qiyuan_api library/engine.cc)
add_library(qiyuan::qiyuan ALIAS qiyuan_api)
target_include_directories(qiyuan_api INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library>")
target_compile_features(qiyuan_api INTERFACE cxx_std_17)
target_link_libraries(qiyuan_api PRIVATE qiyuan_engine)
