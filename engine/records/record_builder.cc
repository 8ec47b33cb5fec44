#include "engine/records/record_builder.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/io/encoding.h"
#include "engine/records/limits.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::records {

RecordBuilder::RecordBuilder(std::string hint, std::int64_t first_line, std::string encoding)
    : hint_(std::move(hint)),
      encoding_(std::move(encoding)),
      first_line_(first_line),
      line_(first_line),
      nodes_(1) {
  record_.names.resize(kMaxSeats);
}

absl::Status RecordBuilder::Start(const std::string& name, const Settings& settings) {
  Settings all = settings;
  if (HintedGame() == name && hint_ != name) {
    for (const absl::string_view setting : absl::StrSplit(hint_.substr(name.size() + 1), ',')) {
      const std::pair<std::string, std::string> hinted = absl::StrSplit(setting, '=');
      all.insert(hinted);
    }
  }
  const std::string options = absl::StrJoin(all, ",", absl::PairFormatter("="));
  QIYUAN_ASSIGN_OR_RETURN(auto game, NewGame(absl::StrCat(name, all.empty() ? "" : ":", options)));
  Adopt(std::move(game));
  return absl::OkStatus();
}

void RecordBuilder::Adopt(std::unique_ptr<Game> game) {
  if (games_.empty()) games_.emplace_back();
  games_.back() = std::move(game);
}

absl::Status RecordBuilder::Add(RecordedMove node, absl::string_view written) {
  if (IsBroken()) return Refuse(written, "it follows a faulty move");
  if (const absl::Status status = Enter(node); !status.ok()) {
    constexpr std::size_t kLongestFoul = 12;
    const auto fits = [](char letter) {
      return absl::ascii_isalnum(letter) || letter == '*' || letter == '+';
    };
    const bool may_be_foul = node.text.size() <= kLongestFoul &&
                             std::ranges::all_of(node.text, fits) &&
                             std::ranges::any_of(node.text, absl::ascii_isdigit) &&
                             node.position.empty() && !game().Result().finished;
    if (!may_be_foul) return Refuse(written, status.message());
    return AddFoul(std::move(node), ErrorOfNext(written, status.message()));
  }
  return Link(std::move(node), false);
}

// Takes the game past the node, and gives its move the standard spelling. A refusal changes
// nothing.
absl::Status RecordBuilder::Enter(RecordedMove& move) {
  if (move.position.empty()) {
    absl::Status status = Advance(game(), move);
    if (!status.ok() && game().info().records.checks == GameInfo::Records::Checks::kInAnyOrder) {
      // Problems retake a ko at once. Giving the turn away and back lifts the ban.
      const auto passed = game().WithTurn(move.seat == 0 ? 1 : 0);
      const auto free = passed.ok() ? (*passed)->WithTurn(move.seat) : passed.status();
      if (!free.ok() || !(*free)->Clone()->PlayAs(move.seat, move.text).ok()) return status;
      move.position = *(*free)->PositionText();
      return Enter(move);
    }
    QIYUAN_RETURN_IF_ERROR(status);
  } else {
    QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> fresh, NewGame(game().spec().Text()));
    QIYUAN_RETURN_IF_ERROR(Advance(*fresh, move));
    move.position = fresh->StartText();
    games_.push_back(std::move(fresh));
  }
  if (move.IsLegalMove()) move.text = game().MoveAt(game().Plies() - 1);
  return absl::OkStatus();
}

void RecordBuilder::Leave() {
  const Node& node = nodes_[here_];
  if (!node.move.position.empty()) {
    games_.pop_back();
  } else if (node.move.IsLegalMove()) {
    game().Undo();
  }
  here_ = node.parent;
}

absl::Status RecordBuilder::AddFoul(RecordedMove move, absl::Status error) {
  const std::string forbidden = game().Ask("forbidden").value_or("");
  const std::vector<absl::string_view> points = Words(forbidden);
  const bool loses_by_rule =
      move.seat == game().ToMove() && std::ranges::count(points, move.text) > 0;
  move.is_foul = true;
  QIYUAN_RETURN_IF_ERROR(Link(std::move(move), false));
  if (!loses_by_rule) fouls_.emplace(here_, Foul{std::move(error), line_});
  return absl::OkStatus();
}

absl::Status RecordBuilder::ErrorOfNext(absl::string_view written, absl::string_view cause) const {
  return BadInput("move ", nodes_[here_].moves + 1, " ", Quoted(written), ": ", cause);
}

absl::Status RecordBuilder::Refuse(absl::string_view written, absl::string_view cause) {
  absl::Status error = ErrorOfNext(written, cause);
  const auto foul = fouls_.find(here_);
  if (foul != fouls_.end()) error = foul->second.error;
  if (InMainLine() && nodes_[here_].first_child == 0) {
    if (foul != fouls_.end()) line_ = foul->second.line;
    return error;
  }
  constexpr std::size_t kMostTold = 5;
  if (!nodes_[here_].is_void && record_.unread.size() < kMostTold) {
    record_.unread.push_back(absl::StrCat("a variation after ", error.message()));
  }
  return Link({}, true);
}

