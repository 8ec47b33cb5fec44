#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/protocol/ucci/ucci.h"
#include "engine/protocol/uci/uci.h"
#include "engine/protocol/uci_family/entry.h"
#include "engine/protocol/uci_family/lines.h"

namespace qiyuan::ucci {
namespace {

// In UCCI a horse is worth about 100. Wins follow ElephantEye's scale, which GUIs know.
constexpr int kCentipawnsPerUnit = 4;
constexpr int kMate = 10000;  // Less the plies.
constexpr int kLeastWin = 9800;

std::string ScoreText(Score score) {
  if (!IsDecisive(score)) return absl::StrCat(score / kCentipawnsPerUnit);
  const int size = HasDistance(score) ? std::max(kMate - Distance(score), kLeastWin) : kLeastWin;
  return absl::StrCat(score > 0 ? size : -size);
}

std::optional<Score> ReadScore(uci_family::Operands words) {
  const std::optional<int> number = uci_family::NumberAt(words, 0);
  if (!number) return uci::kDialect.read_score(words);  // Fairy-Stockfish keeps UCI's form.
  const int value = std::clamp(*number, -kMate, kMate);
  if (std::abs(value) < kLeastWin) return uci_family::ScoreOfCentipawns(value * kCentipawnsPerUnit);
  return value > 0 ? WinIn(kMate - value) : LossIn(kMate + value);
}

// Xiangqi GUIs start an engine without saying which protocol they speak: the handshake chooses.
class EitherProtocol final : public Protocol {
 public:
  EitherProtocol(std::unique_ptr<Game> game, Output& output)
      : game_(std::move(game)), output_(output), engine_(NewEngine(game_->Clone(), output)) {}

  bool Handle(absl::string_view line) override {
    if (uci_family::IsHandshake(speaks_uci_ ? kDialect : uci::kDialect, line)) {
      speaks_uci_ = !speaks_uci_;
      engine_ = (speaks_uci_ ? uci::NewEngine : NewEngine)(game_->Clone(), output_);
    }
    return engine_->Handle(line);
  }
  void Refuse(const absl::Status& cause) override { engine_->Refuse(cause); }
  void EndOfInput() override { engine_->EndOfInput(); }

 private:
  const std::unique_ptr<Game> game_;
  Output& output_;
  std::unique_ptr<Protocol> engine_;
  bool speaks_uci_ = false;
};

std::unique_ptr<Protocol> NewEitherProtocol(std::unique_ptr<Game> game, Output& output) {
  return std::make_unique<EitherProtocol>(std::move(game), output);
}

}  // namespace

const uci_family::Dialect kDialect = {
    .name = "ucci",
    .game = "xiangqi",
    .position_word = "fen",
    .start_text = uci::kStartFen,
    .go_switches = "draw",
    .go_numbers = "time increment movestogo opptime oppincrement oppmovestogo",
    .no_move = "nobestmove",
    .message_prefix = "info message ",
    .labels_options = false,
    .has_seldepth = false,
    .score_text = ScoreText,
    .read_score = ReadScore,
};

void Register(ProtocolTable& table) {
  table.push_back(uci_family::Entry(kDialect, "speak UCCI, or UCI if asked, to a xiangqi GUI",
                                    NewEitherProtocol, NewClient));
}

}  // namespace qiyuan::ucci
