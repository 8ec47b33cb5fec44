#include "tests/support/program.h"

#include <chrono>

#include "tests/support/paths.h"
#include "tools/process/child_process.h"
#include "tools/process/command_line.h"
#include "tools/process/system.h"

namespace qiyuan::testing {

std::string OutputOf(absl::string_view arguments) {
  CatchSignals();
  const auto program =
      ChildProcess::Spawn({ProgramPath(), SplitCommandLine(arguments).value()}).value();
  program->SetDeadline(ChildProcess::Clock::now() + std::chrono::minutes(2));
  std::string output;
  for (auto line = program->Receive(); line.ok(); line = program->Receive()) output += *line;
  return output;
}

}  // namespace qiyuan::testing
