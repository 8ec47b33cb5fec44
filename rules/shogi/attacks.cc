#include "rules/shogi/attacks.h"

namespace qiyuan::inline QIYUAN_ISA::shogi {
namespace {

struct Step {
  int file;
  int rank;
};

// Opposite directions add up to 7.
constexpr Step kDirections[] = {{0, -1}, {-1, -1}, {1, -1}, {-1, 0},
                                {1, 0},  {-1, 1},  {1, 1},  {0, 1}};

// Sets of directions, one bit each, as Black sees them.
constexpr unsigned kAhead = 0b0000'0001;
constexpr unsigned kDiagonal = 0b0110'0110;
constexpr unsigned kOrthogonal = 0b1001'1001;
constexpr unsigned kDiagonallyAhead = 0b0000'0110;

constexpr unsigned StepsOf(Kind kind) {
  if (kind == kPawn) return kAhead;
  if (kind == kSilver) return kAhead | kDiagonal;
  if (kind == kKing || kind >= kHorse) return kOrthogonal | kDiagonal;
  return kind >= kGold ? kOrthogonal | kDiagonallyAhead : 0;
}

constexpr unsigned SlidesOf(Kind kind) {
  if (kind == kLance) return kAhead;
  if (Unpromoted(kind) == kBishop) return kDiagonal;
  return Unpromoted(kind) == kRook ? kOrthogonal : 0;
}

constexpr Mask Target(Square from, Step step) {
  const int file = FileOf(from) + step.file;
  const int rank = RankOf(from) + step.rank;
  return IsOnBoard(file, rank) ? Mask{1} << SquareAt(file, rank) : 0;
}

constexpr void FillRays(Geometry& geometry, Square from) {
  for (int direction = 0; direction < 8; ++direction) {
    const Step step = kDirections[direction];
    for (int file = FileOf(from) + step.file, rank = RankOf(from) + step.rank;
         IsOnBoard(file, rank); file += step.file, rank += step.rank) {
      geometry.rays[from][direction] |= Mask{1} << SquareAt(file, rank);
      geometry.direction[from][SquareAt(file, rank)] = direction;
    }
  }
}

constexpr void FillReach(Geometry& geometry, Color color, Kind kind) {
  const unsigned steps = StepsOf(kind);
  const unsigned slides = SlidesOf(kind);
  const int jump = 2 * Forward(color);
  Mask* reach = geometry.reach[MakePiece(color, kind)];
  for (Square from = 0; from < kSquares; ++from) {
    if (kind == kKnight) reach[from] = Target(from, {-1, jump}) | Target(from, {1, jump});
    for (int seen = 0; seen < 8; ++seen) {
      const int direction = color == kBlack ? seen : 7 - seen;
      if (steps >> seen & 1) reach[from] |= Target(from, kDirections[direction]);
      if (slides >> seen & 1) reach[from] |= geometry.rays[from][direction];
    }
  }
}

constexpr Mask FindSurroundings(Square centre) {
  Mask squares = 0;
  for (int file = -2; file <= 2; ++file) {
    for (int rank = -3; rank <= 3; ++rank) squares |= Target(centre, {file, rank});
  }
  return squares;
}

constexpr Geometry::Line MakeLine(const Geometry& geometry, Square from, int direction) {
  Geometry::Line line = {geometry.rays[from][direction] | geometry.rays[from][7 - direction], 0, 0};
  for (Square square = SquareAt(1, 0); square < SquareAt(8, 0); ++square) {
    if ((line.squares >> square & 1) == 0) continue;
    const int bit = square - kRanks;
    line.inner |= std::uint64_t{1} << bit;
    line.gather |= std::uint64_t{1} << (56 + FileOf(square) - bit);
  }
  return line;
}

// Along a line of nine places with blockers on the inner seven, those that a slider sees.
constexpr void FillSeen(Geometry& geometry, int origin, unsigned inner) {
  for (const int step : {-1, 1}) {
    for (int place = origin + step; place >= 0 && place < 9; place += step) {
      geometry.files_seen[origin][inner] |= FileSquares(place);
      geometry.ranks_seen[origin][inner] |= RankSquares(1U << place);
      if (inner << 1 >> place & 1) break;
    }
  }
}

constexpr Geometry MakeGeometry() {
  Geometry geometry = {};
  for (auto& row : geometry.direction) {
    for (std::uint8_t& direction : row) direction = Geometry::kNoDirection;
  }
  for (Square from = 0; from < kSquares; ++from) {
    geometry.file[from] = FileOf(from);
    geometry.rank[from] = RankOf(from);
    geometry.surroundings[from] = FindSurroundings(from);
    FillRays(geometry, from);
    geometry.lines[from][Geometry::kRising] = MakeLine(geometry, from, 1);
    geometry.lines[from][Geometry::kFalling] = MakeLine(geometry, from, 2);
    geometry.lines[from][Geometry::kRank] = MakeLine(geometry, from, 3);
  }
  for (const Color color : {kBlack, kWhite}) {
    for (int kind = kPawn; kind < kKinds; ++kind) {
      FillReach(geometry, color, static_cast<Kind>(kind));
    }
  }
  for (int origin = 0; origin < 9; ++origin) {
    for (unsigned inner = 0; inner < 128; ++inner) FillSeen(geometry, origin, inner);
  }
  return geometry;
}

}  // namespace

constexpr Geometry kGeometry = MakeGeometry();

}  // namespace qiyuan::inline QIYUAN_ISA::shogi
