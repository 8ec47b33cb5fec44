#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/io/files.h"
#include "engine/records/format.h"
#include "engine/records/limits.h"
#include "engine/records/players_notation.h"
#include "engine/records/record.h"
#include "gmock/gmock.h"
#include "rules/common/rng.h"
#include "tests/support/paths.h"
#include "tests/support/specs.h"

namespace qiyuan::records {
namespace {

using ::testing::HasSubstr;

std::string BytesOf(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(io::PathOf(path), std::ios::binary).rdbuf();
  return bytes.str();
}

std::string Sample(const std::string& name) {
  return BytesOf(testing::SourcePath("tests/samples/records/" + name));
}

// The spec and the moves, or the error.
std::string Gist(const absl::StatusOr<Record>& record) {
  if (!record.ok()) return std::string(record.status().message());
  std::string text = record->spec;
  for (const RecordedMove& move : record->moves) {
    if (!move.text.empty()) absl::StrAppend(&text, move.is_foul ? " foul:" : " ", move.text);
  }
  return text;
}

std::string GistOf(absl::string_view bytes, const std::string& spec = "") {
  std::string text;
  for (const auto& record : ReadRecords(bytes, {.name = "f", .spec = spec})) {
    absl::StrAppend(&text, text.empty() ? "" : " | ", Gist(record));
  }
  return text;
}

std::string Whole(const Record& record) { return *WriteRecord(record, "qiyuan"); }

Record RandomRecord(const std::string& spec, int seed, int plies,
                    const std::string& start = "startpos") {
  const std::unique_ptr<Game> game = *NewGame(spec, seed);
  EXPECT_TRUE(game->SetPosition(start).ok());
  Rng rng(seed);
  while (game->Plies() < plies && !game->LegalMoves().empty()) {
    EXPECT_TRUE(game->Play(rng.Pick(game->LegalMoves())).ok());
  }
  Record record = RecordOf(*game);
  record.names[0] = "先手 \"one\"";
  record.names[1] = "two";
  for (RecordedMove& move : record.moves) {
    move.score = static_cast<int>(rng.Next() % 999) - 500;
    move.time = Milliseconds(1000 * (rng.Next() % 99));
    if (rng.Next() % 9 == 0) move.comment = "表 [a\\] (b);\nc";
  }
  return record;
}

// Skips when the build has only some of the games.
class Records : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* game : {"go", "gomoku", "othello", "shogi", "xiangqi"}) {
      if (!NewGame(game).ok()) GTEST_SKIP();
    }
  }
};

TEST_F(Records, OurOwnFormatHoldsEveryGame) {
  for (const std::string& spec : testing::AllSpecs()) {
    const Record record = RandomRecord(spec, 1, 60);
    const auto read = ReadRecords(Whole(record) + Whole(record));
    ASSERT_EQ(read.size(), 2);
    ASSERT_EQ(Gist(read[1]), Gist(record));
    EXPECT_EQ(Whole(*read[1]), Whole(record));
  }
}

TEST_F(Records, ReadsEachVersionAndWritesTheLast) {
  const Record record = *ReadRecords(Sample("version1.qyr")).front();
  EXPECT_EQ(record.moves[0].time, Milliseconds(1250));
  EXPECT_EQ(record.moves[1].score, LossIn(4));
  EXPECT_EQ(Whole(record), absl::StrReplaceAll(Sample("version1.qyr"), {{"record 1", "record 2"}}));
  EXPECT_EQ(Whole(*ReadRecords(Sample("version2.qyr")).front()), Sample("version2.qyr"));
  EXPECT_THAT(GistOf("qiyuan-record 3\ngame: go\n"), HasSubstr("f:1: only versions up to 2"));
}

