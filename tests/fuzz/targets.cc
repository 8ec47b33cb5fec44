#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/protocol/protocol.h"
#include "engine/records/format.h"
#include "eval/resnet/network.h"
#include "rules/common/text.h"

namespace qiyuan::testing {
namespace {

void Require(const absl::Status& status, absl::string_view promise) {
  if (status.ok()) return;
  std::cerr << "broken: " << promise << ": " << status << '\n';
  std::abort();
}

void CheckPlayable(const Game& game, Seat seat) {
  Require(game.Diagram(seat, Glyphs::kUnicode).status(), "a position can be drawn");
  Require(game.Clone()->SetView(seat, game.ViewText(seat).value()), "a view reads back");
  const std::vector<std::string> moves = game.LegalMoves();
  const auto text = game.PositionText();
  if (!text.ok()) return;
  Require(game.Clone()->SetPosition(*text), "a position reads back");
  if (!moves.empty()) Require(game.Clone()->Play(moves.back()), "a listed move can be played");
}

void FuzzPosition(const std::string& name, absl::string_view bytes) {
  std::vector<absl::string_view> lines = absl::StrSplit(bytes, absl::MaxSplits('\n', 2));
  lines.resize(3);
  const auto made = NewGame(lines[0].empty() ? name : absl::StrCat(name, ":", lines[0]));
  if (!made.ok()) return;
  Game& game = **made;
  Seat seat = 0;
  const bool is_whole = game.SetPosition(lines[1]).ok();
  while (!is_whole && !game.SetView(seat, lines[1]).ok()) {
    if (++seat == game.Seats()) return;
  }
  CheckPlayable(game, seat);
  for (const absl::string_view word : Words(lines[2])) {
    (is_whole ? game.Play(word) : game.Observe(word)).IgnoreError();
  }
  CheckPlayable(game, seat);
}

void FuzzRecord(const std::string& format, absl::string_view bytes) {
  const auto games = records::ReadRecords(bytes, {.format = format});
  if (!games.front().ok()) return;
  const records::Record& record = *games.front();
  Require(records::Replay(record).status(), "a record that was read can be replayed");
  for (const std::string& written : {std::string("qiyuan"), records::UsualExtension(record)}) {
    const auto copy = records::WriteRecord(record, written);
    if (copy.ok()) Require(records::ReadRecords(*copy).front().status(), "a record reads back");
  }
}

void FuzzNetwork(absl::string_view bytes) {
  absl::StatusOr<resnet::Model> model = resnet::Model::Parse(bytes);
  if (!model.ok()) return;
  const resnet::Inputs empty = {std::vector<std::uint32_t>(4)};
  resnet::Runner(std::make_shared<resnet::Network>(*std::move(model)), 2).Run({&empty, 1});
}

// These rightly read files or take as much memory or time as they are asked to.
bool AsksTooMuch(absl::string_view bytes) {
  std::string text = absl::AsciiStrToLower(bytes);
  std::erase_if(text, absl::ascii_iscntrl);
  constexpr const char* kWords[] = {"perft",    "hash",    "thread", "loadsgf", "weights",
                                    "bookfile", "evaldir", "tables", "network"};
  return std::ranges::any_of(kWords,
                             [&](const char* word) { return absl::StrContains(text, word); });
}

void FuzzProtocol(const ProtocolEntry& protocol, absl::string_view bytes) {
  if (AsksTooMuch(bytes) || !NewGame(protocol.default_game).ok()) return;
  std::istringstream input{std::string(bytes)};
  std::ostringstream output;
  Require(Speak(protocol.name, "", input, output), "no input ends a protocol in failure");
}

}  // namespace

std::map<std::string, FuzzTarget> FuzzTargets() {
  std::map<std::string, FuzzTarget> targets = {{"record-any", std::bind_front(FuzzRecord, "")},
                                               {"network", FuzzNetwork}};
  for (const GameInfo* game : ListGames()) {
    targets["position-" + game->name] = std::bind_front(FuzzPosition, game->name);
  }
  for (const records::Format& format : records::Formats()) {
    targets["record-" + format.name] = std::bind_front(FuzzRecord, format.name);
  }
  for (const ProtocolEntry& protocol : Protocols()) {
    targets["protocol-" + protocol.name] = std::bind_front(FuzzProtocol, protocol);
  }
  return targets;
}

}  // namespace qiyuan::testing
