// The Computer Shogi Association's standard record.

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/records/format.h"
#include "engine/records/formats/shogi_board.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

bool IsCsaVersion(absl::string_view line) {
  return StartsWithAny(line, {"V1", "V2", "V3"}) && line.size() <= 4;
}

bool IsCsa(absl::string_view line) {
  return IsCsaVersion(line) || line == "PI" ||
         StartsWithAny(line, {"N+", "N-", "P1 ", "P1-", "P1+"});
}

LineRole CsaLineRole(absl::string_view line) {
  if (StartsWithAny(line, {"'", "#", "$"})) return LineRole::kFiller;
  if (StartsWithAny(line, {"V", "N", "P"})) return LineRole::kHeader;
  return line == "/" ? LineRole::kFiller : LineRole::kBody;
}

std::optional<Seat> ConsumeCsaSide(absl::string_view& text) {
  if (absl::ConsumePrefix(&text, "+")) return 0;
  if (absl::ConsumePrefix(&text, "-")) return 1;
  return std::nullopt;
}

const char* CsaSide(Seat side) { return side == 0 ? "+" : "-"; }

// "-KY-KE * +FU", without its spaces.
absl::Status ReadCsaRank(absl::string_view text, int rank, ShogiBoard& board) {
  for (int file = 9; file >= 1; --file) {
    if (absl::ConsumePrefix(&text, "*")) continue;
    const std::optional<Seat> side = ConsumeCsaSide(text);
    const std::optional<int> kind = ConsumeShogiKind(text, &ShogiKind::csa);
    if (!side || !kind) return BadInput("expected a piece or * on file ", file);
    board.At({file, rank}) = {*side, *kind};
  }
  return text.empty() ? absl::OkStatus() : BadInput("a rank has nine squares");
}

// "82HI00FU": pieces to give to a side, or without one to take off the board.
absl::Status ReadCsaPieces(absl::string_view text, std::optional<Seat> side, ShogiBoard& board) {
  while (!text.empty()) {
    if (side && absl::ConsumePrefix(&text, "00AL")) {
      board.GiveTheRest(*side);
      continue;
    }
    const bool in_hand = side && absl::ConsumePrefix(&text, "00");
    const std::optional<ShogiSquare> square = in_hand ? std::nullopt : ConsumeShogiSquare(text);
    const std::optional<int> kind = ConsumeShogiKind(text, &ShogiKind::csa);
    if (kind && square) {
      board.At(*square) = side ? std::optional<ShogiPiece>({*side, *kind}) : std::nullopt;
    } else if (kind && in_hand && *kind < kHandKinds) {
      ++board.hands[*side][*kind];
    } else {
      return BadInput("expected a square and a piece, such as 82HI");
    }
  }
  return absl::OkStatus();
}

class CsaReader {
 public:
  explicit CsaReader(RecordBuilder& builder) : builder_(builder) {}

  absl::Status Read(absl::string_view game_text) {
    QIYUAN_RETURN_IF_ERROR(builder_.ReadLines(
        game_text,
        [&](absl::string_view raw, absl::string_view line) { return ReadLine(raw, line); }));
    return builder_.started() ? absl::OkStatus()
                              : BadInput("no line of + or - says who moves first");
  }

 private:
  absl::Status ReadLine(absl::string_view raw, absl::string_view line) {
    if (StartsWithAny(line, {"'", "N", "$"})) {
      ReadText(raw.front() == line.front() ? raw : line);
    } else if (!StartsWithAny(line, {"V", "/", "#"})) {
      const std::string dense =
          absl::StrReplaceAll(line.substr(0, line.find('\'')), {{" ", ""}, {"\t", ""}});
      for (const absl::string_view statement : absl::StrSplit(dense, ',', absl::SkipEmpty())) {
        QIYUAN_RETURN_IF_ERROR(ReadStatement(statement));
      }
    }
    return absl::OkStatus();
  }

