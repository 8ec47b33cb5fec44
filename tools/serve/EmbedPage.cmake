# Writes OUTPUT, a source that defines Assets() with the files under PAGE. Run it with `cmake -P`.

cmake_minimum_required(VERSION 3.25)

set(type.css text/css)
set(type.html text/html)
set(type.js text/javascript)
set(type.svg image/svg+xml)

set(entries "")
file(GLOB_RECURSE files RELATIVE "${PAGE}" "${PAGE}/*")
foreach(file IN LISTS files)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  if(DEFINED type${extension})
    file(READ "${PAGE}/${file}" text)
    string(APPEND entries
           "{\"/${file}\", \"${type${extension}}; charset=utf-8\", R\"asset(${text})asset\"},\n")
  endif()
endforeach()

file(WRITE "${OUTPUT}" "#include \"tools/serve/assets.h\"
std::span<const qiyuan::serve::Asset> qiyuan::serve::Assets() {
static const Asset kAssets[] = {
${entries}};
return kAssets;
}
")