absl::Status RecordBuilder::Link(RecordedMove move, bool is_void) {
  const auto place = static_cast<Place>(nodes_.size());
  Node& parent = nodes_[here_];
  const Node& node = nodes_.emplace_back(
      Node{.parent = here_,
           .depth = parent.depth + 1,
           .moves = parent.moves + !move.text.empty(),
           .variation_depth = parent.variation_depth + (parent.first_child != 0),
           .is_void = is_void});
  nodes_.back().move = std::move(move);
  if (!is_void) {
    (parent.first_child == 0 ? parent.first_child : nodes_[parent.last_child].next_sibling) = place;
    parent.last_child = place;
  }
  here_ = place;
  if (node.depth > kMostMoves) return BadInput("the game has over ", kMostMoves, " moves");
  if (place > kMostNodes) return BadInput("the game has over ", kMostNodes, " nodes");
  if (node.variation_depth <= kMostVariationDepth) return absl::OkStatus();
  return BadInput("variations are nested over ", kMostVariationDepth, " deep");
}

void RecordBuilder::JumpTo(Place place) {
  std::vector<Place> way_down;
  while (here_ != place) {
    if (nodes_[here_].depth >= nodes_[place].depth) {
      Leave();
    } else {
      way_down.push_back(std::exchange(place, nodes_[place].parent));
    }
  }
  for (; !way_down.empty(); way_down.pop_back()) {
    here_ = way_down.back();
    Enter(nodes_[here_].move).IgnoreError();  // It was played before.
  }
}

void RecordBuilder::Comment(absl::string_view text) {
  std::string& comment = here_ == 0 ? record_.comment : last_move().comment;
  absl::StrAppend(&comment, std::exchange(nodes_[here_].has_comment, true) ? "\n" : "", text);
}

void RecordBuilder::Mark(absl::string_view name, absl::string_view value) {
  (here_ == 0 ? record_.marks : last_move().marks)
      .push_back({std::string(name), std::string(value)});
}

void RecordBuilder::Header(absl::string_view name, absl::string_view value, Spelling spelling) {
  if (value.empty()) return;
  std::string own = OwnHeaderName(name, spelling);
  if (own == "seat0" || own == "seat1") return Name(own.back() - '0', value);
  if (own == "event" || own == "date") {
    (own == "event" ? record_.event : record_.date) = std::string(value);
  } else {
    record_.headers.push_back({std::move(own), std::string(value)});
  }
}

void RecordBuilder::Name(Seat seat, absl::string_view name) {
  record_.names[seat] = std::string(absl::StripAsciiWhitespace(name));
}

absl::Status RecordBuilder::ReadLines(absl::string_view text, const LineReader& read) {
  std::int64_t offset = -1;
  for (const absl::string_view raw : absl::StrSplit(text, '\n')) {
    ++offset;
    const std::string line = io::Narrowed(raw);
    if (line.empty()) continue;
    MoveToLine(offset);
    QIYUAN_RETURN_IF_ERROR(read(absl::StripAsciiWhitespace(raw), line));
  }
  return absl::OkStatus();
}

// At the end of the main line.
absl::Status RecordBuilder::SettleFoul() {
  const Seat offender = last_move().seat;
  Result& result = record_.result;
  const bool lost_by_it = result.winners != 0 && !result.WonBy(offender) &&
                          (result.ending == Ending::kOther || result.ending == Ending::kForfeit) &&
                          !result.margin;
  if (const auto foul = fouls_.find(here_); foul != fouls_.end() && !lost_by_it) {
    line_ = foul->second.line;
    return foul->second.error;
  }
  if (!result.finished && game().Seats() == 2) result = Result::Win(1 - offender, Ending::kOther);
  if (result.ending == Ending::kOther) result.ending = Ending::kForfeit;
  return absl::OkStatus();
}

Line RecordBuilder::TakeLine(Place first) {
  Line line;
  for (Place place = first; place != 0; place = nodes_[place].first_child) {
    RecordedMove& move = line.emplace_back(std::move(nodes_[place].move));
    if (place != nodes_[nodes_[place].parent].first_child) continue;
    for (Place other = nodes_[place].next_sibling; other != 0; other = nodes_[other].next_sibling) {
      move.variations.push_back(TakeLine(other));
    }
  }
  return line;
}

absl::StatusOr<Record> RecordBuilder::Finish() {
  Place end = 0;
  while (nodes_[end].first_child != 0) end = nodes_[end].first_child;
  JumpTo(end);
  if (last_move().is_foul) QIYUAN_RETURN_IF_ERROR(SettleFoul());

  Record start = RecordOfStart(*games_.front());
  record_.spec = std::move(start.spec);
  record_.start = std::move(start.start);
  record_.names.resize(game().Seats());
  if (game().Result().finished && !game().info().records.ends_by_agreement) {
    Result played = ResultByRules(game());
    const Result& told = record_.result;
    const bool agrees = told.winners == played.winners && told.ending <= Ending::kRules;
    if (!told.finished || agrees) record_.result = std::move(played);
  }
  record_.moves = TakeLine(nodes_[0].first_child);
  return std::move(record_);
}

absl::Status ReadInPrefixOrder(RecordBuilder& builder,
                               const std::function<absl::StatusOr<Kin>()>& read_node) {
  std::vector<RecordBuilder::Place> forks;
  while (true) {
    const RecordBuilder::Place parent = builder.here();
    QIYUAN_ASSIGN_OR_RETURN(const Kin kin, read_node());
    if (kin.has_sibling) forks.push_back(parent);
    if (kin.has_child) continue;
    if (forks.empty()) return absl::OkStatus();
    builder.JumpTo(forks.back());
    forks.pop_back();
  }
}

}  // namespace qiyuan::records