  void ReadText(absl::string_view line) {
    Record& record = builder_.record();
    if (absl::ConsumePrefix(&line, "N")) {
      if (const std::optional<Seat> side = ConsumeCsaSide(line)) builder_.Name(*side, line);
    } else if (absl::ConsumePrefix(&line, "$EVENT:")) {
      record.event = std::string(line);
    } else if (absl::ConsumePrefix(&line, "$START_TIME:")) {
      record.date = absl::StrReplaceAll(line.substr(0, line.find(' ')), {{"/", "-"}});
    } else if (absl::ConsumePrefix(&line, "'** ")) {
      ReadScoreForBlack(line.substr(0, line.find(' ')), builder_);
    } else if (absl::ConsumePrefix(&line, "'*")) {
      builder_.Comment(line);
    } else if (absl::StartsWith(line, "'summary:") && !record.result.finished) {
      // A server's "'summary:cause:Black's name win:White's name lose".
      if (absl::EndsWith(line, " lose")) record.result = Result::Win(0, Ending::kOther);
      if (absl::EndsWith(line, " win")) record.result = Result::Win(1, Ending::kOther);
    }
  }

  absl::Status ReadStatement(absl::string_view text) {
    if (!builder_.started()) return ReadStart(text);
    if (text.front() == 'T') {
      QIYUAN_ASSIGN_OR_RETURN(const Milliseconds time, ParseSeconds(text.substr(1)));
      if (!ended_) builder_.last_move().time = time;
    } else if (text.front() == '%') {
      ended_ = true;
      if (!absl::EndsWith(text, "ILLEGAL_ACTION")) {
        ReadShogiEnding(text, &ShogiEnding::csa, builder_);
      } else if (!builder_.game().Result().finished) {
        builder_.record().result = Result::Win(text[1] == '+' ? 1 : 0, Ending::kForfeit);
      }
    } else {
      return ReadMove(text);
    }
    return absl::OkStatus();
  }

  absl::Status ReadStart(absl::string_view text) {
    if (text == "+" || text == "-") {
      board_.to_move = text == "+" ? 0 : 1;
      return StartShogi(board_.Sfen(), builder_);
    }
    absl::string_view rest = text;
    if (absl::ConsumePrefix(&rest, "PI")) {
      board_ = kShogiHandicaps.front().Board();
      return ReadCsaPieces(rest, std::nullopt, board_);
    }
    if (absl::ConsumePrefix(&rest, "P") && !rest.empty()) {
      if (const std::optional<Seat> side = ConsumeCsaSide(rest))
        return ReadCsaPieces(rest, side, board_);
      if (rest[0] >= '1' && rest[0] <= '9')
        return ReadCsaRank(rest.substr(1), rest[0] - '0', board_);
    }
    return BadInput("expected the start, or + or - for who moves first, not ", Quoted(text));
  }

  // "+8822UM" names the piece as it is after the move.
  absl::Status ReadMove(absl::string_view written) {
    absl::string_view rest = written;
    const std::optional<Seat> side = ConsumeCsaSide(rest);
    const bool is_drop = absl::ConsumePrefix(&rest, "00");
    const std::optional<ShogiSquare> from = is_drop ? std::nullopt : ConsumeShogiSquare(rest);
    const std::optional<ShogiSquare> to = ConsumeShogiSquare(rest);
    const std::optional<int> kind = ConsumeShogiKind(rest, &ShogiKind::csa);
    if (!side || !to || !kind || !rest.empty() || (!is_drop && !from)) {
      return builder_.Refuse(written, "a move is written like +7776FU");
    }
    ShogiMove move = {from, *to, *kind};
    if (const auto piece = from ? ShogiBoard::Of(builder_.game()).At(*from) : std::nullopt) {
      move.promotes = piece->kind != *kind;
      if (move.promotes && (*kind < kHandKinds || kShogiKinds[piece->kind].promoted != *kind)) {
        return builder_.Refuse(written,
                               absl::StrCat("the piece there is ", kShogiKinds[piece->kind].csa));
      }
    }
    return builder_.Play(*side, move.Usi(), written);
  }

