file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
qiyuan_library(qiyuan_search ${sources})
target_link_libraries(qiyuan_search PUBLIC qiyuan_rules Threads::Threads)
