// The two formats that are XML: the Renju International Federation's database, and CCBridge's CBF.

#include <deque>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/records/format.h"
#include "engine/records/formats/xiangqi_board.h"
#include "engine/records/limits.h"
#include "engine/records/notes.h"
#include "engine/records/text.h"
#include "rules/common/status.h"

namespace qiyuan::records {
namespace {

absl::Status ParseXml(absl::string_view text, pugi::xml_document& document) {
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  return parsed ? absl::OkStatus()
                : BadInput("the XML is faulty at byte ", parsed.offset, ": ", parsed.description());
}

// Each game as a document of its own, with names in place of the database's numbers.
std::deque<std::string> RifGames(pugi::xml_node database) {
  std::map<std::pair<std::string, std::string>, pugi::xml_node> entries;
  for (const pugi::xml_node list : database) {
    for (const pugi::xml_node entry : list) {
      if (absl::string_view(list.name()) != "games")
        entries[{entry.name(), entry.attribute("id").value()}] = entry;
    }
  }
  constexpr std::pair<const char*, const char*> kReferences[] = {{"black", "player"},
                                                                 {"white", "player"},
                                                                 {"rule", "rule"},
                                                                 {"opening", "opening"},
                                                                 {"tournament", "tournament"}};
  std::deque<std::string> games;
  for (pugi::xml_node game : database.child("games").children("game")) {
    const pugi::xml_node tournament = entries[{"tournament", game.attribute("tournament").value()}];
    game.append_attribute("date") = tournament.attribute("start").value();
    game.append_attribute("place") =
        entries[{"city", tournament.attribute("city").value()}].attribute("name").value();
    for (const auto& [key, kind] : kReferences) {
      const pugi::xml_node entry = entries[{kind, game.attribute(key).value()}];
      const std::string name =
          absl::StrCat(entry.attribute("name").value(), " ", entry.attribute("surname").value());
      if (!entry.empty())
        game.attribute(key) = std::string(absl::StripAsciiWhitespace(name)).c_str();
    }
    std::ostringstream text;
    game.print(text, "", pugi::format_raw);
    games.push_back(text.str());
  }
  return games;
}

std::optional<GameText> CutRif(Source& source) {
  if (!source.memory().has_value()) {
    std::string text;
    for (absl::string_view block;
         text.size() <= kMostLibraryBytes && !(block = source.PeekBlock()).empty();
         source.Take(block.size())) {
      absl::StrAppend(&text, block);
    }
    pugi::xml_document document;
    const absl::Status status =
        text.size() <= kMostLibraryBytes
            ? ParseXml(text, document)
            : BadInput("a database is over ", kMostLibraryBytes >> 20, " MB long");
    if (!status.ok()) source.Fail(status);
    source.memory() = RifGames(document.child("database"));
  }
  auto& games = std::any_cast<std::deque<std::string>&>(source.memory());
  if (games.empty() || !source.status().ok()) return std::nullopt;
  GameText game_text{std::move(games.front())};
  games.pop_front();
  return game_text;
}

absl::Status ReadRif(absl::string_view game_text, RecordBuilder& builder) {
  pugi::xml_document document;
  QIYUAN_RETURN_IF_ERROR(ParseXml(game_text, document));
  const pugi::xml_node game = document.child("game");
  const std::string listed = OnOneLine(game.child_value("move"));
  absl::string_view rest = listed;
  const std::vector<std::string> moves = ConsumePoints(rest);
  RecordBuilder::Settings settings = {{"size", "15"}, {"opening", "free"}};
  const bool is_gomoku =
      absl::StrContains(absl::AsciiStrToLower(game.attribute("rule").value()), "gomoku");
  if (is_gomoku) settings["rule"] = "standard";
  if (std::ranges::count(moves, "pass") > 0) settings["pass"] = "yes";
  QIYUAN_RETURN_IF_ERROR(builder.Start(is_gomoku ? "gomoku" : "renju", settings));
  const std::map<std::string, std::string> own = {{"black", "seat0"},
                                                  {"white", "seat1"},
                                                  {"tournament", "event"},
                                                  {"btime", "time0"},
                                                  {"wtime", "time1"}};
  for (const pugi::xml_attribute attribute : game.attributes()) {
    const std::string key = attribute.name();
    if (key != "bresult") builder.Header(own.contains(key) ? own.at(key) : key, attribute.value());
  }
  const double points = game.attribute("bresult").as_double(-1);
  builder.record().result = points == 0.5                ? Result::Draw(Ending::kOther)
                            : points == 0 || points == 1 ? Result::Win(points == 0, Ending::kOther)
                                                         : Result();
  ReadNote(game.child_value("info"), builder);
  for (const std::string& move : moves) QIYUAN_RETURN_IF_ERROR(builder.Play(move));
  return rest.empty() ? absl::OkStatus() : builder.Refuse(rest, "it is no point");
}

absl::Status ReadCbf(absl::string_view game_text, RecordBuilder& builder) {
  pugi::xml_document document;
  QIYUAN_RETURN_IF_ERROR(ParseXml(game_text, document));
  const pugi::xml_node file = document.child("ChineseChessRecord");
  if (file.empty()) return BadInput("it is no CBF file");
  QIYUAN_RETURN_IF_ERROR(builder.Start("xiangqi"));
  const std::map<std::string, std::string> own = {{"Name", "title"},
                                                  {"Contest", "event"},
                                                  {"Date", "date"},
                                                  {"Red", "seat0"},
                                                  {"Black", "seat1"},
                                                  {"TimeRule", "clock"},
                                                  {"Commentator", "annotator"},
                                                  {"Creator", "author"}};
  for (const pugi::xml_node field : file.child("Head")) {
    const std::string key = field.name();
    if (key.empty() || field.text().empty()) continue;
    if (key == "FEN") {
      QIYUAN_RETURN_IF_ERROR(builder.game().SetPosition(field.child_value()));
    } else if (key == "RecordResult") {
      builder.record().result = ResultOfCode(field.text().as_int());
    } else {
      builder.Header(own.contains(key) ? own.at(key) : key, field.child_value(), &HeaderNames::pgn);
    }
  }
  for (const pugi::xml_node move : file.child("MoveList").children("Move")) {
    const absl::string_view points = move.attribute("value").value();
    if (points != "00-00")
      QIYUAN_RETURN_IF_ERROR(PlayPoints(PointOfDigits(points),
                                        PointOfDigits(absl::ClippedSubstr(points, 3)), builder));
    ReadNote(move.child_value(), builder);
    if (!move.attribute("end").as_bool()) continue;
    if (!move.next_sibling("Move").empty())
      builder.record().unread.emplace_back("the moves after the main line");
    break;
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Format> XmlFormats() {
  const auto is_rif = [](absl::string_view line) {
    return absl::StartsWith(line, "<") && absl::StrContains(line, "<database");
  };
  const auto is_cbf = [](absl::string_view line) {
    return absl::StartsWith(line, "<") && absl::StrContains(line, "<ChineseChessRecord");
  };
  return {{"rif", "rif", {"renju", "gomoku"}, is_rif, CutRif, ReadRif},
          {"cbf", "cbf", {"xiangqi"}, is_cbf, CutWholeText, ReadCbf}};
}

}  // namespace qiyuan::records
