// Whole trees, odd endings, and files as other programs save them.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/io/files.h"
#include "engine/records/format.h"
#include "engine/records/limits.h"
#include "gmock/gmock.h"
#include "rules/common/rng.h"
#include "tests/support/paths.h"

namespace qiyuan::records {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Trees : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* game : {"go", "gomoku", "othello", "shogi", "xiangqi"}) {
      if (!NewGame(game).ok()) GTEST_SKIP();
    }
  }

  static std::string File(const std::string& name) {
    return *io::ReadBytes(testing::SourcePath("tests/samples/records/" + name));
  }

  static std::string Outline(const Line& line) {
    std::string text;
    for (const RecordedMove& node : line) {
      if (!node.text.empty()) absl::StrAppend(&text, " ", node.is_foul ? "foul:" : "", node.text);
      if (!node.position.empty()) text += " set-up";
      if (!node.comment.empty()) absl::StrAppend(&text, " {", node.comment, "}");
      for (const Line& variation : node.variations)
        absl::StrAppend(&text, " (", Outline(variation), " )");
    }
    return text;
  }

  // The spec, the tree and the result; or the error.
  static std::string Outline(absl::string_view bytes, const std::string& spec = "") {
    const absl::StatusOr<Record> record = ReadRecords(bytes, {.spec = spec}).front();
    if (!record.ok()) return std::string(record.status().message());
    const Result& result = record->result;
    constexpr const char* kEndings[] = {"", " rules", " resignation", " time", " forfeit"};
    return absl::StrCat(record->spec, Outline(record->moves),
                        !result.finished  ? ""
                        : result.IsDraw() ? " = draw"
                        : result.WonBy(0) ? " = 0"
                                          : " = 1",
                        kEndings[static_cast<int>(result.ending)],
                        result.margin ? absl::StrCat(" by ", *result.margin) : "");
  }

  static Line RandomLine(const Game& start, int depth, Rng& rng) {
    const std::unique_ptr<Game> game = start.Clone();
    Line line;
    for (int left = 1 + static_cast<int>(rng.Next() % (3 + 5 * depth));
         left > 0 && !game->LegalMoves().empty(); --left) {
      RecordedMove& node =
          line.emplace_back(RecordedMove{game->ToMove(), rng.Pick(game->LegalMoves())});
      if (rng.Next() % 4 == 0) node.comment = "表 [a\\] (b);\n\nc";
      if (rng.Next() % 4 == 0) node.score = static_cast<int>(rng.Next() % 999) - 500;
      while (depth > 0 && rng.Next() % 4 == 0) {
        Line variation = RandomLine(*game, depth - 1, rng);
        variation.front().variations.clear();
        node.variations.push_back(std::move(variation));
      }
      EXPECT_TRUE(game->Play(node.text).ok());
    }
    return line;
  }
};

TEST_F(Trees, RandomOnesSurviveEveryFormatOrItSaysWhatIsLost) {
  for (const char* spec :
       {"shogi", "shogi:handicap=rook", "xiangqi", "othello", "go:size=9", "renju"}) {
    for (int seed = 1; seed <= 4; ++seed) {
      const std::unique_ptr<Game> start = *NewGame(spec);
      Rng rng(seed);
      Record record = RecordOfStart(*start);
      record.moves = RandomLine(*start, 3, rng);
      record.moves.back().variations.push_back({record.moves.back()});
      record.moves.back().variations.back().front().variations.clear();
      for (const Format& format : Formats()) {
        if (format.write == nullptr || !format.Holds(spec)) continue;
        SCOPED_TRACE(absl::StrCat(format.name, " ", spec, " ", seed));
        const std::string bytes = WriteInFormat(record, format).value();
        if (format.room.variations || format.room.any_node) {
          const Record copy = ReadRecords(bytes).front().value();
          EXPECT_EQ(Outline(copy.moves), Outline(record.moves));
          EXPECT_THAT(Losses(record, copy), ElementsAre());
        } else {
          EXPECT_THAT(LossesInWriting(record, format, bytes), ::testing::Contains("variations"));
          const Record copy = ReadRecords(bytes, {.spec = spec}).front().value();
          EXPECT_EQ(Replay(copy).value()->PositionText(), Replay(record).value()->PositionText());
        }
      }
    }
  }
}

