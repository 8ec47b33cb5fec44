#include "tools/match/progress.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/match/report.h"

namespace qiyuan {
namespace {

constexpr int kBarWidth = 20;

std::string LastMoveText(const Game& game) {
  if (game.Plies() == 0) return "";
  const int ply = game.Plies() - 1;
  return absl::StrCat("Ply ", ply + 1, ": seat ", game.MoverAt(ply), " played ",
                      game.ReportAt(ply, 0));
}

}  // namespace

void Progress::Start(std::int64_t finished, std::int64_t total) {
  started_ = Clock::now();
  finished_before_ = finished;
  total_ = total;
}

void Progress::Update(const Tally& tally) {
  if (!display_.IsLive() || total_ == 0) return;
  const std::int64_t finished = std::min(tally.games(), total_);
  const std::lock_guard lock(mutex_);
  if (tally.sprt()) {  // Nobody knows how long that will take.
    line_ = absl::StrCat(finished, " games  ", ScoreText(tally));
  } else {
    line_ = absl::StrFormat("[%-*s] %d/%d  %s%s", kBarWidth,
                            std::string(finished * kBarWidth / total_, '#'), finished, total_,
                            ScoreText(tally), TimeLeft(finished));
  }
  display_.Show(board_ + line_);
}

std::string Progress::TimeLeft(std::int64_t finished) const {
  if (finished <= finished_before_) return "";
  const auto pace = std::chrono::duration<double>(Clock::now() - started_) /
                    static_cast<double>(finished - finished_before_);
  const auto left =
      static_cast<std::int64_t>(pace.count() * static_cast<double>(total_ - finished));
  return absl::StrFormat("  %d:%02d:%02d left", left / 3600, left / 60 % 60, left % 60);
}

std::function<void(const Game&)> Progress::Watcher(const GameSetup& setup) {
  if (!watch_) return {};
  const auto add_name = [](std::string* text, const auto* engine) { *text += engine->name; };
  const std::string title =
      absl::StrCat("\nGame ", setup.number, ": ", absl::StrJoin(setup.engines, " vs ", add_name));
  return [this, title](const Game& game) {
    const std::lock_guard lock(mutex_);
    board_ =
        absl::StrCat(title, "\n", game.Diagram(0, *watch_).value_or(""), LastMoveText(game), "\n");
    display_.Show(board_ + line_);
  };
}

void Progress::KeepBoard() {
  const std::lock_guard lock(mutex_);
  if (board_.empty()) return;
  display_.Show(line_);
  board_.pop_back();
  display_.Note(std::exchange(board_, {}));
}

}  // namespace qiyuan
