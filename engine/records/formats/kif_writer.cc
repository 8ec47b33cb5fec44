// Writing KIF and KI2.

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "engine/io/encoding.h"
#include "engine/records/formats/japanese.h"
#include "engine/records/formats/kif.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

std::string KifNotes(const std::string& comment, const Properties& marks) {
  return PrefixedLines("*", comment) + LineIfAny("&", ValueOf(marks, kBookmarkMark));
}

// KI2 cannot name the origin of a piece that does not move that way.
std::string Ki2FoulText(const Game& before, const std::string& move) {
  const std::string usual = Ki2MoveText(before, move);
  const std::string side = usual.substr(0, absl::string_view("▲").size());
  const bool is_clear =
      ParseJapaneseMove(before, io::Narrowed(usual.substr(side.size()))).value_or("") == move;
  return is_clear ? usual : side + KifMoveText(before, move);
}

class KifWriter {
 public:
  KifWriter(const Record& record, bool is_ki2) : record_(record), is_ki2_(is_ki2) {}

  absl::StatusOr<std::string> Write() const {
    QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, StartOf(record_));
    return absl::StrCat(Header(start->StartText()),
                        is_ki2_ ? "\n" : "手数----指手---------消費時間--\n",
                        KifNotes(record_.comment, record_.marks),
                        LineText(WithEndings(record_, *start), *start, {.is_main = true}));
  }

 private:
  struct Progress {
    int moves = 0;
    std::array<std::int64_t, 2> milliseconds = {};
    bool is_main = false;
    bool has_sibling = false;  // Of the next node.
  };

  std::string Header(const std::string& start) const {
    std::string text;
    std::string others;  // They come last, since the first line has to give the format away.
    for (const auto& [key, value] : KifHeaders(record_))
      (key == "開始日時" || key == "棋戦" ? text : others) += LineIfAny(key + "：", value);
    const ShogiHandicap* handicap = HandicapOfStart(start);
    text += handicap != nullptr ? LineIfAny("手合割：", handicap->japanese)
                                : JapaneseDiagram(ShogiBoard::OfSfen(start));
    for (const Seat side : {0, 1}) {
      absl::StrAppend(&text, KifSideName(record_, side), "：", OnOneLine(record_.NameOf(side)),
                      "\n");
    }
    return text + others;
  }

  // Variations follow the whole line, those that leave it last coming first.
  std::string LineText(const Line& line, const Game& start, Progress progress) const {
    std::string text;
    std::vector<std::string> forks;
    ForEachNode(start, line, [&](const Game& before, const RecordedMove& node) {
      if (!node.variations.empty()) forks.emplace_back();
      for (const Line& variation : node.variations) {
        const bool has_sibling = &variation != &node.variations.back();
        absl::StrAppend(&forks.back(), "\n変化：", progress.moves + 1, "手\n",
                        LineText(variation, before,
                                 {progress.moves, progress.milliseconds, false, has_sibling}));
      }
      progress.has_sibling |= !node.variations.empty();
      progress.milliseconds[node.seat] += node.time.value_or(Milliseconds(0)).count();
      if (is_ki2_) {
        AppendKi2Node(before, node, progress, text);
      } else {
        text += KifNode(before, node, progress);
      }
      progress.has_sibling = false;
      ++progress.moves;
    });
    EndKi2Line(text);
    for (; !forks.empty(); forks.pop_back()) text += forks.back();
    return text;
  }

  std::string KifNode(const Game& before, const RecordedMove& node,
                      const Progress& progress) const {
    const ShogiEnding* ending = EndingAt(node);
    std::string text =
        absl::StrFormat("%4d %s", progress.moves + 1,
                        ending != nullptr ? ending->kif : KifMoveText(before, node.text));
    if (node.time) {
      const std::int64_t seconds = node.time->count() / 1000;
      const std::int64_t total = progress.milliseconds[node.seat] / 1000;
      absl::StrAppendFormat(&text, "   (%2d:%02d/%02d:%02d:%02d)", seconds / 60, seconds % 60,
                            total / 3600, total / 60 % 60, total % 60);
    }
    return absl::StrCat(text, progress.has_sibling ? "+\n" : "\n",
                        KifNotes(KifComment(node), node.marks),
                        ending != nullptr && progress.is_main ? Summary(node, progress) : "");
  }

  static void EndKi2Line(std::string& text) {
    if (absl::EndsWith(text, "  ")) text.replace(text.size() - 2, 2, "\n");
  }

  void AppendKi2Node(const Game& before, const RecordedMove& node, const Progress& progress,
                     std::string& text) const {
    constexpr int kMovesInLine = 6;
    const std::string notes = KifNotes(KifComment(node), node.marks);
    if (EndingAt(node) != nullptr) {
      EndKi2Line(text);
      absl::StrAppend(&text, Summary(node, progress), notes);
      return;
    }
    const bool ends_line = (progress.moves + 1) % kMovesInLine == 0 || !notes.empty();
    absl::StrAppend(&text,
                    node.is_foul ? Ki2FoulText(before, node.text) : Ki2MoveText(before, node.text),
                    ends_line ? "\n" : "  ", notes);
  }

  std::string Summary(const RecordedMove& node, const Progress& progress) const {
    const ShogiEnding& ending = *EndingAt(node);
    const Result result =
        progress.is_main && record_.result.finished ? record_.result : ending.ResultFor(node.seat);
    const char* winner = KifSideName(record_, result.WonBy(0) ? 0 : 1);
    const char* loser = KifSideName(record_, result.WonBy(0) ? 1 : 0);
    std::string words =
        absl::StrCat(ending.ending == Ending::kTime ? "時間切れにより" : "", winner, "の勝ち");
    const bool is_mate =
        ending.verdict == ShogiEnding::kMoverLoses && ending.ending == Ending::kRules;
    if (result.winners == 0 || (is_ki2_ && is_mate)) words = ending.kif;
    if (ending.ending == Ending::kForfeit) words = absl::StrCat(loser, "の", ending.kif);
    if (ending.verdict == ShogiEnding::kMoverWins) words = absl::StrCat(winner, "の", ending.kif);
    return absl::StrCat("まで", progress.moves, "手で", words, "\n");
  }

  const Record& record_;
  const bool is_ki2_;
};

}  // namespace

absl::StatusOr<std::string> WriteKif(const Record& record) {
  return KifWriter(record, false).Write();
}
absl::StatusOr<std::string> WriteKi2(const Record& record) {
  return KifWriter(record, true).Write();
}

}  // namespace qiyuan::records
