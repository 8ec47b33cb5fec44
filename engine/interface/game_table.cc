#include "engine/interface/game_table.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

// The build writes games.inc from the game table in CMakeLists.txt.
#define QIYUAN_ENTRY(game)                  \
  namespace qiyuan::inline baseline::game { \
  void Register(GameTable& table);          \
  }                                         \
  namespace qiyuan::inline avx2::game {     \
  void Register(GameTable& table);          \
  }
#include "games.inc"
#undef QIYUAN_ENTRY

#define QIYUAN_NAME_AGAIN(level) #level
#define QIYUAN_NAME(level) QIYUAN_NAME_AGAIN(level)

namespace qiyuan {
namespace {

bool UpgradesToAvx2() {
#ifdef QIYUAN_ALSO_AVX2
  const char* const asked = std::getenv("QIYUAN_LEVEL");
  if (asked != nullptr && absl::string_view(asked) == "baseline") return false;
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}

GameTable BuildTable() {
  GameTable table;
#ifdef QIYUAN_ALSO_AVX2
  if (UpgradesToAvx2()) {
#define QIYUAN_ENTRY(game) avx2::game::Register(table);
#include "games.inc"
#undef QIYUAN_ENTRY
    return table;
  }
#endif
#define QIYUAN_ENTRY(game) QIYUAN_ISA::game::Register(table);
#include "games.inc"
#undef QIYUAN_ENTRY
  return table;
}

const GameTable& Table() {
  static const GameTable table = BuildTable();
  return table;
}

// The settings, with the options that `rules` stands for in its place.
absl::StatusOr<std::string> SpeltOut(const GameInfo& info, absl::string_view text) {
  auto settings = SplitSettings(text);
  const auto find = [&](absl::string_view key) {
    return std::ranges::find_if(
        settings, [&](const auto& one) { return absl::EqualsIgnoreCase(one.first, key); });
  };
  if (info.named_rules.empty() || find("rules") == settings.end()) return std::string(text);
  std::vector<std::string> names;
  names.reserve(info.named_rules.size());
  for (const auto& [name, options] : info.named_rules) names.push_back(name);
  QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(find("rules")->second, "rules", names));
  settings.erase(find("rules"));
  for (const auto& setting : SplitSettings(info.named_rules[index].second)) {
    if (find(setting.first) == settings.end()) settings.push_back(setting);
  }
  return absl::StrJoin(settings, ",", absl::PairFormatter("="));
}

absl::StatusOr<std::pair<const GameEntry*, GameSpec>> FindEntry(absl::string_view spec) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(spec, absl::MaxSplits(':', 1));
  std::vector<std::string> names;
  for (const GameEntry& entry : Table()) names.push_back(entry.info.name);
  QIYUAN_ASSIGN_OR_RETURN(const int index,
                          ParseChoice(absl::StripAsciiWhitespace(parts.first), "game", names));
  const GameEntry& entry = Table()[index];
  QIYUAN_ASSIGN_OR_RETURN(const std::string settings, SpeltOut(entry.info, parts.second));
  QIYUAN_ASSIGN_OR_RETURN(const GameSpec parsed,
                          GameSpec::Parse(entry.info.name, settings, entry.info.options));
  return std::pair(&entry, parsed);
}

}  // namespace

const char* InstructionLevel() {
  const char* const first_level = QIYUAN_NAME(QIYUAN_ISA);
  return UpgradesToAvx2() ? "avx2" : first_level;
}

std::vector<const GameInfo*> ListGames() {
  std::vector<const GameInfo*> games;
  for (const GameEntry& entry : Table()) games.push_back(&entry.info);
  return games;
}

absl::StatusOr<std::unique_ptr<Game>> NewGame(absl::string_view spec, std::uint64_t seed) {
  QIYUAN_ASSIGN_OR_RETURN(const auto found, FindEntry(spec));
  return found.first->new_game(found.first->info, found.second, seed);
}

absl::StatusOr<std::unique_ptr<RulesState>> NewState(absl::string_view spec,
                                                     const StateStart& start) {
  QIYUAN_ASSIGN_OR_RETURN(const auto found, FindEntry(spec));
  return found.first->new_state(found.second, start);
}

}  // namespace qiyuan
