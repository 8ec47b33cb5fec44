# What `cmake --install` and CPack hand out, as two components: `programs` and `library`.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(here "${CMAKE_CURRENT_LIST_DIR}")

function(qiyuan_install_programs)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
  set(bin "${CMAKE_INSTALL_BINDIR}")
  set(doc "${CMAKE_INSTALL_DOCDIR}")
  if(WIN32)
    set(bin .)
    set(doc .)
  endif()
  install(TARGETS qiyuan DESTINATION "${bin}")
  install(FILES README.md LICENSE DESTINATION "${doc}")
  install(DIRECTORY docs DESTINATION "${doc}")

  foreach(alias IN LISTS aliases)
    if(WIN32)
      install(PROGRAMS $<TARGET_FILE:qiyuan> DESTINATION "${bin}" RENAME ${alias}.exe)
    else()
      qiyuan_install_link(qiyuan ${alias} "${bin}")
      qiyuan_install_link(qiyuan.1 ${alias}.1 "${CMAKE_INSTALL_MANDIR}/man1")
    endif()
  endforeach()
  if(NOT WIN32)
    configure_file("${here}/qiyuan.1.in" package/qiyuan.1 @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/qiyuan.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${here}/completion.bash" RENAME qiyuan
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  endif()

  # These are inside the programs, so their terms travel along.
  foreach(name IN LISTS fetched)
    file(GLOB notices "${${name}_SOURCE_DIR}/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*"
         "${${name}_SOURCE_DIR}/COPYING.MPL2" "${${name}_SOURCE_DIR}/COPYING.LESSER")
    install(FILES ${notices} DESTINATION "${doc}/licenses/${name}")
  endforeach()
endfunction()

function(qiyuan_install_link original name folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/package")
  file(CREATE_LINK ${original} "${PROJECT_BINARY_DIR}/package/${name}" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}" DESTINATION "${folder}")
endfunction()

function(qiyuan_install_library)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
  set(parts qiyuan_engine qiyuan_eval qiyuan_search qiyuan_rules)
  if(TARGET qiyuan_avx2)
    list(APPEND parts qiyuan_avx2)
  endif()
  set_target_properties(qiyuan_api PROPERTIES EXPORT_NAME qiyuan)
  install(TARGETS qiyuan_api ${parts} EXPORT qiyuan DESTINATION "${CMAKE_INSTALL_LIBDIR}/qiyuan"
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  if(TARGET qiyuan_shared)
    set_target_properties(qiyuan_shared PROPERTIES EXPORT_NAME shared)
    install(TARGETS qiyuan_shared EXPORT qiyuan INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
  install(DIRECTORY engine/library/qiyuan TYPE INCLUDE)

  set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/qiyuan")
  set(config "${PROJECT_BINARY_DIR}/package/qiyuanConfig")
  install(EXPORT qiyuan NAMESPACE qiyuan:: FILE qiyuanTargets.cmake DESTINATION "${folder}")
  configure_file("${here}/qiyuanConfig.cmake.in" "${config}.cmake" @ONLY)
  write_basic_package_version_file("${config}Version.cmake" COMPATIBILITY SameMajorVersion)
  install(FILES "${config}.cmake" "${config}Version.cmake" DESTINATION "${folder}")
endfunction()

if(QIYUAN_PROGRAMS)
  qiyuan_install_programs()
endif()
# Its users have to link the same Abseil, Highway and so on, which they cannot find if we fetched them.
if(NOT absl IN_LIST fetched AND NOT hwy IN_LIST fetched AND NOT zlib IN_LIST fetched)
  qiyuan_install_library()
endif()
include("${here}/Packages.cmake")
