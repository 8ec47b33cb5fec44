#include "eval/othello/patterns.h"

#include <algorithm>
#include <cassert>

namespace qiyuan::inline QIYUAN_ISA::othello {
namespace {

constexpr int kSymmetries = 8;

Square Turned(Square square, int symmetry) {
  const int column = Column(square) ^ (symmetry & 1) * (kSide - 1);
  const int row = Row(square) ^ (symmetry >> 1 & 1) * (kSide - 1);
  return symmetry < 4 ? SquareAt(column, row) : SquareAt(row, column);
}

Bitboard SetOf(const std::vector<Square>& squares) {
  Bitboard set = 0;
  for (const Square square : squares) set |= Bit(square);
  return set;
}

}  // namespace

const Patterns& Patterns::Get() {
  static const Patterns patterns;
  return patterns;
}

Patterns::Patterns() {
  for (const auto [names, places] : kShapes) {
    std::vector<Square> shape;
    for (std::size_t at = 0; at < names.size(); at += 2) {
      shape.push_back(SquareAt(names[at] - 'a', names[at + 1] - '1'));
    }
    AddShape(shape);
  }
  assert(pattern_count_ == kCount);
}

void Patterns::AddShape(const std::vector<Square>& shape) {
  std::vector<Bitboard> places;
  std::vector<Square> mirrored = shape;
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    std::vector<Square> image = shape;
    for (Square& square : image) square = Turned(square, symmetry);
    if (SetOf(image) == SetOf(shape) && image != shape) mirrored = image;
    if (std::ranges::count(places, SetOf(image)) > 0) continue;
    places.push_back(SetOf(image));
    AddPattern(image);
  }
  AddClasses(shape, mirrored);
}

void Patterns::AddPattern(const std::vector<Square>& squares) {
  int digit = 1;
  for (const Square square : squares) {
    for (unsigned discs = 0; discs < 16; ++discs) {
      by_part_[square / 4][discs][pattern_count_] += (discs >> square % 4 & 1) * digit;
    }
    digit *= 3;
  }
  assert(kFirstSlots[pattern_count_] == std::ssize(classes_));
  ++pattern_count_;
}

void Patterns::AddClasses(const std::vector<Square>& shape, const std::vector<Square>& mirrored) {
  // By code, the code of its mirror image. It grows by a digit at a time.
  std::vector<int> images = {0};
  for (const Square square : mirrored) {
    int digit = 1;
    for (auto place = shape.begin(); *place != square; ++place) digit *= 3;
    const std::size_t shorter = images.size();
    for (std::size_t code = 0; code < 2 * shorter; ++code) images.push_back(images[code] + digit);
  }
  const std::size_t first = classes_.size();
  for (int code = 0; code < std::ssize(images); ++code) {
    classes_.push_back(images[code] < code ? classes_[first + images[code]] : class_count_++);
  }
}

}  // namespace qiyuan::inline QIYUAN_ISA::othello
