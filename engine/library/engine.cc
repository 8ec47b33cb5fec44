#include "engine/library/qiyuan/engine.h"

#include <stdexcept>
#include <utility>

#include "engine/player/session.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan {
namespace {

// Far from where the clock's arithmetic would overflow.
constexpr std::chrono::days kLongestSearch{30};

// Abseil's view is not the standard one in every build of it.
absl::string_view ViewOf(std::string_view text) { return {text.data(), text.size()}; }

void ThrowIfRefused(const absl::Status& status) {
  if (status.ok()) return;
  const std::string cause(status.message());
  if (absl::IsInvalidArgument(status)) throw std::invalid_argument(cause);
  throw std::runtime_error(cause);
}

template <typename T>
T ValueOrThrow(absl::StatusOr<T> value) {
  ThrowIfRefused(value.status());
  return *std::move(value);
}

Seat SeatOrThrow(const Game& game, int seat) {
  return ValueOrThrow(ParseInt(absl::StrCat(seat), "the seat", 0, game.Seats() - 1));
}

absl::StatusOr<SearchRequest> RequestFor(const Game& game, const Engine::Limits& limits) {
  QIYUAN_RETURN_IF_ERROR(game.RequireOngoing());
  if (limits.time.count() < 0 || limits.depth < 0) return BadInput("a limit cannot be negative");
  if (limits.time > kLongestSearch) {
    return BadInput("a search may take at most ", kLongestSearch.count(), " days");
  }
  SearchRequest request = {.limits = {.nodes = limits.nodes, .depth = limits.depth}};
  if (limits.time.count() > 0) request.clock.per_move = limits.time;
  if (!request.IsLimited()) request.clock.per_move = std::chrono::seconds(1);
  return request;
}

}  // namespace

struct Engine::Parts : Session {
  using Session::Session;
};

std::vector<std::string> Engine::Games() {
  std::vector<std::string> names;
  for (const GameInfo* info : ListGames()) names.push_back(info->name);
  return names;
}

Engine::Engine(std::string_view game, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(ValueOrThrow(NewGame(ViewOf(game), seed)))) {
  SetOption("seed", std::to_string(seed));
  // No pipe lies between the search and its caller.
  SetOption("lag", "0");
}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::SetOption(std::string_view name, std::string_view value) {
  ThrowIfRefused(parts_->SetOption(ViewOf(name), ViewOf(value)));
}

void Engine::SetPosition(std::string_view text) {
  ThrowIfRefused(parts_->game().SetPosition(ViewOf(text)));
}

void Engine::Play(std::string_view moves) { ThrowIfRefused(parts_->game().PlayAll(ViewOf(moves))); }

bool Engine::Undo() { return parts_->game().Undo(); }

std::string Engine::Position() const { return ValueOrThrow(parts_->game().PositionText()); }

int Engine::ToMove() const { return parts_->game().ToMove(); }

std::vector<std::string> Engine::LegalMoves() const { return parts_->game().LegalMoves(); }

std::string Engine::Result() const { return OutcomeText(parts_->game().Result()); }

std::string Engine::View(int seat) const {
  return ValueOrThrow(parts_->game().ViewText(SeatOrThrow(parts_->game(), seat)));
}

std::string Engine::Report(int seat) const {
  const Game& game = parts_->game();
  if (game.Plies() == 0) ThrowIfRefused(BadInput("no move has been played"));
  ThrowIfRefused(game.ViewText(SeatOrThrow(game, seat)).status());
  return game.ReportAt(game.Plies() - 1, seat);
}

void Engine::SetView(int seat, std::string_view text) {
  ThrowIfRefused(parts_->game().SetView(SeatOrThrow(parts_->game(), seat), ViewOf(text)));
}

void Engine::Observe(std::string_view report) {
  ThrowIfRefused(parts_->game().Observe(ViewOf(report)));
}

Engine::Choice Engine::Search(const Limits& limits) {
  const SearchReport report =
      ValueOrThrow(parts_->Search(ValueOrThrow(RequestFor(parts_->game(), limits))));
  return {report.move(), report.lines.front().win_rate, report.nodes};
}

}  // namespace qiyuan
