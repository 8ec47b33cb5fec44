# Makes qiyuan.exe stand alone, and behave as the program does elsewhere.

enable_language(RC)
target_sources(qiyuan PRIVATE "${CMAKE_CURRENT_LIST_DIR}/qiyuan.rc")
# The searchers recurse, and count on the 8 MB of stack that a thread has on Linux.
target_link_options(qiyuan PRIVATE -static LINKER:--stack,8388608)
