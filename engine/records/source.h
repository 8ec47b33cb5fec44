#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace qiyuan::records {

// A file, read a block at a time so that its size does not matter. Text comes out as UTF-8 with
// plain line feeds. Each block's encoding is told afresh, since collections are often joined from
// files that differ.
class Source {
 public:
  explicit Source(std::istream& input);

  // The first bytes, undecoded. Only before anything is taken.
  absl::string_view RawHead() const { return raw_; }
  // The next bytes of a binary file; fewer at its end.
  std::string TakeBytes(std::size_t count);
  bool has_taken_bytes() const { return has_taken_bytes_; }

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

  std::istream& input_;
  std::string raw_;
  bool has_taken_bytes_ = false;
  const char* wide_encoding_ = nullptr;
  std::string text_;
  std::size_t at_ = 0;
  std::size_t line_end_ = 0;
  std::int64_t line_ = 1;
  absl::Status status_;
};

}  // namespace qiyuan::records
