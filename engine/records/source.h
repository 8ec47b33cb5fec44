#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace qiyuan::records {

// A file, read a block at a time so that its size does not matter. Text comes out as UTF-8 with
// plain line feeds. Unless an encoding is given or marked, each block's is told afresh, since
// collections are often joined from files that differ.
class Source {
 public:
  explicit Source(std::istream& input, absl::string_view encoding = "", std::string path = "");

  const std::string& path() const { return path_; }
  // For what a format has to remember from one game to the next.
  std::any& memory() { return memory_; }

  // The first bytes, undecoded. Only before anything is taken.
  absl::string_view RawHead() const { return raw_; }
  // The next bytes of a binary file; fewer at its end.
  std::string TakeBytes(std::size_t count);

  // The text at hand, in whole lines. Empty at the end.
  absl::string_view PeekBlock();
  // The rest of the present line, with its line feed. Empty at the end.
  absl::string_view PeekLine();
  // At most what PeekLine gave.
  void Take(std::size_t count);

  std::int64_t line() const { return line_; }
  // Ends the input early.
  void Fail(absl::Status status);
  const absl::Status& status() const { return status_; }

 private:
  bool ReadBlock();
  void Refill();
  std::string EncodingOf(absl::string_view& block);

  std::istream& input_;
  std::string raw_;
  const std::string path_;
  std::string encoding_;
  std::string declared_;  // By the last game that said.
  std::any memory_;
  std::string text_;
  std::size_t at_ = 0;
  std::size_t line_end_ = 0;
  std::int64_t line_ = 1;
  absl::Status status_;
};

}  // namespace qiyuan::records
