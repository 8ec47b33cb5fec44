#include "engine/protocol/uci_family/engine.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/protocol/uci_family/lines.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::uci_family {
namespace {

// Leaves out the kinds of player that the game lacks.
OptionSpec Offered(OptionSpec option, const Game& game) {
  std::erase_if(option.choices, [&](const std::string& choice) {
    EngineOptions trial;
    return !trial.Set(option.key, choice).ok() || !game.NewPlayer()->Configure(trial).ok();
  });
  return option;
}

// A limit of zero asks for the least search, whereas SearchLimits takes zero for no limit.
std::int64_t Limit(const GoCommand& go, const std::string& word, std::int64_t most) {
  return go.Has(word) ? std::clamp<std::int64_t>(go.Number(word), 1, most) : 0;
}

SearchRequest::Mode ModeOf(const GoCommand& go) {
  if (go.Has("ponder")) return SearchRequest::Mode::kPonder;
  return go.Has("infinite") ? SearchRequest::Mode::kAnalysis : SearchRequest::Mode::kMove;
}

// A perft with a line for each first move.
absl::Status Divide(Game& game, int depth, const std::function<bool()>& stopped, Output& output) {
  const std::vector<std::string> moves = game.LegalMoves();
  std::uint64_t total = 0;
  if (moves.empty()) {  // As after a draw by repetition, which perft ignores.
    QIYUAN_ASSIGN_OR_RETURN(total, game.PerftUntil(depth, stopped));
  }
  for (const std::string& move : moves) {
    QIYUAN_RETURN_IF_ERROR(game.Play(move));
    QIYUAN_ASSIGN_OR_RETURN(const std::uint64_t count, game.PerftUntil(depth - 1, stopped));
    game.Undo();
    output.Line(absl::StrCat(move, ": ", count));
    total += count;
  }
  output.Line(absl::StrCat("\nNodes searched: ", total, "\n"));
  return absl::OkStatus();
}

}  // namespace

Engine::Engine(const Dialect& dialect, const OptionNames& names, std::unique_ptr<Game> game,
               Output& output)
    : dialect_(dialect),
      output_(output),
      options_(dialect),
      position_(game->Clone()),
      session_(std::move(game)) {
  AddCommands();
  AddOptions(names);
}

void Engine::AddCommands() {
  OnBare(dialect_.name, [this] { Introduce(); });
  On("isready", [this](Operands) { return GetReady(); });
  On("setoption", [this](Operands words) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const Assignment assignment, ReadSetOption(words));
    WhenIdle([this, assignment] { Complain("setoption", SetOption(assignment)); });
    return absl::OkStatus();
  });
  On("position", [this](Operands words) { return SetPosition(words); });
  On("go", [this](Operands words) -> absl::Status {
    QIYUAN_ASSIGN_OR_RETURN(const GoCommand go, GoCommand::Parse(dialect_, words));
    return go.Has("perft") ? Perft(Limit(go, "perft", kMaxPly)) : Go(go);
  });
  On("ponderhit", [this](Operands words) { return PonderHit(words); });
  OnBare("stop", [this] { StopSearch(); });
  OnBare("quit", [this] { Quit(); });
  On("d", [this](Operands) { return ShowBoard(); });
}

void Engine::OnBare(const std::string& command, const std::function<void()>& action) {
  On(command, [action](Operands) {
    action();
    return absl::OkStatus();
  });
}

void Engine::AcceptBarePositions() {
  for (const char* first_word : {"startpos", dialect_.position_word}) {
    On(first_word, [this, first_word](Operands rest) {
      std::vector<absl::string_view> words = {first_word};
      words.insert(words.end(), rest.begin(), rest.end());
      return SetPosition(words);
    });
  }
}

