// The files that one fit learns from, as a list of pieces that can be read in any order.

#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "tools/match/display.h"
#include "tools/train/data/game_file.h"

namespace qiyuan::train {

// Tells of damaged data, up to a limit. Any thread may call it.
class DamageReport {
 public:
  explicit DamageReport(Display& display) : display_(display) {}

  void Add(const std::string& complaint);

 private:
  Display& display_;
  std::atomic<int> count_ = 0;
};

struct DataFile {
  std::string path;
  bool is_packed_sfen = false;  // Otherwise it is a self-play file.
};

struct Piece {
  int file = 0;
  int positions = 0;
  Extent extent = {};
  std::pair<int, int> place = {};  // Its series, and its first game's number in that.
  std::vector<int> repeats = {};   // The numbers of games that another piece has too.
};

class DataSet {
 public:
  // `family` is the name in the training settings.
  DataSet(std::string family, DamageReport& damage) : family_(std::move(family)), damage_(damage) {}

  // Shards that were cut in different ways share games, and those are taken once.
  absl::Status AddGames(const std::string& path);
  // False if the file is something else.
  bool AddPackedSfen(const std::string& path);

  // In an order that does not depend on how the games were shared out.
  std::vector<const Piece*> Pieces() const;
  const DataFile& FileOf(const Piece& piece) const { return files_[piece.file]; }
  bool HasGame(int number) const;
  std::int64_t positions() const { return positions_; }
  std::int64_t games() const { return games_; }
  DamageReport& damage() const { return damage_; }

 private:
  // Games with one origin in one folder.
  struct Series {
    int number;
    std::vector<std::uint16_t> hashes = {};  // Of each game by its number; 0 for none.
  };

  Series& SeriesNamed(const std::string& name);

  std::string family_;
  DamageReport& damage_;
  std::vector<DataFile> files_;
  std::vector<Piece> pieces_;
  std::map<std::string, Series> series_;
  std::int64_t positions_ = 0;
  std::int64_t games_ = 0;
};

}  // namespace qiyuan::train
