#include "tools/tournament/plan.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/match/sides.h"
#include "tools/tournament/carried_ratings.h"
#include "tools/tournament/key_table.h"

namespace qiyuan::tournament {
namespace {

constexpr Milliseconds kHouseNoShow{600'000};
constexpr int kMaxRounds = 100;
constexpr double kMaxPoints = 1000;

absl::StatusOr<std::vector<TieBreak>> ParseTieBreaks(const std::string& text) {
  std::vector<TieBreak> order;
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    QIYUAN_ASSIGN_OR_RETURN(const int index,
                            ParseChoice(word, "tie-break",
                                        {"among-tied", "buchholz-cut", "buchholz", "median", "sb",
                                         "wins", "progressive", "second-moves", "board-points"}));
    order.push_back(static_cast<TieBreak>(index));
  }
  return order;
}

std::vector<TieBreak> UsualTieBreaks(const Stage& stage, bool has_boards) {
  using enum TieBreak;
  std::vector<TieBreak> order = stage.IsAllPlayAll()
                                    ? std::vector{kAmongTied, kSonnebornBerger, kWins}
                                    : std::vector{kBuchholzCut, kBuchholz, kSonnebornBerger, kWins};
  if (has_boards) order.insert(order.begin(), kBoardPoints);
  return order;
}

KeyTable StageKeys(const Plan& plan, Stage& stage) {
  KeyTable keys;
  keys.Ignore("format");
  keys.Text("name", stage.name);
  if (plan.boards == 0) keys.Integer("games", 1, kMaxGamesAtTable, stage.games);
  keys.Integer("advance", 1, kMaxEntrants, stage.advance);
  keys.Flag("first_move_by_lot", stage.first_move_by_lot);
  if (stage.format != Format::kRoundRobin)
    keys.Integer("teams_apart", 0, kMaxRounds, stage.teams_apart);
  if (stage.format == Format::kSwiss) keys.Integer("rounds", 1, kMaxRounds, stage.rounds);
  if (!stage.Eliminates()) {
    keys.Add("tie_breaks", [&stage](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(stage.tie_breaks, ParseTieBreaks(value));
      return absl::OkStatus();
    });
  }
  if (plan.table_size > 2) return keys;
  if (plan.boards == 0) keys.Integer("best_of", 1, kMaxGamesAtTable, stage.games);
  keys.Flag("white_wins_draws", stage.white_wins_draws);
  if (stage.format == Format::kKnockout) {
    keys.Flag("third_place", stage.third_place);
    return keys;
  }
  keys.Flag("replay_draws", stage.replay_draws);
  keys.Flag("play_off", stage.play_off);
  if (stage.IsAllPlayAll()) keys.Integer("cycles", 1, kMaxRounds, stage.cycles);
  if (stage.format == Format::kGroups)
    keys.Integer("group_size", 3, kMaxEntrants, stage.group_size);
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
    plan_.names_seed = outline_.top.Find("seed") != nullptr;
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
    const Setting* spec = outline_.top.Find("game");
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
    const Setting* preset = outline_.top.Find("preset");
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
    if (std::ssize(plan_.sides) == 2) keys.Integer("boards", 2, kMaxGamesAtTable, plan_.boards);
    keys.Integer("team_best", 1, kMaxEntrants, plan_.team_best);
    keys.Add("seeding", [this](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(value, "seeding", {"rating", "order"}));
      seeds_by_rating_ = index == 0;
      return absl::OkStatus();
    });
    AddRatingKeys(keys);
    for (const char* key : {"game", "preset", "people", "entry_sheet", "entry_event", "each.*",
                            "openings.*", "draw.*", "resign.*", "[[stage]]", "[[entrant]]"}) {
      keys.Ignore(key);
    }
    return keys;
  }

  void AddRatingKeys(KeyTable& keys) {
    RatingRules& rules = plan_.ratings;
    rules.is_asked_for = std::ranges::any_of(
        outline_.top.settings, [](const Setting& one) { return one.key.starts_with("ratings."); });
    keys.Ignore("ratings.from");
    keys.Number("ratings.k", 0, kMaxPoints, rules.k);
    keys.Number("ratings.initial", 0, kMostRating, rules.initial);
    keys.Add("ratings.base", [&rules](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(rules.base, ParseNumber(value, "ratings.base", 0, kMostRating));
      return absl::OkStatus();
    });
    keys.Add("ratings.cap", [&rules](const std::string& value) {
      QIYUAN_ASSIGN_OR_RETURN(rules.cap, rating::ParseGrade(value));
      return absl::OkStatus();
    });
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
    for (const auto* sections : {&outline_.signed_up, &outline_.entrants}) {
      for (const Section& section : *sections) {
        const auto parse = [&](const Section& part) {
          return Entrant::Parse(part, plan_).status();
        };
        if (section.Find("name") == nullptr) return outline_.At(section.line, parse(section));
        QIYUAN_RETURN_IF_ERROR(ReadTogether(section, parse));
        Entrant& entrant = plan_.entrants.emplace_back(*Entrant::Parse(section, plan_));
        for (const Person& person : entrant.people) {
          if (names.insert(person.name).second) continue;
          return outline_.At(section.line, BadInput(Quoted(person.name), " is entered twice"));
        }
      }
    }
    QIYUAN_RETURN_IF_ERROR(outline_.At(0, FormField()));
    if (std::ssize(plan_.entrants) >= plan_.table_size && plan_.entrants.size() <= kMaxEntrants) {
      return absl::OkStatus();
    }
    return outline_.At(
        1, BadInput("there must be ", plan_.table_size, " to ", kMaxEntrants,
                    " entrants, in entry_sheet, in people = [...] or each under [[entrant]]"));
  }

