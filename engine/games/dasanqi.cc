#include "engine/interface/binding.h"
#include "eval/dasanqi/knowledge.h"
#include "rules/dasanqi/notation.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {
namespace {

constexpr char kNineMensMorris[] =
    "dasanqi:stones=9,diagonals=false,block=false,mover=first,double=one,protect=true,fly=true,"
    "minstones=3";

}  // namespace

void Register(GameTable& table) {
  table.push_back(Bind<Notation, Knowledge>({
      .name = "dasanqi",
      .summary = "Da San Qi (打三棋) and the morris games: three in a line remove an enemy stone",
      .notation = "Move: a placement d6 or a step d6-d5, then x and each removal, as in d6-d5xc3; "
                  "pass.\n"
                  "Position: 24 of X, O, . (empty) and * (blocked) row by row from a7, X or O to "
                  "move, X's and O's\nstones in hand, and the plies since a removal: "
                  "........................ X 12 12 0",
      .options = Notation::Options(),
      .typical_moves = 35,
      .opening_plies = 4,
      .sample_specs = {"dasanqi", kNineMensMorris,
                       "dasanqi:protect=true,stuck=pass,repetition=0,quiet=30"},
  }));
}

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
