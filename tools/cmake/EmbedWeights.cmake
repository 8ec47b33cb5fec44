# Writes OUTPUT, a source that defines EmbeddedWeights() with the files in FOLDER. Run it with
# `cmake -P`. Compilers read a string far faster than a list of numbers.

cmake_minimum_required(VERSION 3.25)

set(entries "")
file(GLOB files "${FOLDER}/*.qyw" "${FOLDER}/*.gz")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(SIZE "${file}" size)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"eval/learn/weights.h\"
std::span<const qiyuan::EmbeddedFile> qiyuan::EmbeddedWeights() {
static const EmbeddedFile kFiles[] = {{},
${entries}};
return kFiles;
}
")
