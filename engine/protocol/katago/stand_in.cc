#include "engine/protocol/katago/stand_in.h"

#include "engine/protocol/gtp/standard_commands.h"
#include "rules/common/status.h"

namespace qiyuan::katago {
namespace {

absl::StatusOr<std::unique_ptr<Game>> FirstGame(const Settings& settings) {
  const double komi =
      settings.Has("defaultKomi") ? settings.Number("defaultKomi") : settings.rules().UsualKomi();
  return NewGame(
      settings.rules().Spec(static_cast<int>(settings.Number("defaultBoardSize")), komi));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Protocol>> NewGtpEngine(const std::string& network,
                                                       const Settings& settings, Output& output) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> game, FirstGame(settings));
  auto server = std::make_unique<gtp::Server>(std::move(game), output);
  gtp::AddStandardCommands(*server);
  gtp::AddStandInCommands(*server);
  QIYUAN_RETURN_IF_ERROR(
      server->session().Configure({.hash_megabytes = 256, .eval = {.network = network}}));
  QIYUAN_RETURN_IF_ERROR(gtp::UseKataSettings(*server, settings));
  server->gui().passes_politely = settings.rules().friendly_pass();
  QIYUAN_RETURN_IF_ERROR(server->session().Prepare());
  return std::unique_ptr<Protocol>(std::move(server));
}

absl::StatusOr<Speed> MeasureSpeed(const std::string& network, const Settings& settings,
                                   int positions) {
  QIYUAN_ASSIGN_OR_RETURN(std::unique_ptr<Game> start, FirstGame(settings));
  Session session(std::move(start));
  QIYUAN_RETURN_IF_ERROR(session.Configure(settings.AppliedTo({.eval = {.network = network}})));
  Game& game = session.game();
  const int plies = game.spec().Integer("size") * game.spec().Integer("size") / 2;
  Speed total;
  std::chrono::duration<double> time{0};
  for (int position = 0; position < positions; ++position) {
    while (game.Plies() < position * plies / positions) {
      QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                              session.Search({.limits = {.nodes = 1, .avoided_moves = {"pass"}}}));
      QIYUAN_RETURN_IF_ERROR(game.Play(report.move()));
    }
    session.Clear();
    QIYUAN_RETURN_IF_ERROR(session.Prepare());
    const auto began = SearchControl::Clock::now();
    QIYUAN_ASSIGN_OR_RETURN(const SearchReport report,
                            session.Search({.limits = {.nodes = settings.MostVisits()}}));
    time += SearchControl::Clock::now() - began;
    total = {total.visits + report.nodes, total.evaluations + report.evaluations};
  }
  return Speed{total.visits / time.count(), total.evaluations / time.count()};
}

}  // namespace qiyuan::katago
