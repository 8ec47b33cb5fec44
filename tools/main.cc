#include <algorithm>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "engine/io/encoding.h"
#include "engine/io/files.h"
#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/cli/command.h"
#include "tools/cli/console.h"
#include "tools/cli/text_file.h"
#include "tools/language/language.h"

// The build writes commands.inc from the files in commands/.
#define QIYUAN_ENTRY(file)            \
  namespace qiyuan::commands::file {  \
  void Register(CommandTable& table); \
  }
#include "commands.inc"
#undef QIYUAN_ENTRY

namespace qiyuan {
namespace {

CommandTable Commands() {
  CommandTable table;
#define QIYUAN_ENTRY(file) commands::file::Register(table);
#include "commands.inc"
#undef QIYUAN_ENTRY
  return table;
}

void PrintHelp(const CommandTable& table) {
  std::cout << "qiyuan: one engine for the games of a Chinese games club.\n\n"
               "usage: qiyuan COMMAND [ARGUMENTS]\n\n";
  for (const Command& command : table) {
    std::cout << absl::StrFormat("  %-14s %s\n", command.name, command.summary);
  }
  std::cout << "\nTry 'qiyuan play gomoku' or 'qiyuan match shogi'. Each command has --help.\n"
               "Any command takes --input-encoding NAME, for files whose encoding it misjudges.\n"
               "play, analyze, tournament, rate and report take --lang zh (中文) or --lang en.\n"
               "On a pipe and with no command, the first line chooses the protocol.\n";
}

// The protocol that the program's own name asks for, or "". A GUI may add to the name.
std::string ProtocolNamedBy(const std::string& name) {
  if (absl::StartsWith(name, "pbrain-")) return "gomocup";
  for (const ProtocolEntry& entry : Protocols()) {
    if (absl::StartsWith(name, "qiyuan-" + entry.name)) return entry.name;
  }
  return "";
}

// Takes a flag that every command has out of the words, and returns its value if it is there.
std::optional<std::string> TakeCommonFlag(const std::string& name, Arguments& words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::pair<std::string, std::string> flag = absl::StrSplit(*word, absl::MaxSplits('=', 1));
    if (flag.first != "--" + name && flag.first != "-" + name) continue;
    const bool takes_next = flag.second.empty() && word + 1 != words.end();
    std::string value = takes_next ? word[1] : flag.second;
    words.erase(word, word + 1 + takes_next);
    return value;
  }
  return std::nullopt;
}

absl::Status TakeCommonFlags(Arguments& words) {
  if (const auto name = TakeCommonFlag("input-encoding", words)) {
    if (name->empty() || !io::Recode("", io::EncodingNamed(*name), io::kUtf8).ok()) {
      return BadInput("--input-encoding: ", Quoted(*name),
                      " is no encoding; try gbk, big5, shift_jis or euc-kr");
    }
    InputEncoding() = *name;
  }
  CommandLanguage() = ParseLanguage(LocaleName()).value_or(Language::kEnglish);
  if (const auto name = TakeCommonFlag("lang", words)) {
    QIYUAN_ASSIGN_OR_RETURN(CommandLanguage(), ParseLanguage(*name));
  }
  return absl::OkStatus();
}

absl::Status Run(const char* program, Arguments words) {
  QIYUAN_RETURN_IF_ERROR(TakeCommonFlags(words));
  const std::string own_name = absl::AsciiStrToLower(io::TextOf(io::PathOf(program).stem()));
  if (absl::StrContains(own_name, "katago")) {
    words.insert(words.begin(), "katago");
  } else if (const std::string protocol = ProtocolNamedBy(own_name); !protocol.empty()) {
    if (words.empty() || words[0] != "bench") {
      words.insert(words.begin(), protocol);
    } else if (words.size() == 1 || words[1].starts_with('-')) {
      words.insert(words.begin() + 1, (*FindProtocol(protocol))->default_game);
    }
  }
  if (words.empty() && !IsTerminal(Stream::kInput)) return Speak("", "", std::cin, std::cout);
  const auto has = [&](const char* word) { return std::count(words.begin(), words.end(), word); };
  if (has("--version") + has("-version") > 0) {
    std::cout << kEngineName << ' ' << kEngineVersion << '\n';
    return absl::OkStatus();
  }
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};

  const CommandTable table = Commands();
  if (words.empty() || words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    PrintHelp(table);
    return absl::OkStatus();
  }
  std::vector<std::string> names;
  for (const Command& command : table) names.push_back(command.name);
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(words[0], "command", names));
  if (!table[index].is_translated) CommandLanguage() = Language::kEnglish;
  return table[index].run({words.begin() + 1, words.end()});
}

}  // namespace
}  // namespace qiyuan

int main(int argc, char** argv) {
  qiyuan::SetUpConsole();
  absl::Status status = qiyuan::Run(argv[0], {argv + 1, argv + argc});
  if (status.ok() && !std::cout.flush()) status = absl::DataLossError("cannot write the output");
  if (status.ok()) return 0;
  std::cerr << "qiyuan: " << qiyuan::Translated(status.message()) << '\n';
  return absl::IsInvalidArgument(status) ? 2 : 1;
}
