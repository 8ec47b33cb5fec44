# The C libraries for spreadsheets and names, as the target qiyuan_sheet_libraries.

add_library(qiyuan_sheet_libraries INTERFACE)

# Links the installed library, and says in `found` whether there is one.
function(qiyuan_use_installed name header)
  find_path(${name}_folder ${header} PATH_SUFFIXES ${name})
  find_library(${name}_library ${name})
  set(found OFF PARENT_SCOPE)
  if(${name}_folder AND ${name}_library AND NOT QIYUAN_FETCH STREQUAL all)
    target_include_directories(qiyuan_sheet_libraries SYSTEM INTERFACE "${${name}_folder}")
    target_link_libraries(qiyuan_sheet_libraries INTERFACE "${${name}_library}")
    set(found ON PARENT_SCOPE)
  endif()
endfunction()

# Their own builds need an older CMake or none, so their sources are compiled directly.
macro(qiyuan_compile_fetched name)
  cmake_parse_arguments(given "" "" "SOURCES;FOLDERS" ${ARGN})
  enable_language(C)
  file(GLOB sources ${given_SOURCES})
  add_library(qiyuan_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(qiyuan_${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(qiyuan_${name} SYSTEM PUBLIC ${given_FOLDERS})
  target_link_libraries(qiyuan_sheet_libraries INTERFACE qiyuan_${name})
endmacro()

qiyuan_use_installed(csv csv.h)
if(NOT found)
  qiyuan_fetch(libcsv d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4
               https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz)
  qiyuan_compile_fetched(csv SOURCES "${libcsv_SOURCE_DIR}/libcsv.c" FOLDERS "${libcsv_SOURCE_DIR}")
endif()

qiyuan_use_installed(utf8proc utf8proc.h)
if(NOT found)
  qiyuan_fetch(utf8proc a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc
               ${github}/JuliaStrings/utf8proc/archive/refs/tags/v2.8.0.tar.gz)
  qiyuan_compile_fetched(utf8proc SOURCES "${utf8proc_SOURCE_DIR}/utf8proc.c"
                         FOLDERS "${utf8proc_SOURCE_DIR}")
  target_compile_definitions(qiyuan_utf8proc PUBLIC UTF8PROC_STATIC)
endif()

qiyuan_use_installed(minizip unzip.h)
if(found)
  qiyuan_use_installed(xlsxwriter xlsxwriter.h)
endif()
if(NOT found)
  qiyuan_fetch(libxlsxwriter b379eb35fdd9c653ebe72485b9c992f612c7ea66f732784457997d6e782f619b
               ${github}/jmcnamara/libxlsxwriter/archive/refs/tags/RELEASE_1.1.4.tar.gz)
  # It brings minizip along.
  set(parts "${libxlsxwriter_SOURCE_DIR}/third_party")
  set(windows_io "")
  if(WIN32)
    set(windows_io "${parts}/minizip/iowin32.c")
  endif()
  qiyuan_compile_fetched(xlsxwriter
    SOURCES "${libxlsxwriter_SOURCE_DIR}/src/*.c" "${parts}/minizip/zip.c" "${parts}/minizip/unzip.c"
            "${parts}/minizip/ioapi.c" "${parts}/tmpfileplus/tmpfileplus.c" ${windows_io}
    FOLDERS "${libxlsxwriter_SOURCE_DIR}/include" "${parts}/minizip")
  target_link_libraries(qiyuan_xlsxwriter PUBLIC ${zlib_target})
  target_compile_definitions(qiyuan_xlsxwriter PRIVATE USE_NO_MD5 NOCRYPT NOUNCRYPT)
endif()
