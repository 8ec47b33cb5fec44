// The JSON Kifu Format.

#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/records/format.h"
#include "engine/records/formats/japanese.h"
#include "engine/records/formats/kif.h"
#include "engine/records/formats/shogi_ending.h"
#include "engine/records/limits.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {
namespace {

using Jkf = nlohmann::json;

// The letters of `relative`.
constexpr std::array<std::pair<absl::string_view, absl::string_view>, 7> kJkfLetters = {
    {{"L", "左"}, {"C", "直"}, {"R", "右"}, {"U", "上"}, {"M", "寄"}, {"D", "引"}, {"H", "打"}}};

bool IsJkf(absl::string_view line) {
  return StartsWithAny(line, {"{", "\""}) && ContainsAny(line, {"\"header\"", "\"moves\""});
}

// Without a copy, which would recurse as deep as the file likes.
const Jkf& Member(const Jkf& object, const char* key) {
  static const Jkf none;
  return object.contains(key) ? object[key] : none;
}

absl::StatusOr<int> JkfKind(absl::string_view name) {
  absl::string_view rest = name;
  const std::optional<int> kind = ConsumeShogiKind(rest, &ShogiKind::csa);
  if (!kind || !rest.empty()) return BadInput("unknown piece ", Quoted(name));
  return *kind;
}

absl::StatusOr<ShogiBoard> JkfBoard(const Jkf& initial) {
  const std::string preset = initial.is_null() ? "HIRATE" : initial.value("preset", "OTHER");
  for (const ShogiHandicap& known : kShogiHandicaps) {
    if (preset == known.jkf) return known.Board();
  }
  const Jkf& data = initial.at("data");
  ShogiBoard board{.to_move = data.value("color", 0) != 0};
  for (int file = 1; file <= 9; ++file) {
    for (int rank = 1; rank <= 9; ++rank) {
      const Jkf& piece = data.at("board").at(file - 1).at(rank - 1);
      if (!piece.contains("kind")) continue;
      QIYUAN_ASSIGN_OR_RETURN(const int kind, JkfKind(piece.value("kind", "")));
      board.At({file, rank}) = {piece.value("color", 0) != 0, kind};
    }
  }
  for (const Seat side : {0, 1}) {
    for (int kind = 0; kind < kHandKinds; ++kind) {
      board.hands[side][kind] = data.at("hands").at(side).value(kShogiKinds[kind].csa, 0);
    }
  }
  return board;
}

// A file need not name the origin, so the move is read as Japanese.
absl::Status AddJkfMove(const Jkf& move, RecordBuilder& builder) {
  const auto square = [&](const char* key) {
    return absl::StrCat(move[key].value("x", 0), move[key].value("y", 0));
  };
  const Game& game = builder.game();
  QIYUAN_ASSIGN_OR_RETURN(const int kind, JkfKind(move.value("piece", "")));
  const bool has_origin = Member(move, "from").is_object();
  std::string words =
      has_origin ? "" : absl::StrReplaceAll(move.value("relative", ""), kJkfLetters);
  if (move.value("promote", false)) words += "成";
  if (has_origin) absl::StrAppend(&words, "(", square("from"), ")");
  const std::string text =
      absl::StrCat(move.contains("to") ? square("to") : "同", kShogiKinds[kind].name, words);
  const bool is_drop = words.empty() && kind < kHandKinds && move.contains("to") &&
                       !move.contains("promote") && !move.contains("capture") &&
                       ShogiBoard::Of(game).hands[game.ToMove()][kind] > 0;
  const absl::StatusOr<std::string> usi = ParseJapaneseMove(game, is_drop ? text + "打" : text);
  return usi.ok() ? builder.Play(game.ToMove(), *usi, text)
                  : builder.Refuse(text, usi.status().message());
}

absl::Status AddJkfNode(const Jkf& node, RecordBuilder& builder) {
  const RecordBuilder::Place before = builder.here();
  if (node.contains("move")) {
    QIYUAN_RETURN_IF_ERROR(AddJkfMove(node["move"], builder));
  } else if (const ShogiEnding* ending =
                 CsaEnding("%" + node.value("special", ""), builder.game().ToMove())) {
    QIYUAN_RETURN_IF_ERROR(AddEnding(*ending, builder));
  }
  if (const Jkf& now = Member(Member(node, "time"), "now");
      now.is_object() && builder.here() != before) {
    const double seconds =
        3600 * now.value("h", 0.0) + 60 * now.value("m", 0.0) + now.value("s", 0.0);
    QIYUAN_ASSIGN_OR_RETURN(builder.last_move().time, ParseSeconds(absl::StrCat(seconds)));
  }
  for (const Jkf& line : Member(node, "comments")) ReadKifComment(line.get<std::string>(), builder);
  return absl::OkStatus();
}

absl::Status ReadJkfLine(const Jkf& line, int depth, RecordBuilder& builder) {
  if (depth > kMostVariationDepth)
    return BadInput("variations are nested over ", kMostVariationDepth, " deep");
  for (const Jkf& node : line) {
    const RecordBuilder::Place before = builder.here();
    QIYUAN_RETURN_IF_ERROR(AddJkfNode(node, builder));
    const RecordBuilder::Place after = builder.here();
    for (const Jkf& fork : Member(node, "forks")) {
      builder.JumpTo(before);
      QIYUAN_RETURN_IF_ERROR(ReadJkfLine(fork, depth + 1, builder));
    }
    builder.JumpTo(after);
  }
  return absl::OkStatus();
}

absl::Status ReadJkf(absl::string_view game_text, RecordBuilder& builder) try {
  const Jkf file = Jkf::parse(game_text);
  QIYUAN_ASSIGN_OR_RETURN(const ShogiBoard board, JkfBoard(Member(file, "initial")));
  QIYUAN_RETURN_IF_ERROR(StartShogi(board.Sfen(), builder));
  Properties headers;
  for (const auto& header : Member(file, "header").items()) {
    if (!header.key().empty()) headers.push_back({header.key(), header.value().get<std::string>()});
  }
  ReadKifHeaders(headers, builder);
  return ReadJkfLine(file.at("moves"), 0, builder);
} catch (const Jkf::exception& error) {
  const absl::string_view cause = error.what();
  return BadInput("it is no JKF file: ", cause.substr(cause.find(' ') + 1, 100));
}

Jkf JkfInitial(const std::string& start) {
  if (const ShogiHandicap* handicap = HandicapOfStart(start)) return {{"preset", handicap->jkf}};
  const ShogiBoard board = ShogiBoard::OfSfen(start);
  Jkf data = {{"color", board.to_move}};
  for (int file = 1; file <= 9; ++file) {
    for (int rank = 1; rank <= 9; ++rank) {
      const std::optional<ShogiPiece>& piece = board.At({file, rank});
      data["board"][file - 1][rank - 1] =
          piece ? Jkf{{"color", piece->side}, {"kind", kShogiKinds[piece->kind].csa}}
                : Jkf::object();
    }
  }
  for (const Seat side : {0, 1}) {
    for (int kind = 0; kind < kHandKinds; ++kind)
      data["hands"][side][kShogiKinds[kind].csa] = board.hands[side][kind];
  }
  return {{"preset", "OTHER"}, {"data", data}};
}

Jkf JkfMove(const Game& before, const RecordedMove& node) {
  const ShogiBoard board = ShogiBoard::Of(before);
  const ShogiMove parts = ShogiMove::OfUsi(board, node.text);
  const std::string words = Ki2MoveText(before, node.text);
  Jkf move = {{"color", node.seat},
              {"piece", kShogiKinds[parts.kind].csa},
              {"to", {{"x", parts.to.file}, {"y", parts.to.rank}}}};
  if (parts.from) move["from"] = {{"x", parts.from->file}, {"y", parts.from->rank}};
  if (const auto& taken = board.At(parts.to)) move["capture"] = kShogiKinds[taken->kind].csa;
  if (absl::StrContains(words, "同")) move["same"] = true;
  if (absl::EndsWith(words, "成")) move["promote"] = parts.promotes;
  std::string relative;
  for (const auto& [letter, word] : kJkfLetters) {
    if (absl::StrContains(words, word)) absl::StrAppend(&relative, letter);
  }
  if (!relative.empty()) move["relative"] = relative;
  return move;
}

Jkf JkfComments(const std::string& comment) {
  if (comment.empty()) return Jkf::object();
  return {{"comments", std::vector<std::string>(absl::StrSplit(comment, '\n'))}};
}

void AppendJkfLine(const Line& line, const Game& start, std::array<std::int64_t, 2> totals,
                   Jkf& nodes) {
  ForEachNode(start, line, [&](const Game& before, const RecordedMove& node) {
    Jkf written = JkfComments(KifComment(node));
    for (const Line& variation : node.variations)
      AppendJkfLine(variation, before, totals, written["forks"].emplace_back());
    if (const ShogiEnding* ending = EndingAt(node)) {
      written["special"] = ending->CsaWord(node.seat).substr(1);
    } else {
      written["move"] = JkfMove(before, node);
    }
    if (node.time) {
      const std::int64_t now = node.time->count() / 1000;
      const std::int64_t total = totals[node.seat] += now;
      written["time"] = {
          {"now", {{"m", now / 60}, {"s", now % 60}}},
          {"total", {{"h", total / 3600}, {"m", total / 60 % 60}, {"s", total % 60}}}};
    }
    nodes.push_back(std::move(written));
  });
}

absl::StatusOr<std::string> WriteJkf(const Record& record) {
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> start, StartOf(record));
  Jkf file = {{"header", Jkf::object()}, {"initial", JkfInitial(start->StartText())}};
  for (const auto& [key, value] : KifHeaders(record)) file["header"][key] = value;
  for (const Seat side : {0, 1}) {
    if (!record.NameOf(side).empty())
      file["header"][KifSideName(record, side)] = record.NameOf(side);
  }
  file["moves"].push_back(JkfComments(record.comment));
  AppendJkfLine(WithEndings(record, *start), *start, {}, file["moves"]);
  return file.dump(-1, ' ', false, Jkf::error_handler_t::replace) + "\n";
}

}  // namespace

std::vector<Format> JkfFormats() {
  Format jkf = {"jkf", "jkf", {"shogi"}, IsJkf, CutWholeText, ReadJkf, WriteJkf};
  jkf.room = {.variations = true, .fouls = true, .endings = true};
  jkf.separator = std::nullopt;
  return {jkf};
}

}  // namespace qiyuan::records
