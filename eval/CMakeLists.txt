set(weights_source "${PROJECT_BINARY_DIR}/generated/weights.cc")
set(embed_weights "${PROJECT_SOURCE_DIR}/tools/cmake/EmbedWeights.cmake")
file(GLOB weights CONFIGURE_DEPENDS weights/*.qyw weights/*.gz)
add_custom_command(
  OUTPUT "${weights_source}"
  COMMAND ${CMAKE_COMMAND} "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/weights"
          "-DOUTPUT=${weights_source}" -P "${embed_weights}"
  DEPENDS ${weights} "${embed_weights}"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS learn/*.cc resnet/*.cc)
qiyuan_library(qiyuan_eval ${sources} "${weights_source}")
set_source_files_properties(learn/kernels.cc resnet/kernels.cc "${weights_source}"
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(qiyuan_eval PRIVATE ${hot_options})
target_link_libraries(qiyuan_eval PUBLIC qiyuan_search hwy::hwy PRIVATE ${zlib_target})
