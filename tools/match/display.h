#pragma once

#include <iosfwd>
#include <mutex>
#include <set>
#include <string>

#include "absl/strings/string_view.h"

namespace qiyuan {

// Lines that stay, above a few lines on standard error that are drawn again and again. The latter
// appear only on a terminal. Any thread may call any member.
class Display {
 public:
  // `results` is standard output, or standard error when that is kept for JSON.
  explicit Display(std::ostream& results);
  ~Display() { Show(""); }

  // These add the final newline.
  void Result(absl::string_view text);
  void Note(absl::string_view text);
  // Says each warning only once, and returns whether it was new.
  bool Warn(const std::string& warning);

  bool IsLive() const { return live_; }
  // Replaces the redrawn lines. Lines at the top are left out if the terminal is too low.
  void Show(std::string text);

 private:
  void Print(std::ostream& stream, absl::string_view text);
  void Draw(absl::string_view text);

  std::ostream& results_;
  const bool live_;
  std::mutex mutex_;
  std::set<std::string> warnings_;
  std::string shown_;
  int rows_drawn_ = 0;
};

}  // namespace qiyuan
