#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "engine/records/record.h"

namespace qiyuan::records {

// Builds a record as a reader dictates it, playing each move to check it, and knows where in the
// file the reader is.
class RecordBuilder {
 public:
  using Settings = std::map<std::string, std::string>;

  // `hint` is a spec in its standard spelling, or empty.
  RecordBuilder(std::string hint, std::int64_t first_line);

  // Options that are not in `settings` are the hint's, if that is of the same game.
  absl::Status Start(const std::string& name, const Settings& settings = {});
  void Adopt(std::unique_ptr<Game> game) { game_ = std::move(game); }
  bool started() const { return game_ != nullptr; }
  // Only once started. It may be set up, but moves go through Play.
  Game& game() { return *game_; }
  // The name of the hint's game.
  std::string HintedGame() const { return hint_.substr(0, hint_.find(':')); }

  // `written` is the move as the file has it, for errors.
  absl::Status Play(Seat seat, absl::string_view move, absl::string_view written);
  absl::Status Play(absl::string_view move) { return Play(game_->ToMove(), move, move); }
  // The error for the next move.
  absl::Status Refuse(absl::string_view written, absl::string_view cause) const;

  Record& record() { return record_; }
  // Before the first move, a place for notes that are not kept.
  RecordedMove& last_move() { return record_.moves.empty() ? no_move_ : record_.moves.back(); }
  // Adds a line to the comment on the last move, or on the game.
  void Comment(absl::string_view text);
  void Name(Seat seat, absl::string_view name);

  // Calls `read` with each line that is not blank, as it is and narrowed, until it fails.
  using LineReader = std::function<absl::Status(absl::string_view raw, absl::string_view line)>;
  absl::Status ReadLines(absl::string_view text, const LineReader& read);
  // Errors are from now on about this line of the game's text, counted from 0.
  void MoveToLine(std::int64_t offset) { line_ = first_line_ + offset; }
  std::int64_t line() const { return line_; }

  // Only once started.
  Record Finish() &&;

 private:
  const std::string hint_;
  const std::int64_t first_line_;
  std::int64_t line_;
  std::unique_ptr<Game> game_;
  Record record_;
  RecordedMove no_move_;
};

}  // namespace qiyuan::records
