#include "engine/protocol/katago/rules.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::katago {
namespace {

// In the order of the game's options.
const std::vector<std::string> kKoRules = {"POSITIONAL", "SITUATIONAL", "SIMPLE"};
const std::vector<std::string> kBonuses = {"N", "N-1", "0"};
const std::vector<std::string> kScorings = {"AREA", "TERRITORY"};
const std::vector<std::string> kTaxes = {"NONE", "SEKI", "ALL"};

struct NamedRules {
  const char* names;
  const char* settings;
};

constexpr NamedRules kNamedRules[] = {
    {"chinese", "ko=simple,friendlyPassOk=true"},
    {"chinese-kgs chinese-ogs", "friendlyPassOk=true"},
    {"japanese korean", "ko=simple,scoring=territory,whiteHandicapBonus=0"},
    {"aga bga french", "ko=situational,whiteHandicapBonus=n-1,friendlyPassOk=true"},
    {"aga-button", "ko=situational,whiteHandicapBonus=n-1,friendlyPassOk=true,hasButton=true"},
    {"new-zealand nz", "ko=situational,suicide=true,whiteHandicapBonus=0,friendlyPassOk=true"},
    {"tromp-taylor", "suicide=true,whiteHandicapBonus=0"},
    {"ing goe", "suicide=true,whiteHandicapBonus=0,friendlyPassOk=true"},
    {"stone-scoring ancient-area", "ko=simple,tax=all,whiteHandicapBonus=0,friendlyPassOk=true"},
    {"ancient-territory", "ko=simple,scoring=territory,tax=all,whiteHandicapBonus=0"},
};

std::string LettersOf(absl::string_view name) {
  std::string letters = absl::AsciiStrToLower(name);
  std::erase_if(letters,
                [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  return letters;
}

}  // namespace

std::string PlainText(const nlohmann::json& json) {
  return json.is_string() ? json.get<std::string>() : json.dump();
}

nlohmann::json ParseJson(absl::string_view text) {
  constexpr int kDeepest = 8;
  return nlohmann::json::parse(
      text, [](int depth, auto /*event*/, const auto& /*value*/) { return depth <= kDeepest; },
      /*allow_exceptions=*/false);
}

Rules::Rules(const GameSpec& spec, bool friendly_pass)
    : ko_(spec.Choice("ko")),
      bonus_(spec.Choice("compensation")),
      tax_(spec.Choice("scoring")),
      by_territory_(spec.Value("scoring") == "territory"),
      suicide_(spec.Flag("suicide")),
      friendly_pass_(friendly_pass) {}

absl::StatusOr<Rules> Rules::Parse(absl::string_view text) {
  if (absl::StartsWith(text, "{")) return FromJson(ParseJson(text));
  for (const auto [names, settings] : kNamedRules) {
    if (std::ranges::count(Words(names), LettersOf(text), LettersOf) == 0) continue;
    Rules rules;
    for (const auto& [key, value] : SplitSettings(settings))
      QIYUAN_RETURN_IF_ERROR(rules.Set(key, value));
    return rules;
  }
  return BadInput("unknown rules ", Quoted(text),
                  "; try chinese, japanese, korean, aga, new-zealand or tromp-taylor");
}

absl::StatusOr<Rules> Rules::FromJson(const nlohmann::json& json) {
  if (json.is_string()) return Parse(json.get<std::string>());
  if (!json.is_object()) return BadInput("rules are a name or a JSON object");
  Rules rules = *Parse("tromp-taylor");
  // The keys come sorted, so the tax follows the scoring.
  for (const auto& [key, value] : json.items())
    QIYUAN_RETURN_IF_ERROR(rules.Set(key, PlainText(value)));
  return rules;
}

absl::Status Rules::Set(absl::string_view key, absl::string_view value) {
  const std::string name = absl::AsciiStrToLower(key);
  if (name == "ko" || name == "korule") {
    QIYUAN_ASSIGN_OR_RETURN(ko_, ParseChoice(value, key, kKoRules));
  } else if (name == "scoring" || name == "score" || name == "scoringrule") {
    QIYUAN_ASSIGN_OR_RETURN(tax_, ParseChoice(value, key, kScorings));
    by_territory_ = tax_ == 1;
  } else if (name == "tax" || name == "taxrule") {
    QIYUAN_ASSIGN_OR_RETURN(tax_, ParseChoice(value, key, kTaxes));
  } else if (name == "whitehandicapbonus") {
    QIYUAN_ASSIGN_OR_RETURN(bonus_, ParseChoice(value, key, kBonuses));
  } else if (name == "suicide" || name == "multistonesuicidelegal") {
    QIYUAN_ASSIGN_OR_RETURN(suicide_, ParseFlag(value, key));
  } else if (name == "hasbutton") {
    QIYUAN_ASSIGN_OR_RETURN(has_button_, ParseFlag(value, key));
  } else if (name == "friendlypassok") {
    QIYUAN_ASSIGN_OR_RETURN(friendly_pass_, ParseFlag(value, key));
  } else {
    return absl::NotFoundError(absl::StrCat("unknown rule ", Quoted(key)));
  }
  return absl::OkStatus();
}

absl::Status Rules::RequireSupported() const {
  if (has_button_) return BadInput("button Go is not supported");
  if (tax_ == int{by_territory_}) return absl::OkStatus();
  return BadInput("tax ", kTaxes[tax_], " is not supported with scoring ",
                  kScorings[by_territory_]);
}

std::string Rules::Spec(int size, double komi) const {
  return absl::StrCat("go:size=", size, ",komi=", komi, ",scoring=", kScorings[by_territory_],
                      ",compensation=", kBonuses[bonus_], ",suicide=", int{suicide_},
                      ",ko=", kKoRules[ko_]);
}

std::string Rules::Text() const {
  return nlohmann::json{
      {"friendlyPassOk", friendly_pass_},      {"hasButton", has_button_}, {"ko", kKoRules[ko_]},
      {"scoring", kScorings[by_territory_]},   {"suicide", suicide_},      {"tax", kTaxes[tax_]},
      {"whiteHandicapBonus", kBonuses[bonus_]}}
      .dump();
}

}  // namespace qiyuan::katago
