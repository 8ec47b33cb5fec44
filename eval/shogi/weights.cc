#include "eval/shogi/weights.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace qiyuan::inline QIYUAN_ISA::shogi {

const Weights kWeights = {
    .on_board = {0, 90, 280, 320, 450, 750, 880, 520, 0, 500, 480, 490, 510, 950, 1200},
    .in_hand = {{130, 105, 95, 85, 70},
                {330, 300, 280, 260},
                {390, 350, 320, 300},
                {530, 500, 470, 450},
                {850, 780},
                {1000, 950},
                {600, 560, 530, 500}},
    .tempo = 30,
    .own_ring = {{22, 10}, {10, 5}, {6, 2}, {4, 1}},
    .enemy_ring = {{40, 30}, {22, 14}, {10, 5}, {4, 1}},
    .danger = {.to_move = {{60, 30, 0, 0}, {0, 0, 0, 10}},
               .flights = {{200, 0, 100, 0}, {100, 0, 50, 0}, {40, 0, 10, 0}},
               .attacked = {{60, 0, 20, 0}, {20, 20, 0, 0}},
               .weak = {{100, 0, 0, 30}, {20, 0, 0, 10}},
               .open = {{20, 20, 0, 0}, {0, 10, 0, 5}},
               .defenders = {-50, 0, 0, 0},
               .attackers = {50, 0, 0, 0},
               .enemy_hand = {{10}, {20}, {30}, {50}, {40}, {80}, {60}}},
};

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
