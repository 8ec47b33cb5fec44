#pragma once

#include <string>

namespace qiyuan::testing {

// A built program, such as "qiyuan-usi".
std::string ProgramPath(const std::string& name = "qiyuan");
// A file of the project, such as "tests/cases/shogi.tsv".
std::string SourcePath(const std::string& relative);

}  // namespace qiyuan::testing
