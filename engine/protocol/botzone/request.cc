#include "engine/protocol/botzone/request.h"

#include <algorithm>
#include <cstddef>

#include "nlohmann/json.hpp"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::botzone {
namespace {

using Json = nlohmann::json;

// Null if there is no such member.
const Json& Member(const Json& object, const char* key) {
  static const Json kMissing;
  const auto found = object.find(key);
  return found == object.end() ? kMissing : *found;
}

absl::StatusOr<int> ReadNumber(const Json& value, absl::string_view what, int max) {
  if (value.is_number_unsigned() && value.get<std::size_t>() <= static_cast<std::size_t>(max)) {
    return value.get<int>();
  }
  return BadInput(what, " must be a number from 0 to ", max);
}

absl::StatusOr<Cards> ReadCards(const Json& list, absl::string_view what) {
  if (!list.is_array()) return BadInput(what, " must be a list of cards");
  Cards cards;
  for (const Json& item : list) {
    QIYUAN_ASSIGN_OR_RETURN(const int card, ReadNumber(item, "a card", kPackSize - 1));
    if (!cards.insert(card).second) return BadInput(what, " has card ", card, " twice");
  }
  return cards;
}

absl::Status ReadBids(const Json& bids, Request& request) {
  if (!bids.is_array() || bids.size() >= kSeats) return BadInput("bid must list up to two calls");
  for (const Json& item : bids) {
    QIYUAN_ASSIGN_OR_RETURN(request.bids.emplace_back(), ReadNumber(item, "a bid", kHighestBid));
  }
  request.seat = static_cast<Seat>(bids.size());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Cards>> ReadHistory(const Json& turn) {
  const Json& history = Member(turn, "history");
  if (!history.is_array() || history.size() != 2) return BadInput("history must be two lists");
  std::vector<Cards> plays;
  for (const Json& list : history) {
    QIYUAN_ASSIGN_OR_RETURN(plays.emplace_back(), ReadCards(list, "a play"));
  }
  return plays;
}

absl::Status ReadFirstPlayTurn(const Json& turn, Request& request) {
  QIYUAN_ASSIGN_OR_RETURN(request.kitty, ReadCards(Member(turn, "publiccard"), "publiccard"));
  if (request.kitty.size() != kKittySize) return BadInput("publiccard must have three cards");
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Cards> history, ReadHistory(turn));
  const auto lead = std::find_if_not(history.begin(), history.end(),
                                     [](const Cards& play) { return play.empty(); });
  request.plays.assign(lead, history.end());
  const auto turns_so_far = static_cast<int>(request.plays.size());
  if (!turn.contains("pos")) {  // The form of 2018, in which seat 0 is the landlord.
    request.seat = turns_so_far;
    return absl::OkStatus();
  }
  QIYUAN_ASSIGN_OR_RETURN(request.seat, ReadNumber(Member(turn, "pos"), "pos", kSeats - 1));
  QIYUAN_ASSIGN_OR_RETURN(request.landlord,
                          ReadNumber(Member(turn, "landlord"), "landlord", kSeats - 1));
  QIYUAN_ASSIGN_OR_RETURN(const int bid,
                          ReadNumber(Member(turn, "finalbid"), "finalbid", kHighestBid));
  request.stake = std::max(bid, 1);
  if ((request.landlord + turns_so_far) % kSeats != request.seat) {
    return BadInput("the first history must start with the landlord's lead");
  }
  return absl::OkStatus();
}

absl::Status ReadTurn(const Json& turn, bool first, Request& request) {
  if (!turn.is_object()) return BadInput("each request must be an object");
  if (first || turn.contains("own")) {
    QIYUAN_ASSIGN_OR_RETURN(const Cards own, ReadCards(Member(turn, "own"), "own"));
    if (request.InAuction()) request.dealt = own;
  }
  if (first && !turn.contains("history")) return ReadBids(Member(turn, "bid"), request);
  if (request.InAuction()) return ReadFirstPlayTurn(turn, request);
  QIYUAN_ASSIGN_OR_RETURN(const std::vector<Cards> history, ReadHistory(turn));
  request.plays.insert(request.plays.end(), history.begin(), history.end());
  return absl::OkStatus();
}

absl::Status ReadOptions(const Json& options, Request& request) {
  if (options.is_null()) return absl::OkStatus();
  if (!options.is_object()) return BadInput("options must be an object");
  for (const auto& [name, value] : options.items()) {
    if (value.is_structured()) return BadInput("option ", Quoted(name), " needs a plain value");
    request.options.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Request> ParseRequest(absl::string_view line) {
  const Json input = Json::parse(line.begin(), line.end(), nullptr, /*allow_exceptions=*/false);
  if (!input.is_object()) return BadInput("the line is not a JSON object");
  const Json& turns = Member(input, "requests");
  const Json& responses = Member(input, "responses");
  if (!turns.is_array() || !responses.is_array() || turns.size() != responses.size() + 1) {
    return BadInput("requests and responses must be lists, with one request unanswered");
  }
  Request request;
  for (std::size_t index = 0; index < turns.size(); ++index) {
    QIYUAN_RETURN_IF_ERROR(ReadTurn(turns[index], index == 0, request));
    if (index == responses.size() || request.InAuction()) continue;
    QIYUAN_ASSIGN_OR_RETURN(request.plays.emplace_back(),
                            ReadCards(responses[index], "a response"));
  }
  QIYUAN_RETURN_IF_ERROR(ReadOptions(Member(input, "options"), request));
  return request;
}

std::string BidResponse(int bid) { return Json{{"response", bid}}.dump(); }

std::string PlayResponse(const Cards& cards) { return Json{{"response", cards}}.dump(); }

std::string ErrorResponse(const absl::Status& cause) {
  return Json{{"error", std::string(cause.message())}}.dump(-1, ' ', false,
                                                            Json::error_handler_t::replace);
}

}  // namespace qiyuan::botzone