  RecordBuilder& builder_;
  ShogiBoard board_;
  bool ended_ = false;
};

std::string CsaBoard(const ShogiBoard& board) {
  std::string text;
  for (int rank = 1; rank <= 9; ++rank) {
    absl::StrAppend(&text, "P", rank);
    for (int file = 9; file >= 1; --file) {
      const std::optional<ShogiPiece>& piece = board.At({file, rank});
      text += piece ? absl::StrCat(CsaSide(piece->side), kShogiKinds[piece->kind].csa) : " * ";
    }
    text += '\n';
  }
  for (const Seat side : {0, 1}) {
    std::string hand;
    for (int kind = 0; kind < kHandKinds; ++kind) {
      for (int i = 0; i < board.hands[side][kind]; ++i)
        absl::StrAppend(&hand, "00", kShogiKinds[kind].csa);
    }
    text += LineIfAny(absl::StrCat("P", CsaSide(side)), hand);
  }
  return text;
}

std::string CsaMove(const Game& before, const RecordedMove& move) {
  const ShogiMove parts = ShogiMove::OfUsi(ShogiBoard::Of(before), move.text);
  const int kind = parts.promotes ? kShogiKinds[parts.kind].promoted : parts.kind;
  return absl::StrCat(CsaSide(move.seat),
                      parts.from ? absl::StrCat(parts.from->file, parts.from->rank) : "00",
                      parts.to.file, parts.to.rank, kShogiKinds[kind].csa, "\n",
                      LineIfAny("T", move.time ? absl::StrCat(move.time->count() / 1000) : ""),
                      LineIfAny("'** ", ScoreForBlack(move)), PrefixedLines("'*", move.comment));
}

std::string CsaEnding(const Record& record) {
  if (!record.result.finished) return "";
  const ShogiEnding& ending = ShogiEndingOf(record);
  const bool black_wins = record.result.WonBy(0);
  if (ending.verdict == ShogiEnding::kOpen) {
    return absl::StrCat(ending.csa, "\n'summary:abnormal:",
                        black_wins ? "black win:white lose\n" : "black lose:white win\n");
  }
  // This one word names the offender.
  if (absl::EndsWith(ending.csa, "ILLEGAL_ACTION"))
    return black_wins ? "%-ILLEGAL_ACTION\n" : "%+ILLEGAL_ACTION\n";
  return absl::StrCat(ending.csa, "\n");
}

absl::StatusOr<std::string> WriteCsa(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, Replay(record, 0));
  const bool is_even = HandicapOfStart(start->StartText()) == kShogiHandicaps.data();
  std::string text =
      absl::StrCat("'CSA encoding=UTF-8\nV2.2\n", LineIfAny("N+", record.NameOf(0)),
                   LineIfAny("N-", record.NameOf(1)), LineIfAny("$EVENT:", record.event),
                   LineIfAny("$START_TIME:", absl::StrReplaceAll(record.date, {{"-", "/"}})),
                   is_even ? "PI\n" : CsaBoard(ShogiBoard::Of(*start)), CsaSide(start->ToMove()),
                   "\n", PrefixedLines("'*", record.comment));
  QIYUAN_RETURN_IF_ERROR(ForEachMove(record, [&](const Game& before, const RecordedMove& move) {
    if (move.text != "win") text += CsaMove(before, move);
  }));
  return text + CsaEnding(record);
}

}  // namespace

std::vector<Format> CsaFormats() {
  const auto cut = [](Source& source) { return CutLines(source, CsaLineRole); };
  const auto read = [](absl::string_view game_text, RecordBuilder& builder) {
    return CsaReader(builder).Read(game_text);
  };
  Format csa = {"csa", "csa", {"shogi"}, IsCsa, cut, read, WriteCsa};
  csa.separator = "/\n";
  return {csa};
}

}  // namespace qiyuan::records
