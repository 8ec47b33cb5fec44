# Other people's libraries. Each is the installed one if there is one, or else a pinned download,
# linked statically. FETCHCONTENT_SOURCE_DIR_<NAME> names a folder to use in place of a download.
# `fetched` lists those that were not the installed ones.

include(FetchContent)

if(NOT QIYUAN_FETCH MATCHES "^(missing|all|none)$")
  message(FATAL_ERROR "QIYUAN_FETCH is '${QIYUAN_FETCH}', but has to be missing, all or none")
endif()
set(fetched "")

# Sets <name>_SOURCE_DIR. The library's own build is not added.
macro(qiyuan_fetch name sha256)
  if(QIYUAN_FETCH STREQUAL none)
    message(FATAL_ERROR "The library ${name} is not installed, and QIYUAN_FETCH is none")
  endif()
  message(STATUS "Taking ${name} from its source")
  FetchContent_Declare(${name} URL ${ARGN} URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-build)
  FetchContent_MakeAvailable(${name})
  list(APPEND fetched ${name})
endmacro()

# Adds a fetched library's own build, with these of its options off. Only what we link is compiled.
function(qiyuan_build_fetched name)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
  set(CMAKE_UNITY_BUILD OFF)
  foreach(option BUILD_SHARED_LIBS BUILD_TESTING ${ARGN})
    set(${option} OFF)
  endforeach()
  add_subdirectory("${${name}_SOURCE_DIR}" "${${name}_BINARY_DIR}" EXCLUDE_FROM_ALL SYSTEM)
endfunction()

function(qiyuan_headers target)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${ARGN})
endfunction()

# A project that holds this one may have brought its own copy.
macro(qiyuan_find package target)
  if(NOT TARGET ${target} AND NOT QIYUAN_FETCH STREQUAL all)
    find_package(${package} QUIET)
  endif()
endmacro()

