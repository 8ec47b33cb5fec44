#include "tools/rating/list.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "rules/common/rng.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/rating/likelihood.h"
#include "tools/rating/links.h"

namespace qiyuan::rating {
namespace {

constexpr double kEloPerStrength = 400 / std::numbers::ln10;
constexpr double kEloPerGrade = 100;
constexpr int kFirstDan = 10;
constexpr double kFitTolerance = 1e-7;
constexpr double kResampleTolerance = 3e-3;  // Half an Elo point.
constexpr double kEdgePriorWeight = 1e-3;    // Of one draw. It keeps the edge finite.
constexpr std::uint64_t kResampleSeed = 1;
// A large list gets fewer resamples, so that it still takes seconds.
constexpr std::size_t kMostResamples = 1000;
constexpr std::size_t kFewestResamples = 200;
constexpr std::size_t kResampleBudget = 500'000;
constexpr std::size_t kNamesShown = 8;

std::string SomeNames(std::vector<std::string> names) {
  if (names.size() <= kNamesShown) return absl::StrJoin(names, ", ");
  const std::size_t more = names.size() - kNamesShown;
  names.resize(kNamesShown);
  return absl::StrCat(absl::StrJoin(names, ", "), " and ", more, " more");
}

std::vector<std::string> PriorNotes(const Sample& sample, const std::vector<int>& groups) {
  std::vector<std::vector<std::string>> members(groups.size());
  std::vector<std::string> perfect;
  std::vector<std::string> scoreless;
  for (std::size_t player = 0; player < groups.size(); ++player) {
    const Record& record = sample.players()[player];
    (record.score == record.games ? perfect
     : record.score == 0          ? scoreless
                                  : members[groups[player]])
        .push_back(record.name);
  }
  std::vector<std::string> notes = {
      "The games alone give no finite list, so one virtual draw is added for each pair that met."};
  if (!perfect.empty()) notes.push_back("Won every game: " + SomeNames(perfect));
  if (!scoreless.empty()) notes.push_back("Lost every game: " + SomeNames(scoreless));
  std::vector<std::string> listed;
  for (const std::vector<std::string>& names : members) {
    if (!names.empty()) listed.push_back("[" + SomeNames(names) + "]");
  }
  if (listed.size() > 1) notes.push_back("Linked only one way, if at all: " + SomeNames(listed));
  return notes;
}

class Fitter {
 public:
  Fitter(const Sample& sample, const Scale& scale, std::optional<int> anchor)
      : sample_(sample),
        scale_(scale),
        anchor_(anchor),
        players_(static_cast<int>(sample.players().size())),
        contests_(sample.contests()),
        units_(sample.units()) {}

  List Fit() {
    LinkPlayers();
    contests_.push_back({Team{{}, true, 0.5}, Team{{}, false, 0.5}});
    const Likelihood likelihood(contests_, players_);
    const std::vector<double> best = likelihood.Maximise(
        Weights([] { return 1.0; }), std::vector<double>(players_ + 1), kFitTolerance);
    const std::vector<double> ratings = Ratings(best);
    std::vector<std::vector<double>> resampled = Resample(likelihood, best);
    for (int player = 0; player < players_; ++player) {
      list_.players.push_back(Rate(player, ratings[player], resampled[player]));
    }
    std::stable_sort(list_.players.begin(), list_.players.end(), [](auto& a, auto& b) {
      return a.group != b.group ? a.group < b.group : a.rating > b.rating;
    });
    if (!sample_.edge_name().empty()) {
      list_.edge = best.back() * kEloPerStrength;
      list_.notes.push_back(
          absl::StrFormat("The %s is worth %+.0f points.", sample_.edge_name(), *list_.edge));
    }
    return list_;
  }

 private:
  void LinkPlayers() {
    const std::vector<int> scoring = ScoringGroups(contests_, players_);
    const std::vector<Contest> draws = VirtualDraws(contests_);
    groups_ = ScoringGroups(draws, players_);
    list_.groups = *std::max_element(groups_.begin(), groups_.end()) + 1;
    if (scoring != groups_) {
      list_.notes = PriorNotes(sample_, scoring);
      for (const Contest& draw : draws) {
        units_.push_back({static_cast<int>(contests_.size())});
        contests_.push_back(draw);
      }
    }
    if (list_.groups == 1) return;
    list_.notes.push_back(absl::StrCat("No games link the ", list_.groups,
                                       " groups, so ratings compare only within each."));
  }

