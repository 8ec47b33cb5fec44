#include "tools/train/fitting.h"

#include <chrono>

#include "absl/strings/str_format.h"
#include "engine/io/files.h"
#include "engine/player/load_config.h"
#include "rules/common/status.h"
#include "tools/cli/outputs.h"
#include "tools/process/system.h"
#include "tools/report/document.h"
#include "tools/train/data/example_stream.h"
#include "tools/train/fit/fitter.h"
#include "tools/train/gathering.h"

namespace qiyuan::train {
namespace {

std::string ErrorsText(const Errors& errors) {
  if (errors.value == 0) return absl::StrFormat("%.4f", errors.move);
  const std::string moves = errors.move > 0 ? absl::StrFormat(" (moves %.4f)", errors.move) : "";
  return absl::StrFormat("%#.4g%s", errors.value, moves);
}

std::string ProgressText(const FitProgress& progress, int epochs) {
  return absl::StrFormat("epoch %.1f of %d: error %s in training, %s in validation",
                         progress.epochs, epochs, ErrorsText(progress.curve.back().training),
                         ErrorsText(progress.curve.back().validation));
}

report::Document FitReport(const std::string& title, const FitProgress& progress) {
  report::Document page = {
      .title = title,
      .notes = {"Validation is on games that the fit never learns from. If its error lies well "
                "above that of training, more games will help; if not, more epochs or a wider "
                "network."}};
  for (const auto& [name, kind] :
       {std::pair("The value's error, by epochs", &Errors::value),
        std::pair("The negative logarithm of the best move's chance, by epochs", &Errors::move)}) {
    if (progress.curve.size() < 2 || progress.curve.back().validation.*kind == 0) continue;
    report::Curves curves = {.title = name, .lines = {{"training"}, {"validation"}}};
    // The point before the first step would dwarf the rest.
    for (const FitProgress::Point& point : std::span(progress.curve).subspan(1)) {
      curves.lines[0].points.emplace_back(point.epochs, point.training.*kind);
      curves.lines[1].points.emplace_back(point.epochs, point.validation.*kind);
    }
    page.curves.push_back(std::move(curves));
  }
  return page;
}

}  // namespace

absl::StatusOr<NetworkShape> CandidateShape(Run& run) {
  const TrainingPlan& plan = run.plan();
  QIYUAN_ASSIGN_OR_RETURN(const auto best, LoadWeights(run.BestWeights(), plan.training));
  NetworkShape shape =
      plan.Enlarged(best->network.shape.width > 0 ? best->network.shape : plan.training.network);
  QIYUAN_RETURN_IF_ERROR(NetworkWeights::Check(shape, plan.training.shape));
  return shape;
}

absl::Status FitCandidate(Run& run) {
  const TrainingPlan& plan = run.plan();
  const std::string page = run.folder().Path(absl::StrCat("fit-", run.Number(), ".html"));
  QIYUAN_RETURN_IF_ERROR(CheckPageOutput(page));
  TrainingSettings training = plan.training;
  QIYUAN_ASSIGN_OR_RETURN(training.network, CandidateShape(run));
  QIYUAN_ASSIGN_OR_RETURN(const auto start, LoadWeights(run.BestWeights(), training));
  // The best so far as the prior would count the window's earlier games twice.
  QIYUAN_ASSIGN_OR_RETURN(const auto prior, LoadWeights(plan.first_weights, training));

  DataSet data(training.name, run.damage());
  QIYUAN_RETURN_IF_ERROR(ListData(run, data));
  const std::string size =
      absl::StrCat(data.positions(), " positions",
                   data.games() > 0 ? absl::StrCat(" of ", data.games(), " games") : "");
  run.Note("fitting to " + size);
  const auto began = std::chrono::steady_clock::now();
  const ReplayJob job = {data, training, plan.specs.front(), run.BestWeights(), plan.threads};
  QIYUAN_ASSIGN_OR_RETURN(const auto stream, ExampleStream::Open(job, prior->patterns, run.Seed()));

  const std::string origin = absl::StrCat(run.Origin(), ", ", size);
  FitProgress drawn;
  const auto go_on = [&](const FitProgress& progress) {
    if (drawn.curve.empty()) {
      run.display().Note("error before: " + ErrorsText(progress.curve.front().validation));
    }
    if (progress.curve.size() > drawn.curve.size()) {
      drawn = progress;
      const absl::Status status = io::WriteAtomically(page, HtmlText(FitReport(origin, progress)));
      if (!status.ok()) run.display().Warn(std::string(status.message()));
    }
    run.ShowNowAndThen([&] { return ProgressText(progress, training.fitting.epochs); });
    return !Interrupted();
  };
  QIYUAN_ASSIGN_OR_RETURN(
      Weights weights, Fit(*stream, {training, *start, *prior, run.Seed(), plan.threads}, go_on));
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
  run.display().Show("");
  run.display().Note(ProgressText(drawn, training.fitting.epochs));
  run.display().Note(absl::StrFormat("%.0f positions a second; the curve is in %s",
                                     drawn.epochs * data.positions() / seconds.count(), page));
  weights.origin = origin;
  return io::WriteAtomically(run.Candidate(), weights.Serialize(training));
}

}  // namespace qiyuan::train