TEST_F(Trees, AFileComesBackWithItsHeadersAndMarks) {
  EXPECT_EQ(*WriteRecord(*ReadRecords(File("tree.kifu")).front(), "kifu"), File("tree.kifu"));
  const std::string sgf =
      "(;FF[4]GM[1]CA[UTF-8]SZ[9]PB[a]BR[3k]RO[2]XY[1][2]LB[aa:A]\n;B[cc]BL[12.5]TR[cc][dd]\n(;W["
      "gg]\n;AE[cc]C[gone]\n)(;W[gc]\n))\n";
  EXPECT_EQ(*WriteRecord(*ReadRecords(sgf).front(), "sgf"), sgf);
  const Record pgn = *ReadRecords(File("tree.pgn")).front();
  EXPECT_EQ(Outline(File("tree.pgn")),
            "xiangqi h2e2 h9g7 ( h7e7 h0g2 ( i0i1 ) ) ( b9c7 {屏风马} ) h0g2 i9h9 = 0");
  EXPECT_THAT(*WriteRecord(pgn, "pgn"),
              AllOf(HasSubstr("H9-G7!\n( {或} 1... H7-E7 $5"), HasSubstr("[Site \"棋院\"]")));
  EXPECT_THAT(LossesInWriting(pgn, **FindFormat("xqf"), *WriteRecord(pgn, "xqf")),
              ElementsAre("marks"));
}

TEST_F(Trees, RewritingAFileKeepsItsOddities) {
  const auto rewritten = [](const std::string& text, const char* format) {
    return WriteRecord(ReadRecords(text).front().value(), format).value();
  };
  EXPECT_THAT(rewritten("(;SZ[9]PB[a]PB[b];B[aa])", "sgf"), HasSubstr("PB[a][b]"));
  EXPECT_THAT(rewritten("(;SZ[9]KM[6.5]KM[0];B[aa])", "sgf"), HasSubstr("KM[6.5][0]"));
  for (const char* format : {"xqf", "dhtmlxq"}) {
    EXPECT_THAT(Outline(rewritten(rewritten("[Result \"1-0\"]\n1. h2e2 a9a1", format), format)),
                HasSubstr("h2e2 foul:a9a1"));
  }
  EXPECT_THAT(rewritten("(;GM[1]SZ[9]PL[B]KM[][6.5];B[aa])", "sgf"),
              AllOf(HasSubstr("PL[B]"), HasSubstr("KM[6.5]")));
  EXPECT_THAT(rewritten("(;GM[1]SZ[9]AB[bb]PL[];W[aa])", "sgf"),
              ::testing::Not(HasSubstr("PL[W]")));
  EXPECT_EQ(rewritten(rewritten("(;SZ[9]KM[]LT[]BR[];B[aa])", "qyr"), "sgf"),
            "(;FF[4]GM[1]CA[UTF-8]SZ[9]LT[]BR[]\n;B[aa]\n)\n");
  EXPECT_THAT(rewritten("(;SZ[9]RU[Tromp/Taylor];B[aa])", "sgf"), HasSubstr("RU[Tromp/Taylor]\n"));
  EXPECT_THAT(rewritten("V2.2\nPI\n+\n+7776FU'*good\n", "csa"), HasSubstr("'*good"));
}

TEST_F(Trees, XqfKeepsItsKind) {
  constexpr int kKindAt = 0x40;
  std::string bytes = File("scrambled.xqf");
  for (char kind = 0; kind < 4; ++kind) {
    bytes[kKindAt] = kind;
    EXPECT_EQ(WriteRecord(ReadRecords(bytes).front().value(), "xqf").value()[kKindAt], kind);
  }
}

TEST_F(Trees, ReadsPlayOk) {
  const Record xiangqi =
      ReadRecords("FORMAT  WXF\nRED  a ; 1200 ;;\nEVENT  b ; 10m+0s\nSTART{\n 1. C2.5 }END")
          .front()
          .value();
  EXPECT_EQ(xiangqi.NameOf(0), "a");
  EXPECT_EQ(xiangqi.Header("rating0"), "1200");
  EXPECT_EQ(xiangqi.Header("clock"), "10m+0s");

  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1. d4 d5 2. e5 f6 0-1", " d4 d5 e5 f6 = 1"},
      {"[Black \"a white fox\"]\n1. d4 d5 2. e5 f6 0-1", " d4 d5 e5 f6 = 1"},
      {"1. d4 d5 2. e5 white\n3. -- f6 0-1", ",opening=swap2 d4 d5 e5 keep f6 = 1"},
      {"1. d4 d5 2. e5 black 3. f6 1-0", ",opening=swap2 d4 d5 e5 swap f6 = 0"},
      {"1. d4 d5 2. e5 f6 3. g7 -- 4. black h8", ",opening=swap2 d4 d5 e5 place2 f6 g7 swap h8"}};
  for (const auto& [moves, outline] : cases) {
    const std::string pgn = "[GameType \"61,13\"]\n" + moves;
    EXPECT_EQ(Outline(pgn), "gomoku:rule=standard,size=13" + outline);
    EXPECT_EQ(Outline(WriteRecord(ReadRecords(pgn).front().value(), "pgn").value()), Outline(pgn));
  }
}

