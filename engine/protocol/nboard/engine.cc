#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/protocol/nboard/nboard.h"
#include "engine/protocol/nboard/thinker.h"
#include "engine/records/formats/ggf.h"
#include "rules/common/status.h"
#include "rules/common/text.h"

namespace qiyuan::nboard {
namespace {

// A GUI sends the next position before the ping that stops the search of the last, so only the
// commands that search wait for one.
class Engine final : public Protocol {
 public:
  Engine(std::unique_ptr<Game> game, Output& output)
      : output_(output), thinker_(*game, output), game_(std::move(game)) {}

  bool Handle(absl::string_view line) override {
    const auto [word, rest] = SplitFirstWord(line);
    const std::string name = absl::AsciiStrToLower(word);
    const auto command = commands_.find(name);
    // The protocol asks that unknown lines be ignored.
    if (command != commands_.end()) {
      if (const absl::Status status = (this->*command->second)(rest); !status.ok()) Refuse(status);
    }
    return name != "quit";
  }

  void Refuse(const absl::Status& cause) override {
    output_.Line(absl::StrCat(kErrorPrefix, cause.message()));
  }

  void EndOfInput() override { thinker_.WindUp(); }

 private:
  using Command = absl::Status (Engine::*)(absl::string_view rest);

  absl::Status Greet(absl::string_view /*version*/) {
    output_.Line(absl::StrCat("set myname ", kEngineName));
    return absl::OkStatus();
  }

  absl::Status Set(absl::string_view text) {
    const auto [word, value] = SplitFirstWord(text);
    const std::string name = absl::AsciiStrToLower(word);
    if (name == "game") return SetGame(value);
    if (name == "depth") {
      QIYUAN_ASSIGN_OR_RETURN(const int depth, ParseInt(value, "depth", 1, 1000));
      depth_ = std::min(depth, kMaxPly - 1);
      return absl::OkStatus();
    }
    // Contempt is for the draws in NTest's own book.
    if (name == "contempt") return absl::OkStatus();
    return thinker_.SetOption(name, value);
  }

  absl::Status SetGame(absl::string_view text) {
    game_ = nullptr;
    QIYUAN_ASSIGN_OR_RETURN(const std::vector<ggf::Record> records, ggf::Read(text));
    const ggf::Record& record = records.front();
    QIYUAN_ASSIGN_OR_RETURN(game_, ggf::Replay(record));
    clocks_ = record.clocks;
    for (const ggf::Turn& turn : record.turns) Charge(turn.seat, turn.move);
    return absl::OkStatus();
  }

  absl::Status Move(absl::string_view text) {
    QIYUAN_RETURN_IF_ERROR(NeedGame());
    QIYUAN_ASSIGN_OR_RETURN(const ggf::Move move, ggf::ReadMove(text));
    QIYUAN_ASSIGN_OR_RETURN(const Seat mover, ggf::PlayLeniently(*game_, move));
    Charge(mover, move);
    return absl::OkStatus();
  }

  absl::Status Go(absl::string_view /*rest*/) {
    QIYUAN_RETURN_IF_ERROR(NeedGame());
    thinker_.Go(*game_, MoversClock(), depth_);
    return absl::OkStatus();
  }

  absl::Status Hint(absl::string_view count) {
    QIYUAN_RETURN_IF_ERROR(NeedGame());
    QIYUAN_ASSIGN_OR_RETURN(const int lines, ParseInt(count, "the number of hints", 1, 1000));
    thinker_.Hint(*game_, lines, depth_);
    return absl::OkStatus();
  }

  absl::Status Analyze(absl::string_view /*rest*/) {
    QIYUAN_RETURN_IF_ERROR(NeedGame());
    thinker_.Analyze(*game_, depth_);
    return absl::OkStatus();
  }

  absl::Status Ping(absl::string_view number) {
    thinker_.Stop();
    absl::Status prepared = game_ ? thinker_.Prepare(*game_) : absl::OkStatus();
    output_.Line(absl::StrCat("pong ", number));
    return prepared;
  }

  absl::Status Learn(absl::string_view /*rest*/) {
    output_.Line("learned");
    return absl::OkStatus();
  }

  absl::Status NeedGame() const {
    return game_ ? absl::OkStatus() : BadInput("there is no position: the last game was refused");
  }

  // A move without a time earns no increment either, so that a record with no times gives TI.
  void Charge(Seat seat, const ggf::Move& move) {
    ggf::Clock& clock = clocks_[seat];
    if (move.time && clock.main.count() > 0) clock.main += clock.increment - *move.time;
  }

  SeatClock MoversClock() const {
    const ggf::Clock& clock = clocks_[game_->ToMove()];
    // A GUI that plays on after the time is up does not keep to the clock.
    if (clock.main.count() <= 0) return {};
    // What is left comes back in full with the move.
    if (clock.main <= clock.increment) return {.per_move = clock.main};
    return {.remaining = clock.main, .increment = clock.increment};
  }

  const std::map<std::string, Command> commands_ = {
      {"nboard", &Engine::Greet}, {"set", &Engine::Set},     {"move", &Engine::Move},
      {"go", &Engine::Go},        {"hint", &Engine::Hint},   {"analyze", &Engine::Analyze},
      {"ping", &Engine::Ping},    {"learn", &Engine::Learn},
  };
  Output& output_;
  Thinker thinker_;
  std::unique_ptr<Game> game_;  // None after a refused one.
  std::array<ggf::Clock, 2> clocks_ = {};
  int depth_ = 0;
};

}  // namespace

std::unique_ptr<Protocol> NewEngine(std::unique_ptr<Game> game, Output& output) {
  return std::make_unique<Engine>(std::move(game), output);
}

}  // namespace qiyuan::nboard
