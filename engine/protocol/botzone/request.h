#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/protocol/botzone/cards.h"
#include "rules/outcome.h"

namespace qiyuan::botzone {

inline constexpr int kSeats = 3;
inline constexpr int kDealtSize = 17;
inline constexpr int kKittySize = 3;
inline constexpr int kHighestBid = 3;

// One line of input: the bot's whole game so far. It is the bot's turn.
struct Request {
  bool InAuction() const { return kitty.empty(); }

  Seat seat = 0;
  Cards dealt;            // To the bot; the landlord's may include the kitty.
  std::vector<int> bids;  // Those before the bot's; 0 is a pass.

  Cards kitty;
  Seat landlord = 0;
  int stake = 1;
  std::vector<Cards> plays;  // Every turn from the landlord's first; a pass is empty.

  // Our own addition, for those who run the bot themselves.
  std::vector<std::pair<std::string, std::string>> options;
};

// Checks the form of the line, but not yet whether the plays were possible.
absl::StatusOr<Request> ParseRequest(absl::string_view line);

// The lines that answer one.
std::string BidResponse(int bid);
std::string PlayResponse(const Cards& cards);
std::string ErrorResponse(const absl::Status& cause);

}  // namespace qiyuan::botzone