void ExpectRoundTrip(const Record& record, const Format& format) {
  SCOPED_TRACE(format.name + " " + record.spec);
  const std::string& name = format.name;
  const absl::StatusOr<std::string> bytes = WriteInFormat(record, format);
  if (name == "psq" && absl::StrContains(Gist(record), " pass")) {
    EXPECT_FALSE(bytes.ok());
    return;
  }
  ASSERT_TRUE(bytes.ok()) << bytes.status();
  const bool lacks_rule = name == "psq" || name == "points";
  const auto read = ReadRecords(*bytes, {.spec = lacks_rule ? record.spec : ""});
  ASSERT_EQ(read.size(), 1);
  ASSERT_TRUE(read[0].ok()) << read[0].status();
  ASSERT_EQ((*Replay(*read[0]))->PositionText(), (*Replay(record))->PositionText());
  if (name == "obf") return;
  EXPECT_EQ(Gist(read[0]), Gist(record));
  if (format.cut == CutOneLine || lacks_rule) return;
  EXPECT_EQ(read[0]->names, record.names);
  // JKF has no word for a win that is awarded to the side to move.
  const bool is_lost =
      name == "jkf" && LossesInWriting(record, format, *bytes).contains("the result");
  EXPECT_EQ(read[0]->result.winners, is_lost ? 0 : record.result.winners);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const RecordedMove& move = read[0]->moves[ply];
    ASSERT_EQ(move.score, record.moves[ply].score);
    ASSERT_TRUE(move.time == record.moves[ply].time || absl::StartsWith(name, "ki2"));
    ASSERT_TRUE(move.comment == record.moves[ply].comment || name == "ggf") << move.comment;
  }
}

void ExpectRoundTrips(const Record& record) {
  for (const Format& format : Formats()) {
    if (format.write != nullptr && format.Holds(record.spec)) ExpectRoundTrip(record, format);
  }
}

TEST_F(Records, RandomGamesSurviveEveryFormatThatHoldsThem) {
  for (const char* spec : {"shogi", "shogi:handicap=2-piece", "xiangqi", "othello", "go",
                           "go:size=5,komi=-2,scoring=territory", "gomoku:size=26",
                           "gomoku:rule=caro,size=7", "renju"}) {
    for (int seed = 1; seed <= 3; ++seed) ExpectRoundTrips(RandomRecord(spec, seed, 200));
  }
}

TEST_F(Records, SetUpPositionsAndCrowdsOfLikePiecesSurvive) {
  for (int seed = 1; seed <= 8; ++seed) {
    ExpectRoundTrips(RandomRecord("shogi", seed, 40,
                                  "4k4/2+r1+r4/9/9/2G1G4/2SGS4/2SGS2+B1/6+B2/4K4 w 2N11Pl 1"));
    ExpectRoundTrips(
        RandomRecord("xiangqi", seed, 30, "3k5/9/2P6/2P3P2/2P3P2/4p4/4p4/4p4/9/5K3 b - - 0 1"));
  }
  const Record go = RandomRecord("go:size=5", 1, 9, "XO.../...../...../...../..... O");
  ExpectRoundTrips(go);
  ExpectRoundTrip(RandomRecord("gomoku:size=5", 1, 9, "XO3/5/5/5/4X 1 white"), **FindFormat("sgf"));
}

TEST_F(Records, ResultsSurvive) {
  for (const char* spec : {"shogi", "xiangqi", "othello", "go", "gomoku"}) {
    for (const Ending ending :
         {Ending::kOther, Ending::kResignation, Ending::kTime, Ending::kForfeit}) {
      Record record = RandomRecord(spec, 1, 4);
      for (const Result& result :
           {Result::Win(0, ending), Result::Win(1, ending), Result::Draw(Ending::kOther)}) {
        record.result = result;
        ExpectRoundTrips(record);
      }
    }
  }
}

