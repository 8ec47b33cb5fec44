file(GLOB sources CONFIGURE_DEPENDS *.cc common/*.cc)
qiyuan_library(qiyuan_rules ${sources})
target_compile_options(qiyuan_rules PRIVATE ${hot_options})
target_link_libraries(qiyuan_rules PUBLIC absl::status absl::statusor absl::strings absl::str_format)