TEST_F(Trees, AGameMayEndOnItsFoul) {
  const std::string check = "1 ７六歩(77)\n2 ３四歩(33)\n3 ３三角成(88)\n4 ８四歩(83)\n";
  const Record record = ReadRecords(check + "5 反則勝ち\n").front().value();
  for (const char* format : {"qyr", "kif", "ki2", "csa", "jkf"}) {
    EXPECT_EQ(Outline(*WriteRecord(record, format)), "shogi 7g7f 3c3d 8h3c+ foul:8c8d = 0 forfeit")
        << format;
  }
  EXPECT_THAT(Outline(check), HasSubstr("move 4"));
  EXPECT_THAT(Outline(check + "5 ２六歩(27)\n6 反則勝ち\n"), HasSubstr("move 4"));
  EXPECT_THAT(Outline("(;GM[4]RU[4];B[hh];W[aa];B[ih];W[ac];B[ji];W[ae];B[jj];W[ag];B[jh])"),
              ::testing::EndsWith("foul:j8 = 1 forfeit"));
  EXPECT_EQ(Outline("[Result \"1-0\"]\n1. h2e2 a9a1"), "xiangqi h2e2 foul:a9a1 = 0 forfeit");
  EXPECT_THAT(Outline("[Result \"0-1\"]\n1. h2e2 a9a1"), HasSubstr("move 2"));
  EXPECT_THAT(Outline("[Result \"1-0\"]\n1. h2e2 oops"), HasSubstr("move 2"));
}

