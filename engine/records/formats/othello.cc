// GGF, OBF, transcripts and WTHOR.

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "engine/records/format.h"
#include "engine/records/formats/ggf.h"
#include "engine/records/text.h"
#include "eval/othello/scale.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

constexpr int kDiscs = 64;

// Writers disagree about passes: a forced one may be left out, and one may follow the end.
absl::Status PlayDisc(absl::string_view move, RecordBuilder& builder) {
  if (move == "pass")
    return builder.game().Result().finished ? absl::OkStatus() : builder.Play(move);
  if (builder.game().MustPass()) QIYUAN_RETURN_IF_ERROR(builder.Play("pass"));
  return builder.Play(move);
}

Result ResultOfLead(double black_lead, Ending ending) {
  Result result =
      black_lead == 0 ? Result::Draw(ending) : Result::Win(black_lead > 0 ? 0 : 1, ending);
  if (ending == Ending::kOther) result.margin = std::abs(black_lead);
  return result;
}

bool IsGgf(absl::string_view line) {
  return ContainsAny(line, {"GM[Othello]", "GM[othello]", "BO[8 "});
}

// Black's lead, then :r for a resignation or :t for a loss on time.
Result ParseGgfResult(absl::string_view text) {
  const auto lead = ParseNumber(text.substr(0, text.find(':')), "RE", -kDiscs, kDiscs);
  if (!lead.ok()) return {};
  return ResultOfLead(*lead, absl::EndsWith(text, ":r")   ? Ending::kResignation
                             : absl::EndsWith(text, ":t") ? Ending::kTime
                                                          : Ending::kOther);
}

std::string GgfResultText(const Result& result) {
  if (!result.finished) return "?";
  if (result.IsDraw()) return "+0.00";
  const char* how = result.ending == Ending::kTime ? ":t" : result.margin ? "" : ":r";
  return absl::StrFormat("%c%.2f%s", result.WonBy(0) ? '+' : '-', result.margin.value_or(kDiscs),
                         how);
}

absl::Status ReadGgf(absl::string_view game_text, RecordBuilder& builder) {
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<ggf::Record> games, ggf::Read(game_text));
  const ggf::Record& read = games.front();
  QIYUAN_RETURN_IF_ERROR(builder.Start("othello"));
  QIYUAN_RETURN_IF_ERROR(builder.game().SetPosition(read.start));
  for (const Seat seat : {0, 1}) builder.Name(seat, read.players[seat]);
  builder.record().result = ParseGgfResult(read.result);
  for (const auto& [seat, move] : read.turns) {
    if (move.text == "pass" && builder.game().Result().finished) continue;
    QIYUAN_RETURN_IF_ERROR(PlayDisc(move.text, builder));
    RecordedMove& played = builder.last_move();
    if (played.seat != seat) return BadInput("move ", builder.game().Plies(), " is out of turn");
    if (move.eval) {
      played.score =
          std::lround(disc_scale::kDisc * std::clamp<double>(*move.eval, -kDiscs, kDiscs));
    }
    played.time = move.time;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> WriteGgf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, Replay(record, 0));
  ggf::Record written = {.players = {record.NameOf(0), record.NameOf(1)},
                         .result = GgfResultText(record.result),
                         .start = start->StartText()};
  for (const RecordedMove& move : record.moves) {
    written.turns.push_back({move.seat, {.text = move.text, .time = move.time}});
    if (move.score) written.turns.back().move.eval = disc_scale::Discs(*move.score);
  }
  return ggf::Write(written) + "\n";
}

bool IsObf(absl::string_view line) {
  return line.size() > kDiscs && line.find_first_not_of("XOxo-*.") >= kDiscs;
}

// The exact scores of moves, which may follow the position, become the comment.
absl::Status ReadObf(absl::string_view line, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(builder.Start("othello"));
  const absl::string_view position = line.substr(0, line.find(';'));
  if (position.size() < line.size()) builder.Comment(line.substr(position.size() + 1));
  return builder.game().SetPosition(absl::StrReplaceAll(position, {{"*", "X"}, {".", "-"}}));
}

absl::StatusOr<std::string> WriteObf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, Replay(record));
  return absl::StrCat(*game->PositionText(), ";\n");
}