void Engine::AddOptions(const OptionNames& names) {
  const auto name_of = [&](std::string key) {
    if (names.contains(key)) return names.at(key);
    if (dialect_.labels_options) key[0] = absl::ascii_toupper(key[0]);
    return key;
  };
  for (const OptionSpec& option : EngineOptions::Specs()) {
    if (!session_.game().info().Uses(option.key)) continue;
    options_.Add(name_of(option.key), Offered(option, session_.game()),
                 [this, &option](auto value) { return session_.SetOption(option.key, value); });
  }
  // It tells the GUI that it may send `go ponder`, and needs nothing of us.
  options_.Add(name_of("ponder"), OptionSpec::Flag("ponder", false, ""),
               [](auto value) { return ParseFlag(value, "ponder").status(); });
  for (OptionSpec rule : session_.game().info().options) {
    if (rule.key == "handicap") continue;  // A GUI sends it as a position.
    rule.initial = session_.game().spec().Value(rule.key);
    options_.Add(name_of(rule.key), rule,
                 [this, key = rule.key](auto value) { return SetRule(key, value); });
  }
}

absl::Status Engine::SetRule(const std::string& key, absl::string_view value) {
  if (value == session_.game().spec().Value(key)) return absl::OkStatus();
  QIYUAN_RETURN_IF_ERROR(session_.SetGame(session_.game().spec().TextWith(key, value)));
  if (position_.ok()) position_ = ReadPosition(dialect_, session_.game(), Words(position_text_));
  return absl::OkStatus();
}

bool Engine::Handle(absl::string_view line) {
  const std::vector<absl::string_view> words = Words(line);
  if (words.empty()) return true;
  if (words[0] != "stop") AwaitPerft();
  ApplyWaitingChanges();
  if (const auto found = commands_.find(std::string(words[0])); found != commands_.end()) {
    Complain(found->first, found->second(Operands(words).subspan(1)));
  } else {
    const auto add_name = [](std::string* text, const auto& entry) { text->append(entry.first); };
    Complain(Quoted(words[0]),
             BadInput("unknown command; choose from ", absl::StrJoin(commands_, ", ", add_name)));
  }
  return !quitting_;
}

void Engine::Refuse(const absl::Status& cause) {
  position_ = cause;  // The lost line may have been a position.
  Complain("input", cause);
}

void Engine::Complain(absl::string_view about, const absl::Status& cause) {
  if (!cause.ok()) {
    Say(absl::StrCat(dialect_.message_prefix, kErrorMark, about, ": ", cause.message()));
  }
}

void Engine::Introduce() {
  Say(absl::StrCat("id name ", kEngineName, " ", kEngineVersion, "\nid author ", kEngineAuthor,
                   "\n", options_.Announcement(), "\n", dialect_.name, "ok"));
}

absl::Status Engine::GetReady() {
  if (!OwesAnswer()) Complain("isready", session_.Prepare());
  Say("readyok");
  return absl::OkStatus();
}

absl::Status Engine::SetPosition(Operands words) {
  position_text_ = absl::StrJoin(words, " ");
  position_ = ReadPosition(dialect_, session_.game(), words);
  return position_.status();
}

absl::StatusOr<std::vector<std::string>> Engine::CheckMoves(
    const std::vector<std::string>& moves) const {
  QIYUAN_RETURN_IF_ERROR(position_.status());
  std::vector<std::string> checked;
  for (const std::string& move : moves) {
    const std::unique_ptr<Game> game = (*position_)->Clone();
    if (const absl::Status played = game->PlayAs(game->ToMove(), move); !played.ok()) {
      return BadInput(Quoted(move), ": ", played.message());
    }
    checked.push_back(game->MoveAt(game->Plies() - 1));
  }
  return checked;
}

absl::Status Engine::StartSearch(const GoCommand& go, SearchLimits limits) {
  if (position_.ok()) {
    QIYUAN_ASSIGN_OR_RETURN(limits.only_moves, CheckMoves(go.search_moves()));
  }
  session_.Finish();
  StopSearch();
  ApplyWaitingChanges();
  pondering_ = go.Has("ponder");
  if (!position_.ok()) {
    Complain("go: the position was refused", position_.status());
    owes_refusal_ = true;
    if (ModeOf(go) == SearchRequest::Mode::kMove) StopSearch();
    return absl::OkStatus();
  }

  mover_ = (*position_)->ToMove();
  draw_offered_ = go.Has("draw");
  has_searched_ = true;
  limits.nodes = Limit(go, "nodes", std::numeric_limits<std::int64_t>::max());
  if (go.Has("depth")) limits.depth = Limit(go, "depth", kMaxPly - 1);
  session_.Start(
      **position_, {ModeOf(go), FullClock(go).value_or(SeatClock{}), std::move(limits)},
      [this](const SearchReport& report) { Say(InfoLines(dialect_, report)); },
      [this](const absl::StatusOr<SearchReport>& report) { Answer(report); });
  return absl::OkStatus();
}