TEST_F(Trees, FilesAreReadAsOtherProgramsSaveThem) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"▲２六歩 △８四歩 ▲２五歩\nまで3手で先手の反則負け", "shogi 2g2f 8c8d 2f2e = 1 forfeit"},
      {"▲２六歩\nまで1手詰", "shogi 2g2f = 0 rules"},
      {"1 ２六歩(27) (0:01/0:00:01) (0:02)\n2 Time-up", "shogi 2g2f = 0 time"},
      {"1 ２六歩(27)\n2 トライ", "shogi 2g2f = 0"},
      {"手合割：右七枚落ち\n△３二銀", "shogi 3a3b"},
      {R"({"moves":[{},{"move":{"to":{"x":5,"y":8},"piece":"KI","relative":"R"}},{"special":"TORYO"}]})",
       "shogi 4i5h = 0 resignation"},
      {"(;RE[白3目半勝ち];B[pd])", "go Q16 = 1 by 3.5"},
      {"(;RE[흑 불계승];B[pd])", "go Q16 = 0 resignation"},
      {"(;RE[黑胜1又3/4子];B[pd])", "go Q16 = 0 by 3.5"},
      {"(;AP[foxwq]KM[375];B[pd])", "go Q16"},
      {"(;AP[foxwq]KM[0];B[pd])", "go:komi=6.5 Q16"},
      {"(TE[春]KO[6.5]\n;B[pd])", "go:komi=6.5 Q16"},
      {"(;SZ[3]RU[NZ];B[aa];W[ca];W[ab];W[bb];B[ba])",
       "go:size=3,compensation=0,suicide=true,ko=situational A3 C3 A2 B2 B3"},
      {"(;SZ[4]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])", "go:size=4 C3 B3 set-up"},
      {"(;GM[5];B[hh])", "renju h8"},
      {"\\HS\n\\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\\]\n\\HE\nSTO 0 2 1 15 3\nSTO 0 3 2 3 15\n",
       "go:komi=6.5 Q16 D4 = 1 by 2.5"},
      {"Rated\n19\nwhite 1D\nblack 2D\nsite\n0\n0\n6\n20260503\n5\nBlack wins by "
       "resign\n1\nPMABBQEEQ\n",
       "go:komi=6.5 Q16 = 0 resignation"},
      {"[Header]\nSize=19\nHdcp=0,6.50\nWinner=W,C\nCoordinateType=IGS\n[Data]\nPP,B1,1,0\n",
       "go:komi=6.5 Q16 = 1 resignation"},
      {"[Red \"a\"]\n1. 炮二平五 马８进７ 1-0\n======\n欢迎访问 (http://a)",
       "xiangqi h2e2 h9g7 = 0"},
      {"[Variant \"xiangqi\"]\n1. Che2 Hg7 2. c4 Rh9 3. Cxe6 Hxe6",
       "xiangqi h2e2 h9g7 c3c4 i9h9 e2e6 g7e6"},
      {"标题: a\n结果: 黑方胜\n 1.炮二平五  马８进７\n棋谱由 http://a 生成",
       "xiangqi h2e2 h9g7 = 1"},
      {"FORMAT  WXF\nRED  a ; 1200 ;;\nRESULT  0-1\nSTART{\n 1. C2.5 h8+7  2. H2+3 r9.8 }END",
       "xiangqi h2e2 h9g7 h0g2 i9h9 = 1"},
      {"[Black \"a\"]\n[Result \"21-43\"]\n1. F5 D6", "othello f5 d6 = 1 by 22"},
      {"[Black \"a\"]\n[Result \"1-0\"]\n1. h8 i9", "gomoku h8 i9 = 0"},
      {"see "
       "[DhtmlXQ]\n[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]7242[/"
       "DhtmlXQ_move_0_2_1]\n"
       "[DhtmlXQ_comment1_2]a||b[/DhtmlXQ_comment1_2]\n[/DhtmlXQ]",
       "xiangqi h2e2 h9g7 ( h7e7 {a\nb} )"},
      {File("scrambled.xqf"), "xiangqi h2e2 {中炮} h9g7 ( h7e7 ) = 1"},
      {R"(<ChineseChessRecord><Head><RecordResult>3</RecordResult></Head><MoveList><Move value="77-47">a</Move></MoveList></ChineseChessRecord>)",
       "xiangqi h2e2 {a} = draw"},
      {R"(<database><rules><rule id="7" name="Gomoku"/></rules><games><game rule="7" bresult="0"><move>h8 h9</move></game></games></database>)",
       "gomoku:rule=standard h8 h9 = 1"}};
  for (const auto& [bytes, outline] : cases) EXPECT_EQ(Outline(bytes), outline) << bytes;
}

TEST_F(Trees, ReadsCcBridge) {
  std::string record = "CCBridge Record";
  record.resize(2214);
  record.replace(1076, 2, *io::Recode("红", io::kUtf8, "UTF-16LE"));
  record[2076] = 1;
  record[2120 + 3] = 0x25;
  record[2120 + 85] = 0x15;
  record += {0, 0, 0, 0, 3, 0, 3, 12, 5, 0, 3, 4, 2, 0, 0, 0, 'a', 0};
  record[2120 + 49] = 0x17;
  EXPECT_EQ(Outline(record), "xiangqi d9d8 ( d9e9 {a} ) = 0");
  const auto games = ReadRecords("CCBridgeLibrary" + record + record);
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[1].value().names[0], "红");
}

TEST_F(Trees, AFaultyVariationSpoilsOnlyItself) {
  const Record record = ReadRecords("(;SZ[9];B[aa](;W[bb])(;W[cc];B[cc];W[dd]))").front().value();
  EXPECT_EQ(Outline(record.moves), " A9 B8 ( C7 foul:C7 )");
  EXPECT_THAT(record.unread, ElementsAre(HasSubstr("move 3")));
}

TEST_F(Trees, DeepNestingIsRefused) {
  std::string pgn = "1. h2e2";
  std::string jkf = R"({"moves":[{})";
  for (int depth = 0; depth <= kMostVariationDepth; ++depth) {
    pgn += " (h2e2";
    jkf += R"(,{"forks":[[{})";
  }
  for (int depth = 0; depth <= kMostVariationDepth; ++depth) jkf += "]]}";
  EXPECT_THAT(Outline(pgn), HasSubstr("nested over"));
  EXPECT_THAT(Outline(jkf + "]}"), HasSubstr("nested over"));
}

}  // namespace
}  // namespace qiyuan::records
