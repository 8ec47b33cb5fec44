// Google Benchmark for each evaluator. An item is a move played, which updates what the evaluator
// keeps, and the evaluation after it.

#include "tools/benchmarks/evaluation.h"

#include <benchmark/benchmark.h>

#include "eval/chinese_checkers/knowledge.h"
#include "eval/dasanqi/knowledge.h"
#include "eval/doudizhu/knowledge.h"
#include "eval/go/knowledge.h"
#include "eval/gomoku/knowledge.h"
#include "eval/junqi/knowledge.h"
#include "eval/othello/knowledge.h"
#include "eval/shogi/knowledge.h"
#include "eval/xiangqi/knowledge.h"
#include "rules/chinese_checkers/notation.h"
#include "rules/dasanqi/notation.h"
#include "rules/doudizhu/notation.h"
#include "rules/go/notation.h"
#include "rules/gomoku/notation.h"
#include "rules/junqi/notation.h"
#include "rules/othello/notation.h"
#include "rules/shogi/notation.h"
#include "rules/xiangqi/notation.h"
#include "search/defaults.h"
#include "search/position_stack.h"
#include "tools/benchmarks/middle_game.h"

namespace qiyuan {
namespace {

template <typename N, Knowledge K>
void Evaluation(benchmark::State& state, const char* name) {
  const auto session = MiddleGame(name);
  const Game& game = session->game();
  const PositionOf<K> position = N::ParsePosition(game.spec(), *game.PositionText()).value();
  typename PositionOf<K>::MoveList moves;
  position.GenerateMoves(moves);
  K knowledge;
  PositionStack<K> stack;
  stack.Start(MakeState(knowledge, position), {}, 1);
  while (state.KeepRunningBatch(moves.size())) {
    for (const MoveOf<K> move : moves) {
      stack.Play(move);
      if (!stack.state().Result().finished)
        benchmark::DoNotOptimize(knowledge.Evaluate(stack.state()));
      stack.Undo(move);
    }
  }
  state.SetItemsProcessed(state.iterations());
}

template <typename N, Knowledge K>
void Register(const char* name) {
  benchmark::RegisterBenchmark((std::string(name) + "/evaluation").c_str(), Evaluation<N, K>, name);
}

}  // namespace

void RegisterEvaluationBenchmarks() {
  Register<gomoku::Notation, gomoku::Knowledge>("gomoku");
  Register<othello::Notation, othello::Knowledge>("othello");
  Register<shogi::Notation, shogi::Knowledge>("shogi");
  Register<xiangqi::Notation, xiangqi::Knowledge>("xiangqi");
  Register<go::Notation, go::Knowledge>("go");
  Register<dasanqi::Notation, dasanqi::Knowledge>("dasanqi");
  Register<chinese_checkers::Notation, chinese_checkers::Knowledge>("chinese-checkers");
  Register<junqi::Notation, junqi::Knowledge>("junqi");
  Register<doudizhu::Notation, doudizhu::Knowledge>("doudizhu");
}

}  // namespace qiyuan