  template <typename WeighUnit>
  std::vector<double> Weights(const WeighUnit& weigh_unit) const {
    std::vector<double> weights(contests_.size());
    for (const std::vector<int>& unit : units_) {
      const double weight = weigh_unit();
      for (const int contest : unit) weights[contest] += weight;
    }
    weights.back() = kEdgePriorWeight;
    return weights;
  }

  std::vector<double> Ratings(const std::vector<double>& strengths) const {
    std::vector<Mean> origins(list_.groups);
    for (int player = 0; player < players_; ++player) {
      if (!SharesAnchorsGroup(player) || player == anchor_) {
        origins[groups_[player]].Add(strengths[player]);
      }
    }
    std::vector<double> ratings(players_);
    for (int player = 0; player < players_; ++player) {
      const double gap = strengths[player] - *origins[groups_[player]].Value();
      ratings[player] = scale_.rating + gap * kEloPerStrength;
    }
    return ratings;
  }

  // Rubin's Bayesian bootstrap: each unit gets an exponential weight rather than a whole count.
  // No unit is ever left out, so every resample has a finite answer. Returns ratings by player.
  std::vector<std::vector<double>> Resample(const Likelihood& likelihood,
                                            const std::vector<double>& best) const {
    Rng rng(kResampleSeed);
    const auto exponential = [&] { return -std::log(1 - rng.Unit()); };
    const std::size_t size = contests_.size() + units_.size() / 100;
    std::vector<std::vector<double>> resampled(players_);
    for (std::size_t left = std::clamp(kResampleBudget / size, kFewestResamples, kMostResamples);
         left > 0; --left) {
      const auto ratings =
          Ratings(likelihood.Maximise(Weights(exponential), best, kResampleTolerance));
      for (int player = 0; player < players_; ++player)
        resampled[player].push_back(ratings[player]);
    }
    return resampled;
  }

  Rated Rate(int player, double rating, std::vector<double>& resampled) const {
    Rated rated = {.record = sample_.players()[player], .group = groups_[player], .rating = rating};
    std::sort(resampled.begin(), resampled.end());
    const std::size_t tail = resampled.size() / 40;
    const double lower = resampled[tail];
    const double upper = resampled[resampled.size() - 1 - tail];
    if (upper - lower < kResampleTolerance * kEloPerStrength && player != anchor_) return rated;
    rated.lower = lower;
    rated.upper = upper;
    if (!SharesAnchorsGroup(player)) return rated;
    const double steps = std::floor((lower - scale_.base.value_or(scale_.rating)) / kEloPerGrade);
    rated.grade = static_cast<int>(std::clamp<double>(steps, 0, scale_.cap));
    return rated;
  }

  bool SharesAnchorsGroup(int player) const {
    return anchor_ && groups_[*anchor_] == groups_[player];
  }

  const Sample& sample_;
  const Scale& scale_;
  std::optional<int> anchor_;
  int players_;
  std::vector<Contest> contests_;  // The sample's, then the priors.
  std::vector<std::vector<int>> units_;
  std::vector<int> groups_;
  List list_;
};

}  // namespace

std::string GradeText(int grade) {
  return grade < kFirstDan ? absl::StrCat(kFirstDan - grade, " kyu")
                           : absl::StrCat(grade - kFirstDan + 1, " dan");
}

absl::StatusOr<int> ParseGrade(const std::string& text) {
  const auto brief = [](const std::string& grade) {
    return absl::StrReplaceAll(absl::AsciiStrToLower(grade),
                               {{" ", ""}, {"kyu", "k"}, {"dan", "d"}});
  };
  for (int grade = 0; grade <= kHighestGrade; ++grade) {
    if (brief(GradeText(grade)) == brief(text)) return grade;
  }
  return BadInput("grades run from 10k to 1k and from 1d to 9d, not ", Quoted(text));
}

absl::StatusOr<List> FitList(const Sample& sample, const Scale& scale) {
  if (sample.players().empty()) return List();
  std::optional<int> anchor;
  std::vector<std::string> names;
  for (const Record& record : sample.players()) {
    if (record.name == scale.anchor) anchor = static_cast<int>(names.size());
    names.push_back(Quoted(record.name));
  }
  if (anchor || scale.anchor.empty()) return Fitter(sample, scale, anchor).Fit();
  return BadInput("the anchor ", Quoted(scale.anchor), " has no games; the players are ",
                  SomeNames(names));
}

}  // namespace qiyuan::rating
