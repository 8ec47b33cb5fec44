#include "tools/tournament/plan.h"

#include <filesystem>
#include <limits>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"
#include "tools/tournament/key_table.h"

namespace qiyuan::tournament {
namespace {

constexpr Milliseconds kHouseNoShow{600'000};
constexpr int kMaxRounds = 100;
constexpr double kMaxPoints = 1000;

const Setting* Find(const Section& section, absl::string_view key) {
  for (const Setting& setting : section.settings) {
    if (setting.key == key) return &setting;
  }
  return nullptr;
}

KeyTable StageKeys(Stage& stage) {
  KeyTable keys;
  keys.Ignore("format");
  keys.Text("name", stage.name);
  keys.Integer("games", 1, kMaxGamesAtTable, stage.games);
  keys.Integer("advance", 1, kMaxEntrants, stage.advance);
  keys.Flag("first_move_by_lot", stage.first_move_by_lot);
  if (stage.format == Format::kTables) return keys;
  keys.Integer("best_of", 1, kMaxGamesAtTable, stage.games);
  keys.Flag("white_wins_draws", stage.white_wins_draws);
  if (stage.format == Format::kKnockout) return keys;
  keys.Flag("replay_draws", stage.replay_draws);
  keys.Flag("play_off", stage.play_off);
  if (stage.IsAllPlayAll()) keys.Integer("cycles", 1, kMaxRounds, stage.cycles);
  if (stage.format == Format::kGroups)
    keys.Integer("group_size", 3, kMaxEntrants, stage.group_size);
  if (stage.format == Format::kSwiss) keys.Integer("rounds", 1, kMaxRounds, stage.rounds);
  return keys;
}

// After a swap the second seat is no longer White, and only the game knows who is.
absl::Status CheckWhiteIsSecond(const Game& game) {
  if (!game.spec().Has("opening")) return BadInput("white_wins_draws is for gomoku and renju");
  const std::string& opening = game.spec().Value("opening");
  if (opening == "free" || opening == "centre") return absl::OkStatus();
  return BadInput("colours can be swapped in this opening: give the game the option draw=white");
}

class PlanReader {
 public:
  explicit PlanReader(const Outline& outline) : outline_(outline), plan_{.outline = outline} {}

  absl::StatusOr<Plan> Read() {
    QIYUAN_RETURN_IF_ERROR(ReadGame());
    QIYUAN_RETURN_IF_ERROR(ReadPreset());
    QIYUAN_RETURN_IF_ERROR(TopKeys().Read(outline_, outline_.top));
    plan_.names_seed = Find(outline_.top, "seed") != nullptr;
    if (plan_.win_points <= plan_.loss_points || plan_.draw_points > plan_.win_points ||
        plan_.draw_points < plan_.loss_points) {
      return outline_.At(LineOfGroup("points."),
                         BadInput("points must fall from a win to a draw to a loss"));
    }
    QIYUAN_RETURN_IF_ERROR(ReadGroups());
    QIYUAN_RETURN_IF_ERROR(ReadEntrants());
    QIYUAN_RETURN_IF_ERROR(ReadStages());
    return plan_;
  }

 private:
  absl::Status ReadGame() {
    const Setting* spec = Find(outline_.top, "game");
    if (spec == nullptr) {
      return outline_.At(1, BadInput(R"(name the game above all tables: game = "NAME")"));
    }
    absl::StatusOr<std::unique_ptr<Game>> game = NewGame(spec->value);
    QIYUAN_RETURN_IF_ERROR(outline_.At(spec->line, game.status()));
    game_ = *std::move(game);
    plan_.name = plan_.game = game_->spec().Text();
    plan_.sides = Sides(*game_);
    plan_.table_size = CountSides(plan_.sides);
    plan_.refereeing = game_->info().refereeing;
    plan_.tables_count_game_points =
        plan_.table_size > 2 && game_->info().refereeing.played_for_points;
    return absl::OkStatus();
  }

  absl::Status ReadPreset() {
    const Setting* preset = Find(outline_.top, "preset");
    if (preset == nullptr) return absl::OkStatus();
    plan_.no_show = kHouseNoShow;
    const GameInfo::Refereeing& house = game_->info().refereeing;
    plan_.short_game = house.short_game;
    plan_.move_time = house.house_move_time;
    if (house.house_move_time) plan_.usual_move_time = *house.house_move_time;
    return outline_.At(preset->line, ParseChoice(preset->value, "preset", {"house"}).status());
  }

  KeyTable TopKeys() {
    constexpr int kMost = std::numeric_limits<int>::max();
    KeyTable keys;
    keys.Text("name", plan_.name);
    keys.Integer("seed", 0, kMost, plan_.seed);
    keys.Number("points.win", 0, kMaxPoints, plan_.win_points);
    keys.Number("points.draw", 0, kMaxPoints, plan_.draw_points);
    keys.Number("points.loss", 0, kMaxPoints, plan_.loss_points);
    keys.Integer("short_game", 0, kMost, plan_.short_game);
    keys.Integer("maxmoves", 1, kMost, plan_.adjudication.max_moves);
    keys.Add("no_show", [this](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(plan_.no_show, ParseSeconds(value, "no_show"));
      return plan_.no_show->count() > 0 ? absl::OkStatus() : BadInput("no_show must be above 0");
    });
    for (const char* key : {"game", "preset", "people", "each.*", "openings.*", "draw.*",
                            "resign.*", "[[stage]]", "[[entrant]]"}) {
      keys.Ignore(key);
    }
    return keys;
  }

  int LineOfGroup(absl::string_view prefix) const {
    for (const Setting& setting : outline_.top.settings) {
      if (absl::StartsWith(setting.key, prefix)) return setting.line;
    }
    return 0;
  }

  // A reader of `qiyuan match` takes the keys together. The first that draws the same complaint on
  // its own is to blame.
  template <typename Reader>
  absl::Status ReadTogether(const Section& section, const Reader& read) const {
    absl::Status status = read(section);
    if (status.ok()) return status;
    for (const Setting& setting : section.settings) {
      if (read(Section{0, {setting}}) == status) return outline_.At(setting.line, status);
    }
    return outline_.At(section.line, status);
  }

  absl::Status ReadGroup(absl::string_view prefix,
                         const std::function<absl::Status(const KeyValues&)>& read) const {
    Section group = {LineOfGroup(prefix)};
    for (const Setting& setting : outline_.top.settings) {
      if (!absl::StartsWith(setting.key, prefix)) continue;
      group.settings.push_back({setting.key.substr(prefix.size()), setting.value, setting.line});
    }
    if (group.settings.empty()) return absl::OkStatus();
    return ReadTogether(group, [&](const Section& section) {
      KeyValues keys;
      for (const Setting& setting : section.settings) keys.emplace_back(setting.key, setting.value);
      return read(keys);
    });
  }

  absl::Status ReadGroups() {
    Adjudication& rules = plan_.adjudication;
    QIYUAN_RETURN_IF_ERROR(ReadGroup("draw.", [&](auto& keys) { return rules.SetDrawRule(keys); }));
    QIYUAN_RETURN_IF_ERROR(
        ReadGroup("resign.", [&](auto& keys) { return rules.SetResignRule(keys); }));
    QIYUAN_RETURN_IF_ERROR(ReadGroup("each.", [this](const KeyValues& keys) {
      plan_.each = keys;
      return EngineSettings::Parse(keys).status();
    }));
    return ReadGroup("openings.", [this](const KeyValues& keys) {
      QIYUAN_ASSIGN_OR_RETURN(plan_.book, BookOptions::Parse(keys));
      const std::filesystem::path folder = io::PathOf(outline_.path).parent_path();
      std::string& book = plan_.book.file;
      if (!book.empty()) book = io::TextOf(folder / io::PathOf(book));
      return absl::OkStatus();
    });
  }

  absl::Status ReadEntrants() {
    std::set<std::string> names;
    for (const Section& section : outline_.entrants) {
      const auto parse = [&](const Section& part) { return Entrant::Parse(part, plan_).status(); };
      if (Find(section, "name") == nullptr) return outline_.At(section.line, parse(section));
      QIYUAN_RETURN_IF_ERROR(ReadTogether(section, parse));
      const Entrant& entrant = plan_.entrants.emplace_back(*Entrant::Parse(section, plan_));
      if (!names.insert(entrant.name()).second) {
        return outline_.At(section.line, BadInput(Quoted(entrant.name()), " is entered twice"));
      }
    }
    if (std::ssize(names) >= plan_.table_size && names.size() <= kMaxEntrants) {
      return absl::OkStatus();
    }
    return outline_.At(1, BadInput("there must be ", plan_.table_size, " to ", kMaxEntrants,
                                   " entrants, in people = [...] or each under [[entrant]]"));
  }

  absl::Status ReadFormat(const std::string& word, Stage& stage) const {
    const std::vector<std::string> formats = {"round-robin", "groups", "swiss", "knockout",
                                              "tables"};
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(word, "format", formats));
    stage.format = static_cast<Format>(index);
    stage.name = std::vector{"Round robin", "Groups", "Swiss", "Knockout", "Tables"}[index];
    if (stage.format == Format::kTables) stage.games = 3;
    const int players = stage.format == Format::kTables ? 3 : 2;
    if (players == plan_.table_size) return absl::OkStatus();
    return BadInput("the format ", formats[index], " is for ", players, " sides, and ", plan_.game,
                    " has ", plan_.table_size);
  }

  absl::Status CheckStage(const Section& section, const Stage& stage, bool is_last) const {
    const auto refuse = [&](const char* key, const absl::Status& status) {
      return outline_.At(Find(section, key)->line, status);
    };
    if (stage.best_of && Find(section, "games") != nullptr) {
      return refuse("best_of", BadInput("give either games or best_of"));
    }
    if (is_last && stage.advance > 0) {
      return refuse("advance", BadInput("no stage follows for them to advance to"));
    }
    const int least = stage.format == Format::kGroups ? 1 : plan_.table_size;
    if (stage.advance > 0 && stage.advance < least) {
      return refuse("advance", BadInput("the next stage needs at least ", least, " players"));
    }
    if (!is_last && stage.advance == 0 && stage.Eliminates()) {
      return outline_.At(section.line, BadInput("say how many go on, with advance = N"));
    }
    return stage.white_wins_draws ? refuse("white_wins_draws", CheckWhiteIsSecond(*game_))
                                  : absl::OkStatus();
  }

  absl::Status ReadStages() {
    if (outline_.stages.empty()) return outline_.At(1, BadInput("there is no [[stage]]"));
    for (const Section& section : outline_.stages) {
      const Setting* format = Find(section, "format");
      if (format == nullptr) return outline_.At(section.line, BadInput("the stage has no format"));
      const bool is_last = &section == &outline_.stages.back();
      Stage& stage = plan_.stages.emplace_back();
      QIYUAN_RETURN_IF_ERROR(outline_.At(format->line, ReadFormat(format->value, stage)));
      if (stage.format == Format::kGroups && !is_last) stage.advance = 3;
      QIYUAN_RETURN_IF_ERROR(StageKeys(stage).Read(outline_, section));
      stage.best_of = Find(section, "best_of") != nullptr;
      QIYUAN_RETURN_IF_ERROR(CheckStage(section, stage, is_last));
    }
    return absl::OkStatus();
  }

  const Outline& outline_;
  Plan plan_;
  std::unique_ptr<Game> game_;
};

}  // namespace

absl::StatusOr<Entrant> Entrant::Parse(const Section& section, const Plan& plan) {
  Entrant entrant;
  KeyValues own;
  for (const Setting& setting : section.settings) {
    if (setting.key == "person") {
      QIYUAN_ASSIGN_OR_RETURN(entrant.is_person, ParseFlag(setting.value, setting.key));
    } else {
      own.emplace_back(setting.key, setting.value);
    }
  }
  QIYUAN_ASSIGN_OR_RETURN(entrant.engine, EngineSettings::Parse(own, plan.each));
  if (!entrant.engine.HasLimit()) entrant.engine.time.per_move = plan.usual_move_time;
  entrant.engine.name = std::string(absl::StripAsciiWhitespace(entrant.name()));
  if (Find(section, "name") == nullptr || entrant.name().empty()) {
    return BadInput("an entrant needs a name");
  }
  if (entrant.is_person && own.size() > 1) return BadInput("a person has only a name");
  return entrant;
}

absl::StatusOr<Plan> Plan::Parse(const Outline& outline) { return PlanReader(outline).Read(); }

}  // namespace qiyuan::tournament
