#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <utility>

#include "engine/protocol/gtp/analysis_text.h"
#include "engine/protocol/gtp/go_manners.h"
#include "engine/protocol/gtp/standard_commands.h"
#include "engine/protocol/gtp/turns.h"
#include "rules/common/status.h"

namespace qiyuan::gtp {
namespace {

using Answer = Server::Answer;
using SharedGame = std::shared_ptr<const Game>;

enum class Purpose { kPlay, kSuggest, kCleanUp };

// A request for a move, ready to be searched.
struct Plan {
  Purpose purpose;
  Seat seat;
  SearchControl::Clock::time_point asked = SearchControl::Clock::now();
  SharedGame game = {};  // With `seat` to move; null if it passes without a search.
  SearchLimits limits = {};
};

// The same board as if the opponent had not just passed.
absl::StatusOr<std::unique_ptr<Game>> WithoutPasses(const Game& game) {
  if (game.Plies() == 0 || game.MoveAt(game.Plies() - 1) != "pass") return game.Clone();
  QIYUAN_ASSIGN_OR_RETURN(const std::unique_ptr<Game> other, game.WithTurn(1 - game.ToMove()));
  return other->WithTurn(game.ToMove());
}

absl::StatusOr<Plan> PlanMove(Server& server, Plan plan) {
  if (IsOthello(server.game()) && server.game().Result().finished) return plan;
  QIYUAN_ASSIGN_OR_RETURN(plan.game, GameToSearch(server.game(), server.gui(), plan.seat));
  if (!IsGo(*plan.game)) return plan;
  QIYUAN_ASSIGN_OR_RETURN(const PassAdvice advice,
                          AdviseOnPassing(server.session(), *plan.game, server.gui(),
                                          plan.purpose == Purpose::kCleanUp));
  plan.limits.forecast.ends_by_agreement =
      plan.purpose != Purpose::kCleanUp && EndsByAgreement(*plan.game, server.gui());
  if (advice == PassAdvice::kForbidden) plan.limits.avoided_moves.emplace_back("pass");
  if (advice == PassAdvice::kPass) {
    plan.game = nullptr;
  } else if (advice != PassAdvice::kAsSearched) {
    QIYUAN_ASSIGN_OR_RETURN(plan.game, WithoutPasses(*plan.game));
  }
  return plan;
}

// Plays the move if that was asked for, and returns it as the controller writes it.
Answer Conclude(Server& server, const Plan& plan, const ReportedLine& best) {
  Game& game = server.game();
  GuiState& gui = server.gui();
  const bool may_resign = IsGo(game) && plan.game && plan.purpose == Purpose::kPlay;
  if (may_resign && ShouldResign(*plan.game, gui, best)) return "resign";
  if (plan.purpose != Purpose::kSuggest) {
    QIYUAN_RETURN_IF_ERROR(PlayFor(plan.seat, best.moves.front(), game, gui));
    gui.clocks.Charge(plan.seat,
                      std::chrono::ceil<Milliseconds>(SearchControl::Clock::now() - plan.asked));
  }
  return gui.Write(game, best.moves.front());
}

// Without a limit a move takes a second.
SearchRequest RequestFor(const GuiState& gui, const Plan& plan) {
  SearchRequest request = {.clock = gui.clocks.For(plan.seat), .limits = plan.limits};
  request.limits.nodes = gui.kata.MostVisits();
  if (const auto most = gui.kata.MostTime())
    request.clock.per_move = std::min(*most, request.clock.per_move.value_or(*most));
  if (!request.IsLimited()) request.clock.per_move = std::chrono::seconds(1);
  return request;
}

// `on_move` also gets the search's last report, if there was one.
void StartMove(Server& server, const Plan& plan, ProgressCallback on_progress,
               const std::function<void(const Answer&, const SearchReport*)>& on_move) {
  if (!plan.game) return on_move(Conclude(server, plan, {.moves = {"pass"}}), nullptr);
  server.session().Start(*plan.game, RequestFor(server.gui(), plan), std::move(on_progress),
                         [&server, plan, on_move](const absl::StatusOr<SearchReport>& report) {
                           if (!report.ok()) return on_move(report.status(), nullptr);
                           on_move(Conclude(server, plan, report->lines.front()), &*report);
                         });
}

absl::Status GenerateMove(Server& server, const Request& request, Purpose purpose) {
  QIYUAN_ASSIGN_OR_RETURN(const Seat seat, ParseColour(server.game(), request.arguments[0]));
  QIYUAN_ASSIGN_OR_RETURN(const Plan plan, PlanMove(server, {purpose, seat}));
  StartMove(server, plan, {}, [&server, id = request.id](const Answer& move, const SearchReport*) {
    server.Reply(id, move);
  });
  return absl::OkStatus();
}

absl::StatusOr<Analysis> ReadAnalysis(Server& server, const Request& request, bool is_kata) {
  QIYUAN_ASSIGN_OR_RETURN(Analysis analysis,
                          ParseAnalysis(server.game(), server.gui(), request.arguments, is_kata));
  // MCTS has a value for many moves anyway, whereas each further line slows alpha-beta down.
  constexpr int kFreeLines = 30;
  const EngineOptions& options = server.session().options();
  const bool lines_are_free = IsGo(server.game()) && options.player != PlayerKind::kAlphaBeta;
  analysis.limits.lines =
      std::max({analysis.limits.lines, options.multipv, lines_are_free ? kFreeLines : 1});
  if (analysis.most_lines) analysis.limits.lines = *analysis.most_lines;
  analysis.limits.forecast.ends_by_agreement = EndsByAgreement(server.game(), server.gui());
  if (analysis.kata) analysis.kata->AddTo(analysis.limits.forecast);
  return analysis;
}

// Once a streamed reply has begun it is too late to refuse.
absl::Status CheckAnalysable(const Game& game, const SearchLimits& limits) {
  QIYUAN_RETURN_IF_ERROR(game.RequireOngoing());
  const auto is_legal = [&](const std::string& move) { return game.Clone()->Play(move).ok(); };
  const std::vector<std::string>& allowed = limits.only_moves;
  if (!allowed.empty() && std::none_of(allowed.begin(), allowed.end(), is_legal)) {
    return BadInput("none of the allowed moves is legal");
  }
  return game.ViewText(game.ToMove()).status();
}

ProgressCallback Shower(Server& server, const Analysis& analysis, const SharedGame& game) {
  return [&server, analysis, game](const SearchReport& report) {
    server.output().Line(AnalysisText(*game, server.gui(), analysis, report));
  };
}

// Opens the reply, and returns what fills it.
ProgressCallback StartStream(Server& server, const Request& request, Milliseconds interval,
                             const ProgressCallback& show) {
  server.output().Line("=" + request.id);
  return [show, interval, due = Milliseconds(0)](const SearchReport& report) mutable {
    if (report.time < due) return;
    // Reports come a little late, so waiting the whole interval would skip every other one.
    due = report.time + interval * 9 / 10;
    show(report);
  };
}

absl::Status Analyse(Server& server, const Request& request, bool is_kata) {
  QIYUAN_ASSIGN_OR_RETURN(const Analysis analysis, ReadAnalysis(server, request, is_kata));
  QIYUAN_ASSIGN_OR_RETURN(const SharedGame game,
                          GameToSearch(server.game(), server.gui(), analysis.seat));
  QIYUAN_RETURN_IF_ERROR(CheckAnalysable(*game, analysis.limits));
  const ProgressCallback show = Shower(server, analysis, game);
  server.StopAtAnyInput();
  server.session().Start(*game, {.mode = SearchRequest::Mode::kAnalysis, .limits = analysis.limits},
                         StartStream(server, request, analysis.interval, show),
                         [&server, show](const absl::StatusOr<SearchReport>& report) {
                           if (report.ok()) show(*report);
                           server.output().Line("");
                         });
  return absl::OkStatus();
}

absl::Status AnalyseAndMove(Server& server, const Request& request, Purpose purpose, bool is_kata) {
  QIYUAN_ASSIGN_OR_RETURN(const Analysis analysis, ReadAnalysis(server, request, is_kata));
  QIYUAN_ASSIGN_OR_RETURN(
      const Plan plan,
      PlanMove(server, {.purpose = purpose, .seat = analysis.seat, .limits = analysis.limits}));
  if (plan.game) QIYUAN_RETURN_IF_ERROR(CheckAnalysable(*plan.game, plan.limits));
  const ProgressCallback show = Shower(server, analysis, plan.game);
  StartMove(server, plan, StartStream(server, request, analysis.interval, show),
            [&server, show](const Answer& move, const SearchReport* report) {
              if (report != nullptr) show(*report);
              server.output().Line(move.ok() ? absl::StrCat("play ", *move, "\n") : "");
            });
  return absl::OkStatus();
}

}  // namespace

void AddThinkingCommands(Server& server) {
  for (const auto& [name, purpose] :
       {std::pair("genmove", Purpose::kPlay), std::pair("reg_genmove", Purpose::kSuggest),
        std::pair("kata-search", Purpose::kSuggest),
        std::pair("kgs-genmove_cleanup", Purpose::kCleanUp)}) {
    server.AddSearch(name, "COLOUR", {1}, [&server, own = purpose](const Request& request) {
      return GenerateMove(server, request, own);
    });
  }
  for (const bool is_kata : {false, true}) {
    const std::string prefix = is_kata ? "kata-" : "lz-";
    server.AddSearch(
        prefix + "analyze", "", {0, Arity::kAny},
        [&server, is_kata](const Request& request) { return Analyse(server, request, is_kata); });
    server.AddSearch(prefix + "genmove_analyze", "", {0, Arity::kAny},
                     [&server, is_kata](const Request& request) {
                       return AnalyseAndMove(server, request, Purpose::kPlay, is_kata);
                     });
  }
  server.AddSearch("kata-search_analyze", "", {0, Arity::kAny}, [&](const Request& request) {
    return AnalyseAndMove(server, request, Purpose::kSuggest, true);
  });
}

}  // namespace qiyuan::gtp
