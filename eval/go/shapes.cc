#include "eval/go/shapes.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace qiyuan::inline QIYUAN_ISA::go {
namespace {

// The kinds of shape that Gelly, Wang, Munos and Teytaud chose for MoGo's playouts, as three rows
// around the move `*`. X and O are opposite colours, x is anything but X and o anything but O, #
// is the edge and ? is anything.
constexpr std::array<std::string_view, 13> kUrgent = {
    "XOX .*. ???",  // Hane that encloses.
    "XO. .*. ?.?",  // Hane that cannot be cut.
    "XO? X*. x.?",  // Turn.
    ".O. X*. ...",  // Diagonal attachment.
    "XO? O*o ?o?",  // Unprotected cut.
    "XO? O*X ???",  // Cut that has been peeped at.
    "?X? O*O ooo",  // Push between two stones.
    "OX? o*O ???",  // Cut through a knight's move.
    "X.? O*? ###",  // Chase along the edge.
    "OX? X*O ###",  // Block a cut on the edge.
    "?X? x*O ###",  // Block a connection on the edge.
    "?XO x*x ###",  // Descent.
    "?OX X*O ###",  // Cut on the edge.
};

bool Fits(char symbol, Colour colour, Colour x) {
  switch (symbol) {
    case 'X':
      return colour == x;
    case 'O':
      return colour == Opposite(x);
    case 'x':
      return colour != x;
    case 'o':
      return colour != Opposite(x);
    case '.':
      return colour == kEmpty;
    case '#':
      return colour == kEdge;
    default:
      return true;
  }
}

// The picture's symbols in the order of kAround, under one of the eight symmetries.
std::array<char, 8> Orient(std::string_view picture, int symmetry) {
  std::array<char, 8> symbols;
  for (int index = 0; index < 8; ++index) {
    const Point point = PointAt(1, 1) + kAround[index];
    int column = (symmetry & 1) != 0 ? 2 - ColumnOf(point) : ColumnOf(point);
    int row = (symmetry & 2) != 0 ? 2 - RowOf(point) : RowOf(point);
    if ((symmetry & 4) != 0) std::swap(column, row);
    symbols[index] = picture[4 * row + column];
  }
  return symbols;
}

// Adds every way to colour the neighbours from `index` on.
void AddMatches(const std::array<char, 8>& symbols, Colour x, int index, unsigned around,
                ShapeSet& shapes) {
  if (index == 8) {
    shapes.set(around);
    return;
  }
  for (const Colour colour : {kEmpty, kBlack, kWhite, kEdge}) {
    if (!Fits(symbols[index], colour, x)) continue;
    AddMatches(symbols, x, index + 1, around | colour << 2 * index, shapes);
  }
}

}  // namespace

const ShapeSet& UrgentShapes() {
  static const ShapeSet kShapes = [] {
    ShapeSet shapes;
    for (const std::string_view picture : kUrgent) {
      for (int symmetry = 0; symmetry < 8; ++symmetry) {
        for (const Colour x : {kBlack, kWhite}) {
          AddMatches(Orient(picture, symmetry), x, 0, 0, shapes);
        }
      }
    }
    return shapes;
  }();
  return kShapes;
}

// The dead shapes are those in which one point touches all the others, but for one that may close
// a square: three in a row or bent, pyramid and square four, crossed and bulky five, rabbity six.
Point VitalPoint(std::span<const Point> space) {
  const int size = static_cast<int>(space.size());
  Point centre = space.front();
  int most_contacts = 0;
  int all_contacts = 0;
  for (const Point point : space) {
    const int contacts = std::count_if(space.begin(), space.end(), [&](Point other) {
      return std::abs(point - other) == 1 || std::abs(point - other) == kStride;
    });
    all_contacts += contacts;
    if (contacts > most_contacts) {
      most_contacts = contacts;
      centre = point;
    }
  }
  const int squares = all_contacts / 2 - (size - 1);
  return squares <= 1 && most_contacts + squares >= size - 1 ? centre : kNoPoint;
}

}  // namespace qiyuan::inline QIYUAN_ISA::go
