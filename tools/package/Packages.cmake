# CPack's settings: a .zip for Windows; elsewhere a .tar.gz, and on Debian a .deb for each component.

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()

string(TOLOWER "qiyuan-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_CONTACT "the qiyuan authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME qiyuan)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
    "Plays gomoku, renju, Othello, shogi, xiangqi, Go, Da San Qi, Chinese checkers,
junqi and dou dizhu, in a GUI, a terminal or a browser, and referees matches.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libqiyuan-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library, its header and its CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libabsl-dev, libhwy-dev, libpugixml-dev, libuchardet-dev")

include(CPack)
