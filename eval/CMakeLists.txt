file(GLOB sources CONFIGURE_DEPENDS *.cc)
qiyuan_library(qiyuan_eval ${sources})
qiyuan_game_sources(qiyuan_eval <game>/*.cc)
target_link_libraries(qiyuan_eval PUBLIC qiyuan_search)