// Gomoku's lists look the same, but they leave the 8x8 corner or open with another point.
bool IsTranscript(absl::string_view line) {
  const std::vector<std::string> moves = ConsumePoints(line);
  const auto is_square = [](const std::string& move) {
    return move == "pass" || (move.size() == 2 && move[0] <= 'h' && move[1] <= '8');
  };
  return !moves.empty() && StartsWithAny(moves.front(), {"f5", "d3", "c4", "e6"}) &&
         (line.empty() || moves.size() > 3) && std::all_of(moves.begin(), moves.end(), is_square);
}

absl::Status ReadTranscript(absl::string_view line, RecordBuilder& builder) {
  QIYUAN_RETURN_IF_ERROR(builder.Start("othello"));
  for (const std::string& move : ConsumePoints(line))
    QIYUAN_RETURN_IF_ERROR(PlayDisc(move, builder));
  return line.empty() ? absl::OkStatus() : builder.Refuse(line, "expected a square such as f5");
}

absl::StatusOr<std::string> WriteTranscript(const Record& record) {
  if (record.spec != "othello" || !record.start.empty() || record.moves.empty()) {
    return BadInput("a transcript needs moves from the standard start; use .ggf");
  }
  std::string text;
  for (const RecordedMove& move : record.moves) text += move.text == "pass" ? "" : move.text;
  return text + "\n";
}

constexpr std::size_t kWthorHeaderBytes = 16;
constexpr std::size_t kWthorGameBytes = 68;

// The header has no mark, but starts with the file's century, year, month and day.
bool IsWthor(absl::string_view head) {
  if (head.size() < kWthorHeaderBytes) return false;
  const auto within = [&](int at, int least, int most) {
    return head[at] >= least && head[at] <= most;
  };
  return within(0, 19, 21) && within(1, 0, 99) && within(2, 1, 12) && within(3, 1, 31) &&
         head[7] == 0 && (head[12] == 0 || head[12] == 8);
}

std::optional<GameText> CutWthor(Source& source) {
  if (!source.has_taken_bytes()) source.TakeBytes(kWthorHeaderBytes);
  GameText game_text{source.TakeBytes(kWthorGameBytes)};
  if (game_text.text.empty()) return std::nullopt;
  return game_text;
}

// The tournament and the players are numbers in lists that other files hold.
absl::Status ReadWthor(absl::string_view bytes, RecordBuilder& builder) {
  if (bytes.size() < kWthorGameBytes) return BadInput("the file is cut short");
  const auto byte = [&](std::size_t at) -> int { return static_cast<unsigned char>(bytes[at]); };
  const auto word = [&](std::size_t at) { return byte(at) + 256 * byte(at + 1); };
  QIYUAN_RETURN_IF_ERROR(builder.Start("othello", {{"start", "standard"}}));
  builder.record().event = absl::StrCat("tournament ", word(0));
  builder.Name(0, absl::StrCat("player ", word(2)));
  builder.Name(1, absl::StrCat("player ", word(4)));
  if (byte(6) <= kDiscs)
    builder.record().result = ResultOfLead(2 * byte(6) - kDiscs, Ending::kOther);
  for (std::size_t at = 8; at < kWthorGameBytes && byte(at) != 0; ++at) {
    const char column = static_cast<char>('a' + byte(at) % 10 - 1);
    QIYUAN_RETURN_IF_ERROR(PlayDisc(absl::StrCat(std::string(1, column), byte(at) / 10), builder));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Format> OthelloFormats() {
  const std::vector<std::string> games = {"othello"};
  const auto cut_ggf = [](Source& source) { return CutTree(source, /*has_escapes=*/false); };
  Format wthor = {"wthor", "wtb", games, IsWthor, CutWthor, ReadWthor};
  wthor.is_binary = true;
  return {{"ggf", "ggf", games, IsGgf, cut_ggf, ReadGgf, WriteGgf},
          {"obf", "obf", games, IsObf, CutOneLine, ReadObf, WriteObf},
          {"transcript", "txt", games, IsTranscript, CutOneLine, ReadTranscript, WriteTranscript},
          wthor};
}

}  // namespace qiyuan::records