TEST_F(Records, AnOpeningProcedureIsWrittenAsItsStones) {
  const std::unique_ptr<Game> game = *NewGame("renju:opening=rif");
  ASSERT_TRUE(game->PlayAll("h8 h9 h10 swap h7 @g8 @i9 i9 g9").ok());
  Record record = RecordOf(*game);
  record.names = {"first", "second"};
  const auto read = ReadRecords(*WriteRecord(record, "sgf")).front();
  EXPECT_EQ(Gist(read), "renju h8 h9 h10 h7 i9 g9");
  EXPECT_EQ(read->names[0], "second");
}

const std::vector<std::pair<std::string, std::string>>& Samples() {
  const std::string bishop = "shogi 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d";
  static const std::vector<std::pair<std::string, std::string>> samples = {
      {"bishop.kif", bishop},
      {"bishop.ki2u", bishop},
      {"bishop.csa", bishop},
      {"bishop.usi", bishop},
      {"cannon.pgn", "xiangqi h2e2 h9g7 h0g2 i9h9"},
      {"handicap.sgf", "go:size=9,komi=0.5 E5 E7 pass"},
      {"piskvork.psq", "gomoku:size=20 j11 k11 a1"},
      {"points.txt", "gomoku h8 h9 j10"},
      {"transcript.txt", "othello f5 d6 c3"},
      {"server.ggf", "othello f5 d6 c3"},
      {"start.obf", "othello"},
      {"version1.qyr", "go:size=9,komi=7 E5 C3 pass"}};
  return samples;
}

TEST_F(Records, ResavingsGiveTheSameGame) {
  for (const auto& [name, gist] : Samples()) {
    SCOPED_TRACE(name);
    const std::string bytes = Sample(name);
    ASSERT_EQ(GistOf(bytes), gist);
    const std::string whole = Whole(*ReadRecords(bytes).front());
    const std::string text = *io::Recode(bytes,
                                         name == "bishop.kif"   ? io::kShiftJis
                                         : name == "cannon.pgn" ? io::kGbk
                                                                : io::kUtf8,
                                         io::kUtf8);
    const auto with_ends = [&](const char* end) {
      return absl::StrReplaceAll(text, {{"\n", end}});
    };
    for (const std::string& same :
         {"\uFEFF" + text, with_ends("\r\n"), with_ends("\r"), "\n" + with_ends("\n\n"),
          with_ends("  \n"), text.substr(0, text.size() - 1),
          *io::Recode("\uFEFF" + text, io::kUtf8, "UTF-16LE"),
          *io::Recode("\uFEFF" + text, io::kUtf8, "UTF-16BE")}) {
      ASSERT_EQ(GistOf(same), gist);
      // A blank line in PGN's comment is a part of it.
      EXPECT_EQ(absl::StrReplaceAll(Whole(*ReadRecords(same).front()), {{"\n#\n", "\n"}}), whole);
    }
    EXPECT_EQ(GistOf(bytes + bytes), absl::StrCat(gist, " | ", gist));
  }
}

TEST_F(Records, TellsOldEncodingsApart) {
  EXPECT_EQ(ReadRecords(Sample("bishop.kif")).front()->names[1], "ソフト");
  EXPECT_EQ(ReadRecords(Sample("cannon.pgn")).front()->names[0], "红方");
  const auto name_in = [](absl::string_view bytes, const std::string& encoding = "") {
    const auto read = ReadRecords(bytes, {.encoding = encoding}).front();
    return read.ok() ? read->names[0] : Gist(read);
  };
  EXPECT_EQ(name_in("(;PB[Jos\xE9];B[aa])"), "José");
  for (const auto& [label, name] : {std::pair("ISO-8859-1", "Größe"),
                                    {"windows-1251", "Иван"},
                                    {"Big5", "陳大文"},
                                    {"EUC-KR", "김철수"},
                                    {"gb2312", "谢陆"}}) {
    const std::string bytes = *io::Recode(name, io::kUtf8, label);
    EXPECT_EQ(name_in(absl::StrCat("(;CA[", label, "]PB[", bytes, "])")), name);
    EXPECT_EQ(name_in(absl::StrCat("(;CA[KOI8-R]PB[", bytes, "])"), label), name);
  }
  EXPECT_EQ(name_in("(;CA[gb2312]PB[柯洁])"), "柯洁");
  EXPECT_EQ(name_in(*io::Recode("#KIF version=2.0 encoding=UTF-8\n先手：羽生\n", io::kUtf8,
                                io::kShiftJis)),
            "羽生");
  const std::string csa = "N+山田将棋\n'これは平手の対局です\nPI\n+\n+7776FU\n";
  for (const char* encoding : {io::kShiftJis, "EUC-JP"})
    EXPECT_EQ(name_in(*io::Recode(csa, io::kUtf8, encoding)), "山田将棋") << encoding;
  const Record record = *ReadRecords(Sample("bishop.kif")).front();
  EXPECT_THAT(*io::Recode(*WriteRecord(record, "a.KIF"), io::kShiftJis, io::kUtf8),
              HasSubstr("後手：ソフト"));
  EXPECT_THAT(*WriteRecord(record, "a.kifu"), HasSubstr("4 同　銀(31)   ( 1:05/00:01:07)"));
}

