#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/score.h"

namespace qiyuan {

// What a game's learned evaluation is made of: a table of weights that are summed, and a network
// with one hidden layer. Either may be empty.
struct ModelShape {
  bool operator==(const ModelShape&) const = default;

  int terms = 0;
  int inputs = 0;
  int width = 0;    // Hidden units for each side's view.
  int buckets = 0;  // Sets of output weights, of which each position uses one.
  // The most patterns of moves that get a weight. They follow the terms in the table.
  int patterns = 0;
};

// How one game is trained. `qiyuan train` has flags for those numbers that are worth trying out.
struct TrainingSettings {
  // The number that weights files know the shape by.
  int layout() const { return 1 + static_cast<int>(earlier_shapes.size()); }

  std::string name;  // In its weights files, and of the one that is built in.
  ModelShape shape = {};
  // Those of earlier releases, the oldest first. A new one may only add terms and inputs at the
  // end.
  std::vector<ModelShape> earlier_shapes = {};

  // The table's sum is in these parts of a Score, and a move's sum in parts of a natural logarithm.
  int value_unit = 1;
  int move_unit = 1;
  // The lead that makes winning e times as likely as losing, and the unit of the network's output.
  float scale = 400;
  // If set, the evaluation is fitted to the final margin rather than to the chance of winning, and
  // the score of a finished game is its margin plus this.
  std::optional<Score> certainty = {};
  int symmetries = 1;  // Of the board, where the inputs do not already share them.

  struct SelfPlay {
    int nodes = 3000;
    // From this ply on, if not 0, enough nodes to solve the game.
    int ending_ply = 0;
    int ending_nodes = 0;
    // The share of moves that are picked at random among the few best, for variety.
    double stray_rate = 0.03;
    int stray_choices = 4;
    int most_plies = 300;
    int hash_megabytes = 1;
  } self_play = {};

  struct Fitting {
    int epochs = 10;
    double td_lambda = 0.8;  // TD(λ)'s λ: the share of a target that comes from later plies.
    double step = 4;         // How far a weight of the table moves at first.
    double spread = 50;      // How far from zero it is expected to end.
    int rivals = 0;          // If not 0, the best move is compared with about so many others only.
    double move_share = 1;   // Of the positions, those whose moves are learned from.
  } fitting = {};
};

}  // namespace qiyuan
