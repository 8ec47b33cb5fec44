# Compiler settings, and the lists `games` and `levels` that this build covers.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one unit")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Only the games' own code repays -O3.
set(CMAKE_CXX_FLAGS_RELEASE -O1)
set(hot_options -O3)
if(QIYUAN_SANITIZE OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
  set(hot_options "")
endif()
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT QIYUAN_ASSERTS)
  add_compile_definitions(NDEBUG)
endif()

# Fused multiply-add would make a search differ from one instruction level to the next.
add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off)
if(QIYUAN_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 raises these falsely inside std::string (its bug 105329) and over fixed move lists.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(QIYUAN_SANITIZE)
  add_compile_options(-fsanitize=${QIYUAN_SANITIZE} -fno-sanitize-recover=all)
  # Assertions name their files. Without the checkout in those names, ccache serves any clone.
  add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
  add_link_options(-fsanitize=${QIYUAN_SANITIZE})
endif()

if(QIYUAN_SANITIZE MATCHES fuzzer)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

set(games ${all_games})
if(QIYUAN_GAMES)
  set(games ${QIYUAN_GAMES})
endif()

set(levels baseline)
if(QIYUAN_LEVELS)
  set(levels ${QIYUAN_LEVELS})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND levels avx2)
endif()
list(GET levels 0 first_level)
set(options_baseline "")
set(options_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