  absl::Status FormField() {
    std::vector<Entrant>& entrants = plan_.entrants;
    if (plan_.boards > 0) {
      QIYUAN_ASSIGN_OR_RETURN(entrants, FormTeams(entrants));
    } else if (plan_.SeatsOfSide() == 2) {
      QIYUAN_ASSIGN_OR_RETURN(entrants, FormPairs(entrants, !outline_.signed_up.empty()));
    }
    std::set<std::string> names;
    for (const Entrant& entrant : entrants) {
      QIYUAN_RETURN_IF_ERROR(plan_.CheckSize(entrant));
      if (!names.insert(entrant.name()).second)
        return BadInput(Quoted(entrant.name()), " is entered twice");
    }
    QIYUAN_RETURN_IF_ERROR(CarryRatings(outline_.rated, entrants));
    if (!seeds_by_rating_) return absl::OkStatus();
    std::ranges::stable_sort(entrants, {},
                             [](const Entrant& one) { return -one.Rating().value_or(-1); });
    return absl::OkStatus();
  }

  absl::Status ReadFormat(const std::string& word, Stage& stage) const {
    const std::vector<std::string> formats = {"round-robin", "groups", "swiss", "knockout",
                                              "tables"};
    QIYUAN_ASSIGN_OR_RETURN(const int index, ParseChoice(word, "format", formats));
    stage.format = static_cast<Format>(index);
    stage.name = std::vector{"Round robin", "Groups", "Swiss", "Knockout", "Tables"}[index];
    const bool seats_three = stage.format == Format::kTables ||
                             (stage.format == Format::kSwiss && plan_.table_size == 3);
    const int players = seats_three ? 3 : 2;
    stage.games = seats_three ? 3 : std::max(plan_.boards, 1);
    stage.tie_breaks = UsualTieBreaks(stage, plan_.boards > 0);
    if (players == plan_.table_size) return absl::OkStatus();
    return BadInput("the format ", formats[index], " is for ", players, " sides, and ", plan_.game,
                    " has ", plan_.table_size);
  }

  absl::Status CheckStage(const Section& section, const Stage& stage, bool is_last) const {
    const auto refuse = [&](const char* key, const absl::Status& status) {
      return outline_.At(section.Find(key)->line, status);
    };
    if (stage.best_of && section.Find("games") != nullptr) {
      return refuse("best_of", BadInput("give either games or best_of"));
    }
    if (stage.play_off && section.Find("tie_breaks") != nullptr) {
      return refuse("tie_breaks", BadInput("give either play_off or tie_breaks"));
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
      const Setting* format = section.Find("format");
      if (format == nullptr) return outline_.At(section.line, BadInput("the stage has no format"));
      const bool is_last = &section == &outline_.stages.back();
      Stage& stage = plan_.stages.emplace_back();
      QIYUAN_RETURN_IF_ERROR(outline_.At(format->line, ReadFormat(format->value, stage)));
      if (stage.format == Format::kGroups && !is_last) stage.advance = 3;
      QIYUAN_RETURN_IF_ERROR(StageKeys(plan_, stage).Read(outline_, section));
      stage.best_of = section.Find("best_of") != nullptr;
      QIYUAN_RETURN_IF_ERROR(CheckStage(section, stage, is_last));
    }
    return absl::OkStatus();
  }

  const Outline& outline_;
  Plan plan_;
  std::unique_ptr<Game> game_;
  bool seeds_by_rating_ = true;
};

}  // namespace

absl::Status Plan::CheckSize(const Entrant& entrant) const {
  const int people = static_cast<int>(entrant.people.size());
  if (boards > 0 && people < boards)
    return BadInput(entrant.name(), " has ", people, " players for ", boards, " boards");
  if (boards > 0 || people == 1 || people == SeatsOfSide()) return absl::OkStatus();
  return BadInput(entrant.name(), " has ", people, " members, and a side has seats for ",
                  SeatsOfSide());
}

absl::StatusOr<Plan> Plan::Parse(const Outline& outline) { return PlanReader(outline).Read(); }

}  // namespace qiyuan::tournament
