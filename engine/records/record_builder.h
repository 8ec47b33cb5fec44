#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/records/headers.h"
#include "engine/records/record.h"

namespace qiyuan::records {

// Builds a record's tree as a reader dictates it, playing each move to check it, and knows where
// in the file the reader is. A node's first child goes on with its line; later ones are variations.
//
// A faulty move refuses the game if it is in the main line, unless it is the last and the game was
// lost by it. In a variation it only ends that line, and the record says so under `unread`.
class RecordBuilder {
 public:
  using Settings = std::map<std::string, std::string>;
  using Place = int;  // Just after a node. The start is 0.

  // `hint` is a spec in its standard spelling, or empty.
  RecordBuilder(std::string hint, std::int64_t first_line, std::string encoding = "");

  // For the text in a binary file: the encoding that the user has named, or else the usual one.
  std::string EncodingOr(const std::string& usual) const {
    return encoding_.empty() ? usual : encoding_;
  }

  // Options that are not in `settings` are the hint's, if that is of the same game.
  absl::Status Start(const std::string& name, const Settings& settings = {});
  void Adopt(std::unique_ptr<Game> game);
  bool started() const { return !games_.empty(); }
  // Only once started: the game at the present place. It may be set up before the first node.
  Game& game() { return *games_.back(); }
  // The name of the hint's game.
  std::string HintedGame() const { return hint_.substr(0, hint_.find(':')); }

  // These add a node at the present place, and move to it. `written` is the move as the file has
  // it, for errors.
  absl::Status Add(RecordedMove node, absl::string_view written);
  absl::Status Play(Seat seat, absl::string_view move, absl::string_view written) {
    return Add({seat, std::string(move)}, written);
  }
  absl::Status Play(absl::string_view move) { return Play(game().ToMove(), move, move); }
  // For a node that the reader itself finds faulty.
  absl::Status Refuse(absl::string_view written, absl::string_view cause);

  Place here() const { return here_; }
  Place PlaceBefore(Place place) const { return nodes_[place].parent; }
  void JumpTo(Place place);
  bool InMainLine() const { return nodes_[here_].variation_depth == 0; }
  // Whether the present line has met a fault, so that game() no longer follows it.
  bool IsBroken() const { return nodes_[here_].is_void || nodes_[here_].move.is_foul; }
  // The file says that the foul at the present place ended the line.
  void ConfirmFoul() { fouls_.erase(here_); }

  Record& record() { return record_; }
  // The present node. At the start, a place for notes that are not kept.
  RecordedMove& last_move() { return nodes_[here_].move; }
  // These two are on the present node, or on the game. A comment grows by a line.
  void Comment(absl::string_view text);
  void Mark(absl::string_view name, absl::string_view value);
  void Name(Seat seat, absl::string_view name);
  // Takes any name that Record::Header does. Nothing if there is no value.
  void Header(absl::string_view name, absl::string_view value,
              Spelling spelling = &HeaderNames::own);

  // Calls `read` with each line that is not blank, as it is and narrowed, until it fails.
  using LineReader = std::function<absl::Status(absl::string_view raw, absl::string_view line)>;
  absl::Status ReadLines(absl::string_view text, const LineReader& read);
  // Errors are from now on about this line of the game's text, counted from 0.
  void MoveToLine(std::int64_t offset) { line_ = first_line_ + offset; }
  std::int64_t line() const { return line_; }

  // Only once started, and only once.
  absl::StatusOr<Record> Finish();

 private:
  struct Node {
    RecordedMove move = {};
    Place parent = 0;
    Place first_child = 0;
    Place last_child = 0;
    Place next_sibling = 0;
    int depth = 0;
    int moves = 0;
    int variation_depth = 0;
    bool is_void = false;  // Faulty, or after a fault. It is not in the record.
    bool has_comment = false;
  };
  struct Foul {
    absl::Status error;
    std::int64_t line;
  };

  absl::Status Link(RecordedMove move, bool is_void);
  absl::Status Enter(RecordedMove& move);
  void Leave();
  absl::Status AddFoul(RecordedMove move, absl::Status error);
  absl::Status ErrorOfNext(absl::string_view written, absl::string_view cause) const;
  absl::Status SettleFoul();
  Line TakeLine(Place first);

  const std::string hint_;
  const std::string encoding_;
  const std::int64_t first_line_;
  std::int64_t line_;
  std::vector<std::unique_ptr<Game>> games_;  // One more for each set-up on the way here.
  std::deque<Node> nodes_;
  std::map<Place, Foul> fouls_;  // Those that are not confirmed.
  Place here_ = 0;
  Record record_;
};

// Reads a tree whose nodes come in prefix order, from the present place on. `read_node` adds the
// next node, and says what follows it.
struct Kin {
  bool has_child;
  bool has_sibling;
};
absl::Status ReadInPrefixOrder(RecordBuilder& builder,
                               const std::function<absl::StatusOr<Kin>()>& read_node);

}  // namespace qiyuan::records
