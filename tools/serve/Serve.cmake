# Adds to qiyuan_tools what `qiyuan serve` needs beyond its sources: cpp-httplib, and the page.

set(page "${PROJECT_SOURCE_DIR}/tools/web/page")
set(page_source "${PROJECT_BINARY_DIR}/generated/page.cc")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS "${page}/*")
add_custom_command(
  OUTPUT "${page_source}"
  COMMAND ${CMAKE_COMMAND} "-DPAGE=${page}" "-DOUTPUT=${page_source}"
          -P "${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake"
  DEPENDS ${page_files} "${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake"
  VERBATIM)
qiyuan_library(qiyuan_page "${page_source}")
target_link_libraries(qiyuan_page PRIVATE absl::strings)

target_link_libraries(qiyuan_tools PRIVATE qiyuan_page qiyuan_httplib)
