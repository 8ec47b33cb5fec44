file(GLOB sources CONFIGURE_DEPENDS *.cc)
qiyuan_library(qiyuan_rules ${sources})
qiyuan_game_sources(qiyuan_rules <game>/*.cc)
target_link_libraries(qiyuan_rules PUBLIC absl::status absl::statusor absl::strings absl::str_format)
