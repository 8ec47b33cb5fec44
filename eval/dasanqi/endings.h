#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "eval/dasanqi/endgame_tables.h"
#include "search/proof/knowledge.h"

namespace qiyuan::inline QIYUAN_ISA::dasanqi {

// The endgame tables as searches use them: the hooks of HasEndgameTables, and Probe.
class Endings {
 public:
  static absl::StatusOr<std::string> BuildTables(const Position& root, int stones,
                                                 const Poll& poll);
  absl::Status LoadTables(absl::string_view bytes);

  void PrepareTables(const Position& root, const Poll& poll) { Choose(root, &poll); }
  void PrepareSearch(const Position& root) { Choose(root, nullptr); }
  std::optional<Score> Probe(const Position& position) const;

 protected:
  void PrepareProofs(const Position& root, const Path<Position>& path);

 private:
  void Choose(const Position& root, const Poll* poll);

  std::shared_ptr<const EndgameTables> loaded_;
  const EndgameTables* tables_ = nullptr;  // For the present root.
  bool proving_ = false;
  bool tells_draws_ = false;
  bool has_repeated_ = false;
};

}  // namespace qiyuan::inline QIYUAN_ISA::dasanqi
