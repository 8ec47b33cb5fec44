#include "tools/train/data/data_set.h"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "absl/strings/str_cat.h"
#include "engine/io/files.h"
#include "tools/train/data/packed_sfen.h"

namespace qiyuan::train {
namespace {

constexpr std::int64_t kPackedPiece = 2000 * PackedSfenValue::kBytes;

// Its first records may be the damaged ones.
bool HoldsPackedSfen(const std::string& path) {
  const std::string head = ReadExtent(path, {0, kPackedPiece}).value_or("");
  for (absl::string_view rest = head; !rest.empty(); rest.remove_prefix(1)) {
    if (PackedSfenValue::Unpack(rest)) return true;
  }
  return false;
}

}  // namespace

void DamageReport::Add(const std::string& complaint) {
  constexpr int kMostTold = 30;
  const int count = std::min(count_.load(), kMostTold);
  count_ += display_.Warn(count < kMostTold ? "passing over " + complaint
                                            : "there is more damage, which is not listed");
}

DataSet::Series& DataSet::SeriesNamed(const std::string& name) {
  return series_.try_emplace(name, Series{static_cast<int>(series_.size())}).first->second;
}

absl::Status DataSet::AddGames(const std::string& path) {
  const int file = static_cast<int>(files_.size());
  files_.push_back({path});
  const std::string folder = io::TextOf(io::PathOf(path).parent_path());
  const auto add = [&](Extent extent, const std::string& origin, const auto& games) {
    Series& series = SeriesNamed(origin.empty() ? path : absl::StrCat(folder, "\n", origin));
    Piece piece = {.file = file, .extent = extent, .place = {series.number, games.front().number}};
    for (const SelfPlayedGame& game : games) {
      if (game.number >= std::ssize(series.hashes)) series.hashes.resize(game.number + 1);
      const auto hash = static_cast<std::uint16_t>(std::hash<std::string>()(game.moves) | 1);
      if (std::exchange(series.hashes[game.number], hash) == hash) {
        piece.repeats.push_back(game.number);
        continue;
      }
      piece.positions += static_cast<int>(game.scores.size());
      ++games_;
    }
    positions_ += piece.positions;
    if (piece.positions > 0) pieces_.push_back(std::move(piece));
  };
  return ScanGameFile(path, family_, {add, [&](const std::string& text) { damage_.Add(text); }});
}

bool DataSet::AddPackedSfen(const std::string& path) {
  if (family_ != PackedSfenValue::kGame || !HoldsPackedSfen(path)) return false;
  const int series = SeriesNamed(path).number;
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(io::PathOf(path)));
  for (std::int64_t offset = 0; offset < size; offset += kPackedPiece) {
    const Extent extent = {offset, std::min(kPackedPiece, size - offset)};
    pieces_.push_back({static_cast<int>(files_.size()),
                       static_cast<int>(extent.size / PackedSfenValue::kBytes),
                       extent,
                       {series, 0}});
    positions_ += pieces_.back().positions;
  }
  files_.push_back({path, true});
  return true;
}

std::vector<const Piece*> DataSet::Pieces() const {
  std::vector<const Piece*> pieces;
  pieces.reserve(pieces_.size());
  for (const Piece& piece : pieces_) pieces.push_back(&piece);
  std::ranges::stable_sort(pieces, {}, &Piece::place);
  return pieces;
}

bool DataSet::HasGame(int number) const {
  return std::ranges::any_of(series_, [&](const auto& named) {
    return number < std::ssize(named.second.hashes) && named.second.hashes[number] != 0;
  });
}

}  // namespace qiyuan::train
