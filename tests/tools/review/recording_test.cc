#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/records/record.h"
#include "engine/records/simplify.h"
#include "gmock/gmock.h"
#include "tests/support/program.h"
#include "tools/match/opening_file.h"
#include "tools/recording/game_files.h"

namespace qiyuan {
namespace {

void ExpectRecordsOfAMatch(const Game& game, const std::string& folder) {
  const std::string all = folder + "/all.pgn";
  testing::OutputOf(absl::StrCat("match ", game.spec().Text(),
                                 " -each nodes=50 option.hash=1 -rounds 1 -maxmoves 8 -records ",
                                 folder, " -event Open -site Club -pgnout file=", all));
  const absl::StatusOr<records::Record> second = LoadGame(all, {}, 2);
  ASSERT_TRUE(second.ok()) << second.status();
  EXPECT_TRUE(second->result.finished);
  // GGF has no field for it.
  EXPECT_EQ(second->event, "Open, Club, game 2");
  EXPECT_TRUE(records::PlainGame(*second).moves.back().time);
  const auto alone = LoadGame(absl::StrCat(folder, "/00002.", records::UsualExtension(*second)));
  ASSERT_TRUE(alone.ok()) << alone.status();
  EXPECT_EQ(alone->moves.back().text, second->moves.back().text);

  const auto openings = ReadOpeningFile(all, game, 1);
  ASSERT_TRUE(openings.ok()) << openings.status();
  EXPECT_EQ(openings->at(1).moves, second->moves.front().text);
}

TEST(Recording, AMatchWritesRecordsThatServeAsOpenings) {
  const std::string folder = ::testing::TempDir() + "qiyuan-recording";
  for (const char* spec : {"shogi", "xiangqi", "go:size=9", "renju", "othello", "doudizhu"}) {
    SCOPED_TRACE(spec);
    std::filesystem::remove_all(folder);
    if (const auto game = NewGame(spec); game.ok()) ExpectRecordsOfAMatch(**game, folder);
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace qiyuan
