qiyuan_library(qiyuan_eval)
qiyuan_game_sources(qiyuan_eval <game>/*.cc)
target_compile_options(qiyuan_eval PRIVATE ${hot_options})
target_link_libraries(qiyuan_eval PUBLIC qiyuan_search)
