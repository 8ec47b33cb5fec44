#include "eval/tictactoe/knowledge.h"

#include <algorithm>

namespace qiyuan::inline QIYUAN_ISA::tictactoe {

Score Knowledge::Evaluate(const State& state) {
  constexpr Score kOpenLine = 20;
  const auto open_to = [&](Seat seat) {
    return std::count_if(kLines.begin(), kLines.end(),
                         [&](Squares line) { return (state.Marks(1 - seat) & line) == 0; });
  };
  return kOpenLine * static_cast<Score>(open_to(state.ToMove()) - open_to(1 - state.ToMove()));
}

}  // namespace qiyuan::inline QIYUAN_ISA::tictactoe
