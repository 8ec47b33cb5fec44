// GGF, OBF, transcripts and WTHOR.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "engine/records/bytes.h"
#include "engine/records/format.h"
#include "engine/records/formats/discs.h"
#include "engine/records/formats/ggf.h"
#include "engine/records/text.h"
#include "eval/othello/scale.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

constexpr int kDiscs = 64;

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
  for (const auto& [name, value] : read.others) {
    if (name == "DT") builder.record().date = value;
    if (name != "DT")
      builder.Header(name == "PC"   ? "place"
                     : name == "RB" ? "rating0"
                     : name == "RW" ? "rating1"
                                    : name,
                     value);
  }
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
  if (!record.date.empty()) written.others.emplace_back("DT", record.date);
  for (const auto& [own, value] : record.headers) {
    const std::string name = own == "place"     ? "PC"
                             : own == "rating0" ? "RB"
                             : own == "rating1" ? "RW"
                                                : own;
    // Another format's headers might be taken for moves or rules.
    if (name != own || (record.format == "ggf" && std::ranges::all_of(name, absl::ascii_isupper)))
      written.others.emplace_back(name, value);
  }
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
  const absl::string_view scores =
      absl::StripAsciiWhitespace(absl::ClippedSubstr(line, position.size() + 1));
  if (!scores.empty()) builder.Comment(scores);
  return builder.game().SetPosition(absl::StrReplaceAll(position, {{"*", "X"}, {".", "-"}}));
}

absl::StatusOr<std::string> WriteObf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, Replay(record));
  const std::string scores = record.moves.empty() ? OnOneLine(record.comment) : "";
  return absl::StrCat(*game->PositionText(), scores.empty() ? ";" : "; ", scores, "\n");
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

// The tournaments and the players are numbers in two lists, which lie beside the games.
struct WthorLists {
  std::string year;
  std::vector<std::string> tournaments;
  std::vector<std::string> players;
};

std::vector<std::string> ReadWthorList(const std::string& games, absl::string_view name,
                                       std::size_t width) {
  std::vector<std::string> list;
  std::error_code ignored;
  const auto folder = std::filesystem::absolute(io::PathOf(games), ignored).parent_path();
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (!absl::EndsWithIgnoreCase(io::TextOf(entry.path()), name)) continue;
    const std::string bytes = io::ReadBytes(io::TextOf(entry.path())).value_or("");
    for (std::size_t at = kWthorHeaderBytes; at + width <= bytes.size(); at += width) {
      const absl::string_view field = absl::string_view(bytes).substr(at, width);
      list.push_back(
          io::Recode(field.substr(0, field.find('\0')), "CP1252", io::kUtf8).value_or(""));
    }
    break;
  }
  return list;
}

// After its own bytes a game gets the year, the tournament and the players, with zeros between.
std::optional<GameText> CutWthor(Source& source) {
  if (!source.memory().has_value()) {
    const std::string header = source.TakeBytes(kWthorHeaderBytes);
    const int year =
        header.size() == kWthorHeaderBytes ? static_cast<int>(NumberAt(header, 10, 2)) : 0;
    source.memory() = WthorLists{year > 0 ? absl::StrCat(year) : "",
                                 ReadWthorList(source.path(), "wthor.trn", 26),
                                 ReadWthorList(source.path(), "wthor.jou", 20)};
  }
  GameText game_text{source.TakeBytes(kWthorGameBytes)};
  if (game_text.text.empty()) return std::nullopt;
  if (game_text.text.size() < kWthorGameBytes) return game_text;
  const auto& lists = std::any_cast<const WthorLists&>(source.memory());
  const auto entry = [&](const std::vector<std::string>& list, int at, const char* kind) {
    const std::size_t number = NumberAt(game_text.text, at, 2);
    return '\0' + (number < list.size() ? list[number] : absl::StrCat(kind, " ", number));
  };
  game_text.text += lists.year + entry(lists.tournaments, 0, "tournament") +
                    entry(lists.players, 2, "player") + entry(lists.players, 4, "player");
  return game_text;
}

absl::Status ReadWthor(absl::string_view bytes, RecordBuilder& builder) {
  if (bytes.size() < kWthorGameBytes) return BadInput("the file is cut short");
  const auto byte = [&](std::size_t at) -> int { return static_cast<unsigned char>(bytes[at]); };
  QIYUAN_RETURN_IF_ERROR(builder.Start("othello", {{"start", "standard"}}));
  const std::vector<std::string> texts = absl::StrSplit(bytes.substr(kWthorGameBytes), '\0');
  builder.record().date = texts[0];
  builder.record().event = texts[1];
  builder.Name(0, texts[2]);
  builder.Name(1, texts[3]);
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
