#include "tests/support/paths.h"

namespace qiyuan::testing {

std::string ProgramPath(const std::string& name) { return QIYUAN_BIN_DIR "/" + name; }

std::string SourcePath(const std::string& relative) { return QIYUAN_SOURCE_DIR "/" + relative; }

}  // namespace qiyuan::testing
