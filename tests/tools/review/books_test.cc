// Opening books and result files, through the program.

#include "gmock/gmock.h"
#include "tests/support/shell_fixture.h"

namespace qiyuan {
namespace {

using ::testing::HasSubstr;

class BookCommands : public ShellFixture {
 protected:
  void SetUp() override {
    for (const char* game : {"go", "gomoku", "shogi", "xiangqi", "dasanqi", "chinese-checkers"}) {
      if (!NewGame(game).ok()) GTEST_SKIP();
    }
    ShellFixture::SetUp();
  }

  void Write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
  }

  // Each move with its games and score.
  std::string Shown(const std::string& book, const std::string& moves) const {
    const Json report =
        Run(absl::StrCat("qiyuan book show ", book, " --json --moves '", moves, "'")).Report();
    std::string text;
    for (const Json& move : report["moves"])
      absl::StrAppend(&text, move.value("move", ""), ":", move["games"].dump(), ":",
                      move["score"].dump(), " ");
    return text;
  }

  void BuildXiangqiBook() const {
    Write("games.pgn",
          "[Result \"1-0\"]\n1. h2e2 h9g7 2. c3c4 i9h9\n[Result \"1/2-1/2\"]\n1. c3c4 h9g7 2. h2e2 "
          "i9h9\n"
          "[Result \"0-1\"]\n1. b2e2 b9c7\n[Result \"*\"]\n1. h2e2 h7e7\n");
    ASSERT_EQ(Run("qiyuan book build xiangqi games.pgn --out x.book").status, 0);
  }
};

TEST_F(BookCommands, MergeTranspositionsAndMirrors) {
  BuildXiangqiBook();
  for (const std::string& book :
       {std::string("x.book"),
        "'" + testing::SourcePath("tests/samples/training/xiangqi-v1.book") + "'"}) {
    EXPECT_EQ(Shown(book, ""), "h2e2:3:0.5 c3c4:1:0.5 ");
    EXPECT_EQ(Shown(book, "b2e2"), "b9c7:2:0.5 b7e7:1:null ");
    EXPECT_EQ(Shown(book, "h2e2 h9g7 c3c4"), "i9h9:2:0.25 ");
    EXPECT_EQ(Shown(book, "a0a1"), "");
  }
}

TEST_F(BookCommands, ArePlayedFromUnderEachProtocol) {
  const auto build = [&](const std::string& game, const std::string& moves) {
    Write("one", moves);
    return Run(absl::StrCat("qiyuan book build ", game, " one --out ", game, ".book")).status;
  };
  ASSERT_EQ(build("xiangqi", "1. a0a1 i9i8\n") + build("othello", "f5f6e6f4\n") +
                build("renju", "h8a1b3\n") + build("go", "(;B[aa];W[ab])") +
                build("shogi", "startpos moves 1i1h\n"),
            0);
  const auto talk = [&](const std::string& protocol, const std::string& lines) {
    Write("input", lines);
    return Run("qiyuan " + protocol + " <input").output;
  };
  EXPECT_THAT(
      talk("ucci",
           "ucci\nsetoption bookfiles xiangqi.book\nposition startpos moves i0i1\ngo nodes 9\n"),
      HasSubstr("bestmove a9a8"));
  EXPECT_THAT(
      talk("uci",
           "uci\nsetoption name BookFile value xiangqi.book\nposition startpos\ngo nodes 9\n"),
      HasSubstr("bestmove a0a1"));
  EXPECT_THAT(
      talk("usi", "usi\nsetoption name BookFile value shogi.book\nposition startpos\ngo nodes 9\n"),
      HasSubstr("bestmove 1i1h"));
  EXPECT_THAT(talk("gtp", "set_option bookfile go.book\ngenmove b\n"), HasSubstr("= A19"));
  EXPECT_THAT(talk("gtp", "set_option bookfile shogi.book\n"), HasSubstr("is a book of shogi"));
  EXPECT_THAT(talk("gomocup", "START 15\nINFO rule 4\nINFO bookfile renju.book\nTURN 7,7\n"),
              HasSubstr("\n0,14"));
  EXPECT_THAT(talk("nboard", "nboard 2\nset bookfile othello.book\nmove f5\ngo\nping 1\n"),
              HasSubstr("=== F6"));
}

TEST_F(BookCommands, ComeFromResultFilesAndGiveMatchesTheirOpenings) {
  for (const std::string game : {"dasanqi", "chinese-checkers", "othello"}) {
    const std::string match =
        "qiyuan match " + game +
        " -each option.player=random nodes=1 -srand 1 -maxmoves 6 -quiet -games 4";
    ASSERT_EQ(Run(absl::StrCat(match, " -out ", game, ".jsonl")).status, 0);
    EXPECT_EQ(Run(absl::StrCat("qiyuan book build ", game, " ", game, ".jsonl --json --out b"))
                  .Report()["games"],
              4);
    EXPECT_EQ(Run(match + " -openings file=b plies=3").status, 0);
    EXPECT_THAT(Run(match + " -openings file=b plies=99").errors, HasSubstr("no level line"));
  }
  EXPECT_EQ(Run("qiyuan convert othello.jsonl games.pgn --json").Report()["written"], 4);
  EXPECT_EQ(Run("qiyuan analyze othello.jsonl --nodes 20 --hash 1 --json --out all.qyr")
                .Report()["games"]
                .size(),
            4);
  EXPECT_EQ(Run("qiyuan convert all.qyr - --number 4").status, 0);
  EXPECT_THAT(Run("qiyuan convert othello.jsonl - --number 5").errors, HasSubstr("has no game 5"));
}

TEST_F(BookCommands, TakeValuesAndYaneuraOusFormat) {
  Write("games.usi", "startpos moves 7g7f 3c3d 7i6h\nstartpos moves 7g7f 3c3d 2g2f\n");
  ASSERT_EQ(Run("qiyuan book build shogi games.usi --nodes 2000 --hash 2 --out s.book").status, 0);
  ASSERT_EQ(Run("qiyuan book build shogi games.usi --min-games 2 --out s.db").status, 0);
  EXPECT_THAT(Read("s.db"), AllOf(HasSubstr(" b - 1\n7g7f none 0 0 2\n"), Not(HasSubstr("2g2f"))));
  std::string input =
      "usi\nsetoption name BookFile value s.book\nposition startpos moves 7g7f 3c3d\n";
  for (int trial = 0; trial < 12; ++trial) input += "go nodes 9\n";
  Write("input", input);
  EXPECT_THAT(Run("qiyuan usi <input").output,
              AllOf(HasSubstr("bestmove 2g2f"), Not(HasSubstr("7i6h"))));
}

TEST_F(BookCommands, RefuseDamageAndReplaceOnlyBooks) {
  BuildXiangqiBook();
  const std::string whole = Read("x.book");
  for (const std::size_t at : {std::size_t{15}, whole.size() / 2, whole.size() - 1}) {
    for (const std::string& damaged :
         {whole.substr(0, at),
          std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 1))}) {
      Write("damaged", damaged);
      EXPECT_THAT(Run("qiyuan book show damaged").errors, HasSubstr("is damaged"));
    }
  }
  EXPECT_THAT(Run("qiyuan book build xiangqi games.pgn --out games.pgn").errors,
              HasSubstr("left as it was"));
  EXPECT_THAT(Run("qiyuan book build go games.pgn --out x.book").errors,
              HasSubstr("a game of xiangqi"));
  EXPECT_EQ(Read("x.book"), whole);
}

}  // namespace
}  // namespace qiyuan
