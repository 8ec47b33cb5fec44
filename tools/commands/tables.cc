#include <iostream>

#include "engine/io/files.h"
#include "engine/player/player.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/flags.h"
#include "tools/cli/json_output.h"
#include "tools/cli/outputs.h"
#include "tools/match/display.h"
#include "tools/process/system.h"

namespace qiyuan::commands::tables {
namespace {

absl::Status Build(const std::string& spec, const std::string& path, int stones, bool json) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, NewGame(spec));
  QIYUAN_RETURN_IF_ERROR(CheckTablesOutput(path));
  io::OutputFile file;
  QIYUAN_RETURN_IF_ERROR(file.Open(path));

  CatchSignals();
  Display display(std::cerr);
  std::uint64_t positions = 0;
  const auto go_on = [&](std::uint64_t more) {
    if ((positions + more) >> 20 != positions >> 20) {
      display.Show(absl::StrCat((positions + more) >> 20, " M positions"));
    }
    positions += more;
    return !Interrupted();
  };
  QIYUAN_ASSIGN_OR_RETURN(const std::string bytes,
                          game->NewPlayer()->BuildTables(*game, stones, go_on));
  QIYUAN_RETURN_IF_ERROR(file.Write(bytes));
  QIYUAN_RETURN_IF_ERROR(file.Commit());
  display.Show("");
  if (json) {
    PrintJson({{"stones", stones}, {"bytes", bytes.size()}});
  } else {
    std::cout << "Wrote the endings of up to " << stones << " stones: " << bytes.size()
              << " bytes\n";
  }
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  int stones = 9;
  bool json = false;
  const Usage usage = {
      "tables GAME FILE",
      "Work out a game's endings, and write a file for the option 'tables'.",
      {Flag::Number("stones", "the most on the board, of both sides", stones, 2, 100),
       Flag::Json(json)},
      2,
      2};
  return RunWithFlags(usage, arguments, [&](const Arguments& operands) {
    return Build(operands[0], operands[1], stones, json);
  });
}

}  // namespace

void Register(CommandTable& table) { table.push_back({"tables", "build endgame tables", Run}); }

}  // namespace qiyuan::commands::tables
