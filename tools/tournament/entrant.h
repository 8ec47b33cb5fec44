// Who plays: a person, an engine, a pair or a team.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/match/engine_settings.h"
#include "tools/tournament/outline.h"

namespace qiyuan::tournament {

inline constexpr double kMostRating = 10'000;

struct Plan;

// What an entry sheet says of someone. All but the name may be missing.
struct Person {
  std::string name = {};
  std::string number = {};
  std::string team = {};  // A class, a school or a club.
  std::optional<double> rating = {};
  std::string grade = {};
  std::optional<int> board = {};
  std::string partner = {};
  std::optional<int> carried_from = {};  // Their place among the outline's `rated`.
};

// Whether an entrant's key is one of those, or `members`.
bool IsPersonalKey(const std::string& key);

// Namesakes are called "张伟（三班）" and "张伟（五班）". These put such a name together, and take
// its first part back out.
std::string NameWithRemark(const std::string& name, const std::string& remark);
std::string BareName(const std::string& name);

struct Entrant {
  static absl::StatusOr<Entrant> Parse(const Section& section, const Plan& plan);

  const std::string& name() const { return engine.name; }
  // Empty unless all its people share one.
  std::string Team() const;
  // The mean of those that are known.
  std::optional<double> Rating() const;

  EngineSettings engine = {};  // Of people, only the name.
  bool is_person = false;
  std::vector<Person> people = {};  // Itself, or its members by seat or by board.
};

// The name of a pair that has none of its own.
std::string NameOfPair(const std::vector<Person>& people);

// Brings people who entered alone together, as teams for boards or as partners for the two seats of
// a side. Partners have named each other or are the two of a team; the rest are left alone, unless
// `must_pair`.
absl::StatusOr<std::vector<Entrant>> FormTeams(const std::vector<Entrant>& entrants);
absl::StatusOr<std::vector<Entrant>> FormPairs(const std::vector<Entrant>& entrants,
                                               bool must_pair);

}  // namespace qiyuan::tournament
