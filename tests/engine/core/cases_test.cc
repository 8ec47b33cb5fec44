// Runs tests/cases/*.tsv over the native protocol. A line has a game, a position, moves ("-" for
// none), a check, the expected answer and a note.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/protocol/protocol.h"
#include "gmock/gmock.h"
#include "tests/support/paths.h"

namespace qiyuan::testing {
namespace {

struct Case {
  std::string game, position, moves, check, expected;
};

std::string CommandFor(const std::string& kind, const std::string& argument) {
  const std::map<std::string, std::string> commands = {{"legal", "legal_moves"},
                                                       {"accepts", "move"},
                                                       {"score", "scores"},
                                                       {"solve", "solve"},
                                                       {"best", "search nodes=60000"}};
  return (commands.contains(kind) ? commands.at(kind) : kind) + " " + argument;
}

// The replies to the set-up and, last, to the check.
std::vector<std::string> Converse(const Case& test, const std::string& command) {
  std::istringstream input(absl::StrCat("set_option hash 4\nset_position ", test.position,
                                        test.moves == "-" ? "" : "\nmove " + test.moves, "\n",
                                        command, "\n"));
  std::ostringstream output;
  EXPECT_EQ(Speak("gtp", test.game, input, output), absl::OkStatus());
  return absl::StrSplit(output.str(), "\n\n", absl::SkipEmpty());
}

std::vector<std::string> WordsOf(const std::string& text) {
  std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(text.substr(0, text.find('#'))), ' ', absl::SkipEmpty());
  std::erase(words, "-");
  return words;
}

void Check(const Case& test) {
  const std::pair<std::string, std::string> check = absl::StrSplit(test.check, ' ');
  const std::string& kind = check.first;
  std::vector<std::string> replies = Converse(test, CommandFor(kind, check.second));
  ASSERT_FALSE(replies.empty());
  const std::string reply = replies.back();
  replies.pop_back();
  ASSERT_THAT(replies, ::testing::Each("= "));
  if (kind == "accepts") {
    EXPECT_EQ(reply[0] == '=' ? "yes" : "no", test.expected) << reply;
    return;
  }
  ASSERT_EQ(reply[0], '=') << reply;
  std::vector<std::string> got = WordsOf(reply.substr(1));
  std::vector<std::string> expected = WordsOf(test.expected);
  if (kind == "best") {
    EXPECT_THAT(expected, ::testing::Contains(got.at(0)));
    return;
  }
  if (kind == "solve") got.resize(1);
  if (kind == "legal" || kind == "forbidden") {
    std::sort(got.begin(), got.end());
    std::sort(expected.begin(), expected.end());
  }
  EXPECT_EQ(got, expected);
}

TEST(Cases, EveryGameHasSomeAndPassesThem) {
  std::map<std::string, int> counts;
  for (const GameInfo* info : ListGames()) counts[info->name] = 0;
  for (const auto& file : std::filesystem::directory_iterator(SourcePath("tests/cases"))) {
    std::ifstream lines(file.path());
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      SCOPED_TRACE(absl::StrCat(file.path().filename().string(), ":", ++number));
      const std::vector<std::string> fields = absl::StrSplit(line, '\t');
      // This also passes over comments, and games that the build leaves out.
      const auto count = counts.find(fields[0].substr(0, fields[0].find(':')));
      if (count == counts.end()) continue;
      ASSERT_GE(fields.size(), 5);
      Check({fields[0], fields[1], fields[2], fields[3], fields[4]});
      ++count->second;
    }
  }
  for (const auto& [name, count] : counts) EXPECT_GT(count, 0) << name;
}

}  // namespace
}  // namespace qiyuan::testing