void Engine::StartSolving(std::optional<Milliseconds> time,
                          const Session::SolvedCallback& on_done) {
  session_.Finish();
  StopSearch();
  ApplyWaitingChanges();
  if (!position_.ok()) return on_done(position_.status());
  pondering_ = false;
  has_searched_ = true;
  session_.StartSolving(**position_, time, {.threats_only = true}, on_done);
}

std::optional<SeatClock> Engine::FullClock(const GoCommand& go) const {
  std::optional<SeatClock> clock = ReadClock(go, mover_);
  if (go.Has("movetime")) {
    if (!clock) clock.emplace();
    clock->per_move = go.Time("movetime");
  }
  return clock;
}

void Engine::Answer(const absl::StatusOr<SearchReport>& report) {
  if (!report.ok()) {
    Say(absl::StrCat(dialect_.message_prefix, report.status().message(), "\n", dialect_.no_move));
    return;
  }
  const ReportedLine& best = report->lines.front();
  std::string text = absl::StrCat(InfoLines(dialect_, *report), "\nbestmove ", best.moves[0]);
  if (best.moves.size() > 1) absl::StrAppend(&text, " ponder ", best.moves[1]);
  if (draw_offered_ && best.score <= 0) absl::StrAppend(&text, " draw");
  Say(text);
}

absl::Status Engine::PonderHit(Operands words) {
  // With "early ponder" the clocks come now instead of with `go`.
  QIYUAN_ASSIGN_OR_RETURN(const GoCommand hit, GoCommand::Parse(dialect_, words));
  if (!pondering_ || !OwesAnswer()) return BadInput("the engine is not pondering");
  pondering_ = false;
  if (hit.Has("draw")) draw_offered_ = true;
  if (owes_refusal_) {
    StopSearch();
  } else {
    session_.PonderHit(FullClock(hit));
  }
  return absl::OkStatus();
}

void Engine::StopSearch() {
  counting_ = false;
  session_.Stop();
  if (std::exchange(owes_refusal_, false)) Say(dialect_.no_move);
}

void Engine::StartNewGame() {
  // Clearing a large table takes time, which some GUIs charge to the first move.
  WhenIdle([this] {
    if (std::exchange(has_searched_, false)) session_.Clear();
  });
}

void Engine::Quit() {
  StopSearch();
  quitting_ = true;
}

absl::Status Engine::Perft(int depth) {
  QIYUAN_RETURN_IF_ERROR(position_.status());
  session_.StartWork(**position_, [this, depth](Game& game, const auto& stopped) {
    Complain("go perft", Divide(game, depth, stopped, output_));
  });
  counting_ = true;
  return absl::OkStatus();
}

void Engine::AwaitPerft() {
  if (std::exchange(counting_, false)) session_.Finish();
}

void Engine::EndOfInput() {
  AwaitPerft();
  StopSearch();
}

absl::Status Engine::ShowBoard() {
  QIYUAN_RETURN_IF_ERROR(position_.status());
  const Game& game = **position_;
  QIYUAN_ASSIGN_OR_RETURN(const std::string diagram, game.Diagram(game.ToMove(), Glyphs::kAscii));
  QIYUAN_ASSIGN_OR_RETURN(const std::string text, game.PositionText());
  Say(absl::StrCat(diagram, dialect_.position_word, " ", text));
  return absl::OkStatus();
}

void Engine::WhenIdle(std::function<void()> change) {
  waiting_changes_.push_back(std::move(change));
  ApplyWaitingChanges();
}

void Engine::ApplyWaitingChanges() {
  if (session_.Searching()) return;
  for (const auto& change : std::exchange(waiting_changes_, {})) change();
}

}  // namespace qiyuan::uci_family
