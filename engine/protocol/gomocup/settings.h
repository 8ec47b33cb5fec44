// What the manager has said by INFO.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "engine/player/session.h"

namespace qiyuan::gomocup {

class Settings {
 public:
  explicit Settings(int rule) : rule_(rule) {}

  // INFO has no answer, so an unusable value is kept for TakeComplaint. Unknown keys are ignored.
  void Set(absl::string_view key, absl::string_view value);
  absl::Status TakeComplaint();
  // Yixin-Board has its own meanings for rule 2 and max_node.
  void NoteYixinBoard() { yixin_board_ = true; }

  int Rule() const;
  bool pondering() const { return pondering_; }
  bool show_detail() const { return detail_ > 0; }
  // The engine's options by name, with `hash` and `threads` cut to fit max_memory.
  std::map<std::string, std::string> EngineValues() const;

  // Not every manager sends time_left, so the engine keeps its own account as well.
  void StartGame();
  SearchRequest StartMove();
  void Charge(Milliseconds spent);

 private:
  absl::Status Parse(const std::string& key, absl::string_view value);
  absl::Status ParseTime(const std::string& key, absl::string_view value);
  absl::Status SetEngineOption(const std::string& name, absl::string_view value);
  std::optional<Milliseconds> Remaining() const;
  std::int64_t UsefulMegabytes() const;

  int rule_;
  bool yixin_board_ = false;
  bool pondering_ = false;
  std::int64_t detail_ = 0;
  std::optional<Milliseconds> turn_time_;
  std::optional<Milliseconds> match_time_;  // Zero for no limit.
  std::optional<Milliseconds> time_left_;
  bool time_left_is_fresh_ = false;  // Sent since the last move began.
  Milliseconds increment_{0};
  std::int64_t max_memory_ = 0;
  SearchLimits limits_;
  EngineOptions options_;
  std::map<std::string, std::string> option_values_;
  std::map<std::string, absl::Status> complaints_;
};

}  // namespace qiyuan::gomocup