TEST_F(Records, ReadsBinaryFormats) {
  using namespace std::string_literals;
  const std::string renlib =
      "\xFFRenLib\xFF\3\4" + std::string(10, '\xFF') + "\0\0\x78\x08hi\0\0\x68\xC0\x69\x40"s;
  EXPECT_EQ(GistOf(renlib), "renju h8 h9");
  const std::string game = "\1\0\2\0\3\0\x28\x28\x38\x40\x21"s + std::string(57, '\0');
  const std::string wthor = "\x14\x1A\1\x1F\2\0\0\0\0\0\xEA\7\x08\0\x16\0"s + game + game.substr(9);
  EXPECT_EQ(GistOf(wthor), "othello f5 d6 c3 | f: game 2: the file is cut short");
}

TEST_F(Records, ReadsProblemsAndHandicapsOfShogi) {
  EXPECT_EQ(GistOf("手合割：二枚落ち\n△６二銀 ▲７六歩"), "shogi:handicap=2-piece 7a6b 7g7f");
  EXPECT_EQ(GistOf("V2.2\nPI82HI22KA\n-\n-7162GI"), "shogi:handicap=2-piece 7a6b");
  const auto problem = ReadRecords("V2.2\nP-51OU\nP+53FU00KI\nP-00AL\n+\n+0052KI\n%TSUMI").front();
  EXPECT_EQ(problem->start, "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
  EXPECT_TRUE(problem->result.WonBy(0));
}

TEST_F(Records, WritesMovesAsPlayersDo) {
  const auto text = [](const char* spec, const char* position, const char* move) {
    const std::unique_ptr<Game> game = *NewGame(spec);
    EXPECT_TRUE(game->SetPosition(position).ok());
    return PlayersNotation(*game, move);
  };
  constexpr char kSilvers[] = "4k4/9/9/9/3S5/9/3SSS3/9/4K4 b - 1";
  EXPECT_EQ(text("shogi", kSilvers, "5g5f"), "▲５六銀直");
  EXPECT_EQ(text("shogi", kSilvers, "6g5f"), "▲５六銀左上");
  EXPECT_EQ(text("shogi", kSilvers, "6e5f"), "▲５六銀引");
  EXPECT_EQ(text("shogi", "4k4/9/9/9/9/9/4S4/9/4K4 b S 1", "S*5f"), "▲５六銀打");
  EXPECT_EQ(text("xiangqi", "startpos", "h2e2"), "炮二平五");
  EXPECT_EQ(text("xiangqi", "3k5/9/9/2P3P2/2P3P2/9/9/9/9/5K3 w", "c6c7"), "三兵进一");
}

TEST_F(Records, AnErrorNamesItsPlaceAndSpoilsNoOtherGame) {
  EXPECT_THAT(GistOf("(;SZ[9];B[aa])\n(;SZ[9];B[aa]\n;W[aa])(;B[bb])"),
              ::testing::MatchesRegex("go:size=9 A9 . f:3: game 2: move 2 'W.aa.': .+ . go B18"));
  EXPECT_EQ(GistOf("(;GM[1];B[aa]\n(;GM[1];B[bb])"), "f:1: the game lacks its closing ) | go B18");
  EXPECT_THAT(GistOf("手合割：平手\n1 ７六銀(77)\n"),
              HasSubstr("f:2: move 1 '7六銀(77)': the piece there is 歩"));
  EXPECT_THAT(GistOf("▲５八金"), HasSubstr("several pieces"));
  EXPECT_THAT(GistOf("V2.2\nPI\n+\n+7775FU\n/\nPI\n+\n+7776FU"),
              ::testing::MatchesRegex("f:4: move 1 .* shogi 7g7f"));
  EXPECT_EQ(GistOf("Dear sir,"), "f: it is not a game record in any known format");
  EXPECT_EQ(GistOf(""), "f: it is empty");
}

TEST_F(Records, RefusesWhatIsBeyondTheLimits) {
  EXPECT_THAT(GistOf("(;" + std::string(kMostNesting, '(')), HasSubstr("nested over"));
  EXPECT_THAT(GistOf(std::string(kMostGameBytes + (1 << 20), 'x')), HasSubstr("a line is over"));
  std::string passes = "(;SZ[2]";
  for (int move = 0; move <= kMostMoves; ++move) passes += ";B[]";
  EXPECT_THAT(GistOf(passes + ")"), HasSubstr("over 20000 moves"));
}

TEST_F(Records, AMutatedFileGivesAnErrorOrALegalGame) {
  std::vector<std::string> seeds;
  for (const auto& sample : Samples()) seeds.push_back(Sample(sample.first));
  const Record problem = RandomRecord("shogi", 1, 4, "4k4/9/4P4/9/9/9/9/9/9 b G2r11p 1");
  for (const char* format : {"kifu", "csa", "usi", "jkf"})
    seeds.push_back(*WriteRecord(problem, format));
  for (const char* name : {"version2.qyr", "tree.kifu", "tree.pgn", "scrambled.xqf"})
    seeds.push_back(Sample(name));
  seeds.push_back(*WriteRecord(*ReadRecords(Sample("tree.pgn")).front(), "dhtmlxq"));
  Rng rng(1);
  for (int round = 0; round < 4000; ++round) {
    std::string bytes = rng.Pick(seeds);
    for (int edits = 1 + round % 3; edits > 0; --edits) {
      const std::string piece = bytes.substr(rng.Next() % bytes.size(), rng.Next() % 7);
      const std::string stray(1, static_cast<char>(rng.Next()));
      bytes.replace(rng.Next() % bytes.size(), rng.Next() % 3, round % 2 == 0 ? piece : stray);
    }
    for (const auto& record : ReadRecords(bytes)) {
      if (!record.ok()) continue;
      ASSERT_TRUE(WriteRecord(*record, UsualExtension(*record)).ok()) << bytes;
    }
  }
}

TEST_F(Records, AFileIsReplacedWholeOrNotAtAll) {
  const std::string path = ::testing::TempDir() + "棋谱 with spaces.sgf";
  const Record record = RandomRecord("go", 1, 5);
  ASSERT_TRUE(SaveRecord(record, path).ok());
  EXPECT_FALSE(SaveRecord(RandomRecord("shogi", 1, 5), path).ok());
  {
    io::OutputFile abandoned;
    ASSERT_TRUE(abandoned.Open(path).ok());
    ASSERT_TRUE(abandoned.Write("half").ok());
  }
  EXPECT_EQ(GistOf(BytesOf(path)), Gist(record));
  std::filesystem::remove(io::PathOf(path));
}

}  // namespace
}  // namespace qiyuan::records
