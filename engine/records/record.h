// A game as files keep it, whatever their format.

#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/interface/game.h"
#include "search/control.h"
#include "search/score.h"

namespace qiyuan::records {

struct RecordedMove {
  Seat seat = 0;
  std::string text = {};            // In the game's standard spelling.
  std::optional<Score> score = {};  // For the mover.
  std::optional<Milliseconds> time = {};
  std::string comment = {};
};

enum class Ending { kOther, kRules, kResignation, kTime, kForfeit };

struct Result {
  static Result Draw(Ending ending) { return {true, 0, ending}; }
  static Result Win(Seat seat, Ending ending) { return {true, 1U << seat, ending}; }

  bool WonBy(Seat seat) const { return (winners >> seat & 1) != 0; }
  bool IsDraw() const { return finished && winners == 0; }

  bool finished = false;
  unsigned winners = 0;  // One bit a seat.
  Ending ending = Ending::kOther;
  std::string reason = {};            // In words, such as "checkmate".
  std::optional<double> margin = {};  // The winner's lead, in Go and Othello.
};

// Text is UTF-8.
struct Record {
  std::string NameOf(Seat seat) const { return seat < std::ssize(names) ? names[seat] : ""; }

  std::string spec = {};
  std::string start = {};  // A position's text; empty for the game's one usual start.
  std::vector<RecordedMove> moves = {};
  std::vector<std::string> names = {};  // By seat. Any may be empty or missing.
  Result result = {};
  std::string event = {};
  std::string date = {};
  std::string comment = {};  // On the game as a whole.
};

// The game must be whole, not one seat's view.
Record RecordOf(const Game& game);

// The game after at most `plies` of the record's moves.
absl::StatusOr<std::unique_ptr<Game>> Replay(const Record& record,
                                             int plies = std::numeric_limits<int>::max());

// Plays one move of a record. Other referees judge repetition and length differently, so those
// rules are waived; in Go, where handicap stones may be given as moves, so is the turn.
absl::Status PlayRecorded(Game& game, Seat seat, absl::string_view move);

struct ReadOptions {
  std::string name = "record";  // For errors. Its extension counts if the content tells nothing.
  std::string spec = {};        // Supplies what a format leaves unsaid, such as gomoku's rule.
  std::string format = {};      // By default it is told from the content.
};

// Is given each game, or the reason why it cannot be read, and returns whether to go on.
using RecordVisitor = std::function<bool(absl::StatusOr<Record>)>;

// Reads one game at a time, and checks every move. It calls `visit` at least once. An error names
// the file, the line, the move and the cause.
void VisitRecords(std::istream& input, const ReadOptions& options, const RecordVisitor& visit);
void VisitRecordFile(const std::string& path, ReadOptions options, const RecordVisitor& visit);
// All of them at once; never none.
std::vector<absl::StatusOr<Record>> ReadRecords(absl::string_view bytes,
                                                const ReadOptions& options = {});
// The file's game of that number, from 1.
absl::StatusOr<Record> LoadRecord(const std::string& path, const ReadOptions& options = {},
                                  std::int64_t number = 1);

// The bytes of a file. `format` is a name such as "kif", or a path with a format's extension.
absl::StatusOr<std::string> WriteRecord(const Record& record, absl::string_view format);
// In the format of the path's extension, whole or not at all.
absl::Status SaveRecord(const Record& record, const std::string& path);

// The extension, without its dot, of the format in which this game is usually kept.
std::string UsualExtension(const Record& record);

}  // namespace qiyuan::records
