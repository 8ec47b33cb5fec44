#include "tools/tournament/entrant.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/language/unicode.h"
#include "tools/process/command_line.h"
#include "tools/tournament/plan.h"

namespace qiyuan::tournament {
namespace {

absl::Status SetPersonalKey(const Setting& setting, Person& person,
                            std::vector<std::string>& members) {
  const auto& [key, value, line] = setting;
  if (key == "number") person.number = value;
  if (key == "team") person.team = value;
  if (key == "grade") person.grade = value;
  if (key == "partner") person.partner = value;
  if (key == "rating") {
    QIYUAN_ASSIGN_OR_RETURN(person.rating, ParseNumber(value, "a rating", 0, kMostRating));
  } else if (key == "board") {
    QIYUAN_ASSIGN_OR_RETURN(person.board, ParseInt(value, "a board", 1, kMaxGamesAtTable));
  } else if (key == "members") {
    QIYUAN_ASSIGN_OR_RETURN(members, SplitCommandLine(value));
  }
  return absl::OkStatus();
}

Entrant EntrantOfPeople(const std::string& name, std::vector<Person> people) {
  return {.engine = {.name = name}, .is_person = true, .people = std::move(people)};
}

bool IsAlone(const Entrant& entrant) { return entrant.is_person && entrant.people.size() == 1; }

// Nothing if they have none. One who is named but has not entered is a new person.
absl::StatusOr<std::optional<Person>> PartnerOf(const Person& person,
                                                const std::vector<Person>& all) {
  const std::string wanted = Folded(person.partner);
  std::vector<Person> found;
  std::vector<Person> team_mates;
  for (const Person& other : all) {
    if (other.name == person.name) continue;
    const bool is_named = wanted == Folded(other.name) || wanted == Folded(BareName(other.name));
    if (is_named || Folded(other.partner) == Folded(person.name)) found.push_back(other);
    if (!person.team.empty() && other.team == person.team) team_mates.push_back(other);
  }
  if (found.size() > 1) {
    return BadInput("the partner of ", person.name, " may be ", found[0].name, " or ",
                    found[1].name);
  }
  if (!found.empty()) return found.front();
  if (!wanted.empty()) return Person{.name = person.partner, .team = person.team};
  return team_mates.size() == 1 ? std::optional(team_mates.front()) : std::nullopt;
}

}  // namespace

bool IsPersonalKey(const std::string& key) {
  constexpr const char* kKeys[] = {"number", "team",    "rating", "grade",
                                   "board",  "partner", "members"};
  return std::ranges::count(kKeys, key) > 0;
}

std::string NameWithRemark(const std::string& name, const std::string& remark) {
  return std::ranges::all_of(name, absl::ascii_isascii) ? absl::StrCat(name, " (", remark, ")")
                                                        : absl::StrCat(name, "（", remark, "）");
}

std::string BareName(const std::string& name) {
  return name.substr(0, std::min(name.find(" (", 1), name.find("（", 1)));
}

absl::StatusOr<Entrant> Entrant::Parse(const Section& section, const Plan& plan) {
  Entrant entrant;
  Person person;
  std::vector<std::string> members;
  KeyValues own;
  for (const Setting& setting : section.settings) {
    if (setting.key == "person") {
      QIYUAN_ASSIGN_OR_RETURN(entrant.is_person, ParseFlag(setting.value, setting.key));
    } else if (IsPersonalKey(setting.key)) {
      QIYUAN_RETURN_IF_ERROR(SetPersonalKey(setting, person, members));
    } else {
      own.emplace_back(setting.key, setting.value);
    }
  }
  entrant.is_person |= !members.empty();
  QIYUAN_ASSIGN_OR_RETURN(entrant.engine, EngineSettings::Parse(own, plan.each));
  if (!entrant.engine.HasLimit()) entrant.engine.time.per_move = plan.usual_move_time;
  person.name = entrant.engine.name = std::string(absl::StripAsciiWhitespace(entrant.name()));
  if (section.Find("name") == nullptr || entrant.name().empty())
    return BadInput("an entrant needs a name");
  if (entrant.is_person && own.size() > 1) return BadInput("a person takes no engine keys");
  if (members.empty()) entrant.people.push_back(person);
  if (plan.boards > 0) person.team = entrant.name();
  for (const std::string& member : members) {
    person.name = member;
    entrant.people.push_back(person);
  }
  return entrant;
}

std::string Entrant::Team() const {
  const std::string& team = people.front().team;
  return std::ranges::count(people, team, &Person::team) == std::ssize(people) ? team : "";
}

std::optional<double> Entrant::Rating() const {
  double sum = 0;
  int known = 0;
  for (const Person& person : people) {
    sum += person.rating.value_or(0);
    known += person.rating.has_value();
  }
  return known > 0 ? std::optional(sum / known) : std::nullopt;
}

std::string NameOfPair(const std::vector<Person>& people) {
  return absl::StrCat(people.front().name, "+", people.back().name);
}

absl::StatusOr<std::vector<Entrant>> FormTeams(const std::vector<Entrant>& entrants) {
  std::vector<Entrant> teams;
  for (const Entrant& entrant : entrants) {
    if (!entrant.is_person)
      return BadInput("only people play in teams, and ", entrant.name(), " is an engine");
    if (entrant.Team().empty()) return BadInput(entrant.name(), " has no team");
    auto team = std::ranges::find(teams, entrant.Team(), &Entrant::name);
    if (team == teams.end()) team = teams.insert(team, EntrantOfPeople(entrant.Team(), {}));
    team->people.insert(team->people.end(), entrant.people.begin(), entrant.people.end());
  }
  for (Entrant& team : teams) {
    std::ranges::stable_sort(
        team.people, {}, [](const Person& one) { return one.board.value_or(kMaxGamesAtTable); });
  }
  return teams;
}

absl::StatusOr<std::vector<Entrant>> FormPairs(const std::vector<Entrant>& entrants,
                                               bool must_pair) {
  std::vector<Person> alone;
  for (const Entrant& entrant : entrants) {
    if (IsAlone(entrant)) alone.push_back(entrant.people.front());
  }
  std::vector<Entrant> sides;
  std::set<std::string> paired;
  for (const Entrant& entrant : entrants) {
    if (paired.contains(entrant.name())) continue;
    std::optional<Person> partner;
    if (IsAlone(entrant)) {
      QIYUAN_ASSIGN_OR_RETURN(partner, PartnerOf(entrant.people.front(), alone));
      if (!partner && must_pair)
        return BadInput(entrant.name(), " has no partner; name one under 搭档 or Partner");
    }
    if (!partner) {
      sides.push_back(entrant);
      continue;
    }
    const bool has_other = !partner->partner.empty() &&
                           Folded(BareName(partner->partner)) != Folded(BareName(entrant.name()));
    if (has_other || !paired.insert(partner->name).second)
      return BadInput(partner->name, " has two partners");
    paired.insert(entrant.name());
    const std::vector<Person> pair = {entrant.people.front(), *partner};
    sides.push_back(EntrantOfPeople(NameOfPair(pair), pair));
  }
  return sides;
}

}  // namespace qiyuan::tournament