set(github https://github.com)
find_package(Threads REQUIRED)
if(NOT WIN32)
  find_package(Iconv REQUIRED)
endif()

qiyuan_find(absl absl::strings)
if(NOT TARGET absl::strings)
  qiyuan_fetch(absl b396401fd29e2e679cace77867481d388c807671dc2acc602a0259eeb79b7811
               ${github}/abseil/abseil-cpp/archive/refs/tags/20250127.1.tar.gz)
  set(ABSL_PROPAGATE_CXX_STD ON)
  qiyuan_build_fetched(absl)
endif()

qiyuan_find(hwy hwy::hwy)
if(NOT TARGET hwy::hwy)
  qiyuan_fetch(hwy 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
               ${github}/google/highway/archive/refs/tags/1.2.0.tar.gz)
  qiyuan_build_fetched(hwy HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_TESTS)
  add_library(hwy::hwy ALIAS hwy)
endif()

qiyuan_find(nlohmann_json nlohmann_json::nlohmann_json)
if(NOT TARGET nlohmann_json::nlohmann_json)
  qiyuan_fetch(nlohmann_json 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
               ${github}/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz)
  qiyuan_headers(nlohmann_json::nlohmann_json "${nlohmann_json_SOURCE_DIR}/include")
endif()

qiyuan_find(pugixml pugixml::pugixml)
if(NOT TARGET pugixml::pugixml)
  qiyuan_fetch(pugixml 2f10e276870c64b1db6809050a75e11a897a8d7456c4be5c6b2e35a11168a015
               ${github}/zeux/pugixml/releases/download/v1.14/pugixml-1.14.tar.gz)
  qiyuan_build_fetched(pugixml)
endif()

if(NOT QIYUAN_FETCH STREQUAL all)
  find_path(uchardet_folder uchardet.h PATH_SUFFIXES uchardet)
  find_library(uchardet_library uchardet)
endif()
if(uchardet_folder AND uchardet_library AND NOT QIYUAN_FETCH STREQUAL all)
  set(uchardet_target "${uchardet_library}")
else()
  qiyuan_fetch(uchardet 3fc79408ae1d84b406922fa9319ce005631c95ca0f34b205fad867e8b30e45b1
               https://www.freedesktop.org/software/uchardet/releases/uchardet-0.0.7.tar.xz)
  # Its own build needs an older CMake.
  set(uchardet_folder "${uchardet_SOURCE_DIR}/src")
  file(GLOB uchardet_sources "${uchardet_folder}/*.cpp" "${uchardet_folder}/LangModels/*.cpp")
  add_library(qiyuan_uchardet STATIC EXCLUDE_FROM_ALL ${uchardet_sources})
  set(uchardet_target qiyuan_uchardet)
endif()

qiyuan_find(ZLIB ZLIB::ZLIB)
set(zlib_target ZLIB::ZLIB)
if(NOT TARGET ZLIB::ZLIB)
  qiyuan_fetch(zlib 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
               ${github}/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz)
  # Its own build changes its source folder.
  enable_language(C)
  file(GLOB zlib_sources "${zlib_SOURCE_DIR}/[acditz]*.c")
  add_library(qiyuan_zlib STATIC EXCLUDE_FROM_ALL ${zlib_sources})
  set_target_properties(qiyuan_zlib PROPERTIES UNITY_BUILD OFF)
  target_include_directories(qiyuan_zlib SYSTEM PUBLIC "$<BUILD_INTERFACE:${zlib_SOURCE_DIR}>")
  set(zlib_target qiyuan_zlib)
endif()

if(NOT QIYUAN_PROGRAMS)
  return()
endif()

qiyuan_find(cxxopts cxxopts::cxxopts)
if(NOT TARGET cxxopts::cxxopts)
  qiyuan_fetch(cxxopts 9f43fa972532e5df6c5fd5ad0f5bac606cdec541ccaf1732463d8070bbb7f03b
               ${github}/jarro2783/cxxopts/archive/refs/tags/v3.2.0.tar.gz)
  qiyuan_headers(cxxopts::cxxopts "${cxxopts_SOURCE_DIR}/include")
endif()

qiyuan_find(tomlplusplus tomlplusplus::tomlplusplus)
if(NOT TARGET tomlplusplus::tomlplusplus)
  qiyuan_fetch(tomlplusplus 8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155
               ${github}/marzer/tomlplusplus/archive/refs/tags/v3.4.0.tar.gz)
  qiyuan_headers(tomlplusplus::tomlplusplus "${tomlplusplus_SOURCE_DIR}/include")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/SheetDependencies.cmake")

# Debian has no usable CMake package for the last four.
if(NOT QIYUAN_FETCH STREQUAL all)
  find_path(lemon_folder lemon/matching.h)
  find_path(uv_folder uv.h)
  find_library(uv_library uv)
  find_path(zstd_folder zstd.h)
  find_library(zstd_library zstd)
  find_path(httplib_folder httplib.h)
  find_library(httplib_library cpp-httplib)
endif()

if(lemon_folder AND NOT QIYUAN_FETCH STREQUAL all)
  qiyuan_headers(qiyuan_lemon "${lemon_folder}")
else()
  set(lemon_sha256 71b7c725f4c0b4a8ccb92eb87b208701586cf7a96156ebd821ca3ed855bad3c8)
  qiyuan_fetch(lemon ${lemon_sha256} https://lemon.cs.elte.hu/pub/sources/lemon-1.3.1.tar.gz
               https://mirror.spack.io/_source-cache/archive/71/${lemon_sha256}.tar.gz)
  file(CONFIGURE OUTPUT "${lemon_BINARY_DIR}/lemon/config.h" CONTENT
       "#define LEMON_HAVE_LONG_LONG 1\n#define LEMON_USE_PTHREAD 1\n")
  qiyuan_headers(qiyuan_lemon "${lemon_SOURCE_DIR}" "${lemon_BINARY_DIR}")
endif()

if(uv_folder AND uv_library AND NOT QIYUAN_FETCH STREQUAL all)
  qiyuan_headers(qiyuan_uv "${uv_folder}")
  target_link_libraries(qiyuan_uv INTERFACE "${uv_library}")
else()
  qiyuan_fetch(libuv 27e55cf7083913bfb6826ca78cde9de7647cded648d35f24163f2d31bb9f51cd
               ${github}/libuv/libuv/archive/refs/tags/v1.51.0.tar.gz)
  enable_language(C)
  qiyuan_build_fetched(libuv LIBUV_BUILD_SHARED)
  add_library(qiyuan_uv ALIAS uv_a)
endif()

if(zstd_folder AND zstd_library AND NOT QIYUAN_FETCH STREQUAL all)
  qiyuan_headers(qiyuan_zstd "${zstd_folder}")
  target_link_libraries(qiyuan_zstd INTERFACE "${zstd_library}")
else()
  qiyuan_fetch(zstd 8c29e06cf42aacc1eafc4077ae2ec6c6fcb96a626157e0593d5e82a34fd403c1
               ${github}/facebook/zstd/releases/download/v1.5.6/zstd-1.5.6.tar.gz)
  enable_language(C)
  set(parts "${zstd_SOURCE_DIR}/lib")
  file(GLOB zstd_sources "${parts}/common/*.c" "${parts}/compress/*.c" "${parts}/decompress/*.c")
  add_library(qiyuan_zstd STATIC EXCLUDE_FROM_ALL ${zstd_sources})
  set_target_properties(qiyuan_zstd PROPERTIES UNITY_BUILD OFF)
  target_include_directories(qiyuan_zstd SYSTEM PUBLIC "${parts}")
  target_compile_definitions(qiyuan_zstd PRIVATE ZSTD_DISABLE_ASM)
endif()

if(httplib_folder AND NOT QIYUAN_FETCH STREQUAL all)
  qiyuan_headers(qiyuan_httplib "${httplib_folder}")
  if(httplib_library)
    # Debian's library is built with these, and they change the layout of its classes.
    target_compile_definitions(qiyuan_httplib INTERFACE
      CPPHTTPLIB_OPENSSL_SUPPORT CPPHTTPLIB_ZLIB_SUPPORT CPPHTTPLIB_BROTLI_SUPPORT)
    target_link_libraries(qiyuan_httplib INTERFACE "${httplib_library}")
  endif()
else()
  qiyuan_fetch(httplib b74b1c2c150be2841eba80192f64d93e9a6711985b3ae8aaa1a9cec4863d1dd9
               ${github}/yhirose/cpp-httplib/archive/refs/tags/v0.20.1.tar.gz)
  qiyuan_headers(qiyuan_httplib "${httplib_SOURCE_DIR}")
endif()
